// The animation language, as the rest of the compiler sees it.
//
// declarations -> Library -> Usage -> Plan -> tables/ -> engine/, which writes ordinary IR.
#pragma once

#include <memory>

#include "compiler/features/animation/declarations.h"
#include "compiler/features/animation/engine/commands.h"
#include "compiler/features/animation/engine/properties.h"
#include "compiler/features/animation/engine/ticks.h"

namespace woodgrain::compiler::animation {

class Animator final : public Feature {
public:
    Animator() = default;
    // With these in place of the program's declarations.
    explicit Animator(Library library) : given_library_(std::move(library)) {}

    const Plan& plan() const { return plan_; }

    void declare(Analysis& analysis) override;
    void check(Analysis& analysis) override;
    void allocate(Analysis& analysis) override;

    std::optional<bound::Extension> bind(const Statement& statement, Resolver& resolver) override;
    bool owns(const Expr& expr) const override;
    Value value(const Expr& expr, Resolver& resolver) override;
    Value place(const Expr& expr, Resolver& resolver) override;
    std::optional<Value> condition(const Expr& expr, Resolver& resolver) override;

    void start_code(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;

private:
    // Only a program that plays something has one.
    struct Engine {
        Engine(Context& context, const Plan& plan);

        Workbench bench;
        Painter painter;
        Ticks ticks;
        Commands commands;
    };

    // Runs a step, and notes whether it found a mistake.
    void watch(Messages& messages, const std::function<void()>& step);
    bound::Extension bind(const ast::ActorCommand& command, Resolver& resolver);
    std::optional<SymbolId> actor_in(const Expr& expr) const;
    void refer_to_actor(const Expr& expr, Resolver& resolver) const;

    std::optional<Library> given_library_;
    Imports imports_;
    Plan plan_;
    // Then its statements and values are let pass, since they would only repeat the mistake.
    bool has_failed_ = false;
    Properties properties_{plan_};
    std::unique_ptr<Engine> engine_;
};

}  // namespace woodgrain::compiler::animation
