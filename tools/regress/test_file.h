// A .wgtest file, read but not yet matched to its game. docs/testing.md defines the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/input/input_script.h"
#include "tools/media/image.h"
#include "tools/regress/condition_text.h"

namespace woodgrain::tools {

// Its spans point into the SourceFile that it was read from.
struct TestFile {
    static constexpr FrameNumber default_frames = 600;
    static constexpr std::size_t most_checks = 100'000;
    static constexpr std::size_t most_snapshots = 1000;
    static constexpr std::size_t most_waits = 1000;
    static constexpr FrameNumber default_wait = 3600;

    struct Frames {
        FrameNumber first = 1;
        FrameNumber last = most_frames;
        std::size_t waits_above = 0;  // they count from the end of the last of these; 0 is from power-on
    };
    struct Check {
        enum class On { every_frame, some_frame, wait };

        Frames frames;
        On on = On::every_frame;
        ConditionText condition;
        bool is_always = false;
    };
    struct Assignment {
        Frames frames;
        Operand place;
        Operand value;
    };
    struct Snapshot {
        Frames frame;
        Span name;
        std::optional<Region> part;
        Span part_span;
    };
    struct Wait {
        ConditionText condition;
        FrameNumber within = default_wait;
        FrameNumber last_named_above = 0;  // of the frames that count from power-on
        FrameNumber last_named_below = 0;  // of those that count from its end
        InputScript input_below;           // likewise
    };

    Span game;
    std::vector<Span> include_folders;
    std::vector<Span> definitions;  // each as -D takes it
    Span cartridge;
    std::optional<emu::Tv> tv;
    std::optional<emu::Tv> converted_tv;  // that the game is built for
    std::optional<std::uint64_t> seed;
    std::optional<FrameNumber> frames;  // how long it runs, if it says
    Span frames_line;
    FrameNumber last_named = 0;  // of the frames that count from power-on

    InputScript input;  // likewise
    std::vector<Wait> waits;
    std::vector<Assignment> assignments;
    std::vector<Check> checks;
    std::vector<Snapshot> snapshots;
};

// The result is usable only if there were no errors.
TestFile parse_test(const SourceFile& file, Diagnostics& diagnostics);

// "folder/walk.wgtest" and "walked" give "folder/walk.walked.png".
std::string snapshot_path(std::string_view test_path, std::string_view name);

}  // namespace woodgrain::tools
