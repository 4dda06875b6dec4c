#include "compiler/banks/aims.h"

#include <algorithm>
#include <bitset>

namespace woodgrain::compiler::banks {
namespace {

// A bit for each of a pointer's targets. In what a routine leaves, the last stands for whatever its caller had.
using TargetBits = std::bitset<128>;
constexpr std::size_t as_before = TargetBits().size() - 1;

TargetBits then(const TargetBits& first, TargetBits second) {
    return second.test(as_before) ? second.reset(as_before) | first : second;
}

// Reaching definitions of one pointer's high byte.
class AimFlow {
public:
    AimFlow(const ir::Program& program, const RomNames& names, const Operand& pointer, const NameSet& targets)
        : program_(program),
          names_(names),
          pointer_(pointer),
          high_byte_(pointer.plus(1)),
          targets_(targets.begin(), targets.end()),
          at_return_(program.blocks.size()),
          on_entry_(program.blocks.size()) {
        for (std::size_t i = 0; i < targets_.size(); ++i) any_.set(i);
        for (const ir::BlockId id : program.order)
            has_pop_ = has_pop_ || std::ranges::any_of(program[id].code, &ir::Instruction::drops_return);
    }

    void note_reads(Aims& aims) {
        sum_up_routines();
        std::vector<ir::BlockId> pending(program_.order.rbegin(), program_.order.rend());
        const auto reach = [&](ir::BlockId id, const TargetBits& bits) {
            TargetBits& known = on_entry_[index_of(id)];
            if ((bits & ~known).any()) pending.push_back(id);
            known |= bits;
        };
        while (!pending.empty()) {
            const ir::BlockId id = pending.back();
            pending.pop_back();
            const ir::Block& block = program_[id];
            TargetBits bits =
                is_entered_from_outside(block) || ir::holds_assembly(block) ? any_ : on_entry_[index_of(id)];
            for (std::size_t i = 0; i < block.code.size(); ++i) {
                const ir::Instruction& instruction = block.code[i];
                if (instruction.kind == ir::Instruction::Kind::call) reach(instruction.callee, bits);
                if (reads_through_pointer(instruction) && instruction.argument.operand == pointer_)
                    add_names(bits, aims[id][pointer_]);
                bits = then(bits, effect_of(block, i));
            }
            ir::for_each_successor(block.exit, [&](ir::BlockId next) { reach(next, bits); });
        }
    }

private:
    static bool is_entered_from_outside(const ir::Block& block) {
        return block.is_entry && std::ranges::count(block.names, "game") == 0;
    }

    void add_names(const TargetBits& bits, NameSet& names) const {
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            if (bits.test(i)) names.insert(targets_[i]);
        }
    }

    TargetBits left_by(ir::BlockId id) const {
        return program_[id].home == ir::Block::Home::program ? at_return_[index_of(id)] : outside_;
    }

    TargetBits effect_of(const ir::Block& block, std::size_t index) const {
        using enum isa::Mnemonic;
        const ir::Instruction& store = block.code[index];
        if (store.kind == ir::Instruction::Kind::call) return left_by(store.callee);
        if (store.kind == ir::Instruction::Kind::assembly) return outside_;
        const bool is_store = store.mnemonic == sta || store.mnemonic == stx || store.mnemonic == sty;
        if (!is_store || store.argument.operand != high_byte_) return TargetBits().set(as_before);
        if (index == 0 || store.mnemonic != sta) return any_;
        const ir::Instruction& load = block.code[index - 1];
        if (load.argument.mode != isa::Mode::immediate) return any_;
        const NameSet named = names_.behind(load.argument.operand);
        // The compiler's own routines end a sum with the table's page.
        const bool adds_page = load.mnemonic == adc && load.source.file == nullptr && !named.empty();
        if (load.mnemonic != lda && !adds_page) return any_;
        TargetBits bits;
        for (std::size_t i = 0; i < targets_.size(); ++i) bits[i] = named.contains(targets_[i]);
        return bits;
    }

    // With `pop`, a routine may end at any call that it makes, so every aim on the way counts.
    void sum_up_routines() {
        const TargetBits unchanged = TargetBits().set(as_before);
        outside_ = unchanged;
        for (bool has_grown = true; has_grown;) {
            has_grown = false;
            for (auto id = program_.order.rbegin(); id != program_.order.rend(); ++id) {
                const ir::Block& block = program_[*id];
                const bool may_end = block.exit.kind == ir::Exit::Kind::leave || has_pop_ || ir::holds_assembly(block);
                TargetBits bits = may_end ? unchanged : TargetBits();
                ir::for_each_successor(block.exit, [&](ir::BlockId next) { bits |= left_by(next); });
                for (std::size_t i = block.code.size(); i-- > 0;)
                    bits = then(has_pop_ ? effect_of(block, i) | unchanged : effect_of(block, i), bits);
                has_grown = has_grown || bits != at_return_[index_of(*id)];
                at_return_[index_of(*id)] = bits;
                if (is_entered_from_outside(block)) outside_ |= bits;
            }
        }
    }

    const ir::Program& program_;
    const RomNames& names_;
    Operand pointer_;
    Operand high_byte_;
    std::vector<std::string> targets_;
    TargetBits any_;
    TargetBits outside_;  // what assembly or the kernel may leave, by calling BASIC
    bool has_pop_ = false;
    std::vector<TargetBits> at_return_;  // by block
    std::vector<TargetBits> on_entry_;
};

}  // namespace

Aims find_aims(const ir::Program& program, const RomNames& names, const PointerTargets& pointers) {
    Aims aims;
    PointerTargets to_follow;
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            if (!reads_through_pointer(instruction)) continue;
            const auto& [pointer, targets] = *pointers.find(instruction.argument.operand);
            const bool is_followed = targets.size() > 1 && targets.size() <= as_before;
            aims[id][pointer] = is_followed ? NameSet() : targets;
            if (is_followed) to_follow.try_emplace(pointer, targets);
        }
    }
    for (const auto& [pointer, targets] : to_follow) AimFlow(program, names, pointer, targets).note_reads(aims);
    return aims;
}

std::map<Bank, PointerTargets> aims_by_bank(const ir::Program& program, const Aims& aims) {
    std::map<Bank, PointerTargets> by_bank;
    for (const auto& [id, pointers] : aims) {
        for (const auto& [pointer, targets] : pointers)
            by_bank[program[id].bank][pointer].insert(targets.begin(), targets.end());
    }
    return by_bank;
}

}  // namespace woodgrain::compiler::banks
