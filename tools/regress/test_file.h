// A .wgtest file, read but not yet matched to its game. docs/testing.md defines the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/input/input_script.h"
#include "tools/regress/operand.h"

namespace woodgrain::tools {

enum class Relation { equal, unequal, less, at_most, greater, at_least };

// Its spans point into the SourceFile that it was read from.
struct TestFile {
    static constexpr FrameNumber default_frames = 600;
    static constexpr std::size_t most_checks = 100'000;
    static constexpr std::size_t most_snapshots = 1000;

    struct Check {
        enum class On { every_frame, some_frame };

        Span span;  // the comparison
        FrameNumber first = 1;
        FrameNumber last = most_frames;
        On on = On::every_frame;
        Operand left;
        Relation relation = Relation::equal;
        Operand right;
    };
    struct Assignment {
        FrameNumber frame = 1;
        Operand place;
        Operand value;
    };
    struct Snapshot {
        FrameNumber frame = 1;
        Span name;
    };

    Span game;
    std::vector<Span> include_folders;
    std::vector<Span> definitions;  // each as -D takes it
    Span cartridge;
    std::optional<emu::Tv> tv;
    std::optional<std::uint64_t> seed;
    FrameNumber frames = 0;  // how long it runs

    InputScript input;
    std::vector<Assignment> assignments;
    std::vector<Check> checks;
    std::vector<Snapshot> snapshots;
};

// The result is usable only if there were no errors.
TestFile parse_test(const SourceFile& file, Diagnostics& diagnostics);

// "folder/walk.wgtest" and "walked" give "folder/walk.walked.png".
std::string snapshot_path(std::string_view test_path, std::string_view name);

}  // namespace woodgrain::tools
