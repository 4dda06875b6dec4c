// Picks the kernel sections and the pictures that the program reaches, by the names that they use.
//
// A stock file is cut up by lines of the form `;;; section NAME [keep] [whole] [at $ORIGIN]`. `keep` links it
// unasked, `whole` keeps it within a page, and `at` pins it. Text outside sections makes no bytes, and is always kept.
#pragma once

#include "compiler/link/piece.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler::link {

struct Selection {
    AssemblyText preamble;
    std::vector<Piece> pieces;
    bool assembly_calls_library = false;  // the program's own does, and may expect a return to keep X and Y
};

Selection select_pieces(const CheckedProgram& checked, const ir::Program& program, const std::vector<bool>& reachable);

}  // namespace woodgrain::compiler::link
