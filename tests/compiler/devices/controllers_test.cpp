#include "tests/compiler/devices/plugged.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

void hold_key(RunningProgram& program, std::size_t port, emu::Key key) {
    emu::Controls controls;
    controls.keypads.at(port).press(key);
    program.console.set_controls(controls);
    program.run_frames(6);
}

TEST(Controllers, TheSecondButtonIsFalseForAPlainJoystick) {
    RunningProgram program(in_main_loop(" a = joy0fire2 : b = 0\n if joy[1].fire2 then b = 1"));
    EXPECT_EQ(program.console.controller(0), emu::Controller::genesis);
    EXPECT_EQ(program.console.controller(1), emu::Controller::genesis);
    program.run_frames(2);
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(0, 0));
    const emu::Controls both{.joysticks = {{{.fire2 = true}, {.fire2 = true}}}};
    program.console.set_controls(both);
    program.run_frames(1);
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(1, 1));
    switch_on(program, {.ports = {emu::Controller::joystick, emu::Controller::genesis}});
    program.console.set_controls(both);
    program.run_frames(2);
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(0, 1));
}

TEST(Controllers, EveryKeyOfBothKeypadsIsReadOnEveryKernel) {
    constexpr std::array numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 11};
    for (const std::string& setting : kernel_settings) {
        SCOPED_TRACE(setting);
        RunningProgram program(setting + in_main_loop(" a = keypad0key : b = keypad1key : c = keypad0key0\n"
                                                      " d = keypad1star : e = 0\n if keypad0key then e = 1"));
        for (std::size_t key = 0; key < numbers.size(); ++key) {
            hold_key(program, 0, static_cast<emu::Key>(key));
            EXPECT_THAT(values_of(program, "abcde"), ElementsAre(numbers[key], 255, numbers[key] == 0, 0, 1));
            hold_key(program, 1, static_cast<emu::Key>(key));
            EXPECT_THAT(values_of(program, "abcde"), ElementsAre(255, numbers[key], 0, numbers[key] == 10, 0));
        }
    }
}

TEST(Controllers, AJoystickPressesNoKey) {
    RunningProgram program(in_main_loop(" if keypad0key then a = 1"));
    switch_on(program, {.ports = {emu::Controller::joystick}});
    program.run_frames(8);
    EXPECT_EQ(program.get("a"), 0);
}

TEST(Controllers, AKeyStaysDownThroughASave) {
    RunningProgram program(" set savekey $3000" +
                           in_main_loop(" if keypad0key5 then b = b + 1 : save b\n if b && !keypad0key then c = 1"));
    switch_on(program, {.ports = {std::nullopt, emu::Controller::savekey}});
    hold_key(program, 0, emu::Key::five);
    program.run_frames(12);
    EXPECT_GT(program.get("b"), 2);
    EXPECT_EQ(program.get("c"), 0);
}

TEST(Controllers, EachStepOfAWheelCountsOnce) {
    RunningProgram program(
        in_main_loop(" a = a + driving0right : b = b + driving0left : e = driving1fire\n"
                     " if driving1right then c = c + 1\n if driving1left then d = d + 1"));
    switch_on(program, {.ports = {emu::Controller::driving, emu::Controller::driving}});
    program.run_frames(3);
    program.console.set_controls({.joysticks = {{{.right = true}, {.left = true}}}});
    program.run_frames(20);
    program.console.set_controls({.joysticks = {{{}, {.fire = true}}}});
    program.run_frames(3);
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre(5, 0, 0, 5, 1));
}

}  // namespace
}  // namespace woodgrain
