// A game being played by hand, a frame at a time, forwards and back. The caller supplies the pace, the controls and
// the screen.
#pragma once

#include <optional>

#include "tools/input/timeline.h"
#include "tools/media/phosphor.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

class Session {
public:
    // Powers on, with sound. The play's script runs first. Throws InputError.
    explicit Session(Play play);

    // Runs a frame, unless the game has crashed or is waiting for other controls, and says whether it did.
    bool advance(const emu::Controls& held);
    // A crash is undone too.
    void rewind(FrameNumber frames);

    const Game& game() const { return play_.game; }
    const emu::Console& console() const { return timeline_.console(); }
    FrameNumber frame() const { return timeline_.frame(); }
    const std::optional<Diagnostic>& crash() const { return crash_; }
    // Frame 1 must have run.
    Image picture(bool is_sharp) const;
    // What leads from power-on to the present frame.
    Play played() const;

private:
    void stop(const emu::EmulationError& error, const emu::Controls& held);
    void carry_on();

    Play play_;
    Timeline timeline_;
    Phosphor phosphor_;
    std::optional<Diagnostic> crash_;
    // A game that waits without drawing does not end its frame until the controls change.
    std::optional<emu::Controls> stuck_with_;
};

}  // namespace woodgrain::tools
