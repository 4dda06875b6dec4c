#include "compiler/isa/operand.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <iterator>

namespace woodgrain::compiler {
namespace {

bool is_in_zero_page(const Operand& address) { return address.value && *address.value >= 0 && *address.value < 0x100; }

}  // namespace

// A symbol's name, or an operator and its operands.
struct Operand::Base {
    std::string text;
    std::vector<Operand> operands;

    bool operator==(const Base&) const = default;
};

Operand Operand::number(int value, Radix radix) {
    Operand result;
    result.value = value;
    result.radix_ = value < 0 ? Radix::decimal : radix;
    return result;
}

Operand Operand::label(std::string name) { return Operand().named(std::move(name)); }

Operand Operand::external(std::string name) {
    Operand result = label(std::move(name));
    result.is_external = true;
    return result;
}

Operand Operand::formula(std::string_view sign, std::vector<Operand> operands) {
    Operand result;
    result.is_external = std::ranges::any_of(operands, &Operand::is_external);
    result.base_ = std::make_shared<Base>(Base{std::string(sign), std::move(operands)});
    return result;
}

Operand Operand::named(std::string name) const {
    Operand result;
    result.value = value;
    result.is_external = is_external;
    result.base_ = std::make_shared<Base>(Base{std::move(name), {}});
    return result;
}

Operand Operand::plus(int offset) const {
    Operand result = byte_ == Byte::whole || offset == 0 ? *this : formula("+", {*this, number(offset)});
    if (byte_ == Byte::whole && !is_number()) result.offset_ += offset;
    if (value) result.value = *value + offset;
    return result;
}

Operand Operand::select(Byte byte) const {
    Operand result = byte_ == Byte::whole ? *this : formula(byte == Byte::low ? "<" : ">", {*this});
    if (byte_ == Byte::whole && !is_number()) result.byte_ = byte;
    if (value) result.value = (byte == Byte::low ? *value : *value >> 8) & 0xFF;
    return result;
}

std::string_view Operand::name() const {
    const bool is_bare = !is_number() && base_->operands.empty() && offset_ == 0 && byte_ == Byte::whole;
    return is_bare ? base_->text : std::string_view();
}

std::vector<std::string_view> Operand::symbols() const {
    if (is_number()) return {};
    if (base_->operands.empty()) return {base_->text};
    std::vector<std::string_view> all;
    for (const Operand& operand : base_->operands) std::ranges::copy(operand.symbols(), std::back_inserter(all));
    return all;
}

std::string Operand::text() const {
    if (is_number() && !value) return {};
    if (is_number() && radix_ == Radix::decimal) return std::to_string(*value);
    if (is_number()) return radix_ == Radix::binary ? fmt::format("%{:08b}", *value) : fmt::format("${:02X}", *value);
    const std::vector<Operand>& operands = base_->operands;
    std::string result = base_->text;
    if (operands.size() == 2) result.insert(0, operands.front().term());
    if (!operands.empty()) result += operands.back().term();
    if (offset_ != 0)
        result = operands.empty() ? fmt::format("{}{:+}", result, offset_) : fmt::format("[{}]{:+}", result, offset_);
    if (byte_ == Byte::whole) return result;
    return (byte_ == Byte::low ? "<" : ">") + (offset_ == 0 && operands.empty() ? result : "[" + result + "]");
}

// The text, in brackets unless it is one word.
std::string Operand::term() const { return (is_number() ? value >= 0 : !name().empty()) ? text() : "[" + text() + "]"; }

bool Operand::operator==(const Operand& other) const {
    if (value || other.value) return value == other.value;
    return offset_ == other.offset_ && byte_ == other.byte_ &&
           (base_ == other.base_ || (base_ && other.base_ && *base_ == *other.base_));
}

std::size_t Operand::Hash::operator()(const Operand& operand) const {
    if (operand.value || operand.is_number()) return static_cast<std::size_t>(operand.value.value_or(0));
    std::size_t hash = std::hash<std::string>()(operand.base_->text) + static_cast<std::size_t>(operand.offset_);
    for (const Operand& part : operand.base_->operands) hash = hash * 31 + (*this)(part);
    return hash;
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

std::string spell(isa::Mnemonic mnemonic, const Argument& argument) {
    using enum isa::Mode;
    const std::string_view name = isa::name_of(mnemonic);
    const std::string text = argument.operand.text();
    // The assembler would choose the shorter form if there is one.
    const auto width = [&](isa::Mode shorter, std::string_view suffix) {
        return argument.operand.value && *argument.operand.value < 0x100 && isa::find_opcode(mnemonic, shorter) ? suffix
                                                                                                                : "";
    };
    switch (argument.mode) {
        case implied: return std::string(name);
        case immediate: return fmt::format("{} #{}", name, text);
        case zero_page_x: return fmt::format("{} {},x", name, text);
        case zero_page_y: return fmt::format("{} {},y", name, text);
        case absolute: return fmt::format("{}{} {}", name, width(zero_page, ".w"), text);
        case absolute_x: return fmt::format("{}{} {},x", name, width(zero_page_x, ".wx"), text);
        case absolute_y: return fmt::format("{}{} {},y", name, width(zero_page_y, ".wy"), text);
        case indirect: return fmt::format("{} ({})", name, text);
        case indirect_x: return fmt::format("{} ({},x)", name, text);
        case indirect_y: return fmt::format("{} ({}),y", name, text);
        default: return fmt::format("{} {}", name, text);
    }
}

}  // namespace woodgrain::compiler
