// Which line of a program each instruction came from, and where its kernel starts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "emu/cpu/cycles.h"

namespace woodgrain::tools {

// A byte of a cartridge, whichever mirror it is seen through.
class CodePlace {
public:
    static constexpr std::size_t bank_size = 0x1000;

    constexpr CodePlace(int bank, emu::Address address)
        : index_(static_cast<std::size_t>(bank) * bank_size + address % bank_size) {}

    constexpr std::size_t index() const { return index_; }
    constexpr bool operator==(const CodePlace&) const = default;

private:
    std::size_t index_;
};

struct CodeMap {
    struct Line {
        std::string file;
        int number = 0;
        std::string text;
        std::size_t label = 0;  // in `labels`
    };

    std::vector<Line> lines;
    std::vector<std::string> labels;
    std::vector<std::optional<std::uint32_t>> line_of_place;  // by CodePlace::index; nothing in kernel and library
    std::optional<CodePlace> drawscreen;
    // The program's own code that the kernel calls.
    std::optional<CodePlace> vblank;
    std::optional<CodePlace> minikernel;

    std::optional<std::uint32_t> line_at(CodePlace place) const {
        return place.index() < line_of_place.size() ? line_of_place[place.index()] : std::nullopt;
    }
};

}  // namespace woodgrain::tools
