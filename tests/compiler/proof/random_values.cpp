// Parts are drawn in separate statements or inside braces, since C++ leaves the order of arguments open.
#include "tests/compiler/proof/random_values.h"

#include <fmt/core.h>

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
    : dice_(dice),
      program_(program),
      uses_high_temps_(dice.percent(50)),
      variable_count_(dice.pick({3, 6, program.indexes_letters ? 16 : 6})) {
    program.declarations = {"dim alias0 = a",  "dim alias1 = a + 1", "dim alias2 = alias1 + 1", "dim wide0 = e.f",
                            "dim wide1 = d.a", "dim narrow0 = c.c",  "dim narrow1 = b.b"};
    if (program.has_rand16) program.declarations.emplace_back("dim rand16 = z");
    for (int i = 0; i < 3; ++i) {
        constants_.push_back(dice.byte());
        program.declarations.push_back(fmt::format("const known{} = {}", i, constants_.back()));
    }
}

void RandomValues::enter_section(int number) {
    section_ = number;
    visible_.clear();
    for (int which = 0; const Variable& variable : program_.variables) {
        if (variable.section == number)
            std::erase_if(visible_, [&](int outer) { return program_.variable(outer).name == variable.name; });
        if (variable.section == number || variable.section == Variable::global) visible_.push_back(which);
        // A routine works mostly with its own.
        if (variable.section == number) visible_.insert(visible_.end(), 2, which);
        ++which;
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
        case 4: return {ExprKind::number, value, fmt::format("{:03}", value)};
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
    if (const auto chosen = dice_.percent(25) ? var({Type::byte}, -1) : std::nullopt) return *chosen;
    const int other = dice_.pick_from(program_.own_cells);
    const bool has_role = other >= cell::letter('q') && other <= cell::letter('z');
    if (!has_role && dice_.percent(20)) {
        Expr expr = plain_variable(other);
        if (other < 0x80 && dice_.percent(50)) expr.spelling[0] = 'w';  // Either name of a Superchip byte does both.
        return expr;
    }
    return ordinary_variable();
}

Expr RandomValues::below(int power_of_two, int depth) {
    if (dice_.percent(15)) return plain_number(dice_.below(power_of_two));
    if (depth >= 0 && has_vars() && dice_.percent(10))
        return combined(wide(depth), Op::bit_and, plain_number(power_of_two - 1));
    if (dice_.percent(35)) return plain_variable(cell::letter(power_of_two >= 8 ? 'u' : 'v'));
    const bool divides = dice_.percent(20);
    Expr value = byte(depth);
    // A constant may be far outside a byte.
    if (divides && !constant_value(value))
        return combined(std::move(value), Op::divide, plain_number(256 / power_of_two));
    return combined(std::move(value), Op::bit_and, plain_number(power_of_two - 1));
}

Expr RandomValues::element(int depth) {
    const bool is_in_superchip = program_.has_superchip && dice_.percent(40);
    if (!is_in_superchip && !program_.indexes_letters) {
        const auto chosen = var({Type::byte}, depth);
        return chosen ? *chosen : variable();
    }
    // An index on var0 leaves the compiler none of the console's RAM.
    const bool may_take_all = program_.kernel == Kernel::standard && program_.has_superchip;
    int base = dice_.pick(
        {cell::letter('a'), cell::letter('a'), cell::letter('c'), may_take_all ? cell::var0 : cell::letter('b')});
    Expr index = below(8, depth);
    if (is_in_superchip) {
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

Expr RandomValues::table_entry(Expr index) {
    const int bank = program_.section(dice_.percent(60) ? section_ : dice_.below(program_.section_count())).bank;
    return {ExprKind::entry, bank, fmt::format("table{}", bank), {std::move(index)}};
}

Expr RandomValues::steady_place() { return dice_.percent(25) ? element(-1) : variable(); }

Expr RandomValues::place() { return dice_.percent(22) ? element(1) : variable(); }

Expr RandomValues::bit_place() {
    return {.kind = ExprKind::bit,
            .parts = {steady_place(), dice_.percent(70) ? plain_number(dice_.below(8)) : below(8, -1)}};
}

// Below depth 0 it changes nothing.
Expr RandomValues::leaf(int depth) {
    const int roll = dice_.below(100);
    if (depth < 0 || roll < 52) return variable();
    if (roll < 55) return var({Type::bit}, depth - 1).value_or(plain_number(1));
    if (roll < 68) return number();
    if (roll < 76) return element(depth - 1);
    if (roll < 83) return table_entry(below(table_size, depth - 1));
    if (roll < 90) return plain_variable(cell::letter('q') + dice_.below(3));
    if (roll < 92) return plain_variable(cell::score + dice_.below(3));
    if (roll < 95)
        return combined({ExprKind::new_rand, 0, "rand"}, dice_.pick({Op::bit_and, Op::divide, Op::add}),
                        plain_number(7));
    return stream_read();
}

Expr RandomValues::stream_read() {
    // The nearest sdata above is the likeliest to be open.
    for (int number = section_; number >= 0; --number) {
        if (!program_.section(number).stream.empty())
            return {ExprKind::sread, number, fmt::format("sread(stream{})", number)};
    }
    return variable();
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
    if (const auto result = roll < 33 ? call_giving({Type::byte, Type::bit}, depth - 1) : std::nullopt) return *result;
    Expr left = byte(depth - 1);
    const Op op = roll < 36 ? comparison_operator() : arithmetic_operator();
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
    if (roll < 42) return fixed_test();
    if (roll < 46) return score_test();
    if (roll < 64 && has_vars()) return wide_test(depth);
    const Op op = comparison_operator();
    return {.kind = ExprKind::binary,
            .parts = {byte(dice_.below(depth + 1)), roll < 82 ? number() : byte(depth)},
            .op = op};
}

Expr RandomValues::condition(int depth) {
    const int roll = dice_.below(100);
    if (roll < 15) return {.kind = ExprKind::inverse, .parts = {depth > 0 ? condition(depth - 1) : test(0)}};
    if (depth == 0 || roll < 65) return test(1);
    return {.kind = ExprKind::binary,
            .parts = {joinable_condition(depth - 1), joinable_condition(depth - 1)},
            .op = roll < 85 ? Op::both : Op::either};
}

// A bare number is refused beside `&&` and `||`.
Expr RandomValues::joinable_condition(int depth) {
    Expr part = condition(depth);
    return part.kind == ExprKind::number ? combined(std::move(part), Op::unequal, plain_number(0)) : part;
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

}  // namespace woodgrain::proof
