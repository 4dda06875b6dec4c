// Turns what goes wrong in the linker and the assembler into errors at the program's own lines.
#pragma once

#include "compiler/assembler/assembler.h"
#include "compiler/link/code_stream.h"

namespace woodgrain::compiler::link {

constexpr std::string_view generated_file_name = "<generated assembly>";

void report_problems(const assembler::Result& result, const AssemblyWriter& assembly, Diagnostics& diagnostics);

// Says by how much a bank is too full, and what is largest in it.
[[noreturn]] void refuse_overflow(const Target& target, Bank bank, int excess, std::vector<CodeStream::Usage> parts,
                                  const std::vector<Piece*>& pieces);

}  // namespace woodgrain::compiler::link
