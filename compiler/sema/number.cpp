#include "compiler/sema/number.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace woodgrain::compiler {
namespace {

using enum Operator;
using Kind = Value::Kind;

constexpr int byte_weight = 0x100;

Value pair_of(Value high, Value low) { return Value::node(Kind::pair, {}, std::move(high), std::move(low)); }

int ones_through(int most) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(most) + 1)) - 1; }

// An element's two bytes share one index, so either may be dropped.
bool may_drop(const Value& pair, std::size_t part) { return !pair.parts[part].has_effects() || pair.is_element_pair(); }

Value low_byte_of(const Value& pair) {
    if (pair.kind == Kind::pair && may_drop(pair, 0)) return pair.parts[1];
    if (pair.kind == Kind::sign_extension) return pair.parts[0];
    if (pair.kind == Kind::widened) return Value::arithmetic(multiply, pair.parts[0], Value::constant(16));
    // Only in a division do the high bytes bear on the low one.
    if (pair.kind == Kind::pair_arithmetic && pair.op != divide && pair.op != wide_divide)
        return Value::arithmetic(pair.op, low_byte_of(pair.parts[0]), low_byte_of(pair.parts[1]), pair.is_decimal);
    return Value::node(Kind::low_byte, {}, pair);
}

Number in_fewest_bytes(Value pair, Range range) {
    if (range.least == range.most && !pair.has_effects()) return Number::constant(range.least);
    if (range.is_within(byte_range)) return {pair_of(Value::constant(0), low_byte_of(pair)), range};
    if (range.is_within(signed_byte_range)) return {Value::node(Kind::sign_extension, {}, low_byte_of(pair)), range};
    return {std::move(pair), range};
}

// What the bits may mean once the true result no longer fits.
Range wrapped_range(Operator op, Range a, Range b) {
    const bool has_sign = a.is_signed() || b.is_signed();
    const bool has_word = std::max(a.most, b.most) > signed_word_range.most;
    return has_sign && (op == multiply || op == divide || !has_word) ? signed_word_range : word_range;
}

Range bitwise_range(Operator op, Range a, Range b) {
    if (op == bit_and && (!a.is_signed() || !b.is_signed()))
        return {0, a.is_signed() ? b.most : b.is_signed() ? a.most : std::min(a.most, b.most)};
    if (!a.is_signed() && !b.is_signed()) return {0, ones_through(std::max(a.most, b.most))};
    const int ones = ones_through(std::max({a.most, b.most, -1 - a.least, -1 - b.least}));
    return ones <= signed_word_range.most ? Range{-1 - ones, ones} : word_range;
}

Range range_of(Operator op, Range a, Range b) {
    if (op == bit_and || op == bit_or || op == bit_xor) return bitwise_range(op, a, b);
    std::vector<std::int64_t> ends;
    for (const std::int64_t x : {a.least, a.most}) {
        // A quotient is largest where the divisor is nearest to 0.
        for (const std::int64_t y : {b.least, b.most, std::clamp(1, b.least, b.most), std::clamp(-1, b.least, b.most)})
            ends.push_back(op == add ? x + y : op == subtract ? x - y : op == multiply ? x * y : y == 0 ? x : x / y);
    }
    const auto [least, most] = std::ranges::minmax(ends);
    const Range whole = least < 0 ? signed_word_range : word_range;
    if (least < whole.least || most > whole.most) return wrapped_range(op, a, b);
    return {static_cast<int>(least), static_cast<int>(most)};
}

// Nothing unless the operation only moves or changes whole bytes.
std::optional<Value> by_bytes(Operator op, const Number& left, const Number& right) {
    const std::optional<int> amount = right.known();
    const bool is_whole_bytes = amount > 0 && *amount % byte_weight == 0;
    if (op == multiply && is_whole_bytes)
        return pair_of(Value::arithmetic(multiply, left.low_byte(), right.high_byte()), Value::constant(0));
    if (op == divide && is_whole_bytes && !left.range.is_signed())
        return pair_of(Value::constant(0), Value::arithmetic(divide, left.high_byte(), right.high_byte()));
    if (left.pair.kind != Kind::pair || right.pair.kind != Kind::pair) return std::nullopt;
    const std::vector<Value>& a = left.pair.parts;
    const std::vector<Value>& b = right.pair.parts;
    const bool never_carries = op == bit_and || op == bit_or || op == bit_xor ||
                               ((op == add || op == subtract) && b[1].known() == 0) || (op == add && a[1].known() == 0);
    if (!never_carries || a[1].has_effects() || b[1].has_effects()) return std::nullopt;
    return pair_of(Value::arithmetic(op, a[0], b[0]), Value::arithmetic(op, a[1], b[1]));
}

bool fits_a_byte(Range range) { return range.is_within(byte_range) || range.is_within(signed_byte_range); }

Value with_signs(Value value, const Number& left, const Number& right) {
    value.signs = {left.range.is_signed(), right.range.is_signed()};
    return value;
}

