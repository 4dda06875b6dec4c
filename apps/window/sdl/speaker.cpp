#include "apps/window/sdl/speaker.h"

#include <algorithm>
#include <vector>

namespace woodgrain::cli {
namespace {

constexpr Uint16 device_buffer_samples = 512;
// About 50 ms: enough to outlast a late frame, too little to hear as a delay.
constexpr int wanted_lead_samples = 3 * device_buffer_samples;
constexpr double most_pace_change = 0.005;

}  // namespace

double Speaker::play(std::span<const std::int16_t> samples, int samples_per_second) {
    if (samples_per_second != samples_per_second_) open(samples_per_second);
    if (device_ == 0) return 1;
    auto lead = static_cast<int>(SDL_GetQueuedAudioSize(device_) / sizeof(std::int16_t));
    if (lead > 5 * wanted_lead_samples) return 1;  // The card has stalled, and its queue must not grow for ever.
    if (lead == 0) {
        queue(std::vector<std::int16_t>(wanted_lead_samples));
        lead = wanted_lead_samples;
    }
    queue(filter_.apply(samples));
    // No two clocks agree exactly. Bending the frame rate unnoticeably means that no sample is dropped or repeated.
    const double excess = static_cast<double>(lead - wanted_lead_samples) / wanted_lead_samples;
    return 1 + std::clamp(2 * excess * most_pace_change, -most_pace_change, most_pace_change);
}

void Speaker::open(int samples_per_second) {
    close();
    samples_per_second_ = samples_per_second;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
    SDL_AudioSpec wanted{};
    wanted.freq = samples_per_second;
    wanted.format = AUDIO_S16SYS;
    wanted.channels = 1;
    wanted.samples = device_buffer_samples;
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

void Speaker::close() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
    device_ = 0;
}

void Speaker::queue(std::span<const std::int16_t> samples) const {
    SDL_QueueAudio(device_, samples.data(), static_cast<Uint32>(samples.size_bytes()));
}

}  // namespace woodgrain::cli
