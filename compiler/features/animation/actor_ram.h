// Finds each actor's bytes: those after `using`, or else the memory model's.
#pragma once

#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

std::vector<Field> fields_needed(const Plan& plan, std::size_t actor);

// Fills in the plans' `states`. False after a mistake.
bool find_ram(std::vector<Plan>& plans, Analysis& analysis);

// Bytes for use within one expression: the temps that the program never names, as far as they go.
std::vector<Operand> find_work_bytes(std::size_t count, const std::string& owner, Span where, MemoryModel& memory);

}  // namespace woodgrain::compiler::animation
