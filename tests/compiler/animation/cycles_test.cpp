// The 6502 cycles of one `animate`, counted in the emulator. These are the figures in docs/performance.md.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

struct TickCycles {
    std::int64_t quiet = 0;  // the worst tick that enters no step
    std::int64_t entering = 0;
};

struct KernelChoice {
    std::string name;
    std::string settings;
    std::string colour;
    int first_sprite = 0;
};

// What the program asks of the engine. In `lines`, @ is each actor.
struct Demand {
    std::string declared;
    std::string played;
    std::string lines;
};

std::string walking_art(const KernelChoice& kernel, const std::string& declared) {
    return kernel.settings + fmt::format(R"( sheet hero
 ..XXXX.. {}
 ..X..X..

 ..XXXX..
 .X....X.
 X......X

 .XXXXXX.
end
 animation walk of hero speed 3 {}
 0-2 move 1,0
 2-0 move 2,-1
 0-2 move -3,1 mark footfall
 2-0 move 0,2
 0-2 move 1,-2
end
)",
                                         kernel.colour, declared);
}

// Two actors, so that the engine is the shared one; each has moves and flipx.
std::string two_walkers(const KernelChoice& kernel, const Demand& demand) {
    std::string text = walking_art(kernel, demand.declared);
    for (const int actor : {0, 1}) {
        text += fmt::format(" actor a{0} on player{1} using {2}\n play a{0} walk {3} : a{0}.flipx = 1\n", actor,
                            kernel.first_sprite + actor, actor == 0 ? "q r s t u" : "v w x y z", demand.played);
        for (const char c : demand.lines) text += c == '@' ? fmt::format("a{}", actor) : std::string(1, c);
    }
    return text + fmt::format(
                      "main\n asm\nbefore\nend\n animate\n asm\nafter\nend\n player{}y = 30 : player{}y = 60\n"
                      " drawscreen\n goto main\nnoted\n a = a + 1 : return\n",
                      kernel.first_sprite, kernel.first_sprite + 1);
}

// The cycles from `before` to `after`, shared among that many.
TickCycles count_cycles(const KernelChoice& kernel, const std::string& text, int sharers) {
    RunningProgram program(text);
    TickCycles worst;
    for (int tick = 0; tick < 140; ++tick) {
        program.console.run_until(program.address_of("before"), kernel.name.starts_with("DPC+") ? 1 : 0);
        const std::int64_t start = program.console.cycles().count;
        program.console.run_until(program.address_of("after"));
        std::int64_t& figure = tick % 3 == 0 ? worst.entering : worst.quiet;
        figure = std::max<std::int64_t>(figure, (program.console.cycles().count - start + sharers - 1) / sharers);
    }
    return worst;
}

const std::string dpc_plus = " set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n";

TEST(AnimationCycles, SixInAnArrayTakeAtMost500OnAQuietTick) {
    for (const std::string colour : {"", "$1E"}) {
        for (const std::string flips : {"bat[i].flipx = i & 1", "bat[i].flipx = i & 1 : bat[i].flipy = i & 2"}) {
            const KernelChoice kernel{"DPC+", dpc_plus, colour};
            const std::string text =
                walking_art(kernel, "loop") +
                " actor bat[6] on player1-6\n for i = 0 to 5\n play bat[i] walk : " + flips +
                "\n next\nmain\n asm\nbefore\nend\n animate\n asm\nafter\nend\n drawscreen\n goto main\n";
            const TickCycles cycles = count_cycles(kernel, text, 1);
            fmt::print("| {} | {} | {}, {} |\n", colour, flips, cycles.quiet, cycles.entering);
            EXPECT_LE(cycles.quiet, 500);
        }
    }
}

TEST(AnimationCycles, StayWithinTheirBudget) {
    const std::vector<KernelChoice> kernels{
        {"Standard", "", "", 0},
        {"Standard, row colours", " set kernel_options playercolors player1colors\n", "$1E", 0},
        {"Multisprite", " set kernel multisprite\n", "", 1},
        {"DPC+", dpc_plus, "", 1},
        {"DPC+, row colours", dpc_plus, "$1E", 1},
    };
    const std::vector<Demand> demands{
        {.declared = "loop"},
        {.declared = "loop bounce"},
        {.declared = "loop", .lines = " @.speed = 3\n"},
        {.played = "bounce times 3"},
        {.declared = "loop", .lines = " when @ footfall gosub noted\n"},
        {.played = "bounce times 3", .lines = " when @ footfall gosub noted\n when @ done gosub noted\n"},
    };
    for (const KernelChoice& kernel : kernels) {
        fmt::print("| {} |", kernel.name);
        for (const Demand& demand : demands) {
            SCOPED_TRACE(kernel.name + ", " + demand.declared + demand.played + demand.lines);
            const TickCycles cycles = count_cycles(kernel, two_walkers(kernel, demand), 2);
            fmt::print(" {}, {} |", cycles.quiet, cycles.entering);
            EXPECT_LE(cycles.quiet, 150);
            EXPECT_LE(cycles.entering, 300);
        }
        fmt::print("\n");
    }
}

}  // namespace
}  // namespace woodgrain
