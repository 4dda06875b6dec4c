// The members of Video<Model> that carry out writes. Only this folder's source files need them.
#pragma once

#include "emu/tia/video.h"

namespace woodgrain::emu::tia {

template <class Model>
WOODGRAIN_INLINE void Video<Model>::write_register(Register reg, std::uint8_t value, Time now) {
    using enum Register;
    const Time due = now + write_delays[index_of(reg)];
    model().run_to(reg == hmove ? now : due);
    // clang-format off
    switch (reg) {
        case vsync: set_vsync((value & 2) != 0); break;
        case vblank: set_blanked((value & 2) != 0); break;
        case rsync: disturb(); model().cut_line(); break;
        case nusiz0: set_size<0>(value); break;
        case nusiz1: set_size<1>(value); break;
        case colup0: set_player_colour(0, value); break;
        case colup1: set_player_colour(1, value); break;
        case colupf: disturb(); set_colour(palette_.playfield, value); break;
        case colubk: set_colour(palette_.background, value); break;
        case ctrlpf: set_playfield_control(value); break;
        case refp0: if (set_flag(player_reflected_[0], value & 8)) show_player<0>(); break;
        case refp1: if (set_flag(player_reflected_[1], value & 8)) show_player<1>(); break;
        case pf0: set_playfield(0, value & 0xF0); break;
        case pf1: set_playfield(1, value); break;
        case pf2: set_playfield(2, value); break;
        case resp0: reset<player0>(); break;
        case resp1: reset<player1>(); break;
        case resm0: reset<missile0>(); break;
        case resm1: reset<missile1>(); break;
        case resbl: reset<ball>(); break;
        case grp0:
            if (graphics_[0].set(value)) show_player<0>();
            if (graphics_[1].shift()) show_player<1>();
            break;
        case grp1:
            if (graphics_[1].set(value)) show_player<1>();
            if (graphics_[0].shift()) show_player<0>();
            if (ball_enable_.shift()) show_ball();
            break;
        case enam0: if (set_flag(missile_enabled_[0], value & 2)) show_missile<0>(); break;
        case enam1: if (set_flag(missile_enabled_[1], value & 2)) show_missile<1>(); break;
        case enabl: if (ball_enable_.set(value & 2)) show_ball(); break;
        case hmp0: case hmp1: case hmm0: case hmm1: case hmbl:
            model().motion().set_register(index_of(reg) - index_of(hmp0), value);
            break;
        case vdelp0: if (set_flag(graphics_[0].delayed, value & 1)) show_player<0>(); break;
        case vdelp1: if (set_flag(graphics_[1].delayed, value & 1)) show_player<1>(); break;
        case vdelbl: if (set_flag(ball_enable_.delayed, value & 1)) show_ball(); break;
        case resmp0: lock_missile<0>((value & 2) != 0); break;
        case resmp1: lock_missile<1>((value & 2) != 0); break;
        case hmove: hmove_due_ = due; model().expect_hmove(); break;
        case hmclr: model().motion().clear_registers(); break;
        case cxclr: disturb(); model().update_collisions(); collisions_ = 0; break;
        default: break;
    }
    // clang-format on
}

template <class Model>
template <std::size_t side>
void Video<Model>::set_size(std::uint8_t nusiz) {
    disturb();
    const int changes = std::exchange(sizes_[side], nusiz) ^ nusiz;
    if ((changes & 0x07) != 0 || !model().is_steady(player_of(side))) {
        model().template exact<player_of(side)>().set_size(nusiz, model().beam());
    }
    if ((changes & 0x37) != 0 || !model().is_steady(missile_of(side))) {
        model().template exact<missile_of(side)>().set_size(nusiz);
    }
}

template <class Model>
template <std::size_t side>
void Video<Model>::lock_missile(bool locked) {
    if (std::exchange(missile_locked_[side], locked) == locked) return;
    disturb();
    Missile& missile = model().template exact<missile_of(side)>();
    if (locked) {
        missile.lock();
    } else {
        missile.unlock(model().template exact<player_of(side)>());
    }
    show_missile<side>();
}

template <class Model>
void Video<Model>::set_player_colour(std::size_t side, std::uint8_t value) {
    const auto colour = static_cast<std::uint8_t>(value >> 1);
    if (colour == palette_.player[side]) return;
    if (palette_.priority == Priority::score || graphics_[side].shown() != 0 || is_missile_shown(side)) disturb();
    if (palette_.priority == Priority::score || model().may_have_drawn(player_of(side)) ||
        model().may_have_drawn(missile_of(side))) {
        model().before_recolouring();
    }
    palette_.player[side] = colour;
}

template <class Model>
void Video<Model>::set_colour(std::uint8_t& colour, std::uint8_t value) {
    if (colour == value >> 1) return;
    disturb();
    model().before_recolouring();
    colour = value >> 1;
}

template <class Model>
void Video<Model>::set_vsync(bool on) {
    model().before_recolouring();
    screen_.set_vsync(on);
}

template <class Model>
void Video<Model>::set_blanked(bool blanked) {
    disturb();
    if (blanked == palette_.blanked) return;
    model().before_recolouring();
    model().update_collisions();
    palette_.blanked = blanked;
}

template <class Model>
void Video<Model>::set_playfield_control(std::uint8_t value) {
    disturb();
    const Priority priority = (value & 4) != 0   ? Priority::playfield_first
                              : (value & 2) != 0 ? Priority::score
                                                 : Priority::players_first;
    if (priority != palette_.priority) {
        model().before_recolouring();
        palette_.priority = priority;
    }
    if (set_flag(playfield_reflected_, value & 1)) model().after_playfield();
    const int width = bar_width(value);
    if (std::exchange(ball_width_, width) != width) model().template exact<ball>().set_width(width);
}

}  // namespace woodgrain::emu::tia