Number divide_bytes(Operator op, const Number& left, const Number& right, Range range) {
    if (!left.range.is_signed() && !right.range.is_signed()) {
        // `x // 0` is 255.
        return {pair_of(Value::constant(0), Value::arithmetic(op, left.low_byte(), right.low_byte())),
                op == wide_divide && right.range.least == 0 ? byte_range : range};
    }
    Value quotient = with_signs(Value::node(Kind::signed_division, op, left.low_byte(), right.low_byte()), left, right);
    return {Value::node(Kind::sign_extension, {}, std::move(quotient)), range};
}

std::optional<bool> decided_by_ranges(Operator op, Range a, Range b) {
    const bool is_apart = a.most < b.least || a.least > b.most;
    const bool is_same = a.least == a.most && b.least == b.most && !is_apart;
    if (op == equal) return is_apart || is_same ? std::optional(is_same) : std::nullopt;
    return a.least >= b.most || a.most < b.least ? std::optional(a.least >= b.most) : std::nullopt;
}

Value is_negative(const Number& number) {
    const bool is_byte = number.range.is_within(signed_byte_range);
    return Value::comparison(greater_equal, is_byte ? number.low_byte() : number.high_byte(), Value::constant(0x80));
}

// `op` is `equal` or `greater_equal`; or `greater`, where the sides can't change places.
Value compare_bytes(Operator op, const Number& left, const Number& right) {
    Value test = Value::comparison(op, left.low_byte(), right.low_byte());
    if (op == equal || (!left.range.is_signed() && !right.range.is_signed())) return test;
    test.signs = {true, true};
    return test;
}

// One side may be negative while the other may be past 127.
Value compare_unequal_sizes(Operator op, const Number& left, const Number& right) {
    const bool is_left_signed = left.range.is_signed();
    const Value negative = is_negative(is_left_signed ? left : right);
    Value test = Value::comparison(op, left.low_byte(), right.low_byte());
    if (is_left_signed || op == equal) return Value::logical(both, Value::inverse(negative), std::move(test));
    return Value::logical(either, negative, std::move(test));
}

Value compare_at_least(Operator op, const Number& left, const Number& right) {
    const bool has_effects = left.pair.has_effects() || right.pair.has_effects();
    if (op != greater && !has_effects) {
        if (const auto outcome = decided_by_ranges(op, left.range, right.range))
            return Value::constant(*outcome ? 1 : 0);
    }
    if (op == greater_equal && right.known() == 0 && left.range.is_signed()) return Value::inverse(is_negative(left));
    const Range both_sides{std::min(left.range.least, right.range.least), std::max(left.range.most, right.range.most)};
    if (fits_a_byte(both_sides)) return compare_bytes(op, left, right);
    if (fits_a_byte(left.range) && fits_a_byte(right.range) && !has_effects)
        return compare_unequal_sizes(op, left, right);
    const bool ignores_low_bytes =
        op == greater_equal && right.pair.kind == Kind::pair && right.pair.parts[1].known() == 0;
    if (ignores_low_bytes && both_sides.is_within(word_range))
        return Value::comparison(op, left.high_byte(), right.high_byte());
    Value test = with_signs(Value::node(Kind::pair_comparison, op, left.pair, right.pair), left, right);
    if (both_sides.is_signed() && both_sides.is_within(signed_word_range)) test.signs = {true, true};
    return test;
}

int limit_of_byte(const Value& byte) {
    if (const auto number = byte.known()) return *number;
    if (byte.kind == Kind::choice) return std::max(limit_of_byte(byte.parts[1]), limit_of_byte(byte.parts[2]));
    if (byte.is_arithmetic(bit_and)) return std::min(limit_of_byte(byte.parts[0]), limit_of_byte(byte.parts[1]));
    const int divisor = byte.kind == Kind::arithmetic ? byte.parts[1].known().value_or(0) : 0;
    if (byte.is_arithmetic(remainder) && divisor > 0) return divisor - 1;
    return byte.is_arithmetic(divide) ? limit_of_byte(byte.parts[0]) / std::max(divisor, 1) : 0xFF;
}

}  // namespace

Number Number::constant(int number) {
    return {pair_of(Value::constant(number >> 8 & 0xFF), Value::constant(number & 0xFF)), {number, number}};
}

Number Number::byte(Value byte) {
    const Range range{byte.known().value_or(0), limit_of_byte(byte)};
    return {pair_of(Value::constant(0), std::move(byte)), range};
}

Number Number::signed_byte(Value byte) {
    if (const auto number = byte.known()) return constant(static_cast<std::int8_t>(*number));
    return {Value::node(Kind::sign_extension, {}, std::move(byte)), signed_byte_range};
}

Number Number::word(Value high, Value low) { return {pair_of(std::move(high), std::move(low)), word_range}; }

