// One subroutine for stretches of code that are alike. They may differ in two ways, which each caller gives in an index
// register: in numbers, which then come from tables, and in variables that all lie the same distance further on.
#pragma once

#include "compiler/optimise/outline/steps.h"

namespace woodgrain::compiler::opt {

struct RoutinePlan {
    std::vector<std::size_t> starts;  // of the stretches that become calls, in order
    std::size_t length = 0;
    StepSet varying_cells = 0;  // indexed by X
    StepSet varying_numbers = 0;
    Registers number_register = Registers::none;
    bool passes_number = false;  // the register holds the one number itself, and there is no table
    int saved_bytes = 0;
    int added_cycles = 0;  // at most, for each call
};

constexpr int call_cycles = 12;

inline bool has_step(StepSet set, std::size_t offset) { return (set >> offset & 1) != 0; }

// The best for some of these stretches, which are closed, apart, in order, and of the same instructions.
RoutinePlan plan_routine(std::span<const Step> steps, std::span<const std::size_t> starts, std::size_t length);

// The varying numbers of the plan's stretches. Stretches that agree in them all share a row.
struct NumberRows {
    NumberRows(std::span<const Step> steps, const RoutinePlan& plan);
    // A step's numbers, by row. Steps with equal columns share a table.
    std::vector<std::int32_t> column(std::span<const Step> steps, std::size_t offset) const;

    std::vector<std::size_t> starts;  // by row, the first stretch that has it
    std::vector<int> rows;            // by stretch
};

// Adds the subroutines, and puts calls in the place of their stretches. What those leave behind is no longer reached.
void carry_out(Graph& graph, std::span<const Step> steps, std::span<const RoutinePlan> plans);

}  // namespace woodgrain::compiler::opt
