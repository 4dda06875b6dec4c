// The program's assembly may give out addresses in a `seg.u`, but there is one segment of ROM, which the linker lays
// out.
#pragma once

#include "compiler/targets/assembly_files.h"

namespace woodgrain::compiler {

constexpr std::string_view rom_segment = "wg_rom";

// An `org` that moves on in the ROM.
struct RomOrigin {
    std::size_t line = 0;
    std::string address;  // as it is written
};

// Of assembly that has been adapted. Those in a macro or a `repeat` are left to the assembler.
std::vector<RomOrigin> find_rom_origins(const assembler::Summary& assembly);

// Lines of data just after an `align` to a part of a page. Their author minds where in the page they lie.
struct AlignedTable {
    std::size_t first_line = 0;
    std::size_t end_line = 0;
    int alignment = 1;
};
std::vector<AlignedTable> find_aligned_tables(const assembler::Summary& assembly);

class AssemblySegments {
public:
    // Any other `seg` then leads back to the ROM, and so does the assembly's end. A label in a `seg.u` becomes known as
    // an equate for its address.
    void adapt(assembler::Summary& assembly);

private:
    // Where each `seg.u` has got to. A segment's first mention decides whether it is one.
    std::map<std::string, assembler::Expression> uninitialised_;
};

}  // namespace woodgrain::compiler
