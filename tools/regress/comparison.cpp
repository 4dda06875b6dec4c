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

std::vector<Poke> pokes_of(const TestFile::Assignment& assignment, const ProbeResolver& resolver) {
    Probe place = resolver.place(assignment.place);
    const Probe value = resolver.value(assignment.value);
    if (!is_ram(place.address) && !may_be_cartridge_ram(place.address)) {
        throw InputError(assignment.place.span,
                         fmt::format("`{}` is not in RAM, so it cannot be set", assignment.place.span.text()));
    }
    if (value.kind != Probe::Kind::constant)
        throw InputError(assignment.value.span, "`set` needs a number or a constant");
    suit_constant(place, assignment.place, assignment.value, value.constant);
    return place.pokes_for(value.constant);
}

}  // namespace

Comparison::Comparison(const TestFile::Check& check, const ProbeResolver& resolver)
    : check_(&check), left_(resolver.place(check.left)), right_(resolver.value(check.right)) {
    if (right_.kind == Probe::Kind::constant) {
        suit_constant(left_, check.left, check.right, right_.constant);
        // As in BASIC, since nothing else could make `speed < 0` true of an 8.8 `var`.
        const bool asks_sign =
            right_.constant == 0 && (check.relation == Relation::less || check.relation == Relation::at_least);
        if (asks_sign && left_.is_typed && left_.kind == Probe::Kind::fixed_point) left_.is_signed = true;
        // The TIA ignores a colour's lowest bit.
        if (left_.kind == Probe::Kind::pixel) right_.constant -= std::fmod(right_.constant, 2);
    } else if (left_.kind != right_.kind) {
        read_whole_byte(left_);
        read_whole_byte(right_);
    }
}

bool Comparison::holds(const emu::Console& console) const {
    double difference = left_.read(console) - right_.read(console);
    // Few decimals are exact in fixed point, so 1.3 equals the values on either side of it.
    if (right_.kind == Probe::Kind::constant && std::abs(difference) < left_.step()) difference = 0;
    switch (check_->relation) {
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
    return left_.kind == Probe::Kind::scanlines && left_.read(console) > right_.read(console);
}

std::string Comparison::actual_values(const emu::Console& console) const {
    const auto* number = std::get_if<Operand::Number>(&check_->right.base);
    const double actual = left_.read(console);
    std::string text = fmt::format("{} is {}", check_->left.span.text(), format_value(actual, Radix::decimal));
    if (number != nullptr && right_.kind == Probe::Kind::constant) {
        return number->radix == Radix::decimal ? text
                                               : fmt::format("{} ({})", text, format_value(actual, number->radix));
    }
    return fmt::format("{} and {} is {}", text, check_->right.span.text(),
                       format_value(right_.read(console), Radix::decimal));
}

InputScript script_of(const TestFile& test, const ProbeResolver& resolver, Diagnostics& diagnostics) {
    InputScript script = test.input;
    for (const TestFile::Assignment& assignment : test.assignments) {
        if (diagnostics.is_full()) break;
        try {
            for (const Poke& poke : pokes_of(assignment, resolver)) script.pokes.emplace(assignment.frame, poke);
        } catch (const InputError& error) {
            diagnostics.add(error.diagnostic());
        }
    }
    return script;
}

}  // namespace woodgrain::tools
