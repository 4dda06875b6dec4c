// An observed console with the reference TIA takes no short cut: no direct bus, no skipped loop, no ignored write.
// An ordinary console must stay in step with it.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "emu/console/console.h"
#include "tests/emu/console/rom_source.h"

namespace woodgrain::emu {
namespace {

struct IdleObserver : InstructionObserver {
    void executed(const ExecutedInstruction& /*instruction*/) override {}
};

testing::AssertionResult stays_in_step(std::span<const std::uint8_t> rom, const std::string& cartridge, int frames) {
    IdleObserver observer;
    Console quick(rom, {.tv = Tv::ntsc, .cartridge = cartridge});
    Console plain(rom, {.tv = Tv::ntsc, .cartridge = cartridge, .tia = TiaModel::reference});
    plain.observe(&observer);
    for (int frame = 1; frame <= frames; ++frame) {
        quick.run_frame();
        plain.run_frame();
        if (quick.cycles() != plain.cycles() || quick.registers() != plain.registers() ||
            quick.bank() != plain.bank() || !std::ranges::equal(quick.ram(), plain.ram()) ||
            !std::ranges::equal(quick.pixels(), plain.pixels())) {
            return testing::AssertionFailure() << "they differ in frame " << frame;
        }
    }
    return testing::AssertionSuccess();
}

// Each frame sets a different count, and records when and how the wait ended.
TEST(ShortCuts, SkippedTimerLoopsEndOnTheSameCycle) {
    for (const std::string loop :
         {"lda INTIM\n bne", "ldx INTIM\n bmi", "ldy INTIM\n bpl", "lda INTIM\n cmp #9\n bcs", "bit TIMINT\n bpl",
          "ldx INTIM\n cpx #3\n bne", "ldy INTIM\n cpy #$90\n bpl", "bit INTIM\n bvs", "lda TIMINT\n beq",
          "lda INTIM\n cpx #0\n bne", "lda INTIM\n bcc", "bit INTIM\n bne"}) {
        for (const std::string place : {"$F200", "$F2FD"}) {
            // A loop that waits for one exact value could miss it for ever if the timer outran it.
            const std::string timer = loop.ends_with("bne") ? "TIM64T" : place == "$F200" ? "TIM8T" : "TIM1T";
            const auto rom = rom_of(R"(
                SYNC
                lda $80
                adc #37
                sta $80
                sta )" + timer + R"(
                ldx #0
                sec
                jmp wait
                org )" + place + "\nwait " +
                                    loop + R"( wait
                php
                ldy INTIM
                sty $81
                ldx #$FF
                txs
                jmp start)");
            EXPECT_TRUE(stays_in_step(rom, "4K", 12)) << loop << " at " << place;
        }
    }
}

// Straight-line code of random instructions, the same in every bank, with operands that reach every chip.
std::vector<std::uint8_t> random_program(std::mt19937& dice) {
    const auto roll = [&](unsigned limit) { return static_cast<unsigned>(dice() % limit); };
    std::string code = " SYNC\n LINES 30\n";
    for (int count = 0; count < 500; ++count) {
        const unsigned opcode = roll(256);
        const unsigned column = opcode % 32;
        const bool jumps_or_jams = column == 0x10 || column == 0x12 || opcode == 0x4C || opcode == 0x6C ||
                                   (opcode < 0x80 && (column == 0 || column == 2));
        if (jumps_or_jams) continue;
        const bool is_implied = column % 16 == 8 || column % 16 == 10;
        const bool is_absolute = column % 16 >= 12 || column == 0x19 || column == 0x1B;
        const unsigned page = std::array<unsigned, 6>{0x00, 0x01, 0x02, 0x10, 0x13, 0x1F}[roll(6)];
        code += " .byte " + std::to_string(opcode);
        if (!is_implied) code += "," + std::to_string(roll(256));
        if (is_absolute) code += "," + std::to_string(page);
        code += "\n";
    }
    return rom_of(code + " jmp start\n");
}

TEST(ShortCuts, RandomProgramsRunAlike) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 dice(seed);
        const auto bank = random_program(dice);
        std::vector<std::uint8_t> rom;
        for (int copy = 0; copy < 4; ++copy) rom.insert(rom.end(), bank.begin(), bank.end());
        EXPECT_TRUE(stays_in_step(rom, seed % 2 == 0 ? "F6" : "F6SC", 8)) << "seed " << seed;
    }
}

TEST(ShortCuts, FastFetchWorksAcrossPagesAndOnBothBuses) {
    // 70 two-byte loads from an odd address put an opcode and its operand either side of a page's edge.
    const auto bank = rom_of(R"(
        lda #0
        sta $1058
        SYNC
        nop
        repeat 70
        lda #0
        repend
        sta $80
        jmp start)");
    std::vector<std::uint8_t> rom(3 * 1024);
    for (int copy = 0; copy < 6; ++copy) rom.insert(rom.end(), bank.begin(), bank.end());
    rom.resize(32 * 1024);
    EXPECT_TRUE(stays_in_step(rom, "DPC+", 4));

    Console console(rom, {.tv = Tv::ntsc, .cartridge = "DPC+"});
    console.run_frame();
    EXPECT_NE(console.ram()[0], 0) << "operand 0 should have read the random number generator";
}

}  // namespace
}  // namespace woodgrain::emu
