#include "tools/explore/referee.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace woodgrain::tools {
namespace {

emu::Console strict_console(const Play& play) {
    emu::ConsoleOptions options = play.console;
    options.trap_bus_faults = true;  // as in a test
    return play.game.power_on(options);
}

// Every kernel's picture, with the blank above it, is longer than this.
constexpr emu::Cycles shortest_picture{200 * emu::cycles_per_scanline.count};

emu::Cycles part_of_second(const emu::Console& console, int parts) {
    return emu::Cycles{emu::cycles_per_second(console.tv()) / parts};
}

}  // namespace

bool Bug::is_like(const Bug& other) const {
    return std::tie(kind, diagnostic.file, diagnostic.line) ==
           std::tie(other.kind, other.diagnostic.file, other.diagnostic.line);
}

Referee::Referee(const Play& play, const Rules& rules)
    : play_(play), rules_(rules), console_(strict_console(play)), sights_(play.game, console_), meter_(play.game.code) {
    console_.set_painting(std::ranges::any_of(rules.always, &Condition::reads_pixels, &AlwaysLine::condition));
    if (play.game.is_basic()) checks_.emplace(play.game, console_);
    observe();
}

// A ROM has no lines to watch, and so runs at full speed.
void Referee::observe() { console_.observe(play_.game.is_basic() ? this : nullptr); }

void Referee::restore(const emu::SavedState& state) {
    console_.restore(state);
    observe();
    meter_.lose_track();
    if (checks_) checks_.emplace(play_.game, console_);
}

void Referee::executed(const emu::ExecutedInstruction& instruction) {
    if (checks_) checks_->executed(instruction);
    sights_.executed(instruction);
    meter_.executed(instruction);
    if (play_.game.code.origins_of(instruction.bank, instruction.address)) has_run_line_ = true;
    if (CodePlace(instruction.bank, instruction.address) == play_.game.code.restart) may_be_long_ = true;
}

template <typename Run>
std::optional<Bug> Referee::watch(const emu::Controls& held, Run run) {
    const FrameNumber frame = console_.frame_number() + 1;
    const emu::Cycles start = console_.cycles();
    std::optional<Bug> bug;
    sights_.start_frame();
    may_be_long_ = false;
    try {
        run();
        if (console_.frame_number() == frame) bug = judge();
    } catch (const emu::EmulationError& error) {
        // The nudges have let go of everything, so no release would help.
        bug = {Bug::Kind::crash, frame, play_.game.describe_crash(error, frame, let_go(held))};
    }
    frames_spent_ += std::max<FrameNumber>(1, (console_.cycles() - start).count / part_of_second(console_, 50).count);
    // A broken limit is likely to be the cause of whatever else went wrong.
    if (checks_ && !checks_->failures().empty())
        return Bug{Bug::Kind::broken_limit, frame, checks_->failures().front()};
    return bug;
}

std::optional<Bug> Referee::play_start_up() {
    return watch({}, [&] { tools::play_start_up(console_, play_.script); });
}

std::optional<Bug> Referee::play_opening_frame() {
    return watch({}, [&] {
        const FrameNumber frame = console_.frame_number() + 1;
        play_frame(console_, play_.script);
        const bool has_waited = console_.bookmark() >= frame || play_.script.later_controls.contains(frame);
        may_be_long_ = may_be_long_ || has_waited || play_.script.power_cycles.contains(frame);
    });
}

std::optional<Bug> Referee::play(const emu::Controls& controls, Moves& played) {
    Move move{controls};
    std::optional<Bug> bug = watch(controls, [&] { run_with_nudges(move); });
    append_move(played, move);
    return bug;
}

// Watching makes a console several times slower, and most of a frame is the kernel's. So the first frame to start at
// each place is watched whole, and if no line ran during its picture, later ones are watched only after theirs.
bool Referee::run_through_picture() {
    const CodePlace place(console_.bank(), console_.registers().pc);
    if (!play_.game.is_basic() || play_.game.code.origins_at(place)) return false;
    const auto [starts_picture, is_new] = starts_picture_.try_emplace(place.index(), false);
    if (starts_picture->second) console_.observe(nullptr);
    has_run_line_ = false;
    const bool has_ended = console_.run_to_next_frame(shortest_picture);
    observe();
    if (is_new) starts_picture->second = !has_ended && !has_run_line_;
    return has_ended;
}

// The timing is that of a script's `then`, so a test plays it in the same way.
void Referee::run_with_nudges(Move& move) {
    console_.set_controls(move.controls);
    emu::Cycles nudged = console_.cycles();
    if (run_through_picture()) return;
    while (!console_.run_to_next_frame(nudged + part_of_second(console_, 4) - console_.cycles())) {
        console_.set_controls(nudge(move.controls, move.nudges++));
        nudged = console_.cycles();
        if (move.nudges < InputScript::most_later_controls) continue;
        console_.run_frame();
        break;
    }
    // If it went on long after the last nudge, it was not waiting but working.
    if (move.nudges > 0 && console_.cycles() - nudged < part_of_second(console_, 20)) may_be_long_ = true;
}

std::optional<Bug> Referee::judge() const {
    const FrameNumber frame = console_.frame_number();
    for (const auto& [condition, place] : rules_.always) {
        if (condition.holds(console_)) continue;
        Bug bug{Bug::Kind::broken_always, frame, place};
        bug.diagnostic.message =
            fmt::format("frame {}: expected {}, but {}", frame, condition.text(), condition.actual_values(console_));
        return bug;
    }
    if (may_be_long_ || !rules_.most_scanlines || console_.scanlines() <= *rules_.most_scanlines) return std::nullopt;
    return Bug{
        Bug::Kind::long_frame, frame,
        Diagnostic::about_file(play_.game.path,
                               fmt::format("frame {} has {} scanlines, {} more than {}", frame, console_.scanlines(),
                                           console_.scanlines() - *rules_.most_scanlines, *rules_.most_scanlines))};
}

}  // namespace woodgrain::tools
