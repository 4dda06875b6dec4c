// `touches` and `hits`. One routine notes the first actor's rectangle in RAM, and another tests the second's against
// it.
#pragma once

#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

constexpr std::size_t contact_work_bytes = 6;

struct Contact {
    Member first;
    Member second;
    bool uses_box = false;  // of the first, rather than its body
    Span where;
};

// 1 or 0. `work` is that many bytes for it to spoil.
Value test_contact(const std::vector<Plan>& plans, const Contact& contact, std::span<const Operand> work);

}  // namespace woodgrain::compiler::animation
