#include "compiler/codegen/emitter.h"

#include <fmt/core.h>

#include <utility>

namespace woodgrain::compiler {

ir::BlockId Emitter::new_block() { return program_.add({.bank = bank_}); }

void Emitter::place(ir::BlockId block) {
    if (current_) jump(block);
    program_[block].bank = bank_;
    program_.order.push_back(block);
    current_ = block;
}

ir::Block& Emitter::current() {
    if (!current_) place(new_block());
    return program_[*current_];
}

void Emitter::emit(ir::Instruction instruction) {
    instruction.source = source_;
    current().code.push_back(std::move(instruction));
}

void Emitter::emit(isa::Mnemonic mnemonic, Argument argument) {
    emit({.mnemonic = mnemonic, .argument = std::move(argument)});
}

void Emitter::limit_last(ir::Limit limit) {
    ir::Instruction& last = current().code.back();
    last.source.check = program_.checks.add(last.mnemonic, last.argument.mode, std::move(limit));
}

void Emitter::emit_assembly(assembler::Summary assembly) {
    // In a block of its own, so that only it is kept where nothing leads to the code before it.
    if (!current().code.empty()) place(new_block());
    program_.assembly.push_back(std::move(assembly));
    emit({.kind = ir::Instruction::Kind::assembly,
          .assembly = static_cast<std::uint32_t>(program_.assembly.size() - 1)});
}

void Emitter::call(ir::BlockId callee, int result_limit) {
    emit({.kind = ir::Instruction::Kind::call,
          .mnemonic = isa::Mnemonic::jsr,
          .callee = callee,
          .result_limit = static_cast<std::uint8_t>(result_limit)});
}

void Emitter::call_kernel(const std::string& routine, std::optional<Bank> bank) {
    const auto [entry, is_new] = kernel_routines_.try_emplace(routine);
    if (is_new)
        entry->second = program_.add({.home = ir::Block::Home::kernel,
                                      .names = {routine},
                                      .bank = bank.value_or(target_.cartridge.kernel_bank)});
    call(entry->second);
}

void Emitter::finish(ir::Exit exit) {
    exit.source = source_;
    for (ir::BlockId& choice : exit.choices) choice = within_bank(choice);
    if (exit.kind == ir::Exit::Kind::branch) {
        exit.taken = within_bank(exit.taken);
        exit.next = within_bank(exit.next);
    }
    current().exit = std::move(exit);
    current_.reset();
}

ir::BlockId Emitter::within_bank(ir::BlockId target) {
    if (program_[target].bank == bank_ && program_[target].home == ir::Block::Home::program) return target;
    routine_blocks_.push_back(
        program_.add({.bank = bank_, .exit = {.kind = ir::Exit::Kind::jump, .next = target, .source = source_}}));
    return routine_blocks_.back();
}

void Emitter::jump(ir::BlockId to) { finish({.kind = ir::Exit::Kind::jump, .next = to}); }

void Emitter::branch(isa::Mnemonic condition, ir::BlockId taken, ir::BlockId otherwise) {
    // The linker takes a branch with both ways alike to be always taken.
    if (taken == otherwise) return jump(taken);
    finish({.kind = ir::Exit::Kind::branch, .next = otherwise, .taken = taken, .condition = condition});
}

void Emitter::branch(isa::Mnemonic condition, ir::BlockId taken) {
    const ir::BlockId otherwise = new_block();
    branch(condition, taken, otherwise);
    place(otherwise);
}

void Emitter::leave(bool returns_value, ir::ReturnTo written_as) {
    finish({.kind = ir::Exit::Kind::leave, .written_as = written_as, .returns_value = returns_value});
}

ir::BlockId Emitter::routine(const std::string& name, const std::function<void()>& write) {
    const auto [entry, is_new] = routines_.try_emplace({bank_, name});
    if (!is_new) return entry->second;
    entry->second = program_.add({.names = {unique_name(name)}, .bank = bank_});
    const auto interrupted = std::exchange(current_, std::nullopt);
    const Span source = std::exchange(source_, {});
    std::vector<ir::BlockId> order = std::exchange(program_.order, {});
    place(entry->second);
    write();
    routine_blocks_.insert(routine_blocks_.end(), program_.order.begin(), program_.order.end());
    program_.order = std::move(order);
    source_ = source;
    current_ = interrupted;
    return entry->second;
}

void Emitter::place_routines() {
    program_.order.insert(program_.order.end(), routine_blocks_.begin(), routine_blocks_.end());
    routine_blocks_.clear();
}

std::string Emitter::unique_name(const std::string& wanted) {
    const int uses = ++name_uses_[wanted];
    return uses == 1 ? wanted : fmt::format("{}_{}", wanted, uses);
}

Operand Emitter::add_table(ir::Table table) {
    std::string content =
        fmt::format("{} {} {}", number_of(table.bank), static_cast<int>(table.placement), table.least_low_byte);
    for (const Operand& byte : table.bytes) content += "," + (byte.value ? std::to_string(*byte.value) : byte.text());
    const auto [entry, is_new] = table_by_content_.try_emplace(std::move(content));
    if (is_new) {
        entry->second = table.name = unique_name(table.name.starts_with("wg_") ? table.name : "wg_" + table.name);
        if (table.source.file == nullptr) table.source = source_;
        program_.tables.push_back(std::move(table));
    }
    return Operand::label(entry->second);
}

Operand Emitter::add_lookup_table(std::string name, std::vector<Operand> bytes) {
    return add_table({.name = std::move(name),
                      .bytes = std::move(bytes),
                      .bank = bank_,
                      .placement = ir::Table::Placement::anywhere});
}

}  // namespace woodgrain::compiler
