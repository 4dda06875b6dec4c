// Runs a play flat out, and keeps what was asked for. Files are written together at the end, and only on success.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "apps/cli/play.h"
#include "tools/media/phosphor.h"

namespace woodgrain::cli {

struct CaptureOptions {
    // Clips are made in memory; this is an hour of NTSC.
    static constexpr tools::FrameNumber longest_clip = 216'000;

    tools::FrameNumber first_frame = 1;  // of the GIF, the WAV and the trace
    std::set<tools::FrameNumber> dumped_frames;
    std::string dump_folder;
    std::string wav;
    std::string gif;
    std::string screenshot;
    std::string record;
    std::vector<std::string> trace;
    bool hash = false;
    bool sharp = false;  // no phosphor blending

    // Those that the options name.
    std::vector<std::string> files() const;
    // Throws InputError, before any play is wasted, if saving would fail or overwrite one of the game's own files.
    void check_against(const Play& play, const LoadLog& log) const;
};

// Throws InputError.
void capture(const Play& play, tools::FrameNumber frames, const CaptureOptions& options);

std::string screenshot_png(const tools::Image& frame);

// How long a TV would show the console's last frame.
double seconds_of_frame(const emu::Console& console);

}  // namespace woodgrain::cli
