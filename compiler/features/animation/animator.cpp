#include "compiler/features/animation/animator.h"

#include <algorithm>

#include "compiler/features/animation/actor_ram.h"
#include "compiler/features/animation/actor_symbols.h"
#include "compiler/features/animation/engine/contacts.h"
#include "compiler/features/animation/engine/parking.h"
#include "compiler/features/animation/engine/turns.h"
#include "compiler/features/animation/report.h"
#include "compiler/features/animation/step_sounds.h"
#include "compiler/features/animation/warnings.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {

Animator::Engine::Engine(Context& context, const Plan& plan, const Looks& looks)
    : bench(context, plan, looks), painter(bench), ticks(bench, painter), commands(bench) {}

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
        library_ = given_library_ ? std::move(*given_library_) : check_declarations(analysis, imports_);
        const auto is_stand_in = [](const Animation& animation) { return animation.steps.empty(); };
        has_failed_ = has_failed_ || std::ranges::any_of(library_.animations, is_stand_in) ||
                      !std::ranges::all_of(library_.actors, &Actor::is_whole);
        usage_ = find_usage(analysis, library_);
        find_cues(library_, usage_, analysis);
        warn_about_actors(analysis.syntax, library_, usage_, analysis.messages);
    });
}

void Animator::allocate(Analysis& analysis) {
    if (has_failed_ || library_.actors.empty()) return;
    watch(analysis.messages, [&] {
        plans_ = make_plans(library_, usage_, analysis);
        if (usage_.first_contact) {
            work_ = find_work_bytes(contact_work_bytes, "this test", *usage_.first_contact, analysis.memory);
        } else if (usage_.holds_indexes) {
            work_ = find_work_bytes(1, "an actor's index", library_.actors[0].name.span, analysis.memory);
        }
    });
    if (usage_.first_play || !work_.empty()) analysis.memory.reserve_temps();
}

std::optional<bound::Extension> Animator::bind(const Statement& statement, Resolver& resolver) {
    if (const auto* command = statement.as<ast::ActorCommand>()) return bind(*command, resolver);
    const auto* assignment = statement.as<ast::Assign>();
    auto bound = assignment != nullptr && !has_failed_ ? properties_.bind_switch(*assignment, resolver) : std::nullopt;
    if (bound) refer_to_actor(assignment->target, resolver);
    return bound;
}

Animator::Engine* Animator::engine_of(std::size_t actor) {
    const auto serves = [&](const Engine& engine) { return std::ranges::count(engine.bench.plan.cast, actor) > 0; };
    const auto found = std::ranges::find_if(engines_, serves);
    return found != engines_.end() ? &*found : nullptr;
}

bound::Extension Animator::with_engine(std::size_t actor, std::function<void(Engine&)> lower) {
    return {[this, actor, lower = std::move(lower)](Context& /*context*/) {
        if (Engine* engine = engine_of(actor)) lower(*engine);
    }};
}

bound::Extension Animator::bind(const ast::ActorCommand& command, Resolver& resolver) {
    using Kind = ast::ActorCommand::Kind;
    if (!command.actor) {
        return {[this](Context& /*context*/) {
            for (std::size_t actor = 0; actor < library_.actors.size(); ++actor) {
                if (Engine* engine = engine_of(actor)) engine->ticks.animate_in_turn(actor);
            }
        }};
    }
    refer_to_actor(*command.actor, resolver);
    if (has_failed_) return {[](Context& /*context*/) {}};
    const std::size_t actor = get_named(library_.actors, *command.actor, "actor");
    if (command.kind == Kind::animate && !command.index)
        return with_engine(actor, [actor](Engine& engine) { engine.ticks.animate_whole(actor); });

    const Member member = bind_member(library_, {*command.actor, command.index.get()}, resolver);
    const Plan& plan = plan_of(plans_, actor);
    if (command.kind == Kind::animate)
        return with_engine(actor, [member](Engine& engine) { engine.ticks.animate(member); });
    if (command.kind == Kind::play)
        return with_engine(
            actor, [play = bind_play(command, member, plan, resolver)](Engine& engine) { engine.commands.play(play); });
    if (command.kind == Kind::stop) return {[&plan, member](Context& context) { stop(context, plan, member); }};
    const Switch which = command.kind == Kind::pause || command.kind == Kind::resume ? Switch::paused : Switch::hidden;
    const Value is_on = Value::constant(command.kind == Kind::pause || command.kind == Kind::hide ? 1 : 0);
    return {[&plan, member, which, is_on](Context& context) { set_switch(context, plan, member, which, is_on); }};
}

