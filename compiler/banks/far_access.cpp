#include "compiler/banks/far_access.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "compiler/banks/moves.h"

namespace woodgrain::compiler::banks {
namespace {

ir::Instruction instruction_of(isa::Mnemonic mnemonic, Argument argument = {}) {
    return {.mnemonic = mnemonic, .argument = std::move(argument)};
}

// The tables or labels that a read may reach.
NameSet read_by(const ir::Instruction& instruction, const RomNames& names, const PointerTargets& pointers) {
    const Operand& operand = instruction.argument.operand;
    if (reads_directly(instruction)) {
        NameSet named = names.behind(operand);
        // A copy is read at the original's distance from its start, so its operand names both.
        const auto is_copy = [](const std::string& name) { return name.find("_in_bank") != std::string::npos; };
        return named.size() == 1 || std::ranges::none_of(named, is_copy) ? named : NameSet{};
    }
    const auto found = reads_through_pointer(instruction) ? pointers.find(operand) : pointers.end();
    return found != pointers.end() ? found->second : NameSet{};
}

class FarAccesses {
public:
    FarAccesses(ir::Program& program, const CheckedProgram& checked, std::map<Bank, PointerTargets> aims)
        : program_(program),
          target_(checked.target),
          cartridge_(checked.target.cartridge),
          aims_(std::move(aims)),
          names_(program, checked) {}

    void lower() {
        locate_assembly_labels(program_, names_);
        const std::vector<bool> reachable = ir::find_reachable(program_);
        for (const ir::BlockId id : std::vector(program_.order)) {
            for (std::size_t i = 0; reachable[index_of(id)] && i < program_[id].code.size(); ++i) {
                const ir::Instruction old = program_[id].code[i];
                const Bank bank = program_[id].bank;
                const auto way =
                    old.kind == ir::Instruction::Kind::call ? way_to_call(old.callee, bank) : way_to_read(old, bank);
                if (!way) continue;
                program_[id].code[i] = {.kind = ir::Instruction::Kind::call,
                                        .mnemonic = isa::Mnemonic::jsr,
                                        .callee = *way,
                                        .source = old.source};
            }
        }
    }

private:
    ir::BlockId outside(const std::string& name, Bank bank) {
        return program_.add({.home = ir::Block::Home::assembly, .names = {name}, .bank = bank});
    }

    ir::BlockId trampoline(Bank from, Bank to, std::vector<ir::Instruction> code) {
        const auto [entry, is_new] =
            trampolines_.try_emplace({from, to, spell(code.back().mnemonic, code.back().argument)});
        if (!is_new) return entry->second;
        const std::string name = fmt::format("wg_trampoline{}", trampolines_.size());
        program_.trampolines.push_back({name, from, to, std::move(code)});
        return entry->second = outside(name, from);
    }

    std::optional<ir::BlockId> way_to_call(ir::BlockId callee, Bank from) {
        using enum isa::Mnemonic;
        if (program_[callee].home != ir::Block::Home::assembly) return std::nullopt;
        const std::string name = program_[callee].names[0];
        const AssemblyLabel* label = names_.label(name, from);
        if (label == nullptr) return outside(name, from);
        const Bank to = names_.bank_of(*label);
        const bool needs_tag = label->returns_to_any_bank && !cartridge_.addresses_tell_banks;
        if (to == from && (!needs_tag || to == cartridge_.kernel_bank)) return outside(name, from);
        // `gosub` needs no registers, and the author who sends one to another bank has seen to its return.
        if (name.starts_with('.') && to != from && (label->returns_to_any_bank || !target_.has_automatic_banks))
            return std::nullopt;
        const Argument routine = at(Operand::label(name));
        if (!needs_tag) return trampoline(from, to, {instruction_of(jsr, routine)});
        // RETURN wants the bank in the top four bits. Each operand counts on to the last byte of the jump.
        const Operand page = Operand::formula("&", {Operand::here().plus(9).high_byte(), Operand::hex(0x0F)});
        const Operand tagged = Operand::formula("|", {page, Operand::hex((number_of(to) - 1) << 4)});
        return trampoline(from, to,
                          {instruction_of(tax), instruction_of(lda, immediate(tagged)), instruction_of(pha),
                           instruction_of(lda, immediate(Operand::here().plus(6).low_byte())), instruction_of(pha),
                           instruction_of(txa), instruction_of(jmp, routine)});
    }

    std::optional<ir::BlockId> way_to_read(const ir::Instruction& read, Bank from) {
        std::set<Bank> banks;
        for (const std::string& name : read_by(read, names_, aims_[from])) {
            if (const Bank bank = names_.bank_of(name, from); cartridge_[bank].holds_code) banks.insert(bank);
        }
        const bool may_be_near = banks.erase(from) > 0;
        if (banks.empty() || (may_be_near && reads_directly(read))) return std::nullopt;
        ir::Instruction plain = instruction_of(read.mnemonic, read.argument);
        // A pointer has a name for each `sdata`, and one routine serves them all.
        if (const auto address = read.argument.operand.value) plain.argument.operand = Operand::hex(*address);
        // Testing the pointer takes A, which only a load can spare.
        if ((banks.size() == 1 && !may_be_near) || reads_directly(read) || read.mnemonic != isa::Mnemonic::lda)
            return may_be_near ? std::nullopt : std::optional(trampoline(from, *banks.begin(), {plain}));
        const auto [entry, is_new] = dispatchers_.try_emplace({from, plain.argument.operand.text()});
        if (is_new) entry->second = add_dispatcher(plain, from, banks);
        return entry->second;
    }

