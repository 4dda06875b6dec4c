#include "compiler/link/bank_switching.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/link/returns.h"

namespace woodgrain::compiler::link {
namespace {

constexpr int vector_bytes = 4;
constexpr int half_gate_bytes = 3;
constexpr int plus_rom_registers = 0xFF0;  // what a program's own footer is for
constexpr int cartridge_name_offset = 0xFF8;

}  // namespace

BankEnds::BankEnds(const Cartridge& cartridge, std::vector<Gate> gates, SwitchingNeeds needs)
    : cartridge_(cartridge), gates_(std::move(gates)), has_own_footer_(needs.has_own_footer) {
    if (!cartridge.has_banks()) return;
    // A bank keeps room only down to the last gate that it uses.
    std::stable_sort(gates_.begin(), gates_.end(),
                     [](const Gate& a, const Gate& b) { return a.users.size() > b.users.size(); });
    gates_.insert(gates_.begin(), {"start"});
    for (const BankLayout& bank : cartridge.banks) gates_[0].users.insert(bank.bank);

    steps_ = {{"wg_far_jump", "pha ; to A, Y plus 1, in bank X + 1", 1},
              {"", "tya", 1},
              {"", "pha", 1},
              {"", "lda bankswitch_hotspot,x", 3},
              {"", "rts", 1}};
    add_return(needs.serves_assembly);
    // One byte stays free, because rts reads the byte after itself.
    switching_offset_ = std::min(cartridge.first_hotspot & 0xFFF, has_own_footer_ ? plus_rom_registers : 0xFFF) - 1;
    for (const Step& step : steps_) switching_offset_ -= step.size;
}

void BankEnds::add_return(bool serves_assembly) {
    const auto add = [&](const std::string& text, int size, int times = 1) {
        steps_.insert(steps_.end(), static_cast<std::size_t>(times), {"", text, size});
    };
    const std::string high_byte = serves_assembly ? "4,x" : "2,x";
    steps_.push_back({"BS_return", serves_assembly ? "pha" : "tay", 1});
    if (serves_assembly) {
        add("txa", 1);
        add("pha", 1);
    }
    add("tsx", 1);
    add("lda " + high_byte + " ; the return address tells the bank", 2);
    int first_index = 0;
    if (!addresses_tell_banks(cartridge_)) {
        add("pha", 1);
        add("ora #$10", 2);
        add("sta " + high_byte, 2);
        add("pla", 1);
        add("lsr", 1, 4);
    } else if (serves_assembly) {
        add("rol", 1, 4);
        add("and #bs_mask", 2);
    } else {
        add("lsr", 1, 5);
        first_index = cartridge_.banks[0].address >> 13;
    }
    add("tax", 1);
    if (serves_assembly) {
        add("inx", 1);
        steps_.push_back({"BS_jsr", "lda bankswitch_hotspot-1,x", 3});
        for (const char* restore : {"pla", "tax", "pla"}) add(restore, 1);
    } else {
        add(fmt::format("lda bankswitch_hotspot-{},x", first_index), 3);
        add("tya", 1);
    }
    add("rts", 1);
}

int BankEnds::gate_offset(std::size_t number) const {
    return switching_offset_ - half_gate_bytes * (static_cast<int>(number) + 2);
}

int BankEnds::start(Bank bank) const {
    const BankLayout& layout = cartridge_[bank];
    if (!layout.holds_code) return layout.size;
    if (!cartridge_.has_banks()) return layout.size - vector_bytes - (has_own_footer_ ? 2 : 0);
    if (bank == cartridge_.kernel_bank) return gate_offset(gates_.size() - 1) + half_gate_bytes;
    std::size_t last = gates_.size() - 1;
    while (!gates_[last].users.contains(bank)) --last;
    return gate_offset(last);
}

std::vector<ir::Equate> BankEnds::equates() const {
    std::vector<ir::Equate> equates;
    if (!cartridge_.has_banks()) return equates;
    const auto add = [&](const std::string& name, int offset) {
        equates.push_back({name, Operand::hex(cartridge_[cartridge_.kernel_bank].address + offset)});
    };
    for (std::size_t i = 0; i < gates_.size(); ++i) add(gates_[i].name(), gate_offset(i));
    int offset = switching_offset_;
    for (const Step& step : steps_) {
        if (!step.label.empty()) add(step.label, offset);
        offset += step.size;
    }
    // A program's own score_graphics.asm counts back from these places.
    const int counted_from = addresses_tell_banks(cartridge_) ? 0xFF4 : 0xFE0;
    equates.push_back({"bscode_length", Operand::number(counted_from - start(cartridge_.kernel_bank))});
    return equates;
}

std::vector<BankEnds::Part> BankEnds::parts(Bank bank) const {
    std::vector<Part> parts;
    if (!cartridge_[bank].holds_code) return parts;
    const bool is_kernel_bank = bank == cartridge_.kernel_bank;
    for (std::size_t i = gates_.size(); i-- > 0;) {
        if (is_kernel_bank) {
            parts.push_back({gate_offset(i) + half_gate_bytes, {"    jmp " + gates_[i].routine}});
        } else if (gates_[i].users.contains(bank)) {
            parts.push_back({gate_offset(i),
                             {fmt::format("    nop bankswitch_hotspot+{} ; {}", number_of(cartridge_.kernel_bank) - 1,
                                          gates_[i].name())}});
        }
    }
    if (cartridge_.has_banks()) parts.push_back({switching_offset_});
    for (const Step& step : steps_) {
        if (!step.label.empty()) parts.back().lines.push_back("; " + step.label);
        parts.back().lines.push_back("    " + step.text);
    }
    if (bank == Bank{1} && !addresses_tell_banks(cartridge_))
        parts.push_back({cartridge_.first_hotspot & 0xFFF, {"    lda $FFE0 ; never run: flash carts know EF by it"}});
    if (is_kernel_bank && has_own_footer_) return parts;
    if (is_kernel_bank && !addresses_tell_banks(cartridge_)) {
        parts.push_back({cartridge_name_offset,
                         {fmt::format("    .byte \"{}\" ; tells emulators the cartridge's type",
                                      cartridge_.has_superchip ? "EFSC" : "EFEF")}});
    }
    parts.push_back({cartridge_[bank].size - vector_bytes,
                     {fmt::format("    .word {0}, {0}", is_kernel_bank ? "start" : gates_[0].name())}});
    return parts;
}

}  // namespace woodgrain::compiler::link
