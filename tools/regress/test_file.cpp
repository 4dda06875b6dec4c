#include "tools/regress/test_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "support/text.h"
#include "tools/input/script_text.h"

namespace woodgrain::tools {
namespace {

constexpr auto setting_words =
    std::to_array<std::string_view>({"game", "always", "wait", "frames", "tv", "cart", "seed", "include", "define",
                                     "convert", "savekey", "port0", "port1"});
constexpr std::array<std::string_view, 4> frame_words = {"expect", "eventually", "snapshot", "set"};
constexpr std::size_t longest_snapshot_name = 100;

bool suits_file_name(char c) { return is_word_character(c) || c == '-' || static_cast<unsigned char>(c) >= 0x80; }

class TestParser {
public:
    TestParser(const SourceFile& file, Diagnostics& diagnostics)
        : file_(file), diagnostics_(diagnostics), controls_(diagnostics) {}

    TestFile parse() {
        scan_lines(file_, diagnostics_, [&](LineScanner& line) {
            if (line.at_number() || LineScanner(line).take("+")) {
                read_timed_line(line);
            } else {
                read_setting(line);
            }
        });
        gather_input();
        if (!diagnostics_.has_errors()) check_whole();
        return std::move(test_);
    }

private:
    // A controller is plugged in from power-on, even if only a line below a `wait` uses it.
    void gather_input() {
        for (std::size_t index = 0; index < test_.waits.size(); ++index) {
            TestFile::Wait& wait = test_.waits[index];
            wait.input_below = controls_below_[index].script();
            for (std::size_t port = 0; port < wait.input_below.ports.size(); ++port) {
                const std::optional<emu::Controller> needed = wait.input_below.ports[port];
                try {
                    if (needed && !diagnostics_.has_errors()) controls_.plug_in(port, *needed, wait.condition.span);
                } catch (const InputError& error) {
                    diagnostics_.error(wait.condition.span, fmt::format("below this `wait`, {}", error.what()));
                }
            }
        }
        test_.input = controls_.script();
    }

    void read_setting(LineScanner& line) {
        if (line.take_keyword("always")) return read_check(line, {.is_always = true});
        if (line.take_keyword("wait")) return read_wait(line);
        if (line.take_keyword("include")) return test_.include_folders.push_back(line.text("a folder"));
        if (line.take_keyword("define") || line.take("-D")) return read_definition(line);
        if (read_port(line)) return;
        if (take_once(line, "game")) {
            test_.game = line.text("the name of a .bas file or a ROM");
        } else if (take_once(line, "cart")) {
            test_.cartridge = line.text("a cartridge type");
        } else if (take_once(line, "frames")) {
            test_.frames_line = line.next();
            test_.frames = line.number("a number of frames", 1, most_frames);
        } else if (take_once(line, "seed")) {
            test_.seed = read_seed(line);
        } else if (take_once(line, "tv")) {
            test_.tv = read_tv(line);
        } else if (take_once(line, "convert")) {
            test_.converted_tv = read_tv(line);
        } else {
            refuse_setting(line);
        }
    }

    // "savekey" | ("port0" | "port1") controller
    bool read_port(LineScanner& line) {
        const Span start = line.next();
        const bool is_left = line.take_keyword("port0");
        if (!is_left && !line.take_keyword("port1") && !LineScanner(line).take_keyword("savekey")) return false;
        for (std::size_t kind = 0; kind < emu::controller_names.size(); ++kind) {
            if (!line.take_keyword(emu::controller_names[kind])) continue;
            controls_.plug_in(is_left ? 0 : 1, static_cast<emu::Controller>(kind), line.since(start));
            return true;
        }
        line.expected("a controller", suggest_choice(line.next().text(), emu::controller_names));
    }

    // NAME [ = value ]
    void read_definition(LineScanner& line) {
        const Span name = line.at_number() ? Span{} : line.word();
        if (name.length == 0) line.expected("a constant's name", "as in `define lives = 3`");
        if (line.take("=")) line.text("the constant's value");
        test_.definitions.push_back(line.since(name));
    }

    bool take_once(LineScanner& line, std::string_view keyword) {
        const Span start = line.next();
        if (!line.take_keyword(keyword)) return false;
        const auto [earlier, is_first] = setting_lines_.try_emplace(keyword, start.line());
        if (!is_first) throw InputError(start, fmt::format("line {} has already given `{}`", earlier->second, keyword));
        return true;
    }

