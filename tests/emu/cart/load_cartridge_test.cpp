#include "emu/cart/load_cartridge.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "emu/cart/detect_cartridge.h"
#include "support/diagnostics.h"

namespace woodgrain::emu {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;

// Suggests no type in particular, except by `middle` and by `end`, which starts eight bytes from the end.
std::vector<std::uint8_t> rom_with(std::size_t size, std::string_view middle = {}, std::string_view end = {}) {
    std::vector<std::uint8_t> rom(size);
    for (std::size_t i = 0; i < size; ++i) rom[i] = static_cast<std::uint8_t>(i % 251);
    std::ranges::copy(middle, rom.begin() + static_cast<std::ptrdiff_t>(size / 3));
    if (!end.empty()) std::ranges::copy(end, rom.end() - 8);
    return rom;
}

std::vector<std::uint8_t> with_room_for_superchip(std::vector<std::uint8_t> rom) {
    for (std::size_t bank = 0; bank < rom.size(); bank += 4096) std::fill_n(&rom[bank], 256, 0xFF);
    return rom;
}

std::vector<std::uint8_t> twice(const std::vector<std::uint8_t>& rom) {
    std::vector<std::uint8_t> both = rom;
    both.insert(both.end(), rom.begin(), rom.end());
    return both;
}

std::string loaded_as(const std::vector<std::uint8_t>& rom, std::string_view name = {}) {
    try {
        return std::string(load_cartridge(rom, name)->name());
    } catch (const InputError& error) {
        return error.diagnostic().message;
    }
}

struct DetectionCase {
    std::size_t kilobytes;
    std::string_view middle;
    std::string_view type;
};

TEST(Detection, GoesBySizeAndTelltaleBytes) {
    const std::vector<DetectionCase> cases{
        {2, "", "2K"},
        {4, "", "4K"},
        {8, "", "F8"},
        {12, "", "FA"},
        {16, "", "F6"},
        {29, "", "DPC+"},
        {32, "", "F4"},
        {64, "", "F0"},
        {128, "", "SB"},
        {256, "", "SB"},
        {4, "TJ3E", "3E+"},
        {7, "TJ3E", "3E+"},
        {8, "\xAD\x40\x08.\xAD\x40\x08", "0840"},
        {8, "\xAD\xE9\xFF", "E0"},
        {8, "\xAD\xE4\xFF", "E7"},
        {12, "\xAD\xE2\xFF", "E7"},
        {16, "\x8D\xE7\x1F", "E7"},
        {8, "\x85\x3F.\x85\x3F", "3F"},
        {512, "\x85\x3F.\x85\x3F", "3F"},
        {16, "\x85\x3F.\x85\x3F", "F6"},
        {16, "\x85\x3F.\x85\x3F\x85\x3E", "3E"},
        {8, "\xAD\x40\x02", "UA"},
        {8, "\x20\x00\xD0\xC6\xC5"sv, "FE"},
        {8, "\x20\x00\xD0\xC6\xC5\x8D\xF9\x1F.\x8D\xF9\x1F"sv, "F8"},
        {32, "DPC+ DPC+", "DPC+"},
        {64, "\xAD\xE0\x1F", "EF"},
        {8, "\xAD\x40\x02\x8D\xE0\x1F", "E0"},
    };
    for (const auto& [kilobytes, middle, type] : cases) {
        EXPECT_EQ(loaded_as(rom_with(kilobytes * 1024, middle)), type) << kilobytes << "K";
    }
}

TEST(Detection, FindsSuperchips) {
    EXPECT_EQ(loaded_as(with_room_for_superchip(rom_with(0x1000))), "4K");
    EXPECT_EQ(loaded_as(with_room_for_superchip(rom_with(0x1000, "", "..SC"))), "4KSC");
    EXPECT_EQ(loaded_as(with_room_for_superchip(rom_with(0x2000))), "F8SC");
    EXPECT_EQ(loaded_as(with_room_for_superchip(rom_with(0x4000))), "F6SC");
    EXPECT_EQ(loaded_as(with_room_for_superchip(rom_with(0x8000))), "F4SC");
    EXPECT_EQ(loaded_as(with_room_for_superchip(rom_with(0x10000, "", "EFEF"))), "EF");
    EXPECT_EQ(loaded_as(rom_with(0x10000, "", "EFSC")), "EFSC");
    EXPECT_EQ(loaded_as(rom_with(0x20000, "", "DFDF")), "DF");
    EXPECT_EQ(loaded_as(rom_with(0x20000, "", "DFSC")), "DFSC");
    EXPECT_EQ(loaded_as(rom_with(0x40000, "", "BFBF")), "BF");
    EXPECT_EQ(loaded_as(rom_with(0x40000, "", "BFSC")), "BFSC");
}

TEST(Detection, MissesWhatStellaMisses) {
    EXPECT_EQ(detect_cartridge(rom_with(0x8000, "DPC+DPC+")), "F4");
    EXPECT_EQ(detect_cartridge(rom_with(0x10000, "", "....EFEF")), "F0");
}

TEST(Detection, NamesTheTypesThatAreRefused) {
    const std::vector<DetectionCase> cases{
        {6, "", "AR"},
        {10, "", "DPC"},
        {24, "", "FA2"},
        {2, "\x9D\xFF\xF3", "CV"},
        {32, "CDF CDF CDF", "CDF"},
        {32, "BUS BUS", "BUS"},
        {32, "LENIN", "CTY"},
        {8, "3EX 3EX", "3EX"},
        {8, "\xA5\x39\x4C", "WD"},
        {8, "\x2C\xC0\x0F", "0FA0"},
        {64, "\xAD\x0D\x08", "X07"},
    };
    for (const auto& [kilobytes, middle, type] : cases) {
        EXPECT_THAT(loaded_as(rom_with(kilobytes * 1024, middle)),
                    HasSubstr("type " + std::string(type) + ", which is not supported"));
    }
}

TEST(Loading, RefusesEmptyAndOddSizedRoms) {
    EXPECT_EQ(loaded_as({}), "the ROM is empty");
    EXPECT_EQ(loaded_as({}, "4K"), "the ROM is empty");
    for (const std::size_t size : std::initializer_list<std::size_t>{1, 5, 1500, 4093, 5000, 8189, 61440, 1 << 20}) {
        EXPECT_THAT(loaded_as(rom_with(size)), HasSubstr("ROM of " + std::to_string(size) + " bytes"));
    }
}

TEST(Loading, MakesWholeARomThatIsShortOrHasSpareBytes) {
    const std::vector<DetectionCase> cases{{2, "", "2K"},
                                           {4, "", "4K"},
                                           {8, "", "F8"},
                                           {12, "", "FA"},
                                           {29, "", "DPC+"},
                                           {32, "DPC+ DPC+", "DPC+"},
                                           {64, "", "EF"},
                                           {16, "\x85\x3F.\x85\x3F", "F6"},
                                           {14, "\x85\x3F.\x85\x3F", "3F"}};
    for (const auto& [kilobytes, middle, type] : cases) {
        const std::vector<std::uint8_t> whole = rom_with(kilobytes * 1024, middle, "EFEF\x34\xF2");
        for (const int difference : {-2, -1, 1, 2, 128, 700}) {
            std::vector<std::uint8_t> file = whole;
            file.resize(static_cast<std::size_t>(std::ssize(whole) + difference), 0x1A);
            ASSERT_EQ(loaded_as(file), type) << file.size();
            EXPECT_EQ(loaded_as(file, type), type) << file.size();
            EXPECT_EQ(load_cartridge(file, "")->peek(0x1FFC), load_cartridge(whole, "")->peek(0x1FFC)) << file.size();
        }
    }
}

TEST(Loading, TakesNoOtherSmallFileForARom) {
    EXPECT_THAT(loaded_as(std::vector<std::uint8_t>(4100, 'a')), HasSubstr("ROM of 4100 bytes"));
}

TEST(Loading, TakesTheTypeThatIsNamed) {
    const std::vector<std::uint8_t> rom = rom_with(0x2000, "\xAD\xE9\xFF");
    EXPECT_EQ(loaded_as(rom, "f8sc"), "F8SC");
    EXPECT_EQ(loaded_as(rom, "Auto"), "E0");
    EXPECT_THAT(loaded_as(rom, "cdf"), HasSubstr("CDF cartridges are not supported"));
    EXPECT_THAT(loaded_as(rom, "F9"), HasSubstr("no cartridge type `F9`; the types are 2K, 4K,"));
    EXPECT_EQ(loaded_as(rom, "F6"), "this ROM has 8192 bytes, but cartridge type F6 holds 16K");
    EXPECT_EQ(loaded_as(rom, "4K"), "this ROM has 8192 bytes, but cartridge type 4K holds 4K");
}

TEST(Loading, MakesEveryTypeUnderItsOwnName) {
    for (const std::string_view name : cartridge_names()) {
        const auto loads = [&](std::size_t kilobytes) { return loaded_as(rom_with(kilobytes * 1024), name) == name; };
        EXPECT_TRUE(std::ranges::any_of(std::vector<std::size_t>{2, 4, 8, 12, 16, 32, 64, 128, 256}, loads)) << name;
    }
}

TEST(Loading, FoldsRepeatedDumpsAndMirrorsSmallChips) {
    EXPECT_EQ(loaded_as(twice(rom_with(0x800))), "2K");
    EXPECT_EQ(loaded_as(twice(rom_with(0x1000))), "4K");
    EXPECT_EQ(loaded_as(twice(twice(rom_with(0x2000))), "F8"), "F8");
    EXPECT_EQ(load_cartridge(rom_with(128), "")->peek(0x1F85), 5);
}

}  // namespace
}  // namespace woodgrain::emu
