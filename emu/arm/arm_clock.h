// Counts the ARM's cycles. An instruction costs one, plus what the core adds for it, plus waits for flash, which is
// four times slower than the core. The memory accelerator (MAM) hides most of those: it reads flash in 16-byte lines,
// fetches the next line of code ahead, and keeps the line of the last jump and the line of the last data read.
//
// Straight-line code is charged in one step when it ends, so most instructions cost the host nothing here.
#pragma once

#include <compare>
#include <cstdint>

#include "emu/arm/memory_map.h"

namespace woodgrain::emu {

// A moment or a duration on the ARM's clock.
struct ArmCycles {
    std::int64_t count = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the implicit comparison with 0.
    constexpr auto operator<=>(const ArmCycles&) const = default;
    constexpr ArmCycles operator+(ArmCycles other) const { return {count + other.count}; }
    constexpr ArmCycles operator-(ArmCycles other) const { return {count - other.count}; }
    constexpr ArmCycles& operator+=(ArmCycles other) { return *this = *this + other; }
};

inline constexpr ArmCycles arm_cycles_per_second{70'000'000};

// The values of the MAMCR register.
enum class Acceleration : std::uint8_t { off, partial, full };

// Wherever it appears, `next` is the address after the instruction that is running.
class ArmClock {
public:
    // As of the last `catch_up`.
    ArmCycles now() const { return now_; }

    Acceleration acceleration() const { return acceleration_; }
    void set_acceleration(Acceleration acceleration) { acceleration_ = acceleration; }
    int flash_cycles() const { return flash_wait_ + 1; }
    void set_flash_cycles(int cycles) { flash_wait_ = cycles - 1; }

    void add(std::int64_t cycles) { now_.count += cycles; }

    // The driver has used the buffers since the last call, so each call starts with them empty.
    void start_at(ArmAddress entry) {
        jump_line_ = line_of(entry);
        data_line_ = no_line;
        prefetch_lost_ = false;
        charged_to_ = entry;
    }

    // Charges the instructions that have run in a straight line since the last charge.
    void catch_up(ArmAddress next) {
        const std::int64_t instructions = (next - charged_to_) / 2;
        add(instructions);
        if (harmony::is_flash(charged_to_)) {
            if (acceleration_ == Acceleration::off) {
                add(instructions * flash_wait_);
            } else if (prefetch_lost_ && fetch_line(next) != fetch_line(charged_to_)) {
                add(flash_wait_);
                prefetch_lost_ = false;
            }
        }
        charged_to_ = next;
    }

    // A jump refills the pipeline with two fetches.
    void jump(ArmAddress next, ArmAddress target) {
        catch_up(next);
        add(2);
        charged_to_ = target;
        prefetch_lost_ = false;
        if (!harmony::is_flash(target)) return;
        if (acceleration_ != Acceleration::full) {
            add(acceleration_ == Acceleration::off ? 2 * flash_wait_ : flash_wait_);
        } else if (line_of(target) != jump_line_ && line_of(target) != fetch_line(next)) {
            add(flash_wait_);
            jump_line_ = line_of(target);
        }
    }

    // Flash has one port, so a data read that misses also cancels the fetch of the next line of code.
    void read_flash(ArmAddress next, ArmAddress address) {
        if (acceleration_ == Acceleration::full && line_of(address) == data_line_) return;
        catch_up(next);
        add(flash_wait_);
        data_line_ = line_of(address);
        prefetch_lost_ = true;
    }

private:
    static constexpr ArmAddress no_line = ~ArmAddress{0};
    static constexpr ArmAddress line_of(ArmAddress address) { return address / 16; }
    // The pipeline fetches two instructions ahead of the one that runs.
    static constexpr ArmAddress fetch_line(ArmAddress next) { return line_of(next + 2); }

    ArmCycles now_;
    Acceleration acceleration_ = Acceleration::full;  // This and the wait are as the driver sets them.
    int flash_wait_ = 3;
    ArmAddress charged_to_ = 0;
    ArmAddress jump_line_ = no_line;
    ArmAddress data_line_ = no_line;
    bool prefetch_lost_ = false;
};

}  // namespace woodgrain::emu
