#include "tools/profile/profile.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace woodgrain::tools {
namespace {

// Kernels wait for the timer's top bit. After this long it has come round again, and a late kernel waits once more.
constexpr emu::Cycles timer_comes_round{128 * 64};

bool kept_time(const Period& period) { return period.spare > emu::Cycles{} && period.used < timer_comes_round; }

std::optional<emu::Cycles> median_of(const std::map<emu::Cycles, FrameNumber>& histogram) {
    FrameNumber total = 0;
    for (const auto& [cycles, count] : histogram) total += count;
    FrameNumber passed = 0;
    for (const auto& [cycles, count] : histogram) {
        passed += count;
        if (2 * passed >= total) return cycles;
    }
    return std::nullopt;
}

}  // namespace

void Usage::add(emu::Cycles cycles, FrameNumber frame) {
    total += cycles;
    if (cycles <= worst) return;
    worst = cycles;
    worst_frame = frame;
}

Profile::Profile(const CodeMap& map, emu::Tv tv)
    : map_(&map), tv_(tv), lines_(map.lines.size()), labels_(map.labels.size()) {}

void Profile::add(const FrameCost& frame) {
    add_length(frame);
    const auto badness = [](const FrameCost& cost) {
        return std::pair(cost.scanlines, cost.main.used + cost.vblank.used);
    };
    const auto place = std::ranges::upper_bound(worst_frames_, badness(frame), std::greater(), badness);
    if (std::cmp_less(place - worst_frames_.begin(), most_frames_kept)) worst_frames_.insert(place, frame);
    if (worst_frames_.size() > most_frames_kept) worst_frames_.pop_back();

    if (!frame.drawn_by_kernel) return;
    ++kernel_frames_;
    main_.add(frame.main.used, frame.frame);
    vblank_.add(frame.vblank.used, frame.frame);
    std::map<std::size_t, emu::Cycles> by_label;
    for (const LineCost& line : frame.lines) {
        lines_[line.line].add(line.cycles, frame.frame);
        by_label[map_->lines[line.line].label] += line.cycles;
    }
    for (const auto& [label, cycles] : by_label) labels_[label].add(cycles, frame.frame);
}

void Profile::add_length(const FrameCost& frame) {
    FramesOfOneLength& length = lengths_[frame.scanlines];
    if (std::cmp_less(length.frames.count++, most_frames_named)) length.frames.first.push_back(frame.frame);
    const bool has_vblank = frame.vblank.used > emu::Cycles{};
    if (!kept_time(frame.main) || (has_vblank && !kept_time(frame.vblank))) return;
    ++length.on_time;
    ++length.main_allowed[frame.main.used + frame.main.spare];
    if (has_vblank) ++length.vblank_allowed[frame.vblank.used + frame.vblank.spare];
}

int Profile::usual_scanlines() const {
    const auto commonest =
        std::ranges::max_element(lengths_, {}, [](const auto& entry) { return entry.second.on_time; });
    if (commonest != lengths_.end() && commonest->second.on_time > 0) return commonest->first;
    return tv_ == emu::Tv::pal ? 312 : 262;
}

Profile::Allowance Profile::allowance() const {
    const auto usual = lengths_.find(usual_scanlines());
    if (usual == lengths_.end()) return {};
    return {median_of(usual->second.main_allowed), median_of(usual->second.vblank_allowed)};
}

Profile::FrameList Profile::long_frames() const {
    return frames_with_lengths(usual_scanlines() + 1, std::numeric_limits<int>::max());
}

Profile::FrameList Profile::short_frames() const { return frames_with_lengths(0, usual_scanlines() - 1); }

Profile::FrameList Profile::frames_with_lengths(int least, int most) const {
    FrameList list;
    for (const auto& [scanlines, length] : lengths_) {
        if (scanlines < least || scanlines > most) continue;
        list.count += length.frames.count;
        list.first.insert(list.first.end(), length.frames.first.begin(), length.frames.first.end());
    }
    std::ranges::sort(list.first);
    list.first.resize(std::min(list.first.size(), most_frames_named));
    return list;
}

}  // namespace woodgrain::tools
