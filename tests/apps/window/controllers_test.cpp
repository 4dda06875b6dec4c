// Needs no display: keys are made-up events, and game pads are SDL's virtual ones.
#include "apps/window/sdl/controllers.h"

#include <gtest/gtest.h>

#include "tools/input/script_text.h"

namespace woodgrain::cli {
namespace {

class Controlling : public testing::Test {
protected:
    void SetUp() override {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        // The machine's own pads would take the ports.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
        ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
    }

    void TearDown() override {
        controllers = {};
        SDL_Quit();
    }

    void key(SDL_EventType type, SDL_Scancode code) {
        controllers.handle({.key = {.type = type, .keysym = {.scancode = code}}});
    }

    static SDL_Joystick* plug_in_pad() {
        return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                          SDL_CONTROLLER_BUTTON_MAX, 0));
    }

    std::string next_frame() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) controllers.handle(event);
        return tools::format_controls(controllers.take());
    }

    Controllers controllers;
};

TEST_F(Controlling, ATapShorterThanAFrameCountsOnce) {
    key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    key(SDL_KEYUP, SDL_SCANCODE_SPACE);
    EXPECT_EQ(next_frame(), "joy0fire");
    EXPECT_EQ(next_frame(), "-");
}

TEST_F(Controlling, KeysCountOnlyForWhatIsPluggedIn) {
    for (const SDL_Scancode code : {SDL_SCANCODE_4, SDL_SCANCODE_Q, SDL_SCANCODE_COMMA}) key(SDL_KEYDOWN, code);
    EXPECT_EQ(next_frame(), "-");
    EXPECT_FALSE(controllers.is_on_keypad({.scancode = SDL_SCANCODE_COMMA}));
    controllers.plug_in(0, emu::Controller::genesis);
    controllers.plug_in(1, emu::Controller::keypad);
    EXPECT_EQ(next_frame(), "joy0fire2 keypad1=star");
    EXPECT_TRUE(controllers.is_on_keypad({.scancode = SDL_SCANCODE_COMMA}));
}

TEST_F(Controlling, TheLaterOfTwoOppositeKeysWins) {
    key(SDL_KEYDOWN, SDL_SCANCODE_G);
    key(SDL_KEYDOWN, SDL_SCANCODE_J);
    EXPECT_EQ(next_frame(), "joy1right");
    key(SDL_KEYUP, SDL_SCANCODE_J);
    EXPECT_EQ(next_frame(), "joy1left");
}

TEST_F(Controlling, DifficultySwitchesStayWhereTheyArePut) {
    key(SDL_KEYDOWN, SDL_SCANCODE_F5);
    key(SDL_KEYUP, SDL_SCANCODE_F5);
    next_frame();
    EXPECT_EQ(next_frame(), "switchlefta");
    key(SDL_KEYDOWN, SDL_SCANCODE_F6);
    EXPECT_EQ(next_frame(), "-");
}

TEST_F(Controlling, TheMouseDoesNothingUntilAPaddleIsPluggedIn) {
    controllers.handle({.motion = {.type = SDL_MOUSEMOTION, .x = logical_width + 50}});
    controllers.handle({.type = SDL_MOUSEBUTTONDOWN});
    EXPECT_EQ(next_frame(), "-");
    controllers.plug_in_paddle(3);
    EXPECT_EQ(next_frame(), "joy1left paddle3=0");
}

TEST_F(Controlling, PadsTakeThePortsInTurnAndCanBeUnplugged) {
    SDL_Joystick* first = plug_in_pad();
    SDL_Joystick* second = plug_in_pad();
    EXPECT_EQ(next_frame(), "-");
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, -30'000);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTY, 3000);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_START, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, 1);
    EXPECT_EQ(next_frame(), "joy0left joy1up joy1fire switchreset");
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 2);
    EXPECT_EQ(next_frame(), "joy1up joy1fire");
}

}  // namespace
}  // namespace woodgrain::cli
