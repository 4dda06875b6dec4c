// One controller port: what is plugged into it, and the levels that this puts on its lines.
#pragma once

#include "emu/controllers/controller.h"
#include "emu/controllers/eeprom.h"

namespace woodgrain::emu {

class Port {
public:
    struct Lines {
        int pins = 0x0F;  // its half of SWCHA
        bool is_fire_low = false;
        std::array<bool, 2> are_paddle_lines_high{};
    };

    Port() = default;
    Port(Controller controller, std::span<const std::uint8_t> savekey_contents);

    Controller controller() const { return controller_; }
    const std::optional<Eeprom>& eeprom() const { return eeprom_; }
    Lines lines() const;

    void hold(const Joystick& joystick, Keypad keypad);
    // The levels that the RIOT puts on the four pins.
    void drive(int outputs, Cycles now);
    void end_frame();
    // Takes over the SaveKey of a console that was switched off at `when`.
    void keep_savekey_of(const Port& before, Cycles when);

private:
    bool is_column_low(int column) const;

    Controller controller_ = Controller::joystick;
    Joystick joystick_;
    Keypad keypad_;
    int outputs_ = 0x0F;
    std::uint8_t wheel_steps_ = 0;  // clockwise
    std::uint8_t frames_turning_ = 0;
    std::optional<Eeprom> eeprom_;
};

}  // namespace woodgrain::emu
