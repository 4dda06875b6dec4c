// The CPU alone, on each of its buses: a frame's worth of cycles that touch only RAM and ROM.
#include <benchmark/benchmark.h>

#include "emu/cart/load_cartridge.h"
#include "emu/console/run_cpu.h"
#include "tests/emu/console/rom_source.h"

namespace woodgrain::emu {
namespace {

constexpr Cycles frame_cycles{262 * cycles_per_scanline.count};

template <auto run>
void cpu_frame(benchmark::State& state) {
    const auto rom = rom_of(R"(
        lda #$F0
        sta $91
        ldx #15
sum     lda $80,x
        clc
        adc ($90),y
        sta $80,x
        bmi skip
        jsr stir
skip    iny
        dex
        bpl sum
        jmp start
stir    rol $A0
        eor $A0
        sta $A1
        rts)");
    const auto board = std::make_unique<Board>(load_cartridge(rom, "4K"), tia::TiaOptions{}, 0);
    Alu registers{.pc = 0xF100};
    while (state.KeepRunning()) {
        board->deadline = board->now + frame_cycles;
        while (board->now < board->deadline) run(registers, *board);
    }
    state.counters["cycles"] = {static_cast<double>(board->now.count), benchmark::Counter::kIsRate};
}

BENCHMARK(cpu_frame<run_to_deadline>)->Name("cpu/direct-bus")->Unit(benchmark::kMicrosecond);
BENCHMARK(cpu_frame<run_instruction>)->Name("cpu/board")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace woodgrain::emu
