// Shorthand for the tests of what must not be overwritten.
#pragma once

#include "tests/compiler/language/basic.h"

namespace woodgrain {

// What a program starts with to get each kernel, and each kind of cartridge RAM.
inline const std::vector<std::string> every_kernel{" rem\n", " set kernel multisprite\n",
                                                   " set kernel DPC+\n goto go bank2\n bank 2\ngo\n"};
inline const std::vector<std::string> every_cartridge_ram{" set romsize 8kSC\n",
                                                          " set kernel multisprite\n set romsize 8kSC\n",
                                                          " set kernel DPC+\n goto go bank2\n bank 2\ngo\n"};

// The letters' values once `start` has run, which must be the same with and without the optimiser. A read of a write
// port stops the console, and so fails the test.
inline std::vector<int> results_of(const std::string& start, const std::string& rest, std::string_view letters,
                                   int frames = 8) {
    const std::string text = start + "\nidle\n drawscreen\n goto idle\n" + rest + "\n";
    std::vector<std::vector<int>> results;
    for (const bool optimises : {true, false}) {
        const compiler::Result built = compiler::compile(
            "game.bas",
            {.read_file =
                 [&](const std::string& path) { return path == "game.bas" ? std::optional(text) : std::nullopt; },
             .optimises = optimises});
        if (!built.succeeded) throw std::runtime_error(render(built.diagnostics.front()));
        emu::ConsoleOptions options;
        options.cartridge = built.cartridge;
        options.trap_bus_faults = true;
        emu::Console console(built.rom, options);
        for (int frame = 0; frame < frames; ++frame) console.run_frame();
        results.emplace_back();
        for (const char letter : letters) {
            const auto symbol = std::ranges::find(built.symbols, std::string(1, letter), &compiler::NamedValue::name);
            results.back().push_back(console.peek(static_cast<emu::Address>(symbol->value)));
        }
    }
    EXPECT_EQ(results[0], results[1]) << text;
    return results[0];
}

// A line that names every byte that the standard kernel's pool could give.
inline std::string naming_all_ram() {
    std::string line =
        " aux1 = 1 : aux2 = 2 : aux3 = 3 : aux4 = 4 : aux5 = 5 : aux6 = 6 : var44 = 0 : var45 = 0 : var46 = 0 : var47 "
        "= 0";
    for (char letter = 'a'; letter <= 'z'; ++letter) line += std::string(" : ") + letter + " = 0";
    return line + "\n";
}

}  // namespace woodgrain
