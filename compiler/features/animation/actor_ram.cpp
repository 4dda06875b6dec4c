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

// Inline assembly may also reach RAM by number, by a sum such as a+2, by an index or through a pointer.
void note_assembly_reach(CheckedProgram& checked) {
    for (const auto& [statement, block] : checked.assembly_blocks) {
        for (const assembler::Access& access : block.accesses) {
            const auto& terms = access.address.terms;
            if (terms.empty()) continue;
            const bool is_immediate = access.syntax == assembler::Syntax::immediate;
            const Symbol* symbol = checked.symbols.find(terms[0].symbol);
            if (is_immediate && (symbol == nullptr || symbol->kind == SymbolKind::constant)) continue;
            const std::int64_t base = symbol != nullptr ? symbol->operand.value.value_or(0) : terms[0].number;
            if (base < 0x80 || base > 0xFF) continue;
            const auto address = static_cast<int>(base);
            const auto sums = std::ranges::count(terms, assembler::Operator::add, &assembler::Expression::Term::op);
            const bool reaches_further = is_immediate || access.is_indexed() || sums > 0;
            // The next byte is all that a pointer itself takes, and `pointer+1` is nearly always its high half.
            const bool is_pair = access.is_indirect() ||
                                 (!access.is_indexed() && sums == 1 && terms.size() == 3 && terms[1].number == 1);
            checked.named_ram.set(address).set(is_pair ? std::min(address + 1, 0xFF) : address);
            if (reaches_further && !is_pair) checked.indexed_ram.set(address);
        }
    }
}

class RamFinder {
public:
    explicit RamFinder(CheckedProgram& checked) : checked_(checked) {}

    std::vector<RamByte> take(const Actor& actor, std::size_t count) {
        std::vector<RamByte> bytes = !actor.variables.empty() ? given_bytes(actor, count)
                                     : checked_.autodim_pool  ? pool_bytes(actor, count, *checked_.autodim_pool)
                                                              : free_letters(actor, count);
        for (const RamByte& byte : bytes) checked_.named_ram.set(byte.address);
        // Sorted, actors' bytes are more often spaced alike.
        std::ranges::sort(bytes, {}, &RamByte::address);
        return bytes;
    }

    // Even spare ones are the program's, so no other actor may take them unasked.
    void reserve_given(const Actor& actor) {
        for (const Expr& variable : actor.variables) checked_.named_ram.set(address_of(variable));
    }

private:
    int address_of(const std::string& name) const { return checked_.symbols.get(name, {}).operand.value.value_or(0); }

    int address_of(const Expr& variable) const {
        const bool is_constant = variable.kind == Expr::Kind::name &&
                                 checked_.symbols.get(variable.text, variable.span).kind == SymbolKind::constant;
        const int address = is_constant ? 0 : checked_.symbols.evaluate(variable).value.value_or(0);
        if (address < 0x80 || address > 0xFF) {
            throw InputError(variable.span,
                             fmt::format("`{}` is not a variable in the console's RAM", variable.span.text()));
        }
        if (address >= address_of("temp1") && address <= address_of("temp6")) {
            throw InputError(variable.span,
                             fmt::format("`{}` can't hold an actor's state, since `drawscreen` overwrites it",
                                         variable.span.text()));
        }
        return address;
    }

    std::vector<RamByte> given_bytes(const Actor& actor, std::size_t count) {
        if (actor.variables.size() < count) {
            throw InputError(actor.variables.back().span,
                             fmt::format("the actor `{}` needs {} variables, but `using` gives it {}", actor.name.text,
                                         count, actor.variables.size()));
        }
        std::vector<RamByte> bytes;
        for (const Expr& variable : std::span(actor.variables).first(count)) {
            bytes.push_back({address_of(variable), std::string(variable.span.text())});
            const auto [owner, is_new] = owners_.emplace(bytes.back().address, actor.name.text);
            if (is_new) continue;
            throw InputError(variable.span, fmt::format("`{}` already holds state of the actor `{}`", bytes.back().name,
                                                        owner->second));
        }
        return bytes;
    }

    std::vector<RamByte> pool_bytes(const Actor& actor, std::size_t count, CheckedProgram::Pool& pool) const {
        std::vector<RamByte> bytes;
        for (; pool.next <= std::min(pool.last, 0xFF) && bytes.size() < count; ++pool.next) {
            if (!owners_.contains(pool.next)) bytes.push_back({pool.next, name_of(pool.next)});
        }
        if (bytes.size() < count)
            fail_for_room(actor, count, fmt::format("the `autodim` pool has {} left", bytes.size()));
        return bytes;
    }

    // An index may lead from its variable to any byte after it.
    std::vector<RamByte> free_letters(const Actor& actor, std::size_t count) const {
        std::vector<RamByte> bytes;
        for (int address = 0x80; address <= address_of("z") && !checked_.indexed_ram[address]; ++address) {
            if (address >= address_of("a") && !checked_.named_ram[address])
                bytes.push_back({address, name_of(address)});
        }
        if (bytes.size() < count) {
            fail_for_room(actor, count,
                          fmt::format("the program provably leaves only {} alone", counted(bytes.size(), "letter")));
        }
        // The last unbroken run, or else the last few.
        auto first = bytes.end() - static_cast<std::ptrdiff_t>(count);
        for (auto run = bytes.begin(); run + static_cast<std::ptrdiff_t>(count) <= bytes.end(); ++run) {
            if (run[static_cast<std::ptrdiff_t>(count) - 1].address - run->address == static_cast<int>(count) - 1)
                first = run;
        }
        return {first, first + static_cast<std::ptrdiff_t>(count)};
    }

    std::string name_of(int address) const {
        const int letter = address - address_of("a");
        return letter >= 0 && letter < 26 ? std::string(1, static_cast<char>('a' + letter))
                                          : Operand::hex(address).text();
    }

    [[noreturn]] static void fail_for_room(const Actor& actor, std::size_t count, const std::string& shortage) {
        throw InputError(actor.name.span,
                         fmt::format("the actor `{}` needs {} variables, but {}", actor.name.text, count, shortage),
                         "name them after `using`");
    }

    CheckedProgram& checked_;
    std::map<int, std::string> owners_;
};

ActorState make_state(const Actor& actor, const std::vector<Field>& fields, const std::vector<RamByte>& bytes) {
    constexpr std::array<std::string_view, 6> names{"step", "clock", "flags", "page", "passes", "speed"};
    ActorState state;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const std::string_view name = names[static_cast<std::size_t>(fields[index])];
        state.fields[fields[index]] =
            Operand::hex(bytes[index].address).named(fmt::format("wg_actor_{}_{}", actor.name.text, name));
        state.variables.push_back(bytes[index].name);
    }
    return state;
}

}  // namespace

void find_ram(Plan& plan, CheckedProgram& checked, Messages& messages) {
    const std::vector<Actor>& actors = plan.library.actors;
    if (std::ranges::any_of(actors, [](const Actor& actor) { return actor.variables.empty(); }))
        note_assembly_reach(checked);
    RamFinder finder(checked);
    for (const Actor& actor : actors) messages.attempt([&] { finder.reserve_given(actor); });
    plan.states.resize(actors.size());
    for (const bool has_given_bytes : {true, false}) {
        for (std::size_t actor = 0; actor < actors.size(); ++actor) {
            if (actors[actor].variables.empty() == has_given_bytes) continue;
            const std::vector<Field> fields = fields_needed(plan, actor);
            messages.attempt([&] {
                plan.states[actor] = make_state(actors[actor], fields, finder.take(actors[actor], fields.size()));
            });
        }
    }
}

}  // namespace woodgrain::compiler::animation
