// The keyboard, game pads and the mouse, as the console's controls. The keys are Stella's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "apps/window/sdl/sdl.h"
#include "emu/console/console.h"

namespace woodgrain::cli {

// The picture's size in the units that SDL gives the mouse in.
inline constexpr int logical_width = 1024;
inline constexpr int logical_height = 768;

class Controllers {
public:
    void handle(const SDL_Event& event);
    bool is_held(SDL_Scancode key) const;
    void plug_in_paddle(int paddle) { paddle_ = paddle; }
    void plug_in(std::size_t port, emu::Controller controller) { plugged_.at(port) = controller; }
    // Whether a keypad that is plugged in has this key, which then is not one of woodgrain's own.
    bool is_on_keypad(const SDL_Keysym& key) const;
    // As Window::take_controls.
    emu::Controls take();

private:
    void press(SDL_Scancode key);
    void add_pad(int device);
    void read_mouse(emu::Controls& controls);

    std::vector<SDL_Scancode> held_;    // oldest first
    std::vector<SDL_Scancode> tapped_;  // since the last frame
    emu::Switches switches_;            // those that stay where they are put
    std::array<SdlPointer<SDL_GameController>, 2> pads_ = {{{nullptr, nullptr}, {nullptr, nullptr}}};
    std::array<emu::Controller, 2> plugged_{};
    std::optional<int> paddle_;
    std::uint8_t paddle_position_ = 128;
    bool mouse_is_held_ = false;
    bool mouse_was_clicked_ = false;
};

}  // namespace woodgrain::cli
