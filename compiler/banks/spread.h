// Chooses a bank for each block and table of a program that has no `bank` line.
//
// This comes before optimising, while registers hold nothing between statements, so sizes are estimates. Whoever
// links the result corrects them, and asks again.
#pragma once

#include "compiler/banks/dependencies.h"
#include "compiler/banks/partition.h"

namespace woodgrain::compiler::banks {

// Not if its assembly switches banks itself, sets its own address, or holds BASIC inside a condition: it then counts on
// being in bank 1.
bool can_spread(const ir::Program& program, const CheckedProgram& checked);

// What a trial link showed.
struct MeasuredSizes {
    int compiled_bytes = 0;                 // of all the optimised code; 0 if not known yet
    std::map<std::uint32_t, int> assembly;  // by its index in the program
};

class Spreader {
public:
    Spreader(ir::Program program, const CheckedProgram& checked, const PointerTargets& pointers);

    UnitGraph graph(const MeasuredSizes& sizes) const;
    ir::Program lay_out(const Partition& partition) const;
    // By index. Their readers have more tables than a bank holds, so some reads must switch banks.
    const std::set<std::size_t>& uncopied_tables() const { return uncopied_tables_; }
    // For the report: what went where, and why.
    std::string explain(const Partition& partition) const;

private:
    void set_surplus_tables_apart();
    // By node. A table that is copied has the bank of its first reader.
    std::vector<std::optional<Bank>> banks_of(const Partition& partition) const;

    const CheckedProgram& checked_;
    ir::Program program_;
    Dependencies dependencies_;
    std::vector<std::size_t> units_;  // by node; unit 0 is the kernel
    std::size_t unit_count_ = 1;
    std::set<std::size_t> uncopied_tables_;
};

}  // namespace woodgrain::compiler::banks
