// Drawing and testing are requests to the ARM helper: a number and up to three arguments at C_function, as
// kernels/dpcplus/helper/main.c lists them. The stack is fetcher 7.
#include "compiler/codegen/kernels/dpcplus_commands.h"

#include <fmt/core.h>

#include "compiler/codegen/context.h"
#include "compiler/codegen/kernels/dpcplus_chip.h"

namespace woodgrain::compiler {
namespace {

enum class Request { pfvline = 4, pfhline = 8, pfpixel = 12, collision = 20, pfread = 24, pfclear = 28, pfscroll = 32 };

constexpr int last_scrolled_table = 6;
constexpr int stack_fetcher = 7;
constexpr int stack_bytes = 256;
// A loop over a range takes 12 bytes or fewer, and each variable on its own takes 5.
constexpr int shortest_looped_range = 3;

Value request_byte(Request request, ast::Command::Ink ink = ast::Command::Ink::on) {
    return Value::constant(static_cast<int>(request) + static_cast<int>(ink));
}

void ask_helper(Context& context, std::initializer_list<Value> request) {
    write_to_display_ram(context, context.address("C_function"), request);
    run_arm_helper(context);
}

void lower_plot(Context& context, const ast::Command& command) {
    const Value x = context.resolver.value(command.arguments.at(0));
    const Value y = context.resolver.value(command.arguments.at(1));
    if (command.kind == ast::Command::Kind::pfpixel) {
        // The first argument is unused, so it may as well be what A holds already.
        const Value request = request_byte(Request::pfpixel, command.ink);
        ask_helper(context, {request, request, y, x});
        return;
    }
    const Request line = command.kind == ast::Command::Kind::pfhline ? Request::pfhline : Request::pfvline;
    ask_helper(context, {request_byte(line, command.ink), context.resolver.value(command.arguments.at(2)), y, x});
}

Value scrolled_table(Context& context, const Expr& expr) {
    Value table = context.resolver.value(expr);
    if (const auto number = table.known(); number && (*number < 0 || *number > last_scrolled_table)) {
        throw InputError(expr.span, fmt::format("there is no table {} to scroll", *number),
                         "0 to 3 are the playfield's columns, 4 its colours and 6 the background");
    }
    return table;
}

void lower_scroll(Context& context, const ast::Command& command) {
    const std::vector<Expr>& arguments = command.arguments;
    if (arguments.size() != 1 && arguments.size() != 3) {
        throw InputError(command.name.span,
                         "`pfscroll` takes a number of rows, then both the first and last table or neither");
    }
    for (const char* direction : {"up", "down", "left", "right", "upup", "downdown"}) {
        if (!arguments[0].is_name(direction) || context.checked.symbols.find(direction) != nullptr) continue;
        throw InputError(arguments[0].span,
                         fmt::format("the DPC+ kernel's `pfscroll` takes a number of rows, not `{}`", direction),
                         "1 scrolls up and 255 down");
    }
    const Value first = arguments.size() == 3 ? scrolled_table(context, arguments[1]) : Value::constant(0);
    const Value last = arguments.size() == 3 ? scrolled_table(context, arguments[2]) : Value::constant(3);
    ask_helper(context, {request_byte(Request::pfscroll), context.resolver.value(arguments[0]), first,
                         Value::arithmetic(Operator::add, last, Value::constant(1))});
}

void lower_stack_position(Context& context, const Expr& position) {
    const Operand bottom = context.address("STACKbegin");
    if (position.kind == Expr::Kind::number || context.resolver.kind_of(position) == SymbolKind::constant) {
        const std::optional<int> offset = context.checked.symbols.evaluate(position).value;
        if (offset && (*offset < 0 || *offset > stack_bytes)) {
            throw InputError(position.span,
                             fmt::format("the stack's positions are 0 to {}, not {}", stack_bytes, *offset));
        }
        if (offset) return point_fetcher(context, bottom.plus(*offset), stack_fetcher);
    }
    using enum isa::Mnemonic;
    context.values.load_a(context.resolver.value(position));
    context.out.emit(clc);
    context.out.emit(adc, immediate(bottom.low_byte()));
    context.out.emit(sta, at(context.address("DF7LOW")));
    context.out.emit(lda, immediate(bottom.high_byte()));
    context.out.emit(adc, immediate(0));
    context.out.emit(sta, at(context.address("DF7HI")));
}

struct VariableRange {
    Operand first;
    int count = 0;
};

// `a-d` is the bytes from a to d. In brackets it is a subtraction.
std::optional<VariableRange> as_range(Context& context, const Expr& expr) {
    if (!expr.is_binary(Operator::subtract) || expr.is_bracketed) return std::nullopt;
    const Value first = context.resolver.place(expr.operands[0]);
    const Value last = context.resolver.place(expr.operands[1]);
    if (first.kind != Value::Kind::load || last.kind != Value::Kind::load || !first.operand.value ||
        !last.operand.value) {
        throw InputError(expr.span, "a range needs two plain variables");
    }
    const int count = *last.operand.value - *first.operand.value + 1;
    if (count < 1 || count > 128) {
        throw InputError(expr.span, fmt::format("`{}` to `{}` is not a run of bytes in RAM, lowest first",
                                                first.operand.text(), last.operand.text()));
    }
    return VariableRange{first.operand, count};
}

void push_range(Context& context, const VariableRange& range) {
    using enum isa::Mnemonic;
    Emitter& out = context.out;
    const Argument stack = at(context.address("DF7PUSH"));
    if (range.count < shortest_looped_range) {
        for (int offset = 0; offset < range.count; ++offset) {
            out.emit(lda, at(range.first.plus(offset)));
            out.emit(sta, stack);
        }
        return;
    }
    const ir::BlockId loop = out.new_block();
    out.emit(ldx, immediate(0));
    out.place(loop);
    out.emit(lda, at_x(range.first));
    out.emit(sta, stack);
    out.emit(inx);
    out.emit(cpx, immediate(range.count));
    out.branch(bne, loop);
}

void pull_range(Context& context, const VariableRange& range) {
    using enum isa::Mnemonic;
    Emitter& out = context.out;
    const Argument stack = at(context.address("DF7DATA"));
    if (range.count < shortest_looped_range) {
        for (int offset = range.count - 1; offset >= 0; --offset) {
            out.emit(lda, stack);
            out.emit(sta, at(range.first.plus(offset)));
        }
        return;
    }
    const ir::BlockId loop = out.new_block();
    out.emit(ldx, immediate(range.count - 1));
    out.place(loop);
    out.emit(lda, stack);
    out.emit(sta, at_x(range.first));
    out.emit(dex);
    out.branch(bpl, loop);
}

void lower_push(Context& context, const ast::Command& command) {
    for (const Expr& argument : command.arguments) {
        if (const auto range = as_range(context, argument)) {
            push_range(context, *range);
        } else {
            context.values.assign(Value::load(context.address("DF7PUSH")), context.resolver.value(argument));
        }
    }
}

// Last first, so that `pull` takes the same list as the `push` that it undoes.
void lower_pull(Context& context, const ast::Command& command) {
    for (std::size_t index = command.arguments.size(); index-- > 0;) {
        const Expr& argument = command.arguments[index];
        if (const auto range = as_range(context, argument)) {
            pull_range(context, *range);
        } else {
            context.values.assign(context.resolver.place(argument), Value::load(context.address("DF7DATA")));
        }
    }
}

}  // namespace

void lower_dpc_command(Context& context, const ast::Command& command) {
    using enum ast::Command::Kind;
    switch (command.kind) {
        case pfpixel:
        case pfhline:
        case pfvline: lower_plot(context, command); break;
        case pfclear:
            ask_helper(context,
                       {request_byte(Request::pfclear),
                        command.arguments.empty() ? Value::constant(0) : context.resolver.value(command.arguments[0])});
            break;
        case pfscroll: lower_scroll(context, command); break;
        case push: lower_push(context, command); break;
        case pull: lower_pull(context, command); break;
        case stack: lower_stack_position(context, command.arguments.at(0)); break;
    }
}

// The answer replaces the third argument, which is where fetcher 0 is left.
isa::Mnemonic lower_dpc_test(Context& context, const Value& condition) {
    const bool reads_playfield = condition.kind == Value::Kind::playfield_test;
    const Value request = request_byte(reads_playfield ? Request::pfread : Request::collision);
    ask_helper(context, {request, condition.parts[0], condition.parts[1]});
    context.out.emit(isa::Mnemonic::lda, at(context.address("DF0DATA")));
    return reads_playfield ? isa::Mnemonic::beq : isa::Mnemonic::bne;
}

}  // namespace woodgrain::compiler
