// The program while it is being optimised: its own blocks and exits, with their code taken out as Ops.
#pragma once

#include <deque>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/optimise/op.h"

namespace woodgrain::compiler::opt {

using ExitKind = ir::Exit::Kind;

// Something for each block.
template <typename T>
class ByBlock {
public:
    explicit ByBlock(std::size_t count, const T& initial = {}) : items_(count, Item{initial}) {}

    T& operator[](BlockId id) { return items_[static_cast<std::size_t>(id)].value; }
    const T& operator[](BlockId id) const { return items_[static_cast<std::size_t>(id)].value; }

private:
    struct Item {
        T value;
    };
    std::vector<Item> items_;
};

struct Code {
    std::vector<Op> ops;
    int stack_depth = 0;    // the most that may be in use between two of its ops
    int spare_cycles = 0;   // what has been saved here, and so may be spent on making the code smaller
    bool may_slow = false;  // any number of cycles may be spent so

    bool holds_assembly() const { return !ops.empty() && ops.front().kind == Op::Kind::assembly; }
};

int size_of(std::span<const Op> ops);
int cycles_of(std::span<const Op> ops);

class Graph {
public:
    Graph(ir::Program& program, const Target& target);
    // Gives the program the code as it is now.
    void write_back();
    // Brings each Code::stack_depth up to date, once calls have come or gone.
    void measure_stack();

    std::size_t size() const { return program_.blocks.size(); }
    std::vector<BlockId>& order() { return program_.order; }
    const std::vector<BlockId>& order() const { return program_.order; }
    ir::Block& operator[](BlockId id) { return program_[id]; }
    const ir::Block& operator[](BlockId id) const { return program_[id]; }
    Code& code(BlockId id) { return code_[static_cast<std::size_t>(id)]; }
    const Code& code(BlockId id) const { return code_[static_cast<std::size_t>(id)]; }
    std::vector<Op>& ops(BlockId id) { return code(id).ops; }
    const std::vector<Op>& ops(BlockId id) const { return code(id).ops; }

    // An empty block, to lie right after `neighbour` once place_new_blocks() is called. Spoils references to
    // blocks and their code.
    BlockId add_after(BlockId neighbour);
    BlockId add_last(Bank bank);
    // Moves the ops from `position` on, and the exit, to such a block.
    BlockId split(BlockId id, std::size_t position);
    // Those blocks are to lie there too, in the order that they have now.
    void move_after(BlockId neighbour, const std::vector<BlockId>& blocks);
    void place_new_blocks();
    void jump(BlockId from, BlockId to) { jump(from, to, program_[from].exit.source); }
    void jump(BlockId from, BlockId to, ir::Origin source) {
        program_[from].exit = {.kind = ExitKind::jump, .next = to, .source = source};
    }
    // The code that has `origin` now stands for `other` as well.
    void add_origin(ir::Origin& origin, const ir::Origin& other) { origin = program_.origins.merge(origin, other); }
    // The op as it is to run before the block's branch, whichever way that goes: as part of the test.
    Op hoisted(Op op, BlockId id) {
        op.source = program_.origins.merge(program_[id].exit.source, op.source);
        return op;
    }
    // `indexed` without its index, whose value is `offset`.
    Op element_of(const Op& indexed, int offset);
    Op with_argument(const Op& op, Argument argument);
    Operand operand_of(const Op& op) const {
        return op.spelling != 0 ? operands_[op.spelling] : Operand::number(op.key);
    }
    // Gives its label.
    Operand add_table(std::vector<Operand> bytes, Bank bank, Span source);

    // Whether it is the program's code, and in the same bank as `from`.
    bool is_near(BlockId from, BlockId id) const {
        return (*this)[id].home == ir::Block::Home::program && (*this)[id].bank == (*this)[from].bank;
    }
    // Whether control may arrive from code that can't be seen.
    bool is_root(BlockId id) const { return (*this)[id].is_entry || code(id).holds_assembly(); }
    // Whether it is a loop that only counts, and so is there for the time that it takes.
    bool is_delay(BlockId id) const;
    bool is_drawscreen(BlockId id) const { return id == drawscreen_; }
    bool is_start(BlockId id) const { return id == start_; }
    // Whether assembly there branches across BASIC code, which then must neither move nor grow.
    bool is_rigid(Bank bank) const { return rigid_banks_.contains(bank); }
    bool has_banks() const { return bank_count_ > 1; }
    // Whether a return address shows its bank, as it does while each has a mirror to itself.
    bool returns_tell_banks() const { return bank_count_ <= 8; }
    bool may_be_decimal() const { return may_be_decimal_; }
    // How deep a call that the optimiser adds may take the stack.
    int stack_limit() const { return stack_limit_; }
    // All but the compiler's scratch byte.
    Cells variables() const { return variables_; }
    // Those of ir::Program.
    Cells plain_variables() const { return plain_variables_; }

private:
    Op take(ir::Instruction& instruction, Bank bank);
    void note_depths(const ir::Program& program);
    std::int32_t key_of(const Operand& operand);
    void note_address(int address);

    ir::Program& program_;
    std::vector<Code> code_;
    std::deque<Operand> operands_;
    std::unordered_map<Operand, std::int32_t, Operand::Hash> keys_;
    std::unordered_map<BlockId, std::vector<BlockId>> unplaced_;  // by neighbour, the last to lie there first
    std::unordered_map<BlockId, std::size_t> positions_;          // in the order, while blocks are being moved
    std::unordered_set<BlockId> moved_;
    BlockId start_;
    std::optional<BlockId> drawscreen_;
    std::set<Bank> rigid_banks_;
    int bank_count_;
    bool may_be_decimal_ = false;
    int stack_limit_;
    Cells variables_ = Cells::all();
    Cells plain_variables_;
};

}  // namespace woodgrain::compiler::opt
