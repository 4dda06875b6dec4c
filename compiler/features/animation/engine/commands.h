// `play`. It changes only RAM, so each bank does its own without a bank switch.
#pragma once

#include "compiler/features/animation/engine/workbench.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler::animation {

// A checked `play`.
struct Play {
    Member member;
    Value animation;
    std::optional<Value> passes;
    std::optional<Value> from;
    std::optional<Value> then;
    std::optional<Value> speed;
    std::optional<int> hold;
    bool bounces = false;
    bool reverses = false;
    bool restarts = false;
    bool is_sure_start = false;  // the actor is known not to be playing

    bool has_options() const { return passes || from || then || speed || hold || bounces || reverses; }
};

// Mistakes are thrown as InputError.
Play bind_play(const ast::ActorCommand& command, Member member, const Plan& plan, Resolver& resolver);

class Commands {
public:
    explicit Commands(Workbench& bench)
        : bench_(bench), out_(bench.out), values_(bench.context.values), plan_(bench.plan) {}

    void play(Play play);

private:
    void hold_arguments(Play& play);
    void call_routine(const Member& member, const Value& animation, bool restarts);
    void start_in_line(const Play& play, std::size_t animation);
    void set_replacements(const Play& play, bool clears_others);
    void apply_options(const Play& play);
    std::optional<Value> chosen_step(const Play& play);
    Value by_animation(const std::string& name, const Value& animation,
                       const std::function<int(std::size_t)>& value_of);
    void set(const Member& member, Field field, const Value& value);

    Workbench& bench_;
    Emitter& out_;
    ValueCode& values_;
    const Plan& plan_;
};

}  // namespace woodgrain::compiler::animation
