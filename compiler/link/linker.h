// Lays a program out in its banks, writes it as one assembly file, and assembles that.
#pragma once

#include "compiler/assembler/assembler.h"
#include "compiler/link/overflow.h"
#include "compiler/sema/checked_program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::link {

struct LinkOptions {
    std::string path;  // of the program
    assembler::Options assembler;
    std::optional<std::string> driver;      // the bytes of the cartridge's, if it has one
    std::vector<std::string> driver_paths;  // or else, where to look after the included files' folders
};

struct Image {
    AssemblyWriter assembly;
    assembler::Result assembled;
    std::vector<int> free_bytes;  // for each bank
    std::uint32_t first_origin = 0;
};

// There is no image after an error, or if a bank is too full. That is not reported, since another layout may fit.
struct Linked {
    std::optional<Image> image;
    std::vector<BankUse> banks;  // empty after an error
};

Linked link_program(ir::Program program, const CheckedProgram& checked, const LinkOptions& options, Messages& messages);

}  // namespace woodgrain::compiler::link
