#include "compiler/features/animation/engine/turns.h"

#include "compiler/features/animation/engine/stepper.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

namespace {

class Dealer {
public:
    Dealer(Context& context, const Plan& plan)
        : out_(context.out),
          plan_(plan),
          actor_(plan.leader()),
          state_(plan, out_, plan.cast[0]),
          sprites_(context, {actor_.sprites.begin(), actor_.sprites.end()}),
          temps_(context) {}

    // `draw` has the member in X and the sprite in temps.sprite.
    void write(const std::function<void()>& draw) {
        out_.emit(lda, immediate(actor_.count));
        out_.emit(sta, at(temps_.count));
        for (const int sprite : actor_.sprites) {
            out_.emit(lda, immediate(sprites_.index_of(sprite)));
            out_.call(out_.routine(plan_.name_for("next_turn"), [&] { write_next_turn(draw); }));
        }
        out_.leave();
    }

private:
    void write_next_turn(const std::function<void()>& draw) {
        const ir::BlockId is_spare = out_.new_block();
        out_.emit(sta, at(temps_.sprite));
        find_member(is_spare);
        out_.emit(stx, at(temps_.member));
        out_.emit(lda, state_[Field::x]);
        out_.emit(ldy, state_[Field::y]);
        out_.emit(ldx, at(temps_.sprite));
        place(Axis::x);
        out_.emit(tya);
        place(Axis::y);
        out_.emit(ldx, at(temps_.member));
        draw();
        out_.leave();
        out_.place(is_spare);
        park();
        out_.leave();
    }

    // Puts it in X. No member is looked at twice in a frame.
    void find_member(ir::BlockId none_left) {
        const Argument turn = at(plan_.states[plan_.cast[0]][Field::turn]);
        const ir::BlockId next = out_.new_block();
        const ir::BlockId is_in_range = out_.new_block();
        out_.place(next);
        out_.emit(dec, at(temps_.count));
        out_.branch(bmi, none_left);
        out_.emit(ldx, turn);
        out_.emit(ldy, turn);
        out_.emit(iny);
        out_.emit(cpy, immediate(actor_.count));
        out_.branch(bcc, is_in_range);
        out_.emit(ldy, immediate(0));
        out_.place(is_in_range);
        out_.emit(sty, turn);
        if (plan_.usage.hides) {
            state_.has(Field::hidden) ? out_.emit(lda, state_[Field::hidden]) : state_.test_flags(plan_.hidden_flag());
            out_.branch(bne, next);
        }
        if (!plan_.plays()) return;
        out_.emit(lda, state_[Field::step]);
        out_.branch(beq, next);
    }

    // From A.
    void place(Axis axis) {
        const std::string_view pattern = axis == Axis::x ? sprite_x : sprite_y;
        const bool differ =
            screen_bias(plan_.rules, 1, axis) != 0 || !sprites_.lies_in_a_row(pattern, sprites_.sprites());
        sprites_.for_each_kind(sprites_.sprites(), differ, [&](const Sprites& among) {
            const int bias =
                screen_bias(plan_.rules, *among.begin(), axis) - screen_bias(plan_.rules, actor_.sprites[0], axis);
            if (bias != 0) {
                out_.emit(clc);
                out_.emit(adc, immediate(bias));
            }
            out_.emit(sta, sprites_.place(pattern, among));
        });
    }

    void park() {
        const SpriteRules& rules = plan_.rules;
        out_.emit(ldx, at(temps_.sprite));
        sprites_.for_each_kind(sprites_.sprites(), parked_y(rules, 0) != parked_y(rules, 1), [&](const Sprites& among) {
            out_.emit(lda, immediate(parked_y(rules, *among.begin())));
            out_.emit(sta, sprites_.place(sprite_y, among));
        });
        if (!is_too_tall_to_park(plan_)) return;
        out_.emit(lda, immediate(1));
        out_.emit(sta, sprites_.place(sprite_height, sprites_.sprites()));
    }

    Emitter& out_;
    const Plan& plan_;
    const Actor& actor_;
    FamilyState state_;
    SpriteCode sprites_;
    Temporaries temps_;
};

}  // namespace

void deal_sprites(Workbench& bench, Painter& painter) {
    bench.out.call(bench.routine(bench.plan.name_for("take_turns"), [&] {
        Dealer(bench.context, bench.plan).write([&] { Stepper(bench, painter, bench.plan.cast[0]).write_picture(); });
    }));
}

void deal_sprites(Context& context, const Plan& plan) {
    context.out.call(context.out.routine(plan.name_for("take_turns"), [&] { Dealer(context, plan).write([] {}); }));
}

}  // namespace woodgrain::compiler::animation
