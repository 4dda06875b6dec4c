#include "compiler/features/animation/animator.h"

#include "compiler/features/animation/report.h"
#include "compiler/features/animation/warnings.h"

namespace woodgrain::compiler::animation {
namespace {

bool uses_animation(const Statements& statements) {
    bool found = false;
    for_each_statement(statements, [&](const Statement& statement) {
        found |= statement.as<ast::AnimationDeclaration>() != nullptr || statement.as<ast::ActorCommand>() != nullptr;
    });
    return found;
}

}  // namespace

Animator::Engine::Engine(Context& context, const Plan& plan)
    : bench(context, plan), painter(bench), ticks(bench, painter), commands(bench) {}

Animator::Animator(CheckedProgram& checked, const Imports& imports, const FileReader& read_file, Messages& messages) {
    if (!uses_animation(checked.statements)) return;
    Library library = messages.has_errors() ? Library{} : check_declarations(checked, imports, read_file, messages);
    if (!messages.has_errors()) {
        keep_names_from_kernel(library, checked);
        Usage usage = find_usage(checked, library, messages);
        warn_about_actors(checked.statements, library, usage, messages);
        plan_ = make_plan(std::move(library), std::move(usage), checked, messages);
    }
    has_failed_ = messages.has_errors();
    if (plan_.steps.empty()) return;
    // The engine's temporaries live across its calls, so no other code may take them for scratch.
    for (const char* name : {"temp1", "temp2", "temp3", "temp4", "temp5", "temp6"}) {
        checked.named_ram.set(checked.symbols.get(name, {}).operand.value.value_or(0) & 0xFF);
    }
}

void Animator::start(Context& context) {
    if (plan_.library.actors.empty()) return;
    properties_ = std::make_unique<Properties>(context, plan_);
    context.resolver.use(*properties_);
    for (std::size_t actor = 0; actor < plan_.states.size(); ++actor) {
        const Actor& declared = plan_.library.actors[actor];
        for (const auto& [field, place] : plan_.states[actor].fields) {
            context.out.program().equates.push_back(
                {place.text(), Operand::hex(place.value.value_or(0)), declared.name.span});
        }
        for (const Handler& handler : declared.handlers) {
            // A handler's bank need not be named, so only a wrong one is worth a message.
            if (!handler.label.bank && context.checked.labels.contains(handler.label.label.text)) continue;
            context.messages.attempt([&] { context.destination(handler.label); });
        }
    }
    if (!plan_.steps.empty() && !context.messages.has_errors()) engine_ = std::make_unique<Engine>(context, plan_);
}

void Animator::lower(const ast::ActorCommand& command) {
    if (!engine_) return;
    const auto actor = command.actor ? find_named(plan_.library.actors, command.actor->text) : std::nullopt;
    if (command.kind == ast::ActorCommand::Kind::animate) return engine_->ticks.animate(actor);
    if (!actor || !plan_.plays(*actor)) return;
    if (command.kind == ast::ActorCommand::Kind::play) return engine_->commands.play(command, *actor);
    if (command.kind == ast::ActorCommand::Kind::stop) return engine_->commands.stop(*actor);
    engine_->commands.set_paused(*actor, command.kind == ast::ActorCommand::Kind::pause);
}

bool Animator::lower(const Statement& statement) {
    if (const auto* assignment = statement.as<ast::Assign>()) return properties_ && properties_->assign(*assignment);
    const auto* command = statement.as<ast::ActorCommand>();
    if (command != nullptr) lower(*command);
    return command != nullptr;
}

std::string Animator::report(std::span<const RomRange> ranges) const {
    return describe_costs(
        plan_,
        engine_ ? engine_->bench.looks.sheet_costs() : std::vector<Looks::SheetCost>(plan_.library.sheets.size()),
        ranges);
}

}  // namespace woodgrain::compiler::animation
