// `woodgrain test`: finds .wgtest files, runs them on all cores, and reports them in order.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <limits>
#include <memory>
#include <set>
#include <thread>

#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/outputs.h"
#include "apps/cli/paths.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"
#include "tools/session/test_job.h"

namespace woodgrain::cli {
namespace {

constexpr const char* recording_hint = "`woodgrain run GAME --record NAME.wgtest` makes a test from your play";

struct TestOptions {
    std::vector<std::string> paths;
    BuildFlags flags;
    std::string junit;
    std::string lcov;
    std::optional<std::uint64_t> jobs;
    bool update = false;
    bool coverage = false;
    bool force = false;
};

std::vector<std::string> tests_at(const std::string& path) {
    if (is_folder(path)) return files_under(path, ".wgtest");
    if (!path_exists(path)) {
        throw InputError({.message = "there is no such file or folder",
                          .hint = did_you_mean(path_exists(path + ".wgtest") ? path + ".wgtest" : ""),
                          .file = path});
    }
    if (has_extension(path, ".wgtest")) return {path};
    throw InputError({.message = "this is not a .wgtest file", .hint = recording_hint, .file = path});
}

std::vector<std::string> find_tests(const std::vector<std::string>& paths) {
    std::vector<std::string> tests;
    std::set<std::string> seen;
    for (const std::string& path : paths) {
        for (const std::string& test : tests_at(path)) {
            if (seen.insert(real_path(test)).second) tests.push_back(test);
        }
    }
    if (!tests.empty()) return tests;
    throw InputError(
        {.message = "found no .wgtest files", .hint = recording_hint, .file = paths.size() == 1 ? paths.front() : ""});
}

// Works through the tests in order on several threads.
class TestPool {
public:
    TestPool(const std::vector<std::string>& tests, const compiler::Options& options, tools::Snapshots snapshots,
             bool measures_coverage, std::size_t threads) {
        for (const std::string& path : tests) {
            results_.push_back(tasks_
                                   .emplace_back([&path, &options, snapshots, measures_coverage] {
                                       return tools::run_test_file(path, options, snapshots, measures_coverage);
                                   })
                                   .get_future());
        }
        for (std::size_t i = 0; i < std::min(threads, tests.size()); ++i) {
            workers_.push_back(std::async(std::launch::async, [this] { work(); }));
        }
    }
    ~TestPool() { next_ = tasks_.size(); }

    tools::TestReport wait_for(std::size_t test) { return results_[test].get(); }

private:
    void work() {
        for (std::size_t test = next_++; test < tasks_.size(); test = next_++) tasks_[test]();
    }

