#include "compiler/features/animation/actor_ram.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "compiler/features/animation/sprite_places.h"

namespace woodgrain::compiler::animation {
namespace {

using Addresses = MemoryModel::Addresses;

std::string_view label_of(Field field) {
    constexpr auto labels =
        std::to_array<std::string_view>({"step", "clock", "flags", "page", "passes", "speed", "slow", "laps",
                                         "play_speed", "play_then", "play_hold", "hidden", "x", "y", "which", "turn"});
    static_assert(labels.size() == static_cast<std::size_t>(Field::turn) + 1);
    return labels[static_cast<std::size_t>(field)];
}

// Whether a step in slow motion may last longer than a byte can count.
bool needs_laps(const Plan& plan, const ActorUsage& use) {
    int longest = use.sets_speed || use.replaces_speed ? most_ticks : 0;
    for (const std::size_t number : use.animations) {
        for (const Step& step : plan.library.animations[number].steps) longest = std::max(longest, step.ticks);
    }
    return longest * use.most_slow > most_ticks;
}

// Gives out one actor's bytes, in runs: an array's members have each of theirs side by side.
class RamFinder {
public:
    RamFinder(Plan& plan, std::size_t actor, Analysis& analysis)
        : plan_(plan),
          actor_(plan.library.actors[actor]),
          fields_(fields_needed(plan, actor)),
          hides_(plan.usage.actors[actor].hides),
          state_(plan.states[actor]),
          symbols_(analysis.symbols),
          memory_(analysis.memory),
          owner_(fmt::format("the {} `{}`", actor_.is_array ? "array of actors" : "actor", actor_.name.text)) {}

    void find_state() {
        const Addresses addresses = actor_.variables.empty() ? take_free_bytes() : take_given_bytes();
        std::span rest(addresses);
        for (const Field field : fields_) {
            state_.fields[field] = name_run(rest.first(length_of(field)), std::string(label_of(field)));
            rest = rest.subspan(length_of(field));
        }
    }

    // They matter only while the picture is drawn, so `using` need not name them.
    void find_parking() {
        if (!hides_ || actor_.takes_turns()) return;
        for (std::size_t part = 0; part < actor_.sprites_each(); ++part) {
            for (const std::string_view pattern : {sprite_y, sprite_height}) {
                if (pattern == sprite_height && !is_too_tall_to_park(plan_)) continue;
                const std::string label = fmt::format("shown_{}{}", pattern == sprite_y ? "y" : "height", part);
                const Addresses run = memory_.allocate(request(length_of(Field::y), ""));
                state_.parked.push_back({pattern, part, name_run(run, label)});
            }
        }
    }

private:
    std::size_t length_of(Field field) const {
        return is_of_whole_array(field) ? 1 : static_cast<std::size_t>(actor_.count);
    }

    std::size_t total_length() const {
        return std::transform_reduce(fields_.begin(), fields_.end(), std::size_t{0}, std::plus{},
                                     [this](Field field) { return length_of(field); });
    }

    // Only an array's rows may go to the cartridge, since the engine uses single bytes as it does the temps.
    MemoryModel::Request request(std::size_t count, std::string hint) const {
        return {.owner = owner_,
                .where = actor_.name.span,
                .count = count,
                .hint = std::move(hint),
                .needs_zero_page = !actor_.is_array || count == 1,
                .is_in_a_row = actor_.is_array};
    }

    Addresses take_free_bytes() {
        if (!actor_.is_array) return memory_.allocate(request(fields_.size(), "name them after `using`"));
        std::vector<MemoryModel::Request> requests;
        requests.reserve(fields_.size());
        for (const Field field : fields_)
            requests.push_back(request(length_of(field), fmt::format("they take {} bytes in all", total_length())));
        Addresses all;
        for (const Addresses& run : memory_.allocate_all(requests)) all.insert(all.end(), run.begin(), run.end());
        return all;
    }

    int given_address(const Expr& variable) const {
        const bool is_constant =
            variable.kind == Expr::Kind::name && symbols_.get(variable).kind == SymbolKind::constant;
        const int address = is_constant ? 0 : symbols_.evaluate(variable).value.value_or(0);
        if (MemoryModel::is_ram(address)) return address;
        throw InputError(variable.span,
                         fmt::format("`{}` is not a variable in the console's RAM", variable.span.text()));
    }

