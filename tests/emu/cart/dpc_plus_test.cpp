#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "emu/cart/dpc_driver.h"
#include "emu/cart/dpc_plus_cartridge.h"
#include "emu/cart/load_cartridge.h"
#include "emu/console/console.h"
#include "tests/emu/cart/thumb_program.h"

namespace woodgrain::emu {
namespace {

using testing::ElementsAre;

// The registers, by their usual names. Those of fetcher N are N further on.
enum DpcRegister : Address {
    RANDOM0NEXT = 0x1000,
    RANDOM0PRIOR,
    RANDOM1,
    RANDOM2,
    RANDOM3,
    AMPLITUDE,
    DF0DATA = 0x1008,
    DF0DATAW = 0x1010,
    DF0FRACDATA = 0x1018,
    DF0FLAG = 0x1020,
    DF0FRACLOW = 0x1028,
    DF0FRACHI = 0x1030,
    DF0FRACINC = 0x1038,
    DF0TOP = 0x1040,
    DF0BOT = 0x1048,
    DF0LOW = 0x1050,
    FASTFETCH = 0x1058,
    PARAMETER,
    CALLFUNCTION,
    WAVEFORM0 = 0x105D,
    DF0PUSH = 0x1060,
    DF0HI = 0x1068,
    RRESET = 0x1070,
    RWRITE0,
    NOTE0 = 0x1075,
    DF0WRITE = 0x1078,
};

constexpr std::size_t last_bank_in_flash = 0x5C00;
constexpr std::size_t display_data = 0x6C00;
constexpr std::size_t frequency_table = 0x7C00;

// Each byte of display data is the low byte of its position.
std::vector<std::uint8_t> counting_flash(const ThumbCode& code = thumb_return) {
    std::vector<std::uint8_t> flash = flash_with(code);
    std::iota(flash.begin() + display_data, flash.begin() + frequency_table, std::uint8_t{0});
    return flash;
}

class DpcBench {
public:
    explicit DpcBench(const std::vector<std::uint8_t>& flash = counting_flash(),
                      FractionOnLowWrite rule = FractionOnLowWrite::kept)
        : cart(Flash::Bytes(flash), rule) {}

    int read(int address, Cycles now = {}) { return cart.read(static_cast<Address>(address), 0, now); }
    void write(int address, int value) {
        cart.write(static_cast<Address>(address), static_cast<std::uint8_t>(value), {});
    }
    std::vector<int> read_times(int address, std::size_t times) {
        std::vector<int> values(times);
        for (int& value : values) value = read(address);
        return values;
    }
    void point(int fetcher, int position) {
        write(DF0LOW + fetcher, position);
        write(DF0HI + fetcher, position >> 8);
    }
    void call(int function, std::initializer_list<int> parameters) {
        for (const int parameter : parameters) write(PARAMETER, parameter);
        write(CALLFUNCTION, function);
    }

