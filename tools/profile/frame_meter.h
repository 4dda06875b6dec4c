// Charges each instruction of a frame to a line of the program.
//
// A library routine is charged to the line that called it. Time in the kernel is charged to nobody, but its wait for
// the timer is measured: what the program used and what the kernel then waited out add up to what it allows. So
// nothing here knows any one kernel, and the figure follows the game's own options.
#pragma once

#include <vector>

#include "emu/console/console.h"
#include "tools/input/input_script.h"
#include "tools/profile/statement_tracker.h"

namespace woodgrain::tools {

// One of the two periods of a frame in which the program runs.
struct Period {
    emu::Cycles used;
    emu::Cycles spare;
};

struct LineCost {
    std::uint32_t line = 0;  // in CodeMap::lines
    emu::Cycles cycles;
};

struct FrameCost {
    FrameNumber frame = 0;
    int scanlines = 0;
    bool drawn_by_kernel = false;  // rather than by the program's own assembly, as title screens are
    Period main;                   // from one drawscreen to the next
    Period vblank;
    std::vector<LineCost> lines;  // dearest first
};

// Observes a console for as long as it lives.
class FrameMeter : public emu::InstructionObserver {
public:
    // The console must be between frames.
    FrameMeter(emu::Console& console, const CodeMap& map);
    FrameMeter(const FrameMeter&) = delete;
    FrameMeter& operator=(const FrameMeter&) = delete;
    ~FrameMeter() override { console_.observe(nullptr); }

    // Runs the next frame. Throws EmulationError.
    FrameCost measure_frame(const InputScript& script);

    void executed(const emu::ExecutedInstruction& instruction) override;

private:
    enum class Owner { kernel, main, vblank, minikernel };

    void change_owner(CodePlace place, bool is_program);
    void charge(const emu::ExecutedInstruction& instruction);
    void time_waiting(const emu::ExecutedInstruction& instruction);
    void start_frame();

    emu::Console& console_;
    const CodeMap& map_;
    StatementTracker statements_;
    Owner owner_ = Owner::kernel;
    std::uint32_t line_ = 0;
    std::uint8_t stack_pointer_ = 0xFF;
    std::uint8_t called_with_stack_ = 0;  // as vblank or the minikernel was entered

    FrameCost cost_;
    std::vector<emu::Cycles> line_cycles_;
    Period* last_period_ = nullptr;
    emu::Cycles last_period_end_;
    emu::ExecutedInstruction last_poll_;
    int instructions_since_poll_ = 0;
};

}  // namespace woodgrain::tools
