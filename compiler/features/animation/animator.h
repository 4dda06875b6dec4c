// The animation language, as the rest of the compiler sees it.
//
// declarations -> Library -> Usage -> a Plan for each cast -> tables/ -> engine/, which writes ordinary IR.
#pragma once

#include <list>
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

    const Library& library() const { return library_; }
    const Usage& usage() const { return usage_; }

    void declare(Analysis& analysis) override;
    void check(Analysis& analysis) override;
    void allocate(Analysis& analysis) override;

    std::optional<bound::Extension> bind(const Statement& statement, Resolver& resolver) override;
    bool owns(const Expr& expr) const override;
    Value value(const Expr& expr, Resolver& resolver) override;
    Value place(const Expr& expr, Resolver& resolver) override;
    std::optional<Value> condition(const Expr& expr, Resolver& resolver) override;

    void start_code(Context& context) override;
    void before_frame(Context& context) override;
    bool lends_to_kernel() const override;
    void enter_kernel(Context& context) override;
    void leave_kernel(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;
    Readouts readouts() const override;

private:
    // Only a cast that plays something has one.
    struct Engine {
        Engine(Context& context, const Plan& plan, const Looks& looks);

        Workbench bench;
        Painter painter;
        Ticks ticks;
        Commands commands;
    };

    // Runs a step, and notes whether it found a mistake.
    void watch(Messages& messages, const std::function<void()>& step);
    bound::Extension bind(const ast::ActorCommand& command, Resolver& resolver);
    bound::Extension with_engine(std::size_t actor, std::function<void(Engine&)> lower);
    Value contact(const Expr& call, Resolver& resolver);
    void refer_to_actor(const Expr& expr, Resolver& resolver) const;
    void refer_to_actor(Word name, Resolver& resolver) const;
    Engine* engine_of(std::size_t actor);

    std::optional<Library> given_library_;
    Imports imports_;
    Library library_;
    Usage usage_;
    std::vector<Plan> plans_;
    std::vector<Operand> work_;  // for expressions
    // Then its statements and values are let pass, since they would only repeat the mistake.
    bool has_failed_ = false;
    Properties properties_{library_, plans_, work_};
    std::optional<Gallery> gallery_;
    std::list<Looks> looks_;
    std::list<Engine> engines_;
};

}  // namespace woodgrain::compiler::animation
