// The screen, speaker and controllers that a game is played on. apps/window/sdl makes them with SDL2.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tools/media/image.h"

namespace woodgrain::cli {

// What the player asks of woodgrain, rather than of the game.
struct Requests {
    enum class Action { quit, pause, step, step_back, screenshot, phosphor, restart };

    std::vector<Action> actions;
    bool rewind = false;        // while the key is held
    bool fast_forward = false;  // likewise
};

class Window {
public:
    virtual ~Window() = default;

    virtual Requests poll() = 0;
    // For the next frame. A press counts for at least one frame, however short it was.
    virtual emu::Controls take_controls() = 0;
    // From now on the mouse turns this paddle.
    virtual void plug_in_paddle(int paddle) = 0;
    // Decides which keys count.
    virtual void plug_in(std::size_t port, emu::Controller controller) = 0;

    virtual void show(const tools::Image& frame) = 0;
    virtual void set_title(const std::string& title) = 0;
    // Gives a factor near 1 for the time until the next frame, which keeps the game in step with the sound card.
    virtual double play_sound(std::span<const std::int16_t> samples, int samples_per_second) = 0;
};

// Throws InputError if there is no display.
std::unique_ptr<Window> open_window();

}  // namespace woodgrain::cli
