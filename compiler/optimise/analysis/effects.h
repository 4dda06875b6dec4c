// All that may be read and written from the start of a block until its routine returns.
#pragma once

#include "compiler/optimise/analysis/flow.h"

namespace woodgrain::compiler::opt {

// Registers, flags and cells.
struct Storage {
    Registers registers = Registers::none;
    Cells cells;

    static Storage all() { return {Registers::all, Cells::all()}; }
    Storage operator|(const Storage& other) const { return {registers | other.registers, cells | other.cells}; }
    Storage operator&(const Storage& other) const { return {registers & other.registers, cells & other.cells}; }
    bool operator==(const Storage&) const = default;
};

struct Effects {
    Storage reads;
    Storage writes;
    Cells named_writes;       // `writes.cells` without what is stored through an index
    Cells x_loads;            // `ldx` of these is left out of `writes`, since X may have the value already
    bool sees_stack = false;  // `pop`, or assembly: it matters how many calls are open

    Effects operator|(const Effects& other) const {
        return {reads | other.reads, writes | other.writes, named_writes | other.named_writes, x_loads | other.x_loads,
                sees_stack || other.sees_stack};
    }
    bool operator==(const Effects&) const = default;
};

// For every block, the kernel's and assembly's too.
ByBlock<Effects> find_effects(const Graph& graph, const Flow& flow);

}  // namespace woodgrain::compiler::opt
