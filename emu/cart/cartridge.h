// What the console knows of a cartridge. Most accesses are to plain ROM, so a cartridge publishes a map of the
// 64-byte pages that the bus may use directly, and is called only for the rest: hotspots, ports and registers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "emu/cpu/cycles.h"

namespace woodgrain::emu {

// Never changes, so saved states share it.
using RomImage = std::shared_ptr<const std::vector<std::uint8_t>>;

// Thrown by `read` or `write` when a coprocessor cannot go on. The console stops, and reports the message.
class CartridgeFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// What a read does besides giving a byte. Bank switches are left out, as any kind of access is a fair way to make one.
enum class ReadEffect { none, overwrites_ram, steps_register };

// Mapped bytes that lie side by side both in the window and in the host's memory, so that the CPU can run through them.
struct PlainCode {
    static constexpr unsigned longest_instruction = 3;

    const std::uint8_t* bytes = nullptr;
    unsigned first = 0;   // in 13 bits
    unsigned starts = 0;  // how many addresses from there have room for the longest instruction

    unsigned offset_of(Address pc) const { return (pc & 0x1FFFU) - first; }
    bool holds(Address pc) const { return offset_of(pc) < starts; }
};

// Addresses given to a cartridge have 13 bits: $1000-$1FFF is its own window.
class Cartridge {
public:
    static constexpr Address window_start = 0x1000;
    static constexpr std::size_t window_size = 0x1000;
    static constexpr std::size_t page_size = 64;
    static constexpr std::size_t page_count = window_size / page_size;
    using PageMap = std::array<const std::uint8_t*, page_count>;

    virtual ~Cartridge() = default;
    Cartridge& operator=(const Cartridge&) = delete;

    // As `--cart` spells it.
    virtual std::string_view name() const = 0;

    // A read in an unmapped page of the window. `data_bus` is the last value that the bus carried.
    virtual std::uint8_t read(Address address, std::uint8_t data_bus, Cycles now) = 0;
    // Any write in the window.
    virtual void write(Address address, std::uint8_t value, Cycles now) = 0;
    // Follows every read and write below $1000, with the value that it carried, if `watches_low_addresses`.
    virtual void watch(Address /*address*/, std::uint8_t /*value*/, bool /*is_write*/) {}
    virtual bool watches_low_addresses() const { return false; }

    virtual ReadEffect effect_of_read(Address /*address*/) const { return ReadEffect::none; }

    // A write may call a coprocessor. The cartridge then feeds the CPU NOPs until the call is done, and a JMP to the
    // next instruction. `take_call` gives the time that all this takes, once.
    bool is_in_call() const { return call_.has_value(); }
    std::optional<Cycles> take_call() { return std::exchange(call_, std::nullopt); }

    // For debuggers: no bank switches and no fetcher moves. Cartridge RAM shows at its write port too.
    virtual std::uint8_t peek(Address address) const = 0;
    // For debuggers: sets cartridge RAM through either port, or writes a register. Never switches banks.
    virtual void poke(Address /*address*/, std::uint8_t /*value*/) {}

    // For debuggers: RAM that the CPU's bus does not reach. It shows from `hidden_ram_start`, where no code of ours
    // runs.
    static constexpr Address hidden_ram_start = 0xD000;
    virtual std::span<std::uint8_t> hidden_ram() { return {}; }
    virtual std::span<const std::uint8_t> hidden_ram() const { return {}; }

    virtual int bank_count() const { return 1; }
    // The bank, from 0, that now answers at an address in the window.
    virtual int bank_at(Address /*address*/) const { return 0; }
    // Cycles that a coprocessor has run since power-on.
    virtual std::uint64_t arm_cycles() const { return 0; }

    // Tells a cartridge that has its own clock how long a CPU cycle is. Called before the first access.
    virtual void set_tv(Tv /*tv*/) {}

    // Gives RAM and the start bank the values that they might have on real hardware, as a function of the seed.
    virtual void randomise(std::uint64_t /*seed*/) {}

    // An independent cartridge in the same state.
    std::unique_ptr<Cartridge> copy() const {
        auto twin = clone();
        twin->plain_code_ = {};
        twin->map_pages();
        return twin;
    }

    // For each page of the window, its bytes, or null if reads must call `read`.
    const PageMap& pages() const { return pages_; }

    // Whether the instruction at an address is in plain code. If so, `plain_code` gives all that is around it.
    bool find_plain_code(Address pc) {
        if (plain_code_.holds(pc)) return true;
        if ((pc & window_start) == 0 || pages_[page_of(pc)] == nullptr) return false;
        plain_code_ = plain_code_around(pc);
        return plain_code_.holds(pc);
    }
    // Empty once the page map has changed.
    const PlainCode& plain_code() const { return plain_code_; }

    // How many addresses at the start of the window are registers whose reads switch no bank and ignore the data bus.
    std::uint8_t register_count() const { return register_count_; }

    // DPC+ "fast fetch". When the window's last read gave the ROM byte $A9 (LDA #) and the next finds a ROM byte
    // below this limit, the bus calls `read($1000 + byte)` in its place. Zero while it is switched off.
    std::uint8_t fast_fetch_limit() const { return fast_fetch_limit_; }
    virtual bool has_fast_fetch() const { return false; }

protected:
    Cartridge() = default;
    Cartridge(const Cartridge&) = default;

    // A memberwise copy; `copy` then repairs its page map.
    virtual std::unique_ptr<Cartridge> clone() const = 0;
    // Sets the whole page map from the present state.
    virtual void map_pages() = 0;

    // Whole pages only. Mapped bytes may change (RAM), but must not move.
    void map(Address start, std::span<const std::uint8_t> bytes) {
        plain_code_ = {};
        const std::size_t first = page_of(start);
        for (std::size_t page = 0; page < bytes.size() / page_size; ++page) {
            pages_[first + page] = bytes.data() + page * page_size;
        }
    }
    // Unmaps every page that holds an address from `first` to `last`.
    void unmap(Address first, Address last) {
        plain_code_ = {};
        for (std::size_t page = page_of(first); page <= page_of(last); ++page) pages_[page] = nullptr;
    }
    void set_register_count(std::uint8_t count) { register_count_ = count; }
    void set_fast_fetch_limit(std::uint8_t limit) { fast_fetch_limit_ = limit; }
    void begin_call(Cycles duration) { call_ = duration; }

private:
    static constexpr std::size_t page_of(Address address) { return address % window_size / page_size; }
    PlainCode plain_code_around(Address pc) const;

    PageMap pages_{};
    PlainCode plain_code_;
    std::uint8_t fast_fetch_limit_ = 0;
    std::uint8_t register_count_ = 0;
    std::optional<Cycles> call_;
};

}  // namespace woodgrain::emu
