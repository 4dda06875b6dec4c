#include "compiler/features/animation/redrawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace woodgrain::compiler::animation {
namespace {

bool sets_colours(const Plan& plan) {
    return std::ranges::any_of(plan.usage.animations, [&](std::size_t number) {
        return !plan.library.sheets[plan.library.animations[number].sheet].pictures[0][0].colours.empty();
    });
}

bool has_picture_block(const Statements& program, const Actor& actor, bool colours_count) {
    bool is_found = false;
    for_each_statement(program, [&](const Statement& statement) {
        using Kind = ast::Picture::Kind;
        const auto* block = statement.as<ast::Picture>();
        if (block == nullptr) return;
        if (block->kind != Kind::player && !(colours_count && block->kind == Kind::player_colours)) return;
        is_found = is_found || std::ranges::any_of(actor.sprites, [&](int sprite) {
                       return sprite >= block->first_player && sprite <= block->last_player;
                   });
    });
    return is_found;
}

// The addresses of the actor's own bytes, and of those that say what its sprites show.
std::set<int> bytes_of_picture(const Plan& plan, std::size_t actor, const Symbols& symbols) {
    const Actor& declared = plan.library.actors[actor];
    std::set<int> addresses;
    const auto add = [&](std::optional<int> first, int count) {
        for (int offset = 0; first && offset < count; ++offset) addresses.insert(*first + offset);
    };
    const auto add_named = [&](const std::string& name, int count) {
        if (const Symbol* symbol = symbols.find(name)) add(symbol->operand.value, count);
    };
    for (const auto& [field, place] : plan.states[actor].fields)
        add(place.value, is_of_whole_array(field) ? 1 : declared.count);
    for (const int sprite : declared.sprites) {
        for (const char* suffix : {"height", "pointerlo", "pointerhi"})
            add_named(fmt::format("player{}{}", sprite, suffix), 1);
        if (plan.rules.coloured.contains(sprite)) add_named(fmt::format("player{}color", sprite), 2);
    }
    add_named("playerpointers", 1);
    return addresses;
}

// By name, or by an index from a byte that is near enough for the same array to hold both.
bool may_change(const Analysis& analysis, const std::set<int>& addresses) {
    const MemoryModel& memory = analysis.memory;
    const auto is_indexed = [&](int address) {
        if (!MemoryModel::is_ram(address)) return false;
        const bool is_kernels = memory[address].owner.empty();
        const int reach = is_kernels ? analysis.target.kernel->facts.player_count : address;
        for (int base = address; MemoryModel::is_ram(base) && base > address - reach; --base) {
            if (memory[base].starts_array && (is_kernels || memory[base].role == memory[address].role)) return true;
        }
        return false;
    };
    const auto is_changed = [&](const Reference& reference) {
        const Symbol& symbol = analysis.symbols[reference.symbol];
        const bool is_in_cartridge = !MemoryModel::is_ram(symbol.operand.value.value_or(0));
        return addresses.contains(symbol.operand.value.value_or(0)) &&
               (reference.use == Reference::Use::write || reference.use == Reference::Use::in_assembly ||
                is_in_cartridge);
    };
    return std::ranges::any_of(addresses, is_indexed) || std::ranges::any_of(analysis.references, is_changed);
}

}  // namespace

bool can_keep_pictures(const Plan& plan, const Analysis& analysis) {
    // A simple lone actor is quick as it is, and a second copy of its reflection would only take ROM.
    if (!plan.leader().is_array && plan.is_simple() && plan.usage.flips_x) return false;
    if (plan.leader().takes_turns() || analysis.has_own_kernel()) return false;
    // No flag is free to tell of a change.
    if (plan.usage.flips_y && plan.usage.runs_backwards) return false;
    return std::ranges::all_of(plan.cast,
                               [&](std::size_t actor) {
                                   const Actor& declared = plan.library.actors[actor];
                                   return declared.sprites_each() == 1 &&
                                          !has_picture_block(analysis.syntax, declared, sets_colours(plan)) &&
                                          !may_change(analysis, bytes_of_picture(plan, actor, analysis.symbols));
                               }) &&
           std::ranges::all_of(plan.usage.animations, [&](std::size_t number) {
               // Mirrored, a wide picture has another strip first.
               return plan.library.sheets[plan.library.animations[number].sheet].width <= sprite_width;
           });
}

}  // namespace woodgrain::compiler::animation
