// The console's sound on the sound card. With no sound card the game is played in silence.
#pragma once

#include <cstdint>
#include <span>

#include "apps/window/sdl/sdl.h"
#include "tools/media/sound_filter.h"

namespace woodgrain::cli {

class Speaker {
public:
    Speaker() = default;
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker() { close(); }

    // As Window::play_sound.
    double play(std::span<const std::int16_t> samples, int samples_per_second);

private:
    void open(int samples_per_second);
    void close();
    void queue(std::span<const std::int16_t> samples) const;

    SDL_AudioDeviceID device_ = 0;
    int samples_per_second_ = 0;
    tools::SoundFilter filter_;
};

}  // namespace woodgrain::cli
