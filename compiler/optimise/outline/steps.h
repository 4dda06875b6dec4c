// The program as one list of steps, in the order of the ROM, so that stretches of it can be compared.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/optimise/analysis/analysis.h"

namespace woodgrain::compiler::opt {

// A stretch's steps are told by the bits of one of these.
using StepSet = std::uint64_t;
constexpr std::size_t longest_stretch = 48;

struct Step {
    enum class Kind : std::uint8_t {
        fixed,  // it can't go into a subroutine
        plain,
        number,  // its operand could come from a table
        cell,    // its operand could be indexed
        branch,  // forwards, by `op.mnemonic`
        jump,    // forwards
    };

    Kind kind = Kind::fixed;
    Op op;
    BlockId block{};
    std::size_t position = 0;  // among the block's ops; an exit comes after them
    std::size_t target = 0;    // of a branch or a jump
    // The first step that branches or jumps here, and whether control may come in any other way but by running on.
    std::size_t first_source = SIZE_MAX;
    bool is_entered = false;
    Registers live_before = Registers::all;

    bool is_exit() const { return kind == Kind::branch || kind == Kind::jump; }
    int size() const { return kind == Kind::branch ? 2 : kind == Kind::jump ? 3 : op.size(); }
};

// The last step is fixed.
std::vector<Step> list_steps(const Graph& graph, const Analysis& analysis);

// Where the exit at `offset` in a stretch leads, counted from the stretch's start: `length` is its end. Nothing if a
// subroutine could not go there.
std::optional<std::size_t> target_within(std::span<const Step> steps, std::size_t start, std::size_t length,
                                         std::size_t offset);

// Whether control comes in only at the start, and leaves only at the end.
bool is_closed(std::span<const Step> steps, std::size_t start, std::size_t length);

}  // namespace woodgrain::compiler::opt
