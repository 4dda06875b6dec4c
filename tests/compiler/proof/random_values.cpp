// Parts are drawn in separate statements or inside braces, since C++ leaves the order of arguments open.
#include "tests/compiler/proof/random_values.h"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "tests/compiler/proof/evaluator.h"
#include "tests/compiler/proof/source_text.h"

namespace woodgrain::proof {

using ExprKind = Expr::Kind;

Expr plain_number(int number) { return {ExprKind::number, number, std::to_string(number)}; }
Expr plain_variable(int cell) { return {ExprKind::variable, cell, cell_name(cell)}; }

Expr combined(Expr left, Op op, Expr right) {
    Expr expr{.kind = ExprKind::binary, .op = op};
    expr.parts.push_back(std::move(left));
    expr.parts.push_back(std::move(right));
    return expr;
}

Statement assignment(Expr place, Expr value) { return {Statement::Kind::assign, {std::move(place), std::move(value)}}; }

RandomValues::RandomValues(Dice& dice, Program& program)
    : dice_(dice), program_(program), uses_high_temps_(dice.percent(50)), variable_count_(dice.pick({3, 6, 16})) {
    program.declarations = {"dim alias0 = a",  "dim alias1 = a + 1", "dim alias2 = alias1 + 1", "dim wide0 = e.f",
                            "dim wide1 = h.g", "dim wide2 = p.c",    "dim narrow0 = m.m",       "dim narrow1 = b.b"};
    if (program.has_rand16) program.declarations.emplace_back("dim rand16 = z");
    for (int i = 0; i < 3; ++i) {
        constants_.push_back(dice.byte());
        program.declarations.push_back(fmt::format("const known{} = {}", i, constants_.back()));
    }
}

Expr RandomValues::number() {
    const int value = dice_.byte();
    switch (dice_.below(12)) {
        case 0: return {ExprKind::number, value, fmt::format("${:02X}", value)};
        case 1: return {ExprKind::number, value, fmt::format("%{:08b}", value)};
        case 2: return plain_number(-(value / 2));
        case 3:
            return {ExprKind::number, constants_[static_cast<std::size_t>(value % 3)],
                    fmt::format("known{}", value % 3)};
        default: return plain_number(value);
    }
}

Expr RandomValues::ordinary_variable() {
    const int offset = dice_.below(variable_count_);
    Expr expr = plain_variable(cell::letter('a') + offset);
    if (offset < 3 && dice_.percent(30)) expr.spelling = fmt::format("alias{}", offset);
    return expr;
}

Expr RandomValues::variable() {
    const bool is_in_function = program_.section(section_).kind == Section::Kind::function;
    if (dice_.percent(is_in_function ? 40 : 12)) return plain_variable(cell::temp1 + dice_.below(temp_count()));
    if (dice_.percent(4)) return plain_variable(cell::aux1 + dice_.below(6));
    if (dice_.percent(4)) return plain_variable(cell::var0 + dice_.below(16));
    return ordinary_variable();
}

Expr RandomValues::below(int power_of_two, int depth) {
    if (dice_.percent(15)) return plain_number(dice_.below(power_of_two));
    if (dice_.percent(35)) return plain_variable(cell::letter(power_of_two >= 8 ? 'u' : 'v'));
    const bool divides = dice_.percent(20);
    Expr value = byte(depth);
    // A constant may be far outside a byte.
    if (divides && !constant_value(value))
        return combined(std::move(value), Op::divide, plain_number(256 / power_of_two));
    return combined(std::move(value), Op::bit_and, plain_number(power_of_two - 1));
}

Expr RandomValues::element(int depth, bool may_be_superchip) {
    int base = dice_.pick({cell::letter('a'), cell::letter('a'), cell::letter('c'), cell::var0});
    Expr index = below(8, depth);
    if (may_be_superchip && program_.has_superchip && dice_.percent(40)) {
        base = cell::superchip + dice_.below(3);
    } else if (dice_.percent(25)) {
        // An index below zero wraps round to the variables before the base.
        const int shift = dice_.between(1, 6);
        const bool goes_back = dice_.percent(50);
        if (goes_back) base += shift;
        index = combined(std::move(index), goes_back ? Op::subtract : Op::add, plain_number(shift));
    }
    return {ExprKind::element, base, cell_name(base), {std::move(index)}};
}

Expr RandomValues::console_place() { return dice_.percent(25) ? element(-1, false) : variable(); }

Expr RandomValues::place() {
    if (program_.has_superchip && dice_.percent(10)) return plain_variable(cell::superchip + dice_.below(8));
    return dice_.percent(22) ? element(1, true) : variable();
}

Expr RandomValues::bit_place() {
    return {.kind = ExprKind::bit,
            .parts = {console_place(), dice_.percent(70) ? plain_number(dice_.below(8)) : below(8, -1)}};
}

// Below depth 0 it changes nothing.
Expr RandomValues::leaf(int depth) {
    const int roll = dice_.below(100);
    if (depth < 0 || roll < 52) return variable();
    if (roll < 68) return number();
    if (roll < 76) return element(depth - 1, true);
    if (roll < 83) {
        return {ExprKind::entry,
                0,
                fmt::format("table{}", program_.section(section_).bank),
                {below(table_size, depth - 1)}};
    }
    if (roll < 90) return plain_variable(cell::letter('q') + dice_.below(3));
    if (roll < 92) return plain_variable(program_.has_superchip ? dice_.below(8) : cell::score + dice_.below(3));
    if (roll < 95)
        return combined({ExprKind::new_rand, 0, "rand"}, dice_.pick({Op::bit_and, Op::divide, Op::add}),
                        plain_number(7));
    if (program_.section(section_).stream.empty()) return variable();
    return {ExprKind::sread, 0, fmt::format("sread(stream{})", section_)};
}

Expr RandomValues::call(int depth) {
    std::vector<int> functions;
    for (int number = section_ + 1; number < static_cast<int>(program_.sections.size()); ++number) {
        if (program_.section(number).kind == Section::Kind::function) functions.push_back(number);
    }
    if (functions.empty()) return leaf(depth);
    Expr expr{ExprKind::call, dice_.pick_from(functions)};
    const int count = dice_.percent(10) ? 1 : dice_.between(2, temp_count());
    for (int i = 0; i < count; ++i) expr.parts.push_back(byte(dice_.percent(40) ? depth : 0));
    return expr;
}

Op RandomValues::arithmetic_operator() {
    using enum Op;
    return dice_.pick({add, add, add, subtract, subtract, subtract, multiply, multiply, divide, divide, wide_multiply,
                       wide_divide, bit_and, bit_or, bit_xor, bit_xor});
}

Op RandomValues::comparison_operator() {
    using enum Op;
    return dice_.pick({equal, unequal, less, at_most, greater, at_least});
}

Expr RandomValues::byte(int depth) {
    const int roll = dice_.below(100);
    if (depth <= 0 || roll < 20) return leaf(depth);
    if (roll < 24) return {.kind = ExprKind::negate, .parts = {byte(depth - 1)}};
    if (roll < 31) return call(depth - 1);
    Expr left = byte(depth - 1);
    const Op op = roll < 34 ? comparison_operator() : arithmetic_operator();
    Expr right = roll < 65 ? number() : roll < 67 ? Expr{ExprKind::new_rand, 0, "rand"} : byte(depth - 1);
    Expr expr = combined(std::move(left), op, std::move(right));
    expr.has_spare_brackets = op >= Op::equal || dice_.percent(10);
    return expr;
}

Expr RandomValues::test(int depth) {
    const int roll = dice_.below(100);
    if (roll < 16) return bit_place();
    if (roll < 28) return byte(depth);
    if (roll < 31) return {.kind = ExprKind::control, .number = port::joysticks, .spelling = "joy0up", .second = 0x10};
    if (roll < 34) return {.kind = ExprKind::control, .number = port::fire0, .spelling = "joy0fire", .second = 0x80};
    const Op op = comparison_operator();
    if (roll < 36) return {.kind = ExprKind::binary, .parts = {byte(depth), fraction(ExprKind::fixed_8_8)}, .op = op};
    if (roll < 40) {
        const ExprKind format = dice_.pick({ExprKind::fixed_4_4, ExprKind::fixed_8_8});
        return {.kind = ExprKind::binary, .parts = {fixed_variable(format), fraction(format)}, .op = op};
    }
    return {.kind = ExprKind::binary,
            .parts = {byte(dice_.below(depth + 1)), roll < 75 ? number() : byte(depth)},
            .op = op};
}

Expr RandomValues::condition(int depth) {
    const int roll = dice_.below(100);
    if (roll < 15) return {.kind = ExprKind::inverse, .parts = {depth > 0 ? condition(depth - 1) : test(0)}};
    if (depth == 0 || roll < 65) return test(1);
    // A bare number is refused here.
    const auto side = [&] {
        Expr part = condition(depth - 1);
        return part.kind == ExprKind::number ? combined(std::move(part), Op::unequal, plain_number(0)) : part;
    };
    return {.kind = ExprKind::binary, .parts = {side(), side()}, .op = roll < 85 ? Op::both : Op::either};
}

Expr RandomValues::packed_decimal(int depth) {
    if (depth > 0) {
        return {.kind = ExprKind::binary,
                .parts = {packed_decimal(dice_.below(depth)), packed_decimal(dice_.below(depth))},
                .op = dice_.pick({Op::add, Op::subtract})};
    }
    if (dice_.percent(30)) return plain_variable(dice_.pick({cell::letter('u'), cell::letter('y'), cell::score + 2}));
    if (dice_.percent(60)) return combined(variable(), Op::bit_and, plain_number(dice_.pick({0x77, 0x99})));
    const int digits = dice_.percent(30) ? 1 : dice_.below(100);
    return {ExprKind::number, digits / 10 * 16 + digits % 10, fmt::format("${:02}", digits)};
}

Expr RandomValues::fixed_variable(ExprKind kind) {
    using cell::letter;
    if (kind == ExprKind::fixed_4_4)
        return dice_.pick<Expr>({{kind, letter('m'), "narrow0"}, {kind, letter('b'), "narrow1"}});
    return dice_.pick<Expr>({{.kind = kind, .number = letter('e'), .spelling = "wide0", .second = letter('f')},
                             {.kind = kind, .number = letter('h'), .spelling = "wide1", .second = letter('g')},
                             {.kind = kind, .number = letter('p'), .spelling = "wide2", .second = letter('c')}});
}

Expr RandomValues::fraction(ExprKind format) {
    const int whole = dice_.percent(40) ? dice_.below(2) : dice_.below(format == ExprKind::fixed_4_4 ? 8 : 256);
    const int hundredths = dice_.percent(40) ? 25 * dice_.below(4) : dice_.below(100);
    const bool is_negative = dice_.percent(20);
    return {ExprKind::fraction, (is_negative ? -1 : 1) * (100 * whole + hundredths),
            fmt::format("{}{}.{:02}", is_negative ? "-" : "", whole, hundredths)};
}

Expr RandomValues::fixed_value(ExprKind format, int depth) {
    const int roll = dice_.below(100);
    if (depth == 0) {
        if (roll < 30) return fraction(format);
        return fixed_variable(roll < 75 ? format : dice_.pick({ExprKind::fixed_4_4, ExprKind::fixed_8_8}));
    }
    if (roll < 8) return {.kind = ExprKind::negate, .parts = {fixed_variable(format)}};
    Expr first = fixed_value(format, dice_.below(depth));
    if (roll < 28) {
        Expr scale = roll < 12   ? plain_number(2 << dice_.below(4))
                     : roll < 20 ? plain_number(dice_.byte())
                                 : variable();
        return combined(std::move(first), dice_.pick({Op::multiply, Op::divide}), std::move(scale));
    }
    Expr second = roll < 36   ? plain_number(dice_.between(1, 3))
                  : roll < 50 ? leaf(0)
                              : fixed_value(format, dice_.below(depth));
    if (dice_.percent(20)) std::swap(first, second);
    return combined(std::move(first), dice_.pick({Op::add, Op::subtract}), std::move(second));
}

}  // namespace woodgrain::proof
