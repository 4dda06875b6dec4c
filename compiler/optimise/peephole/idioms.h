// Shorter or quicker ways to do what the next few instructions do, given what is known and what is needed.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compiler/optimise/analysis/analysis.h"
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

// An idiom may change the condition of the window's exit to suit.
struct Idiom {
    std::string_view name;
    Found (*match)(const Window&) = nullptr;
};

enum class PeepholeLevel {
    keep_registers,     // registers keep their values even where nothing needs them, so that later code can
    clobber_registers,  // they need not
    last,               // nor need the result be easy to improve further
};

// In the order in which they are tried.
std::vector<Idiom> idioms_for(PeepholeLevel level);
std::vector<Idiom> arithmetic_idioms();
std::vector<Idiom> final_idioms();

// Applies the idioms, decides branches and goes past tests, from what is known at each point. Dead code must have
// been removed.
void use_known_values(Graph& graph, const Analysis& analysis, PeepholeLevel level, std::span<const Idiom> idioms);

inline Found replace(std::size_t count, std::vector<Op> ops) { return Replacement{count, std::move(ops)}; }
inline bool is_repeatable(const Op& op) { return op.place != Place::none && op.only_writes_registers(); }
inline bool allows(Mnemonic mnemonic, const Op& operand) {
    return isa::find_opcode(mnemonic, operand.mode).has_value();
}

}  // namespace woodgrain::compiler::opt
