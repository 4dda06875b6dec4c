#include "compiler/features/animation/usage.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler::animation {
namespace {

bool calls_function(const Expr& expr) {
    return expr.kind == Expr::Kind::call || std::any_of(expr.operands.begin(), expr.operands.end(), calls_function);
}

class UsageFinder {
public:
    UsageFinder(const Analysis& analysis, const Library& library)
        : analysis_(analysis), library_(library), messages_(analysis.messages) {}

    Usage find() {
        usage_.actors.resize(library_.actors.size());
        for_each_statement(analysis_.syntax,
                           [&](const Statement& statement) { messages_.attempt([&] { note(statement); }); });
        for (std::size_t actor = 0; actor < library_.actors.size(); ++actor) sum_up(actor);
        return std::move(usage_);
    }

private:
    void note(const Statement& statement) {
        if (const auto* bank = statement.as<ast::Bank>(); bank != nullptr && analysis_.target.cartridge.has_banks()) {
            bank_ = std::max(bank_, Bank{bank->number});
        }
        if (const auto* assignment = statement.as<ast::Assign>()) note_write(assignment->target, &assignment->value);
        if (const auto* step = statement.as<ast::Step>()) note_write(step->target, nullptr);
        if (const auto* loop = statement.as<ast::For>()) note_write(loop->counter, nullptr);
        if (const auto* command = statement.as<ast::ActorCommand>()) note_command(*command);
        if (const auto* command = statement.as<ast::Command>();
            command != nullptr && command->kind == ast::Command::Kind::pull) {
            for (const Expr& target : command->arguments) note_write(target, nullptr);
        }
        if (const auto* choice = statement.as<ast::If>()) {
            for (const auto& clause : choice->clauses) note_sure_start(clause.condition, clause.body);
        }
    }

    void note_write(const Expr& target, const Expr* value) {
        const auto name = split_property(library_, target.kind == Expr::Kind::bit ? target.operands[0] : target);
        if (!name) return;
        ActorUsage& actor = usage_.actors[name->actor];
        actor.flips_x |= name->property == "flipx";
        actor.flips_y |= name->property == "flipy";
        actor.sets_speed |= name->property == "speed";
        usage_.flips_by_variable |=
            name->property == "flipx" && (value == nullptr || value->kind != Expr::Kind::number);
    }

    void note_command(const ast::ActorCommand& command) {
        using Kind = ast::ActorCommand::Kind;
        usage_.pauses |= command.kind == Kind::pause;
        if (command.kind == Kind::animate) {
            ++usage_.animate_count;
            usage_.animates_singly |= command.actor.has_value();
            if (!usage_.first_animate_bank) usage_.first_animate_bank = bank_;
        }
        if (!command.actor) {
            for (ActorUsage& each : usage_.actors) each.is_animated = true;
            return;
        }
        const std::size_t actor = get_named(library_.actors, *command.actor, "actor");
        usage_.actors[actor].is_animated |= command.kind == Kind::animate;
        if (command.kind == Kind::play) note_play(command, actor);
    }

    void note_play(const ast::ActorCommand& play, std::size_t actor) {
        ++usage_.play_counts[bank_];
        usage_.asks_if_playing |= !play.restarts && !usage_.sure_starts.contains(&play);
        usage_.restarts |= play.restarts || play.has_options();
        usage_.starts_midway |= play.from.has_value();
        usage_.bounces |= play.passes.bounces;
        usage_.runs_backwards |= play.passes.bounces || play.passes.reverses;
        ActorUsage& use = usage_.actors[actor];
        use.counts_passes |= play.passes.loops || play.passes.times;

        std::optional<std::size_t> next = fixed_animation(analysis_, library_, play.animation);
        if (!next) {
            if (library_.animations.empty())
                throw InputError(play.animation.span, "the program declares no animation to play");
            for (std::size_t any = 0; any < library_.animations.size(); ++any) use.animations.insert(any);
            return;
        }
        bool ends = play.passes.times || (!play.passes.loops && library_.animations[*next].passes != for_ever);
        for (std::set<std::size_t> chain; next && chain.insert(*next).second;) {
            check_parts(library_.actors[actor], library_.animations[*next], play.animation.span);
            use.animations.insert(*next);
            next = ends ? library_.animations[*next].then : std::nullopt;
            ends = next && library_.animations[*next].passes != for_ever;
        }
    }

