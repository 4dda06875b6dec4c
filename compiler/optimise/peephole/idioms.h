// Shorter or quicker ways to do what the next few instructions do, given what is known and what is needed.
#pragma once

#include <initializer_list>
#include <span>

#include "compiler/optimise/analysis/knowledge.h"

namespace woodgrain::compiler::opt {

constexpr Registers nz = Registers::zero_and_sign;
constexpr Registers carry_and_overflow = Registers::carry | Registers::overflow;

// An adc or sbc of a number, with the clc or sec before it if there is one.
struct ConstantSum {
    std::size_t last = 0;
    int amount = 0;  // from -128 to 127
};

struct Window {
    Graph& graph;
    const Knowledge& known;
    std::span<const Op> ops;          // the rest of the block
    std::span<const Registers> free;  // after each of those, what may be left with any value
    ir::Exit& exit;
    Registers free_after_exit;
    int spare_cycles;

    // Past the end, an op that matches nothing.
    const Op& operator[](std::size_t i) const;
    bool may_clobber(std::size_t after, Registers registers) const { return includes(free[after], registers); }
    // Whether that op is the last, and nothing but the exit needs the flags and these registers from it.
    bool only_decides_branch(std::size_t i, Registers registers) const;
    // The ops before `i` must leave the carry alone.
    std::optional<ConstantSum> constant_sum_at(std::size_t i) const;
    // The stores and comparisons that start there, made with X or Y instead. Empty unless they are A's last uses.
    std::vector<Op> uses_of_a_from(std::size_t first, Registers index_register) const;
};

// Takes the place of the first `count` ops.
struct Replacement {
    std::size_t count = 0;
    std::vector<Op> ops;
};

using Found = std::optional<Replacement>;

// These may change the condition of the window's exit to suit.
Found find_idiom(const Window& window);
Found find_arithmetic_idiom(const Window& window);
Found find_final_idiom(const Window& window);

inline Found first_of(const Window& window, std::initializer_list<Found (*)(const Window&)> idioms) {
    for (const auto idiom : idioms) {
        if (Found found = idiom(window)) return found;
    }
    return std::nullopt;
}

inline Found replace(std::size_t count, std::vector<Op> ops) { return Replacement{count, std::move(ops)}; }
inline bool is_repeatable(const Op& op) { return op.place != Place::none && op.only_writes_registers(); }
inline bool allows(Mnemonic mnemonic, const Op& operand) {
    return isa::find_opcode(mnemonic, operand.mode).has_value();
}

}  // namespace woodgrain::compiler::opt
