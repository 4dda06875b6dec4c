#include "compiler/syntax/walk.h"

namespace woodgrain::compiler {
namespace {

using enum ExprRole;

class ExpressionWalk {
public:
    explicit ExpressionWalk(const std::function<void(Expr&, ExprRole)>& visit) : visit_(visit) {}

    template <typename WithoutExpressions>
    void operator()(WithoutExpressions& /*statement*/) const {}

    void operator()(ast::Extension& extension) const { extension.node->for_each_expression(visit_); }
    void operator()(ast::Assign& assignment) const {
        each(written, assignment.target);
        each(read, assignment.value);
    }
    void operator()(ast::Step& step) const { each(stepped, step.target); }
    void operator()(ast::If& choice) const {
        for (ast::If::Clause& clause : choice.clauses) each(read, clause.condition);
    }
    void operator()(ast::OnJump& jump) const { each(read, jump.selector); }
    void operator()(ast::Return& statement) const { each(read, statement.value); }
    void operator()(ast::For& loop) const {
        each(stepped, loop.counter);
        each(read, loop.start, loop.limit, loop.step);
    }
    void operator()(ast::Define& define) const { each(constant, define.value, define.fraction); }
    void operator()(ast::AutodimRange& range) const { each(constant, range.first, range.last); }
    void operator()(ast::Autodim& autodim) const { each(constant, autodim.count); }
    void operator()(ast::Data& data) const { each(constant, data.entries, data.pointer); }
    void operator()(ast::AssemblyMacro& call) const { each(constant, call.arguments); }
    void operator()(ast::Picture& picture) const {
        each(picture.kind == ast::Picture::Kind::score_colours ? read : constant, picture.rows);
    }
    void operator()(ast::Command& command) const {
        each(command.kind == ast::Command::Kind::pull ? written : read, command.arguments);
    }

    void operator()(ast::Var& var) const { each(read, var.values); }
    void operator()(ast::BlockStart& start) const { each(read, start.value); }
    void operator()(ast::BlockArm& arm) const {
        each(read, arm.condition);
        for (ast::BlockArm::Choice& choice : arm.choices) each(read, choice.first, choice.last);
    }
    void operator()(ast::BlockEnd& end) const { each(read, end.condition); }
    void operator()(ast::Call& call) const { each(read, call.call); }

    void operator()(ast::ActorCommand& command) const {
        each(read, command.index);
        if (command.kind != ast::ActorCommand::Kind::play) return;
        each(read, command.animation, command.passes.times, command.from, command.then, command.speed);
        each(constant, command.hold);
    }
    void operator()(ast::AnimationDeclaration& declaration) const { std::visit(*this, *declaration.content); }
    void operator()(ast::Sheet& sheet) const {
        for (auto& picture : sheet.pictures) {
            for (ast::Sheet::Row& row : picture) each(constant, row.colour);
        }
        each(constant, sheet.scale);
        if (sheet.grid) each(constant, sheet.grid->rows, sheet.grid->columns, sheet.grid->count);
    }
    void operator()(ast::Animation& animation) const {
        each(constant, animation.speed, animation.rate, animation.passes.times, animation.hold, animation.parts);
        for (auto& steps : animation.steps) each(constant, steps.first, steps.last, steps.move, steps.speed, steps.box);
    }
    void operator()(ast::StatesFile& states) const { each(constant, states.parts); }
    void operator()(ast::Actor& actor) const { each(constant, actor.count, actor.scale, actor.variables); }

private:
    template <typename... Parts>
    void each(ExprRole role, Parts&... parts) const {
        (enter(role, parts), ...);
    }

    void enter(ExprRole role, Expr& expr) const { visit_(expr, role); }
    void enter(ExprRole role, ast::Offset& offset) const { each(role, offset.across, offset.down); }
    void enter(ExprRole role, ast::Animation::Part& part) const { each(role, part.place, part.plus); }
    void enter(ExprRole role, ast::Animation::Box& box) const { each(role, box.corner, box.size); }
    void enter(ExprRole role, std::unique_ptr<Expr>& expr) const {
        if (expr) visit_(*expr, role);
    }
    template <typename Part>
    void enter(ExprRole role, std::optional<Part>& part) const {
        if (part) enter(role, *part);
    }
    template <typename Part>
    void enter(ExprRole role, std::vector<Part>& parts) const {
        for (Part& part : parts) enter(role, part);
    }

    const std::function<void(Expr&, ExprRole)>& visit_;
};

}  // namespace

void for_each_expression(Statement& statement, const std::function<void(Expr&, ExprRole)>& visit) {
    std::visit(ExpressionWalk(visit), statement.content);
}

void for_each_destination(const Statement& statement, const std::function<void(const ast::Destination&)>& visit) {
    if (const auto* jump = statement.as<ast::Jump>()) visit(jump->to);
    if (const auto* jump = statement.as<ast::OnJump>()) {
        for (const ast::Destination& choice : jump->choices) visit(choice);
    }
    const auto* declaration = statement.as<ast::AnimationDeclaration>();
    if (const auto* when = declaration != nullptr ? std::get_if<ast::When>(declaration->content.get()) : nullptr)
        visit(when->handler);
}

}  // namespace woodgrain::compiler
