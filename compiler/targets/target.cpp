#include "compiler/targets/target.h"

#include <algorithm>
#include <array>

namespace woodgrain::compiler {

const Kernel& kernel_of(KernelKind kind) {
    static const std::array<Kernel, 3> kernels{{
        {.kind = KernelKind::standard,
         .name = "standard",
         .folder = "standard",
         .header = "2600basic.h",
         .files = {"std_setup.asm", "std_kernel.asm", "startup.asm", "std_overscan.asm", "pf_drawing.asm",
                   "pf_scrolling.asm", "std_routines.asm", "score_graphics.asm"},
         .fixed_files = {"2600basicheader.asm", "superchipheader.asm", "banksw.asm"},
         .player_count = 2},
        {.kind = KernelKind::multisprite,
         .name = "multisprite",
         .folder = "multisprite",
         .header = "multisprite.h",
         .files = {"msk_setup.asm", "multisprite_kernel.asm", "startup.asm", "pfread_msk.asm", "msk_pfscroll.asm",
                   "std_routines.asm", "score_graphics.asm"},
         .fixed_files = {"multispriteheader.asm", "multispritesuperchipheader.asm", "banksw.asm"},
         .player_count = 6},
        {.kind = KernelKind::dpc_plus,
         .name = "DPC+",
         .folder = "dpcplus",
         .header = "DPCplusbB.h",
         .files = {"startup.asm", "DPCplus_kernel.asm", "dpc_picture.asm", "dpc_score.asm", "dpc_helper.asm",
                   "score_graphics.asm", "DPC_waveforms.asm", "DPC_frequencies.h"},
         // The kernel, its RAM map and its sounds are one design with the ARM helper.
         .fixed_files = {"DPCplusheader.asm", "DPCplusbB.h", "startup.asm", "DPCstartup.asm", "DPCplus_kernel.asm",
                         "DPC_waveforms.asm", "DPC_ORG.asm", "banksw.asm", "DPCplusfooter.asm", "2600basicfooter.asm",
                         "DPC_frequencies.h"},
         .player_count = 10},
    }};
    return kernels[static_cast<std::size_t>(kind)];
}

int Cartridge::code_bank_count() const {
    return static_cast<int>(
        std::count_if(banks.begin(), banks.end(), [](const BankLayout& bank) { return bank.holds_code; }));
}

Cartridge atari_cartridge(int kilobytes, bool has_superchip) {
    if (kilobytes <= 4) {
        return {.name = kilobytes == 2 ? "2K" : "4K",
                .banks = {{.origin = 0xF000, .address = 0xF000, .size = kilobytes * 1024}}};
    }
    struct Scheme {
        int kilobytes;
        std::string_view name;
        std::uint16_t first_hotspot;
    };
    constexpr std::array<Scheme, 4> schemes{
        {{8, "F8", 0x1FF8}, {16, "F6", 0x1FF6}, {32, "F4", 0x1FF4}, {64, "EF", 0x1FE0}}};
    const Scheme& scheme =
        *std::find_if(schemes.begin(), schemes.end(), [&](const Scheme& s) { return s.kilobytes == kilobytes; });
    const int count = kilobytes / 4;
    Cartridge cartridge{.name = std::string(scheme.name) + (has_superchip ? "SC" : ""),
                        .first_hotspot = scheme.first_hotspot,
                        .has_superchip = has_superchip,
                        .kernel_bank = Bank{count},
                        .picture_bank = Bank{count}};
    // Each bank has a mirror of the cartridge's window to itself, so that an address tells its bank.
    for (int number = 1; number <= count; ++number) {
        cartridge.banks.push_back({.bank = Bank{number},
                                   .origin = static_cast<std::uint32_t>(number) * 0x1000,
                                   .address = static_cast<std::uint16_t>(0xF000 - (count - number) * 0x2000),
                                   .first_free = has_superchip ? 0x100 : 0});
    }
    return cartridge;
}

Cartridge dpc_plus_cartridge() {
    constexpr int graphics_bank = 7;
    constexpr int register_bytes = 0x80;
    Cartridge cartridge{.name = "DPC+",
                        .first_hotspot = 0x1FF6,
                        .call_port = 0x105A,
                        .kernel_bank = Bank{1},
                        .picture_bank = Bank{graphics_bank}};
    for (int number = 1; number <= graphics_bank; ++number) {
        cartridge.banks.push_back({.bank = Bank{number},
                                   .origin = static_cast<std::uint32_t>(number) * 0x1000,
                                   .address = static_cast<std::uint16_t>(number * 0x2000 - 0x1000),
                                   .first_free = number == graphics_bank ? 0 : register_bytes,
                                   .holds_code = number != graphics_bank});
    }
    return cartridge;
}

}  // namespace woodgrain::compiler
