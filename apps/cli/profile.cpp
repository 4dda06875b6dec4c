// `woodgrain profile`: where a game's cycles go, and why a frame ran long.
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"
#include "tools/profile/report.h"
#include "tools/session/profiling.h"

namespace woodgrain::cli {
namespace {

constexpr tools::FrameNumber frames_after_script = 60;

struct ProfileOptions {
    PlayOptions play;
    std::optional<tools::FrameNumber> frames;
    tools::FrameNumber first_frame = 1;
    std::size_t rows = 20;
};

tools::FrameNumber frames_to_profile(const tools::Play& play) {
    return play.test_frames.value_or(
        std::max(tools::TestFile::default_frames, play.script.last_frame() + frames_after_script));
}

ExitStatus profile_game(const ProfileOptions& options) {
    check_play_files(options.play.request);
    tools::Loader loader(compiler_options(options.play.build));
    const std::optional<tools::Play> play = loader.load_play(options.play.request);
    report_all(loader.diagnostics().all());
    if (!play) return ExitStatus::failure;
    const tools::FrameNumber first = options.first_frame;
    const tools::FrameNumber last = options.frames.value_or(frames_to_profile(*play));
    if (first > last) throw UsageError(fmt::format("--from {} is after the last frame, {}", first, last));

    Progress progress(last, "frames");
    const auto [profile, crash] = tools::profile_play(
        *play, first, last, [&](const emu::Console& console) { progress.show(console.frame_number()); });
    progress.erase();
    print_text(tools::profile_report(profile, play->game.code, options.rows));
    if (crash) throw InputError(*crash);
    return ExitStatus::success;
}

}  // namespace

Action define_profile(CLI::App& command) {
    const auto options = std::make_shared<ProfileOptions>();
    command.description("Show which lines spend a game's cycles, and explain frames that run long");
    add_play_options(command, options->play, "A .bas program, or a .wgtest file to replay");
    command.add_option("--frames", options->frames, "Run this many frames (default: 600, or all of the input)")
        ->transform(frame_number())
        ->type_name("N");
    command.add_option("--from", options->first_frame, "Leave out the frames before this one")
        ->transform(frame_number())
        ->type_name("N");
    command.add_option("--top", options->rows, "List this many labels and lines (default: 20)")
        ->transform(whole_number(1, 10'000'000))
        ->type_name("N");
    return [options] { return profile_game(*options); };
}

}  // namespace woodgrain::cli
