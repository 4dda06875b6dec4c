#include "compiler/features/animation/actor_ram.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace woodgrain::compiler::animation {
namespace {

struct RamByte {
    int address = 0;
    std::string name;
};

std::vector<Field> fields_needed(const Plan& plan, std::size_t actor) {
    const Usage& usage = plan.usage;
    std::vector<Field> fields{Field::step, Field::clock};
    if (!plan.is_simple() || usage.flips_x || usage.flips_y || usage.pauses) fields.push_back(Field::flags);
    if (plan.is_paged()) fields.push_back(Field::page);
    if (usage.actors[actor].counts_passes) fields.push_back(Field::passes);
    if (usage.actors[actor].sets_speed) fields.push_back(Field::speed);
    return fields;
}

int given_address(const Symbols& symbols, const Expr& variable) {
    const bool is_constant = variable.kind == Expr::Kind::name && symbols.get(variable).kind == SymbolKind::constant;
    const int address = is_constant ? 0 : symbols.evaluate(variable).value.value_or(0);
    if (MemoryModel::is_ram(address)) return address;
    throw InputError(variable.span, fmt::format("`{}` is not a variable in the console's RAM", variable.span.text()));
}

std::vector<RamByte> take_bytes(const Actor& actor, std::size_t count, Analysis& analysis) {
    MemoryModel& memory = analysis.memory;
    const std::string owner = fmt::format("the actor `{}`", actor.name.text);
    std::vector<RamByte> bytes;
    if (actor.variables.empty()) {
        for (const int address : memory.allocate({owner, actor.name.span, count, "name them after `using`", true}))
            bytes.push_back({address, memory.name_of(address)});
        return bytes;
    }
    for (const Expr& variable : actor.variables) {
        const int address = given_address(analysis.symbols, variable);
        // Even spare ones are the program's, so no other actor may take them unasked.
        memory.note_use(address);
        if (bytes.size() == count) continue;
        memory.claim(address, owner, variable.span);
        bytes.push_back({address, std::string(variable.span.text())});
    }
    if (bytes.size() < count) {
        throw InputError(actor.variables.back().span,
                         fmt::format("{} needs {} variables, but `using` gives it {}", owner, count, bytes.size()));
    }
    // Sorted, actors' bytes are more often spaced alike.
    std::ranges::sort(bytes, {}, &RamByte::address);
    return bytes;
}

ActorState make_state(const Actor& actor, const std::vector<Field>& fields, const std::vector<RamByte>& bytes,
                      MemoryModel& memory) {
    constexpr std::array<std::string_view, 6> names{"step", "clock", "flags", "page", "passes", "speed"};
    ActorState state;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const std::string_view name = names[static_cast<std::size_t>(fields[index])];
        state.fields[fields[index]] =
            Operand::hex(bytes[index].address).named(fmt::format("wg_actor_{}_{}", actor.name.text, name));
        memory.set_purpose(bytes[index].address, fmt::format("actor {} ({})", actor.name.text, name));
        state.variables.push_back(bytes[index].name);
    }
    return state;
}

}  // namespace

bool find_ram(Plan& plan, Analysis& analysis) {
    const std::vector<Actor>& actors = plan.library.actors;
    plan.states.resize(actors.size());
    bool has_all = true;
    for (const bool has_given_bytes : {true, false}) {
        for (std::size_t actor = 0; actor < actors.size(); ++actor) {
            if (actors[actor].variables.empty() == has_given_bytes) continue;
            const std::vector<Field> fields = fields_needed(plan, actor);
            has_all &= analysis.messages.attempt([&] {
                plan.states[actor] = make_state(actors[actor], fields,
                                                take_bytes(actors[actor], fields.size(), analysis), analysis.memory);
            });
        }
    }
    return has_all;
}

}  // namespace woodgrain::compiler::animation
