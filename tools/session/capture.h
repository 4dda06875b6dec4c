// Runs a play flat out, and makes files of it in memory: a test, a clip, sound, a screenshot and dumps of frames.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "tools/media/image.h"
#include "tools/regress/recording.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

// The strings name the files, and are empty for those that are not wanted.
struct CaptureRequest {
    // Clips are made in memory; this is an hour of NTSC.
    static constexpr FrameNumber longest_clip = 216'000;

    FrameNumber first_frame = 1;  // of the GIF and the WAV
    std::set<FrameNumber> dumped_frames;
    std::string dump_folder;
    std::string wav;
    std::string gif;
    std::string screenshot;
    std::string test;
    Recording::Setting test_setting;
    bool is_sharp = false;  // no phosphor blending

    std::string dump_path(FrameNumber frame, std::string_view extension) const;
    std::string test_snapshot_path() const;
};

// Each file's content, by its path.
using Files = std::map<std::string, std::string>;

// `on_power_on` may attach an observer to the console. Throws InputError.
Files capture(const Play& play, FrameNumber frames, const CaptureRequest& request, const FrameCallback& on_frame,
              const std::function<void(emu::Console&)>& on_power_on = {});

std::string screenshot_png(const Image& frame);

}  // namespace woodgrain::tools
