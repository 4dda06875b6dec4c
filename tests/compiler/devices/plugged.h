// Programs that run with something in a port, or are built for another TV.
#pragma once

#include <array>

#include "tests/compiler/language/basic.h"

namespace woodgrain {

// Each kernel, with and without banks.
inline const std::array<std::string, 7> kernel_settings{
    "",
    " set romsize 8kSC\n",
    " set romsize 16k\n goto start bank3\n bank 3\nstart\n",
    " set kernel multisprite\n",
    " set kernel multisprite\n set romsize 8k\n",
    " set kernel DPC+\n",
    " set kernel DPC+\n goto start bank2\n bank 2\nstart\n",
};

inline std::string in_main_loop(const std::string& each_frame) {
    return "\nmain\n" + each_frame + "\n drawscreen\n goto main\n";
}

inline void switch_on(RunningProgram& program, emu::ConsoleOptions options) {
    options.tv = program.console.tv();
    options.cartridge = program.built.cartridge;
    options.charge_arm_time = options.trap_bus_faults = true;
    program.console = emu::Console(program.built.rom, options);
}

inline RunningProgram converted(const std::string& text, const std::string& tv) {
    RunningProgram program(text);
    const FileReader read = [&](const std::string& path) {
        return path == "game.bas" ? std::optional(text) : std::nullopt;
    };
    program.built = compiler::compile("game.bas", {.read_file = read, .tv = tv});
    if (!program.built.succeeded) throw std::runtime_error(render(program.built.diagnostics.at(0)));
    const emu::Tv standard = tv == "ntsc" ? emu::Tv::ntsc : tv == "pal" ? emu::Tv::pal : emu::Tv::pal60;
    program.console = emu::Console(program.built.rom, {.tv = standard, .cartridge = program.built.cartridge});
    return program;
}

}  // namespace woodgrain
