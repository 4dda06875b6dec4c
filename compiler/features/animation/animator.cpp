#include "compiler/features/animation/animator.h"

#include "compiler/features/animation/report.h"
#include "compiler/features/animation/warnings.h"

#include <algorithm>

namespace woodgrain::compiler::animation {

Animator::Engine::Engine(Context& context, const Plan& plan)
    : bench(context, plan), painter(bench), ticks(bench, painter), commands(bench) {}

void Animator::watch(Messages& messages, const std::function<void()>& step) {
    const std::size_t mistakes = messages.mistake_count();
    messages.attempt(step);
    has_failed_ = has_failed_ || messages.mistake_count() > mistakes;
}

void Animator::declare(Analysis& analysis) {
    watch(analysis.messages, [&] { imports_ = declare_animations(analysis); });
}

void Animator::check(Analysis& analysis) {
    watch(analysis.messages, [&] {
        plan_.library = given_library_ ? std::move(*given_library_) : check_declarations(analysis, imports_);
        const auto is_stand_in = [](const Animation& animation) { return animation.steps.empty(); };
        has_failed_ = has_failed_ || std::ranges::any_of(plan_.library.animations, is_stand_in);
        plan_.usage = find_usage(analysis, plan_.library);
        warn_about_actors(analysis.syntax, plan_.library, plan_.usage, analysis.messages);
    });
}

void Animator::allocate(Analysis& analysis) {
    if (has_failed_) return;
    watch(analysis.messages, [&] { plan_ = make_plan(std::move(plan_.library), std::move(plan_.usage), analysis); });
    if (!plan_.steps.empty()) analysis.memory.reserve_temps();
}

std::optional<bound::Extension> Animator::bind(const Statement& statement, Resolver& resolver) {
    if (const auto* command = statement.as<ast::ActorCommand>()) return bind(*command, resolver);
    const auto* assignment = statement.as<ast::Assign>();
    std::optional<bound::Assign> flip =
        assignment != nullptr && !has_failed_ ? properties_.set_flip(*assignment, resolver) : std::nullopt;
    if (!flip) return std::nullopt;
    refer_to_actor(assignment->target, resolver);
    return {{[flip = std::move(*flip)](Context& context) { context.values.assign(flip.place, flip.value); }}};
}

bound::Extension Animator::bind(const ast::ActorCommand& command, Resolver& resolver) {
    using Kind = ast::ActorCommand::Kind;
    const auto with_engine = [this](std::function<void(Engine&)> lower) -> bound::Extension {
        return {[this, lower = std::move(lower)](Context& /*context*/) {
            if (engine_) lower(*engine_);
        }};
    };
    if (command.actor)
        refer_to_actor({.kind = Expr::Kind::name,
                        .span = command.actor->span,
                        .text = command.actor->text,
                        .spelling = command.actor->spelling},
                       resolver);
    const auto actor = command.actor ? find_named(plan_.library.actors, command.actor->text) : std::nullopt;
    if (command.kind == Kind::animate) return with_engine([=](Engine& engine) { engine.ticks.animate(actor); });
    if (has_failed_ || !actor || !plan_.plays(*actor)) return {[](Context& /*context*/) {}};
    if (command.kind == Kind::stop) return with_engine([=](Engine& engine) { engine.commands.stop(*actor); });
    if (command.kind == Kind::play) {
        return with_engine(
            [play = bind_play(command, *actor, plan_, resolver)](Engine& engine) { engine.commands.play(play); });
    }
    return with_engine(
        [=, pauses = command.kind == Kind::pause](Engine& engine) { engine.commands.set_paused(*actor, pauses); });
}

std::optional<SymbolId> Animator::actor_in(const Expr& expr) const {
    const auto found = expr.kind == Expr::Kind::name ? imports_.actors.find(expr.text.substr(0, expr.text.find('.')))
                                                     : imports_.actors.end();
    return found != imports_.actors.end() ? std::optional(found->second) : std::nullopt;
}

void Animator::refer_to_actor(const Expr& expr, Resolver& resolver) const {
    const std::optional<SymbolId> actor = actor_in(expr);
    if (!actor) return;
    Word name = name_of(expr);
    Span& spelt = name.spelling.file != nullptr ? name.spelling : name.span;
    spelt.length = std::min(spelt.length, static_cast<std::uint32_t>(resolver.analysis().symbols[*actor].name.size()));
    resolver.analysis().refer(*actor, name, Reference::Use::read);
}

bool Animator::owns(const Expr& expr) const {
    if (!has_failed_) return properties_.knows(expr);
    return expr.kind == Expr::Kind::name && expr.symbol == SymbolId::none &&
           expr.text.find('.', 1) != std::string::npos;
}

Value Animator::value(const Expr& expr, Resolver& resolver) {
    refer_to_actor(expr, resolver);
    return has_failed_ ? Value::load(Operand::external()) : properties_.value(expr);
}

Value Animator::place(const Expr& expr, Resolver& resolver) {
    refer_to_actor(expr, resolver);
    return has_failed_ ? Value::load(Operand::external()) : properties_.place(expr);
}

std::optional<Value> Animator::condition(const Expr& expr, Resolver& resolver) {
    const auto is_own = [this](const Expr& part) { return owns(part); };
    const bool compares = expr.kind == Expr::Kind::binary && is_comparison(expr.op);
    const auto side = compares ? std::ranges::find_if(expr.operands, is_own) : expr.operands.end();
    if (side == expr.operands.end() && !owns(expr)) return std::nullopt;
    std::optional<Value> test = has_failed_ ? Value::load(Operand::external()) : properties_.condition(expr, resolver);
    if (test) refer_to_actor(side != expr.operands.end() ? *side : expr, resolver);
    return test;
}

void Animator::start_code(Context& context) {
    if (context.messages.has_errors()) return;
    for (std::size_t actor = 0; actor < plan_.states.size(); ++actor) {
        const Actor& declared = plan_.library.actors[actor];
        for (const auto& [field, place] : plan_.states[actor].fields) {
            context.out.program().equates.push_back(
                {place.text(), Operand::hex(place.value.value_or(0)), declared.name.span});
        }
    }
    if (!plan_.steps.empty()) engine_ = std::make_unique<Engine>(context, plan_);
}

std::string Animator::report(const RomSizes& table_sizes) const {
    return describe_costs(
        plan_,
        engine_ ? engine_->bench.looks.sheet_costs() : std::vector<Looks::SheetCost>(plan_.library.sheets.size()),
        table_sizes);
}

}  // namespace woodgrain::compiler::animation
