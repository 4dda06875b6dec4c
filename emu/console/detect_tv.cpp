#include "emu/console/detect_tv.h"

#include "emu/console/machine.h"

namespace woodgrain::emu {

namespace {

constexpr int frames_to_ignore = 10;  // while the game starts up
constexpr int frames_to_run = 60;
constexpr Cycles time_to_run{2 * cycles_per_second(Tv::ntsc)};

bool looks_like_pal(int lines) {
    constexpr int tolerance = 20;
    if (lines >= tia::pal_format.lines - tolerance) return true;
    // In between, an odd count would lose its colour on a PAL set.
    return lines > (tia::ntsc_format.lines + tia::pal_format.lines) / 2 && lines % 2 == 0;
}

}  // namespace

Tv detect_tv(const Cartridge& cartridge) {
    const auto machine = std::make_unique<Machine>(cartridge.copy(), Tv::ntsc, ConsoleOptions{});
    machine->board().tia.set_painting(false);
    int lead_for_pal = 0;
    try {
        for (int frame = 0; frame < frames_to_run && machine->run_to_frame_start(time_to_run, nullptr); ++frame) {
            if (frame >= frames_to_ignore)
                lead_for_pal += looks_like_pal(machine->screen().last_frame_lines()) ? 1 : -1;
        }
    } catch (const EmulationError&) {
        // The real run will meet the same error, and report it. The frames before it decide.
    }
    return lead_for_pal > 0 ? Tv::pal : Tv::ntsc;
}

}  // namespace woodgrain::emu
