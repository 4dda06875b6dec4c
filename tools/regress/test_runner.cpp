#include "tools/regress/test_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/media/png.h"
#include "tools/regress/snapshot.h"

namespace woodgrain::tools {
namespace {

class TestRun {
public:
    TestRun(const TestSetup& setup, emu::Console& console) : setup_(setup), console_(console) {}

    TestOutcome run() {
        resolve_lines();
        if (!outcome_.failures.empty()) return std::move(outcome_);
        console_.set_painting(looks_at_picture());
        const FrameNumber length = setup_.schedule.length(setup_.test);
        try {
            while (console_.frame_number() < length) {
                setup_.play_next_frame(console_, setup_.script);
                outcome_.frames_run = console_.frame_number();
                judge_frame(outcome_.frames_run);
            }
        } catch (const emu::EmulationError& error) {
            outcome_.crash = error;
        }
        if (!outcome_.crash && setup_.schedule.last_frame(setup_.test) > length) {
            fail(setup_.test.frames_line,
                 fmt::format("the test ends at frame {}, before its last line is reached", length),
                 "allow more frames for its waits, or leave this line out");
        }
        return std::move(outcome_);
    }

private:
    using On = TestFile::Check::On;
    struct Check {
        Span span;
        TestFile::Frames frames;
        On on;
        Condition condition;
    };

    void resolve_lines() {
        const Schedule& schedule = setup_.schedule;
        for (const TestFile::Check& check : setup_.test.checks)
            add_check(check.condition, check.on, schedule.place(check.frames), schedule.reaches(check.frames));
        for (std::size_t wait = 0; wait < setup_.test.waits.size(); ++wait) {
            add_check(setup_.test.waits[wait].condition, On::wait, schedule.frames_of_wait(setup_.test, wait),
                      schedule.reaches({.waits_above = wait}));
        }
        const int rows = emu::frame_height(console_.tv());
        for (const TestFile::Snapshot& snapshot : setup_.test.snapshots) {
            if (snapshot.part && snapshot.part->y + snapshot.part->height > rows)
                fail(snapshot.part_span, fmt::format("this game's picture has rows 0 to {}", rows - 1));
            if (schedule.reaches(snapshot.frame)) snapshots_.emplace(schedule.place(snapshot.frame).first, &snapshot);
        }
    }

    void add_check(const ConditionText& text, On on, TestFile::Frames frames, bool is_reached) {
        if (outcome_.failures.size() == Diagnostics::most_errors) return;
        try {
            Condition condition(text, ProbeResolver(setup_.symbols, console_.tv()));
            if (is_reached) waiting_.emplace(frames.first, Check{text.span, frames, on, std::move(condition)});
        } catch (const InputError& error) {
            outcome_.failures.push_back({error.diagnostic()});
        }
    }

    bool looks_at_picture() const {
        return !snapshots_.empty() ||
               std::ranges::any_of(waiting_, [](const auto& entry) { return entry.second.condition.reads_pixels(); });
    }

    void judge_frame(FrameNumber frame) {
        for (auto [entry, end] = waiting_.equal_range(frame); entry != end; ++entry) active_.push_back(&entry->second);
        std::erase_if(active_, [&](const Check* check) { return settle(*check, frame); });
        for (auto [entry, end] = snapshots_.equal_range(frame); entry != end; ++entry)
            judge_snapshot(*entry->second, frame);
    }

    // Whether the check is over, passed or failed.
    bool settle(const Check& check, FrameNumber frame) {
        const bool is_last = frame == check.frames.last;
        if (check.condition.holds(console_)) return is_last || check.on != On::every_frame;
        if (check.on != On::every_frame && !is_last) return false;
        const std::string& expected = check.condition.text();
        const std::string actual = check.condition.actual_values(console_);
        if (check.on == On::every_frame) {
            fail(check.span, fmt::format("frame {}: expected {}, but {}", frame, expected, actual));
        } else if (check.on == On::some_frame) {
            fail(check.span, fmt::format("frames {} to {}: expected {} on one of them; on the last, {}",
                                         check.frames.first, frame, expected, actual));
        } else {
            fail(check.span, fmt::format("frames {} to {}: waited in vain for {}; on the last, {}", check.frames.first,
                                         frame, expected, actual));
        }
        blame(check, outcome_.failures.back());
        return true;
    }

    void blame(const Check& check, TestOutcome::Failure& failure) const {
        for (const Comparison* comparison : check.condition.at_fault(console_)) {
            if (check.on == On::every_frame && comparison->has_too_many_scanlines(console_))
                failure.long_frame = failure.frame;
            for (const NamedProbe* side : {&comparison->left(), &comparison->right()}) {
                if (side->probe.can_be_written() &&
                    std::ranges::count(failure.variables, side->name, &NamedProbe::name) == 0) {
                    failure.variables.push_back(*side);
                }
            }
        }
    }

    void judge_snapshot(const TestFile::Snapshot& snapshot, FrameNumber frame) {
        const Span name = snapshot.name;
        const auto path_of = [&](std::string_view kind) {
            return snapshot_path(name.file->name(), fmt::format("{}{}", name.text(), kind));
        };
        const std::string path = path_of("");
        const Image actual = snapshot.part ? cropped(frame_image(console_), *snapshot.part) : frame_image(console_);
        std::optional<Image> diff;
        const std::optional<std::string> problem = snapshot_problem(path, actual, snapshot.part, diff);
        const bool fails = problem && setup_.snapshots == Snapshots::compare;
        if (fails) {
            fail(name, fmt::format("frame {}: {}", frame, *problem),
                 fmt::format("see {}; if it is right, run with --update", path_of(diff ? ".diff" : ".actual")));
        } else if (problem) {
            outcome_.changes.push_back({path, encode_png(actual)});
            ++outcome_.snapshots_updated;
        }
        outcome_.changes.push_back({path_of(".actual"), fails ? std::optional(encode_png(actual)) : std::nullopt});
        outcome_.changes.push_back({path_of(".diff"), fails && diff ? std::optional(encode_png(*diff)) : std::nullopt});
    }

    std::optional<std::string> snapshot_problem(const std::string& path, const Image& actual,
                                                std::optional<Region> part, std::optional<Image>& diff) const {
        try {
            const std::optional<std::string> saved = setup_.read_file(path);
            if (!saved) return fmt::format("there is no snapshot {} yet; --update records it", path);
            Image expected = decode_png(*saved, path);
            // A snapshot of the whole picture still serves once its line is narrowed to a part.
            if (part && expected.width == emu::frame_width && expected.height == emu::frame_height(console_.tv()))
                expected = cropped(expected, *part);
            auto difference = compare_with_snapshot(actual, expected, part.value_or(Region{}));
            if (!difference) return std::nullopt;
            diff = std::move(difference->picture);
            return fmt::format("the picture is not {}: {}", path, difference->description);
        } catch (const InputError& error) {
            return fmt::format("{}: {}", path, error.what());
        }
    }

    void fail(Span where, std::string message, std::string hint = {}) {
        outcome_.failures.push_back(
            {.diagnostic = Diagnostic::at(where, Severity::error, std::move(message), std::move(hint)),
             .frame = outcome_.frames_run});
    }

    const TestSetup& setup_;
    emu::Console& console_;
    std::multimap<FrameNumber, Check> waiting_;  // by first frame
    std::vector<const Check*> active_;
    std::multimap<FrameNumber, const TestFile::Snapshot*> snapshots_;
    TestOutcome outcome_;
};

}  // namespace

TestOutcome run_test(const TestSetup& setup, emu::Console& console) { return TestRun(setup, console).run(); }

}  // namespace woodgrain::tools
