// Test ROMs, written in assembly.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "compiler/assembler/assembler.h"

namespace woodgrain::emu {

// One 4K bank that runs `code` from $F100. The macros `LINES n` and `SYNC` wait n lines, and make three of VSYNC.
inline std::vector<std::uint8_t> rom_of(const std::string& code) {
    const SourceFile source("test.asm", R"(
        processor 6502
        include "vcs.h"
        mac LINES
        ldy #{1}
.next   sta WSYNC
        dey
        bne .next
        endm
        mac SYNC
        ldy #2
        sty VSYNC
        LINES 3
        sty VSYNC
        endm
        org $F000
        ds 256, $EA
start
)" + code + R"(
        org $FFFC
        .word start, start
)");
    assembler::Result result = assembler::assemble(source, {});
    if (!result.succeeded) throw std::logic_error(render(result.problems.at(0).diagnostic));
    return std::move(result.output);
}

// A ROM that runs `code` in the first line of every frame of 262 lines.
inline std::vector<std::uint8_t> rom_each_frame(const std::string& code) {
    return rom_of(" SYNC\n" + code + "\n LINES 130\n LINES 129\n jmp start\n");
}

}  // namespace woodgrain::emu