    std::vector<std::packaged_task<tools::TestReport()>> tasks_;
    std::vector<std::future<tools::TestReport>> results_;
    std::atomic<std::size_t> next_ = 0;
    std::vector<std::future<void>> workers_;  // last, since their destructors wait for the threads
};

// Makes the changes to a test's snapshots; if they cannot be made, the test is broken.
void save_pictures(tools::TestReport& test, bool force) {
    try {
        Outputs outputs(force);
        outputs.protect(test.files_read);
        std::vector<OutputFile> pictures;
        for (const tools::FileChange& change : test.changes) {
            if (!change.content) continue;
            outputs.add(change.path, OutputKind::frame);
            pictures.push_back({change.path, *change.content});
        }
        outputs.write(pictures);
        for (const tools::FileChange& change : test.changes) {
            if (!change.content && outputs.may_write(change.path, OutputKind::frame)) remove_if_present(change.path);
        }
    } catch (const InputError& error) {
        test.mark_broken(error.diagnostic());
    } catch (const UsageError& error) {
        test.mark_broken(Diagnostic::about_file(test.path, error.what()));
    }
}

void print_report(const tools::TestReport& test) {
    std::string note = counted(test.frames, "frame");
    if (test.snapshots_updated > 0) note += fmt::format(", {} updated", counted(test.snapshots_updated, "snapshot"));
    const bool passed = test.verdict == tools::TestRecord::Verdict::passed;
    print_label(passed ? "ok   " : "FAIL ", passed ? Paint::green : Paint::red);
    print_line(passed || test.snapshots_updated > 0 ? fmt::format("{} ({})", test.path, note) : test.path);
    std::fflush(stdout);
    for (const tools::TestReport::Message& message : test.messages) {
        report(message.diagnostic);
        print_text(message.explanation, stderr);
    }
}

void report_coverage(const tools::Coverage& coverage) {
    if (coverage.files.empty()) {
        report({.severity = Severity::warning,
                .message = "there are no lines to cover",
                .hint = "only a test that runs a .bas file covers any"});
    }
    print_text(tools::coverage_report(coverage, std::numeric_limits<std::size_t>::max()));
}

ExitStatus run_tests(const TestOptions& options) {
    const std::vector<std::string> tests =
        find_tests(options.paths.empty() ? std::vector<std::string>{"."} : options.paths);
    const std::string lcov = options.coverage && options.lcov.empty() ? "lcov.info" : options.lcov;
    for (const std::string& folder : {folder_of(options.junit), folder_of(lcov)}) {
        if (!folder.empty()) make_folders(folder);
    }
    Outputs outputs(options.force);
    outputs.add(options.junit, OutputKind::junit);
    outputs.add(lcov, OutputKind::lcov);
    const compiler::Options build = compiler_options(options.flags);
    TestPool pool(tests, build, options.update ? tools::Snapshots::update : tools::Snapshots::compare, !lcov.empty(),
                  options.jobs.value_or(std::max(1U, std::thread::hardware_concurrency())));
    Progress progress(std::ssize(tests), "tests");
    std::vector<tools::TestRecord> records;
    tools::Coverage coverage;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        tools::TestReport test = pool.wait_for(i);
        save_pictures(test, options.force);
        outputs.protect(test.files_read);
        progress.erase();
        print_report(test);
        records.push_back(test.record());
        // Tests in different folders reach one file by different paths.
        for (const auto& [file, lines] : test.coverage.files) coverage.add(path_from(".", real_path(file)), lines);
        progress.show(std::ssize(records));
    }
    progress.erase();
    if (!lcov.empty()) report_coverage(coverage);
    const auto passed = std::ranges::count(records, tools::TestRecord::Verdict::passed, &tools::TestRecord::verdict);
    print_line(fmt::format("{} passed, {} failed", passed, std::ssize(records) - passed));
    if (!options.junit.empty()) outputs.write(tools::Files{{options.junit, tools::junit_report(records)}});
    if (!lcov.empty()) outputs.write(tools::Files{{lcov, tools::lcov_report(coverage)}});
    return passed == std::ssize(records) ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace

Action define_test(CLI::App& command) {
    const auto options = std::make_shared<TestOptions>();
    command.description("Run .wgtest files: scripted play, with expected values and pictures");
    command.add_option("PATH", options->paths, "Test files, and folders to search (default: this one)")->type_name("");
    command.add_flag("--update", options->update, "Rewrite the snapshots that are missing or differ");
    command.add_option("--junit", options->junit, "Write a JUnit XML report")->type_name("FILE");
    command.add_flag("--coverage", options->coverage, "Show the lines that no test ran, and write lcov.info");
    command.add_option("--lcov", options->lcov, "As --coverage, but write this file")->type_name("FILE");
    command.add_option("-j,--jobs", options->jobs, "Run this many tests at once (default: one for each core)")
        ->transform(whole_number(1, 256))
        ->type_name("N");
    add_force_flag(command, options->force);
    add_build_flags(command, options->flags);
    command.footer(R"(A test, walk.wgtest:
  game walk.bas            # or a ROM; relative to this file
  always scanlines = 262   # checked on every frame
  10 joy0right             # held from the start of frame 10
  20 -                     # let go
  30 expect steps = 10     # checked at the end of frame 30
  30 snapshot walked       # compared with walk.walked.png)");
    return [options] { return run_tests(*options); };
}

}  // namespace woodgrain::cli
