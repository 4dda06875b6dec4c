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

}  // namespace

BankEnds::BankEnds(const Cartridge& cartridge, std::vector<Gate> gates, SwitchingNeeds needs)
    : cartridge_(cartridge), gates_(std::move(gates)), has_own_footer_(needs.has_own_footer) {
    if (!cartridge.has_banks()) return;
    // A bank keeps room only down to the last gate that it uses.
    std::stable_sort(gates_.begin(), gates_.end(),
                     [](const Gate& a, const Gate& b) { return a.users.size() > b.users.size(); });
    gates_.insert(gates_.begin(), {"start"});
    for (const BankLayout& bank : cartridge.banks) gates_[0].users.insert(bank.bank);

    switching_ = switching_code(cartridge, needs.serves_assembly);
    // One byte stays free, because rts reads the byte after itself.
    switching_offset_ =
        std::min(cartridge.first_hotspot % bank_size, cartridge.has_plus_rom_ports ? plus_rom_ports : bank_size) - 1;
    for (const SwitchingInstruction& instruction : switching_) switching_offset_ -= instruction.size();
}

int BankEnds::gate_offset(std::size_t number) const {
    return switching_offset_ - half_gate_bytes * (static_cast<int>(number) + 2);
}

int BankEnds::start(Bank bank) const {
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

void BankEnds::write(AssemblyWriter& out, const BankLayout& bank) const {
    if (!bank.holds_code) return;
    const bool is_kernel_bank = bank.bank == cartridge_.kernel_bank;
    const auto move_to = [&](int offset) { out.origin(bank, offset, cartridge_.has_banks()); };
    out.enter(Content::kernel, bank.bank, cartridge_.has_banks() ? "bank switching" : "vectors");
    out.line("");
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
