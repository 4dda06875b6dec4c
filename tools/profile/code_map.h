// Which lines of a program each instruction came from, and where its kernel starts.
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

    struct Statement {
        std::uint32_t line = 0;           // in `lines`
        std::vector<std::uint32_t> next;  // those that may run straight after it
        bool is_assembly = false;
        bool is_divider = false;  // a label, `else` or the like, which stands only for running into it from above
        bool starts_arm = false;  // see compiler::CodeStatement
    };
    struct Routine {
        std::string name;
        std::string file;
        int first_line = 0;  // its heading
        int last_line = 0;
    };
    // The statements that an instruction stands for.
    struct Origins {
        std::vector<std::uint32_t> statements;  // sorted
        bool is_shared = false;                 // by several of them, or by one and a library routine
    };

    std::vector<Line> lines;
    std::vector<std::string> labels;
    std::vector<Statement> statements;
    std::vector<Origins> origins;
    std::vector<std::optional<std::uint32_t>> origins_of_place;  // by CodePlace::index; nothing in kernel and library
    std::optional<CodePlace> restart;                            // in the start-up code, which `reboot` runs again
    std::optional<CodePlace> drawscreen;
    // The program's own code that the kernel calls.
    std::optional<CodePlace> vblank;
    std::optional<CodePlace> minikernel;
    std::vector<Routine> routines;
    std::vector<CodePlace> screens;  // where `drawscreen NAME` starts its frame

    std::optional<std::uint32_t> origins_at(CodePlace place) const {
        return place.index() < origins_of_place.size() ? origins_of_place[place.index()] : std::nullopt;
    }
    // Code that runs from the console's RAM has none.
    std::optional<std::uint32_t> origins_of(int bank, emu::Address address) const {
        return (address & 0x1000) != 0 ? origins_at({bank, address}) : std::nullopt;
    }
    // The compiler writes that code, and puts it on the line of the first sound or tune only so that it has one.
    bool is_sound_player(const Line& line) const {
        return labels[line.label].starts_with("sound.player") || labels[line.label].starts_with("music.player");
    }
    // Of shared code, the first. A StatementTracker can tell which is running.
    std::optional<std::uint32_t> line_at(CodePlace place) const {
        const auto found = origins_at(place);
        return found ? std::optional(statements[origins[*found].statements.front()].line) : std::nullopt;
    }
};

}  // namespace woodgrain::tools
