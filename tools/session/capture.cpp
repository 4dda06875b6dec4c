#include "tools/session/capture.h"

#include <fmt/core.h>

#include "support/file_reader.h"
#include "tools/media/gif.h"
#include "tools/media/phosphor.h"
#include "tools/media/png.h"
#include "tools/media/state_json.h"
#include "tools/media/wav.h"
#include "tools/regress/test_file.h"

namespace woodgrain::tools {
namespace {

class Capture {
public:
    Capture(const Play& play, FrameNumber frames, const CaptureRequest& request)
        : play_(play), frames_(frames), request_(request), console_(play.power_on(!request.wav.empty())) {}

    Files run(const FrameCallback& on_frame, const std::function<void(emu::Console&)>& on_power_on) {
        if (on_power_on) on_power_on(console_);
        for (FrameNumber frame = 1; frame <= frames_; ++frame) {
            play_.run_frame(console_);
            keep_frame(frame);
            on_frame(console_);
        }
        if (!request_.wav.empty()) files_[request_.wav] = encode_wav(sound_, emu::samples_per_second(console_.tv()));
        if (!request_.gif.empty()) files_[request_.gif] = gif_.finish();
        if (!request_.screenshot.empty()) files_[request_.screenshot] = screenshot_png(picture());
        if (!request_.test.empty()) keep_test();
        return std::move(files_);
    }

private:
    void keep_frame(FrameNumber frame) {
        if (!request_.test.empty()) recording_.add_frame(console_);
        if (request_.dumped_frames.contains(frame)) keep_dump(frame);
        const bool feeds_screenshot = !request_.screenshot.empty() && frame + Phosphor::frames_remembered > frames_;
        const bool feeds_gif = !request_.gif.empty() && frame + Phosphor::frames_remembered > request_.first_frame;
        if (feeds_screenshot || feeds_gif) phosphor_.add(frame_image(console_));

        if (frame < request_.first_frame) return;
        if (!request_.gif.empty()) gif_.add(picture(), seconds_of_frame(console_));
        if (!request_.wav.empty()) keep_sound();
    }

    Image picture() const { return request_.is_sharp ? frame_image(console_) : phosphor_.picture(); }

    void keep_dump(FrameNumber frame) {
        files_[request_.dump_path(frame, ".png")] = encode_png(frame_image(console_));
        files_[request_.dump_path(frame, ".json")] = state_json(console_);
    }

    // A frame may last seconds, so the limit on frames is not enough.
    void keep_sound() {
        const auto samples = console_.audio();
        sound_.insert(sound_.end(), samples.begin(), samples.end());
        if (std::ssize(sound_) > std::int64_t{2} * 3600 * emu::samples_per_second(console_.tv())) {
            throw InputError(Diagnostic::about_file(request_.wav, "the sound would be over two hours long"));
        }
    }

    void keep_test() {
        files_[request_.test] = recording_.test_text(request_.test_setting, play_.script, play_.game.symbols, console_);
        files_[request_.test_snapshot_path()] = encode_png(frame_image(console_));
    }

    const Play& play_;
    FrameNumber frames_;
    const CaptureRequest& request_;
    emu::Console console_;
    Phosphor phosphor_;
    GifWriter gif_;
    Recording recording_;
    std::vector<std::int16_t> sound_;
    Files files_;
};

}  // namespace

std::string CaptureRequest::dump_path(FrameNumber frame, std::string_view extension) const {
    return join_path(dump_folder, fmt::format("frame-{}{}", frame, extension));
}

std::string CaptureRequest::test_snapshot_path() const { return snapshot_path(test, Recording::snapshot_name); }

Files capture(const Play& play, FrameNumber frames, const CaptureRequest& request, const FrameCallback& on_frame,
              const std::function<void(emu::Console&)>& on_power_on) {
    return Capture(play, frames, request).run(on_frame, on_power_on);
}

std::string screenshot_png(const Image& frame) {
    return encode_png(at_tv_proportions(frame, screenshot_rows_per_scanline));
}

}  // namespace woodgrain::tools
