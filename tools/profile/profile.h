// The frames of a run added up. Its size depends on the program, not on the number of frames.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tools/profile/frame_meter.h"

namespace woodgrain::tools {

struct Usage {
    emu::Cycles total;
    emu::Cycles worst;
    FrameNumber worst_frame = 0;

    void add(emu::Cycles cycles, FrameNumber frame);
};

class Profile {
public:
    static constexpr std::size_t most_frames_kept = 3;
    static constexpr std::size_t most_frames_named = 10;

    // What the kernel gives each period, if a frame that kept time showed it.
    struct Allowance {
        std::optional<emu::Cycles> main;
        std::optional<emu::Cycles> vblank;
    };
    struct FrameList {
        FrameNumber count = 0;
        std::vector<FrameNumber> first;  // up to `most_frames_named`
    };

    Profile(const CodeMap& map, emu::Tv tv);

    void add(const FrameCost& frame);

    // Frames that the program drew itself are left out of the cycles, since all their time would count as its own.
    FrameNumber kernel_frames() const { return kernel_frames_; }
    const Usage& main() const { return main_; }
    const Usage& vblank() const { return vblank_; }
    const std::vector<Usage>& lines() const { return lines_; }
    const std::vector<Usage>& labels() const { return labels_; }

    // The commonest length among frames that kept time, or the TV's standard if none did.
    int usual_scanlines() const;
    Allowance allowance() const;
    FrameList long_frames() const;
    FrameList short_frames() const;
    // Longest first, then dearest.
    const std::vector<FrameCost>& worst_frames() const { return worst_frames_; }

private:
    using Histogram = std::map<emu::Cycles, FrameNumber>;
    struct FramesOfOneLength {
        FrameList frames;
        FrameNumber on_time = 0;
        Histogram main_allowed;
        Histogram vblank_allowed;
    };

    void add_length(const FrameCost& frame);
    FrameList frames_with_lengths(int least, int most) const;

    const CodeMap* map_;
    emu::Tv tv_;
    FrameNumber kernel_frames_ = 0;
    Usage main_;
    Usage vblank_;
    std::vector<Usage> lines_;
    std::vector<Usage> labels_;
    std::map<int, FramesOfOneLength> lengths_;
    std::vector<FrameCost> worst_frames_;
};

}  // namespace woodgrain::tools
