// The things that the linker places: kernel sections, tables and pictures.
#pragma once

#include <optional>
#include <string>

#include "compiler/ir/program.h"
#include "compiler/targets/assembly_files.h"

namespace woodgrain::compiler::link {

enum class Content { code, kernel, data, picture };

struct Piece {
    std::string name;
    Content content = Content::kernel;
    Bank bank{1};
    ir::Table::Placement placement = ir::Table::Placement::anywhere;
    int least_low_byte = 0;
    bool is_read_by_assembly = false;            // which may count cycles, so it crosses no page either
    bool may_leave_order = false;                // nothing reads into it from the table before, or out of it
    std::optional<std::uint32_t> pinned_origin;  // the start of a bank, or just past the last one
    bool has_own_origin = false;                 // its text sets one, as a program's score_graphics.asm does

    AssemblyText text;                 // of a section, whose size only the assembler knows
    const ir::Table* table = nullptr;  // or else this
    Span source;

    bool has_spacer = false;  // a byte after the table, so that it and its neighbour spell no board's mark

    int size = 0;
    int offset = 0;  // within its bank
};

}  // namespace woodgrain::compiler::link
