// `woodgrain test`: finds .wgtest files, runs them on all cores, and reports them in order.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <set>
#include <thread>

#include "apps/cli/commands.h"
#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"
#include "apps/cli/test_job.h"
#include "support/disk.h"

namespace woodgrain::cli {
namespace {

constexpr const char* recording_hint = "`woodgrain run GAME --record NAME.wgtest` makes a test from your play";

struct TestOptions {
    std::vector<std::string> paths;
    BuildFlags flags;
    std::string junit;
    std::optional<std::uint64_t> jobs;
    bool update = false;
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
    TestPool(const std::vector<std::string>& tests, const TestSettings& settings, std::size_t threads) {
        for (const std::string& path : tests) {
            results_.push_back(
                tasks_.emplace_back([&path, &settings] { return run_test_file(path, settings); }).get_future());
        }
        for (std::size_t i = 0; i < std::min(threads, tests.size()); ++i) {
            workers_.push_back(std::async(std::launch::async, [this] { work(); }));
        }
    }
    ~TestPool() { next_ = tasks_.size(); }

    TestReport wait_for(std::size_t test) { return results_[test].get(); }

private:
    void work() {
        for (std::size_t test = next_++; test < tasks_.size(); test = next_++) tasks_[test]();
    }

    std::vector<std::packaged_task<TestReport()>> tasks_;
    std::vector<std::future<TestReport>> results_;
    std::atomic<std::size_t> next_ = 0;
    std::vector<std::future<void>> workers_;  // last, since their destructors wait for the threads
};

void print_report(const TestReport& test) {
    std::string note = counted(test.frames, "frame");
    if (test.snapshots_updated > 0) note += fmt::format(", {} updated", counted(test.snapshots_updated, "snapshot"));
    if (test.verdict == tools::TestRecord::Verdict::passed) {
        fmt::print("{} {} ({})\n", painted(stdout, "ok  ", Paint::green), test.path, note);
    } else {
        fmt::print("{} {}{}\n", painted(stdout, "FAIL", Paint::red), test.path,
                   test.snapshots_updated > 0 ? " (" + note + ")" : "");
    }
    std::fflush(stdout);
    for (const TestReport::Message& message : test.messages) {
        report(message.diagnostic);
        std::fputs(message.explanation.c_str(), stderr);
    }
}

ExitStatus run_tests(const TestOptions& options) {
    const std::vector<std::string> tests =
        find_tests(options.paths.empty() ? std::vector<std::string>{"."} : options.paths);
    if (const std::string folder = folder_of(options.junit); !folder.empty()) make_folders(folder);
    check_outputs({options.junit});
    const TestSettings settings{options.flags, options.update ? tools::Snapshots::update : tools::Snapshots::compare};
    TestPool pool(tests, settings, options.jobs.value_or(std::max(1U, std::thread::hardware_concurrency())));
    Progress progress(std::ssize(tests), "tests");
    std::vector<tools::TestRecord> records;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        const TestReport test = pool.wait_for(i);
        progress.erase();
        print_report(test);
        records.push_back(test.record());
        progress.show(std::ssize(records));
    }
    progress.erase();
    const auto passed = std::ranges::count(records, tools::TestRecord::Verdict::passed, &tools::TestRecord::verdict);
    fmt::print("{} passed, {} failed\n", passed, std::ssize(records) - passed);
    if (!options.junit.empty()) write_file(options.junit, tools::junit_report(records));
    return passed == std::ssize(records) ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace

void add_test_command(CommandLine& line) {
    const auto options = std::make_shared<TestOptions>();
    Command command = line.add("test", "Run .wgtest files: scripted play, with expected values and pictures");
    command.arguments("PATH", options->paths, "Test files, and folders to search (default: this one)");
    command.flag("--update", options->update, "Rewrite the snapshots that are missing or differ");
    command.option("--junit", options->junit, "Write a JUnit XML report").placeholder("FILE");
    command.option("-j,--jobs", options->jobs, "Run this many tests at once (default: one for each core)")
        .range(1, 256);
    add_build_flags(command, options->flags);
    command.footer(R"(A test, walk.wgtest:
  game walk.bas            # or a ROM; relative to this file
  always scanlines = 262   # checked on every frame
  10 joy0right             # held from the start of frame 10
  20 -                     # let go
  30 expect steps = 10     # checked at the end of frame 30
  30 snapshot walked       # compared with walk.walked.png)");
    command.action([options] { return run_tests(*options); });
}

}  // namespace woodgrain::cli
