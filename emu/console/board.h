// The circuit board: the chips, the clock, and the address decoding that joins them.
//
//   A12 = 1           the cartridge
//   A12 = 0, A7 = 0   the TIA
//   A12 = 0, A7 = 1   the RIOT: its RAM if A9 = 0, else its ports and timer
//
// It is itself a bus for the CPU (see cpu/cpu.h), one that assumes nothing. DirectBus is the quick one.
#pragma once

#include <memory>
#include <optional>

#include "emu/cart/cartridge.h"
#include "emu/console/bus_fault.h"
#include "emu/controllers/port.h"
#include "emu/riot/riot.h"
#include "emu/tia/tia.h"

namespace woodgrain::emu {

constexpr bool is_cartridge(Address address) { return (address & 0x1000) != 0; }
constexpr bool is_tia(Address address) { return (address & 0x1080) == 0; }
constexpr bool is_ram(Address address) { return (address & 0x1280) == 0x0080; }
constexpr bool is_timer(Address address) { return (address & 0x1280) == 0x0280 && Riot::selects_timer(address); }
constexpr Address on_pins(Address address) { return address & 0x1FFF; }

// Owns a cartridge, and copies it when it is copied.
class CartridgeSlot {
public:
    explicit CartridgeSlot(std::unique_ptr<Cartridge> cartridge) : cartridge_(std::move(cartridge)) {}
    CartridgeSlot(const CartridgeSlot& other) : cartridge_(other->copy()) {}
    CartridgeSlot& operator=(const CartridgeSlot&) = delete;

    Cartridge& operator*() { return *cartridge_; }
    Cartridge* operator->() { return cartridge_.get(); }
    const Cartridge* operator->() const { return cartridge_.get(); }

    // The byte at an address in the window, if its page may be read directly; otherwise null.
    const std::uint8_t* direct(Address address) const {
        const std::uint8_t* page = cartridge_->pages()[address / Cartridge::page_size % Cartridge::page_count];
        return page != nullptr ? page + address % Cartridge::page_size : nullptr;
    }

private:
    std::unique_ptr<Cartridge> cartridge_;
};

class Board {
public:
    static constexpr std::uint8_t lda_immediate = 0xA9;

    Board(std::unique_ptr<Cartridge> inserted, const tia::TiaOptions& tia_options, std::uint8_t timer_count);

    std::uint8_t fetch(Address address) { return read(address); }
    std::uint8_t read(Address address);
    std::uint8_t poll(Address address, Address pc);
    void touch(Address address);
    void write(Address address, std::uint8_t value);
    void await_ready() {
        if (now < ready) now = ready;
    }
    void jam() {
        jammed = true;
        stop();
    }

    // Passes the controllers' lines and the switches on to the chips.
    void sense_ports();
    void end_frame();

    // For debuggers: these take no time.
    bool is_hidden_ram(Address address) const;
    std::uint8_t peek(Address address) const;
    void poke(Address address, std::uint8_t value);

    // Ends the run once the present instruction is over.
    void stop() { deadline = {}; }
    bool is_watched() const { return watched_; }

    Cycles now;                      // the end of the latest access
    Cycles ready;                    // WSYNC holds the CPU until then
    Cycles deadline;                 // no instruction begins after this
    Address instruction = 0;         // where the one that is running began
    std::optional<Address> written;  // last, by way of `write`
    std::uint8_t data_bus = 0;
    std::uint8_t redirect_below = 0;  // the fast fetch limit, if the last byte from the cartridge was LDA #
    bool jammed = false;
    bool skips_timer_loops = true;
    bool notes_faults = false;
    std::optional<BusFault> fault;
    std::array<std::uint8_t, 128> ram{};
    CartridgeSlot cartridge;
    Riot riot;
    std::array<Port, 2> ports;
    std::uint8_t switch_pins = 0xFF;

private:
    void write_tia(tia::Register reg, std::uint8_t value, Cycles at);
    void write_riot(Address address, std::uint8_t value);
    void note_fault(BusFault::Kind kind, Address accessed);
    std::uint8_t read_cartridge(Address address);
    std::uint8_t read_with_fast_fetch(Address address);
    // What the CPU gets when it reads a byte of plain ROM from a cartridge that has fast fetch.
    std::uint8_t fast_fetch(std::uint8_t rom_byte, Cycles at);

    bool watched_;
    bool has_fast_fetch_;

public:
    tia::Tia tia;  // last, because of its size
};

}  // namespace woodgrain::emu