    // The top three bits of a pointer tell its bank. This leaves the carry and the overflow flag alone.
    ir::BlockId add_dispatcher(const ir::Instruction& read, Bank from, const std::set<Bank>& far_banks) {
        using enum isa::Mnemonic;
        using enum ir::Exit::Kind;
        constexpr int mirror_bits = 0xE0;
        const auto add = [&](std::vector<ir::Instruction> code, ir::Exit exit) {
            return program_.add({.bank = from, .code = std::move(code), .exit = std::move(exit)});
        };
        std::vector<ir::BlockId> blocks{
            add({read}, {.kind = leave, .written_as = ir::ReturnTo::this_bank, .returns_value = true})};
        for (const Bank bank : far_banks) {
            const ir::BlockId far = add({}, {.kind = jump, .next = trampoline(from, bank, {read})});
            const ir::BlockId test = add({instruction_of(lda, at(read.argument.operand.plus(1))),
                                          instruction_of(eor, immediate(Operand::hex(cartridge_[bank].address >> 8))),
                                          instruction_of(and_, immediate(Operand::hex(mirror_bits)))},
                                         {.kind = branch, .next = blocks.front(), .taken = far, .condition = beq});
            blocks.insert(blocks.begin(), test);
            blocks.push_back(far);
        }
        program_[blocks.front()].names = {fmt::format("wg_read_any_bank{}", dispatchers_.size())};
        program_.order.insert(program_.order.end(), blocks.begin(), blocks.end());
        return blocks.front();
    }

    ir::Program& program_;
    const Target& target_;
    const Cartridge& cartridge_;
    std::map<Bank, PointerTargets> aims_;
    RomNames names_;
    std::map<std::tuple<Bank, Bank, std::string>, ir::BlockId> trampolines_;
    std::map<std::pair<Bank, std::string>, ir::BlockId> dispatchers_;
};

// A `return thisbank` that a call from another bank leads to. After `pop`, it may end some other call.
void warn_of_near_returns(const ir::Program& program, ir::BlockId routine, Bank from, Messages& messages) {
    std::vector<Span> returns;
    bool pops = false;
    ir::walk_from(program, {routine}, [&](ir::BlockId id, const auto&) {
        const ir::Block& block = program[id];
        pops = pops || std::ranges::any_of(block.code, &ir::Instruction::drops_return);
        if (block.exit.written_as == ir::ReturnTo::this_bank && block.bank != from && block.exit.source.file != nullptr)
            returns.push_back(block.exit.source);
    });
    if (pops) return;
    for (const Span where : returns) {
        messages.differs_from_bb(where, fmt::format("this returns to the `gosub` in bank {}", number_of(from)),
                                 "`return thisbank` stays here, and runs whatever is at that address");
    }
}

}  // namespace

void add_trampolines(ir::Program& program, const CheckedProgram& checked, std::map<Bank, PointerTargets> aims) {
    if (checked.target.cartridge.has_banks()) FarAccesses(program, checked, std::move(aims)).lower();
}

void warn_of_far_accesses(const ir::Program& program, const CheckedProgram& checked, const PointerTargets& pointers,
                          Messages& messages) {
    const RomNames names(program, checked);
    Aims aims = find_aims(program, names, pointers);
    const std::vector<bool> reachable = ir::find_reachable(program);
    std::set<std::pair<ir::BlockId, Bank>> calls;
    for (const ir::BlockId id : program.order) {
        const Bank from = program[id].bank;
        const auto is_near = [&](const std::string& name) { return names.bank_of(name, from) == from; };
        for (const ir::Instruction& instruction : program[id].code) {
            if (!reachable[index_of(id)] || instruction.source.file == nullptr) continue;
            const bool is_call = instruction.kind == ir::Instruction::Kind::call;
            if (is_call && program[instruction.callee].argument_count && program[instruction.callee].bank != from) {
                messages.differs_from_bb(
                    instruction.source,
                    fmt::format("this calls a function in bank {}", number_of(program[instruction.callee].bank)),
                    fmt::format("it runs whatever is at that address in bank {}", number_of(from)));
            }
            if (is_call && calls.emplace(instruction.callee, from).second)
                warn_of_near_returns(program, instruction.callee, from, messages);
            const bool calls_assembly = is_call && program[instruction.callee].home == ir::Block::Home::assembly;
            const NameSet reached = calls_assembly ? names.behind(program[instruction.callee].names[0])
                                                   : read_by(instruction, names, aims[id]);
            if (reached.empty() || std::ranges::any_of(reached, is_near)) continue;
            const std::string& name = *reached.begin();
            if (name.starts_with("wg_") || (is_call && name.starts_with('.'))) continue;
            messages.differs_from_bb(
                instruction.source,
                fmt::format("this {} `{}` in bank {}", is_call ? "calls" : "reads", name,
                            number_of(names.bank_of(name, from))),
                fmt::format("{} whatever is at that address in bank {}", is_call ? "runs" : "reads", number_of(from)));
        }
    }
}

}  // namespace woodgrain::compiler::banks
