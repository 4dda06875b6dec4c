// Pictures and the playfield's statements, checked against what the kernel says that it has.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/sema/bind_statements.h"
#include "compiler/sema/shown_colour.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr int last_scrolled_table = 6;
constexpr int user_stack_bytes = 256;

// `has` tells whether a kernel has the statement.
template <typename Has>
void check_kernel_has(const Word& statement, const Analysis& analysis, const Has& has) {
    if (has(*analysis.target.kernel)) return;
    std::vector<std::string_view> others;
    for (const Kernel* kernel : analysis.language.kernels) {
        if (has(*kernel)) others.push_back(kernel->facts.name);
    }
    throw InputError(statement.span,
                     fmt::format("the {} kernel has no `{}`", analysis.target.kernel->facts.name, statement.text),
                     others.size() > 1 ? fmt::format("the {} kernels have it", fmt::join(others, " and "))
                     : has(*analysis.language.kernels[0]) ? fmt::format("only the {} kernel has it", others.at(0))
                                                          : fmt::format("it needs `set kernel {}`", others.at(0)));
}

bound::Scroll bind_direction(const ast::Command& command, const KernelFacts& kernel) {
    const std::span<const std::string_view> directions = kernel.scroll_directions;
    const std::string choices =
        fmt::format("{} or {}", fmt::join(directions.first(directions.size() - 1), ", "), directions.back());
    if (command.arguments.empty())
        throw InputError(command.name.span, fmt::format("`pfscroll` needs a direction: {}", choices));
    if (command.arguments.size() > 1) {
        throw InputError(command.arguments[1].span,
                         fmt::format("in the {} kernel `pfscroll` takes only a direction", kernel.name));
    }
    const Expr& word = command.arguments.front();
    for (const std::string_view direction : directions) {
        if (word.kind == Expr::Kind::name && equals_ignoring_case(word.text, direction)) return {direction};
    }
    throw InputError(
        word.span,
        fmt::format("`pfscroll` can't go `{}`: in the {} kernel it goes {}", word.span.text(), kernel.name, choices),
        did_you_mean(nearest_word(word.text, directions)));
}

bound::ScrollTables bind_scrolled_tables(const ast::Command& command, const KernelFacts& kernel, Resolver& resolver) {
    const std::vector<Expr>& arguments = command.arguments;
    if (arguments.size() != 1 && arguments.size() != 3) {
        throw InputError(command.name.span,
                         "`pfscroll` takes a number of rows, then both the first and last table or neither");
    }
    const Expr& rows = arguments[0];
    if (rows.symbol == SymbolId::none && is_one_of(rows.text, {"up", "down", "left", "right", "upup", "downdown"})) {
        throw InputError(
            rows.span,
            fmt::format("the {} kernel's `pfscroll` takes a number of rows, not `{}`", kernel.name, rows.text),
            "1 scrolls up and 255 down");
    }
    const auto table = [&](std::size_t index, int usual) {
        Value number = index < arguments.size() ? resolver.value(arguments[index]) : Value::constant(usual);
        if (number.known() <= last_scrolled_table) return number;
        throw InputError(arguments[index].span, fmt::format("there is no table {} to scroll", *number.known()),
                         "0 to 3 are the playfield's columns, 4 its colours and 6 the background");
    };
    return {resolver.value(rows), table(1, 0), table(2, 3)};
}

bound::MoveStack bind_stack_position(const Expr& position, Resolver& resolver) {
    const bool is_constant = position.kind == Expr::Kind::number || resolver.kind_of(position) == SymbolKind::constant;
    const auto offset = is_constant ? resolver.analysis().symbols.evaluate(position).value : std::nullopt;
    if (!offset) return {resolver.value(position)};
    if (*offset >= 0 && *offset <= user_stack_bytes) return {*offset};
    throw InputError(position.span,
                     fmt::format("the stack's positions are 0 to {}, not {}", user_stack_bytes, *offset));
}

