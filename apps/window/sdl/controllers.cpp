#include "apps/window/sdl/controllers.h"

#include <algorithm>
#include <utility>

namespace woodgrain::cli {
namespace {

constexpr int stick_dead_zone = 14'000;

// In the order of emu::Key.
constexpr std::array<std::array<SDL_Scancode, emu::key_names.size()>, 2> keypad_keys{{
    {SDL_SCANCODE_1, SDL_SCANCODE_2, SDL_SCANCODE_3, SDL_SCANCODE_Q, SDL_SCANCODE_W, SDL_SCANCODE_E, SDL_SCANCODE_A,
     SDL_SCANCODE_S, SDL_SCANCODE_D, SDL_SCANCODE_Z, SDL_SCANCODE_X, SDL_SCANCODE_C},
    {SDL_SCANCODE_8, SDL_SCANCODE_9, SDL_SCANCODE_0, SDL_SCANCODE_I, SDL_SCANCODE_O, SDL_SCANCODE_P, SDL_SCANCODE_K,
     SDL_SCANCODE_L, SDL_SCANCODE_SEMICOLON, SDL_SCANCODE_COMMA, SDL_SCANCODE_PERIOD, SDL_SCANCODE_SLASH},
}};

// A joystick cannot be pushed both ways, so the later key wins.
void push(bool& direction, bool& opposite) {
    direction = true;
    opposite = false;
}

void apply_key(SDL_Scancode key, emu::Controls& controls) {
    auto& [left, right] = controls.joysticks;
    for (std::size_t port = 0; port < keypad_keys.size(); ++port) {
        const auto& keys = keypad_keys[port];
        if (const auto found = std::ranges::find(keys, key); found != keys.end())
            controls.keypads[port].press(static_cast<emu::Key>(found - keys.begin()));
    }
    switch (key) {
        case SDL_SCANCODE_4:
        case SDL_SCANCODE_RSHIFT: left.fire2 = true; break;
        case SDL_SCANCODE_6: right.fire2 = true; break;
        case SDL_SCANCODE_UP:
        case SDL_SCANCODE_KP_8: push(left.up, left.down); break;
        case SDL_SCANCODE_DOWN:
        case SDL_SCANCODE_KP_2: push(left.down, left.up); break;
        case SDL_SCANCODE_LEFT:
        case SDL_SCANCODE_KP_4: push(left.left, left.right); break;
        case SDL_SCANCODE_RIGHT:
        case SDL_SCANCODE_KP_6: push(left.right, left.left); break;
        case SDL_SCANCODE_SPACE:
        case SDL_SCANCODE_LCTRL:
        case SDL_SCANCODE_KP_5: left.fire = true; break;
        case SDL_SCANCODE_Y: push(right.up, right.down); break;
        case SDL_SCANCODE_H: push(right.down, right.up); break;
        case SDL_SCANCODE_G: push(right.left, right.right); break;
        case SDL_SCANCODE_J: push(right.right, right.left); break;
        case SDL_SCANCODE_F: right.fire = true; break;
        case SDL_SCANCODE_F1: controls.switches.select = true; break;
        case SDL_SCANCODE_F2: controls.switches.reset = true; break;
        default: break;
    }
}

void apply_pad(SDL_GameController* pad, bool has_two_buttons, emu::Joystick& joystick, emu::Switches& switches) {
    const auto is_down = [&](SDL_GameControllerButton button) { return SDL_GameControllerGetButton(pad, button) != 0; };
    const int x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    const int y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    if (is_down(SDL_CONTROLLER_BUTTON_DPAD_UP) || y < -stick_dead_zone) push(joystick.up, joystick.down);
    if (is_down(SDL_CONTROLLER_BUTTON_DPAD_DOWN) || y > stick_dead_zone) push(joystick.down, joystick.up);
    if (is_down(SDL_CONTROLLER_BUTTON_DPAD_LEFT) || x < -stick_dead_zone) push(joystick.left, joystick.right);
    if (is_down(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) || x > stick_dead_zone) push(joystick.right, joystick.left);
    joystick.fire |= is_down(SDL_CONTROLLER_BUTTON_A) || is_down(SDL_CONTROLLER_BUTTON_X);
    (has_two_buttons ? joystick.fire2 : joystick.fire) |=
        is_down(SDL_CONTROLLER_BUTTON_B) || is_down(SDL_CONTROLLER_BUTTON_Y);
    switches.select |= is_down(SDL_CONTROLLER_BUTTON_BACK);
    switches.reset |= is_down(SDL_CONTROLLER_BUTTON_START);
}

}  // namespace

void Controllers::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
            if (event.key.repeat == 0 && (event.key.keysym.mod & KMOD_ALT) == 0) press(event.key.keysym.scancode);
            break;
        case SDL_KEYUP: std::erase(held_, event.key.keysym.scancode); break;
        case SDL_MOUSEMOTION:
            // Turning a paddle to the right lowers its resistance.
            paddle_position_ =
                static_cast<std::uint8_t>(255 - std::clamp(event.motion.x * 256 / logical_width, 0, 255));
            break;
        case SDL_MOUSEBUTTONDOWN: mouse_is_held_ = mouse_was_clicked_ = true; break;
        case SDL_MOUSEBUTTONUP: mouse_is_held_ = false; break;
        case SDL_CONTROLLERDEVICEADDED: add_pad(event.cdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED:
            for (auto& pad : pads_) {
                if (pad && SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE) pad.reset();
            }
            break;
        default: break;
    }
}

