#include "compiler/features/sound/pitch.h"

#include <array>
#include <cmath>

#include "compiler/features/sound/performance.h"

namespace woodgrain::compiler::sound {
namespace {

// By AUDC: the ticks of the audio clock in one wave, when AUDF is 0.
constexpr std::array wave_lengths{0, 15, 465, 465, 2, 2, 31, 31, 511, 31, 31, 0, 6, 6, 93, 93};

// It ticks twice a scanline.
double audio_clock_hertz(bool is_pal) { return (is_pal ? 3'546'894.0 : 3'579'545.0) / 114; }

}  // namespace

bool has_pitch(int tone) { return wave_lengths.at(static_cast<std::size_t>(tone)) != 0; }

NearestPitch nearest_pitch(int key, int tone, bool is_pal) {
    const double highest = audio_clock_hertz(is_pal) / wave_lengths.at(static_cast<std::size_t>(tone));
    const auto cents_sharp = [&](int pitch) { return 1200 * std::log2(highest / (pitch + 1) / 440) - 100 * key; };
    int best = 0;
    for (int pitch = 1; pitch < pitch_count; ++pitch) {
        if (std::abs(cents_sharp(pitch)) < std::abs(cents_sharp(best))) best = pitch;
    }
    return {best, static_cast<int>(std::lround(cents_sharp(best)))};
}

}  // namespace woodgrain::compiler::sound
