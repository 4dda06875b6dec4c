#include "compiler/features/animation/engine/parking.h"

#include <algorithm>

#include "compiler/features/animation/sprite_places.h"
#include "compiler/features/animation/tables/packed_table.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

namespace {

// Code for the member that is in X, or for a lone actor.
class Parker {
public:
    Parker(Context& context, const Plan& plan, std::size_t actor)
        : out_(context.out), plan_(plan), actor_(plan.library.actors[actor]), state_(plan.states[actor]) {}

    void write(bool restores) {
        const ir::BlockId loop = out_.new_block();
        const ir::BlockId is_shown = out_.new_block();
        if (is_indexed()) out_.emit(ldx, immediate(actor_.count - 1));
        out_.place(loop);
        out_.emit(lda, own(state_[state_.has(Field::hidden) ? Field::hidden : Field::flags]));
        if (!state_.has(Field::hidden)) out_.emit(and_, immediate(plan_.hidden_flag()));
        out_.branch(beq, is_shown);
        for (const ParkedByte& byte : state_.parked) restores ? restore(byte) : park(byte);
        out_.place(is_shown);
        if (!is_indexed()) return;
        out_.emit(dex);
        out_.branch(bpl, loop);
    }

private:
    bool is_indexed() const { return actor_.count > 1; }
    Argument own(const Operand& first) const { return is_indexed() ? at_x(first) : at(first); }

    template <typename ValueOf>
    std::vector<int> by_sprite(const ParkedByte& byte, const ValueOf& value_of) const {
        std::vector<int> values = actor_.sprites_of_part(byte.part);
        for (int& value : values) value = value_of(value);
        return values;
    }

    // May load Y.
    Argument reach(const ParkedByte& byte) {
        const auto variable = [&](int sprite) {
            return plan_.symbols.get(fmt::format(fmt::runtime(byte.pattern), sprite), {}).operand;
        };
        const Operand first = variable(actor_.sprites[byte.part]);
        const std::vector<int> addresses =
            by_sprite(byte, [&](int sprite) { return variable(sprite).value.value_or(0); });
        if (std::ranges::adjacent_find(addresses, [](int a, int b) { return b != a + 1; }) == addresses.end())
            return own(first);
        const int lowest = std::ranges::min(addresses);
        const std::vector<int> offsets =
            by_sprite(byte, [&](int sprite) { return variable(sprite).value.value_or(0) - lowest; });
        out_.emit(ldy, at_x(add_lookup_table(out_, "sprite_offsets", as_operands(offsets))));
        return at_y(first.plus(lowest - addresses[0]));
    }

    void park(const ParkedByte& byte) {
        const std::vector<int> values =
            by_sprite(byte, [&](int sprite) { return byte.pattern == sprite_y ? parked_y(plan_.rules, sprite) : 1; });
        const bool are_alike = std::ranges::count(values, values[0]) == std::ssize(values);
        const Argument variable = reach(byte);
        out_.emit(lda, variable);
        out_.emit(sta, own(byte.saved));
        out_.emit(lda,
                  are_alike ? immediate(values[0]) : at_x(add_lookup_table(out_, "parked_y", as_operands(values))));
        out_.emit(sta, variable);
    }

    void restore(const ParkedByte& byte) {
        const Argument variable = reach(byte);
        out_.emit(lda, own(byte.saved));
        out_.emit(sta, variable);
    }

    Emitter& out_;
    const Plan& plan_;
    const Actor& actor_;
    const ActorState& state_;
};

void call_parker(Context& context, const std::vector<Plan>& plans, bool restores) {
    if (!needs_parking(plans)) return;
    context.out.call(context.out.routine(restores ? "wg_animation_restore_hidden" : "wg_animation_park_hidden", [&] {
        for (const Plan& plan : plans) {
            for (const std::size_t actor : plan.cast) {
                if (!plan.states[actor].parked.empty()) Parker(context, plan, actor).write(restores);
            }
        }
        context.out.leave();
    }));
}

}  // namespace

bool needs_parking(const std::vector<Plan>& plans) {
    return std::ranges::any_of(plans,
                               [](const Plan& plan) { return plan.usage.hides && !plan.leader().takes_turns(); });
}

void park_hidden_actors(Context& context, const std::vector<Plan>& plans) { call_parker(context, plans, false); }
void restore_hidden_actors(Context& context, const std::vector<Plan>& plans) { call_parker(context, plans, true); }

}  // namespace woodgrain::compiler::animation
