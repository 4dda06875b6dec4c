#include "compiler/assembler/addressing.h"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace woodgrain::assembler {
namespace {

using isa::Mode;

Mode shortest_mode(Syntax syntax) {
    switch (syntax) {
        case Syntax::none: break;
        case Syntax::immediate: return Mode::immediate;
        case Syntax::address: return Mode::zero_page;
        case Syntax::indexed_x: return Mode::zero_page_x;
        case Syntax::indexed_y: return Mode::zero_page_y;
        case Syntax::indirect: return Mode::indirect;
        case Syntax::indirect_x: return Mode::indirect_x;
        case Syntax::indirect_y: return Mode::indirect_y;
    }
    return Mode::implied;
}

std::optional<isa::Opcode> wider_opcode(isa::Mnemonic mnemonic, Mode mode) {
    if (mode == Mode::zero_page_x) return find_opcode(mnemonic, Mode::absolute_x);
    if (mode == Mode::zero_page_y) return find_opcode(mnemonic, Mode::absolute_y);
    if (mode != Mode::zero_page) return std::nullopt;
    if (const auto absolute = find_opcode(mnemonic, Mode::absolute)) return absolute;
    return find_opcode(mnemonic, Mode::relative);
}

std::optional<isa::Opcode> shortest_opcode(isa::Mnemonic mnemonic, Syntax syntax) {
    const Mode mode = shortest_mode(syntax);
    if (const auto opcode = find_opcode(mnemonic, mode)) return opcode;
    return wider_opcode(mnemonic, mode);
}

// The suffix overrules `#` and parentheses, and supplies an index that the operand lacks.
std::optional<Mode> forced_mode(Syntax syntax, Suffix suffix) {
    if (syntax == Syntax::indirect_x || syntax == Syntax::indirect_y) return std::nullopt;
    if (syntax == Syntax::indexed_x) {
        if (suffix == Suffix::byte || suffix == Suffix::byte_x) return Mode::zero_page_x;
        if (suffix == Suffix::word || suffix == Suffix::word_x) return Mode::absolute_x;
        return std::nullopt;
    }
    if (syntax == Syntax::indexed_y) {
        if (suffix == Suffix::byte || suffix == Suffix::byte_y) return Mode::zero_page_y;
        if (suffix == Suffix::word || suffix == Suffix::word_y) return Mode::absolute_y;
        return std::nullopt;
    }
    switch (suffix) {
        case Suffix::implied: return Mode::implied;
        case Suffix::indirect: return Mode::indirect;
        case Suffix::relative: return Mode::relative;
        case Suffix::byte: return Mode::zero_page;
        case Suffix::byte_x: return Mode::zero_page_x;
        case Suffix::byte_y: return Mode::zero_page_y;
        case Suffix::word: return Mode::absolute;
        case Suffix::word_x: return Mode::absolute_x;
        case Suffix::word_y: return Mode::absolute_y;
        default: return std::nullopt;
    }
}

}  // namespace

Addressing choose_addressing(isa::Mnemonic mnemonic, Syntax syntax, Suffix suffix, Value operand) {
    using Fault = Addressing::Fault;
    std::optional<isa::Opcode> opcode = shortest_opcode(mnemonic, syntax);
    if (!opcode) return {.fault = Fault::no_such_mode};
    if (suffix != Suffix::none) {
        const std::optional<Mode> mode = forced_mode(syntax, suffix);
        opcode = mode ? find_opcode(mnemonic, *mode) : std::nullopt;
        if (!opcode) return {.fault = Fault::cannot_be_forced};
    }
    if (size_of(opcode->mode) == 3 || opcode->mode == Mode::relative) return {*opcode};
    if (!operand.is_known()) return {wider_opcode(mnemonic, opcode->mode).value_or(*opcode)};

    const std::int64_t largest = opcode->mode == Mode::implied ? 0 : 0xFF;
    if (operand.number < -largest) return {*opcode, Fault::operand_too_large};
    if (operand.number <= largest) return {*opcode};
    const std::optional<isa::Opcode> wider = wider_opcode(mnemonic, opcode->mode);
    return {wider.value_or(*opcode), wider && suffix == Suffix::none ? Fault::none : Fault::operand_too_large};
}

std::string describe_operands(isa::Mnemonic mnemonic) {
    constexpr auto forms = std::to_array<std::pair<Syntax, std::string_view>>({
        {Syntax::none, "no operand"},
        {Syntax::immediate, "`#value`"},
        {Syntax::address, "`address`"},
        {Syntax::indexed_x, "`address,x`"},
        {Syntax::indexed_y, "`address,y`"},
        {Syntax::indirect, "`(address)`"},
        {Syntax::indirect_x, "`(address,x)`"},
        {Syntax::indirect_y, "`(address),y`"},
    });
    std::vector<std::string_view> taken;
    for (const auto& [syntax, text] : forms) {
        if (shortest_opcode(mnemonic, syntax)) taken.push_back(text);
    }
    std::string description = fmt::format("`{}` takes ", name_of(mnemonic));
    for (std::size_t i = 0; i < taken.size(); ++i) {
        if (i > 0) description += i + 1 == taken.size() ? " or " : ", ";
        description += taken[i];
    }
    return description;
}

}  // namespace woodgrain::assembler
