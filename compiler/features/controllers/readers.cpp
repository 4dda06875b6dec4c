#include "compiler/features/controllers/readers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace woodgrain::compiler::controllers {
namespace {

constexpr int no_key = 0xFF;
constexpr int row_bits = 0b1100;
constexpr int column_bits = 0b0011;
constexpr std::array<int, 16> key_of_state{no_key, 1, 2, 3, no_key, 4,        5, 6,
                                           no_key, 7, 8, 9, no_key, star_key, 0, hash_key};

Value with(Value left, Operator op, int number) {
    return Value::arithmetic(op, std::move(left), Value::constant(number));
}

// INPT0 to INPT5.
Value input(int number) { return Value::load(Operand::hex(0x08 + number).named(fmt::format("INPT{}", number))); }

Value is_high(int number) { return with(input(number), Operator::bit_and, 0x80); }

// The left port has the high half of SWCHA.
int shift_of(int port) { return port == 0 ? 4 : 0; }

}  // namespace

Value is_fire_held(int port) { return Value::inverse(is_high(4 + port)); }

// A pad holds both paddle lines high until the button grounds one. With a plain joystick both are low.
Value is_second_button_held(int port) {
    Value is_low = with(input(2 * port + 1), Operator::bit_xor, 0xFF);
    return with(Value::arithmetic(Operator::bit_and, std::move(is_low), input(2 * port)), Operator::bit_and, 0x80);
}

// The row was selected a frame ago. It stays selected for as long as one of its keys is down.
void scan_keypad(Context& context, int port, const Operand& state) {
    using enum Operator;
    const auto number = [](int column) { return Value::constant(column); };
    const Value column = Value::load(context.address("temp1"));
    // Two low paddle lines are a joystick, and no key.
    context.values.assign(
        column, Value::choice(is_high(2 * port),
                              Value::choice(is_high(2 * port + 1),
                                            Value::choice(is_high(4 + port), number(0), number(3)), number(2)),
                              Value::choice(is_high(2 * port + 1), number(1), number(0))));
    const Value byte = Value::load(state);
    context.values.assign(byte, Value::choice(column, Value::arithmetic(bit_or, with(byte, bit_and, row_bits), column),
                                              with(with(byte, add, 4), bit_and, row_bits)));

    Helper row_pins{.name = fmt::format("wg_keypad{}_rows", port)};
    for (int row = 0; row < 4; ++row) row_pins.table.push_back(Operand::bits(1 << (row + shift_of(port))));
    const int own_pins = 0x0F << shift_of(port);
    const Value directions = Value::load(context.address("SWACNT"));
    const Value pins = Value::load(context.address("SWCHA"));
    context.values.assign(column, with(byte, divide, 4));
    context.values.assign(directions, with(directions, bit_or, own_pins));
    context.values.assign(
        pins, Value::arithmetic(bit_xor, with(pins, bit_or, own_pins), Value::look_up(std::move(row_pins), column)));
}

Value is_any_key_down(const Operand& state) { return with(Value::load(state), Operator::bit_and, column_bits); }

Value is_key_down(const Operand& state, int key) {
    const auto wanted = static_cast<int>(std::ranges::find(key_of_state, key) - key_of_state.begin());
    return Value::comparison(Operator::equal, Value::load(state), Value::constant(wanted));
}

Value key_down(const Operand& state) {
    Helper keys{.name = "wg_keypad_keys"};
    for (const int key : key_of_state) keys.table.push_back(Operand::number(key));
    return Value::look_up(std::move(keys), Value::load(state));
}

void follow_wheel(Context& context, int port, const Operand& state) {
    using enum Operator;
    const Value now = Value::load(context.address("temp1"));
    context.values.assign(now,
                          with(with(Value::load(context.address("SWCHA")), divide, 1 << shift_of(port)), bit_and, 3));
    context.values.assign(Value::load(state),
                          Value::arithmetic(bit_or, with(with(Value::load(state), bit_and, 3), multiply, 4), now));
}

Value has_turned(const Operand& state, bool is_clockwise) {
    constexpr std::array<std::size_t, 4> clockwise{0b11, 0b01, 0b00, 0b10};
    constexpr int right = 0x80;
    constexpr int left = 0x40;
    Helper turns{.name = "wg_driving_turns", .table = std::vector(16, Operand::hex(0))};
    for (std::size_t step = 0; step < clockwise.size(); ++step) {
        const std::size_t next = clockwise[(step + 1) % clockwise.size()];
        turns.table[clockwise[step] * 4 + next] = Operand::hex(right);
        turns.table[next * 4 + clockwise[step]] = Operand::hex(left);
    }
    return with(Value::look_up(std::move(turns), Value::load(state)), Operator::bit_and, is_clockwise ? right : left);
}

}  // namespace woodgrain::compiler::controllers
