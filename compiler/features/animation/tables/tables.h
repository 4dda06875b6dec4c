// The three tables that the engine reads: one row for each animation, each stored step and each look.
#pragma once

#include "compiler/features/animation/tables/looks.h"

namespace woodgrain::compiler::animation {

struct Tables {
    PackedTable animations;
    PackedTable steps;
    // Absent where it is smaller for each step to hold its own look.
    std::optional<PackedTable> separate_looks;
    // Column::next is added to the step, rather than replacing it. Without that column, the next is one further.
    bool next_is_relative = false;

    const PackedTable& looks() const { return separate_looks ? *separate_looks : steps; }
};

// `step_page` and `look_page` are the bytes that will hold those pages' numbers.
Tables make_tables(const Plan& plan, const Looks& looks, const Operand& step_page, const Operand& look_page);

// What starting an animation puts in an actor's state.
int start_flags(const Plan& plan, std::size_t animation);
int last_step_of(const Plan& plan, std::size_t animation);
int start_step_of(const Plan& plan, std::size_t animation);

}  // namespace woodgrain::compiler::animation
