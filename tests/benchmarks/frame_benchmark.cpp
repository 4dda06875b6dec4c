// Whole frames, through the public interface.
#include <benchmark/benchmark.h>

#include "emu/console/console.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/emu/console/rom_source.h"

namespace woodgrain::emu {

namespace {

void run_frames(benchmark::State& state, const std::vector<std::uint8_t>& rom, const ConsoleOptions& options,
                bool paints) {
    try {
        Console console(rom, options);
        console.set_painting(paints);
        while (state.KeepRunning()) console.run_frame();
    } catch (const std::runtime_error& error) {
        state.SkipWithError(error.what());
    }
}

void save_and_restore(benchmark::State& state) {
    Console console(rom_each_frame(""));
    while (state.KeepRunning()) console.restore(console.save());
}
BENCHMARK(save_and_restore)->Unit(benchmark::kMicrosecond);

}  // namespace

void register_frame_benchmarks(const std::string& name, const std::vector<std::uint8_t>& rom) {
    const auto add = [&](const std::string& variant, const ConsoleOptions& options, bool paints = true) {
        benchmark::RegisterBenchmark(("frame/" + name + "/" + variant).c_str(), run_frames, rom, options, paints)
            ->Unit(benchmark::kMicrosecond);
    };
    add("fast", {});
    add("unpainted", {}, false);
    add("with-sound", {.sound = true});
    add("reference", {.tia = TiaModel::reference});
}

// Two drifting players over an asymmetric playfield, all changing on every line.
void register_built_in_frame_benchmarks() {
    register_frame_benchmarks("built-in", rom_of(R"(
        SYNC
        lda #43
        sta TIM64T
        inc $80
        lda #$10
        sta HMP0
        lda #$F0
        sta HMP1
        sta WSYNC
        sta HMOVE
above   lda INTIM
        bne above
        ldy #192
line    sta WSYNC
        sty COLUP0
        tya
        adc $80
        sta GRP0
        sta PF1
        eor #$5A
        sta GRP1
        sta PF2
        sta COLUP1
        ror
        inc $81
        sta PF1
        rol $82
        sty PF2
        dey
        bne line
        LINES 31
        jmp start)"));
}

}  // namespace woodgrain::emu
