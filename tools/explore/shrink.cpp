#include "tools/explore/shrink.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace woodgrain::tools {
namespace {

using Simplification = void (*)(emu::Controls&);

constexpr std::array<Simplification, 10> simplifications = {
    [](emu::Controls& held) { held.joysticks[1] = {}; },
    [](emu::Controls& held) { held.switches = {.reset = held.switches.reset, .select = held.switches.select}; },
    [](emu::Controls& held) { held.switches.select = false; },
    [](emu::Controls& held) { held.switches.reset = false; },
    [](emu::Controls& held) { held.keypads = {}; },
    [](emu::Controls& held) { held.joysticks[0].fire2 = false; },
    [](emu::Controls& held) { held.joysticks[0].fire = false; },
    [](emu::Controls& held) { held.joysticks[0].up = held.joysticks[0].down = false; },
    [](emu::Controls& held) { held.joysticks[0].left = held.joysticks[0].right = false; },
    [](emu::Controls& held) { held.joysticks[1].fire = false; },
};

// Each pass works from the start of the route to its end. What lies before an edit is played only once.
class Shrinker {
public:
    Shrinker(Finding finding, const emu::SavedState& start, Referee& referee, FrameNumber last_frame,
             const std::function<void()>& on_progress)
        : best_(std::move(finding)),
          start_(start),
          referee_(referee),
          last_frame_(last_frame),
          on_progress_(on_progress),
          kept_state_(start) {}

    Finding run() {
        for (const Simplification simplify : simplifications) try_simpler(0, moves().size(), simplify);
        for (FrameNumber before = 0; before != frames_in(moves()) && has_time();) {
            before = frames_in(moves());
            for (std::size_t count = moves().size() / 2; count > 0; count /= 2) drop_moves(count);
            shorten_moves();
        }
        for (std::size_t move = 0; move < moves().size() && has_time(); ++move) {
            for (const Simplification simplify : simplifications) try_simpler(move, move + 1, simplify);
        }
        return std::move(best_);
    }

private:
    const Moves& moves() const { return best_.route.moves; }
    bool has_time() const { return referee_.frames_spent() < last_frame_; }
    Moves moves_from(std::size_t first) const {
        return {moves().begin() + static_cast<std::ptrdiff_t>(std::min(first, moves().size())), moves().end()};
    }

    // Where the bug is a matter of time, they can at least be replaced by a pause.
    void drop_moves(std::size_t count) {
        for (std::size_t first = 0; first + count <= moves().size() && has_time();) {
            Moves rest = moves_from(first + count);
            if (!rest.empty() && try_ending(first, rest)) continue;
            const Move pause{let_go(moves()[first].controls), frames_in(std::span(moves()).subspan(first, count))};
            rest.insert(rest.begin(), pause);
            const bool is_pause = count == 1 && pause.controls == moves()[first].controls;
            first += !is_pause && try_ending(first, rest) ? 1 : count;
        }
    }

    void shorten_moves() {
        for (std::size_t move = 0; move < moves().size() && has_time(); ++move) {
            for (FrameNumber cut = moves()[move].frames - 1; cut > 0 && move < moves().size();) {
                Moves ending = moves_from(move);
                ending[0].frames -= cut;
                if (ending[0].frames < 1 || !try_ending(move, ending)) cut /= 2;
            }
        }
    }

    void try_simpler(std::size_t first, std::size_t end, Simplification simplify) {
        Moves ending = moves_from(first);
        bool is_changed = false;
        for (Move& move : std::span(ending).first(std::min(end - first, ending.size()))) {
            const emu::Controls before = move.controls;
            simplify(move.controls);
            is_changed = is_changed || move.controls != before;
        }
        if (is_changed) try_ending(first, ending);
    }

    // Keeps the first `kept` moves and this ending, as far as the bug, if they lead to it.
    bool try_ending(std::size_t kept, const Moves& ending) {
        if (referee_.frames_spent() + frames_in(moves()) > last_frame_) last_frame_ = 0;
        if (!has_time()) return false;
        go_to(kept);
        Moves played;
        const std::optional<Bug> bug = play(ending, played);
        on_progress_();
        if (!bug || !bug->is_like(best_.bug)) return false;
        best_.bug = *bug;
        best_.route.moves.resize(kept);
        std::ranges::copy(played, std::back_inserter(best_.route.moves));
        return true;
    }

    void go_to(std::size_t kept) {
        if (kept < kept_moves_) {
            kept_moves_ = 0;
            kept_state_ = start_;
        }
        referee_.restore(kept_state_);
        if (kept == kept_moves_) return;
        Moves played;
        play(std::span(moves()).subspan(kept_moves_, kept - kept_moves_), played);
        kept_moves_ = kept;
        kept_state_ = referee_.console().save();
    }

    std::optional<Bug> play(std::span<const Move> part, Moves& played) {
        for (const Move& move : part) {
            for (FrameNumber frame = 0; frame < move.frames; ++frame) {
                if (std::optional<Bug> bug = referee_.play(move.controls, played)) return bug;
            }
        }
        return std::nullopt;
    }

    Finding best_;
    const emu::SavedState& start_;
    Referee& referee_;
    FrameNumber last_frame_;
    const std::function<void()>& on_progress_;
    std::size_t kept_moves_ = 0;
    emu::SavedState kept_state_;  // after those
};

}  // namespace

Finding shrink(Finding finding, const emu::SavedState& start, Referee& referee, FrameNumber last_frame,
               const std::function<void()>& on_progress) {
    return Shrinker(std::move(finding), start, referee, last_frame, on_progress).run();
}

}  // namespace woodgrain::tools
