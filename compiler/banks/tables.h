// Gives each bank the tables that its code reads, and drops those that only dead code reads.
#pragma once

#include "compiler/banks/pointers.h"

namespace woodgrain::compiler::banks {

// How the code that can run, the other tables and the assembly use one table.
struct TableUse {
    bool is_read = false;
    bool is_address_taken = false;
    bool is_named_by_assembly = false;
    bool is_named_by_dead_code = false;

    bool is_needed() const { return is_read || is_address_taken || is_named_by_assembly; }
};

// By the table's index.
std::vector<TableUse> find_table_uses(const ir::Program& program, const CheckedProgram& checked, const RomNames& names);

// A table that nothing at all names stays, since an index may run into it.
void drop_tables_of_dead_code(ir::Program& program, const CheckedProgram& checked);

// What is left to be read from afar.
struct NoCopies {
    std::set<Bank> into_banks;
    std::set<std::size_t> of_tables;  // by index
};

// Gives the banks that took a copy.
std::set<Bank> copy_tables_to_readers(ir::Program& program, const CheckedProgram& checked, const NoCopies& no_copies);

// Of 16 banks, two share each mirror, so a pointer can't tell them apart. Moves its tables into one of the two.
void gather_tables_by_mirror(ir::Program& program, const CheckedProgram& checked, const PointerTargets& pointers);

}  // namespace woodgrain::compiler::banks
