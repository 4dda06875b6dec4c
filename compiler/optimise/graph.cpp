#include "compiler/optimise/graph.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/stack_depth.h"

namespace woodgrain::compiler::opt {
namespace {

constexpr std::int32_t first_text_key = 0x10000;

bool is_cell(int address) { return address >= first_cell && address <= last_cell; }

bool is_ram(int address) { return (address & 0x1280) == 0x0080; }

Place place_of(const Op& op, const Operand& operand) {
    if (op.mode == Mode::implied) return Place::none;
    if (op.mode == Mode::immediate) return operand.value ? Place::number : Place::symbol;
    if (operand.is_external || op.mode == Mode::indirect_x || op.mode == Mode::indirect_y) return Place::anywhere;
    if (!operand.value) return op.behaviour().stores ? Place::hardware : Place::rom;
    const int address = *operand.value;
    if (op.index_register() != Registers::none) {
        if (is_cell(address)) return Place::array;
        const bool stays_in_cartridge = (address & 0x1000) != 0 && ((address + 0xFF) & 0x1000) != 0;
        return stays_in_cartridge ? Place::hardware : Place::anywhere;
    }
    if (is_cell(address)) return Place::cell;
    return is_ram(address) && is_cell(address & 0xFF) ? Place::anywhere : Place::hardware;
}

}  // namespace

int size_of(std::span<const Op> ops) {
    int size = 0;
    for (const Op& op : ops) size += op.size();
    return size;
}

int cycles_of(std::span<const Op> ops) {
    int cycles = 0;
    for (const Op& op : ops) cycles += op.cycles();
    return cycles;
}

Graph::Graph(ir::Program& program, const Target& target)
    : program_(program),
      code_(program.blocks.size()),
      operands_(1),
      start_(program.order.front()),
      bank_count_(target.cartridge.code_bank_count()),
      stack_limit_(ir::stack_bytes_at_draw) {
    note_depths(program);
    for (std::size_t i = 0; i < size(); ++i) {
        const auto id = static_cast<BlockId>(i);
        ir::Block& block = program[id];
        if (block.home == ir::Block::Home::kernel && block.names.front() == "drawscreen") drawscreen_ = id;
        ops(id).reserve(block.code.size());
        for (ir::Instruction& instruction : block.code) ops(id).push_back(take(instruction, block.bank));
        block.code = std::vector<ir::Instruction>();  // which frees its memory
    }
    for (const int address : program.plain_variables) plain_variables_ = plain_variables_ | Cells::only(address);
    if (!program.scratch.empty()) variables_ = variables_ - Cells::only(program.scratch.front().value.value_or(0));
}

void Graph::note_depths(const ir::Program& program) {
    const ir::StackDepths depths(program);
    for (const BlockId id : order()) {
        int& depth = code(id).stack_depth;
        depth = depths[id].is_unknown ? ir::unbounded_stack : depths[id].on_entry;
        for (const ir::Instruction& instruction : program[id].code) depth += std::max(ir::bytes_pushed(instruction), 0);
    }
}

void Graph::measure_stack() {
    write_back();
    note_depths(program_);
}

Op Graph::take(ir::Instruction& instruction, Bank bank) {
    Op op{.kind = instruction.kind,
          .mnemonic = instruction.mnemonic,
          .drops_return = instruction.drops_return,
          .result_limit = instruction.result_limit,
          .source = instruction.source};
    if (op.kind == Op::Kind::call) {
        op.key = static_cast<std::int32_t>(instruction.callee);
    } else if (op.kind == Op::Kind::assembly) {
        op.key = static_cast<std::int32_t>(instruction.assembly);
        const assembler::Summary& assembly = program_.assembly[instruction.assembly];
        may_be_decimal_ = may_be_decimal_ || assembly.leaves_decimal;
        if (assembly.branches_out) rigid_banks_.insert(bank);
    } else if (instruction.argument.mode != Mode::implied) {
        Operand& operand = instruction.argument.operand;
        op.mode = instruction.argument.mode;
        op.place = place_of(op, operand);
        op.key = key_of(operand);
        if (op.mode != Mode::immediate && operand.value) note_address(*operand.value);
        op.spelling = static_cast<std::uint32_t>(operands_.size());
        operands_.push_back(std::move(operand));
    }
    return op;
}

std::int32_t Graph::key_of(const Operand& operand) {
    if (operand.value) return *operand.value & 0xFFFF;
    return keys_.try_emplace(operand, first_text_key + static_cast<std::int32_t>(keys_.size())).first->second;
}

// A program may keep a variable in a byte of the stack that it never reaches.
void Graph::note_address(int address) {
    if (is_ram(address)) stack_limit_ = std::min(stack_limit_, 0xFF - (address & 0xFF));
}

void Graph::write_back() {
    for (ir::Block& block : program_.blocks) block.code.clear();
    for (const BlockId id : order()) {
        program_[id].code.reserve(ops(id).size());
        for (const Op& op : ops(id)) {
            ir::Instruction instruction{
                .kind = op.kind, .mnemonic = op.mnemonic, .source = op.source, .drops_return = op.drops_return};
            if (op.kind == Op::Kind::call) instruction.callee = op.callee();
            if (op.kind == Op::Kind::assembly) instruction.assembly = static_cast<std::uint32_t>(op.key);
            if (op.mode != Mode::implied) instruction.argument = {op.mode, operand_of(op)};
            program_[id].code.push_back(std::move(instruction));
        }
    }
}

bool Graph::is_delay(BlockId id) const {
    const ir::Exit& exit = program_[id].exit;
    if (exit.kind != ExitKind::branch || (exit.taken != id && exit.next != id)) return false;
    const auto has_effect = [](const Op& op) { return !op.only_writes_registers(); };
    const auto effect = std::find_if(ops(id).begin(), ops(id).end(), has_effect);
    return effect != ops(id).end() && effect->place == Place::cell &&
           std::none_of(effect + 1, ops(id).end(), has_effect);
}

BlockId Graph::add_after(BlockId neighbour) {
    const BlockId id = program_.add({.bank = program_[neighbour].bank});
    code_.push_back({.stack_depth = code(neighbour).stack_depth, .may_slow = code(neighbour).may_slow});
    unplaced_[neighbour].push_back(id);
    return id;
}

BlockId Graph::add_last(Bank bank) {
    order().push_back(program_.add({.bank = bank}));
    code_.push_back({.stack_depth = ir::unbounded_stack});
    return order().back();
}

BlockId Graph::split(BlockId id, std::size_t position) {
    const BlockId tail = add_after(id);
    ops(tail).assign(ops(id).begin() + static_cast<std::ptrdiff_t>(position), ops(id).end());
    ops(id).resize(position);
    program_[tail].exit = program_[id].exit;
    jump(id, tail, ops(tail).empty() ? program_[id].exit.source : ops(tail).front().source);
    return tail;
}

void Graph::move_after(BlockId neighbour, const std::vector<BlockId>& blocks) {
    for (std::size_t i = positions_.size(); i < order().size(); ++i) positions_[order()[i]] = i;
    std::vector<BlockId>& followers = unplaced_[neighbour];
    const auto first = followers.insert(followers.end(), blocks.begin(), blocks.end());
    std::sort(first, followers.end(), [&](BlockId a, BlockId b) { return positions_.at(a) > positions_.at(b); });
    moved_.insert(blocks.begin(), blocks.end());
}

void Graph::place_new_blocks() {
    if (unplaced_.empty()) return;
    std::erase_if(order(), [&](BlockId id) { return moved_.contains(id); });
    std::vector<BlockId> pending(order().rbegin(), order().rend());
    order().clear();
    while (!pending.empty()) {
        order().push_back(pending.back());
        pending.pop_back();
        const auto found = unplaced_.find(order().back());
        if (found != unplaced_.end()) pending.insert(pending.end(), found->second.begin(), found->second.end());
    }
    unplaced_.clear();
    positions_.clear();
    moved_.clear();
}

Op Graph::element_of(const Op& indexed, int offset) {
    return with_argument(indexed, at(operand_of(indexed).plus(offset)));
}

Op Graph::with_argument(const Op& op, Argument argument) {
    Op changed{.mnemonic = op.mnemonic,
               .mode = argument.mode,
               .key = key_of(argument.operand),
               .spelling = static_cast<std::uint32_t>(operands_.size()),
               .source = op.source};
    changed.place = place_of(changed, argument.operand);
    operands_.push_back(std::move(argument.operand));
    return changed;
}

Operand Graph::add_table(std::vector<Operand> bytes, Bank bank, Span source) {
    program_.tables.push_back({.name = "wg_shared_numbers" + std::to_string(program_.tables.size()),
                               .bytes = std::move(bytes),
                               .bank = bank,
                               .placement = ir::Table::Placement::anywhere,
                               .source = source});
    return Operand::label(program_.tables.back().name);
}

}  // namespace woodgrain::compiler::opt
