#include "compiler/targets/target.h"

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

}  // namespace woodgrain::compiler
