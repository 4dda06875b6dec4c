#include "compiler/ir/operand.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool is_in_zero_page(const Operand& address) { return address.value && *address.value >= 0 && *address.value < 0x100; }

}  // namespace

Operand Operand::number(int value) { return {std::to_string(value), value}; }

Operand Operand::hex(int value) { return {fmt::format("${:02X}", value), value}; }

std::string Operand::term() const {
    const bool is_one_word =
        std::all_of(text.begin(), text.end(), [](char c) { return is_word_character(c) || c == '$' || c == '.'; });
    return is_one_word ? text : "[" + text + "]";
}

Operand Operand::plus(int offset) const {
    if (offset == 0) return *this;
    return {fmt::format("{}{:+}", term(), offset), value ? std::optional(*value + offset) : std::nullopt, is_external};
}

Operand Operand::low_byte() const {
    return {"<" + term(), value ? std::optional(*value & 0xFF) : std::nullopt, is_external};
}

Operand Operand::high_byte() const {
    return {">" + term(), value ? std::optional(*value >> 8 & 0xFF) : std::nullopt, is_external};
}

Argument immediate(Operand operand) {
    if (operand.value && (*operand.value & 0xFF) != *operand.value) operand = Operand::number(*operand.value & 0xFF);
    return {isa::Mode::immediate, std::move(operand)};
}

Argument immediate(int value) { return immediate(Operand::number(value)); }

Argument at(Operand address) {
    return {is_in_zero_page(address) ? isa::Mode::zero_page : isa::Mode::absolute, std::move(address)};
}

Argument at_x(Operand base) {
    return {is_in_zero_page(base) ? isa::Mode::zero_page_x : isa::Mode::absolute_x, std::move(base)};
}

Argument at_y(Operand base) { return {isa::Mode::absolute_y, std::move(base)}; }

}  // namespace woodgrain::compiler
