// Drawing and testing are requests to the ARM helper: a number and up to three arguments at C_function, as
// kernels/dpcplus/helper/main.c lists them. The stack is fetcher 7.
#include "compiler/targets/dpcplus/dpcplus_commands.h"

#include <fmt/core.h>

#include "compiler/codegen/context.h"
#include "compiler/targets/dpcplus/dpcplus_chip.h"

namespace woodgrain::compiler {
namespace {

enum class Request { pfvline = 4, pfhline = 8, pfpixel = 12, collision = 20, pfread = 24, pfclear = 28, pfscroll = 32 };

constexpr int stack_fetcher = 7;
// A loop over a range takes 12 bytes or fewer, and each variable on its own takes 5.
constexpr int shortest_looped_range = 3;

Value request_byte(Request request, ast::Command::Ink ink = ast::Command::Ink::on) {
    return Value::constant(static_cast<int>(request) + static_cast<int>(ink));
}

void ask_helper(Context& context, std::initializer_list<Value> request) {
    write_to_display_ram(context, context.address("C_function"), request);
    run_arm_helper(context);
}

struct VariableRange {
    Operand first;
    int count = 0;
};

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

}  // namespace

void lower_dpc(Context& context, const bound::Plot& plot) {
    const Value& x = plot.arguments.at(0);
    const Value& y = plot.arguments.at(1);
    if (plot.shape == ast::Command::Kind::pfpixel) {
        // The first argument is unused, so it may as well be what A holds already.
        const Value request = request_byte(Request::pfpixel, plot.ink);
        return ask_helper(context, {request, request, y, x});
    }
    const Request line = plot.shape == ast::Command::Kind::pfhline ? Request::pfhline : Request::pfvline;
    ask_helper(context, {request_byte(line, plot.ink), plot.arguments.at(2), y, x});
}

void lower_dpc(Context& context, const bound::ClearPlayfield& clear) {
    ask_helper(context, {request_byte(Request::pfclear), clear.fill});
}

void lower_dpc(Context& context, const bound::ScrollTables& scroll) {
    ask_helper(context, {request_byte(Request::pfscroll), scroll.rows, scroll.first_table,
                         Value::arithmetic(Operator::add, scroll.last_table, Value::constant(1))});
}

void lower_dpc(Context& context, const bound::Transfer& transfer) {
    if (transfer.is_push) {
        for (const auto& [first, count] : transfer.items) {
            count > 0 ? push_range(context, {first.operand, count})
                      : context.values.assign(Value::load(context.address("DF7PUSH")), first);
        }
        return;
    }
    // Last first, so that `pull` takes the same list as the `push` that it undoes.
    for (auto item = transfer.items.rbegin(); item != transfer.items.rend(); ++item) {
        item->count > 0 ? pull_range(context, {item->first.operand, item->count})
                        : context.values.assign(item->first, Value::load(context.address("DF7DATA")));
    }
}

void lower_dpc(Context& context, const bound::MoveStack& move) {
    using enum isa::Mnemonic;
    const Operand bottom = context.address("STACKbegin");
    if (const int* offset = std::get_if<int>(&move.position))
        return point_fetcher(context, bottom.plus(*offset), stack_fetcher);
    context.values.load_a(std::get<Value>(move.position));
    context.out.emit(clc);
    context.out.emit(adc, immediate(bottom.low_byte()));
    context.out.emit(sta, at(context.address("DF7LOW")));
    context.out.emit(lda, immediate(bottom.high_byte()));
    context.out.emit(adc, immediate(0));
    context.out.emit(sta, at(context.address("DF7HI")));
}

// The answer replaces the third argument, which is where the fetcher is left.
isa::Mnemonic lower_dpc_test(Context& context, const Value& condition) {
    const bool reads_playfield = condition.kind == Value::Kind::playfield_test;
    const Value request = request_byte(reads_playfield ? Request::pfread : Request::collision);
    ask_helper(context, {request, condition.parts[0], condition.parts[1]});
    const int fetcher = fetcher_for(context, context.address("C_function"), 3);
    context.out.emit(isa::Mnemonic::lda, at(context.address(fmt::format("DF{}DATA", fetcher))));
    return reads_playfield ? isa::Mnemonic::beq : isa::Mnemonic::bne;
}

}  // namespace woodgrain::compiler
