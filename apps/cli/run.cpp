// `woodgrain run`: plays a game in a window, or with --frames runs it flat out with no display.
#include <fmt/core.h>

#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/paths.h"
#include "apps/cli/platform.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"
#include "tools/media/frame_hash.h"
#include "tools/session/trace.h"
#include "tools/session/writers.h"

namespace woodgrain::cli {
namespace {

struct RunArguments : RunOptions {
    std::optional<tools::FrameNumber> frames;
    std::vector<tools::FrameNumber> at;
    std::vector<std::string> writes;
    bool hash = false;
};

void check_frame_numbers(const tools::CaptureRequest& capture, tools::FrameNumber frames) {
    const auto check_reached = [&](std::string_view option, tools::FrameNumber frame) {
        if (frame > frames) throw UsageError(fmt::format("{} {} is after the last frame, {}", option, frame, frames));
    };
    for (const tools::FrameNumber frame : capture.dumped_frames) check_reached("--at", frame);
    check_reached("--from", capture.first_frame);
    constexpr tools::FrameNumber longest = tools::CaptureRequest::longest_clip;
    if (frames - capture.first_frame >= longest && !(capture.gif + capture.wav).empty()) {
        throw UsageError(
            fmt::format("a GIF or a WAV can have at most {} frames; choose them with --from and --frames", longest));
    }
}

void capture_play(const tools::Play& play, tools::FrameNumber frames, const RunArguments& options,
                  const Outputs& outputs) {
    std::optional<tools::WriteLog> log;
    if (!options.writes.empty())
        log.emplace(options.writes, play.game, play.power_on().tv(), options.capture.first_frame);
    std::optional<tools::WriteWatcher> watcher;
    const auto on_power_on = [&](emu::Console& console) {
        if (log) console.observe(&watcher.emplace(log->watch(console, print_line)));
    };
    std::optional<tools::Trace> trace;
    if (!options.trace.empty())
        print_line(trace.emplace(options.trace, play.game.symbols, play.power_on().tv()).heading());
    tools::FrameHash hash;
    Progress progress(frames, "frames");
    const bool rows_show_progress = (trace || log) && is_terminal(stdout);
    const auto on_frame = [&](const emu::Console& console) {
        if (options.hash) hash.add(console.pixels());
        if (trace && console.frame_number() >= options.capture.first_frame) print_line(trace->row(console));
        if (!rows_show_progress) progress.show(console.frame_number());
    };
    const tools::Files files = tools::capture(play, frames, options.capture, on_frame, on_power_on);
    progress.erase();
    outputs.write(files);
    if (options.hash) print_line(fmt::format("{:016x}", hash.value()));
}

ExitStatus run_frames(RunArguments& options, tools::FrameNumber frames) {
    tools::CaptureRequest& capture = options.capture;
    if (!options.at.empty() && capture.dump_folder.empty()) throw UsageError("--at needs --dump and a folder");
    capture.dumped_frames.insert(options.at.begin(), options.at.end());
    if (options.at.empty() && !capture.dump_folder.empty()) capture.dumped_frames = {frames};
    check_frame_numbers(capture, frames);
    check_play_files(options.play.request);
    if (!capture.dump_folder.empty()) make_folders(capture.dump_folder);
    Outputs outputs = capture_outputs(options);

    // A plain run gives the frames that Stella does. A recording must give those that `test` will.
    options.play.request.console.charge_arm_time = !capture.test.empty();
    tools::Loader loader(compiler_options(options.play.build));
    const std::optional<tools::Play> play = loader.load_play(options.play.request);
    report_all(loader.diagnostics().all());
    if (!play) return ExitStatus::failure;
    outputs.protect(loader.files_read());
    describe_game_for_test(*play, capture);
    capture_play(*play, frames, options, outputs);
    return ExitStatus::success;
}

ExitStatus run_game(RunArguments& options, const WindowPlayer& play_in_window) {
    if (options.frames && (options.watch || options.paddle)) {
        throw UsageError("--watch and --paddle are for the window, so they cannot go with --frames");
    }
    if (!options.savekey_file.empty() &&
        (options.frames || !options.capture.test.empty() || has_extension(options.play.request.game, ".wgtest") ||
         has_extension(options.play.request.input, ".wgtest"))) {
        throw UsageError("--savekey is for the window; with --frames, --record or a test, a SaveKey starts empty");
    }
    if (options.frames) return run_frames(options, *options.frames);
    if (options.hash || !options.at.empty() || !options.capture.dump_folder.empty()) {
        throw UsageError("--hash, --at and --dump need --frames");
    }
    if (!options.writes.empty()) throw UsageError("--writes needs --frames");
    return play_in_window(options);
}

void add_capture_options(CLI::App& command, RunArguments& options) {
    tools::CaptureRequest& capture = options.capture;
    command.add_option("--record", capture.test, "Save the play as a test that passes")->type_name("FILE.wgtest");
    command.add_option("--gif", capture.gif, "Save the play as a clip")->type_name("FILE");
    command.add_option("--wav", capture.wav, "Save the sound: mono, 16 bits, unfiltered")->type_name("FILE");
    command.add_option("--screenshot", capture.screenshot, "Save the last frame as a PNG at TV proportions")
        ->type_name("FILE");
    command.add_option("--trace", options.trace, "Print these variables for each frame, as CSV")
        ->type_name("NAME,...")
        ->allow_extra_args(false);
    command
        .add_option("--writes", options.writes, "Print each change to these variables, with its line (needs --frames)")
        ->type_name("NAME,...")
        ->allow_extra_args(false);
    command.add_option("--from", capture.first_frame, "Start --gif, --wav, --trace and --writes at this frame")
        ->transform(frame_number())
        ->type_name("N");
    command.add_flag("--no-phosphor", capture.is_sharp, "Show flicker as it is, without blending frames");
    command.add_option("--dump", capture.dump_folder, "Write frame-N.png and frame-N.json here (needs --frames)")
        ->type_name("DIR");
    command.add_option("--at", options.at, "The frames to dump (default: the last)")
        ->delimiter(',')
        ->transform(frame_number())
        ->type_name("N,...")
        ->allow_extra_args(false);
    command.add_flag("--hash", options.hash, "Print one hash over the pixels of every frame (needs --frames)");
    add_force_flag(command, options.force);
}

}  // namespace

Action define_run(CLI::App& command, const WindowPlayer& play_in_window) {
    const auto options = std::make_shared<RunArguments>();
    command.description("Play a game in a window, or run it for some frames with no display");
    add_play_options(command, options->play, "A .bas program, a ROM, or a .wgtest file to replay");
    command.add_option("--frames", options->frames, "Run this many frames flat out, with no window")
        ->transform(frame_number())
        ->type_name("N");
    command.add_flag("--watch", options->watch, "Rebuild and restart whenever the game's files are saved");
    command.add_option("--paddle", options->paddle, "The mouse turns this paddle, 0 to 3 (default: 0 with readpaddle)")
        ->transform(whole_number(0, 3))
        ->type_name("N");
    command.add_option("--savekey", options->savekey_file, "Plug in a SaveKey, and keep its contents in this file")
        ->type_name("FILE.dat");
    add_capture_options(command, *options);
    command.footer(R"(Keys:
  Arrows, Space   left joystick        P           pause
  Y G H J, F      right joystick       . and ,     a frame forward, a frame back
  F1, F2          select, reset        Backspace   rewind (hold)
  F3, F4          colour, B&W          Tab         fast forward (hold)
  F5, F6          left A, B            F12         screenshot
  F7, F8          right A, B           Alt+P       phosphor on or off
  Ctrl+R          rebuild and restart  Alt+Enter   full screen
  Esc             quit
  4, 6            a Genesis pad's second button, left and right
  1 2 3 to Z X C  left keypad          8 9 0 to , . /  right keypad)");
    return [options, play_in_window] { return run_game(*options, play_in_window); };
}

}  // namespace woodgrain::cli
