#include "emu/input/timeline.h"

#include <algorithm>

namespace woodgrain::emu {

Timeline::Timeline(Console console, InputScript opening)
    : console_(std::move(console)), script_(std::move(opening)), opening_end_(script_.last_frame()) {
    checkpoints_.push_back({frame(), console_.save()});
}

void Timeline::advance(const Controls& held) {
    const FrameNumber before = frame();
    if (before >= opening_end_) {
        script_.forget_after(before);
        const Controls last = script_.controls_at(before);
        if (const Controls now = with_paddles_kept(held, last); now != last) script_.controls[before + 1] = now;
    }
    try {
        play_frame(console_, script_);
    } catch (const EmulationError&) {
        return_to(before);
        throw;
    }
    if (frame() % frames_between_states != 0) return;
    checkpoints_.push_back({frame(), console_.save()});
    if (checkpoints_.size() > most_states) checkpoints_.pop_front();
}

void Timeline::rewind(FrameNumber frames) {
    const FrameNumber target = std::max({frame() - frames, checkpoints_.front().frame, FrameNumber{1}});
    if (target < frame()) return_to(target);
}

void Timeline::return_to(FrameNumber target) {
    while (checkpoints_.back().frame > target) checkpoints_.pop_back();
    console_.restore(checkpoints_.back().state);
    while (frame() < target) play_frame(console_, script_);
}

InputScript Timeline::played() const {
    InputScript script = script_;
    script.forget_after(frame());
    return script;
}

}  // namespace woodgrain::emu
