// The TIA alone, in each of its models: a frame in which every line has the same kind of work.
#include <benchmark/benchmark.h>

#include <memory>
#include <vector>

#include "emu/tia/tia.h"

namespace woodgrain::emu::tia {
namespace {

using enum Register;

// The value changes from line to line.
struct TimedWrite {
    int cycle;
    Register reg;
};
using LineOfWrites = std::vector<TimedWrite>;

void tia_frame(benchmark::State& state, const LineOfWrites& writes) {
    const auto tia = std::make_unique<Tia>(TiaOptions{.reference = state.range(0) != 0});
    Cycles line_start;
    while (state.KeepRunning()) {
        for (int line = 0; line < ntsc_format.lines; ++line, line_start += cycles_per_scanline) {
            if (line == 0 || line == 3) tia->write(vsync, line == 0 ? 2 : 0, line_start + Cycles{1});
            for (const auto [cycle, reg] : writes) {
                const auto value = static_cast<std::uint8_t>(line * 37 + cycle);
                if (!tia->ignores(reg, value)) tia->write(reg, value, line_start + Cycles{cycle});
            }
        }
    }
}

void for_both_models(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("reference")->Arg(0)->Arg(1)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(tia_frame, sprites, LineOfWrites{{5, grp0}, {12, grp1}, {18, colup0}})->Apply(for_both_models);
BENCHMARK_CAPTURE(tia_frame, playfield, LineOfWrites{{10, pf1}, {17, pf2}, {42, pf1}, {50, pf2}})
    ->Apply(for_both_models);
BENCHMARK_CAPTURE(tia_frame, mid_line_colours, LineOfWrites{{5, grp0}, {35, colubk}, {47, colupf}, {60, colubk}})
    ->Apply(for_both_models);
BENCHMARK_CAPTURE(tia_frame, early_hmove, LineOfWrites{{3, hmove}, {12, grp0}, {40, hmp0}})->Apply(for_both_models);
BENCHMARK_CAPTURE(tia_frame, late_hmove, LineOfWrites{{12, grp0}, {40, hmp0}, {73, hmove}})->Apply(for_both_models);
BENCHMARK_CAPTURE(tia_frame, resets, LineOfWrites{{5, grp0}, {9, nusiz0}, {40, resp0}, {55, resp0}})
    ->Apply(for_both_models);

}  // namespace
}  // namespace woodgrain::emu::tia
