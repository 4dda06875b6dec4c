#include "tools/regress/probe.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

constexpr emu::Address first_ram_address = 0x80;

bool is_tia_address(emu::Address address) { return (address & 0x1080) == 0; }

double score_at(const emu::Console& console, emu::Address address) {
    int score = 0;
    for (int byte = 0; byte < score_bytes; ++byte) {
        const int digits = console.peek(static_cast<emu::Address>(address + byte));
        score = score * 100 + (digits >> 4) * 10 + (digits & 15);
    }
    return score;
}

// Strobes keep no value, and are left out.
std::optional<emu::Address> tia_register_named(std::string_view name) {
    static constexpr std::array<std::string_view, 0x2A> names = {
        "VSYNC", "VBLANK", "",      "",      "NUSIZ0", "NUSIZ1", "COLUP0", "COLUP1", "COLUPF", "COLUBK", "CTRLPF",
        "REFP0", "REFP1",  "PF0",   "PF1",   "PF2",    "",       "",       "",       "",       "",       "AUDC0",
        "AUDC1", "AUDF0",  "AUDF1", "AUDV0", "AUDV1",  "GRP0",   "GRP1",   "ENAM0",  "ENAM1",  "ENABL",  "HMP0",
        "HMP1",  "HMM0",   "HMM1",  "HMBL",  "VDELP0", "VDELP1", "VDELBL", "RESMP0", "RESMP1"};
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<emu::Address>(found - names.begin()));
}

// The TIA's inputs and collisions share addresses with its registers and with small constants, so only the name
// tells which is meant.
bool names_hardware_input(std::string_view name) {
    return name.starts_with("INPT") || name == "SWCHA" || name == "SWCHB" || name == "INTIM" || name == "TIMINT" ||
           (name.starts_with("CX") && name != "CXCLR");
}

// The byte or bit that the operand's brackets select, counting from `address`.
Probe select_from(emu::Address address, const Operand& operand) {
    return {.kind = operand.bit ? Probe::Kind::bit : Probe::Kind::byte,
            .address = static_cast<emu::Address>(address + operand.index.value_or(0)),
            .index = operand.bit.value_or(0)};
}

void refuse_brackets(const Operand& operand) {
    if (operand.index || operand.bit) throw InputError(operand.span, "only a byte of memory can take `[ ]` or `{ }`");
}

}  // namespace

double Probe::read(const emu::Console& console) const {
    const auto byte = [&] { return is_tia_register ? console.last_written(address) : console.peek(address); };
    const auto whole = [&] { return is_signed && byte() >= 128 ? byte() - 256 : byte(); };
    switch (kind) {
        case Kind::constant: return constant;
        case Kind::byte: return whole();
        case Kind::bit: return (byte() >> index) & 1;
        case Kind::word: return byte() + 256 * console.peek(high);
        case Kind::fixed_point:
            return fraction == address ? whole() * step() : whole() + console.peek(fraction) * step();
        case Kind::readout: return readout.read([&](emu::Address from) { return console.peek(from); });
        case Kind::score: return score_at(console, address);
        case Kind::scanlines: return console.scanlines();
        case Kind::pixel: return console.pixels()[index] * 2;
    }
    return 0;
}

double Probe::step() const { return kind != Kind::fixed_point ? 1 : fraction == address ? 1.0 / 16 : 1.0 / 256; }

bool Probe::can_be_written() const {
    if (kind == Kind::constant || kind == Kind::scanlines || kind == Kind::pixel) return false;
    const bool is_input = is_tia_address(address) || (address & 0x1280) == 0x0280;
    return kind == Kind::readout || is_tia_register || !is_input;
}

std::vector<emu::Address> Probe::bytes(const emu::Console& console) const {
    std::vector<emu::Address> found;
    if (kind == Kind::readout) {
        readout.read([&](emu::Address from) { return console.peek(found.emplace_back(from)); });
    } else if (can_be_written()) {
        for (const Poke& poke : pokes_for(0)) found.push_back(poke.address);
    }
    return found;
}

