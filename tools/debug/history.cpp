#include "tools/debug/history.h"

#include <algorithm>

namespace woodgrain::tools {
namespace {

constexpr std::size_t most_recent_states = 2 * History::frames_between_states;

// A console runs by whole frames, and only an exception from its observer leaves it in the middle of one.
struct StopInMidFrame {};

}  // namespace

History::History(const Play& play, const SourceMap& source, bool with_sound)
    : source_(source),
      console_(play.power_on(with_sound)),
      script_(play.script),
      opening_end_(std::max(script_.last_frame(), play.test_frames.value_or(0))) {
    console_.observe(this);
    keep_state(0);
}

bool History::play(FrameNumber frame, Visitor& visitor, std::int64_t last_tick) {
    go_to_start(frame);
    return play_on(frame, &visitor, last_tick);
}

void History::go_to(Moment moment) {
    if (moment == now_) return;
    go_to_start(moment.frame);
    if (moment.tick > 0) play_on(moment.frame, nullptr, moment.tick);
}

void History::go_to_start(FrameNumber frame) {
    const auto& [kept_frame, kept] = *std::prev(states_.upper_bound(frame));
    FrameNumber from = kept_frame;
    const State* state = &kept;
    for (const auto& [recent_frame, recent] : recent_states_) {
        if (recent_frame <= from || recent_frame > frame) continue;
        from = recent_frame;
        state = &recent;
    }
    console_.restore(state->console);
    stack_ = state->stack;
    for (; from < frame; ++from) play_on(from, nullptr, Moment::end_of_frame);
    now_ = {frame, 0};
}

bool History::play_on(FrameNumber frame, Visitor* visitor, std::int64_t last_tick) {
    now_ = {frame, 0};
    last_begun_ = std::max(last_begun_, frame);
    frame_start_ = console_.cycles();
    last_scanlines_ = console_.scanlines();
    visitor_ = visitor;
    last_tick_ = last_tick;
    make_edits();
    try {
        frame == 0 ? play_start_up(console_, script_) : play_frame(console_, script_);
    } catch (const StopInMidFrame&) {
        return false;
    }
    now_.tick = Moment::end_of_frame;
    visitor_ = nullptr;
    make_edits();
    keep_state(frame + 1);
    return true;
}

void History::executed(const emu::ExecutedInstruction& instruction) {
    if (now_.tick == 0 || instruction.start == emu::Cycles{}) {
        // A test may switch the console off and on.
        if (instruction.start == emu::Cycles{}) stack_ = {};
        frame_start_ = instruction.start;
        if (visitor_ != nullptr) visitor_->memory_was_set();
    }
    stack_.follow(instruction, console_, source_);
    const bool is_shown = visitor_ != nullptr && !stack_.is_drawing();

    pass_tick();
    const bool is_written = visitor_ != nullptr && instruction.written;
    if (((is_shown || is_written) && visitor_->after_instruction(instruction)) || now_.tick == last_tick_)
        throw StopInMidFrame();

    stack_.enter_next();
    pass_tick();
    if ((is_shown && visitor_->before_instruction()) || now_.tick == last_tick_) throw StopInMidFrame();
}

void History::pass_tick() {
    if (++now_.tick != next_edit_tick_) return;
    make_edits();
    if (visitor_ != nullptr) visitor_->memory_was_set();
}

void History::make_edits() {
    auto [edit, next] = edits_.equal_range(now_);
    for (; edit != next; ++edit) make_poke(console_, edit->second);
    next_edit_tick_ = next != edits_.end() && next->first.frame == now_.frame ? next->first.tick : Moment::end_of_frame;
}

void History::keep_state(FrameNumber frame) {
    const State state{console_.save(), stack_};
    if (std::ranges::none_of(recent_states_, [&](const auto& recent) { return recent.first == frame; }))
        recent_states_.emplace_back(frame, state);
    if (recent_states_.size() > most_recent_states) recent_states_.pop_front();
    if (frame % frames_between_states == 0) states_.try_emplace(frame, state);
    if (states_.size() > most_states) thin_out_states();
}

// Drops the state that leaves the smallest gap for its distance from now. Playing through a gap fills it again.
void History::thin_out_states() {
    auto least_missed = states_.end();
    double least_loss = std::numeric_limits<double>::max();
    for (auto state = std::next(states_.begin()); std::next(state) != states_.end(); ++state) {
        const auto gap = static_cast<double>(std::next(state)->first - std::prev(state)->first);
        const double loss = gap / static_cast<double>(std::abs(state->first - now_.frame) + 1);
        if (loss >= least_loss) continue;
        least_loss = loss;
        least_missed = state;
    }
    states_.erase(least_missed);
}

void History::hold(FrameNumber frame, const emu::Controls& held) {
    if (frame <= std::max(last_begun_, opening_end_)) return;
    const emu::Controls last = script_.controls_at(frame);
    if (const emu::Controls kept = with_paddles_kept(held, last); kept != last) script_.controls[frame] = kept;
}

void History::hold_later(FrameNumber frame, const emu::Controls& held) {
    // So many changes have not helped, and each makes the next try longer.
    if (script_.later_controls.count(frame) == InputScript::most_later_controls) script_.later_controls.erase(frame);
    script_.add_later_controls(frame, held);
}

void History::edit(const std::vector<Poke>& pokes) {
    edits_.erase(edits_.upper_bound(now_), edits_.end());
    states_.erase(states_.upper_bound(now_.frame), states_.end());
    std::erase_if(recent_states_, [&](const auto& recent) { return recent.first > now_.frame; });
    script_.forget_after(std::max(now_.frame, opening_end_));
    last_begun_ = now_.frame;
    for (const Poke& poke : pokes) {
        edits_.emplace(now_, poke);
        make_poke(console_, poke);
    }
}

}  // namespace woodgrain::tools