Number Number::widened(Value sixteenths) {
    return {Value::node(Kind::widened, {}, std::move(sixteenths)),
            {signed_byte_range.least * 16, signed_byte_range.most * 16}};
}

std::optional<int> Number::known() const {
    return range.least == range.most && !pair.has_effects() ? std::optional(range.least) : std::nullopt;
}

Number Number::as_signed() const {
    if (const auto number = known()) return constant(static_cast<std::int16_t>(*number));
    return {pair, range.is_within(signed_word_range) ? range : signed_word_range};
}

Number Number::as_unsigned() const {
    if (const auto number = known()) return constant(*number & word_range.most);
    return {pair, range.is_within(word_range) ? range : word_range};
}

Value Number::low_byte() const { return low_byte_of(pair); }

Value Number::high_byte() const {
    return pair.kind == Kind::pair && may_drop(pair, 1) ? pair.parts[0] : Value::node(Kind::high_byte, {}, pair);
}

Number calculate(Operator op, Number left, Number right) {
    const bool divides = op == divide || op == wide_divide;
    const Range range = range_of(divides ? divide : op, left.range, right.range);
    if (left.known() && right.known() && op != wide_divide) {
        const std::int64_t exact = apply_operator(op, *left.known(), *right.known());
        return Number::constant(range.is_signed() ? static_cast<std::int16_t>(exact)
                                                  : static_cast<std::uint16_t>(exact));
    }
    // A product's second side is best a constant, or else a byte.
    const bool prefers_swap = left.known() || (op == multiply && !right.known() && left.range.is_within(byte_range) &&
                                               !left.pair.has_effects() && !right.pair.has_effects());
    if (prefers_swap && op != subtract && !divides) std::swap(left, right);
    const std::optional<int> amount = right.known();
    if (amount == (op == multiply || op == divide ? 1 : 0) && op != bit_and && op != wide_divide) return left;
    if (amount < 0 && amount > signed_word_range.least &&
        (op == add || op == subtract || op == multiply || op == divide)) {
        const bool is_sum = op == add || op == subtract;
        Number result =
            calculate(is_sum ? (op == add ? subtract : add) : op, std::move(left), Number::constant(-*amount));
        if (!is_sum) result = calculate(subtract, Number::constant(0), std::move(result));
        return {std::move(result.pair), range};
    }
    if (divides && fits_a_byte(left.range) && fits_a_byte(right.range)) {
        // Only -128 / -1 takes a signed byte's quotient out of its range, and that wraps round.
        const bool stays_signed =
            left.range.is_signed() || (right.range.is_signed() && left.range.is_within(signed_byte_range));
        if (stays_signed)
            return divide_bytes(op, left, right, {range.least, std::min(range.most, signed_byte_range.most)});
        if (!right.range.is_signed()) return divide_bytes(op, left, right, range);
    }
    std::optional<Value> pair = by_bytes(op, left, right);
    if (!pair) pair = with_signs(Value::node(Kind::pair_arithmetic, op, left.pair, right.pair), left, right);
    return in_fewest_bytes(std::move(*pair), range);
}

// Adding enough to make it positive lets a plain shift do the work.
Number floor_divide(Number dividend, int divisor) {
    if (!dividend.range.is_signed()) return calculate(divide, std::move(dividend), Number::constant(divisor));
    const int bias = dividend.range.is_within(signed_byte_range) ? std::max(0x80, divisor) : 0x8000;
    Number raised = calculate(add, std::move(dividend), Number::constant(bias));
    return calculate(subtract, calculate(divide, std::move(raised), Number::constant(divisor)),
                     Number::constant(bias / divisor));
}

// Every comparison comes down to `=` or `>=`, or to the opposite of one.
Value compare(Operator op, Number left, Number right) {
    if (op == not_equal) return Value::inverse(compare(equal, std::move(left), std::move(right)));
    if (op == less) return Value::inverse(compare(greater_equal, std::move(left), std::move(right)));
    if (op == less_equal) return Value::inverse(compare(greater, std::move(left), std::move(right)));
    if (left.known() && !right.known()) return compare(mirrored(op), std::move(right), std::move(left));
    if (const auto number = right.known(); number && !left.known() && left.pair.has_effects()) {
        // A constant that is out of reach decides the test, but the other side must still be worked out.
        const auto outcome = decided_by_ranges(op == equal ? equal : greater_equal, left.range,
                                               Number::constant(*number + (op == greater ? 1 : 0)).range);
        if (outcome) return Value::comparison(*outcome ? greater_equal : less, left.low_byte(), Value::constant(0));
    }
    if (op != greater) return compare_at_least(op, left, right);
    if (const auto number = right.known())
        return compare(greater_equal, std::move(left), Number::constant(*number + 1));
    if (left.pair.has_effects() || right.pair.has_effects()) return compare_at_least(op, left, right);
    return Value::inverse(compare_at_least(greater_equal, right, left));
}

}  // namespace woodgrain::compiler
