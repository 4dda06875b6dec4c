#include "tools/debug/edits.h"

namespace woodgrain::tools {
namespace {

// Observes only a frame that has edits, as that is several times slower.
class FrameEditor : private emu::InstructionObserver {
public:
    FrameEditor(emu::Console& console, const Edits& edits, FrameNumber frame)
        : console_(console), next_(edits.lower_bound({frame, 0})), end_(edits.lower_bound({frame + 1, 0})) {
        edit_up_to(0);
        if (next_ != end_) console_.observe(this);
    }
    FrameEditor(const FrameEditor&) = delete;
    FrameEditor& operator=(const FrameEditor&) = delete;
    ~FrameEditor() override { console_.observe(nullptr); }

    void edit_up_to(std::int64_t tick) {
        for (; next_ != end_ && next_->first.tick <= tick; ++next_) make_poke(console_, next_->second);
    }

private:
    void executed(const emu::ExecutedInstruction& /*instruction*/) override { edit_up_to(tick_ += 2); }

    emu::Console& console_;
    Edits::const_iterator next_;
    Edits::const_iterator end_;
    std::int64_t tick_ = 0;
};

}  // namespace

void play_edited_frame(emu::Console& console, const InputScript& script, const Edits& edits) {
    const auto play = [&](FrameNumber frame) {
        FrameEditor editor(console, edits, frame);
        frame == 0 ? play_start_up(console, script) : play_frame(console, script);
        editor.edit_up_to(Moment::end_of_frame);
    };
    if (!console.is_past_start_up()) play(0);
    play(console.frame_number() + 1);
}

}  // namespace woodgrain::tools
