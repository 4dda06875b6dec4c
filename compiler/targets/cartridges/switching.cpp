#include "compiler/targets/cartridges/switching.h"

namespace woodgrain::compiler {
namespace {

Operand hotspot(int index) { return Operand::label("bankswitch_hotspot").plus(index); }

}  // namespace

SwitchingInstruction select_bank(Bank bank) { return {isa::Mnemonic::nop, at(hotspot(number_of(bank) - 1))}; }

std::vector<SwitchingInstruction> switching_code(const Cartridge& cartridge, bool serves_assembly) {
    using enum isa::Mnemonic;
    std::vector<SwitchingInstruction> code{
        {pha, {}, "wg_far_jump", "to A, Y plus 1, in bank X + 1"}, {tya}, {pha}, {lda, at_x(hotspot(0))}, {rts}};
    const auto add = [&](std::initializer_list<SwitchingInstruction> more) { code.insert(code.end(), more); };

    add({{serves_assembly ? pha : tay, {}, "BS_return"}});
    if (serves_assembly) add({{txa}, {pha}});
    const Argument return_page = at_x(Operand::number(serves_assembly ? 4 : 2));
    add({{tsx}, {lda, return_page, "", "the return address tells the bank"}});
    int first_mirror = 0;
    if (!cartridge.addresses_tell_banks) {
        // The top four bits are the bank. Bit 12 must be set again, for the address to be in the cartridge.
        add({{pha}, {ora, immediate(Operand::hex(0x10))}, {sta, return_page}, {pla}, {lsr}, {lsr}, {lsr}, {lsr}});
    } else if (serves_assembly) {
        add({{rol}, {rol}, {rol}, {rol}, {and_, immediate(Operand::label("bs_mask"))}});
    } else {
        add({{lsr}, {lsr}, {lsr}, {lsr}, {lsr}});
        first_mirror = cartridge.banks[0].address >> 13;
    }
    if (serves_assembly) {
        add({{tax}, {inx}, {lda, at_x(hotspot(-1)), "BS_jsr"}, {pla}, {tax}, {pla}, {rts}});
    } else {
        add({{tax}, {lda, at_x(hotspot(-first_mirror))}, {tya}, {rts}});
    }
    return code;
}

}  // namespace woodgrain::compiler
