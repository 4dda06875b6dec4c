#include "emu/controllers/eeprom.h"

#include <gmock/gmock.h>

#include <vector>

namespace woodgrain::emu {
namespace {

using testing::ElementsAre;

// Works the two lines as a game would, in no time.
class Chip : public testing::Test {
protected:
    void start() {
        for (const auto& [clock, data] : {std::pair(false, true), {true, true}, {true, false}, {false, false}})
            chip.drive(clock, data, now);
    }

    void stop() {
        for (const auto& [clock, data] : {std::pair(false, false), {true, false}, {true, true}})
            chip.drive(clock, data, now);
    }

    bool pulse(bool data) {
        chip.drive(false, data, now);
        chip.drive(true, data, now);
        const bool level = data && !chip.pulls_data_low();
        chip.drive(false, data, now);
        return level;
    }

    // Whether the chip acknowledged it.
    bool send(int byte) {
        for (int bit = 7; bit >= 0; --bit) pulse((byte >> bit & 1) != 0);
        return !pulse(true);
    }

    bool answers(int command) {
        start();
        return send(command);
    }

    void put(int address, const std::vector<int>& bytes) {
        EXPECT_TRUE(answers(0xA0) && send(address >> 8) && send(address & 0xFF));
        for (const int byte : bytes) EXPECT_TRUE(send(byte));
    }

    std::vector<int> get(int address, std::size_t count) {
        put(address, {});
        EXPECT_TRUE(answers(0xA1));
        std::vector<int> bytes(count);
        for (int& byte : bytes) {
            for (int bit = 0; bit < 8; ++bit) byte = byte << 1 | (pulse(true) ? 1 : 0);
            pulse(&byte == &bytes.back());
        }
        stop();
        return bytes;
    }

    void write(int address, const std::vector<int>& bytes) {
        put(address, bytes);
        stop();
        now += Eeprom::write_time;
    }

    Eeprom chip{std::span<const std::uint8_t>()};
    Cycles now;
};

TEST_F(Chip, ReadsBackWhatWasWritten) {
    write(0x3001, {0x12, 0x00, 0x80});
    EXPECT_THAT(get(0x3000, 5), ElementsAre(0xFF, 0x12, 0x00, 0x80, 0xFF));
}

TEST_F(Chip, AWriteWrapsWithinItsPageButAReadDoesNot) {
    write(0x303E, {1, 2, 3, 4});
    EXPECT_THAT(get(0x303E, 3), ElementsAre(1, 2, 0xFF));
    EXPECT_THAT(get(0x3000, 2), ElementsAre(3, 4));
    write(0, {9});
    EXPECT_THAT(get(0x7FFF, 2), ElementsAre(0xFF, 9));
}

TEST_F(Chip, IsDeafForFiveMillisecondsAfterAWrite) {
    put(0, {1});
    stop();
    now += Eeprom::write_time - Cycles{1};
    EXPECT_FALSE(answers(0xA0));
    now += Cycles{1};
    EXPECT_TRUE(answers(0xA0));
}

TEST_F(Chip, IgnoresOtherDevicesAndAWriteWithNoStop) {
    EXPECT_FALSE(answers(0xA2));
    put(0, {1});
    EXPECT_THAT(get(0, 1), ElementsAre(0xFF));
}

TEST_F(Chip, APowerCutLeavesAWritePartDone) {
    write(0, {1, 2, 3});
    put(0, {4, 5, 6});
    stop();
    chip = chip.after_power_cut(now + Cycles{Eeprom::write_time.count / 2});
    EXPECT_THAT(get(0, 3), ElementsAre(4, 0xFF, 3));
}

TEST_F(Chip, ACopyKeepsItsOwnContents) {
    const Eeprom before = chip;
    write(0, {1});
    EXPECT_EQ(before.contents()[0], 0xFF);
}

}  // namespace
}  // namespace woodgrain::emu
