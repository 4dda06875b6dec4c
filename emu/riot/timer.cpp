#include "emu/riot/timer.h"

namespace woodgrain::emu {

std::uint8_t Timer::peek(Cycles now) const {
    const std::int64_t left = (expiry_ - now).count - 1;
    return static_cast<std::uint8_t>(has_expired(now) ? left : left >> shift_);
}

std::uint8_t Timer::read(Cycles now) {
    const std::uint8_t count = peek(now);
    if (has_expired(now) && !is_wrapping(now)) {
        const std::int64_t counts_so_far = ((now - first_count_).count >> shift_) + 1;
        expiry_ = first_count_ + Cycles{(counts_so_far + count) << shift_};
    }
    return count;
}

void Timer::write(std::uint8_t count, Interval interval, Cycles now) {
    const bool flag_stays = is_wrapping(now);
    start(count, interval, now);
    // With the flag up it counts every cycle, as if it had expired long enough ago to read `count` now.
    if (flag_stays) expiry_ = now - Cycles{0xFF - count};
}

void Timer::start(std::uint8_t count, Interval interval, Cycles now) {
    shift_ = static_cast<int>(interval);
    first_count_ = now + Cycles{1};
    expiry_ = first_count_ + Cycles{std::int64_t{count} << shift_};
}

}  // namespace woodgrain::emu
