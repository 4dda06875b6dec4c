#include "tools/regress/schedule.h"

#include <algorithm>

#include "tools/regress/condition.h"

namespace woodgrain::tools {
namespace {

// Gives whether the condition came to hold on one of the frames.
bool play_until(const Condition& condition, TestFile::Frames frames, const InputScript& script, emu::Console& console) {
    try {
        while (console.frame_number() < frames.first || !condition.holds(console)) {
            if (console.frame_number() >= frames.last) return false;
            play_frame(console, script);
        }
        return true;
    } catch (const emu::EmulationError&) {
        return false;  // The test will meet the same crash, and report it.
    }
}

}  // namespace

Schedule::Schedule(const TestFile& test, const ProbeResolver& resolver, emu::Console& console) {
    std::vector<Condition> conditions;
    conditions.reserve(test.waits.size());
    for (const TestFile::Wait& wait : test.waits) conditions.emplace_back(wait.condition, resolver);
    console.set_painting(std::ranges::any_of(conditions, &Condition::reads_pixels));
    for (const Condition& condition : conditions) {
        assume_time_outs(test);
        Diagnostics mistakes;  // The caller finds them again, in the final script.
        const InputScript script = script_of(test, resolver, mistakes, *this);
        if (mistakes.has_errors() || !play_until(condition, frames_of_wait(test, waits_met_), script, console)) return;
        origins_[++waits_met_] = console.frame_number();
    }
}

// This keeps the later lines in their order and out of the way, but within reach of a game that waits without drawing.
void Schedule::assume_time_outs(const TestFile& test) {
    origins_.resize(test.waits.size() + 1);
    for (std::size_t wait = waits_met_; wait < test.waits.size(); ++wait)
        origins_[wait + 1] = frames_of_wait(test, wait).last;
}

TestFile::Frames Schedule::place(TestFile::Frames frames) const {
    const FrameNumber origin = origins_.at(frames.waits_above);
    return {origin + frames.first, origin + frames.last};
}

TestFile::Frames Schedule::frames_of_wait(const TestFile& test, std::size_t wait) const {
    const FrameNumber last_relative = wait == 0 ? 0 : origins_.at(wait) + test.waits[wait - 1].last_named_below;
    const FrameNumber start = std::max(test.waits[wait].last_named_above, last_relative);
    return {std::max<FrameNumber>(start, 1), std::min(start + test.waits[wait].within, std::max(start, most_frames))};
}

FrameNumber Schedule::last_frame(const TestFile& test) const {
    if (waits_met_ < test.waits.size()) return frames_of_wait(test, waits_met_).last;
    return std::max(test.last_named, test.waits.empty() ? 0 : origins_.back() + test.waits.back().last_named_below);
}

FrameNumber Schedule::length(const TestFile& test) const {
    const FrameNumber last = last_frame(test);
    if (!test.frames) return last > 0 ? last : TestFile::default_frames;
    return waits_met_ < test.waits.size() ? std::min(last, *test.frames) : *test.frames;
}

InputScript script_of(const TestFile& test, const ProbeResolver& resolver, Diagnostics& diagnostics,
                      const Schedule& schedule) {
    InputScript script = test.input;
    for (std::size_t wait = 0; wait < test.waits.size(); ++wait)
        script.add_controls(test.waits[wait].input_below, schedule.place({0, 0, wait + 1}).first);
    for (const TestFile::Assignment& assignment : test.assignments) {
        if (diagnostics.is_full()) break;
        const TestFile::Frames frames = schedule.place(assignment.frames);
        try {
            for (const Poke& poke : pokes_of(assignment.place, assignment.value, resolver))
                script.add_poke(frames.first, frames.last, poke);
        } catch (const InputError& error) {
            diagnostics.add(error.diagnostic());
        }
    }
    return script;
}

}  // namespace woodgrain::tools
