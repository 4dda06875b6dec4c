#include "emu/riot/riot.h"

#include <array>

namespace woodgrain::emu {

std::uint8_t Riot::peek(Address address, Cycles now) const {
    if (selects_flags(address)) return (timer_.has_expired(now) ? 0x80 : 0) | (edge_seen_ ? 0x40 : 0);
    if (selects_timer(address)) return timer_.peek(now);
    switch (address & 0x03) {
        // Port A reads its pins, which a joystick can pull low even as outputs. Port B reads back its outputs.
        case 0: return static_cast<std::uint8_t>(a_.pins & (a_.output | ~a_.direction));
        case 1: return a_.direction;
        case 2: return static_cast<std::uint8_t>((b_.output & b_.direction) | (b_.pins & ~b_.direction));
        default: return b_.direction;
    }
}

std::uint8_t Riot::read(Address address, Cycles now) {
    if (selects_timer(address) && !selects_flags(address)) return timer_.read(now);
    const std::uint8_t value = peek(address, now);
    if (selects_flags(address)) edge_seen_ = false;
    return value;
}

void Riot::write(Address address, std::uint8_t value, Cycles now) {
    using enum Timer::Interval;
    static constexpr std::array intervals{every_1, every_8, every_64, every_1024};
    if (!selects_timer(address)) {
        Port& port = (address & 0x02) != 0 ? b_ : a_;
        ((address & 0x01) != 0 ? port.direction : port.output) = value;
    } else if ((address & 0x10) != 0) {
        timer_.write(value, intervals[address & 0x03], now);
    } else {
        detects_rising_edge_ = (address & 0x01) != 0;
    }
}

void Riot::set_pins(std::uint8_t port_a, std::uint8_t port_b) {
    const bool is_high = (port_a & 0x80) != 0;
    if (((port_a ^ a_.pins) & 0x80) != 0 && is_high == detects_rising_edge_) edge_seen_ = true;
    a_.pins = port_a;
    b_.pins = port_b;
}

}  // namespace woodgrain::emu
