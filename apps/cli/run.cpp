// `woodgrain run`: plays a game in a window, or with --frames runs it flat out with no display.
#include <fmt/core.h>

#include <memory>

#include "apps/cli/capture.h"
#include "apps/cli/commands.h"
#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "apps/cli/terminal.h"
#include "apps/window/player.h"

namespace woodgrain::cli {
namespace {

constexpr auto most_run_frames = static_cast<std::uint64_t>(tools::most_frames);

struct RunOptions {
    PlayOptions play;
    WindowOptions window;
    CaptureOptions capture;
    std::optional<std::uint64_t> frames;
    std::optional<std::uint64_t> first_frame;
    std::vector<std::uint64_t> at;
};

void check_output_files(const RunOptions& options) {
    const CaptureOptions& capture = options.capture;
    if (!capture.record.empty()) {
        if (!has_extension(capture.record, ".wgtest")) throw UsageError("the file after --record must end in .wgtest");
        check_can_write(capture.record);
    }
    check_outputs({capture.wav, capture.gif, capture.screenshot}, {options.play.game.path, options.play.input});
}

void check_frame_numbers(const RunOptions& options, tools::FrameNumber frames) {
    const CaptureOptions& capture = options.capture;
    const auto check_reached = [&](std::string_view option, tools::FrameNumber frame) {
        if (frame > frames) throw UsageError(fmt::format("{} {} is after the last frame, {}", option, frame, frames));
    };
    if (!options.at.empty() && capture.dump_folder.empty()) throw UsageError("--at needs --dump and a folder");
    for (const tools::FrameNumber frame : capture.dumped_frames) check_reached("--at", frame);
    check_reached("--from", capture.first_frame);
    if (frames - capture.first_frame >= CaptureOptions::longest_clip && !(capture.gif + capture.wav).empty()) {
        throw UsageError(fmt::format("a GIF or a WAV can have at most {} frames; choose them with --from and --frames",
                                     CaptureOptions::longest_clip));
    }
}

ExitStatus run_frames(RunOptions& options, tools::FrameNumber frames) {
    options.capture.dumped_frames.insert(options.at.begin(), options.at.end());
    if (options.at.empty() && !options.capture.dump_folder.empty()) options.capture.dumped_frames = {frames};
    check_frame_numbers(options, frames);
    if (!options.capture.dump_folder.empty()) make_folders(options.capture.dump_folder);
    check_output_files(options);
    LoadLog log;
    const std::optional<Play> play = prepare_play(options.play, log);
    report_all(log.diagnostics.all());
    if (!play) return ExitStatus::failure;
    options.capture.check_against(*play, log);
    capture(*play, frames, options.capture);
    return ExitStatus::success;
}

ExitStatus run_game(RunOptions& options) {
    options.capture.first_frame = static_cast<tools::FrameNumber>(options.first_frame.value_or(1));
    if (options.frames && (options.window.watch || options.window.paddle)) {
        throw UsageError("--watch and --paddle are for the window, so they cannot go with --frames");
    }
    if (options.frames) return run_frames(options, static_cast<tools::FrameNumber>(*options.frames));
    if (options.capture.hash || !options.at.empty() || !options.capture.dump_folder.empty()) {
        throw UsageError("--hash, --at and --dump need --frames");
    }
    check_output_files(options);
    return play_in_window(options.play, options.window, options.capture);
}

void add_capture_options(Command& command, RunOptions& options) {
    CaptureOptions& capture = options.capture;
    command.option("--record", capture.record, "Save the play as a test that passes").placeholder("FILE.wgtest");
    command.option("--gif", capture.gif, "Save the play as a clip").placeholder("FILE");
    command.option("--wav", capture.wav, "Save the sound: mono, 16 bits, unfiltered").placeholder("FILE");
    command.option("--screenshot", capture.screenshot, "Save the last frame as a PNG at TV proportions")
        .placeholder("FILE");
    command.option("--trace", capture.trace, "Print these variables for each frame, as CSV").placeholder("NAME,...");
    command.option("--from", options.first_frame, "Start --gif, --wav and --trace at this frame")
        .range(1, most_run_frames);
    command.flag("--no-phosphor", capture.sharp, "Show flicker as it is, without blending frames");
    command.option("--dump", capture.dump_folder, "Write frame-N.png and frame-N.json here (needs --frames)")
        .placeholder("DIR");
    command.option("--at", options.at, "The frames to dump (default: the last)")
        .comma_separated()
        .range(1, most_run_frames)
        .placeholder("N,...");
    command.flag("--hash", capture.hash, "Print one hash over the pixels of every frame (needs --frames)");
}

}  // namespace

void add_run_command(CommandLine& line) {
    const auto options = std::make_shared<RunOptions>();
    Command command = line.add("run", "Play a game in a window, or run it for some frames with no display");
    add_play_options(command, options->play, "A .bas program, a ROM, or a .wgtest file to replay");
    command.option("--frames", options->frames, "Run this many frames flat out, with no window")
        .range(1, most_run_frames);
    command.flag("--watch", options->window.watch, "Rebuild and restart whenever the game's files are saved");
    command
        .option("--paddle", options->window.paddle, "The mouse turns this paddle, 0 to 3 (default: 0 with readpaddle)")
        .range(0, 3);
    add_capture_options(command, *options);
    command.footer(R"(Keys:
  Arrows, Space   left joystick        P           pause
  Y G H J, F      right joystick       . and ,     a frame forward, a frame back
  F1, F2          select, reset        Backspace   rewind (hold)
  F3, F4          colour, B&W          Tab         fast forward (hold)
  F5, F6          left A, B            F12         screenshot
  F7, F8          right A, B           Alt+P       phosphor on or off
  Ctrl+R          rebuild and restart  Alt+Enter   full screen
  Esc             quit)");
    command.action([options] { return run_game(*options); });
}

}  // namespace woodgrain::cli
