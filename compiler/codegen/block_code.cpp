#include "compiler/codegen/block_code.h"

#include <algorithm>
#include <utility>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

constexpr int byte_values = 0x100;

struct ValueRange {
    int first = 0;
    int last = 0;
    ir::BlockId to{};
};

// The most that the selector can be, as far as its form shows.
int highest_value(const Value& selector) {
    if (selector.is_arithmetic(Operator::bit_and)) return selector.parts[1].known().value_or(0xFF);
    if (selector.is_arithmetic(Operator::divide)) return 0xFF / std::max(selector.parts[1].known().value_or(1), 1);
    return 0xFF;
}

struct Test {
    int number = 0;
    isa::Mnemonic branch = beq;
    ir::BlockId to{};
};

// From the lowest range up, so that one `bcc` settles all that is below a number, and a `beq` can share its compare.
std::vector<Test> ascending_tests(const std::vector<ValueRange>& ranges) {
    std::vector<Test> tests;
    const ir::BlockId last = ranges.back().to;
    for (std::size_t i = 0; i + 1 < ranges.size(); ++i) {
        const ValueRange& range = ranges[i];
        const bool only_singles_follow =
            std::all_of(ranges.begin() + static_cast<std::ptrdiff_t>(i), ranges.end(),
                        [&](const ValueRange& later) { return later.to == last || later.first == later.last; });
        if (range.to == last && only_singles_follow) continue;
        tests.push_back(range.first == range.last ? Test{range.first, beq, range.to}
                                                  : Test{range.last + 1, bcc, range.to});
    }
    return tests;
}

int size_of(const std::vector<Test>& tests) {
    int size = 0;
    int compared = 0;
    for (const Test& test : tests) size += std::exchange(compared, test.number) == test.number ? 2 : 4;
    return size;
}

}  // namespace

void generate_select(Context& context, const bound::Select& select,
                     const std::function<ir::BlockId(bound::AnchorId)>& block_of) {
    Emitter& out = context.out;
    std::vector<ir::BlockId> targets(static_cast<std::size_t>(highest_value(select.selector)) + 1,
                                     block_of(select.otherwise));
    for (const bound::Select::Case& choice : select.cases) {
        for (std::size_t value = 0; value < targets.size(); ++value) {
            if (choice.values[value]) targets[value] = block_of(choice.to);
        }
    }
    std::vector<ValueRange> ranges;
    for (int value = 0; const ir::BlockId to : targets) {
        if (ranges.empty() || ranges.back().to != to) ranges.push_back({value, value, to});
        ranges.back().last = value++;
    }
    const std::vector<Test> tests = ascending_tests(ranges);

    constexpr int dispatch_size = 9;
    constexpr int range_check_size = 4;
    const ValueRange& top = ranges.back();
    const bool checks_range = top.last - top.first >= 2;
    const int entries = checks_range ? top.first : top.last + 1;
    if (dispatch_size + 2 * entries + (checks_range ? range_check_size : 0) < size_of(tests)) {
        context.values.load_x(select.selector);
        if (checks_range) {
            out.emit(cpx, immediate(entries));
            out.branch(bcs, top.to);
        }
        targets.resize(static_cast<std::size_t>(entries));
        return out.finish({.kind = ir::Exit::Kind::table, .choices = std::move(targets)});
    }
    context.values.load_a(select.selector);
    for (std::optional<int> compared; const Test& test : tests) {
        if (std::exchange(compared, test.number) != test.number) out.emit(cmp, immediate(test.number));
        out.branch(test.branch, test.to);
    }
    out.jump(top.to);
}

void generate_fill(Context& context, const bound::Fill& fill) {
    constexpr int most_unrolled = 3;
    Emitter& out = context.out;
    if (fill.numbers.empty()) context.values.load_a(fill.value);
    if (fill.numbers.empty() && fill.count <= most_unrolled) {
        for (int offset = 0; offset < fill.count; ++offset) out.emit(sta, at(fill.first.plus(offset)));
        return;
    }
    const bool is_short = fill.count <= byte_values / 2;
    const ir::BlockId again = out.new_block();
    out.emit(ldx, immediate(is_short ? fill.count - 1 : 0));
    out.place(again);
    if (!fill.numbers.empty()) out.emit(lda, at_x(out.add_lookup_table("starting_values", fill.numbers)));
    out.emit(sta, at_x(fill.first));
    out.emit(is_short ? dex : inx);
    if (!is_short && fill.count < byte_values) out.emit(cpx, immediate(fill.count));
    out.branch(is_short ? bpl : bne, again);
}

}  // namespace woodgrain::compiler
