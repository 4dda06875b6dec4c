#include "tools/session/session.h"

#include <utility>

namespace woodgrain::tools {

Session::Session(Play play) : play_(std::move(play)), timeline_(play_.power_on(/*with_sound=*/true), play_.script) {}

bool Session::advance(const emu::Controls& held) {
    if (stuck_with_ ? stuck_with_ == held : crash_.has_value()) return false;
    try {
        timeline_.advance(held);
    } catch (const emu::EmulationError& error) {
        stop(error, held);
        return false;
    }
    carry_on();
    return true;
}

void Session::rewind(FrameNumber frames) {
    if (frame() == 0) return;
    timeline_.rewind(frames);
    carry_on();
}

Image Session::picture(bool is_sharp) const { return is_sharp ? frame_image(console()) : phosphor_.picture(); }

Play Session::played() const { return {play_.game, play_.console, timeline_.played()}; }

void Session::stop(const emu::EmulationError& error, const emu::Controls& held) {
    const bool may_be_waiting = error.kind() == emu::EmulationError::Kind::no_frame;
    stuck_with_ = may_be_waiting ? std::optional(held) : std::nullopt;
    // Many games draw nothing for as long as reset is held, which is no fault.
    if (!crash_ && !(may_be_waiting && is_pressing(held))) crash_ = game().describe_crash(error, frame() + 1, held);
}

void Session::carry_on() {
    crash_.reset();
    stuck_with_.reset();
    phosphor_.add(frame_image(console()));
}

}  // namespace woodgrain::tools
