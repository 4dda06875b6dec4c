// The 24LC256 in a SaveKey or an AtariVox: 32 KB behind a two-wire I²C bus.
//
// The data line may change only while the clock is low; falling or rising while it is high, it starts or stops a
// transfer. A byte takes nine pulses: eight bits, and then the receiver pulls the line low to acknowledge.
#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <span>

#include "emu/controllers/controller.h"
#include "emu/cpu/cycles.h"

namespace woodgrain::emu {

class Eeprom {
public:
    static constexpr std::size_t page_size = 64;
    static constexpr std::uint8_t erased = 0xFF;
    static constexpr Cycles write_time{5966};  // 5 ms, the data sheet's longest

    // Whatever `contents` leaves out is erased.
    explicit Eeprom(std::span<const std::uint8_t> contents);

    // The levels that the console puts on the lines.
    void drive(bool clock, bool data, Cycles now);
    bool pulls_data_low() const { return pulls_data_low_; }

    // As they will be once any write is over.
    std::span<const std::uint8_t> contents() const { return *memory_; }
    // A chip that has lost its power at `now`. A write that was under way is left part done.
    Eeprom after_power_cut(Cycles now) const;

private:
    using Memory = std::array<std::uint8_t, savekey_size>;
    enum class Phase { idle, command, address_high, address_low, writing, reading };

    void start(Cycles now);
    void stop(Cycles now);
    void clock_falls();
    bool accept(std::uint8_t byte);

    std::shared_ptr<const Memory> memory_;  // shared with saved states, so a write replaces it
    std::shared_ptr<const Memory> before_write_;
    Cycles busy_until_{-1};
    std::size_t address_ = 0;
    std::array<std::uint8_t, page_size> page_buffer_{};
    std::bitset<page_size> buffered_;
    Phase phase_ = Phase::idle;
    int pulses_ = 0;  // of this byte's nine
    std::uint8_t shifter_ = 0;
    bool clock_ = true;
    bool data_ = true;
    bool pulls_data_low_ = false;
};

}  // namespace woodgrain::emu
