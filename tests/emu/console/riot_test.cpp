#include "emu/riot/riot.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace woodgrain::emu {
namespace {

constexpr Address swcha = 0x280;
constexpr Address swacnt = 0x281;
constexpr Address swchb = 0x282;
constexpr Address swbcnt = 0x283;
constexpr Address intim = 0x284;
constexpr Address timint = 0x285;
constexpr Address tim1t = 0x294;
constexpr Address tim64t = 0x296;

// The timer as the chip has it, a cycle at a time.
struct TickedTimer {
    std::uint8_t count = 77;
    int interval = 1024;
    int until_count = 1;
    bool flag = false;
    bool wrapped = false;

    void tick() {
        const bool prescaler_fires = --until_count == 0;
        if (prescaler_fires) until_count = interval;
        wrapped = (flag || prescaler_fires) && count-- == 0;
        flag = flag || wrapped;
    }
};

TEST(Timer, AgreesWithOneThatIsTicked) {
    std::mt19937 dice(1);
    Riot riot(77);
    TickedTimer ticked;
    Cycles now;
    for (int access = 0; access < 100'000; ++access) {
        for (auto wait = 1 + dice() % (dice() % 16 == 0 ? 600 : 6); wait > 0; --wait, ++now.count) ticked.tick();
        const auto kind = dice() % 8;
        if (kind == 0) {
            const auto interval = dice() % 4;
            ticked.count = static_cast<std::uint8_t>(dice() % 4 == 0 ? dice() : dice() % 4);
            ticked.interval = std::array{1, 8, 64, 1024}[interval];
            ticked.until_count = 1;
            riot.write(static_cast<Address>(tim1t + interval), ticked.count, now);
        } else if (kind < 4) {
            ASSERT_EQ(riot.read(intim, now), ticked.count) << "access " << access;
        } else {
            ASSERT_EQ(riot.read(timint, now), ticked.flag ? 0x80 : 0) << "access " << access;
        }
        if (kind < 4) ticked.flag = ticked.wrapped;
    }
}

TEST(Timer, CountsFirstOnTheNextCycleAndEveryCycleOnceExpired) {
    Riot riot(77);
    riot.write(tim64t, 2, Cycles{100});
    EXPECT_EQ(riot.peek(intim, Cycles{101}), 1);
    EXPECT_EQ(riot.peek(intim, Cycles{164}), 1);
    EXPECT_EQ(riot.peek(intim, Cycles{165}), 0);
    EXPECT_EQ(riot.peek(intim, Cycles{229}), 0xFF);
    EXPECT_EQ(riot.peek(intim, Cycles{230}), 0xFE);
}

TEST(Timer, AWriteAsItWrapsLeavesTheFlagUp) {
    Riot riot(77);
    riot.write(tim1t, 3, Cycles{10});
    riot.write(tim64t, 50, Cycles{14});
    EXPECT_EQ(riot.read(timint, Cycles{15}), 0x80);
    EXPECT_EQ(riot.read(intim, Cycles{16}), 48);
}

TEST(Riot, PortAReadsItsPinsAndPortBItsOutputs) {
    Riot riot(77);
    riot.set_pins(0b0111'1111, 0b0011'1111);
    for (const Address direction : {swacnt, swbcnt}) riot.write(direction, 0b1000'0001, {});
    for (const Address port : {swcha, swchb}) riot.write(port, 0b1000'0000, {});
    EXPECT_EQ(riot.read(swcha, {}), 0b0111'1110);
    EXPECT_EQ(riot.read(swchb, {}), 0b1011'1110);
}

TEST(Riot, FlagsTheChosenEdgeOnPa7UntilRead) {
    Riot riot(77);
    riot.set_pins(0x7F, 0);
    EXPECT_EQ(riot.read(timint, {}), 0x40);
    riot.set_pins(0xFF, 0);
    EXPECT_EQ(riot.read(timint, {}), 0);
    riot.write(timint, 0, {});  // chooses the rising edge
    riot.set_pins(0x7F, 0);
    EXPECT_EQ(riot.read(timint, {}), 0);
    riot.set_pins(0xFF, 0);
    EXPECT_EQ(riot.read(timint, {}), 0x40);
}

}  // namespace
}  // namespace woodgrain::emu
