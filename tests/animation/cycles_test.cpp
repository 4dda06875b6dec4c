// The 6502 cycles of one `animate`, counted in the emulator. These are the figures in docs/animation.md.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

struct TickCycles {
    std::int64_t quiet = 0;  // the worst tick that enters no step
    std::int64_t entering = 0;
};

// Two actors, so that the engine is the shared one; each has moves and flipx. The figures are for one of them.
TickCycles count_cycles(const std::string& settings, const std::string& colour, const std::string& options,
                        int first_sprite) {
    RunningProgram program(settings + fmt::format(R"( sheet hero
 ..XXXX.. {0}
 ..X..X..

 ..XXXX..
 .X....X.
 X......X

 .XXXXXX.
end
 animation walk of hero speed 3 loop {1}
 0-2 move 1,0
 2-0 move 2,-1
 0-2 move -3,1
 2-0 move 0,2
 0-2 move 1,-2
end
 actor one on player{2} using s t u v
 actor two on player{3} using w x y z
 play one walk : play two walk : one.flipx = 1 : two.flipx = 1
main
 asm
before
end
 animate
 asm
after
end
 a = one.step : player{2}y = 30 : player{3}y = 60
 drawscreen
 goto main
)",
                                                  colour, options, first_sprite, first_sprite + 1));
    TickCycles worst;
    for (int tick = 0; tick < 100; ++tick) {
        program.console.run_until(program.address_of("before"), settings.find("DPC+") != std::string::npos ? 1 : 0);
        const std::int64_t start = program.console.cycles().count;
        program.console.run_until(program.address_of("after"));
        std::int64_t& figure = tick % 3 == 0 ? worst.entering : worst.quiet;
        figure = std::max<std::int64_t>(figure, (program.console.cycles().count - start + 1) / 2);
    }
    return worst;
}

TEST(AnimationCycles, StayWithinTheirBudget) {
    const std::string dpc_plus = " set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n";
    const std::vector<std::tuple<std::string, std::string, std::string, int>> kernels{
        {"standard", "", "", 0},
        {"standard, row colours", " set kernel_options playercolors player1colors\n", "$1E", 0},
        {"multisprite", " set kernel multisprite\n", "", 1},
        {"DPC+", dpc_plus, "", 1},
        {"DPC+, row colours", dpc_plus, "$1E", 1},
    };
    for (const auto& [name, settings, colour, sprite] : kernels) {
        const TickCycles simple = count_cycles(settings, colour, "", sprite);
        const TickCycles full = count_cycles(settings, colour, "bounce", sprite);
        fmt::print("| {} | {} | {} | {} | {} |\n", name, simple.quiet, simple.entering, full.quiet, full.entering);
        EXPECT_LE(simple.quiet, 150) << name;
        EXPECT_LE(simple.entering, 300) << name;
    }
}

}  // namespace
}  // namespace woodgrain