    static emu::Tv read_tv(LineScanner& line) {
        for (const emu::Tv tv : {emu::Tv::ntsc, emu::Tv::pal, emu::Tv::pal60}) {
            if (line.take_keyword(emu::name_of(tv))) return tv;
        }
        line.expected("`ntsc`, `pal` or `pal60`");
    }

    // Seeds use all 64 bits, which is one more than other numbers.
    static std::uint64_t read_seed(LineScanner& line) {
        const std::string_view digits = line.next().text();
        std::uint64_t seed = 0;
        const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), seed);
        if (problem != std::errc() || end != digits.data() + digits.size())
            line.expected("a decimal number below 2^64");
        line.word();
        return seed;
    }

    [[noreturn]] static void refuse_setting(LineScanner& line) {
        const std::string word = to_lower(LineScanner(line).word().text());
        const bool lacks_frame = std::ranges::count(frame_words, word) > 0 || word.starts_with("joy") ||
                                 word.starts_with("switch") || word.starts_with("paddle") ||
                                 word.starts_with("keypad") || word.starts_with("driving") || word == "power";
        if (lacks_frame) line.expected("a frame number", fmt::format("as in `30 {} ...`", word));
        line.expected("a frame number, or a word such as `game` or `always`",
                      did_you_mean(nearest_word(word, setting_words)));
    }

    // condition [ "within" N ]
    void read_wait(LineScanner& line) {
        if (test_.waits.size() == TestFile::most_waits)
            throw InputError(line.next(), fmt::format("a test can have at most {} waits", TestFile::most_waits));
        // It is added first so that a mistake in it does not spoil the lines below.
        TestFile::Wait& wait = test_.waits.emplace_back(TestFile::Wait{.last_named_above = test_.last_named});
        controls_below_.emplace_back(diagnostics_, &controls_);
        if (LineScanner rest = line; rest.at_number() && rest.word().length > 0 && rest.at_end())
            line.expected("a condition, such as `lives = 3`", "to let 30 frames pass, start the next line with `+30`");
        wait.condition = read_condition(line);
        if (line.take_keyword("within")) wait.within = line.number("a number of frames", 1, most_frames);
    }

    // N [ ".." M ] | "+" N [ ".." "+" M ]
    TestFile::Frames read_frames(LineScanner& line) {
        const Span start = line.next();
        const bool is_relative = line.take("+");
        TestFile::Frames frames{.waits_above = is_relative ? test_.waits.size() : 0};
        frames.first = frames.last = line.number("a frame number", 0, most_frames);
        if (line.take("..")) {
            if (line.take("+") != is_relative)
                throw InputError(line.since(start), "both ends of a range need a `+`, or neither", "as in `+10..+60`");
            frames.last = line.number("the range's last frame", frames.first, most_frames);
        }
        if (frames.waits_above > 0) {
            test_.waits.back().last_named_below = std::max(test_.waits.back().last_named_below, frames.last);
        } else if (frames.last > test_.last_named) {
            test_.last_named = frames.last;
            last_named_at_ = line.since(start);
        }
        return frames;
    }

    void read_timed_line(LineScanner& line) {
        const Span start = line.next();
        const TestFile::Frames frames = read_frames(line);
        const Span written = line.since(start);
        const bool is_range = written.text().find("..") != std::string_view::npos;
        const std::string word = to_lower(LineScanner(line).word().text());
        if (word == "always")
            throw InputError(written, "`always` takes no frame", "for some frames, `10..60 expect ...`");
        if (word == "wait")
            throw InputError(written, "`wait` takes no frame", "it starts from the last frame named above it");
        if (frames.first == 0 && frames.waits_above == 0 && std::ranges::count(frame_words, word) > 0)
            throw InputError(written, "frames count from 1");
        if (frames.first == 0 && frames.waits_above > 0 && !is_one_of(word, {"expect", "eventually", "snapshot"}))
            throw InputError(written, "frame +0 is over by the time that the `wait` ends", "the next frame is `+1`");

        if (line.take_keyword("expect")) return read_check(line, {frames});
        if (line.take_keyword("eventually")) {
            if (!is_range) throw InputError(written, "`eventually` needs a range of frames", "such as `10..60`");
            return read_check(line, {frames, TestFile::Check::On::some_frame});
        }
        if (line.take_keyword("set")) return read_assignment(line, frames);
        if (is_range) line.expected("`expect` or `eventually` or `set` after a range of frames");
        if (line.take_keyword("snapshot")) return read_snapshot(line, frames);
        if (!line.at_end() && line.next().offset == written.offset + written.length && line.take("-")) {
            throw InputError(line.since(start), "a frame number must be followed by a space", "a range is `10..60`");
        }
        (frames.waits_above == 0 ? controls_ : controls_below_.back()).read(line, frames.first, frame_words);
    }