    DpcPlusCartridge cart;
};

TEST(DpcFetchers, MoveOnSeparatelyAndWrap) {
    DpcBench dpc;
    dpc.write(DF0WRITE, 99);
    dpc.point(3, 0xFFFE);
    dpc.point(7, 0x120);
    EXPECT_THAT(dpc.read_times(DF0DATA + 3, 4), ElementsAre(0xFE, 0xFF, 99, 1));
    EXPECT_THAT(dpc.read_times(DF0DATA + 7, 2), ElementsAre(0x20, 0x21));
}

TEST(DpcFetchers, PushDownwards) {
    DpcBench dpc;
    for (const int value : {10, 20}) dpc.write(DF0PUSH + 2, value);
    EXPECT_THAT(dpc.read_times(DF0DATA + 2, 3), ElementsAre(20, 10, 0));
}

TEST(DpcFetchers, GiveZeroOutsideTheirWindow) {
    DpcBench dpc;
    for (const int fetcher : {1, 4}) {
        dpc.point(fetcher, 0x310);
        dpc.write(DF0TOP + fetcher, 0x11);
        dpc.write(DF0BOT + fetcher, 0x14);
    }
    EXPECT_EQ(dpc.read(DF0FLAG + 1), 0);
    EXPECT_THAT(dpc.read_times(DF0DATAW + 1, 3), ElementsAre(0, 0, 0x12));
    EXPECT_EQ(dpc.read(DF0FLAG + 1), 0xFF);
    EXPECT_THAT(dpc.read_times(DF0DATAW + 1, 2), ElementsAre(0x13, 0));
    dpc.point(4, 0x312);
    EXPECT_EQ(dpc.read(DF0FLAG + 4), 0) << "only four fetchers have a flag register";
}

TEST(DpcFetchers, RepeatBytesAtAFractionalStep) {
    DpcBench dpc;
    dpc.write(DF0FRACLOW + 5, 7);
    dpc.write(DF0FRACHI + 5, 2);
    dpc.write(DF0FRACINC + 5, 96);
    EXPECT_THAT(dpc.read_times(DF0FRACDATA + 5, 7), ElementsAre(7, 7, 7, 8, 8, 8, 9));
    dpc.write(DF0FRACINC + 5, 128);
    EXPECT_THAT(dpc.read_times(DF0FRACDATA + 5, 3), ElementsAre(9, 9, 10)) << "a new step clears the fraction";
}

TEST(DpcFetchers, KeepOrClearTheFractionAsTheDriverDoes) {
    const auto after_low_write = [](FractionOnLowWrite rule) {
        DpcBench dpc(counting_flash(), rule);
        dpc.write(DF0FRACINC, 128);
        dpc.read(DF0FRACDATA);
        dpc.write(DF0FRACLOW, 4);
        return dpc.read_times(DF0FRACDATA, 2);
    };
    EXPECT_THAT(after_low_write(FractionOnLowWrite::kept), ElementsAre(4, 5));
    EXPECT_THAT(after_low_write(FractionOnLowWrite::cleared), ElementsAre(4, 4));
}

TEST(DpcDriver, IsKnownByTheInstructionThatClearsTheFraction) {
    std::vector<std::uint8_t> driver(harmony::driver_size);
    write_little_endian<std::uint32_t>(&driver[0x480], 0xE3CE'E6FF);  // bic lr, lr, #$0FF00000
    EXPECT_EQ(fraction_rule_of_driver(driver), FractionOnLowWrite::kept);
    write_little_endian<std::uint32_t>(&driver[0x484], 0xE3CE'EAFF);  // bic lr, lr, #$000FF000
    EXPECT_EQ(fraction_rule_of_driver(driver), FractionOnLowWrite::cleared);
}

TEST(DpcRandomNumbers, StepBothWays) {
    DpcBench dpc;
    std::vector<int> forwards = dpc.read_times(RANDOM0NEXT, 100);
    EXPECT_THAT(std::vector(forwards.begin(), forwards.begin() + 2), ElementsAre(0x6A, 0xAD));
    std::ranges::reverse(forwards);
    forwards.erase(forwards.begin());
    forwards.push_back('D');
    EXPECT_EQ(dpc.read_times(RANDOM0PRIOR, 100), forwards);
}

TEST(DpcRandomNumbers, CanBeSeededAndReset) {
    DpcBench dpc;
    const auto high_bytes = [&] { return std::vector{dpc.read(RANDOM1), dpc.read(RANDOM2), dpc.read(RANDOM3)}; };
    for (int byte = 0; byte < 4; ++byte) dpc.cart.poke(static_cast<Address>(RWRITE0 + byte), 7);
    EXPECT_THAT(high_bytes(), ElementsAre(7, 7, 7));
    dpc.write(RRESET, 0);
    EXPECT_THAT(high_bytes(), ElementsAre('P', 'C', '+'));
}

TEST(DpcMusic, SumsThreeVoicesAtTwentyKilohertz) {
    std::vector<std::uint8_t> flash = counting_flash();
    write_little_endian(&flash[frequency_table + 4], std::uint32_t{1} << 27);  // note 1: a sample each tick
    write_little_endian(&flash[frequency_table + 8], std::uint32_t{1} << 26);
    DpcBench dpc(flash);
    for (int voice = 0; voice < 3; ++voice) {
        dpc.write(WAVEFORM0 + voice, voice);
        dpc.write(NOTE0 + voice, voice);
    }
    EXPECT_EQ(dpc.read(AMPLITUDE, {59}), 0 + 32 + 64);
    EXPECT_EQ(dpc.read(AMPLITUDE, {60}), 0 + 33 + 64);
    EXPECT_EQ(dpc.read(AMPLITUDE, {600}), 0 + 42 + 69);
    EXPECT_EQ(dpc.read(AMPLITUDE, {1970}), 0 + 33 + 80);
    dpc.cart.set_tv(Tv::pal);
    EXPECT_EQ(dpc.read(AMPLITUDE, {cycles_per_second(Tv::pal)}), 0 + (32 + 20'000 % 32) + (64 + 10'000 % 32));
}

TEST(DpcFunctions, CopyRomAndFill) {
    std::vector<std::uint8_t> flash = counting_flash();
    std::ranges::copy(std::string_view("abc"), flash.begin() + harmony::driver_size + 0x1234);
    DpcBench dpc(flash);
    dpc.point(6, 0x40);
    dpc.call(0, {1, 2, 3});
    dpc.call(2, {'x', 0, 6, 4});
    dpc.call(1, {0x34, 0x12, 6, 3});
    EXPECT_THAT(dpc.read_times(DF0DATA + 6, 5), ElementsAre('a', 'b', 'c', 'x', 0x44));
}

TEST(DpcFunctions, StayInMemoryWithWildParameters) {
    DpcBench dpc;
    dpc.point(7, 0xFFF);
    dpc.call(1, {255, 255, 255, 255, 255, 255, 255, 255, 255, 255});
    dpc.call(2, {5, 255, 255, 255});
    EXPECT_THAT(dpc.read_times(DF0DATA + 7, 2), ElementsAre(5, 0));
}

const ThumbCode count_in_scratch = point_r7_at_scratch +
                                   ThumbCode{
                                       0x6838,  // ldr r0, [r7]
                                       0x3001,  // adds r0, #1
                                       0x6038,  // str r0, [r7]
                                   } +
                                   thumb_return;
constexpr int scratch_in_display = 0x400;

TEST(DpcFunctions, RunArmCodeOnDisplayRamAndCountItsCycles) {
    DpcBench dpc(counting_flash(count_in_scratch));
    dpc.call(255, {});
    dpc.call(254, {});
    dpc.point(0, scratch_in_display);
    EXPECT_EQ(dpc.read(DF0DATA), 2);
    EXPECT_EQ(dpc.cart.arm_cycles(), 2 * (4 + 3 + 1 + 2 + 3));
}

TEST(DpcPlus, SwitchesBanksAfterTheHotspotIsRead) {
    std::vector<std::uint8_t> flash = counting_flash();
    flash[last_bank_in_flash + 0xFF7] = 55;
    DpcBench dpc(flash);
    EXPECT_EQ(dpc.cart.bank_at(0x1000), 5);
    EXPECT_EQ(dpc.read(0x1FF7), 55);
    EXPECT_EQ(dpc.cart.bank_at(0x1000), 1);
    dpc.write(0x1FF6, 0);
    dpc.write(0x1FFC, 0);
    EXPECT_EQ(dpc.cart.bank_at(0x1000), 0);
}

TEST(DpcPlus, IsNotDisturbedByPeeksOrByItsCopy) {
    DpcBench dpc(counting_flash(count_in_scratch));
    dpc.point(0, scratch_in_display);
    for (Address address = 0x1000; address < 0x2000; ++address) dpc.cart.peek(address);
    const auto twin = dpc.cart.copy();
    twin->write(CALLFUNCTION, 255, {});
    EXPECT_EQ(twin->read(DF0DATA, 0, {}), 1);
    EXPECT_EQ(dpc.read(DF0DATA), 0);
    EXPECT_EQ(dpc.cart.peek(RANDOM0NEXT), 0x6A);
    EXPECT_EQ(dpc.cart.bank_at(0x1000), 5);
}

// A console whose 6502 starts on `code`, at `start` in the last bank.
Console dpc_console(const std::vector<std::uint8_t>& code, Address start, const ThumbCode& arm = thumb_return,
                    bool charges = false) {
    std::vector<std::uint8_t> flash = counting_flash(arm);
    std::ranges::copy(code, &flash[last_bank_in_flash + start % Cartridge::window_size]);
    write_little_endian(&flash[last_bank_in_flash + 0xFFC], start);
    return Console(flash, {.tv = Tv::ntsc, .cartridge = "DPC+", .charge_arm_time = charges});
}

TEST(DpcPlus, FastFetchTurnsImmediateLoadsIntoRegisterReads) {
    const std::vector<std::uint8_t> code{
        0xA9, 0x08, 0x85, 0x80,  // lda #<DF0DATA, while it is off
        0x8E, 0x58, 0x10,        // stx FASTFETCH
        0xA9, 0x08,              // lda #<DF0DATA
        0xA9, 0x08, 0x85, 0x81,  // lda #<DF0DATA
        0xA9, 0x28, 0x85, 0x82,  // lda #$28, which is past the registers
        0xA2, 0x08, 0x86, 0x83,  // ldx #<DF0DATA
    };
    // Beside the registers, in plain ROM, and beside the hotspots.
    for (const Address start : std::initializer_list<Address>{0xF028, 0xF400, 0xFFC0}) {
        Console console = dpc_console(code, start);
        console.run_until(static_cast<Address>(start + code.size()));
        EXPECT_THAT(std::vector(console.ram().begin(), console.ram().begin() + 4), ElementsAre(8, 1, 0x28, 8)) << start;
    }
}

TEST(DpcPlus, ReturnsFromACallToTheLowestMirror) {
    for (const int function : {0, 1, 2, 254, 255}) {
        Console console = dpc_console({0xA9, static_cast<std::uint8_t>(function), 0x8D, 0x5A, 0x10}, 0xF400);
        console.run_until(0x1405);
        EXPECT_EQ(console.registers().pc, function == 0 ? 0xF405 : 0x1405) << function;
    }
}

TEST(DpcPlus, HoldsTheCpuButNotTheTimerWhileArmCodeRunsIfAsked) {
    const ThumbCode count_down{0x20FF, 0x0100, 0x3801, 0xD1FD};  // r0 = 255 << 4; loop: subs r0, #1; bne loop
    // lda #255; sta TIM64T; sta CALLFUNCTION; lda INTIM; sta $80; jmp *
    const std::vector<std::uint8_t> code{0xA9, 0xFF, 0x8D, 0x96, 0x02, 0x8D, 0x5A, 0x10,
                                         0xAD, 0x84, 0x02, 0x85, 0x80, 0x4C, 0x0D, 0xF4};
    Console free = dpc_console(code, 0xF400, count_down + thumb_return);
    Console charged = dpc_console(code, 0xF400, count_down + thumb_return, true);
    Console running = dpc_console(code, 0xF400, count_down + thumb_return, true);
    free.run_until(0x1408);
    charged.run_until(0x1408);
    EXPECT_EQ(free.cycles().count, 10);
    EXPECT_NEAR(static_cast<double>(charged.cycles().count), 10 + static_cast<double>(free.arm_cycles()) / 58.7 + 4,
                1.5);
    running.run_to_next_frame(Cycles{1000});
    EXPECT_EQ(running.ram()[0], 254 - (charged.cycles().count - 3) / 64);
}

TEST(DpcPlus, StopsTheConsoleWhenArmCodeFaults) {
    Console console = dpc_console({0xA9, 0xFF, 0x8D, 0x5A, 0x10}, 0xF400, {0xDE00});  // lda #255; sta CALLFUNCTION
    EXPECT_THAT([&] { console.run_frame(); },
                testing::ThrowsMessage<EmulationError>(testing::HasSubstr("the ARM code at 0x00000C08")));
}

TEST(DpcPlus, LoadsWithoutItsDriver) {
    const std::vector<std::uint8_t> flash = counting_flash(count_in_scratch);
    const auto cart = load_cartridge(std::span(flash).subspan(harmony::driver_size), "");
    cart->write(CALLFUNCTION, 255, {});
    cart->write(DF0HI, scratch_in_display >> 8, {});
    EXPECT_EQ(cart->read(DF0DATA, 0, {}), 1);
}

}  // namespace
}  // namespace woodgrain::emu