    Addresses take_given_bytes() {
        const std::size_t count = total_length();
        Addresses addresses;
        for (const Expr& variable : actor_.variables) {
            const int address = given_address(variable);
            // Even spare ones are the program's, so no other actor may take them unasked.
            memory_.note_use(address);
            if (addresses.size() == count) continue;
            memory_.claim(address, owner_, variable.span);
            addresses.push_back(address);
            given_names_[address] = variable.span.text();
        }
        if (addresses.size() < count) {
            throw InputError(actor_.variables.back().span, fmt::format("{} needs {} variables, but `using` gives it {}",
                                                                       owner_, count, addresses.size()));
        }
        // Sorted, actors' bytes are more often spaced alike.
        std::ranges::sort(addresses);
        return addresses;
    }

    Operand name_run(std::span<const int> run, const std::string& label) {
        if (run.back() - run.front() + 1 != std::ssize(run)) {
            throw InputError(actor_.variables[0].span,
                             fmt::format("{} needs its variables in runs of {}, such as `a b c`", owner_, run.size()),
                             "leave out `using`, and the compiler finds the bytes");
        }
        for (const int address : run) {
            memory_.set_purpose(address, fmt::format("actor {} ({})", actor_.name.text, label));
            state_.variables.push_back(given_names_.try_emplace(address, memory_.name_of(address)).first->second);
        }
        return Operand::hex(run[0]).named(fmt::format("wg_actor_{}_{}", actor_.name.text, label));
    }

    const Plan& plan_;
    const Actor& actor_;
    const std::vector<Field> fields_;
    const bool hides_;
    ActorState& state_;
    const Symbols& symbols_;
    MemoryModel& memory_;
    const std::string owner_;
    std::map<int, std::string> given_names_;
};

}  // namespace

std::vector<Field> fields_needed(const Plan& plan, std::size_t actor) {
    const Actor& declared = plan.library.actors[actor];
    const ActorUsage& use = plan.usage.actors[actor];
    std::vector<Field> fields{Field::step, Field::clock};
    const auto add_if = [&](bool is_needed, Field field) {
        if (is_needed) fields.push_back(field);
    };
    add_if(!plan.is_simple() || plan.lasting_flags() != 0 || plan.usage.pauses, Field::flags);
    add_if(plan.is_paged(), Field::page);
    add_if(use.counts_passes, Field::passes);
    add_if(use.sets_speed, Field::speed);
    add_if(use.sets_slow, Field::slow);
    add_if(needs_laps(plan, use), Field::laps);
    add_if(use.replaces_speed, Field::play_speed);
    add_if(use.replaces_then, Field::play_then);
    add_if(!use.endings.empty(), Field::play_hold);
    add_if(use.hides && plan.hidden_flag() == 0, Field::hidden);
    add_if(declared.takes_turns(), Field::x);
    add_if(declared.takes_turns(), Field::y);
    add_if(declared.is_array && use.has_handlers, Field::which);
    add_if(declared.takes_turns(), Field::turn);
    return fields;
}

bool find_ram(std::vector<Plan>& plans, Analysis& analysis) {
    bool has_all = true;
    const auto for_each_actor = [&](void (RamFinder::*find)(), const auto& is_wanted) {
        for (Plan& plan : plans) {
            for (const std::size_t actor : plan.cast) {
                if (!is_wanted(plan.library.actors[actor])) continue;
                has_all &= analysis.messages.attempt([&] { (RamFinder(plan, actor, analysis).*find)(); });
            }
        }
    };
    // The hardest to please go first.
    for_each_actor(&RamFinder::find_state, [](const Actor& actor) { return !actor.variables.empty(); });
    for_each_actor(&RamFinder::find_state,
                   [](const Actor& actor) { return actor.variables.empty() && actor.is_array; });
    for_each_actor(&RamFinder::find_state,
                   [](const Actor& actor) { return actor.variables.empty() && !actor.is_array; });
    for_each_actor(&RamFinder::find_parking, [&](const Actor& /*actor*/) { return has_all; });
    return has_all;
}

std::vector<Operand> find_work_bytes(std::size_t count, const std::string& owner, Span where, MemoryModel& memory) {
    std::vector<Operand> bytes;
    for (const auto& [address, byte] : memory.bytes()) {
        if (byte.role == MemoryModel::Role::temp && !byte.is_used && bytes.size() < count)
            bytes.push_back(memory.operand(address));
    }
    for (const int address : memory.allocate({.owner = owner,
                             .where = where,
                             .count = count - bytes.size(),
                             .needs_zero_page = true,
                             .spares_letters = true}))
        bytes.push_back(memory.operand(address));
    return bytes;
}

}  // namespace woodgrain::compiler::animation
