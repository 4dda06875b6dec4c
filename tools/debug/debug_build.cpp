#include "tools/debug/debug_build.h"

#include <fmt/core.h>

#include <algorithm>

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

// The line with twice the size in its `set romsize`, if it has one. Other statements may share the line.
std::string with_size_doubled(std::string_view line) {
    constexpr std::string_view setting = "romsize";
    const std::string lower = to_lower(line);
    const std::size_t start = lower.find(setting);
    if (start == std::string::npos || !trim(std::string_view(lower).substr(0, start)).ends_with("set"))
        return std::string(line);
    const std::size_t first = std::min(line.find_first_not_of(" \t", start + setting.size()), line.size());
    const std::size_t end = std::min(line.find_first_not_of("0123456789", first), line.size());
    const std::optional<int> kilobytes = parse_decimal(line.substr(first, end - first));
    if (!kilobytes) return std::string(line);
    return fmt::format("{}{}{}", line.substr(0, first), 2 * std::min(*kilobytes, 64), line.substr(end));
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
        for (const std::string_view line : split_lines(text)) changed += with_size_doubled(line) + '\n';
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

std::optional<int> first_wait_from(FrameNumber frame, const TestFile& test, const Schedule& schedule) {
    for (std::size_t wait = 0; wait < test.waits.size(); ++wait) {
        const TestFile::Frames end{0, 0, wait + 1};
        if (!schedule.reaches(end) || schedule.place(end).first >= frame) return test.waits[wait].condition.span.line();
    }
    return std::nullopt;
}

// Plays a test with no debugger, which is many times faster. Throws InputError if the test itself is at fault.
Verdict judge_test(const SourceFile& file, const FileReader& read_file, const Play& play, const Edits& edits) {
    Diagnostics mistakes;  // The loader has given them.
    const TestFile test = parse_test(file, mistakes);
    emu::Console console = play.power_on();
    const auto play_next_frame = [&](emu::Console& running, const InputScript& script) {
        play_edited_frame(running, script, edits);
    };
    const TestOutcome outcome = run_test(
        {test, play.script, play.game.symbols, read_file, Snapshots::compare, play.schedule, play_next_frame}, console);
    Verdict verdict;
    const FrameNumber first_edited = edits.empty() ? 0 : edits.begin()->first.frame;
    if (!edits.empty()) verdict.first_line_skipped = first_wait_from(first_edited, test, play.schedule);
    for (const TestOutcome::Failure& failure : outcome.failures) {
        if (failure.frame == 0) throw InputError(failure.diagnostic);
        const bool is_skipped = verdict.first_line_skipped && failure.frame >= first_edited &&
                                failure.diagnostic.line >= *verdict.first_line_skipped;
        if (!is_skipped) verdict.failed_checks.push_back({failure.frame, failure.diagnostic});
    }
    return verdict;
}

// It is then passed over like the kernel's routines, and its writes are those of the `drawscreen` that runs it.
void hide_sound_player(CodeMap& code) {
    for (std::optional<std::uint32_t>& origins : code.origins_of_place) {
        if (!origins) continue;
        const std::uint32_t line = code.statements[code.origins[*origins].statements.front()].line;
        if (code.is_sound_player(code.lines[line])) origins.reset();
    }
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
        hide_sound_player(play->game.code);
        DebugBuild build{std::move(*play)};
        if (!build.play.test_frames) return build;
        build.play.console.trap_bus_faults = true;
        build.judge = [path, text = std::string(loader.read_text(path).text()), read_file = options.read_file](
                          const Play& played, const Edits& edits) {
            return judge_test({path, text}, read_file, played, edits);
        };
        build.verdict = build.judge(build.play, {});
        return build;
    } catch (const InputError& error) {
        diagnostics.add(error.diagnostic());
        return std::nullopt;
    }
}

bool fail_alike(const Verdict& a, const Verdict& b) {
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
        if (build && fail_alike(build->verdict, shipped->verdict)) {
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
