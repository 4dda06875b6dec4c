#include "compiler/features/animation/engine/ticks.h"

#include <algorithm>

namespace woodgrain::compiler::animation {
namespace {

// Beside the first `animate`, which then needs no bank switch; but a kernel may all but fill bank 1.
Bank choose_engine_bank(const Plan& plan, const Target& target) {
    const Bank bank = plan.usage.first_animate_bank.value_or(Bank{1});
    return target.kernel->facts.fills_its_bank && !target.has_automatic_banks && bank == Bank{1} ? Bank{2} : bank;
}

}  // namespace

using enum isa::Mnemonic;

Ticks::Ticks(Workbench& bench, Painter& painter)
    : bench_(bench),
      painter_(painter),
      out_(bench.out),
      plan_(bench.plan),
      engine_bank_(choose_engine_bank(plan_, bench.context.target)) {}

ir::BlockId Ticks::engine_routine(const std::string& name, const std::function<void()>& write) {
    const Bank caller = out_.bank();
    out_.enter_bank(engine_bank_);
    const ir::BlockId routine = out_.routine(name, write);
    out_.enter_bank(caller);
    return routine;
}

// Without handlers the order can't be seen, so the loop may count down through the sprites.
bool Ticks::can_loop_over_actors() const {
    if (plan_.usage.has_handlers || plan_.usage.animates_singly || plan_.families.size() != 1) return false;
    const std::vector<std::size_t>& actors = plan_.families[0];
    return painter_.index_of(*painter_.sprites().rbegin()) + 1 == std::ssize(actors) &&
           std::ranges::all_of(actors,
                               [&](std::size_t actor) { return plan_.library.actors[actor].sprites.size() == 1; });
}

void Ticks::write_loop() {
    Stepper stepper(bench_, painter_, plan_.families[0][0]);
    const FamilyState& state = stepper.state();
    if (!state.is_shared()) return stepper.write_show();
    std::vector<int> offsets(state.actors().size());
    for (const std::size_t actor : state.actors())
        offsets[painter_.index_of(plan_.library.actors[actor].sprites[0])] = state.offset_of(actor);

    const ir::BlockId loop = out_.new_block();
    out_.emit(ldy, immediate(static_cast<int>(offsets.size()) - 1));
    out_.place(loop);
    out_.emit(sty, at(bench_.temps.sprite));
    out_.emit(ldx, at_y(add_lookup_table(out_, "actor_offsets", as_operands(offsets))));
    stepper.write_show();
    out_.emit(ldy, at(bench_.temps.sprite));
    out_.emit(dey);
    out_.branch(bpl, loop);
}

void Ticks::call_show(std::size_t actor) {
    Stepper stepper(bench_, painter_, actor);
    const FamilyState& state = stepper.state();
    state.select(actor);
    if (state.is_shared()) out_.emit(lda, immediate(painter_.index_of(plan_.library.actors[actor].sprites[0])));
    out_.call(engine_routine(state.routine_name("show"), [&] {
        if (state.is_shared()) out_.emit(sta, at(bench_.temps.sprite));
        stepper.write_show();
        out_.leave();
    }));
}

void Ticks::only_if(const Value& condition, ir::BlockId otherwise) {
    const ir::BlockId holds = out_.new_block();
    bench_.context.values.branch(condition, holds, otherwise);
    out_.place(holds);
}

// `play` and `stop` zero the clock, which a step that has just been entered never leaves at zero.
void Ticks::call_entry_handlers(std::size_t actor, ir::BlockId end) {
    const ir::BlockId all_called = out_.new_block();
    out_.emit(lda, at(bench_.temps.flags_before_entry));
    out_.branch(bpl, all_called);
    for (const Handler& handler : plan_.library.actors[actor].handlers) {
        if (!handler.follows_entry()) continue;
        const ir::BlockId next = out_.new_block();
        if (handler.event == Handler::Event::change) {  // which comes first, so A is still those flags
            out_.emit(and_, immediate(Operand::hex(flag::continues)));
            out_.branch(bne, next);
        }
        if (handler.event == Handler::Event::mark)
            only_if(bench_.queries.step_has_mark(actor, handler.name.text), next);
        out_.call(bench_.context.label_block(handler.symbol));
        only_if(Value::load(plan_.states[actor][Field::clock]), end);
        out_.place(next);
    }
    out_.place(all_called);
}

void Ticks::count(std::size_t actor, ir::BlockId end) {
    const ActorState& state = plan_.states[actor];
    if (plan_.usage.pauses) only_if(Value::inverse(bench_.queries.flag(actor, flag::paused)), end);
    out_.emit(dec, at(state[Field::clock]));
    const std::vector<Handler>& handlers = plan_.library.actors[actor].handlers;
    if (std::ranges::all_of(handlers, &Handler::follows_entry)) return;
    out_.branch(bne, end);
    bench_.context.values.load_a(bench_.queries.flag(actor, flag::progress));
    for (const Handler& handler : handlers) {
        if (handler.follows_entry()) continue;
        const ir::BlockId next = out_.new_block();
        out_.emit(cmp,
                  immediate(Operand::hex(handler.event == Handler::Event::loop ? flag::progress : flag::ends_pass)));
        out_.branch(bne, next);
        out_.call(bench_.context.label_block(handler.symbol));
        out_.jump(end);
        out_.place(next);
    }
}

void Ticks::write_tick(std::size_t actor) {
    const Actor& declared = plan_.library.actors[actor];
    const bool hears_of_entry = std::ranges::any_of(declared.handlers, &Handler::follows_entry);
    const ir::BlockId end = out_.new_block();
    if (declared.sprites.size() > 1) only_if(Value::load(plan_.states[actor][Field::step]), end);
    if (hears_of_entry) out_.emit(lsr, at(bench_.temps.flags_before_entry));
    call_show(actor);
    painter_.arrange_parts(declared);
    if (plan_.usage.has_handlers) {
        only_if(Value::load(plan_.states[actor][Field::clock]), end);
        if (hears_of_entry) call_entry_handlers(actor, end);
        count(actor, end);
    }
    out_.place(end);
    out_.leave();
}

void Ticks::tick(std::size_t actor) {
    if (!plan_.plays(actor)) return;
    const Actor& declared = plan_.library.actors[actor];
    // Registers don't survive a change of bank.
    if (!plan_.usage.has_handlers && declared.sprites.size() == 1 && out_.bank() == engine_bank_)
        return call_show(actor);
    out_.call(engine_routine("wg_animation_tick_" + declared.name.text, [&] { write_tick(actor); }));
}

void Ticks::animate(std::optional<std::size_t> actor) {
    if (actor) return tick(*actor);
    if (!can_loop_over_actors()) {
        for (std::size_t each = 0; each < plan_.library.actors.size(); ++each) tick(each);
    } else if (plan_.usage.animate_count == 1 && out_.bank() == engine_bank_) {
        write_loop();
    } else {
        out_.call(engine_routine("wg_animation_tick", [&] {
            write_loop();
            out_.leave();
        }));
    }
}

}  // namespace woodgrain::compiler::animation