void Animator::refer_to_actor(Word name, Resolver& resolver) const {
    const auto actor = imports_.actors.find(name.text.substr(0, name.text.find('.')));
    if (actor == imports_.actors.end()) return;
    Span& spelt = name.spelling.file != nullptr ? name.spelling : name.span;
    spelt.length = std::min(spelt.length, static_cast<std::uint32_t>(actor->first.size()));
    resolver.analysis().refer(actor->second, name, Reference::Use::read);
}

void Animator::refer_to_actor(const Expr& expr, Resolver& resolver) const { refer_to_actor(name_of(expr), resolver); }

bool Animator::owns(const Expr& expr) const {
    if (is_contact_test(library_, expr)) return true;
    if (!has_failed_) return properties_.knows(expr);
    return (expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::member) && expr.symbol == SymbolId::none &&
           expr.text.find('.', 1) != std::string::npos;
}

Value Animator::contact(const Expr& call, Resolver& resolver) {
    const bool uses_box = equals_ignoring_case(call.text, "hits");
    std::vector<Member> members;
    for (const Expr& argument : call.operands) {
        const std::optional<ActorMention> mention = as_actor(argument);
        if (!mention || call.operands.size() != 2) {
            throw InputError(mention ? call.span : argument.span, fmt::format("`{}` takes two actors", call.text),
                             "`collision` tests the other objects");
        }
        refer_to_actor(mention->name, resolver);
        members.push_back(bind_member(library_, *mention, resolver));
    }
    if (uses_box)
        warn_unless_boxed(library_, usage_, members[0].actor, call.operands[0].span, resolver.analysis().messages);
    return test_contact(plans_, {members[0], members[1], uses_box, call.span}, work_);
}

Value Animator::value(const Expr& expr, Resolver& resolver) {
    if (expr.kind != Expr::Kind::call) refer_to_actor(expr, resolver);
    if (has_failed_) return Value::load(Operand::external());
    return expr.kind == Expr::Kind::call ? contact(expr, resolver) : properties_.value(expr, resolver);
}

Value Animator::place(const Expr& expr, Resolver& resolver) {
    if (expr.kind == Expr::Kind::call) return Feature::place(expr, resolver);
    refer_to_actor(expr, resolver);
    return has_failed_ ? Value::load(Operand::external()) : properties_.place(expr, resolver);
}

std::optional<Value> Animator::condition(const Expr& expr, Resolver& resolver) {
    const auto is_own = [this](const Expr& part) { return part.kind != Expr::Kind::call && owns(part); };
    const bool compares = expr.kind == Expr::Kind::binary && is_comparison(expr.op);
    const auto side = compares ? std::ranges::find_if(expr.operands, is_own) : expr.operands.end();
    if (side == expr.operands.end() && !is_own(expr)) return std::nullopt;
    std::optional<Value> test = has_failed_ ? Value::load(Operand::external()) : properties_.condition(expr, resolver);
    if (test) refer_to_actor(side != expr.operands.end() ? *side : expr, resolver);
    return test;
}

void Animator::start_code(Context& context) {
    if (context.messages.has_errors() || plans_.empty()) return;
    if (usage_.first_play && usage_.animate_count == 0) {
        throw InputError(*usage_.first_play, "this actor plays, but the program has no `animate` to give it a tick",
                         "put `animate` before `drawscreen`");
    }
    gallery_.emplace(plans_[0], context.target);
    for (const Plan& plan : plans_) {
        name_actor_bytes(plan, context.out.program());
        if (plan.plays()) looks_.emplace_back(plan, *gallery_, *context.kernel);
    }
    gallery_->shapes.write(context.out);
    gallery_->colours.write(context.out);
    for (const Looks& looks : looks_) engines_.emplace_back(context, looks.plan(), looks);
}

void Animator::before_frame(Context& context) {
    for (const Plan& plan : plans_) {
        if (!gallery_ || !plan.leader().takes_turns()) continue;
        Engine* engine = engine_of(plan.cast[0]);
        engine != nullptr ? deal_sprites(engine->bench, engine->painter) : deal_sprites(context, plan);
    }
}

bool Animator::lends_to_kernel() const { return gallery_ && needs_parking(plans_); }

void Animator::enter_kernel(Context& context) {
    if (lends_to_kernel()) park_hidden_actors(context, plans_);
}

void Animator::leave_kernel(Context& context) {
    if (lends_to_kernel()) restore_hidden_actors(context, plans_);
}

Readouts Animator::readouts() const {
    Readouts all;
    for (const Plan& plan : plans_) all.merge(list_readouts(plan));
    return all;
}

std::string Animator::report(const RomSizes& table_sizes) const {
    return describe_costs(library_, plans_,
                          gallery_ ? gallery_->sheet_costs : std::vector<SheetCost>(library_.sheets.size()),
                          table_sizes);
}

}  // namespace woodgrain::compiler::animation