    void check_parts(const Actor& actor, const Animation& animation, Span where) const {
        if (animation.parts.size() <= actor.sprites.size()) return;
        const Sheet& sheet = library_.sheets[animation.sheet];
        const std::string cause = sheet.width <= sprite_width
                                      ? "with its parts"
                                      : fmt::format("as the pictures of `{}` are {} pixels wide",
                                                    sheet.file.empty() ? sheet.name.text : sheet.file, sheet.width);
        throw InputError(where,
                         fmt::format("{}, `{}` needs {} sprites, but the actor `{}` has {}", cause, animation.name.text,
                                     animation.parts.size(), actor.name.text, counted(actor.sprites.size(), "sprite")),
                         sheet.width > sprite_width
                             ? "if they should be narrower, export them without scaling, padding or gutters"
                             : "");
    }

    // if !me.playing then …plain assignments… : play me …
    void note_sure_start(const Expr& condition, const Statements& body) {
        const auto name =
            condition.kind == Expr::Kind::invert ? split_property(library_, condition.operands[0]) : std::nullopt;
        if (!name || name->property != "playing") return;
        for (const Statement& statement : body) {
            const auto* assignment = statement.as<ast::Assign>();
            if (assignment != nullptr && !calls_function(assignment->target) && !calls_function(assignment->value))
                continue;
            const auto* play = statement.as<ast::ActorCommand>();
            if (play != nullptr && play->actor && play->actor->text == library_.actors[name->actor].name.text &&
                !calls_function(play->animation)) {
                usage_.sure_starts.insert(play);
            }
            return;
        }
    }

    void sum_up(std::size_t index) {
        const ActorUsage& actor = usage_.actors[index];
        usage_.flips_x |= actor.flips_x;
        usage_.flips_y |= actor.flips_y;
        usage_.animations.insert(actor.animations.begin(), actor.animations.end());
        if (actor.animations.empty()) return;
        const std::vector<Handler>& handlers = library_.actors[index].handlers;
        usage_.has_handlers |= !handlers.empty();
        usage_.has_entry_handlers |= std::ranges::any_of(handlers, &Handler::follows_entry);
    }

    const Analysis& analysis_;
    const Library& library_;
    Messages& messages_;
    Usage usage_;
    Bank bank_{1};
};

}  // namespace

std::optional<PropertyName> split_property(const Library& library, const Expr& name) {
    const std::size_t dot = name.kind == Expr::Kind::name ? name.text.find('.') : std::string::npos;
    if (dot == std::string::npos) return std::nullopt;
    const auto actor = find_named(library.actors, std::string_view(name.text).substr(0, dot));
    if (!actor) return std::nullopt;
    const std::string property = name.text.substr(dot + 1);
    // An actor may share its name with a sheet.
    if (!is_property(property) && !library.marks.contains(property) && library.names.find(name.text))
        return std::nullopt;
    return PropertyName{*actor, is_property(property) ? to_lower(property) : property};
}

std::optional<std::size_t> fixed_animation(const CheckedProgram& checked, const Library& library, const Expr& expr) {
    std::optional<int> number;
    if (expr.kind == Expr::Kind::number) number = expr.value;
    if (expr.kind == Expr::Kind::name && !expr.is_bracketed) library.names.refuse_ambiguous({expr.text, expr.span});
    if (expr.kind == Expr::Kind::name && split_property(library, expr) && library.names.find(expr.text)) {
        throw InputError(expr.span, fmt::format("`{}` is both an animation and a property of the actor", expr.text),
                         "give the sheet and the actor different names");
    }
    if (expr.kind == Expr::Kind::name && !split_property(library, expr)) {
        if (expr.symbol == SymbolId::none) return library.names.get({expr.text, expr.span});
        const Symbol& symbol = checked.symbols[expr.symbol];
        if (symbol.kind == SymbolKind::constant) number = symbol.operand.value;
    }
    if (number && (*number < 0 || *number >= std::ssize(library.animations))) {
        throw InputError(
            expr.span, fmt::format("there is no animation number {}", *number),
            fmt::format("the program has {}, counted from 0", counted(library.animations.size(), "animation")));
    }
    return number;
}

Usage find_usage(const Analysis& analysis, const Library& library) { return UsageFinder(analysis, library).find(); }

}  // namespace woodgrain::compiler::animation
