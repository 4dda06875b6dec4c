#include "tools/debug/debug_build.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "support/text.h"
#include "tools/regress/test_runner.h"
#include "tools/session/loader.h"

namespace woodgrain::tools {
namespace {

constexpr std::string_view whole_lines =
    "so that lines and variables are true. It takes more cycles than the ROM that you ship";
constexpr std::string_view early_values =
    "A line may be passed over, a variable that nothing reads may lack its value, and setting one may do nothing";
constexpr std::string_view true_at_drawscreen = "But every variable is true at `drawscreen`.";

struct Candidate {
    compiler::Options options;
    std::string notice;
};

// The text of a `set romsize` line with twice the size, or nothing if the line is not one.
std::optional<std::string> with_size_doubled(std::string_view line) {
    std::istringstream words{to_lower(line)};
    std::string set;
    std::string setting;
    int kilobytes = 0;
    std::string unit;
    if (!(words >> set >> setting >> kilobytes >> unit) || set != "set" || setting != "romsize") return std::nullopt;
    return fmt::format(" set romsize {}{}", 2 * std::clamp(kilobytes, 0, 64), unit);
}

// Reads the program as if it asked for a cartridge of twice the size. No line moves.
FileReader with_larger_cartridge(FileReader read_file, const Game& game) {
    constexpr std::size_t usual_size = 4096;
    return [read_file = std::move(read_file), program = game.path,
            is_usual = game.rom.size() == usual_size](const std::string& path) -> std::optional<std::string> {
        std::optional<std::string> bytes = read_file(path);
        if (!bytes || !names_program(path)) return bytes;
        const std::string text = decode_text(*bytes);
        std::string changed;
        for (const std::string_view line : split_lines(text))
            changed += with_size_doubled(line).value_or(std::string(line)) + '\n';
        return path == program && is_usual ? changed + " set romsize 8k\n" : changed;
    };
}

// The truest first.
std::vector<Candidate> list_candidates(const compiler::Options& shipped, const Game& game) {
    compiler::Options plain = shipped;
    plain.optimises = false;
    // The kernel would leave out whichever of these the program never sets.
    compiler::Options whole = plain;
    for (const char* name : {"missile0y", "missile1y", "bally", "score"}) whole.outside_writes.push_back({name});
    compiler::Options larger = whole;
    larger.read_file = with_larger_cartridge(shipped.read_file, game);
    compiler::Options in_order = shipped;
    in_order.disabled_passes = {"inline_calls",    "make_tail_calls", "group_stores", "sink_stores",
                                "hoist_heads",     "gather_stores",   "merge_tails",  "choose_numbers",
                                "outline_repeats", "share_exits",     "loop_stores"};
    return {
        {whole, fmt::format("This build is not optimised, {}.", whole_lines)},
        {plain, fmt::format("This build is not optimised, {}. Its kernel leaves out the missiles, ball or score that "
                            "the program never sets, so setting them here shows nothing.",
                            whole_lines)},
        {larger, fmt::format("This build is not optimised, {}, and a cartridge of twice the size.", whole_lines)},
        {in_order, fmt::format("This build is partly optimised, with its calls and the order of its lines kept. {}. {}",
                               early_values, true_at_drawscreen)}};
}

// Plays a test with no debugger, which is many times faster. Throws InputError if the test itself is at fault.
std::vector<FailedCheck> find_failed_checks(const Loader& loader, const std::string& path, const Play& play) {
    const SourceFile file = loader.read_text(path);
    Diagnostics mistakes;  // The loader has given them.
    const TestFile test = parse_test(file, mistakes);
    emu::Console console = play.power_on();
    const TestOutcome outcome = run_test(
        {test, play.script, play.game.symbols, loader.compiler_options().read_file, Snapshots::compare, play.schedule},
        console);
    std::vector<FailedCheck> failed;
    for (const TestOutcome::Failure& failure : outcome.failures) {
        if (failure.frame == 0) throw InputError(failure.diagnostic);
        failed.push_back({failure.frame, failure.diagnostic});
    }
    return failed;
}

std::optional<DebugBuild> build_with(const std::string& path, const compiler::Options& options,
                                     Diagnostics& diagnostics) {
    Loader loader(options);
    std::optional<Play> play = loader.load_play({.game = path});
    for (const Diagnostic& diagnostic : loader.diagnostics().all()) diagnostics.add(diagnostic);
    if (!play) return std::nullopt;
    try {
        if (!play->game.is_basic())
            throw InputError(
                {.message = "a ROM has no lines to debug", .hint = "give its .bas file", .file = play->game.path});
        if (!play->test_frames) play->plug_in_for_player();
        DebugBuild build{std::move(*play)};
        if (!build.play.test_frames) return build;
        build.play.console.trap_bus_faults = true;
        build.failed_checks = find_failed_checks(loader, path, build.play);
        return build;
    } catch (const InputError& error) {
        diagnostics.add(error.diagnostic());
        return std::nullopt;
    }
}

bool fail_alike(const DebugBuild& a, const DebugBuild& b) {
    if (a.failed_checks.empty() || b.failed_checks.empty()) return a.failed_checks.empty() == b.failed_checks.empty();
    return a.failed_checks.front().diagnostic == b.failed_checks.front().diagnostic;
}

}  // namespace

std::optional<DebugBuild> build_for_debugging(const DebugRequest& request, Diagnostics& diagnostics) {
    std::optional<DebugBuild> shipped = build_with(request.program, request.options, diagnostics);
    if (!shipped) return std::nullopt;

    std::string why;
    for (Candidate& candidate :
         request.as_shipped ? std::vector<Candidate>() : list_candidates(request.options, shipped->play.game)) {
        Diagnostics ignored;
        std::optional<DebugBuild> build = build_with(request.program, candidate.options, ignored);
        if (build && fail_alike(*build, *shipped)) {
            build->notice = (candidate.options.optimises ? why : "") + candidate.notice;
            return build;
        }
        // A test of the frame's length, for one, may fail only in a slower build.
        if (build) why = "Without the optimiser, this test has another result. ";
        if (why.empty()) why = "Without the optimiser, this game does not fit. ";
    }
    shipped->notice = fmt::format(
        "{}This is the ROM that you ship, so its cycles are true. {}. Lines may run out of "
        "order, and a call may be missing from the stack. {}",
        why, early_values, true_at_drawscreen);
    return shipped;
}

}  // namespace woodgrain::tools
