#include "emu/tia/objects.h"

namespace woodgrain::emu::tia {

void Player::reset(Beam beam) {
    position.reset(beam);
    // A start signal that is still on its way follows the counter.
    if (drawing_ && ticks_in() < 4) step_ = -start_delay + head_start(beam);
}

void Player::set_size(std::uint8_t nusiz, Beam beam) {
    const Copies copies = copies_for(nusiz);
    if (copies != copies_ && drawing_ && ticks_in() < 2) {
        // The copy has only just been decoded, and goes on only if the new setting has it too.
        Position started;
        started.set(position.count() - ticks_in() - 1);
        drawing_ = started.starts(copies);
    }
    copies_ = copies;

    next_scale_ = (nusiz & 7) == 5 ? 2 : (nusiz & 7) == 7 ? 4 : 1;
    if (next_scale_ == scale_) return;
    const bool in_blank = beam != Beam::visible;
    if (const int delay = drawing_ ? rescale_delay(in_blank) : 0; delay > 0) {
        rescale_in_ = delay;
        return;
    }
    // Shrinking at the very end of the start delay keeps the stretched player's late start.
    if (drawing_ && next_scale_ == 1 && ticks_in() >= (in_blank ? 4 : 3)) --step_;
    scale_ = next_scale_;
}

// For how many more scanning ticks a copy in progress keeps its old scale.
int Player::rescale_delay(bool in_blank) const {
    const int ticks_at_write = in_blank ? ticks_in() - 1 : ticks_in();
    if (scale_ == 1) return ticks_at_write < 3 ? 0 : in_blank && ticks_at_write > 3 ? 1 : 2;
    if (next_scale_ == 1) return ticks_at_write < 5 ? 0 : in_blank ? 1 : 2;
    // Between double and quadruple, the stretched pixel is finished first.
    if (step_ < 1) return 0;
    const int into_pixel = (step_ - 1) % scale_;
    return in_blank && into_pixel == 0 ? 0 : scale_ - into_pixel + 1;
}

void Missile::reset(Beam beam) {
    position.reset(beam);
    if (!drawing_) return;
    if (step_ < 0) {
        step_ = -start_delay + head_start(beam);
    } else if (width_ >= 4) {
        // A wide missile is timed by the counter's groups of four ticks, and the present group begins again.
        step_ = (width_ == 8 && step_ >= 4 ? 4 : 0) + head_start(beam);
    } else if (beam != Beam::visible) {
        drawing_ = step_ >= width_;
    } else if (width_ == 2 && step_ == 0) {
        step_ = 1;
    }
}

void Missile::set_size(std::uint8_t nusiz) {
    copies_ = copies_for(nusiz);
    width_ = bar_width(nusiz);
    if (step_ >= width_) drawing_ = false;
}

void Missile::unlock(const Player& player) {
    locked_ = false;
    position.set(player.position.count() - player.missile_offset());
}

void Ball::reset(Beam beam) {
    position.reset(beam);
    drawing_ = true;
    step_ = -start_delay + head_start(beam);
}

}  // namespace woodgrain::emu::tia
