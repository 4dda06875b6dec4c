#include "compiler/features/sound/perform_notes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "compiler/features/sound/pitch.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler::sound {
namespace {

constexpr int far_out_cents = 25;
constexpr double most_drift = 1.0 / 2000;  // a frame in half a minute
// Keeps a time that falls just between two frames from rounding one way in one voice, and the other way in the other.
constexpr double rounding_margin = 1e-6;

std::size_t nearest_frame(double time) { return static_cast<std::size_t>(std::lround(time + rounding_margin)); }

// Each note starts on the frame nearest to its exact time, so no error builds up. Gives that time at the end.
double perform_voice(const std::vector<Score::Note>& notes, double crotchet, bool is_pal,
                     std::vector<Performance::Frame>& frames) {
    double time = 0;
    for (const auto& [written, instrument] : notes) {
        const double length = written->crotchets * crotchet;
        if (length + rounding_margin < 1)
            throw InputError(written->name.span, "at this tempo, this note is shorter than a frame");
        time += length;
        if (time > Performance::longest)
            throw InputError(written->name.span,
                             fmt::format("a tune can last at most {} frames", Performance::longest));
        const int pitch = written->key ? nearest_pitch(*written->key, instrument->tone, is_pal).pitch : 0;
        for (std::size_t age = 0; frames.size() < nearest_frame(time); ++age) {
            const int volume = instrument->volumes[std::min(age, instrument->volumes.size() - 1)];
            frames.push_back({written->key ? Registers{instrument->tone, pitch, volume} : Registers{}, age == 0});
        }
    }
    return time;
}

// A loop seldom lasts a whole number of frames, but a few passes together nearly do.
int passes_that_keep_time(double pass) {
    int passes = 1;
    const auto drift = [&] { return std::abs(std::round(pass * passes) / (pass * passes) - 1); };
    while (drift() > most_drift) ++passes;
    return passes;
}

}  // namespace

Performance perform_notes(const Score& score) {
    const double crotchet = score.frames_a_second * 60.0 / score.tempo;
    std::array<std::vector<Performance::Frame>, voice_count> first_pass;
    double pass = 0;
    for (std::size_t voice = 0; voice < voice_count; ++voice)
        pass = std::max(pass, perform_voice(score.voices[voice], crotchet, score.is_pal, first_pass[voice]));
    for (std::vector<Performance::Frame>& frames : first_pass) {
        if (frames.empty()) continue;
        if (frames.size() < nearest_frame(pass)) frames.push_back({.starts_note = true});
        frames.resize(nearest_frame(pass));
    }

    Performance performance{.first_pass = nearest_frame(pass)};
    if (score.loops) performance.loop_frame = 0;
    // Passes differ only in the length of their last note, so they share their patterns.
    for (int number = 1, passes = score.loops ? passes_that_keep_time(pass) : 1; number <= passes; ++number) {
        const std::size_t start = std::exchange(performance.length, nearest_frame(pass * number));
        for (int beat = 0; start + nearest_frame(beat * crotchet) < performance.length; ++beat)
            performance.beats.push_back({start + nearest_frame(beat * crotchet), beat == 0});
        for (std::size_t voice = 0; voice < voice_count; ++voice) {
            if (first_pass[voice].empty()) continue;
            std::vector<Performance::Frame>& frames = performance.voices[voice];
            frames.insert(frames.end(), first_pass[voice].begin(), first_pass[voice].end());
            frames.resize(performance.length, {first_pass[voice].back().registers});
        }
    }
    return performance;
}

std::vector<std::string> list_notes_out_of_tune(const Score& score) {
    std::vector<std::string> lines;
    std::set<std::pair<int, int>> seen;
    for (const std::vector<Score::Note>& notes : score.voices) {
        for (const auto& [written, instrument] : notes) {
            if (!written->key || !seen.emplace(*written->key, instrument->tone).second) continue;
            const int cents = nearest_pitch(*written->key, instrument->tone, score.is_pal).cents_sharp;
            if (std::abs(cents) <= far_out_cents) continue;
            lines.push_back(fmt::format("{} in tone {} is {} cents {} (line {})", written->name.text, instrument->tone,
                                        std::abs(cents), cents > 0 ? "sharp" : "flat", written->name.span.line()));
        }
    }
    return lines;
}

}  // namespace woodgrain::compiler::sound
