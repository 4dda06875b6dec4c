// Puts the assembler's errors on the program's own lines, also when they show up in text that the author never saw.
#pragma once

#include "compiler/assembler/assembler.h"
#include "compiler/link/assembly_writer.h"

namespace woodgrain::compiler::link {

constexpr std::string_view generated_file_name = "<generated assembly>";

// An error in the kernel or in generated text goes to the line that caused it: the definition of a name that the text
// depends on, or a directive such as `org`. If there is none, it is about the file `program_name` as a whole.
void report_problems(const std::vector<assembler::Problem>& problems, const AssemblyWriter& assembly,
                     const std::string& program_name, Diagnostics& diagnostics);

}  // namespace woodgrain::compiler::link
