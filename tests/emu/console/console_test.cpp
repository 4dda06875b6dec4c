#include "emu/console/console.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/emu/console/rom_source.h"

namespace woodgrain::emu {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::uint8_t> rom_with_lines(int lines) {
    const int waits = lines - 3;
    std::string code = " lda #$44\n sta COLUBK\n SYNC\n";
    for (int left = waits; left > 0; left -= 200) code += " LINES " + std::to_string(std::min(left, 200)) + "\n";
    return rom_of(code + " jmp start\n");
}

template <class Action>
EmulationError error_from(Action action) {
    try {
        action();
    } catch (const EmulationError& error) {
        return error;
    }
    throw std::logic_error("there was no error");
}

std::vector<std::uint8_t> copy_of(std::span<const std::uint8_t> bytes) { return {bytes.begin(), bytes.end()}; }

TEST(Console, PowersOnAsStellaDoes) {
    const Console console(rom_each_frame(""));
    EXPECT_EQ(console.registers(), (CpuRegisters{.pc = 0xF100, .s = 0xFD, .p = 0x20}));
    EXPECT_THAT(console.ram(), Each(0));
    EXPECT_EQ(console.cycles(), Cycles{0});
    EXPECT_EQ(console.peek(0x284), 77);
    EXPECT_EQ(console.peek(0x282), 0x3F);
}

TEST(Console, ASeedGivesOneRandomPowerOn) {
    const auto ram_for = [](std::uint64_t seed) { return copy_of(Console(rom_each_frame(""), {.seed = seed}).ram()); };
    EXPECT_EQ(ram_for(1), ram_for(1));
    EXPECT_NE(ram_for(1), ram_for(2));
    // Users' tests hold seeds, so what one gives must never change. These are mt19937_64's low bytes.
    const auto ram = ram_for(1);
    EXPECT_THAT(std::vector(ram.begin(), ram.begin() + 4), ElementsAre(0x68, 0x4E, 0x9A, 0x8E));
}

TEST(Console, FramesRunFromOneEndOfVsyncToTheNext) {
    Console console(rom_each_frame(" inc $80"));
    console.run_to_first_frame();
    const Cycles start = console.cycles();
    EXPECT_EQ(console.frame_number(), 0);
    console.run_frame();
    EXPECT_EQ(console.frame_number(), 1);
    EXPECT_EQ(console.ram()[0], 1);
    EXPECT_EQ(console.scanlines(), 262);
    EXPECT_EQ(console.cycles() - start, Cycles{262 * 76});
}

TEST(Console, DetectsTheTelevisionUnlessTold) {
    EXPECT_EQ(Console(rom_with_lines(262)).tv(), Tv::ntsc);
    EXPECT_EQ(Console(rom_with_lines(289)).tv(), Tv::ntsc);
    EXPECT_EQ(Console(rom_with_lines(312)).tv(), Tv::pal);
    EXPECT_EQ(Console(rom_with_lines(312)).pixels().size(), 160 * 274);
    EXPECT_EQ(Console(rom_with_lines(312), {.tv = Tv::ntsc}).tv(), Tv::ntsc);
}

TEST(Console, AShortFrameIsBlackFromVsyncOn) {
    Console console(rom_with_lines(126), {.tv = Tv::ntsc});
    console.run_frame();
    EXPECT_EQ(console.scanlines(), 126);
    EXPECT_THAT(console.pixels().first(100 * 160), Each(0x22));
    EXPECT_THAT(console.pixels().subspan(100 * 160), Each(0));
}

TEST(Console, ALongFrameIsStillOneFrame) {
    Console console(rom_with_lines(1500), {.tv = Tv::ntsc});
    console.run_frame();
    EXPECT_EQ(console.scanlines(), 1500);
    EXPECT_THAT(console.pixels(), Each(0x22));
}

TEST(Console, AJamGivesItsAddressEveryTime) {
    Console console(rom_of(" nop\n .byte $02"));
    for (int attempt = 0; attempt < 2; ++attempt) {
        const EmulationError error = error_from([&] { console.run_frame(); });
        EXPECT_EQ(error.kind(), EmulationError::Kind::jam);
        EXPECT_STREQ(error.what(), "the CPU jammed on opcode $02 at $F101");
    }
}

TEST(Console, GivesUpAfterTenSecondsWithNoFrame) {
    Console console(rom_of("stuck sta WSYNC\n jmp stuck"), {.tv = Tv::ntsc});
    const EmulationError error = error_from([&] { console.run_frame(); });
    EXPECT_EQ(error.kind(), EmulationError::Kind::no_frame);
    EXPECT_THAT(error.what(), HasSubstr("$F10"));
    EXPECT_EQ(console.cycles().count / cycles_per_second(Tv::ntsc), 10);
}

TEST(Console, RunsToAnAddressToBePokedThere) {
    Console console(rom_of(" lda #1\n sta $80\n lda $80\n sta $81\nloop SYNC\n jmp loop"), {.tv = Tv::ntsc});
    console.run_until(0x1104);
    console.poke(0x80, 77);
    console.run_frame();
    EXPECT_EQ(console.peek(0x181), 77);
    EXPECT_EQ(error_from([&] { console.run_until(0xF000); }).kind(), EmulationError::Kind::never_reached);
}

TEST(Console, ControlsReachTheirPins) {
    Console console(rom_each_frame(""));
    console.set_controls({.joysticks = {{{.right = true, .fire = true}, {.up = true}}},
                          .switches = {.reset = true, .right_difficulty_a = true}});
    EXPECT_EQ(console.peek(0x280), 0b0111'1110);
    EXPECT_EQ(console.peek(0x282), 0b1011'1110);
    EXPECT_EQ(console.peek(0x0C), 0);
    EXPECT_EQ(console.peek(0x0D), 0x80);
}

TEST(Console, ALatchedButtonStaysPressed) {
    Console console(rom_of(" sta VBLANK\n lda #$40\n sta VBLANK\nloop SYNC\n lda INPT4\n sta $80\n jmp loop"));
    std::vector<int> readings;
    for (const bool fire : {false, true, false}) {
        console.set_controls({.joysticks = {{{.fire = fire}}}});
        console.run_frame();
        readings.push_back(console.ram()[0] >> 7);
    }
    EXPECT_THAT(readings, ElementsAre(1, 0, 0));
}

TEST(Console, APaddleChargesInProportionToItsPosition) {
    Console console(rom_of(R"(
        lda #$80
        sta VBLANK
        SYNC
        sty VBLANK
count   sta WSYNC
        iny
        beq done
        bit INPT1
        bpl count
done    sty $80
        jmp start)"),
                    {.tv = Tv::ntsc});
    const auto lines_to_charge = [&](std::optional<std::uint8_t> position) {
        console.set_controls({.paddles = {std::nullopt, position}});
        console.run_frame();
        return console.ram()[0];
    };
    EXPECT_EQ(lines_to_charge(std::nullopt), 0);  // never
    EXPECT_EQ(lines_to_charge(0), 1);
    EXPECT_EQ(lines_to_charge(64), 96);
    EXPECT_EQ(lines_to_charge(128), 191);
}

TEST(Console, TheTiaLeavesSixBitsOfTheDataBusAlone) {
    Console console(rom_each_frame(" lda $3C\n sta $80\n ldx #3\n lda $37,x\n sta $81"));
    console.run_frame();
    EXPECT_EQ(console.ram()[0], 0x80 | 0x3C);
    EXPECT_EQ(console.ram()[1], 0x37);
}

TEST(Console, ModifyingWsyncWaitsOnlyOnce) {
    Console console(rom_each_frame(" inc WSYNC"));
    console.run_frame();
    EXPECT_EQ(console.scanlines(), 263);
}

TEST(Console, PeeksSwitchNoBankAndShowSuperchipRamAtBothPorts) {
    const auto bank = rom_each_frame(" lda #9\n sta $F005\n bit $FFF8");
    std::vector<std::uint8_t> rom = bank;
    rom.insert(rom.end(), bank.begin(), bank.end());
    Console console(rom, {.cartridge = "F8SC"});
    EXPECT_EQ(console.bank(), 1);
    console.run_frame();
    console.peek(0xFFF9);
    EXPECT_EQ(console.bank(), 0);
    EXPECT_EQ(console.peek(0xF005), 9);
    EXPECT_EQ(console.peek(0xF085), 9);
}

TEST(Console, ARestoredStateReplaysExactlyInAnyConsole) {
    const auto rom = rom_each_frame(" ldx $F080\n inx\n stx $F000\n stx COLUBK\n stx AUDV0\n stx $80");
    std::optional<Console> first(std::in_place, rom, ConsoleOptions{.cartridge = "4KSC", .sound = true});
    first->run_frame();
    const SavedState state = first->save();
    const auto play_on = [](Console& console) {
        for (int frame = 0; frame < 3; ++frame) console.run_frame();
        return std::tuple(copy_of(console.pixels()), copy_of(console.ram()), console.cycles(), console.audio().back());
    };
    const auto expected = play_on(*first);
    first.reset();

    Console second(rom_with_lines(312));
    second.restore(state);
    EXPECT_EQ(play_on(second), expected);
    EXPECT_EQ(second.ram()[0], 4);
    EXPECT_THROW(second.restore({}), std::invalid_argument);
}

TEST(Console, AnObserverSeesEveryInstruction) {
    struct Log : InstructionObserver {
        std::vector<std::tuple<Address, int, std::int64_t, int>> entries;
        void executed(const ExecutedInstruction& done) override {
            entries.emplace_back(done.address, done.opcode, done.cycles.count, done.stack_pointer);
        }
    } log;
    Console console(rom_of(" pha\n sta WSYNC\n nop\nstuck jmp stuck"), {.tv = Tv::ntsc});
    console.observe(&log);
    console.run_until(0xF104);
    EXPECT_THAT(log.entries, ElementsAre(std::tuple(0xF100, 0x48, 3, 0xFC), std::tuple(0xF101, 0x85, 73, 0xFC),
                                         std::tuple(0xF103, 0xEA, 2, 0xFC)));
}

TEST(Console, EachVoiceModeHasItsPeriod) {
    constexpr std::array<std::size_t, 16> periods{1, 15, 465, 465, 2, 2, 31, 31, 511, 31, 31, 1, 6, 6, 93, 93};
    for (std::size_t mode = 0; mode < periods.size(); ++mode) {
        Console console(rom_each_frame(" lda #15\n sta AUDV1\n lda #" + std::to_string(mode) + "\n sta AUDC1"),
                        {.tv = Tv::ntsc, .sound = true});
        std::vector<std::int16_t> samples;
        console.run_frame();
        for (int frame = 0; frame < 3; ++frame) {
            console.run_frame();
            ASSERT_EQ(console.audio().size(), 2 * 262);
            samples.insert(samples.end(), console.audio().begin(), console.audio().end());
        }
        const std::span<const std::int16_t> sound(samples);
        std::size_t period = 1;
        while (!std::ranges::equal(sound.subspan(period), sound.first(sound.size() - period))) ++period;
        EXPECT_EQ(period, periods[mode]) << "AUDC " << mode;
        EXPECT_EQ(std::ranges::max(samples), 21844) << "AUDC " << mode;
    }
}

}  // namespace
}  // namespace woodgrain::emu
