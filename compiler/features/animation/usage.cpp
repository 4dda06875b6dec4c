#include "compiler/features/animation/usage.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/animation/mentions.h"
#include "compiler/syntax/walk.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {
namespace {

constexpr std::size_t most_endings = 255;

bool calls_function(const Expr& expr) {
    return expr.kind == Expr::Kind::call || std::any_of(expr.operands.begin(), expr.operands.end(), calls_function);
}

bool may_differ_when_repeated(const Expr& expr) {
    return expr.kind == Expr::Kind::call || to_lower(expr.text).starts_with("rand") ||
           std::ranges::any_of(expr.operands, may_differ_when_repeated);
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
        ++usage_.statement_counts[bank_];
        const auto* assignment = statement.as<ast::Assign>();
        for_each_expression(statement, [&](const Expr& expr, ExprRole role) {
            if (role == ExprRole::written || role == ExprRole::stepped)
                note_write(expr, assignment != nullptr ? &assignment->value : nullptr);
            note_reads(expr);
        });
        if (const auto* command = statement.as<ast::ActorCommand>()) note_command(*command);
        if (const auto* choice = statement.as<ast::If>()) {
            for (const auto& clause : choice->clauses) note_sure_start(clause.condition, clause.body);
        }
    }

    void note_reads(const Expr& expr) {
        usage_.holds_indexes |= expr.kind == Expr::Kind::member && may_differ_when_repeated(expr.operands[0]);
        const bool is_contact = is_contact_test(library_, expr);
        for (const Expr& operand : expr.operands) {
            note_reads(operand);
            const std::optional<ActorMention> mention = is_contact ? as_actor(operand) : std::nullopt;
            const auto actor = mention ? find_named(library_.actors, mention->name.text) : std::nullopt;
            if (actor && !usage_.actors[*actor].first_contact) usage_.actors[*actor].first_contact = operand.span;
        }
    }

    void note_write(const Expr& target, const Expr* value) {
        const auto name = split_property(library_, target.kind == Expr::Kind::bit ? target.operands[0] : target);
        if (!name || name->is_mark) return;
        const bool is_number = value != nullptr && value->kind == Expr::Kind::number && target.kind != Expr::Kind::bit;
        ActorUsage& actor = usage_.actors[name->actor];
        actor.hides |= name->property == "shown";
        actor.flips_x |= name->property == "flipx";
        actor.flips_y |= name->property == "flipy";
        actor.flips_by_variable |= name->property == "flipx" && !is_number;
        actor.sets_speed |= name->property == "speed";
        if (name->property != "slow") return;
        actor.sets_slow = true;
        actor.most_slow = std::max(actor.most_slow, is_number ? value->value & 0xFF : 0xFF);
    }

    void note_command(const ast::ActorCommand& command) {
        using Kind = ast::ActorCommand::Kind;
        if (command.kind == Kind::animate) {
            ++usage_.animate_count;
            if (!usage_.first_animate_bank) usage_.first_animate_bank = bank_;
        }
        if (!command.actor) {
            for (ActorUsage& each : usage_.actors) each.is_animated = true;
            return;
        }
        const std::size_t actor = get_named(library_.actors, *command.actor, "actor");
        ActorUsage& use = usage_.actors[actor];
        use.is_animated |= command.kind == Kind::animate;
        use.is_animated_by_name |= command.kind == Kind::animate;
        use.is_animated_by_index |= command.kind == Kind::animate && command.index;
        use.pauses |= command.kind == Kind::pause;
        use.stops |= command.kind == Kind::stop;
        use.hides |= command.kind == Kind::hide;
        if (command.kind == Kind::play) note_play(command, actor);
    }

    void note_play(const ast::ActorCommand& play, std::size_t actor) {
        ActorUsage& use = usage_.actors[actor];
        ++use.play_counts[bank_];
        if (!use.first_play && play.actor) use.first_play = play.actor->span;
        use.asks_if_playing |= !play.restarts && !usage_.sure_starts.contains(&play);
        use.restarts |= play.restarts || play.has_options();
        use.starts_midway |= play.from.has_value();
        use.bounces |= play.passes.bounces;
        use.runs_backwards |= play.passes.bounces || play.passes.reverses;
        use.counts_passes |= play.sets_passes();
        use.replaces_hold |= play.hold != nullptr;
        use.replaces_then |= play.then != nullptr;
        use.replaces_speed |= play.speed != nullptr;

        const std::optional<std::size_t> first = note_animation(play.animation, actor);
        if (play.hold) note_endings(*play.hold, first, use.endings);
        if (play.then) {
            const std::optional<std::size_t> sequel = note_animation(*play.then, actor);
            if (sequel && library_.animations[*sequel].passes != for_ever)
                note_sequels(*sequel, actor, play.then->span);
        } else if (first && !play.passes.loops &&
                   (play.sets_passes() || library_.animations[*first].passes != for_ever)) {
            note_sequels(*first, actor, play.animation.span);
        }
    }

    // Gives its number, if it is named outright.
    std::optional<std::size_t> note_animation(const Expr& named, std::size_t actor) {
        std::set<std::size_t>& animations = usage_.actors[actor].animations;
        const std::optional<std::size_t> number = fixed_animation(analysis_, library_, named);
        if (number) {
            check_parts(library_.actors[actor], library_.animations[*number], named.span);
            animations.insert(*number);
            return number;
        }
        if (library_.animations.empty()) throw InputError(named.span, "the program declares no animation to play");
        for (std::size_t any = 0; any < library_.animations.size(); ++any) animations.insert(any);
        return std::nullopt;
    }

