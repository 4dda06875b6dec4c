#include "emu/tia/objects.h"

#include <utility>

namespace woodgrain::emu::tia {

namespace {

// When a new scale reaches a copy that has already started.
enum class Rescale : std::uint8_t { now, now_but_late, in_1, in_2, after_bit };
// By the copy's age. The last entry holds from then on.
using RescaleTimeline = std::array<Rescale, 7>;

const RescaleTimeline& rescale_timeline(int from, int to, Beam beam) {
    using enum Rescale;
    static constexpr RescaleTimeline stretch{now, now, now, in_2, in_2, in_2, in_2};
    static constexpr RescaleTimeline stretch_in_blank{now, now, now, now, in_2, in_1, in_1};
    static constexpr RescaleTimeline shrink{now, now, now, now_but_late, now_but_late, in_2, in_2};
    static constexpr RescaleTimeline shrink_in_blank{now, now, now, now, now_but_late, now_but_late, in_1};
    static constexpr RescaleTimeline double_or_quadruple{now, now, now, now, now, now, after_bit};
    if (from == 1) return beam == Beam::visible ? stretch : stretch_in_blank;
    if (to == 1) return beam == Beam::visible ? shrink : shrink_in_blank;
    return double_or_quadruple;
}

constexpr std::array<int, 8> player_scales{1, 1, 1, 1, 1, 2, 1, 4};

// For this long a start is still in the decoder, and lasts only while NUSIZ asks for its copy.
constexpr int decode_ticks = 2;

}  // namespace

void Player::set_size(std::uint8_t nusiz, Beam beam) {
    const Copies before = std::exchange(copies_, copies_for(nusiz));
    if (drawing_ && age_ < decode_ticks && copies_ != before) {
        Position at_start;
        at_start.set(position.count() - age_ - 1);
        drawing_ = at_start.starts(copies_);
    }
    next_scale_ = player_scales[nusiz % player_scales.size()];
    if (!is_regular()) rescale(beam);
}

void Player::rescale(Beam beam) {
    const RescaleTimeline& timeline = rescale_timeline(scale_, next_scale_, beam);
    const std::size_t age = drawing_ ? static_cast<std::size_t>(age_) : 0;
    switch (timeline[std::min(age, timeline.size() - 1)]) {
        case Rescale::now: break;
        case Rescale::now_but_late: --age_; break;
        case Rescale::in_1: rescale_in_ = 1; return;
        case Rescale::in_2: rescale_in_ = 2; return;
        case Rescale::after_bit:
            const int left_of_bit = scale_ - pixels_shown() % scale_;
            if (beam != Beam::visible && left_of_bit == scale_) break;
            rescale_in_ = left_of_bit + 1;
            return;
    }
    scale_ = next_scale_;
}

void Missile::reset(Beam beam) {
    // The counter times a wide run in groups of four. A narrow one is a single pulse, which a reset can only clip.
    const int groups = width_ / start_ticks;
    reset_counter(beam, groups);
    const int shown = age_ - start_ticks;
    if (groups > 0 || shown < 0) return;
    if (beam == Beam::visible) {
        age_ = std::max(age_, start_ticks + width_ - 1);
    } else if (shown < width_) {
        drawing_ = false;
    }
}

void Missile::set_size(std::uint8_t nusiz) {
    copies_ = copies_for(nusiz);
    width_ = bar_width(nusiz);
    end_after(width_);
}

void Missile::unlock(const Player& player) {
    locked_ = false;
    position.set(player.position.count() - player.missile_offset());
}

}  // namespace woodgrain::emu::tia
