// The values of `var`s, fixed point and the score.
#include <fmt/core.h>

#include <bit>
#include <cstdlib>
#include <utility>

#include "tests/compiler/proof/evaluator.h"
#include "tests/compiler/proof/random_values.h"

namespace woodgrain::proof {
namespace {

Expr fraction_for(Dice& dice, Type format) {
    const int whole = dice.percent(40) ? dice.below(2) : dice.below(format == Type::fixed_4_4 ? 8 : 256);
    const int hundredths = 100 * whole + (dice.percent(40) ? 25 * dice.below(4) : dice.below(100));
    return plain_fraction(dice.percent(20) ? -hundredths : hundredths);
}

}  // namespace

Expr plain_fraction(int hundredths) {
    const int size = std::abs(hundredths);
    return {Expr::Kind::fraction, hundredths,
            fmt::format("{}{}.{:02}", hundredths < 0 ? "-" : "", size / 100, size % 100)};
}

Expr whole_score() { return {Expr::Kind::score, 0, "score"}; }

Expr literal_for(Dice& dice, Type type) {
    if (unit_of(type) != 1) return fraction_for(dice, type);
    const int high = type == Type::word && dice.percent(60) ? dice.byte() : 0;
    return plain_number(stored_as(type, 256 * high + (type == Type::bit ? dice.below(2) : dice.byte())));
}

std::optional<Expr> RandomValues::var(std::initializer_list<Type> types, int depth) {
    std::vector<int> numbers = visible_;
    if (types.size() > 0)
        std::erase_if(numbers,
                      [&](int number) { return std::ranges::count(types, program_.variable(number).type) == 0; });
    if (numbers.empty()) return std::nullopt;
    const int number = dice_.pick_from(numbers);
    const Variable& variable = program_.variable(number);
    Expr expr{.kind = Expr::Kind::var, .number = number, .spelling = variable.name, .type = variable.type};
    if (variable.length == 0) return expr;
    const int reach = static_cast<int>(std::bit_floor(static_cast<unsigned>(variable.length)));
    Expr index = below(reach, depth);
    if (reach < variable.length && dice_.percent(50))
        index = combined(std::move(index), Op::add, plain_number(variable.length - reach));
    expr.parts.push_back(std::move(index));
    return expr;
}

std::optional<Expr> RandomValues::call_giving(std::initializer_list<Type> types, int depth) {
    std::vector<int> functions;
    for (int number = section_ + 1; number < program_.section_count(); ++number) {
        const Section& section = program_.section(number);
        const bool is_function =
            section.kind == Section::Kind::function || section.kind == Section::Kind::typed_function;
        if (is_function && std::ranges::count(types, section.result) > 0) functions.push_back(number);
    }
    return functions.empty() ? std::nullopt : std::optional(call(dice_.pick_from(functions), depth));
}

Expr RandomValues::call(int section, int depth) {
    Expr expr{.kind = Expr::Kind::call, .number = section, .type = program_.section(section).result};
    for (int i = 0; i < program_.section(section).temp_arguments; ++i)
        expr.parts.push_back(byte(dice_.percent(40) ? depth : 0));
    for (const Variable& variable : program_.variables) {
        if (variable.section == section && variable.is_parameter)
            expr.parts.push_back(value_for(variable.type, dice_.percent(40) ? depth : 0));
    }
    return expr;
}

Expr RandomValues::value_for(Type type, int depth) {
    const int roll = dice_.below(100);
    if (roll < 15) return literal_for(dice_, type);
    if (type == Type::bit) return depth > 0 ? condition(0) : variable();
    if (unit_of(type) != 1) return fixed_value(type, depth);
    if (type == Type::byte) return roll < 40 && has_vars() ? wide(depth) : byte(depth);
    if (roll < 30) return product_of_bytes();
    return roll < 34 && type == Type::word ? whole_score() : wide(depth);
}

Expr RandomValues::product_of_bytes() {
    if (dice_.percent(50)) return variable();
    return {.kind = Expr::Kind::binary,
            .parts = {variable(), variable()},
            .op = dice_.pick({Op::multiply, Op::multiply, Op::add, Op::subtract})};
}

// It names a signed value or a word. Unless `may_act`, it changes nothing.
Expr RandomValues::wide(int depth, bool may_act) {
    const int roll = dice_.below(100);
    if (depth <= 0 || roll < 15) return var({Type::signed_byte, Type::word}, may_act ? depth - 1 : -1).value_or(Expr());
    if (roll < 20) return {.kind = Expr::Kind::negate, .parts = {wide(depth - 1, may_act)}};
    if (roll < 32 && may_act) {
        if (const auto result = call_giving({Type::signed_byte, Type::word}, depth - 1)) return *result;
    }
    Expr left = wide(depth - 1, may_act);
    Expr right = wide_operand(depth - 1, may_act);
    if (dice_.percent(25)) std::swap(left, right);
    const Op op = wide_operator(right);
    return combined(std::move(left), op, std::move(right));
}

Op RandomValues::wide_operator(const Expr& right) {
    using enum Op;
    if (constant_value(right) != 0 && dice_.percent(25)) return divide;
    return dice_.pick({add, add, add, subtract, subtract, subtract, multiply, multiply, bit_and, bit_or, bit_xor});
}

Expr RandomValues::wide_operand(int depth, bool may_act) {
    const int roll = dice_.below(100);
    if (roll < 35)
        return plain_number(dice_.pick({dice_.byte(), dice_.between(1, 10), 2 << dice_.below(9), -dice_.between(1, 128),
                                        1000, dice_.below(65536)}));
    if (roll < 45 && may_act) return leaf(0);
    return roll < 60 ? product_of_bytes() : wide(depth, may_act);
}

Expr RandomValues::fixed_variable(Type format) {
    if (const auto chosen = dice_.percent(70) ? var({format}, -1) : std::nullopt) return *chosen;
    const bool is_narrow = format == Type::fixed_4_4;
    const int which = dice_.below(2);
    const int whole = cell::letter((is_narrow ? "cb" : "ed")[which]);
    return {.kind = Expr::Kind::fixed_dim,
            .number = whole,
            .spelling = fmt::format("{}{}", is_narrow ? "narrow" : "wide", which),
            .second = cell::letter("fa"[which]),
            .type = format};
}

Expr RandomValues::fixed_value(Type format, int depth) {
    const int roll = dice_.below(100);
    if (depth <= 0) {
        if (roll < 30) return fraction_for(dice_, format);
        return fixed_variable(roll < 75 ? format : dice_.pick({Type::fixed_4_4, Type::fixed_8_8}));
    }
    if (roll < 8) return {.kind = Expr::Kind::negate, .parts = {fixed_variable(format)}};
    const auto result = dice_.percent(25) ? call_giving({Type::fixed_4_4, Type::fixed_8_8}, 0) : std::nullopt;
    Expr first = result ? *result : fixed_value(format, dice_.below(depth));
    const auto whole = [&] {
        const auto with_sign = dice_.percent(30) ? var({Type::signed_byte}, -1) : std::nullopt;
        return with_sign ? *with_sign : variable();
    };
    if (roll < 28) {
        Expr scale = roll < 12 ? plain_number(2 << dice_.below(4)) : roll < 20 ? plain_number(dice_.byte()) : whole();
        return combined(std::move(first), dice_.pick({Op::multiply, Op::divide}), std::move(scale));
    }
    Expr second = roll < 36   ? plain_number(dice_.between(1, 3))
                  : roll < 44 ? leaf(0)
                  : roll < 52 ? whole()
                              : fixed_value(format, dice_.below(depth));
    if (dice_.percent(20)) std::swap(first, second);
    return combined(std::move(first), dice_.pick({Op::add, Op::subtract}), std::move(second));
}

// Beside a whole number a `dim` is one byte, so only a `var` is compared with those.
Expr RandomValues::fixed_test() {
    const Type format = dice_.pick({Type::fixed_4_4, Type::fixed_8_8});
    Expr left = fixed_variable(format);
    const int roll = dice_.below(100);
    if (roll < 15)
        return {.kind = Expr::Kind::binary,
                .parts = {byte(1), fraction_for(dice_, Type::fixed_8_8)},
                .op = comparison_operator()};
    const bool is_var = left.kind == Expr::Kind::var;
    if (is_var && roll < 22) return left;
    Expr right = !is_var || roll < 60 ? fixed_value(format, 0)
                 : roll < 80          ? number()
                                      : var({Type::byte, Type::signed_byte, Type::word}, -1).value_or(Expr());
    if (is_var && dice_.percent(25))
        left = {.kind = Expr::Kind::binary,
                .parts = {left, fixed_variable(format)},
                .op = dice_.pick({Op::add, Op::subtract})};
    return combined(std::move(left), comparison_operator(), std::move(right));
}

Expr RandomValues::wide_test(int depth) {
    if (dice_.percent(10)) return wide(depth);
    if (const auto word = dice_.percent(10) ? var({Type::word}, -1) : std::nullopt)
        return {.kind = Expr::Kind::bit, .parts = {*word, plain_number(dice_.below(16))}};
    Expr test{
        .kind = Expr::Kind::binary, .parts = {wide(depth), wide_operand(depth, true)}, .op = comparison_operator()};
    if (dice_.percent(30)) std::swap(test.parts[0], test.parts[1]);
    return test;
}

Expr RandomValues::points() {
    const int roll = dice_.below(100);
    if (roll < 35) return plain_number(dice_.pick({1, 10, 100, 5000, 999'999, dice_.between(1, 999'999)}));
    if (roll < 50) return plain_variable(dice_.pick({cell::letter('u'), cell::letter('y')}));
    if (roll < 65 && has_vars()) return var({Type::byte, Type::signed_byte, Type::word}, -1).value_or(Expr());
    if (roll < 75 && has_vars()) return combined(wide(1, false), Op::divide, plain_number(3));
    return {.kind = Expr::Kind::binary,
            .parts = {variable(), plain_number(dice_.pick({2, 10, 100, 119, 750}))},
            .op = dice_.pick({Op::multiply, Op::multiply, Op::bit_and, Op::add})};
}

Expr RandomValues::score_test() {
    if (dice_.percent(10)) return whole_score();
    Expr other = points();
    // In a test, a product is held to 16 bits like any other.
    if (other.op == Op::multiply) other.op = Op::add;
    Expr test = combined(whole_score(), comparison_operator(), std::move(other));
    if (dice_.percent(30)) std::swap(test.parts[0], test.parts[1]);
    return test;
}

}  // namespace woodgrain::proof