    // All that follow by `then`, once this one ends.
    void note_sequels(std::size_t ended, std::size_t actor, Span where) {
        std::set<std::size_t> chain;
        for (auto next = library_.animations[ended].then; next && chain.insert(*next).second;) {
            const Animation& animation = library_.animations[*next];
            check_parts(library_.actors[actor], animation, where);
            usage_.actors[actor].animations.insert(*next);
            next = animation.passes != for_ever ? animation.then : std::nullopt;
        }
    }

    // Where the animation is a variable, those that lack the picture end as declared.
    void note_endings(const Expr& hold, std::optional<std::size_t> played, std::set<Ending>& endings) {
        const int picture = held_picture(analysis_.symbols, hold);
        for (std::size_t number = 0; number < library_.animations.size(); ++number) {
            const Animation& animation = library_.animations[number];
            if (number != played.value_or(number) || animation.steps.empty()) continue;
            const Sheet& sheet = library_.sheets[animation.sheet];
            const auto lacking = std::ranges::find_if(animation.parts, [&](const Part& part) {
                return picture + part.plus < 0 || picture + part.plus >= std::ssize(sheet.pictures);
            });
            if (lacking != animation.parts.end() && played) {
                throw InputError(
                    hold.span,
                    fmt::format("the sheet `{}` has no picture {}", sheet.name.text, picture + lacking->plus),
                    fmt::format("its pictures are 0 to {}", sheet.pictures.size() - 1));
            }
            if (lacking != animation.parts.end()) continue;
            endings.insert({number, picture});
            usage_.endings.insert({number, picture});
        }
        if (usage_.endings.size() > most_endings)
            throw InputError(hold.span, fmt::format("a program's plays can `hold` at most {} pictures", most_endings));
    }

    void check_parts(const Actor& actor, const Animation& animation, Span where) const {
        if (!actor.is_whole || animation.parts.size() <= actor.sprites_each()) return;
        const Sheet& sheet = library_.sheets[animation.sheet];
        const std::string cause = sheet.width <= sprite_width
                                      ? "with its parts"
                                      : fmt::format("as the pictures of `{}` are {} pixels wide",
                                                    sheet.file.empty() ? sheet.name.text : sheet.file, sheet.width);
        throw InputError(where,
                         fmt::format("{}, `{}` needs {} sprites, but {} `{}` has {}", cause, animation.name.text,
                                     animation.parts.size(), actor.is_array ? "each of" : "the actor", actor.name.text,
                                     counted(actor.sprites_each(), "sprite")),
                         sheet.width > sprite_width
                             ? "if they should be narrower, export them without scaling, padding or gutters"
                             : "");
    }

    // if !me.playing then …plain assignments… : play me …
    void note_sure_start(const Expr& condition, const Statements& body) {
        const auto name =
            condition.kind == Expr::Kind::invert ? split_property(library_, condition.operands[0]) : std::nullopt;
        if (!name || name->property != "playing" || library_.actors[name->actor].is_array) return;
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
        ActorUsage& actor = usage_.actors[index];
        actor.has_handlers = !actor.animations.empty() && !library_.actors[index].handlers.empty();
        usage_.add(actor);
        usage_.order_can_be_seen = usage_.has_handlers;
    }

    const Analysis& analysis_;
    const Library& library_;
    Messages& messages_;
    Usage usage_;
    Bank bank_{1};
};

}  // namespace

void ActorUsage::add(const ActorUsage& other) {
    animations.insert(other.animations.begin(), other.animations.end());
    endings.insert(other.endings.begin(), other.endings.end());
    for (const auto& [bank, count] : other.play_counts) play_counts[bank] += count;
    if (!first_play) first_play = other.first_play;
    if (!first_contact) first_contact = other.first_contact;
    most_slow = std::max(most_slow, other.most_slow);
    using Use = ActorUsage;
    for (const auto fact : {&Use::is_animated,
                            &Use::is_animated_by_name,
                            &Use::is_animated_by_index,
                            &Use::has_handlers,
                            &Use::flips_x,
                            &Use::flips_y,
                            &Use::flips_by_variable,
                            &Use::pauses,
                            &Use::stops,
                            &Use::hides,
                            &Use::sets_speed,
                            &Use::sets_slow,
                            &Use::asks_if_playing,
                            &Use::restarts,
                            &Use::starts_midway,
                            &Use::runs_backwards,
                            &Use::bounces,
                            &Use::counts_passes,
                            &Use::replaces_hold,
                            &Use::replaces_then,
                            &Use::replaces_speed})
        this->*fact |= other.*fact;
}

Usage Usage::among(std::span<const std::size_t> cast) const {
    Usage narrowed = *this;
    static_cast<ActorUsage&>(narrowed) = {};
    narrowed.actors.assign(actors.size(), {});
    for (const std::size_t actor : cast) narrowed.add(narrowed.actors[actor] = actors[actor]);
    return narrowed;
}

Usage find_usage(const Analysis& analysis, const Library& library) { return UsageFinder(analysis, library).find(); }

}  // namespace woodgrain::compiler::animation