std::vector<Poke> Probe::pokes_for(double value) const {
    const auto steps = static_cast<int>(value / step());
    const auto byte = [](int bits) { return static_cast<std::uint8_t>(bits); };
    if (kind == Kind::bit) return {{address, byte(steps << index), byte(1 << index)}};
    if (kind == Kind::word) return {{address, byte(steps)}, {high, byte(steps >> 8)}};
    if (kind == Kind::fixed_point && fraction != address) return {{address, byte(steps >> 8)}, {fraction, byte(steps)}};
    if (kind != Kind::score) return {{address, byte(steps)}};
    std::vector<Poke> pokes;
    for (int offset = score_bytes - 1, rest = steps; offset >= 0; --offset, rest /= 100) {
        pokes.push_back({static_cast<emu::Address>(address + offset), byte(rest / 10 % 10 * 16 + rest % 10)});
    }
    return pokes;
}

Probe probe_of(const GameSymbol& variable) {
    using Type = GameSymbol::Type;
    if (variable.readout.read)
        return {
            .kind = Probe::Kind::readout, .address = variable.readout.address.value_or(0), .readout = variable.readout};
    return {.kind = variable.fraction             ? Probe::Kind::fixed_point
                    : variable.type == Type::word ? Probe::Kind::word
                    : variable.type == Type::bit  ? Probe::Kind::bit
                                                  : Probe::Kind::byte,
            .address = static_cast<emu::Address>(variable.value),
            .fraction = variable.fraction.value_or(0),
            .index = variable.bit,
            .is_signed = variable.type == Type::signed_byte ||
                         (variable.type == Type::fixed_point && variable.fraction == variable.value),
            .is_typed = variable.type != Type::none && variable.type != Type::byte,
            .high = variable.high};
}

std::string format_value(double value, Radix radix) {
    if (radix == Radix::decimal || value < 0 || value != std::floor(value)) return fmt::format("{}", value);
    const auto whole = static_cast<unsigned>(value);
    return radix == Radix::binary ? fmt::format("%{:08b}", whole) : fmt::format("${:02X}", whole);
}

Probe ProbeResolver::place(const Operand& operand) const {
    if (const auto* name = std::get_if<Operand::Name>(&operand.base)) return named_place(operand, *name);
    if (const auto* pixel = std::get_if<Operand::Pixel>(&operand.base)) return pixel_place(operand, *pixel);
    const auto& number = std::get<Operand::Number>(operand.base);
    if (number.has_point || number.value < 0 || number.value > 0xFFFF ||
        (number.radix == Radix::decimal && number.value < first_ram_address)) {
        throw InputError(operand.span, fmt::format("`{}` is not a variable's address", operand.span.text()),
                         "the variable goes on the left and the value on the right; RAM is at $80 to $FF");
    }
    return select_from(static_cast<emu::Address>(number.value), operand);
}

Probe ProbeResolver::value(const Operand& operand) const {
    if (operand.index || operand.bit) return place(operand);
    if (const auto* number = std::get_if<Operand::Number>(&operand.base)) return {.constant = number->value};
    const auto* name = std::get_if<Operand::Name>(&operand.base);
    const auto found = name != nullptr && !name->member ? symbols_->find(name->name.text()) : symbols_->end();
    if (found == symbols_->end() || tia_register_named(found->first) || names_hardware_input(found->first))
        return place(operand);
    const GameSymbol& symbol = found->second;
    const bool is_constant = symbol.kind == GameSymbol::Kind::constant ||
                             (symbol.kind == GameSymbol::Kind::unknown && symbol.value < first_ram_address);
    return is_constant ? Probe{.constant = static_cast<double>(symbol.value)} : place(operand);
}

