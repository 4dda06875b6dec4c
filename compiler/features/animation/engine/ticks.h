// `animate`: each actor's tick, put together from the shared halves of the engine and its own handlers.
#pragma once

#include "compiler/features/animation/engine/stepper.h"

namespace woodgrain::compiler::animation {

class Ticks {
public:
    Ticks(Workbench& bench, Painter& painter) : bench_(bench), painter_(painter), out_(bench.out), plan_(bench.plan) {}

    // A lone actor, or one member.
    void animate(const Member& member);
    // A lone actor, or all of an array.
    void animate_whole(std::size_t actor);
    // The actor's share of an `animate` that names none.
    void animate_in_turn(std::size_t actor);

private:
    void run_once_or_call(const std::string& name, const std::function<void()>& write);
    bool can_loop_over_actors() const;
    void loop_over_actors();
    void loop_over_members(const std::function<void()>& write);
    void show(const Member& member, bool is_in_line);
    void write_tick(std::size_t actor, bool shows_in_line);
    void call_tick(std::size_t actor);
    void only_if(const Value& condition, ir::BlockId otherwise);
    void call_entry_handlers(const Member& member, ir::BlockId end);
    void count(const Member& member, ir::BlockId end);

    Workbench& bench_;
    Painter& painter_;
    Emitter& out_;
    const Plan& plan_;
};

}  // namespace woodgrain::compiler::animation
