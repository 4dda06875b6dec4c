#include "tools/session/covering.h"

#include "tools/media/frame_hash.h"
#include "tools/profile/coverage_meter.h"

namespace woodgrain::tools {
namespace {

std::uint64_t hash_of_pictures(const Game& game, const Play& play, FrameNumber frames, CoverageMeter* meter) {
    emu::Console console = game.power_on(play.console);
    console.observe(meter);
    FrameHash hash;
    try {
        while (console.frame_number() < frames) {
            play_frame(console, play.script);
            hash.add(console.pixels());
        }
    } catch (const emu::EmulationError&) {
        return hash.value();  // What led up to the crash has still run.
    }
    return hash.value();
}

}  // namespace

CoveredPlay cover_play(const Play& play, const std::optional<Game>& whole, FrameNumber frames) {
    if (whole) {
        CoverageMeter meter(whole->code);
        if (hash_of_pictures(*whole, play, frames, &meter) == hash_of_pictures(play.game, play, frames, nullptr))
            return {meter.coverage(), true};
    }
    CoverageMeter meter(play.game.code);
    hash_of_pictures(play.game, play, frames, &meter);
    return {meter.coverage(), false};
}

}  // namespace woodgrain::tools
