// Chooses an instruction's opcode from how its operand is written, any forced mode, and the operand's value.
#pragma once

#include <string>

#include "compiler/assembler/statement.h"
#include "compiler/assembler/value.h"

namespace woodgrain::assembler {

struct Addressing {
    enum class Fault : std::uint8_t { none, no_such_mode, cannot_be_forced, operand_too_large };

    isa::Opcode opcode;  // usable unless the fault is in the mode
    Fault fault = Fault::none;
};

// An address that is not known yet is taken to be outside the zero page.
Addressing choose_addressing(isa::Mnemonic mnemonic, Syntax syntax, Suffix suffix, Value operand);

// Such as "`stx` takes address or address,y".
std::string describe_operands(isa::Mnemonic mnemonic);

}  // namespace woodgrain::assembler
