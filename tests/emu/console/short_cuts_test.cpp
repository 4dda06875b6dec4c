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

TEST(ShortCuts, ADummyReadLatchesTheFireButton) {
    // The indexed load reads INPT4 on its way to $8C. The button is let go before the real read, in the next frame.
    const auto rom = rom_each_frame(R"(
        lda $81
        bne later
        sta VBLANK
        lda #$40
        sta VBLANK
        ldx #$80
        stx $81
        lda $0C,x
        jmp done
later   lda INPT4
        sta $80
done)");
    Console console(rom, {.tv = Tv::ntsc});
    console.poke(0x80, 0xFF);
    console.set_controls({.joysticks = {{{.fire = true}}}});
    console.run_frame();
    console.set_controls({});
    console.run_frame();
    EXPECT_EQ(console.ram()[0] & 0x80, 0);
}

TEST(ShortCuts, CodeGoesOnInTheBankThatItSwitchesTo) {
    for (const std::string access : {"lda", "sta", "inc"}) {
        std::vector<std::uint8_t> rom;
        for (const int number : {0, 1}) {
            const auto bank =
                rom_each_frame(" " + access + " $1FF8\n lda #" + std::to_string(10 + number) +
                               "\n sta $80\n bit $1FF9\n lda #" + std::to_string(20 + number) + "\n sta $81");
            rom.insert(rom.end(), bank.begin(), bank.end());
        }
        Console console(rom, {.tv = Tv::ntsc, .cartridge = "F8"});
        console.run_frame();
        EXPECT_EQ(console.ram()[0], 10) << access;
        EXPECT_EQ(console.ram()[1], 21) << access;
    }
}

// The byte $A9 turns up as an opcode, an operand, data and a dummy read, while fast fetch goes on and off.
TEST(ShortCuts, FastFetchFollowsEveryByteFromTheCartridge) {
    const std::array<std::string, 12> lines = {
        "ldx $1000", "ldy $F008",          "lda #0",        "lda #8",    "ldx #$A9",          "tay", "eor $80",
        "sta $80",   "lda mark\n inc $81", "cmp $A9\n sec", "stx $1058", "ldx #0\n stx $1058"};
    for (unsigned seed = 0; seed < 10; ++seed) {
        std::mt19937 dice(seed);
        std::string code = " SYNC\n";
        for (int count = 0; count < 200; ++count) code += " " + lines[dice() % lines.size()] + "\n";
        const auto bank = rom_of(code + " jmp start\nmark .byte $A9\n");
        std::vector<std::uint8_t> rom(3 * 1024);
        for (int copy = 0; copy < 6; ++copy) rom.insert(rom.end(), bank.begin(), bank.end());
        rom.resize(32 * 1024);
        EXPECT_TRUE(stays_in_step(rom, "DPC+", 4)) << "seed " << seed;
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
