#include "emu/controllers/port.h"

namespace woodgrain::emu {

namespace {

constexpr int keypad_rows = 4;
constexpr int keypad_columns = 3;
constexpr int savekey_data_pin = 0x04;
constexpr int savekey_clock_pin = 0x08;
// The two low pins as the wheel turns clockwise; only one changes at each step.
constexpr std::array<int, 4> wheel_code{0b11, 0b01, 0b00, 0b10};
constexpr int frames_a_wheel_step = 4;

// A pin goes low when the stick is pushed.
int joystick_pins(const Joystick& stick) {
    return (stick.up ? 0 : 1) | (stick.down ? 0 : 2) | (stick.left ? 0 : 4) | (stick.right ? 0 : 8);
}

}  // namespace

Port::Port(Controller controller, std::span<const std::uint8_t> savekey_contents) : controller_(controller) {
    if (controller == Controller::savekey) eeprom_.emplace(savekey_contents);
}

Port::Lines Port::lines() const {
    switch (controller_) {
        case Controller::joystick: break;
        case Controller::genesis: return {joystick_pins(joystick_), joystick_.fire, {true, !joystick_.fire2}};
        case Controller::keypad: return {0x0F, is_column_low(2), {!is_column_low(0), !is_column_low(1)}};
        case Controller::driving: return {0x0C | wheel_code[wheel_steps_ % wheel_code.size()], joystick_.fire};
        case Controller::savekey: return {eeprom_ && eeprom_->pulls_data_low() ? 0x0F - savekey_data_pin : 0x0F};
    }
    return {joystick_pins(joystick_), joystick_.fire};
}

// A key joins its column to its row, which is one of the four pins.
bool Port::is_column_low(int column) const {
    for (int row = 0; row < keypad_rows; ++row) {
        if ((outputs_ >> row & 1) == 0 && keypad_.is_down(static_cast<Key>(row * keypad_columns + column))) return true;
    }
    return false;
}

void Port::hold(const Joystick& joystick, Keypad keypad) {
    if (joystick.left != joystick_.left || joystick.right != joystick_.right) frames_turning_ = 0;
    joystick_ = joystick;
    keypad_ = keypad;
}

void Port::drive(int outputs, Cycles now) {
    outputs_ = outputs;
    if (eeprom_) eeprom_->drive((outputs & savekey_clock_pin) != 0, (outputs & savekey_data_pin) != 0, now);
}

void Port::end_frame() {
    if (joystick_.left == joystick_.right || frames_turning_++ % frames_a_wheel_step != 0) return;
    joystick_.right ? ++wheel_steps_ : --wheel_steps_;
}

void Port::keep_savekey_of(const Port& before, Cycles when) {
    if (before.eeprom_) eeprom_ = before.eeprom_->after_power_cut(when);
}

}  // namespace woodgrain::emu