void Controllers::press(SDL_Scancode key) {
    if (!is_held(key)) held_.push_back(key);
    tapped_.push_back(key);
    if (key == SDL_SCANCODE_F3 || key == SDL_SCANCODE_F4) switches_.black_and_white = key == SDL_SCANCODE_F4;
    if (key == SDL_SCANCODE_F5 || key == SDL_SCANCODE_F6) switches_.left_difficulty_a = key == SDL_SCANCODE_F5;
    if (key == SDL_SCANCODE_F7 || key == SDL_SCANCODE_F8) switches_.right_difficulty_a = key == SDL_SCANCODE_F7;
}

bool Controllers::is_held(SDL_Scancode key) const { return std::ranges::count(held_, key) > 0; }

bool Controllers::is_on_keypad(const SDL_Keysym& key) const {
    const auto has_it = [&](std::size_t port) {
        return plugged_[port] == emu::Controller::keypad && std::ranges::count(keypad_keys[port], key.scancode) > 0;
    };
    return (key.mod & (KMOD_ALT | KMOD_CTRL)) == 0 && (has_it(0) || has_it(1));
}

void Controllers::add_pad(int device) {
    SdlPointer<SDL_GameController> pad(SDL_GameControllerOpen(device), SDL_GameControllerClose);
    const auto free_port = std::ranges::find_if(pads_, [](const auto& port) { return !port; });
    if (free_port != pads_.end() && std::ranges::count(pads_, pad) == 0) *free_port = std::move(pad);
}

emu::Controls Controllers::take() {
    emu::Controls controls{.switches = switches_};
    for (const SDL_Scancode key : held_) apply_key(key, controls);
    for (const SDL_Scancode key : std::exchange(tapped_, {})) apply_key(key, controls);
    for (std::size_t port = 0; port < pads_.size(); ++port) {
        const bool is_genesis = plugged_[port] == emu::Controller::genesis;
        if (pads_[port]) apply_pad(pads_[port].get(), is_genesis, controls.joysticks[port], controls.switches);
        // In a recording, these would plug in a controller that the play did not have.
        if (!is_genesis) controls.joysticks[port].fire2 = false;
        if (plugged_[port] != emu::Controller::keypad) controls.keypads[port] = {};
    }
    read_mouse(controls);
    return controls;
}

void Controllers::read_mouse(emu::Controls& controls) {
    const bool is_pressed = std::exchange(mouse_was_clicked_, false) || mouse_is_held_;
    if (!paddle_) return;
    controls.paddles[*paddle_] = paddle_position_;
    emu::Joystick& port = controls.joysticks[*paddle_ / 2];
    (*paddle_ % 2 == 0 ? port.right : port.left) |= is_pressed;
}

}  // namespace woodgrain::cli
