#include "compiler/link/bank_ends.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::link {
namespace {

constexpr int vector_bytes = 4;
constexpr int interrupt_vector_bytes = 2;  // which a program's own footer sets too
constexpr int half_gate_bytes = isa::size_of(isa::Mode::absolute);

void write_instruction(AssemblyWriter& out, const SwitchingInstruction& instruction) {
    if (!instruction.label.empty()) out.line(fmt::format("; {}", instruction.label));
    out.line(fmt::format("    {}{}{}", spell(instruction.mnemonic, instruction.argument),
                         instruction.comment.empty() ? "" : " ; ", instruction.comment));
}

int size_of_code(const ir::Trampoline& trampoline) {
    int size = 0;
    for (const ir::Instruction& instruction : trampoline.code) size += instruction.size();
    return size;
}

}  // namespace

BankEnds::BankEnds(const Cartridge& cartridge, std::vector<Gate> gates, const std::vector<ir::Trampoline>& trampolines,
                   SwitchingNeeds needs)
    : cartridge_(cartridge),
      gates_(std::move(gates)),
      trampolines_(trampolines),
      has_own_footer_(needs.has_own_footer) {
    if (cartridge.has_banks()) place_gates(needs.serves_assembly);
    for (const BankLayout& bank : cartridge.banks) starts_.push_back(start_of_gates(bank.bank));
    for (const ir::Trampoline& trampoline : trampolines) {
        const int size = 2 * half_gate_bytes + size_of_code(trampoline) + isa::size_of(isa::Mode::implied);
        const int offset = std::min(start(trampoline.from), start(trampoline.to)) - size;
        starts_[index_of(trampoline.from)] = starts_[index_of(trampoline.to)] = offset;
        trampoline_offsets_.push_back(offset);
    }
}

void BankEnds::place_gates(bool serves_assembly) {
    // A bank keeps room only down to the last gate that it uses.
    std::stable_sort(gates_.begin(), gates_.end(),
                     [](const Gate& a, const Gate& b) { return a.users.size() > b.users.size(); });
    gates_.insert(gates_.begin(), {"start"});
    for (const BankLayout& bank : cartridge_.banks) gates_[0].users.insert(bank.bank);

    switching_ = switching_code(cartridge_, serves_assembly);
    // One byte stays free, because rts reads the byte after itself.
    switching_offset_ =
        std::min(cartridge_.first_hotspot % bank_size, cartridge_.has_plus_rom_ports ? plus_rom_ports : bank_size) - 1;
    for (const SwitchingInstruction& instruction : switching_) switching_offset_ -= instruction.size();
}

int BankEnds::gate_offset(std::size_t number) const {
    return switching_offset_ - half_gate_bytes * (static_cast<int>(number) + 2);
}

int BankEnds::start_of_gates(Bank bank) const {
    const BankLayout& layout = cartridge_[bank];
    if (!layout.holds_code) return layout.size;
    if (!cartridge_.has_banks()) return layout.size - vector_bytes - (has_own_footer_ ? interrupt_vector_bytes : 0);
    if (bank == cartridge_.kernel_bank) return gate_offset(gates_.size() - 1) + half_gate_bytes;
    std::size_t last = gates_.size() - 1;
    while (!gates_[last].users.contains(bank)) --last;
    return gate_offset(last);
}

std::vector<ir::Equate> BankEnds::equates() const {
    std::vector<ir::Equate> equates;
    if (!cartridge_.has_banks()) return equates;
    const auto add = [&](std::string_view name, int offset) {
        equates.push_back({std::string(name), Operand::hex(cartridge_[cartridge_.kernel_bank].address + offset)});
    };
    for (std::size_t i = 0; i < gates_.size(); ++i) add(gates_[i].name(), gate_offset(i));
    // In the far bank's mirror, so that a call from it pushes an address that tells that bank.
    for (std::size_t i = 0; i < trampolines_.size(); ++i)
        equates.push_back(
            {trampolines_[i].name, Operand::hex(cartridge_[trampolines_[i].to].address + trampoline_offsets_[i])});
    int offset = switching_offset_;
    for (const SwitchingInstruction& instruction : switching_) {
        if (!instruction.label.empty()) add(instruction.label, offset);
        offset += instruction.size();
    }
    // A program's own score_graphics.asm counts back from these places.
    const int counted_from = cartridge_.addresses_tell_banks ? 0xFF4 : 0xFE0;
    equates.push_back({"bscode_length", Operand::number(counted_from - start(cartridge_.kernel_bank))});
    return equates;
}

void BankEnds::write_trampoline(AssemblyWriter& out, const BankLayout& bank, std::size_t number) const {
    const ir::Trampoline& trampoline = trampolines_[number];
    const int offset = trampoline_offsets_[number];
    if (bank.bank == trampoline.from) {
        out.origin(bank, offset, true);
        out.line("; " + trampoline.name);
        write_instruction(out, select_bank(trampoline.to));
    }
    if (bank.bank == trampoline.to) {
        out.origin(bank, offset + half_gate_bytes, true);
        for (const ir::Instruction& step : trampoline.code) write_instruction(out, {step.mnemonic, step.argument});
        write_instruction(out, select_bank(trampoline.from));
    }
    if (bank.bank == trampoline.from) {
        out.origin(bank, offset + 2 * half_gate_bytes + size_of_code(trampoline), true);
        write_instruction(out, {isa::Mnemonic::rts});
    }
}

void BankEnds::write(AssemblyWriter& out, const BankLayout& bank) const {
    if (!bank.holds_code) return;
    const bool is_kernel_bank = bank.bank == cartridge_.kernel_bank;
    const auto move_to = [&](int offset) { out.origin(bank, offset, cartridge_.has_banks()); };
    out.enter(Content::kernel, bank.bank, cartridge_.has_banks() ? "bank switching" : "vectors");
    out.line("");
    for (std::size_t i = trampolines_.size(); i-- > 0;) write_trampoline(out, bank, i);
    for (std::size_t i = gates_.size(); i-- > 0;) {
        if (!is_kernel_bank && !gates_[i].users.contains(bank.bank)) continue;
        move_to(gate_offset(i) + (is_kernel_bank ? half_gate_bytes : 0));
        if (!is_kernel_bank) out.line("; " + gates_[i].name());
        write_instruction(out, is_kernel_bank
                                   ? SwitchingInstruction{isa::Mnemonic::jmp, at(Operand::label(gates_[i].routine))}
                                   : select_bank(cartridge_.kernel_bank));
    }
    if (!switching_.empty()) move_to(switching_offset_);
    for (const SwitchingInstruction& instruction : switching_) write_instruction(out, instruction);
    if (is_kernel_bank && has_own_footer_) return;
    for (const Signature& signature : cartridge_.signatures) {
        if (signature.bank != bank.bank) continue;
        move_to(signature.offset);
        out.line(fmt::format("; {}", signature.purpose));
        out.bytes(signature.bytes);
    }
    move_to(bank.size - vector_bytes);
    out.line(fmt::format("    .word {0}, {0}", is_kernel_bank ? "start" : gates_[0].name()));
}

}  // namespace woodgrain::compiler::link
