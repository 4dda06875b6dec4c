#include "tools/regress/test_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/media/png.h"
#include "tools/regress/comparison.h"
#include "tools/regress/snapshot.h"

namespace woodgrain::tools {
namespace {

class TestRun {
public:
    TestRun(const TestSetup& setup, emu::Console& console) : setup_(setup), console_(console) {}

    TestOutcome run() {
        resolve_checks();
        if (!outcome_.failures.empty()) return std::move(outcome_);
        for (const TestFile::Snapshot& snapshot : setup_.test.snapshots)
            snapshots_.emplace(snapshot.frame, snapshot.name);
        try {
            while (console_.frame_number() < setup_.test.frames) {
                play_frame(console_, setup_.script);
                outcome_.frames_run = console_.frame_number();
                judge_frame(outcome_.frames_run);
            }
        } catch (const emu::EmulationError& error) {
            outcome_.crash = error;
        }
        return std::move(outcome_);
    }

private:
    void resolve_checks() {
        const ProbeResolver resolver(setup_.symbols, console_.tv());
        for (const TestFile::Check& check : setup_.test.checks) {
            if (outcome_.failures.size() == Diagnostics::most_errors) return;
            try {
                waiting_.emplace(check.first, Comparison(check, resolver));
            } catch (const InputError& error) {
                outcome_.failures.push_back({error.diagnostic()});
            }
        }
    }

    void judge_frame(FrameNumber frame) {
        for (auto [entry, end] = waiting_.equal_range(frame); entry != end; ++entry) active_.push_back(&entry->second);
        std::erase_if(active_, [&](const Comparison* comparison) { return settle(*comparison, frame); });
        for (auto [entry, end] = snapshots_.equal_range(frame); entry != end; ++entry)
            judge_snapshot(entry->second, frame);
    }

    // Whether the check is over, passed or failed.
    bool settle(const Comparison& comparison, FrameNumber frame) {
        const TestFile::Check& check = comparison.check();
        const bool holds = comparison.holds(console_);
        const bool is_last = frame == check.last;
        if (check.on == TestFile::Check::On::some_frame) {
            if (is_last && !holds) {
                fail(check.span,
                     fmt::format("frames {} to {}: expected {} on one of them; on the last, {}", check.first, frame,
                                 check.span.text(), comparison.actual_values(console_)));
            }
            return holds || is_last;
        }
        if (holds) return is_last;
        fail(check.span, fmt::format("frame {}: expected {}, but {}", frame, check.span.text(),
                                     comparison.actual_values(console_)));
        if (comparison.has_too_many_scanlines(console_)) outcome_.failures.back().long_frame = frame;
        return true;
    }

    void judge_snapshot(Span name, FrameNumber frame) {
        const auto path_of = [&](std::string_view kind) {
            return snapshot_path(name.file->name(), fmt::format("{}{}", name.text(), kind));
        };
        const std::string path = path_of("");
        const Image actual = frame_image(console_);
        std::optional<Image> diff;
        const std::optional<std::string> problem = snapshot_problem(path, actual, diff);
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
                                                std::optional<Image>& diff) const {
        try {
            const std::optional<std::string> saved = setup_.read_file(path);
            if (!saved) return fmt::format("there is no snapshot {} yet; --update records it", path);
            auto difference = compare_with_snapshot(actual, decode_png(*saved, path));
            if (!difference) return std::nullopt;
            diff = std::move(difference->picture);
            return fmt::format("the picture is not {}: {}", path, difference->description);
        } catch (const InputError& error) {
            return fmt::format("{}: {}", path, error.what());
        }
    }

    void fail(Span where, std::string message, std::string hint = {}) {
        outcome_.failures.push_back({Diagnostic::at(where, Severity::error, std::move(message), std::move(hint))});
    }

    const TestSetup& setup_;
    emu::Console& console_;
    std::multimap<FrameNumber, Comparison> waiting_;  // by first frame
    std::vector<const Comparison*> active_;
    std::multimap<FrameNumber, Span> snapshots_;
    TestOutcome outcome_;
};

}  // namespace

TestOutcome run_test(const TestSetup& setup, emu::Console& console) { return TestRun(setup, console).run(); }

}  // namespace woodgrain::tools