// A `var`, an element of one, or a name with a point that the compiler lists.
std::optional<Probe> ProbeResolver::listed_place(const Operand& operand, const Operand::Name& name) const {
    std::string path(name.name.text());
    if (name.element) path += fmt::format("[{}]", *name.element);
    if (name.member) path += fmt::format(".{}", name.member->text());
    auto found = symbols_->find(path);
    if (found == symbols_->end()) {
        if (name.element || (name.member && !symbols_->contains(name.member->text()))) refuse_name(path, operand.span);
        return std::nullopt;
    }
    if (const int length = found->second.length; length > 0) {
        found = operand.index ? symbols_->find(fmt::format("{}[{}]", path, *operand.index)) : symbols_->end();
        if (found == symbols_->end()) {
            throw InputError(operand.span,
                             operand.index ? fmt::format("`{}` has no element {}", path, *operand.index)
                                           : fmt::format("`{}` is an array, so it needs an index", path),
                             fmt::format("its elements are `{0}[0]` to `{0}[{1}]`", path, length - 1));
        }
    } else if (found->second.type == GameSymbol::Type::none && !name.member) {
        return std::nullopt;
    } else if (operand.index) {
        throw InputError(operand.span, fmt::format("`{}` is not an array, so it takes no index", path));
    }
    const Probe whole = probe_of(found->second);
    if (!operand.bit) return whole;
    if (whole.kind == Probe::Kind::readout) refuse_brackets(operand);
    if (whole.kind == Probe::Kind::bit) throw InputError(operand.span, fmt::format("`{}` is one bit already", path));
    return Probe{.kind = Probe::Kind::bit, .address = whole.address, .index = *operand.bit};
}

Probe ProbeResolver::named_place(const Operand& operand, const Operand::Name& name) const {
    const std::string_view word = name.name.text();
    if (const std::optional<Probe> listed = listed_place(operand, name)) return *listed;
    if (name.member) {
        refuse_brackets(operand);
        return {Probe::Kind::fixed_point, address_of(name.name), address_of(*name.member)};
    }
    if (equals_ignoring_case(word, "scanlines")) {
        refuse_brackets(operand);
        return {Probe::Kind::scanlines};
    }
    if (const auto address = tia_register_named(word)) {
        if (operand.index) throw InputError(operand.span, "a register cannot take an index");
        Probe probe = select_from(*address, operand);
        probe.is_tia_register = true;
        return probe;
    }
    const emu::Address address = address_of(name.name);
    if (operand.index || operand.bit) return select_from(address, operand);
    if (word == "score") return {Probe::Kind::score, address};
    return probe_of(look_up(name.name));
}

Probe ProbeResolver::pixel_place(const Operand& operand, Operand::Pixel pixel) const {
    refuse_brackets(operand);
    if (pixel.row >= emu::frame_height(tv_)) {
        throw InputError(operand.span, fmt::format("this game's picture has rows 0 to {}", emu::frame_height(tv_) - 1));
    }
    return {.kind = Probe::Kind::pixel, .index = pixel.row * emu::frame_width + pixel.x};
}

const GameSymbol& ProbeResolver::look_up(Span name) const {
    if (const auto found = symbols_->find(name.text()); found != symbols_->end()) return found->second;
    refuse_name(name.text(), name);
}

void ProbeResolver::refuse_name(std::string_view name, Span where) const {
    std::vector<std::string_view> known = {"scanlines"};
    for (const auto& [candidate, symbol] : *symbols_) known.push_back(candidate);
    std::string hint = did_you_mean(nearest_word(name, known));
    if (hint.empty() && symbols_->empty()) hint = "a ROM's names come from a .sym file beside it, and there is none";
    throw InputError(where, fmt::format("the game has no variable `{}`", name), hint);
}

emu::Address ProbeResolver::address_of(Span name) const {
    const GameSymbol& symbol = look_up(name);
    const auto address = static_cast<emu::Address>(symbol.value);
    if (names_hardware_input(name.text())) return address;
    if (symbol.kind == GameSymbol::Kind::constant) {
        throw InputError(name, fmt::format("`{}` is a constant, not a variable", name.text()));
    }
    if (is_tia_address(address)) {
        throw InputError(name, fmt::format("`{}` is ${:02X}, which cannot be read", name.text(), address));
    }
    return address;
}

}  // namespace woodgrain::tools
