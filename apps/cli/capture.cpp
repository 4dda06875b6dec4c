#include "apps/cli/capture.h"

#include <fmt/core.h>

#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "apps/cli/platform.h"
#include "apps/cli/progress.h"
#include "apps/cli/trace.h"
#include "support/disk.h"
#include "support/file_reader.h"
#include "tools/media/frame_hash.h"
#include "tools/media/gif.h"
#include "tools/media/png.h"
#include "tools/media/state_json.h"
#include "tools/media/wav.h"
#include "tools/regress/recording.h"

namespace woodgrain::cli {
namespace {

constexpr int screenshot_rows_per_scanline = 3;

std::string dump_path(const CaptureOptions& options, tools::FrameNumber frame, std::string_view kind) {
    return join_path(options.dump_folder, fmt::format("frame-{}.{}", frame, kind));
}

std::string recorded_snapshot_path(const CaptureOptions& options) {
    return tools::snapshot_path(options.record, tools::Recording::snapshot_name);
}

tools::Recording::Setting recording_setting(const Play& play, const std::string& test_path) {
    const auto named_in_test = [&](const std::string& path) {
        std::string relative = path_from(folder_of(test_path), path);
        if (tools::test_can_name(relative)) return relative;
        throw InputError({.message = "a test cannot spell this name",
                          .hint = "it must be UTF-8, with no backslash, quotation mark or control character",
                          .file = path});
    };
    tools::Recording::Setting setting{.game = named_in_test(play.game.source.path), .console = play.console};
    for (const std::string& include : play.game.source.flags.include_folders) {
        setting.include_folders.push_back(named_in_test(include));
    }
    return setting;
}

class Capture {
public:
    Capture(const Play& play, tools::FrameNumber frames, const CaptureOptions& options)
        : play_(play), frames_(frames), options_(options), console_(start_console()) {
        if (!options.trace.empty()) trace_.emplace(options.trace, play.game.symbols, console_.tv());
    }

    void run() {
        Progress progress(frames_, "frames");
        const bool rows_show_progress = trace_ && is_terminal(stdout);
        for (tools::FrameNumber frame = 1; frame <= frames_; ++frame) {
            play_.run_frame(console_);
            keep_frame(frame);
            if (!rows_show_progress) progress.show(frame);
        }
    }

    void finish() {
        if (!options_.wav.empty())
            keep(options_.wav, tools::encode_wav(sound_, emu::samples_per_second(console_.tv())));
        if (!options_.gif.empty()) keep(options_.gif, gif_.finish());
        if (!options_.screenshot.empty()) keep(options_.screenshot, screenshot_png(picture()));
        if (!options_.record.empty()) keep_recording();
        std::vector<OutputFile> outputs;
        outputs.reserve(files_.size());
        for (const auto& [path, content] : files_) outputs.push_back({path, content});
        write_files(outputs);
        if (options_.hash) fmt::print("{:016x}\n", hash_.value());
    }

private:
    emu::Console start_console() const {
        emu::ConsoleOptions console = play_.console;
        console.sound = !options_.wav.empty();
        return power_on(play_.game, console);
    }

    void keep_frame(tools::FrameNumber frame) {
        if (options_.hash) hash_.add(console_.pixels());
        if (!options_.record.empty()) recording_.add_frame(console_);
        if (options_.dumped_frames.contains(frame)) keep_dump(frame);
        const bool feeds_screenshot =
            !options_.screenshot.empty() && frame + tools::Phosphor::frames_remembered > frames_;
        const bool feeds_gif =
            !options_.gif.empty() && frame + tools::Phosphor::frames_remembered > options_.first_frame;
        if (feeds_screenshot || feeds_gif) phosphor_.add(tools::frame_image(console_));

        if (frame < options_.first_frame) return;
        if (trace_) trace_->print_row(console_);
        if (!options_.gif.empty()) gif_.add(picture(), seconds_of_frame(console_));
        if (!options_.wav.empty()) keep_sound();
    }

    tools::Image picture() const { return options_.sharp ? tools::frame_image(console_) : phosphor_.picture(); }

    void keep_dump(tools::FrameNumber frame) {
        keep(dump_path(options_, frame, "png"), tools::encode_png(tools::frame_image(console_)));
        keep(dump_path(options_, frame, "json"), tools::state_json(console_));
    }

    // A frame may last seconds, so the limit on frames is not enough.
    void keep_sound() {
        const auto samples = console_.audio();
        sound_.insert(sound_.end(), samples.begin(), samples.end());
        if (std::ssize(sound_) > std::int64_t{2} * 3600 * emu::samples_per_second(console_.tv())) {
            throw InputError(Diagnostic::about_file(options_.wav, "the sound would be over two hours long"));
        }
    }

    void keep_recording() {
        const tools::Recording::Setting setting = recording_setting(play_, options_.record);
        keep(options_.record, recording_.test_text(setting, play_.script, play_.game.symbols, console_));
        keep(recorded_snapshot_path(options_), tools::encode_png(tools::frame_image(console_)));
    }

    void keep(const std::string& path, std::string content) { files_.emplace_back(path, std::move(content)); }

    const Play& play_;
    tools::FrameNumber frames_;
    const CaptureOptions& options_;
    emu::Console console_;
    std::optional<Trace> trace_;
    tools::FrameHash hash_;
    tools::Phosphor phosphor_;
    tools::GifWriter gif_;
    tools::Recording recording_;
    std::vector<std::int16_t> sound_;
    std::vector<std::pair<std::string, std::string>> files_;
};

}  // namespace

std::vector<std::string> CaptureOptions::files() const {
    std::vector<std::string> paths = {wav, gif, screenshot, record};
    std::erase(paths, "");
    return paths;
}

void CaptureOptions::check_against(const Play& play, const LoadLog& log) const {
    std::vector<std::string> outputs = files();
    for (const tools::FrameNumber frame : dumped_frames) {
        for (const char* kind : {"png", "json"}) outputs.push_back(dump_path(*this, frame, kind));
    }
    if (!record.empty()) {
        outputs.push_back(recorded_snapshot_path(*this));
        recording_setting(play, record);  // only for what it refuses
    }
    protect_inputs(outputs, log.files);
}

void capture(const Play& play, tools::FrameNumber frames, const CaptureOptions& options) {
    Capture running(play, frames, options);
    running.run();
    running.finish();
}

std::string screenshot_png(const tools::Image& frame) {
    return tools::encode_png(tools::at_tv_proportions(frame, screenshot_rows_per_scanline));
}

double seconds_of_frame(const emu::Console& console) {
    return static_cast<double>(console.scanlines() * emu::cycles_per_scanline.count) /
           emu::cycles_per_second(console.tv());
}

}  // namespace woodgrain::cli