    void read_check(LineScanner& line, TestFile::Check check) {
        check.condition = read_condition(line);
        count_check(check.condition.span);
        test_.checks.push_back(std::move(check));
    }

    void read_assignment(LineScanner& line, TestFile::Frames frames) {
        const Operand place = read_operand(line);
        line.require("=");
        count_check(place.span);
        test_.assignments.push_back({frames, place, read_operand(line)});
    }

    void count_check(Span where) const {
        if (test_.checks.size() + test_.assignments.size() < TestFile::most_checks) return;
        throw InputError(where,
                         fmt::format("a test can have at most {} checks and `set` lines", TestFile::most_checks));
    }

    // NAME [ X "," Y "," W "," H ]
    void read_snapshot(LineScanner& line, TestFile::Frames frame) {
        Span name = line.next();
        if (name.length == 0 || name.text().starts_with('"')) {
            name = line.text("a name for the snapshot");
        } else {
            line.take(name.text());
        }
        if (!std::ranges::all_of(name.text(), suits_file_name) || name.length > longest_snapshot_name) {
            throw InputError(name, fmt::format("`{}` cannot name a snapshot", name.text()),
                             fmt::format("use up to {} letters, digits, `_` and `-`", longest_snapshot_name));
        }
        if (test_.snapshots.size() == TestFile::most_snapshots) {
            throw InputError(name, fmt::format("a test can have at most {} snapshots", TestFile::most_snapshots));
        }
        // Names that differ only in case are one file on Windows and macOS.
        const auto [earlier, is_first] = snapshot_lines_.try_emplace(to_lower(name.text()), name.line());
        if (!is_first) {
            throw InputError(name, fmt::format("line {} already has a snapshot `{}`", earlier->second, name.text()));
        }
        TestFile::Snapshot snapshot{frame, name};
        if (const Span start = line.next(); start.length > 0) {
            snapshot.part = read_region(line);
            snapshot.part_span = line.since(start);
        }
        test_.snapshots.push_back(snapshot);
    }

    static Region read_region(LineScanner& line) {
        if (!line.at_number()) line.expected("a part of the picture as X,Y,W,H", "a snapshot's name has no spaces");
        constexpr int rows = emu::frame_height(emu::Tv::pal);
        Region part;
        part.x = static_cast<int>(line.number("the part's x", 0, emu::frame_width - 1));
        line.require(",");
        part.y = static_cast<int>(line.number("the part's first row", 0, rows - 1));
        line.require(",");
        part.width = static_cast<int>(line.number("the part's width", 1, emu::frame_width - part.x));
        line.require(",");
        part.height = static_cast<int>(line.number("the part's height", 1, rows - part.y));
        return part;
    }

    void check_whole() {
        if (test_.game.file == nullptr) {
            diagnostics_.error({&file_, 0, 0}, "this test does not name its game",
                               "add a line such as `game walk.bas`");
        }
        if (test_.frames && test_.last_named > *test_.frames) {
            diagnostics_.error(last_named_at_,
                               fmt::format("frame {} is never reached: line {} ends the test at frame {}",
                                           test_.last_named, setting_lines_["frames"], *test_.frames));
        }
    }

    const SourceFile& file_;
    Diagnostics& diagnostics_;
    ControlLines controls_;
    std::vector<ControlLines> controls_below_;  // by wait
    TestFile test_;
    std::map<std::string_view, int> setting_lines_;
    std::map<std::string, int> snapshot_lines_;
    Span last_named_at_;
};

}  // namespace

TestFile parse_test(const SourceFile& file, Diagnostics& diagnostics) { return TestParser(file, diagnostics).parse(); }

std::string snapshot_path(std::string_view test_path, std::string_view name) {
    const std::size_t dot = test_path.find_last_of("./");
    const bool has_extension = dot != std::string_view::npos && test_path[dot] == '.';
    return fmt::format("{}.{}.png", has_extension ? test_path.substr(0, dot) : test_path, name);
}

}  // namespace woodgrain::tools
