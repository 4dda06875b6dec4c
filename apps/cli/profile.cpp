// `woodgrain profile`: where a game's cycles go, and why a frame ran long.
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/play.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"
#include "tools/profile/report.h"

namespace woodgrain::cli {
namespace {

constexpr std::uint64_t default_profile_rows = 20;
constexpr tools::FrameNumber frames_after_script = 60;

struct ProfileOptions {
    PlayOptions play;
    std::optional<std::uint64_t> frames;
    std::optional<std::uint64_t> first_frame;
    std::optional<std::uint64_t> rows;
};

tools::FrameNumber frames_to_profile(const ProfileOptions& options, const Play& play) {
    if (options.frames) return static_cast<tools::FrameNumber>(*options.frames);
    return play.test_frames.value_or(
        std::max(tools::TestFile::default_frames, play.script.last_frame() + frames_after_script));
}

// Gives the crash that cut the run short, if any; the frames before it are still worth reporting.
std::optional<Diagnostic> measure_play(const Play& play, tools::FrameNumber first, tools::FrameNumber last,
                                       tools::Profile& profile) {
    emu::Console console = play.power_on();
    Progress progress(last, "frames");
    std::optional<tools::FrameMeter> meter;
    for (tools::FrameNumber frame = 1; frame <= last; ++frame) {
        // The meter starts a frame early, to see who begins the first one that counts.
        if (!meter && frame + 1 >= first) meter.emplace(console, play.game.code);
        try {
            if (meter && frame >= first) {
                profile.add(meter->measure_frame(play.script));
            } else {
                tools::play_frame(console, play.script);
            }
        } catch (const emu::EmulationError& error) {
            if (frame <= first) throw InputError(play.describe_crash(error, frame));
            return play.describe_crash(error, frame);
        }
        progress.show(frame);
    }
    return std::nullopt;
}

ExitStatus profile_game(const ProfileOptions& options) {
    LoadLog log;
    const std::optional<Play> play = prepare_play(options.play, log);
    report_all(log.diagnostics.all());
    if (!play) return ExitStatus::failure;
    if (!play->game.source.is_basic()) {
        throw InputError(
            {.message = "a ROM has no lines to profile", .hint = "give its .bas file", .file = play->game.source.path});
    }
    const auto first = static_cast<tools::FrameNumber>(options.first_frame.value_or(1));
    const tools::FrameNumber last = frames_to_profile(options, *play);
    if (first > last) throw UsageError(fmt::format("--from {} is after the last frame, {}", first, last));

    tools::Profile profile(play->game.code, play->power_on().tv());
    const std::optional<Diagnostic> crash = measure_play(*play, first, last, profile);
    fmt::print("{}", tools::profile_report(profile, play->game.code, options.rows.value_or(default_profile_rows)));
    if (crash) throw InputError(*crash);
    return ExitStatus::success;
}

}  // namespace

void add_profile_command(CommandLine& line) {
    constexpr auto most = static_cast<std::uint64_t>(tools::most_frames);
    const auto options = std::make_shared<ProfileOptions>();
    Command command = line.add("profile", "Show which lines spend a game's cycles, and explain frames that run long");
    add_play_options(command, options->play, "A .bas program, or a .wgtest file to replay");
    command.option("--frames", options->frames, "Run this many frames (default: 600, or all of the input)")
        .range(1, most);
    command.option("--from", options->first_frame, "Leave out the frames before this one").range(1, most);
    command.option("--top", options->rows, "List this many labels and lines (default: 20)").range(1, most);
    command.action([options] { return profile_game(*options); });
}

}  // namespace woodgrain::cli
