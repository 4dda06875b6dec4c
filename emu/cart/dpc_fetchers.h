// DPC+'s data fetchers: pointers into 4K of display RAM that move on when they are used, so that a kernel gets each
// byte of a picture with one load.
#pragma once

#include <cstdint>

namespace woodgrain::emu {

inline constexpr unsigned dpc_display_size = 0x1000;

// Moves by whole bytes. Its window is the run of positions whose low byte is past `top`, and before `bottom`.
class DataFetcher {
public:
    unsigned position() const { return position_; }
    bool is_in_window() const {
        return static_cast<std::uint8_t>(top_ - position_) > static_cast<std::uint8_t>(top_ - bottom_);
    }

    void advance() { move_to(position_ + 1U); }
    void retreat() { move_to(position_ - 1U); }
    void set_low(std::uint8_t low) { move_to((position_ & 0xF00U) | low); }
    void set_high(std::uint8_t high) { move_to(unsigned{high} << 8 | (position_ & 0xFFU)); }
    void set_top(std::uint8_t top) { top_ = top; }
    void set_bottom(std::uint8_t bottom) { bottom_ = bottom; }

private:
    void move_to(unsigned position) { position_ = static_cast<std::uint16_t>(position % dpc_display_size); }

    std::uint16_t position_ = 0;
    std::uint8_t top_ = 0;
    std::uint8_t bottom_ = 0;
};

// What a write to DFxFRACLOW does to the fraction. Versions of the driver differ.
enum class FractionOnLowWrite { kept, cleared };

// Moves by 256ths of a byte, so that one row of a playfield lasts for several scanlines.
class FractionalFetcher {
public:
    unsigned position() const { return fine_position_ >> 8; }

    void advance() { move_to(fine_position_ + step_); }
    void set_low(std::uint8_t low, FractionOnLowWrite fraction) {
        const std::uint32_t kept = fraction == FractionOnLowWrite::kept ? 0xF'00'FF : 0xF'00'00;
        move_to((fine_position_ & kept) | std::uint32_t{low} << 8);
    }
    void set_high(std::uint8_t high) { move_to(std::uint32_t{high} << 16 | (fine_position_ & 0xFF'FFU)); }
    void set_step(std::uint8_t step) {
        step_ = step;
        move_to(fine_position_ & ~0xFFU);
    }

private:
    void move_to(std::uint32_t fine_position) { fine_position_ = fine_position % (dpc_display_size << 8); }

    std::uint32_t fine_position_ = 0;
    std::uint8_t step_ = 0;
};

}  // namespace woodgrain::emu
