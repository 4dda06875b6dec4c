#include "tests/compiler/proof/random_statements.h"

#include <fmt/core.h>

#include <utility>

#include "tests/compiler/proof/evaluator.h"

namespace woodgrain::proof {

std::vector<int> RandomStatements::later_sections(Section::Kind kind) const {
    std::vector<int> numbers;
    for (int number = section_ + 1; number < program_.section_count(); ++number) {
        if (program_.section(number).kind == kind) numbers.push_back(number);
    }
    return numbers;
}

Statement RandomStatements::call_of(int section) {
    const Section::Kind kind = program_.section(section).kind;
    if (kind == Section::Kind::subroutine) return {Statement::Kind::gosub, {}, {section}};
    Expr call = values_.call(section, 1);
    if (kind == Section::Kind::sub) return {Statement::Kind::call, {std::move(call)}};
    const auto place = values_.var({call.type}, -1);
    return place ? assignment(*place, std::move(call)) : register_write(std::move(call));
}

Statement RandomStatements::some_call() {
    const std::vector<int> subroutines = later_sections(Section::Kind::subroutine);
    if (!subroutines.empty() && dice_.percent(20))
        return {Statement::Kind::gosub,
                {values_.below(dice_.pick({2, 4}), 1)},
                {dice_.pick_from(subroutines), dice_.pick_from(subroutines)}};
    const int last = program_.section_count() - 1;
    int first = section_ + 1;
    while (program_.is_main(first)) ++first;
    return first <= last ? call_of(dice_.between(first, last)) : register_write(values_.byte(1));
}

// It shows a value that a later statement might overwrite before the next drawscreen.
Statement RandomStatements::register_write(Expr value) {
    const int which = dice_.below(6);
    return assignment(
        {Expr::Kind::port, port::first_sound + which, fmt::format("AUD{}{}", "CFV"[which / 2], which % 2)},
        std::move(value));
}

// A fraction shows once it has been multiplied away.
void RandomStatements::add_showing(Block& block, const Expr& place) {
    block.push_back(register_write(place));
    if (place.type == Type::word) block.push_back(register_write(combined(place, Op::divide, plain_number(256))));
    if (unit_of(place.type) == 1) return;
    const Expr copy = values_.fixed_variable(Type::fixed_8_8);
    block.push_back(assignment(copy, combined(place, Op::multiply, plain_number(256))));
    block.push_back(register_write(copy));
}

Statement RandomStatements::from_table(const Expr& place, const Expr& index) {
    const auto entry = [&] {
        return values_.table_entry(combined(index, Op::bit_xor, plain_number(dice_.below(table_size))));
    };
    Expr value = entry();
    if (place.type == Type::word) value = combined(combined(entry(), Op::multiply, plain_number(256)), Op::add, value);
    if (unit_of(place.type) != 1) value = combined(std::move(value), Op::add, plain_fraction(dice_.below(100)));
    return assignment(place, std::move(value));
}

Statement RandomStatements::small_variable_change() {
    const bool is_one_bit = dice_.percent(30);
    return assignment(plain_variable(cell::letter(is_one_bit ? 'v' : 'u')),
                      combined(values_.byte(0), Op::bit_and, plain_number(is_one_bit ? 1 : 7)));
}

Statement RandomStatements::score_change() {
    using enum Statement::Kind;
    const int roll = dice_.below(100);
    if (roll < 10) return {dice_.pick({increment, decrement}), {whole_score()}};
    if (roll < 20)
        return {multiply_score, {roll < 15 ? plain_number(dice_.between(2, 12)) : values_.ordinary_variable()}};
    Statement change{roll < 40 ? set_score : add_to_score};
    for (int count = dice_.pick({1, 1, 1, 2, 3}); count > 0; --count) {
        const Expr term = values_.points();
        // Constants that come to a million are refused.
        if (constant_value(term) && !change.values.empty()) continue;
        change.values.push_back(dice_.percent(30) ? Expr{.kind = Expr::Kind::negate, .parts = {term}} : term);
    }
    return change;
}

Statement RandomStatements::fixed_point_change(const Expr& variable) {
    const int roll = dice_.below(100);
    if (roll < 10) return assignment(values_.ordinary_variable(), variable);
    if (roll < 20) {
        const Expr whole = values_.byte(1);
        if (!constant_value(whole) || variable.kind != Expr::Kind::var) return assignment(variable, whole);
    }
    if (roll < 65) return assignment(variable, values_.fixed_value(variable.type, dice_.below(3)));
    const Expr amount = roll < 72 ? plain_number(1) : values_.fixed_value(variable.type, 0);
    return assignment(variable, combined(variable, dice_.pick({Op::add, Op::subtract}), amount));
}

Statement RandomStatements::var_change(const Expr& place) {
    if (unit_of(place.type) != 1) return fixed_point_change(place);
    const int roll = dice_.below(100);
    if (roll < 60 || place.type == Type::bit) return assignment(place, values_.value_for(place.type, dice_.below(4)));
    if (roll < 68) return {dice_.pick({Statement::Kind::increment, Statement::Kind::decrement}), {place}};
    if (roll < 72 && place.type == Type::word)
        return {Statement::Kind::assign,
                {{.kind = Expr::Kind::bit, .parts = {place, plain_number(dice_.below(16))}}, values_.condition(0)}};
    const Expr amount = place.type == Type::byte ? values_.wide(1)
                        : roll < 82              ? plain_number(dice_.pick({1, 1, 2, 4}))
                                                 : values_.wide_operand(1, true);
    return assignment(place, combined(place, values_.wide_operator(amount), amount));
}

Statement RandomStatements::change_in_place() {
    const Expr place = values_.steady_place();
    const Expr amount = dice_.percent(50) ? plain_number(dice_.between(1, 2)) : values_.byte(dice_.below(2));
    return assignment(place, combined(place, values_.arithmetic_operator(), amount));
}

Statement RandomStatements::any() {
    using enum Statement::Kind;
    if (const auto place = dice_.percent(22) ? values_.var({}, -1) : std::nullopt) return var_change(*place);
    if (const auto place = dice_.percent(5) ? values_.var({}, 1) : std::nullopt)
        return assignment(*place, values_.value_for(place->type, 1));
    const int roll = dice_.below(100);
    if (roll < 24) return {assign, {values_.place(), values_.byte(dice_.pick({0, 1, 1, 2, 2, 3}))}};
    if (roll < 29) return {assign, {values_.place(), values_.number()}};
    if (roll < 38) return change_in_place();
    if (roll < 47) return register_write(values_.value_for(Type::byte, dice_.below(2)));
    if (roll < 49) return assignment(values_.place(), {Expr::Kind::port, port::joysticks, "SWCHA"});
    if (roll < 53) return {assign, {values_.bit_place(), plain_number(dice_.below(2))}};
    if (roll < 57) return {assign, {values_.bit_place(), values_.condition(0)}};
    if (roll < 59) return {dice_.pick({increment, decrement}), {values_.steady_place()}};
    if (roll < 63)
        return {assign_decimal,
                {roll < 61 ? plain_variable(cell::letter('y')) : values_.place(), values_.packed_decimal(2)}};
    if (roll < 68) return score_change();
    if (roll < 75)
        return fixed_point_change(
            values_.fixed_variable(dice_.pick({Type::fixed_4_4, Type::fixed_8_8, Type::fixed_8_8})));
    if (roll < 78) return small_variable_change();
    if (roll < 80) return assignment(values_.place(), {Expr::Kind::new_rand, 0, "rand"});
    if (roll < 81) return {rerand};
    if (roll < 82 && program_.kernel != Kernel::multisprite) return {flip_block};
    if (roll < 84 && !program_.is_main(section_)) return {drawscreen};
    return some_call();
}

}  // namespace woodgrain::proof
