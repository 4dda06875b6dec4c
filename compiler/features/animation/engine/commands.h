// `play`, `stop`, `pause` and `resume`. They change only RAM, so each bank does its own without a bank switch.
#pragma once

#include "compiler/features/animation/engine/workbench.h"

namespace woodgrain::compiler::animation {

class Commands {
public:
    explicit Commands(Workbench& bench)
        : bench_(bench), out_(bench.out), values_(bench.context.values), plan_(bench.plan) {}

    void play(const ast::ActorCommand& command, std::size_t actor);
    void stop(std::size_t actor);
    void set_paused(std::size_t actor, bool is_paused);

private:
    struct Arguments {
        Value animation;
        std::optional<Value> passes;
        std::optional<Value> from;
    };

    Arguments work_out_arguments(const ast::ActorCommand& command, std::size_t actor);
    void check_arguments(const ast::ActorCommand& command, const Arguments& arguments) const;
    void call_routine(std::size_t actor, const Value& animation, bool restarts);
    void start_in_line(std::size_t actor, std::size_t animation, const ast::ActorCommand& command,
                       const Arguments& arguments);
    void apply_options(std::size_t actor, const ast::ActorCommand& command, const Arguments& arguments);
    std::optional<Value> chosen_step(const ast::ActorCommand& command, const Arguments& arguments);
    Value by_animation(const std::string& name, const Value& animation,
                       const std::function<int(std::size_t)>& value_of);
    void set(std::size_t actor, Field field, const Value& value);

    Workbench& bench_;
    Emitter& out_;
    ValueCode& values_;
    const Plan& plan_;
};

}  // namespace woodgrain::compiler::animation
