// Watches a running game for writes to some of its variables, and tells which line made each.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/profile/line_tracker.h"
#include "tools/regress/probe.h"
#include "tools/session/game.h"

namespace woodgrain::tools {

struct Write {
    std::size_t variable = 0;  // among those watched
    FrameNumber frame = 0;
    double before = 0;
    double after = 0;                         // the same, if it changed nothing
    std::optional<std::uint32_t> line;        // in CodeMap::lines; none in a ROM or in the start-up code
    std::optional<emu::Address> instruction;  // none if it came from outside, as from a test's `set`
};

// The same for all the mirrors of a byte, and for both ports of a Superchip's.
std::optional<int> cell_at(emu::Address address, bool has_superchip);

// The write's line, unless the compiler wrote that code.
std::optional<std::uint32_t> authors_line(const Write& write, const Game& game);

// Such as "game.bas:41", "$F0A2" or "the test".
std::string writer_name(const Write& write, const Game& game);

class WriteWatcher : public emu::InstructionObserver {
public:
    // It does not attach itself. A line that writes a value of several bytes makes one Write, not one for each.
    WriteWatcher(const Game& game, const emu::Console& console, const std::vector<NamedProbe>& variables,
                 std::function<void(const Write&)> on_write);

    void executed(const emu::ExecutedInstruction& instruction) override;

private:
    struct Watched {
        Probe probe;
        std::vector<emu::Address> bytes;
        double value = 0;
        std::optional<Write> unfinished;
    };

    bool is_written(const Watched& watched, emu::Address address) const;
    void note(Watched& watched, Write write);
    void finish(Watched& watched);

    const emu::Console& console_;
    LineTracker lines_;
    std::function<void(const Write&)> on_write_;
    std::vector<Watched> watched_;
    bool has_superchip_;
    FrameNumber frame_;  // that is running
    bool is_starting_frame_ = true;
};

}  // namespace woodgrain::tools
