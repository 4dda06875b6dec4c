// A play that can be put at any moment of its past.
//
// Only the controls and the debugger's own edits are recorded, with a saved state every half second. A moment is
// reached by playing on from the state before it, so the past takes a bounded amount of memory.
#pragma once

#include <deque>
#include <map>

#include "tools/debug/call_stack.h"
#include "tools/debug/edits.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

// Is shown a frame as it plays, but for the kernel's instructions that write nothing. Each member says whether to stop.
class Visitor {
public:
    virtual ~Visitor() = default;
    virtual bool after_instruction(const emu::ExecutedInstruction& instruction) = 0;
    virtual bool before_instruction() = 0;
    // At the frame's start too, where a test sets variables.
    virtual void memory_was_set() = 0;
};

class History : private emu::InstructionObserver {
public:
    static constexpr FrameNumber frames_between_states = 30;
    static constexpr std::size_t most_states = 1250;  // ten minutes' worth; after that, distant ones are thinned out

    // Both must outlive it. Throws InputError.
    History(const Play& play, const SourceMap& source, bool with_sound);
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    Moment now() const { return now_; }
    const emu::Console& console() const { return console_; }
    const CallStack& stack() const { return stack_; }
    const InputScript& script() const { return script_; }
    const Edits& edits() const { return edits_; }
    emu::Cycles cycles_into_frame() const { return console_.cycles() - frame_start_; }
    int scanlines_of_last_frame() const { return last_scanlines_; }
    std::size_t state_count() const { return states_.size(); }

    // Plays a frame from its start, and says whether it came to the end. Throws EmulationError.
    bool play(FrameNumber frame, Visitor& visitor, std::int64_t last_tick = Moment::end_of_frame);
    // It must have been played before.
    void go_to(Moment moment);

    // The controls count only if that frame is yet to be played, and the play's own script is over.
    void hold(FrameNumber frame, const emu::Controls& held);
    // For a game that waits without drawing: these take over later in the frame.
    void hold_later(FrameNumber frame, const emu::Controls& held);
    // Sets memory now. What had followed this moment is forgotten.
    void edit(const std::vector<Poke>& pokes);

private:
    struct State {
        emu::SavedState console;
        CallStack stack;
    };

    void executed(const emu::ExecutedInstruction& instruction) override;
    void pass_tick();
    void make_edits();
    void go_to_start(FrameNumber frame);
    bool play_on(FrameNumber frame, Visitor* visitor, std::int64_t last_tick);
    void keep_state(FrameNumber frame);
    void thin_out_states();

    const SourceMap& source_;
    emu::Console console_;
    CallStack stack_;
    InputScript script_;
    FrameNumber opening_end_;
    FrameNumber last_begun_ = -1;
    Edits edits_;
    // Each is of the start of its frame.
    std::map<FrameNumber, State> states_;
    std::deque<std::pair<FrameNumber, State>> recent_states_;  // of every frame, so that most steps replay just one

    Moment now_;
    emu::Cycles frame_start_;
    int last_scanlines_ = 0;
    Visitor* visitor_ = nullptr;
    std::int64_t last_tick_ = 0;
    std::int64_t next_edit_tick_ = 0;
};

}  // namespace woodgrain::tools
