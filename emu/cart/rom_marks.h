// The marks that a board leaves on the ROMs made for it: its name, code that touches its hotspots, or a layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace woodgrain::emu {

using RomBytes = std::span<const std::uint8_t>;

constexpr std::size_t operator""_k(unsigned long long count) { return static_cast<std::size_t>(count) * 1024; }

// clang-format off
enum class Mark {
    none,  // no ROM has it
    name_3e_plus, name_3ex, name_4a50, name_4ksc, name_bf, name_bfsc, name_bus, name_cdf, name_cty, name_df, name_dfsc,
    name_dpc_plus, name_ef, name_efsc, name_mdm, name_mvc,
    code_0840, code_0fa0, code_3e, code_3f, code_cv, code_e0, code_e7, code_e7_8k, code_ef, code_f8, code_fc, code_fe,
    code_tv_boy, code_ua, code_wd, code_x07, arm_loader,
    superchip_gaps, equal_halves, blank_first_page, empty_last_3k, start_4a50,
};
// clang-format on

bool has_mark(RomBytes rom, Mark mark);

}  // namespace woodgrain::emu
