// `woodgrain explore`: lets a game play itself on all cores, and writes a test for the first bug that it meets.
#include "tools/explore/explore.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <thread>

#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/paths.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"

namespace woodgrain::cli {
namespace {

constexpr std::uint64_t most_frames_explored = 1'000'000'000;
constexpr std::size_t most_gaps_listed = 10;

struct ExploreArguments {
    std::string game;
    std::string output;
    BuildFlags build;
    tools::ExploreOptions search;
    std::optional<std::uint64_t> jobs;
    bool is_unguided = false;
    bool force = false;
};

tools::ForEach on_threads(std::size_t threads) {
    return [threads](std::size_t count, const std::function<void(std::size_t)>& task) {
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t index = next++; index < count; index = next++) task(index);
        };
        std::vector<std::future<void>> others;
        while (others.size() + 1 < std::min(threads, count)) others.push_back(std::async(std::launch::async, work));
        work();
        for (std::future<void>& other : others) other.get();
    };
}

std::string output_path(const ExploreArguments& arguments) {
    if (arguments.output.empty()) {
        const std::string path = replace_extension(arguments.game, "") + "-found.wgtest";
        return path_exists(path) ? unused_name(path) : path;
    }
    if (!has_extension(arguments.output, ".wgtest")) throw UsageError("the file after -o must end in .wgtest");
    return arguments.output;
}

std::optional<tools::Play> load_for_search(tools::Loader& loader, ExploreArguments& arguments) {
    if (!has_extension(arguments.game, ".wgtest")) {
        std::optional<tools::Play> play = loader.load_play({.game = arguments.game});
        if (play) play->plug_in_for_player();
        return play;
    }
    const SourceFile file = loader.read_text(arguments.game);
    const tools::TestFile test = tools::parse_test(file, loader.diagnostics());
    std::optional<tools::Play> play = loader.diagnostics().has_errors() ? std::nullopt : loader.load_test_play(test);
    if (play) arguments.search.always = tools::always_lines(test, *play);
    return play;
}

void print_what_was_covered(const tools::Exploration& found) {
    print_line(fmt::format("Played {}, as far as frame {}, and saw {} of bytes in RAM.",
                           counted(found.frames_searched, "frame"), found.furthest_frame,
                           counted(static_cast<std::int64_t>(found.values_seen), "value")));
    // A search that stopped at a bug had no chance to reach the rest.
    print_text(tools::coverage_report(found.coverage, found.bug ? 0 : most_gaps_listed));
}

ExitStatus explore_game(ExploreArguments& arguments) {
    check_play_files({.game = arguments.game});
    tools::CaptureRequest output{.test = output_path(arguments)};
    Outputs outputs(arguments.force);
    outputs.protect({arguments.game, arguments.build.dpc_driver});
    outputs.add(output.test, OutputKind::source);
    tools::Loader loader(compiler_options(arguments.build));
    const std::optional<tools::Play> play = load_for_search(loader, arguments);
    report_all(loader.diagnostics().all());
    if (!play) return ExitStatus::failure;
    outputs.protect(loader.files_read());
    describe_game_for_test(*play, output);

    tools::ExploreOptions& search = arguments.search;
    Progress progress(search.frames, "frames");
    search.is_guided = !arguments.is_unguided;
    search.for_each = on_threads(arguments.jobs.value_or(std::thread::hardware_concurrency()));
    search.on_progress = [&](tools::FrameNumber spent) { progress.show(std::min(spent, search.frames)); };
    const tools::Exploration found = tools::explore(*play, search);
    progress.erase();
    print_what_was_covered(found);
    if (!found.bug) {
        print_line("Found no bug.");
        return ExitStatus::success;
    }
    std::fflush(stdout);
    report(found.bug->diagnostic);
    outputs.write(tools::Files{{output.test, tools::test_of_bug(found, output.test_setting)}});
    print_line(
        fmt::format("Wrote {0}: `woodgrain test {0}` explains it, and `woodgrain run {0}` shows it.", output.test));
    return ExitStatus::failure;
}

}  // namespace

Action define_explore(CLI::App& command) {
    const auto arguments = std::make_shared<ExploreArguments>();
    tools::ExploreOptions& search = arguments->search;
    command.description("Let a game play itself, in search of long frames, crashes and broken `always` lines");
    command.add_option("GAME", arguments->game, "A .bas program, a ROM, or a .wgtest file to start from")
        ->required()
        ->type_name("");
    command.add_option("-o,--output", arguments->output, "Where the failing test goes (default: GAME-found.wgtest)")
        ->type_name("FILE.wgtest");
    command.add_option("--frames", search.frames, fmt::format("Play at most this many (default: {})", search.frames))
        ->transform(whole_number(1, most_frames_explored))
        ->type_name("N");
    command.add_option("--seed", search.seed, "Make another search (default: 0)")
        ->transform(whole_number(0))
        ->type_name("N");
    command
        .add_option("--scanlines", search.most_scanlines, "Allow frames this long (default: the game's usual length)")
        ->transform(whole_number(1, 1'000'000))
        ->type_name("N");
    command.add_flag("--unguided", arguments->is_unguided, "Only play on at random, and never go back");
    command.add_option("-j,--jobs", arguments->jobs, "Use this many threads (default: one for each core)")
        ->transform(whole_number(1, 256))
        ->type_name("N");
    add_force_flag(command, arguments->force);
    add_build_flags(command, arguments->build);
    return [arguments] { return explore_game(*arguments); };
}

}  // namespace woodgrain::cli
