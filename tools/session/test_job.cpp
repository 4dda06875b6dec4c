#include "tools/session/test_job.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <set>

#include "tools/session/check_watcher.h"
#include "tools/session/covering.h"
#include "tools/session/loader.h"
#include "tools/session/profiling.h"
#include "tools/session/writers.h"

namespace woodgrain::tools {
namespace {

// Each explanation plays the game again from power-on.
constexpr std::size_t most_frames_explained = 3;

void report_outcome(const TestOutcome& outcome, const TestFile& test, const Play& play, TestReport& report) {
    std::set<FrameNumber> explained;
    const std::vector<std::vector<Diagnostic>> writers = name_last_writers(play, outcome.failures);
    for (std::size_t i = 0; i < outcome.failures.size(); ++i) {
        const std::optional<FrameNumber> long_frame = outcome.failures[i].long_frame;
        const bool explains =
            long_frame && explained.size() < most_frames_explained && explained.insert(*long_frame).second;
        report.messages.push_back({outcome.failures[i].diagnostic, explains ? explain_frame(play, *long_frame) : ""});
        for (const Diagnostic& note : writers[i]) report.messages.push_back({note});
    }
    if (outcome.crash) {
        report.messages.push_back({play.describe_crash(*outcome.crash, outcome.frames_run + 1)});
        report.messages.push_back({Diagnostic::at(
            test.game, Severity::note,
            fmt::format("the test ran {} of its {} frames", outcome.frames_run, play.schedule.length(test)))});
    }
    report.frames = outcome.frames_run;
    report.snapshots_updated = outcome.snapshots_updated;
    const bool passed = outcome.failures.empty() && !outcome.crash;
    report.verdict = passed ? TestRecord::Verdict::passed : TestRecord::Verdict::failed;
}

void add_coverage(const TestFile& test, const Play& play, compiler::Options options, TestReport& report) {
    options.optimises = false;
    const std::optional<Play> whole = Loader(options).load_test_play(test);
    CoveredPlay covered =
        cover_play(play, whole ? std::optional(whole->game) : std::nullopt, play.schedule.length(test));
    report.coverage = std::move(covered.coverage);
    if (covered.is_exact) return;
    report.messages.push_back({Diagnostic::at(
        test.game, Severity::note,
        fmt::format("without the optimiser this game {}, so the coverage of merged and removed lines is inferred",
                    whole ? "plays differently" : "does not fit"))});
}

void run_job(const compiler::Options& options, Snapshots snapshots, bool measures_coverage, TestReport& report) {
    Loader loader(options);
    const SourceFile file = loader.read_text(report.path);
    const TestFile test = parse_test(file, loader.diagnostics());
    const std::optional<Play> play = loader.diagnostics().has_errors() ? std::nullopt : loader.load_test_play(test);
    report.files_read = loader.files_read();
    // The game's own warnings would be repeated for each of its tests, and `build` gives them.
    for (const Diagnostic& diagnostic : loader.diagnostics().all()) {
        if (!play || diagnostic.file == report.path || (diagnostic.file == "-D" && !test.definitions.empty()))
            report.messages.push_back({diagnostic});
    }
    if (!play) return;
    if (test.checks.empty() && test.waits.empty() && test.snapshots.empty()) {
        report.messages.push_back(
            {Diagnostic::at(test.game, Severity::warning, "this test checks only that the game runs",
                            "add an `expect`, `snapshot` or `always` line")});
    }

    emu::ConsoleOptions strict = play->console;
    strict.trap_bus_faults = true;
    emu::Console console = play->game.power_on(strict);
    CheckWatcher watcher(play->game, console);
    if (!play->game.checks.empty() || !play->game.streams.empty()) console.observe(&watcher);
    TestOutcome outcome =
        run_test({test, play->script, play->game.symbols, options.read_file, snapshots, play->schedule}, console);
    // These go first, since they are likely to be the cause of the others.
    std::ranges::transform(watcher.failures(), std::inserter(outcome.failures, outcome.failures.begin()),
                           [](const Diagnostic& failure) { return TestOutcome::Failure{failure}; });
    report_outcome(outcome, test, *play, report);
    report.changes = std::move(outcome.changes);
    if (measures_coverage && play->game.is_basic()) add_coverage(test, *play, options, report);
}

}  // namespace

void TestReport::mark_broken(Diagnostic why) {
    messages.push_back({std::move(why)});
    verdict = TestRecord::Verdict::broken;
    snapshots_updated = 0;
}

TestRecord TestReport::record() const {
    TestRecord entry{path, verdict, seconds};
    for (const auto& [diagnostic, explanation] : messages) {
        if (entry.summary.empty() && diagnostic.severity == Severity::error) entry.summary = headline(diagnostic);
        entry.details += render(diagnostic) + explanation;
    }
    return entry;
}

TestReport run_test_file(const std::string& path, const compiler::Options& options, Snapshots snapshots,
                         bool measures_coverage) {
    const auto start = std::chrono::steady_clock::now();
    TestReport report{path};
    try {
        run_job(options, snapshots, measures_coverage, report);
    } catch (const InputError& error) {
        report.mark_broken(error.diagnostic());
    }
    report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return report;
}

}  // namespace woodgrain::tools