// `a-d` is the bytes from a to d. In brackets it is a subtraction.
bound::Transfer::Item bind_stack_item(const Expr& expr, bool is_push, Resolver& resolver) {
    if (!expr.is_binary(Operator::subtract) || expr.is_bracketed)
        return {is_push ? resolver.value(expr) : resolver.place(expr)};
    const Value first = resolver.place(expr.operands[0]);
    const Value last = resolver.place(expr.operands[1]);
    if (first.kind != Value::Kind::load || last.kind != Value::Kind::load || !first.operand.value ||
        !last.operand.value) {
        throw InputError(expr.span, "a range needs two plain variables");
    }
    const int count = *last.operand.value - *first.operand.value + 1;
    if (count >= 1 && count <= 128) return {first, count};
    throw InputError(expr.span, fmt::format("`{}` to `{}` is not a run of bytes in RAM, lowest first",
                                            expr.operands[0].span.text(), expr.operands[1].span.text()));
}

void check_argument_count(const ast::Command& command) {
    using enum ast::Command::Kind;
    const Word& name = command.name;
    if (command.arguments.empty() && (command.kind == stack || command.kind == push || command.kind == pull)) {
        throw InputError(name.span,
                         fmt::format("`{}` needs {}", name.text, command.kind == stack ? "a position" : "a variable"),
                         fmt::format("write `{} {}`", name.text, command.kind == stack ? "200" : "a"));
    }
    if (command.arguments.size() > 1 && (command.kind == stack || command.kind == pfclear)) {
        const Span extra = command.arguments[1].span;
        throw InputError(extra, fmt::format("`{}` takes one value, so `{}` is too many", name.text, extra.text()));
    }
}

std::vector<Value> values_of(const std::vector<Expr>& exprs, Resolver& resolver) {
    std::vector<Value> values;
    values.reserve(exprs.size());
    for (const Expr& expr : exprs) values.push_back(resolver.value(expr));
    return values;
}

}  // namespace

bound::Statement::Content bind_picture(const ast::Picture& picture, Resolver& resolver) {
    const Analysis& analysis = resolver.analysis();
    const KernelFacts& kernel = analysis.target.kernel->facts;
    check_kernel_has(picture.header, analysis,
                     [&](const Kernel& any) { return any.facts.most_rows.contains(picture.kind); });
    if (picture.last_player >= kernel.player_count) {
        throw InputError(picture.header.span,
                         fmt::format("the {} kernel has no player{}", kernel.name, picture.last_player),
                         fmt::format("its players are 0 to {}", kernel.player_count - 1));
    }
    if (const std::size_t most = kernel.most_rows.at(picture.kind); picture.rows.size() > most) {
        throw InputError(picture.rows[most].span,
                         fmt::format("`{}:` has {} rows, but the {} kernel takes at most {}", picture.header.text,
                                     picture.rows.size(), kernel.name, most));
    }
    using enum ast::Picture::Kind;
    if (picture.kind == score_colours) {
        bound::ScoreColours colours{values_of(picture.rows, resolver)};
        for (Value& row : colours.rows) row = shown_colour(analysis.target, std::move(row));
        return colours;
    }
    bound::Picture bound{picture.kind, picture.header, picture.first_player, picture.last_player};
    for (const Expr& row : picture.rows) bound.rows.push_back(analysis.symbols.evaluate_byte(row));
    if (picture.kind == player_colours || picture.kind == playfield_colours || picture.kind == background_colours) {
        for (Operand& row : bound.rows) row = shown_colour(analysis.target, row);
    }
    return bound;
}

bound::Statement::Content bind_command(const ast::Command& command, Resolver& resolver) {
    using enum ast::Command::Kind;
    const KernelFacts& kernel = resolver.analysis().target.kernel->facts;
    check_kernel_has(command.name, resolver.analysis(),
                     [&](const Kernel& any) { return any.facts.commands.contains(command.kind); });
    check_argument_count(command);
    switch (command.kind) {
        case pfclear:
            return bound::ClearPlayfield{command.arguments.empty() ? Value::constant(0)
                                                                   : resolver.value(command.arguments[0])};
        case pfscroll:
            if (kernel.scroll_directions.empty()) return bind_scrolled_tables(command, kernel, resolver);
            return bind_direction(command, kernel);
        case push:
        case pull: {
            bound::Transfer transfer{.is_push = command.kind == push};
            for (const Expr& item : command.arguments)
                transfer.items.push_back(bind_stack_item(item, transfer.is_push, resolver));
            return transfer;
        }
        case stack: return bind_stack_position(command.arguments.at(0), resolver);
        default: return bound::Plot{command.kind, command.ink, values_of(command.arguments, resolver)};
    }
}

}  // namespace woodgrain::compiler
