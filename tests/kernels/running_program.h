// A BASIC program, compiled from memory and running in the emulator, for tests that look at its picture.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>

#include "compiler/driver/compiler.h"
#include "emu/console/console.h"

namespace woodgrain {

// Files that lie beside the program, by name.
using SiblingFiles = std::map<std::string, std::string>;

inline compiler::Result compile_text(const std::string& text, SiblingFiles files = {}) {
    files["game.bas"] = text;
    compiler::Options options;
    options.read_file = [&files](const std::string& path) -> std::optional<std::string> {
        const auto found = files.find(path);
        return found == files.end() ? std::nullopt : std::optional(found->second);
    };
    return compiler::compile("game.bas", options);
}

// The message, or "" if the program builds.
inline std::string first_error(const std::string& text) {
    const std::vector<Diagnostic> diagnostics = compile_text(text).diagnostics;
    const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
    return error == diagnostics.end() ? "" : error->message;
}

struct Box {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Box&) const = default;
    friend std::ostream& operator<<(std::ostream& out, const Box& box) {
        return out << box.width << "x" << box.height << " at pixel " << box.left << ", row " << box.top;
    }
};

class RunningProgram {
public:
    // Throws if the program does not build. A seed randomises the console's power-on state.
    explicit RunningProgram(const std::string& text, const SiblingFiles& files = {},
                            std::optional<std::uint64_t> seed = {})
        : built(compile_text(text, files)), console(switch_on(built, seed)) {}

    void run_frames(int count) {
        for (int frame = 0; frame < count; ++frame) console.run_frame();
    }

    emu::Address address_of(const std::string& name) const {
        const auto symbol = std::ranges::find(built.symbols, name, &compiler::NamedValue::name);
        if (symbol == built.symbols.end()) throw std::runtime_error("no symbol " + name);
        return static_cast<emu::Address>(symbol->value);
    }

    int get(const std::string& variable) const { return console.peek(address_of(variable)); }
    void set(const std::string& variable, int value) {
        console.poke(address_of(variable), static_cast<std::uint8_t>(value));
    }

    // In the last frame, as a TIA colour value.
    int colour_at(int pixel, int row) const {
        const int index = row * emu::frame_width + pixel;
        return 2 * console.pixels()[static_cast<std::size_t>(index)];
    }

    // The smallest box around all of that colour.
    std::optional<Box> box_of(int colour) const {
        const auto pixels = console.pixels();
        const std::uint8_t* const data = pixels.data();
        const int count = static_cast<int>(pixels.size());
        int left = emu::frame_width;
        int right = -1;
        int top = -1;
        int bottom = -1;
        for (int index = 0; index < count; ++index) {
            if (data[index] != colour / 2) continue;
            left = std::min(left, index % emu::frame_width);
            right = std::max(right, index % emu::frame_width);
            bottom = index / emu::frame_width;
            if (top < 0) top = bottom;
        }
        if (top < 0) return std::nullopt;
        return Box{.left = left, .top = top, .width = right - left + 1, .height = bottom - top + 1};
    }

    compiler::Result built;
    emu::Console console;

private:
    static emu::Console switch_on(const compiler::Result& result, std::optional<std::uint64_t> seed) {
        if (!result.succeeded) {
            std::string messages;
            for (const Diagnostic& diagnostic : result.diagnostics) messages += render(diagnostic);
            throw std::runtime_error(messages);
        }
        emu::ConsoleOptions options;
        options.tv = result.is_pal ? emu::Tv::pal : emu::Tv::ntsc;
        options.cartridge = result.cartridge;
        options.seed = seed;
        return emu::Console(result.rom, options);
    }
};

}  // namespace woodgrain
