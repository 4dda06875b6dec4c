#include "apps/cli/running.h"

#include "apps/cli/command_line.h"
#include "apps/cli/paths.h"

namespace woodgrain::cli {

void check_play_files(const tools::PlayRequest& request) {
    if (has_extension(request.game, ".wgtest") && !request.input.empty()) {
        throw UsageError("a .wgtest file has its own input, so --input cannot be added");
    }
    check_input(request.game);
    if (!request.input.empty()) check_input(request.input);
}

Outputs capture_outputs(const RunOptions& options) {
    const tools::CaptureRequest& capture = options.capture;
    Outputs outputs(options.force);
    outputs.protect({options.play.request.game, options.play.request.input, options.play.build.dpc_driver});
    if (!capture.test.empty()) {
        if (!has_extension(capture.test, ".wgtest")) throw UsageError("the file after --record must end in .wgtest");
        outputs.add(capture.test, OutputKind::source);
        outputs.add(capture.test_snapshot_path(), OutputKind::frame);
    }
    outputs.add(capture.wav, OutputKind::sound);
    outputs.add(capture.gif, OutputKind::clip);
    outputs.add(capture.screenshot, OutputKind::screenshot);
    for (const tools::FrameNumber frame : capture.dumped_frames) {
        for (const char* extension : {".png", ".json"})
            outputs.add(capture.dump_path(frame, extension), OutputKind::frame);
    }
    return outputs;
}

void describe_game_for_test(const tools::Play& play, tools::CaptureRequest& request) {
    if (request.test.empty()) return;
    const auto named_in_test = [&](const std::string& path) {
        std::string relative = path_from(folder_of(request.test), path);
        if (tools::test_can_name(relative)) return relative;
        throw InputError({.message = "a test cannot spell this name",
                          .hint = "it must be UTF-8, with no backslash, quotation mark or control character",
                          .file = path});
    };
    request.test_setting = {.game = named_in_test(play.game.path),
                            .console = play.console,
                            .definitions = play.game.definitions,
                            .converted_tv = play.game.converted_tv};
    for (const std::string& include : play.game.include_folders) {
        request.test_setting.include_folders.push_back(named_in_test(include));
    }
}

}  // namespace woodgrain::cli
