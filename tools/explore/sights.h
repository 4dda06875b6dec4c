// What a frame shows of a game's progress, as small numbers. The search goes where it has not yet seen one.
//
// A sight is one value of one subject: a run of the program's code, how often that ran in the frame, how little time
// the frame had to spare, or a byte of RAM.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/session/game.h"

namespace woodgrain::tools {

using Sight = std::uint32_t;

class SightCollector {
public:
    // Each byte of RAM is a subject, from `first_byte` on.
    enum Subject : std::size_t { code, repeats, spare_time, first_byte };

    SightCollector(const Game& game, const emu::Console& console);

    void executed(const emu::ExecutedInstruction& instruction);
    void start_frame();
    // Of the frame that has just ended.
    const std::vector<Sight>& sights();

    std::size_t sight_count() const { return starts_.back(); }
    std::size_t subject_count() const { return starts_.size() - 1; }
    std::size_t subject_of(Sight sight) const;

private:
    const CodeMap& map_;
    const emu::Console& console_;
    std::vector<emu::Address> bytes_;
    std::vector<Sight> starts_;                // by subject, and then the end
    std::vector<std::uint32_t> instructions_;  // that ran in this frame, by CodeMap::origins
    std::vector<std::uint32_t> origins_run_;
    std::optional<emu::Cycles> program_ended_;
    std::vector<Sight> sights_;
};

}  // namespace woodgrain::tools
