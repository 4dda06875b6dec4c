// `animate`: each actor's tick, put together from the shared halves of the engine and its own handlers.
#pragma once

#include "compiler/features/animation/engine/stepper.h"

namespace woodgrain::compiler::animation {

class Ticks {
public:
    Ticks(Workbench& bench, Painter& painter);

    // One actor, or all.
    void animate(std::optional<std::size_t> actor);

private:
    ir::BlockId engine_routine(const std::string& name, const std::function<void()>& write);
    bool can_loop_over_actors() const;
    void write_loop();
    void tick(std::size_t actor);
    void call_show(std::size_t actor);
    void write_tick(std::size_t actor);
    void only_if(const Value& condition, ir::BlockId otherwise);
    void call_entry_handlers(std::size_t actor, ir::BlockId end);
    void count(std::size_t actor, ir::BlockId end);

    Workbench& bench_;
    Painter& painter_;
    Emitter& out_;
    const Plan& plan_;
    Bank engine_bank_;
};

}  // namespace woodgrain::compiler::animation
