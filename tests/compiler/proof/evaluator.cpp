#include "tests/compiler/proof/evaluator.h"

#include <algorithm>
#include <utility>

namespace woodgrain::proof {
namespace {

constexpr int unit_4_4 = 16;
constexpr int unit_8_8 = 256;

int modulo(int number, int range) { return (number % range + range) % range; }
int to_packed(int number) { return number / 10 * 16 + number % 10; }

int from_packed(int digits) {
    require(digits / 16 < 10 && digits % 16 < 10);
    return digits / 16 * 10 + digits % 16;
}

bool is_fixed_point(const Expr& expr) {
    using enum Expr::Kind;
    return expr.kind == fraction || expr.kind == fixed_4_4 || expr.kind == fixed_8_8 ||
           std::ranges::any_of(expr.parts, is_fixed_point);
}

bool is_negative_number(const Expr& expr) { return constant_value(expr).value_or(0) < 0; }

bool compares(Op op, int left, int right) {
    switch (op) {
        case Op::equal: return left == right;
        case Op::unequal: return left != right;
        case Op::less: return left < right;
        case Op::at_most: return left <= right;
        case Op::greater: return left > right;
        default: return left >= right;
    }
}

}  // namespace

std::optional<int> constant_value(const Expr& expr) {
    if (expr.kind == Expr::Kind::number) return expr.number;
    const bool is_operation = expr.kind == Expr::Kind::binary && expr.op <= Op::bit_xor &&
                              expr.op != Op::wide_multiply && expr.op != Op::wide_divide;
    if (expr.kind != Expr::Kind::negate && !is_operation) return std::nullopt;
    const auto first = constant_value(expr.parts.front());
    const auto last = constant_value(expr.parts.back());
    if (!first || !last) return std::nullopt;
    if (expr.kind == Expr::Kind::negate) return -*first;
    switch (expr.op) {
        case Op::add: return *first + *last;
        case Op::subtract: return *first - *last;
        case Op::multiply: return *first * *last;
        case Op::divide: return *last == 0 ? *first : *first / *last;
        case Op::bit_and: return *first & *last;
        case Op::bit_or: return *first | *last;
        default: return *first ^ *last;
    }
}

Evaluator::Evaluator(const Program& program, Caller call) : program_(program), call_(std::move(call)) {
    const auto clear = [&](int first, int count) { std::fill_n(memory_.begin() + first, count, std::uint8_t{0}); };
    if (program.has_superchip) clear(cell::superchip, 80);  // The rest is the playfield.
    clear(cell::score, 3);
    clear(cell::var0, 48 + 26);
    clear(cell::aux1, 6);
}

int Evaluator::read(int cell) const {
    const std::optional<std::uint8_t> value = memory_[static_cast<std::size_t>(cell)];
    if (!value) throw NoMeaning();
    return *value;
}

void Evaluator::write(int cell, int value) {
    memory_[static_cast<std::size_t>(cell)] = static_cast<std::uint8_t>(value);
}
void Evaluator::forget(int cell) { memory_[static_cast<std::size_t>(cell)].reset(); }

void Evaluator::open_stream(std::span<const std::uint8_t> bytes) {
    stream_ = bytes;
    stream_bank_ = bank;
    forget(cell::stream_pointer);
    forget(cell::stream_pointer + 1);
}

void Evaluator::draw() {
    for (int i = 0; i < 6; ++i) forget(cell::temp1 + i);
    trace.events.push_back({Event::Kind::drawscreen});
    trace.memories.push_back(memory_);
}

int Evaluator::step_rand() {
    const int old = read(cell::rand);
    int falls_out = old % 2;
    if (program_.has_rand16) {
        const int other = 2 * read(cell::rand16) + falls_out;
        write(cell::rand16, other);
        falls_out = other / 256;
    }
    write(cell::rand, (old / 2) ^ (falls_out * 0xB4));
    return read(cell::rand) ^ (program_.has_rand16 ? read(cell::rand16) : 0);
}

int Evaluator::cell_of(const Expr& place) {
    return place.kind == Expr::Kind::element ? (place.number + byte(place.parts[0])) % 256 : place.number;
}

int Evaluator::read_port(int address) {
    trace.events.push_back({Event::Kind::read, address});
    if (address == port::joysticks) return program_.holds_up_and_fire ? 0xEF : 0xFF;
    return program_.holds_up_and_fire ? 0x00 : 0x80;
}

int Evaluator::byte(const Expr& expr) {
    using Kind = Expr::Kind;
    if (const auto number = constant_value(expr)) return modulo(*number, 256);
    switch (expr.kind) {
        case Kind::entry:
            return program_.tables[static_cast<std::size_t>(bank - 1)].at(
                static_cast<std::size_t>(byte(expr.parts[0])));
        case Kind::port: return read_port(expr.number);
        case Kind::control: return (read_port(expr.number) & expr.second) == 0 ? 1 : 0;
        case Kind::new_rand: return step_rand();
        case Kind::sread: {
            require(!stream_.empty() && stream_bank_ == bank);
            return std::exchange(stream_, stream_.subspan(1)).front();
        }
        case Kind::call: return call(expr);
        case Kind::binary: return binary(expr);
        case Kind::negate: return modulo(-byte(expr.parts[0]), 256);
        case Kind::inverse: return holds(expr.parts[0]) ? 0 : 1;
        case Kind::bit: {
            const int bits = byte(expr.parts[0]);
            return bits >> byte(expr.parts[1]) & 1;
        }
        default: return read(cell_of(expr));
    }
}

bool Evaluator::holds(const Expr& test) {
    const auto number = constant_value(test);
    return (number ? *number : byte(test)) != 0;
}

int Evaluator::binary(const Expr& expr) {
    const Expr& first = expr.parts[0];
    const Expr& second = expr.parts[1];
    if (expr.op == Op::both) return holds(first) && holds(second) ? 1 : 0;
    if (expr.op == Op::either) return holds(first) || holds(second) ? 1 : 0;
    if (second.kind == Expr::Kind::fraction) {
        const int unit = first.kind == Expr::Kind::fixed_4_4 ? unit_4_4 : unit_8_8;
        const int number = fixed_point(second, unit);
        const int value = fixed_point(first, unit);
        return compares(expr.op, number < 0 ? static_cast<std::int16_t>(value) : value, number) ? 1 : 0;
    }
    const bool is_order = expr.op >= Op::less && expr.op <= Op::at_least;
    if (expr.op >= Op::equal && constant_value(first) && constant_value(second))
        return compares(expr.op, *constant_value(first), *constant_value(second)) ? 1 : 0;
    if ((is_order || expr.op == Op::divide) && (is_negative_number(first) || is_negative_number(second)))
        return signed_operation(expr);
    const int left = byte(first);
    return modulo(arithmetic(expr.op, left, byte(second)), 256);
}

// Beside a negative number, a byte is compared as signed, but is divided as it is.
int Evaluator::signed_operation(const Expr& expr) {
    const auto side = [&](const Expr& part) -> int {
        if (is_negative_number(part))
            return expr.op == Op::divide ? -modulo(-*constant_value(part), 256) : *constant_value(part);
        const int bits = byte(part);
        return expr.op == Op::divide ? bits : static_cast<std::int8_t>(bits);
    };
    const int left = side(expr.parts[0]);
    const int right = side(expr.parts[1]);
    require(right != 0 || !is_negative_number(expr.parts[1]));
    return modulo(arithmetic(expr.op, left, right), 256);
}

int Evaluator::arithmetic(Op op, int left, int right) {
    switch (op) {
        case Op::add: return left + right;
        case Op::subtract: return left - right;
        case Op::multiply: return left * right;
        case Op::divide: return right == 0 ? left : left / right;
        case Op::wide_multiply: write(cell::temp1, left * right / 256); return left * right;
        case Op::wide_divide:
            write(cell::temp1, right == 0 ? left : left % right);
            return right == 0 ? 255 : left / right;
        case Op::bit_and: return left & right;
        case Op::bit_or: return left | right;
        case Op::bit_xor: return left ^ right;
        default: return compares(op, left, right) ? 1 : 0;
    }
}

int Evaluator::call(const Expr& expr) {
    std::vector<int> arguments;
    arguments.reserve(expr.parts.size());
    for (const Expr& part : expr.parts) arguments.push_back(byte(part));
    forget(cell::temp1 + 1);  // Every call sets two.
    // Whether a function sees its caller's arguments in the temps that it is not given is not modelled.
    for (int i = 0; i < 6 && open_functions_ > 0; ++i) forget(cell::temp1 + i);
    int home = cell::temp1;
    for (const int argument : arguments) write(home++, argument);
    ++open_functions_;
    const int result = call_(expr.number);
    --open_functions_;
    // Whether a temp has the caller's value or the function's depends on whose argument it is, which is not modelled.
    for (int i = 0; i < 6; ++i) forget(cell::temp1 + i);
    return result;
}

// In 256ths or sixteenths, as `unit` says. A sum is cut to 16 bits.
int Evaluator::fixed_point(const Expr& expr, int unit) {
    constexpr int range = 0x10000;
    if (!is_fixed_point(expr))
        return constant_value(expr) ? modulo(*constant_value(expr), range / unit) * unit : byte(expr) * unit;
    switch (expr.kind) {
        case Expr::Kind::fraction: {
            const int cut = (expr.number * unit - modulo(expr.number * unit, 100)) / 100;
            return cut < -range / 2 ? cut + range : cut;
        }
        case Expr::Kind::fixed_8_8: return (read(expr.number) * 256 + read(expr.second)) * unit / 256;
        case Expr::Kind::fixed_4_4: return static_cast<std::int8_t>(read(expr.number)) * unit / 16;
        case Expr::Kind::negate: return modulo(-fixed_point(expr.parts[0], unit), range);
        default: {
            const int left = fixed_point(expr.parts[0], unit);
            const bool is_sum = expr.op == Op::add || expr.op == Op::subtract;
            // Whether a sum with its top bit set is negative depends on what it could have been.
            require(expr.op != Op::divide || expr.parts[0].parts.empty() || left < range / 2);
            const int right = is_sum ? fixed_point(expr.parts[1], unit) : byte(expr.parts[1]);
            return modulo(arithmetic(expr.op, left, right), range);
        }
    }
}

void Evaluator::store(const Expr& place, int value) {
    if (place.kind == Expr::Kind::port) return trace.events.push_back({Event::Kind::write, place.number, value});
    if (place.kind != Expr::Kind::bit) return write(cell_of(place), value);
    const int cell = cell_of(place.parts[0]);
    const int mask = 1 << byte(place.parts[1]);
    write(cell, value != 0 ? read(cell) | mask : read(cell) & ~mask);
}

void Evaluator::assign(const Expr& place, const Expr& value) {
    if (place.kind == Expr::Kind::fixed_8_8) {
        const int result = modulo(fixed_point(value, unit_8_8), 0x10000);
        write(place.number, result / 256);
        return write(place.second, result);
    }
    if (place.kind == Expr::Kind::bit) return store(place, holds(value) ? 1 : 0);
    if (place.kind != Expr::Kind::fixed_4_4)
        return store(place, value.kind == Expr::Kind::fixed_4_4 ? byte(value) / 16 : byte(value));
    store(place, fixed_point(value, unit_4_4));
}

int Evaluator::decimal(const Expr& expr) {
    if (expr.kind != Expr::Kind::binary || expr.op > Op::subtract) return from_packed(byte(expr));
    const int left = decimal(expr.parts[0]);
    return modulo(arithmetic(expr.op, left, decimal(expr.parts[1])), 100);
}

void Evaluator::assign_decimal(const Expr& place, const Expr& value) { store(place, to_packed(decimal(value))); }

void Evaluator::change_score(const std::vector<Expr>& terms, bool keeps_score) {
    int total = 0;
    for (const Expr& term : terms) {
        const bool is_taken = term.kind == Expr::Kind::negate;
        const Expr& amount = is_taken ? term.parts[0] : term;
        const int points = amount.kind == Expr::Kind::number   ? amount.number
                           : amount.kind == Expr::Kind::binary ? byte(amount)
                                                               : from_packed(byte(amount));
        total += is_taken ? -points : points;
    }
    constexpr std::array weights{10'000, 100, 1};
    int cell = cell::score;
    for (const int weight : weights) total += keeps_score ? weight * from_packed(read(cell++)) : 0;
    cell = cell::score;
    for (const int weight : weights) write(cell++, to_packed(modulo(total, 1'000'000) / weight % 100));
}

}  // namespace woodgrain::proof
