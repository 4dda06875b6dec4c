// An operand whose names have been looked up: something that can be read from a console at the end of a frame.
#pragma once

#include <string>
#include <vector>

#include "emu/console/console.h"
#include "tools/input/input_script.h"
#include "tools/regress/operand.h"
#include "tools/regress/symbols.h"

namespace woodgrain::tools {

constexpr int score_bytes = 3;

struct Probe {
    enum class Kind { constant, byte, bit, word, fixed_point, score, scanlines, pixel, readout };

    Kind kind = Kind::constant;
    emu::Address address = 0;
    emu::Address fraction = 0;  // of a fixed-point value; the same as `address` for 4.4
    int index = 0;              // of the bit, or of the pixel in the frame
    double constant = 0;
    bool is_signed = false;
    bool is_tia_register = false;  // read as the last value written to it
    bool is_typed = false;         // a `var`, whose type says how it is read
    emu::Address high = 0;         // of a word
    Readout readout;

    double read(const emu::Console& console) const;
    // The smallest difference between two of its values.
    double step() const;
    // Whether it is in RAM or in a register of the TIA, or is worked out from such.
    bool can_be_written() const;
    // Those that it is read from now.
    std::vector<emu::Address> bytes(const emu::Console& console) const;
    // What gives it this value. Only for the kinds that are held in memory.
    std::vector<Poke> pokes_for(double value) const;
};

struct NamedProbe {
    std::string name;  // as it was written
    Probe probe;
};

// How a variable is read, when it is named without brackets.
Probe probe_of(const GameSymbol& variable);

// Such as "200", "$C8", "%11001000" or "-1.5".
std::string format_value(double value, Radix radix);

// Mistakes are thrown as InputError.
class ProbeResolver {
public:
    ProbeResolver(const GameSymbols& symbols, emu::Tv tv) : symbols_(&symbols), tv_(tv) {}

    // Where a number is an address: on the left of a comparison, and in a trace.
    Probe place(const Operand& operand) const;
    // Where a number is itself: on the right.
    Probe value(const Operand& operand) const;

private:
    Probe named_place(const Operand& operand, const Operand::Name& name) const;
    std::optional<Probe> listed_place(const Operand& operand, const Operand::Name& name) const;
    Probe pixel_place(const Operand& operand, Operand::Pixel pixel) const;
    const GameSymbol& look_up(Span name) const;
    [[noreturn]] void refuse_name(std::string_view name, Span where) const;
    emu::Address address_of(Span name) const;

    const GameSymbols* symbols_;
    emu::Tv tv_;
};

}  // namespace woodgrain::tools
