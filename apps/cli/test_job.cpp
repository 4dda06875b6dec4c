#include "apps/cli/test_job.h"

#include <fmt/core.h>

#include <chrono>
#include <set>

#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "apps/cli/play.h"
#include "apps/cli/terminal.h"
#include "support/disk.h"
#include "support/text.h"
#include "tools/profile/report.h"

namespace woodgrain::cli {
namespace {

// Each explanation plays the game again from power-on.
constexpr std::size_t most_frames_explained = 3;

void apply_changes(const std::vector<tools::FileChange>& changes, const LoadLog& log) {
    std::vector<OutputFile> outputs;
    for (const tools::FileChange& change : changes) {
        protect_inputs({change.path}, log.files);
        if (change.content) outputs.push_back({change.path, *change.content});
    }
    write_files(outputs);
    for (const tools::FileChange& change : changes) {
        if (!change.content) remove_if_present(change.path);
    }
}

// Tests run unobserved, which is many times faster, so this plays the game again. The frames around the long one show
// how much time the kernel allows.
std::string explain_frame(const Play& play, tools::FrameNumber frame) {
    constexpr tools::FrameNumber margin = 30;
    if (play.game.code.lines.empty()) return {};
    emu::Console console = play.power_on();
    while (console.frame_number() < frame - margin) play.run_frame(console);
    tools::FrameMeter meter(console, play.game.code);
    tools::Profile profile(play.game.code, console.tv());
    tools::FrameCost long_frame;
    try {
        while (console.frame_number() < frame + margin) {
            const tools::FrameCost cost = meter.measure_frame(play.script);
            profile.add(cost);
            if (cost.frame == frame) long_frame = cost;
        }
    } catch (const emu::EmulationError&) {
        // This is after the long frame, and the test reports it if it gets that far.
    }
    return tools::explain_long_frame(long_frame, profile, play.game.code);
}

void report_outcome(const tools::TestOutcome& outcome, const tools::TestFile& test, const Play& play,
                    TestReport& report) {
    std::set<tools::FrameNumber> explained;
    for (const auto& [diagnostic, long_frame] : outcome.failures) {
        const bool explains =
            long_frame && explained.size() < most_frames_explained && explained.insert(*long_frame).second;
        report.messages.push_back({diagnostic, explains ? explain_frame(play, *long_frame) : ""});
    }
    if (outcome.crash) {
        report.messages.push_back({play.describe_crash(*outcome.crash, outcome.frames_run + 1)});
        report.messages.push_back(
            {Diagnostic::at(test.game, Severity::note,
                            fmt::format("the test ran {} of its {} frames", outcome.frames_run, test.frames))});
    }
    report.frames = outcome.frames_run;
    report.snapshots_updated = outcome.snapshots_updated;
    const bool passed = outcome.failures.empty() && !outcome.crash;
    report.verdict = passed ? tools::TestRecord::Verdict::passed : tools::TestRecord::Verdict::failed;
}

void run_job(const TestSettings& settings, TestReport& report) {
    const SourceFile file(report.path, decode_text(read_file(report.path)));
    LoadLog log;
    const tools::TestFile test = tools::parse_test(file, log.diagnostics);
    std::optional<Play> play;
    if (!log.diagnostics.has_errors()) {
        play = prepare_test_play(test, {.game = {.flags = settings.flags}}, log);
    }
    // The game's own warnings would be repeated for each of its tests, and `build` gives them.
    for (const Diagnostic& diagnostic : log.diagnostics.all()) {
        if (!play || diagnostic.file == report.path) report.messages.push_back({diagnostic});
    }
    if (!play) return;
    if (test.checks.empty() && test.snapshots.empty()) {
        report.messages.push_back(
            {Diagnostic::at(test.game, Severity::warning, "this test checks only that the game runs",
                            "add an `expect`, `snapshot` or `always` line")});
    }

    emu::Console console = play->power_on();
    const tools::TestOutcome outcome =
        tools::run_test({test, play->script, play->game.symbols, read_file_if_present, settings.snapshots}, console);
    report_outcome(outcome, test, *play, report);
    apply_changes(outcome.changes, log);
}

}  // namespace

tools::TestRecord TestReport::record() const {
    tools::TestRecord entry{path, verdict, seconds};
    for (const auto& [diagnostic, explanation] : messages) {
        if (entry.summary.empty() && diagnostic.severity == Severity::error) entry.summary = headline(diagnostic);
        entry.details += render(diagnostic) + explanation;
    }
    return entry;
}

TestReport run_test_file(const std::string& path, const TestSettings& settings) {
    const auto start = std::chrono::steady_clock::now();
    TestReport report{path};
    try {
        run_job(settings, report);
    } catch (const InputError& error) {
        report.messages.push_back({error.diagnostic()});
        report.verdict = tools::TestRecord::Verdict::broken;
        report.snapshots_updated = 0;
    }
    report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return report;
}

}  // namespace woodgrain::cli
