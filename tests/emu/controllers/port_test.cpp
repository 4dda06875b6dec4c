#include "emu/controllers/port.h"

#include <gmock/gmock.h>

#include <vector>

#include "emu/controllers/detect_controller.h"

namespace woodgrain::emu {
namespace {

TEST(Port, AKeyGroundsItsColumnOnlyWhileItsRowIsLow) {
    for (int key = 0; key < 12; ++key) {
        Port port(Controller::keypad, {});
        Keypad keypad;
        keypad.press(static_cast<Key>(key));
        port.hold({}, keypad);
        for (int row = 0; row < 4; ++row) {
            port.drive(0x0F ^ 1 << row, {});
            const Port::Lines lines = port.lines();
            EXPECT_EQ(!lines.are_paddle_lines_high[0], key == 3 * row);
            EXPECT_EQ(!lines.are_paddle_lines_high[1], key == 3 * row + 1);
            EXPECT_EQ(lines.is_fire_low, key == 3 * row + 2);
        }
    }
}

TEST(Port, AWheelStepsOnEveryFourthFrame) {
    Port port(Controller::driving, {});
    port.hold({.right = true}, {});
    std::vector<int> codes;
    for (int frame = 0; frame < 13; ++frame) {
        port.end_frame();
        codes.push_back(port.lines().pins & 3);
    }
    EXPECT_THAT(codes, testing::ElementsAre(1, 1, 1, 1, 0, 0, 0, 0, 2, 2, 2, 2, 3));
}

TEST(DetectController, GoesByTheInputsThatAreTested) {
    const auto in_port = [](std::size_t port, const std::vector<std::uint8_t>& rom) {
        return detect_controller(rom, port);
    };
    EXPECT_EQ(in_port(0, {0x24, 0x0C, 0x30}), Controller::joystick);
    EXPECT_EQ(in_port(0, {0x24, 0x09, 0x30}), Controller::joystick);
    EXPECT_EQ(in_port(0, {0x24, 0x0C, 0x30, 0x24, 0x09, 0x30}), Controller::genesis);
    EXPECT_EQ(in_port(1, {0x24, 0x0C, 0x30, 0x24, 0x09, 0x30}), Controller::joystick);
    EXPECT_EQ(in_port(0, {0x24, 0x0C, 0x30, 0x24, 0x09, 0x30, 0x24, 0x08, 0x30}), Controller::keypad);
    EXPECT_EQ(in_port(1, {0xA2, 0x08, 0x8E, 0x80, 0x02, 0xA2, 0x0C, 0x8E, 0x81}), Controller::savekey);
}

}  // namespace
}  // namespace woodgrain::emu
