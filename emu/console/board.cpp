#include "emu/console/board.h"

#include "emu/console/timer_loop.h"

namespace woodgrain::emu {

namespace {

constexpr std::uint8_t undriven_tia_bits = 0x3F;

}  // namespace

Board::Board(std::unique_ptr<Cartridge> inserted, const tia::TiaOptions& tia_options, std::uint8_t timer_count)
    : cartridge(std::move(inserted)),
      riot(timer_count),
      watched_(cartridge->watches_low_addresses()),
      has_fast_fetch_(cartridge->has_fast_fetch()),
      tia(tia_options) {}

std::uint8_t Board::read(Address address) {
    ++now.count;
    if (is_cartridge(address)) {
        return data_bus = has_fast_fetch_ ? read_with_fast_fetch(address) : read_cartridge(address);
    }
    if (is_ram(address)) {
        data_bus = ram[address % ram.size()];
    } else if (is_tia(address)) {
        data_bus = tia.read(address, now) | (data_bus & undriven_tia_bits);
    } else {
        data_bus = riot.read(address, now);
    }
    if (watched_) cartridge->watch(on_pins(address), data_bus, false);
    return data_bus;
}

std::uint8_t Board::poll(Address address, Address pc) {
    if (is_timer(address) && skips_timer_loops && !watched_) now += idle_time_in_timer_loop(*this, address, pc);
    return read(address);
}

// Kernels waste time by reading the collision latches, which would make the TIA catch up for nothing.
void Board::touch(Address address) {
    if (is_tia(address) && tia::Tia::selects_collisions(address) && !watched_) {
        ++now.count;
        return;
    }
    read(address);
    if (!notes_faults || !is_cartridge(address)) return;
    switch (cartridge->effect_of_read(on_pins(address))) {
        case ReadEffect::overwrites_ram: note_fault(BusFault::Kind::write_port_dummy_read, address); break;
        case ReadEffect::steps_register: note_fault(BusFault::Kind::register_dummy_read, address); break;
        case ReadEffect::none: break;
    }
}

void Board::write(Address address, std::uint8_t value) {
    ++now.count;
    data_bus = value;
    written = address;
    if (is_cartridge(address)) {
        cartridge->write(on_pins(address), value, now);
        if (cartridge->is_in_call()) stop();
        // An indexed store always reads first, and does no harm if it then writes the same place.
        if (fault && fault->kind == BusFault::Kind::write_port_dummy_read && fault->accessed == address) fault.reset();
        return;
    }
    if (is_tia(address)) {
        write_tia(tia::Tia::register_at(address), value, now);
    } else if (is_ram(address)) {
        ram[address % ram.size()] = value;
    } else {
        write_riot(address, value);
    }
    if (watched_) cartridge->watch(on_pins(address), value, true);
}

bool Board::is_hidden_ram(Address address) const {
    const int offset = address - Cartridge::hidden_ram_start;
    return offset >= 0 && offset < std::ssize(cartridge->hidden_ram());
}

std::uint8_t Board::peek(Address address) const {
    if (is_hidden_ram(address)) return cartridge->hidden_ram()[address - Cartridge::hidden_ram_start];
    if (is_cartridge(address)) return cartridge->peek(on_pins(address));
    if (is_ram(address)) return ram[address % ram.size()];
    if (!is_tia(address)) return riot.peek(address, now);
    return std::make_unique<tia::Tia>(tia)->read(address, now + Cycles{1});
}

void Board::poke(Address address, std::uint8_t value) {
    if (is_hidden_ram(address)) {
        cartridge->hidden_ram()[address - Cartridge::hidden_ram_start] = value;
    } else if (is_cartridge(address)) {
        cartridge->poke(on_pins(address), value);
    } else if (is_ram(address)) {
        ram[address % ram.size()] = value;
    } else if (!is_tia(address)) {
        write_riot(address, value);
    } else if (const tia::Register reg = tia::Tia::register_at(address); reg != tia::Register::rsync) {
        // The TIA may have run ahead to the end of the last write's delay.
        tia.write(reg, value, now + Cycles{1});
    }
}

void Board::write_riot(Address address, std::uint8_t value) {
    const std::uint8_t before = riot.port_a_outputs();
    riot.write(address, value, now);
    const std::uint8_t outputs = riot.port_a_outputs();
    if (outputs == before) return;
    ports[0].drive(outputs >> 4, now);
    ports[1].drive(outputs & 0x0F, now);
    sense_ports();
}

void Board::sense_ports() {
    int pins = 0;
    for (std::size_t port = 0; port < ports.size(); ++port) {
        const Port::Lines lines = ports[port].lines();
        pins = pins << 4 | lines.pins;
        tia.set_button(port, lines.is_fire_low);
        for (std::size_t line = 0; line < lines.are_paddle_lines_high.size(); ++line)
            tia.pull_up(2 * port + line, lines.are_paddle_lines_high[line]);
    }
    riot.set_pins(static_cast<std::uint8_t>(pins), switch_pins);
}

void Board::end_frame() {
    for (Port& port : ports) port.end_frame();
    sense_ports();
}

void Board::note_fault(BusFault::Kind kind, Address accessed) {
    fault = {kind, accessed, instruction, is_cartridge(instruction) ? cartridge->bank_at(on_pins(instruction)) : 0};
    stop();
}

std::uint8_t Board::read_cartridge(Address address) {
    if (const std::uint8_t* const byte = cartridge.direct(address)) return *byte;
    if (notes_faults && cartridge->effect_of_read(on_pins(address)) == ReadEffect::overwrites_ram) {
        note_fault(BusFault::Kind::write_port_read, address);
    }
    return cartridge->read(on_pins(address), data_bus, now);
}

std::uint8_t Board::read_with_fast_fetch(Address address) {
    if (const std::uint8_t* const byte = cartridge.direct(address)) return fast_fetch(*byte, now);
    const std::uint8_t limit = cartridge->fast_fetch_limit();
    const bool is_register = address % Cartridge::window_size < limit;
    if (redirect_below != 0 && !is_register) {
        const std::uint8_t operand = cartridge->peek(on_pins(address));
        if (operand < redirect_below) return fast_fetch(operand, now);
    }
    const std::uint8_t value = cartridge->read(on_pins(address), data_bus, now);
    redirect_below = value == lda_immediate && !is_register ? limit : 0;
    return value;
}

std::uint8_t Board::fast_fetch(std::uint8_t rom_byte, Cycles at) {
    const bool redirected = rom_byte < redirect_below;
    redirect_below = rom_byte == lda_immediate ? cartridge->fast_fetch_limit() : 0;
    return redirected ? cartridge->read(Cartridge::window_start + rom_byte, rom_byte, at) : rom_byte;
}

void Board::write_tia(tia::Register reg, std::uint8_t value, Cycles at) {
    if (reg == tia::Register::wsync) {
        ready = tia.next_line_start(at);
        return;
    }
    if (reg == tia::Register::vsync) stop();
    tia.write(reg, value, at);
}

}  // namespace woodgrain::emu
