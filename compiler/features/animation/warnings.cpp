#include "compiler/features/animation/warnings.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::animation {
namespace {

bool is_action(const Statement& statement, ast::Action action) {
    const auto* simple = statement.as<ast::Simple>();
    return simple != nullptr && simple->action == action;
}

bool is_tick_or_draw(const Statement& statement) {
    const auto* command = statement.as<ast::ActorCommand>();
    return is_action(statement, ast::Action::drawscreen) ||
           (command != nullptr && command->kind == ast::ActorCommand::Kind::animate);
}

// Assembly may return, for all that we can tell.
bool ends_run(const Statement& statement) {
    const auto* jump = statement.as<ast::Jump>();
    const auto* choice = statement.as<ast::OnJump>();
    return (jump != nullptr && !jump->is_call) || (choice != nullptr && !choice->is_call) ||
           statement.as<ast::Return>() != nullptr || statement.as<ast::Assembly>() != nullptr ||
           is_action(statement, ast::Action::reboot);
}

// Follows the program's text from a label, through its jumps and calls.
class HandlerWalk {
public:
    explicit HandlerWalk(const Statements& statements) : statements_(statements) {
        for (std::size_t position = 0; position < statements.size(); ++position) {
            if (const auto* label = statements[position].as<ast::Label>()) labels_[label->name.text] = position;
        }
    }

    const Statement* find_tick_or_draw(const ast::Destination& handler) {
        is_seen_.assign(statements_.size(), false);
        found_ = nullptr;
        waiting_.clear();
        note(handler);
        while (!waiting_.empty() && found_ == nullptr) {
            std::size_t position = waiting_.back();
            waiting_.pop_back();
            for (; position < statements_.size() && !is_seen_[position]; ++position) {
                is_seen_[position] = true;
                if (!pass_through(statements_[position])) break;
            }
        }
        return found_;
    }

private:
    void note(const ast::Destination& to) {
        if (const auto label = labels_.find(to.label.text); label != labels_.end()) waiting_.push_back(label->second);
    }

    void pass_through(const Statements& body) {
        for (const Statement& statement : body) {
            if (!pass_through(statement)) return;
        }
    }

    // False if the handler goes no further this way. One that pops its way out has left `animate`.
    bool pass_through(const Statement& statement) {
        if (found_ == nullptr && is_tick_or_draw(statement)) found_ = &statement;
        if (const auto* jump = statement.as<ast::Jump>()) note(jump->to);
        if (const auto* jump = statement.as<ast::OnJump>()) {
            for (const ast::Destination& choice : jump->choices) note(choice);
        }
        if (const auto* choice = statement.as<ast::If>()) {
            for (const auto& clause : choice->clauses) pass_through(clause.body);
            for (const Statements& body : choice->elses) pass_through(body);
        }
        return !ends_run(statement) && !is_action(statement, ast::Action::pop);
    }

    const Statements& statements_;
    std::map<std::string, std::size_t> labels_;
    std::vector<bool> is_seen_;
    std::vector<std::size_t> waiting_;
    const Statement* found_ = nullptr;
};

}  // namespace

void warn_about_actors(const Statements& statements, const Library& library, const Usage& usage, Messages& messages) {
    HandlerWalk walk(statements);
    for (std::size_t index = 0; index < library.actors.size(); ++index) {
        const Actor& actor = library.actors[index];
        const std::optional<Span> contact = usage.actors[index].first_contact;
        if (contact && !usage.actors[index].first_play) {
            messages.warn(Warning::animation, *contact,
                          fmt::format("`{}` never plays, so it has no picture to touch with", actor.name.text),
                          "`play` an animation on it, even one of a single step");
        }
        if (usage.actors[index].animations.empty()) continue;
        if (!usage.actors[index].is_animated && usage.animate_count > 0) {
            messages.warn(Warning::animation, actor.name.span,
                          fmt::format("`{}` plays, but no `animate` gives it a tick", actor.name.text),
                          "put `animate` before `drawscreen`");
        }
        for (const Handler& handler : actor.handlers) {
            const Statement* found = walk.find_tick_or_draw(handler.label);
            if (found == nullptr) continue;
            messages.warn(
                Warning::animation, handler.label.label.span,
                fmt::format("the handler `{}` leads to the `{}` on line {}", handler.label.label.text,
                            is_action(*found, ast::Action::drawscreen) ? "drawscreen" : "animate", found->span.line()),
                "it runs inside `animate`, so let it set a variable and `return`");
        }
    }
}

void warn_unless_boxed(const Library& library, const Usage& usage, std::size_t actor, Span where, Messages& messages) {
    const auto has_box = [&](std::size_t number) {
        return std::ranges::any_of(library.animations[number].steps,
                                   [](const Step& step) { return step.box.has_value(); });
    };
    if (!usage.actors[actor].first_play || std::ranges::any_of(usage.actors[actor].animations, has_box)) return;
    messages.warn(Warning::animation, where,
                  fmt::format("`{}` plays no step with a `box`, so it never hits", library.actors[actor].name.text),
                  "add `box X,Y,WIDTH,HEIGHT` to a step, or test `touches`");
}

}  // namespace woodgrain::compiler::animation
