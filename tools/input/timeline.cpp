#include "tools/input/timeline.h"

#include <algorithm>

namespace woodgrain::tools {

Timeline::Timeline(emu::Console console, InputScript opening)
    : console_(std::move(console)), script_(std::move(opening)), opening_end_(script_.last_frame()) {
    checkpoints_.push_back({frame(), console_.save()});
}

void Timeline::advance(const emu::Controls& held) {
    const FrameNumber before = frame();
    add_to_script(held);
    endless_frame_.reset();
    try {
        play_frame(console_, script_);
    } catch (const emu::EmulationError& error) {
        if (error.kind() == emu::EmulationError::Kind::no_frame)
            endless_frame_ = console_.is_past_start_up() ? before + 1 : 0;
        return_to(before);
        throw;
    }
    if (frame() % frames_between_states != 0) return;
    checkpoints_.push_back({frame(), console_.save()});
    if (checkpoints_.size() > most_states) checkpoints_.pop_front();
}

void Timeline::add_to_script(const emu::Controls& held) {
    const FrameNumber next = frame() + 1;
    if (endless_frame_) {
        // So many changes have not helped, and each makes the next try longer.
        if (script_.later_controls.count(*endless_frame_) == InputScript::most_later_controls) {
            script_.later_controls.erase(*endless_frame_);
        }
        script_.add_later_controls(*endless_frame_, held);
    }
    if (next <= opening_end_ || endless_frame_ == next) return;
    script_.forget_after(frame());
    const emu::Controls last = script_.controls_at(next);
    if (const emu::Controls now = with_paddles_kept(held, last); now != last) script_.controls[next] = now;
}

void Timeline::rewind(FrameNumber frames) {
    endless_frame_.reset();
    const FrameNumber target = std::max({frame() - frames, checkpoints_.front().frame, FrameNumber{1}});
    if (target < frame()) return_to(target);
}

void Timeline::return_to(FrameNumber target) {
    while (checkpoints_.back().frame > target) checkpoints_.pop_back();
    console_.restore(checkpoints_.back().state);
    while (frame() < target) play_frame(console_, script_);
}

InputScript Timeline::played() const { return script_.played_by(console_); }

}  // namespace woodgrain::tools
