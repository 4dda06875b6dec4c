#include "tools/session/profiling.h"

#include "tools/profile/report.h"

namespace woodgrain::tools {

ProfiledPlay profile_play(const Play& play, FrameNumber first, FrameNumber last, const FrameCallback& on_frame) {
    if (!play.game.is_basic()) {
        throw InputError(
            {.message = "a ROM has no lines to profile", .hint = "give its .bas file", .file = play.game.path});
    }
    emu::Console console = play.power_on();
    Profile profile(play.game.code, console.tv());
    std::optional<FrameMeter> meter;
    for (FrameNumber frame = 1; frame <= last; ++frame) {
        // The meter starts a frame early, to see who begins the first one that counts.
        if (!meter && frame + 1 >= first) meter.emplace(console, play.game.code);
        try {
            if (meter && frame >= first) {
                profile.add(meter->measure_frame(play.script));
            } else {
                play_frame(console, play.script);
            }
        } catch (const emu::EmulationError& error) {
            if (frame <= first) throw InputError(play.describe_crash(error, frame));
            return {profile, play.describe_crash(error, frame)};
        }
        on_frame(console);
    }
    return {profile};
}

// Tests run unobserved, which is many times faster, so this plays the game again. The frames around the long one show
// how much time the kernel allows.
std::string explain_frame(const Play& play, FrameNumber frame) {
    constexpr FrameNumber margin = 30;
    if (play.game.code.lines.empty()) return {};
    emu::Console console = play.power_on();
    while (console.frame_number() < frame - margin) play.run_frame(console);
    FrameMeter meter(console, play.game.code);
    Profile profile(play.game.code, console.tv());
    FrameCost long_frame;
    try {
        while (console.frame_number() < frame + margin) {
            const FrameCost cost = meter.measure_frame(play.script);
            profile.add(cost);
            if (cost.frame == frame) long_frame = cost;
        }
    } catch (const emu::EmulationError&) {
        // This is after the long frame, and the test reports it if it gets that far.
    }
    return explain_long_frame(long_frame, profile, play.game.code);
}

}  // namespace woodgrain::tools
