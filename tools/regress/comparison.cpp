#include "tools/regress/comparison.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace woodgrain::tools {
namespace {

struct Bounds {
    double least = 0;
    double most = 0;
};

Bounds bounds_of(const Probe& probe) {
    switch (probe.kind) {
        case Probe::Kind::bit: return {0, 1};
        case Probe::Kind::byte: return {-128, probe.is_typed ? 127.0 : 255.0};
        case Probe::Kind::word: return {0, 0xFFFF};
        case Probe::Kind::fixed_point:
            return probe.fraction == probe.address ? Bounds{-8, probe.is_typed ? 7.9375 : 15.9375}
                                                   : Bounds{-128, 255.99609375};
        case Probe::Kind::score: return {0, 999'999};
        case Probe::Kind::pixel: return {0, 254};
        default: return {0, std::numeric_limits<int>::max()};
    }
}

bool has_point(const Operand& operand) {
    const auto* number = std::get_if<Operand::Number>(&operand.base);
    return number != nullptr && number->has_point;
}

void read_whole_byte(Probe& probe) {
    if (probe.kind == Probe::Kind::fixed_point && !probe.is_typed) probe.kind = Probe::Kind::byte;
}

// Makes `place` read in the way that the constant on the right asks for.
void suit_constant(Probe& place, const Operand& left, const Operand& right, double constant) {
    if (!has_point(right)) {
        read_whole_byte(place);
    } else if (place.kind != Probe::Kind::fixed_point) {
        throw InputError(right.span, fmt::format("`{}` is not known to have a fraction", left.span.text()),
                         "name both bytes of a fixed-point value, as in `a.b`");
    }
    if (!place.is_signed) place.is_signed = constant < 0;
    if (const auto [least, most] = bounds_of(place); constant < least || constant > most) {
        throw InputError(right.span, fmt::format("`{}` holds {} to {}, so it cannot be {}", left.span.text(), least,
                                                 most, right.span.text()));
    }
}

bool is_ram(emu::Address address) { return (address & 0x1280) == 0x0080; }

// Cartridge RAM and the DPC+ registers lie in the cartridge's first two pages, and DPC+'s display RAM from $D000.
bool may_be_cartridge_ram(emu::Address address) { return (address & 0x1E00) == 0x1000 || address >> 12 == 0xD; }

}  // namespace

Comparison::Comparison(const ComparisonText& text, const ProbeResolver& resolver)
    : left_{std::string(text.left.span.text()), resolver.place(text.left)},
      relation_(text.relation),
      right_{std::string(text.right.span.text()), resolver.value(text.right)} {
    Probe& left = left_.probe;
    Probe& right = right_.probe;
    // A line that was left unfinished must not pass by chance.
    if (text.is_flag && left.kind != Probe::Kind::bit && left.kind != Probe::Kind::readout) {
        throw InputError(text.left.span, fmt::format("`{}` is a number, so it needs a comparison", left_.name),
                         fmt::format("such as `{} {} 0`", left_.name, relation_ == Relation::equal ? "=" : "<>"));
    }
    if (right.kind == Probe::Kind::constant) {
        if (const auto* number = std::get_if<Operand::Number>(&text.right.base)) radix_ = number->radix;
        suit_constant(left, text.left, text.right, right.constant);
        // As in BASIC, since nothing else could make `speed < 0` true of an 8.8 `var`.
        const bool asks_sign = right.constant == 0 && (relation_ == Relation::less || relation_ == Relation::at_least);
        if (asks_sign && left.is_typed && left.kind == Probe::Kind::fixed_point) left.is_signed = true;
        // The TIA ignores a colour's lowest bit.
        if (left.kind == Probe::Kind::pixel) right.constant -= std::fmod(right.constant, 2);
    } else if (left.kind != right.kind) {
        read_whole_byte(left);
        read_whole_byte(right);
    }
}

bool Comparison::holds(const emu::Console& console) const {
    double difference = left_.probe.read(console) - right_.probe.read(console);
    // Few decimals are exact in fixed point, so 1.3 equals the values on either side of it.
    if (right_.probe.kind == Probe::Kind::constant && std::abs(difference) < left_.probe.step()) difference = 0;
    switch (relation_) {
        case Relation::equal: return difference == 0;
        case Relation::unequal: return difference != 0;
        case Relation::less: return difference < 0;
        case Relation::at_most: return difference <= 0;
        case Relation::greater: return difference > 0;
        case Relation::at_least: return difference >= 0;
    }
    return false;
}

bool Comparison::has_too_many_scanlines(const emu::Console& console) const {
    return left_.probe.kind == Probe::Kind::scanlines && left_.probe.read(console) > right_.probe.read(console);
}

std::string Comparison::actual_values(const emu::Console& console) const {
    const double actual = left_.probe.read(console);
    std::string text = fmt::format("{} is {}", left_.name, format_value(actual, Radix::decimal));
    if (radix_) return radix_ == Radix::decimal ? text : fmt::format("{} ({})", text, format_value(actual, *radix_));
    return fmt::format("{} and {} is {}", text, right_.name, format_value(right_.probe.read(console), Radix::decimal));
}

std::vector<Poke> pokes_of(const Operand& variable, const Operand& number, const ProbeResolver& resolver) {
    Probe place = resolver.place(variable);
    const Probe value = resolver.value(number);
    if (!is_ram(place.address) && !may_be_cartridge_ram(place.address))
        throw InputError(variable.span, fmt::format("`{}` is not in RAM, so it cannot be set", variable.span.text()));
    if (value.kind != Probe::Kind::constant) throw InputError(number.span, "`set` needs a number or a constant");
    suit_constant(place, variable, number, value.constant);
    return place.pokes_for(value.constant);
}

}  // namespace woodgrain::tools
