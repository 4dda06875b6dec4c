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

constexpr std::array<std::string_view, 8> setting_words = {"game", "always", "frames",  "tv",
                                                           "cart", "seed",   "include", "define"};
constexpr std::array<std::string_view, 4> frame_words = {"expect", "eventually", "snapshot", "set"};
constexpr std::size_t longest_snapshot_name = 100;

Relation read_relation(LineScanner& line) {
    // Longer signs come before those that they start with.
    static constexpr std::array<std::pair<std::string_view, Relation>, 8> signs = {{
        {"<>", Relation::unequal},
        {"!=", Relation::unequal},
        {"<=", Relation::at_most},
        {">=", Relation::at_least},
        {"==", Relation::equal},
        {"=", Relation::equal},
        {"<", Relation::less},
        {">", Relation::greater},
    }};
    for (const auto& [sign, relation] : signs) {
        if (line.take(sign)) return relation;
    }
    line.expected("one of = <> < <= > >=");
}

bool suits_file_name(char c) { return is_word_character(c) || c == '-' || static_cast<unsigned char>(c) >= 0x80; }

class TestParser {
public:
    TestParser(const SourceFile& file, Diagnostics& diagnostics)
        : file_(file), diagnostics_(diagnostics), controls_(diagnostics) {}

    TestFile parse() {
        scan_lines(file_, diagnostics_, [&](LineScanner& line) {
            if (line.at_number()) {
                read_timed_line(line);
            } else {
                read_setting(line);
            }
        });
        test_.input = controls_.script();
        if (!diagnostics_.has_errors()) check_whole();
        if (test_.frames == 0) test_.frames = last_named_ > 0 ? last_named_ : TestFile::default_frames;
        return std::move(test_);
    }

private:
    void read_setting(LineScanner& line) {
        if (line.take_keyword("always")) return read_check(line, {});
        if (line.take_keyword("include")) return test_.include_folders.push_back(line.text("a folder"));
        if (line.take_keyword("define") || line.take("-D")) return read_definition(line);
        if (take_once(line, "game")) {
            test_.game = line.text("the name of a .bas file or a ROM");
        } else if (take_once(line, "cart")) {
            test_.cartridge = line.text("a cartridge type");
        } else if (take_once(line, "frames")) {
            test_.frames = line.number("a number of frames", 1, most_frames);
        } else if (take_once(line, "seed")) {
            test_.seed = read_seed(line);
        } else if (take_once(line, "tv")) {
            test_.tv = read_tv(line);
        } else {
            refuse_setting(line);
        }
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
        if (line.take_keyword("pal")) return emu::Tv::pal;
        if (line.take_keyword("ntsc")) return emu::Tv::ntsc;
        line.expected("`ntsc` or `pal`");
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
                                 word.starts_with("switch") || word.starts_with("paddle");
        if (lacks_frame) line.expected("a frame number", fmt::format("as in `30 {} ...`", word));
        line.expected("a frame number, or a word such as `game` or `always`",
                      did_you_mean(nearest_word(word, setting_words)));
    }

    void read_timed_line(LineScanner& line) {
        const Span start = line.next();
        const FrameNumber first = line.number("a frame number", 0, most_frames);
        const bool is_range = line.take("..");
        const FrameNumber last = is_range ? line.number("the range's last frame", first, most_frames) : first;
        const Span frames = line.since(start);
        if (last > last_named_) {
            last_named_ = last;
            last_named_at_ = frames;
        }
        const std::string word = to_lower(LineScanner(line).word().text());
        if (first == 0 && std::ranges::count(frame_words, word) > 0) throw InputError(frames, "frames count from 1");

        if (line.take_keyword("expect")) return read_check(line, {.first = first, .last = last});
        if (line.take_keyword("eventually")) {
            if (!is_range) throw InputError(frames, "`eventually` needs a range of frames", "such as `10..60`");
            return read_check(line, {.first = first, .last = last, .on = TestFile::Check::On::some_frame});
        }
        if (word == "always")
            throw InputError(frames, "`always` takes no frame", "for some frames, `10..60 expect ...`");
        if (is_range) line.expected("`expect` or `eventually` after a range of frames");
        if (line.take_keyword("snapshot")) return read_snapshot(line, first);
        if (line.take_keyword("set")) return read_assignment(line, first);
        if (!line.at_end() && line.next().offset == frames.offset + frames.length && line.take("-")) {
            throw InputError(line.since(start), "a frame number must be followed by a space", "a range is `10..60`");
        }
        controls_.read(line, first, frame_words);
    }

    void read_check(LineScanner& line, TestFile::Check check) {
        check.left = read_operand(line);
        check.relation = read_relation(line);
        check.right = read_operand(line);
        check.span = check.left.span.through(check.right.span);
        count_check(check.span);
        test_.checks.push_back(check);
    }

    void read_assignment(LineScanner& line, FrameNumber frame) {
        const Operand place = read_operand(line);
        line.require("=");
        count_check(place.span);
        test_.assignments.push_back({frame, place, read_operand(line)});
    }

    void count_check(Span where) const {
        if (test_.checks.size() + test_.assignments.size() < TestFile::most_checks) return;
        throw InputError(where,
                         fmt::format("a test can have at most {} checks and `set` lines", TestFile::most_checks));
    }

    void read_snapshot(LineScanner& line, FrameNumber frame) {
        const Span name = line.text("a name for the snapshot");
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
        test_.snapshots.push_back({frame, name});
    }

    void check_whole() {
        if (test_.game.file == nullptr) {
            diagnostics_.error({&file_, 0, 0}, "this test does not name its game",
                               "add a line such as `game walk.bas`");
        }
        if (test_.frames != 0 && last_named_ > test_.frames) {
            diagnostics_.error(last_named_at_,
                               fmt::format("frame {} is never reached: line {} ends the test at frame {}", last_named_,
                                           setting_lines_["frames"], test_.frames));
        }
    }

    const SourceFile& file_;
    Diagnostics& diagnostics_;
    ControlLines controls_;
    TestFile test_;
    std::map<std::string_view, int> setting_lines_;
    std::map<std::string, int> snapshot_lines_;
    FrameNumber last_named_ = 0;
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
