#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <string>

#include "emu/cart/load_cartridge.h"
#include "emu/console/console.h"

namespace woodgrain::emu {
namespace {

using testing::ElementsAre;

// Each byte says which kilobyte of the ROM it is in.
std::vector<std::uint8_t> numbered_rom(std::size_t kilobytes) {
    std::vector<std::uint8_t> rom(kilobytes * 1024);
    for (std::size_t i = 0; i < rom.size(); ++i) rom[i] = static_cast<std::uint8_t>(i / 1024);
    return rom;
}

// Drives a cartridge as the console's bus does.
class Socket {
public:
    Socket(std::string_view name, std::size_t kilobytes) : cart(load_cartridge(numbered_rom(kilobytes), name)) {}
    explicit Socket(std::unique_ptr<Cartridge> cartridge) : cart(std::move(cartridge)) {}

    std::uint8_t read(Address address, std::uint8_t data_bus = 0) const {
        if (address < Cartridge::window_start) {
            cart->watch(address, data_bus, false);
            return data_bus;
        }
        const std::uint8_t* page = cart->pages()[address % Cartridge::window_size / Cartridge::page_size];
        return page != nullptr ? page[address % Cartridge::page_size] : cart->read(address, data_bus, {});
    }
    void write(Address address, std::uint8_t value = 0) const {
        if (address < Cartridge::window_start) {
            cart->watch(address, value, true);
        } else {
            cart->write(address, value, {});
        }
    }
    // The kilobyte of ROM in each quarter of the window.
    std::vector<int> quarters() const { return {read(0x1300), read(0x1700), read(0x1B00), read(0x1F00)}; }

    std::unique_ptr<Cartridge> cart;
};

TEST(BoardE0, SwitchesThreeSlices) {
    const Socket e0("E0", 8);
    EXPECT_THAT(e0.quarters(), ElementsAre(4, 5, 6, 7));
    e0.read(0x1FE2);
    e0.write(0x1FEF);
    e0.read(0x1FF0);
    e0.read(0x1FF8);
    EXPECT_THAT(e0.quarters(), ElementsAre(2, 7, 0, 7));
    EXPECT_EQ(e0.cart->bank_at(0x1400), 7);
}

TEST(BoardE7, NumbersItsHotspotsBySize) {
    const auto banks = [](std::size_t kilobytes) {
        const Socket e7("E7", kilobytes);
        std::vector<int> chosen;
        for (Address hotspot = 0x1FE0; hotspot < 0x1FE7; ++hotspot) {
            e7.read(hotspot);
            chosen.push_back(e7.read(0x1000) / 2);
        }
        EXPECT_EQ(e7.read(0x1A00), kilobytes - 2);
        return chosen;
    };
    EXPECT_THAT(banks(16), ElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_THAT(banks(12), ElementsAre(0, 1, 0, 1, 2, 3, 4));
    EXPECT_THAT(banks(8), ElementsAre(0, 0, 0, 0, 0, 1, 2));
}

TEST(BoardE7, KeepsItsFivePiecesOfRamApart) {
    const Socket e7("E7", 16);
    e7.read(0x1FE7);
    e7.write(0x1005, 77);
    for (std::uint8_t page = 0; page < 4; ++page) {
        e7.read(0x1FE8 + page);
        e7.write(0x1805, page + 10);
    }
    e7.read(0x1FE1);
    e7.write(0x1005, 1);
    e7.read(0x1FE7);
    e7.read(0x1FE9);
    EXPECT_EQ(e7.read(0x1405), 77);
    EXPECT_EQ(e7.read(0x1905), 11);
}

TEST(BoardFa, HasThreeBanksAndRam) {
    const Socket fa("FA", 12);
    EXPECT_THAT(fa.quarters(), ElementsAre(8, 9, 10, 11));
    fa.write(0x10FF, 42);
    EXPECT_EQ(fa.read(0x1FF9), 7) << "the byte comes from the new bank";
    fa.write(0x11FF, 1);
    EXPECT_EQ(fa.read(0x11FF), 42);
    EXPECT_EQ(fa.read(0x10FF, 0x10), 0x10);
    EXPECT_EQ(fa.read(0x11FF), 0x10) << "reading the write port stores the bus";
}

TEST(BoardF0, StepsThroughItsBanks) {
    const Socket f0("F0", 64);
    EXPECT_EQ(f0.read(0x1000), 60);
    f0.read(0x1FF0);
    EXPECT_EQ(f0.read(0x1000), 0);
    f0.write(0x1FF0);
    f0.read(0x1FF1);
    EXPECT_EQ(f0.read(0x1000), 4);
}

TEST(Board3F, SwitchesOnWritesBelow40) {
    const Socket tiger("3F", 8);
    EXPECT_THAT(tiger.quarters(), ElementsAre(0, 1, 6, 7));
    tiger.write(0x0002, 6);
    tiger.write(0x0040, 1);
    tiger.read(0x003F, 1);
    EXPECT_THAT(tiger.quarters(), ElementsAre(4, 5, 6, 7));
}

TEST(Board3E, SwapsRamForRom) {
    const Socket tiger("3E", 10);
    tiger.write(0x003E, 31);
    tiger.write(0x1403, 99);
    tiger.write(0x003E, 0);
    EXPECT_EQ(tiger.read(0x1003), 0);
    tiger.write(0x003F, 2);
    tiger.write(0x0002, 1);
    EXPECT_THAT(tiger.quarters(), ElementsAre(4, 5, 8, 9));
    tiger.write(0x003E, 31);
    EXPECT_EQ(tiger.read(0x1003), 99);
}

TEST(Board3EPlus, FillsEachSliceWithRomOrRam) {
    const Socket plus("3E+", 64);
    EXPECT_THAT(plus.quarters(), ElementsAre(0, 0, 0, 0));
    for (const int choice : {0x05, 0x7F, 0x81, 0xC9}) plus.write(0x003F, static_cast<std::uint8_t>(choice));
    EXPECT_THAT(plus.quarters(), ElementsAre(5, 63, 1, 9));
    plus.write(0x003E, 0x40 + 63);
    plus.write(0x1603, 99);
    plus.write(0x003E, 0x40);
    EXPECT_EQ(plus.read(0x1403), 0);
    plus.write(0x003E, 0x80 + 63);
    EXPECT_EQ(plus.read(0x1803), 99);
}

TEST(Board3EPlus, AlwaysStartsInTheFirstBank) {
    const Socket plus("3E+", 64);
    plus.cart->randomise(7);
    EXPECT_EQ(plus.cart->bank_at(0x1FFC), 0);
}

TEST(BoardsDfAndBf, ReachEveryBankAndTheirSuperchip) {
    struct Sample {
        std::string_view name;
        int banks;
        Address first_hotspot;
        int start_bank;
    };
    for (const Sample& sample : {Sample{"DF", 32, 0x1FC0, 15}, Sample{"DFSC", 32, 0x1FC0, 15},
                                 Sample{"BF", 64, 0x1F80, 1}, Sample{"BFSC", 64, 0x1F80, 15}}) {
        const Socket board(sample.name, static_cast<std::size_t>(sample.banks) * 4);
        EXPECT_EQ(board.read(0x1100), sample.start_bank * 4) << sample.name;
        for (int bank = 0; bank <= sample.banks; ++bank) {
            board.read(static_cast<Address>(sample.first_hotspot + bank));
            EXPECT_EQ(board.read(0x1100), std::min(bank, sample.banks - 1) * 4) << sample.name;
        }
        board.write(0x1005, 77);
        EXPECT_EQ(board.read(0x1085) == 77, sample.name.ends_with("SC")) << sample.name;
    }
}

TEST(Board0840, SwitchesOnAddressLine6) {
    const Socket econo("0840", 8);
    econo.read(0x0040);
    EXPECT_EQ(econo.read(0x1000), 0);
    econo.read(0x0FFF);
    EXPECT_EQ(econo.read(0x1000), 4);
    econo.write(0x0800);
    EXPECT_EQ(econo.read(0x1000), 0);
}

TEST(BoardSb, SwitchesOnTheLowAddressLines) {
    const Socket small("SB", 128);
    const Socket large("SB", 256);
    EXPECT_EQ(small.read(0x1000), 31 * 4);
    for (const Socket* board : {&small, &large}) {
        board->read(0x0823);
        board->write(0x0001);
    }
    EXPECT_EQ(small.read(0x1000), 3 * 4);
    EXPECT_EQ(large.read(0x1000), 35 * 4);
}

TEST(BoardUa, SwitchesOnMirrorsToo) {
    const Socket ua("UA", 8);
    ua.read(0x02C0);
    EXPECT_EQ(ua.read(0x1000), 4);
    ua.read(0x0284);
    ua.read(0x0260);
    EXPECT_EQ(ua.read(0x1000), 4);
    ua.write(0x0220);
    EXPECT_EQ(ua.read(0x1000), 0);
}

TEST(BoardFe, FollowsJsrAndRts) {
    std::vector<std::uint8_t> rom(0x2000);
    const std::vector<std::uint8_t> caller{0xA2, 0xFF, 0x9A, 0x20, 0x00, 0xD0, 0x85, 0x80};  // jsr $D000; sta $80
    const std::vector<std::uint8_t> callee{0xA9, 42, 0x60};                                  // lda #42; rts
    std::ranges::copy(caller, rom.begin());
    std::ranges::copy(callee, rom.begin() + 0x1000);
    rom[0xFFD] = 0xF0;
    Console console(rom, {.tv = Tv::ntsc, .cartridge = "FE"});
    console.run_until(0xF008, 0);
    EXPECT_EQ(console.ram()[0], 42);
}

struct BoardSample {
    std::string_view name;
    std::size_t kilobytes;
};
const std::vector<BoardSample> board_samples{{"E0", 8},   {"E7", 8},   {"E7", 12},  {"E7", 16},    {"FA", 12},
                                             {"FE", 8},   {"3F", 32},  {"3E", 32},  {"F0", 64},    {"UA", 8},
                                             {"3E+", 32}, {"0840", 8}, {"SB", 128}, {"DFSC", 128}, {"BF", 256}};

std::vector<std::uint8_t> whole_window(const Cartridge& cart) {
    std::vector<std::uint8_t> bytes;
    for (Address address = 0x1000; address < 0x2000; address += 5) bytes.push_back(cart.peek(address));
    return bytes;
}

// Reads and writes, mostly at hotspots and RAM ports, and gives what was read.
std::vector<std::uint8_t> exercise(const Socket& socket, unsigned seed) {
    const std::vector<unsigned> places{0x0020, 0x01E0, 0x0220, 0x0240, 0x0830, 0x1F80, 0x1FC0,
                                       0x1000, 0x1100, 0x1400, 0x1800, 0x1900, 0x1FE0};
    std::mt19937 dice(seed);
    std::vector<std::uint8_t> values;
    for (int step = 0; step < 3000; ++step) {
        const unsigned place = places[dice() % places.size()];
        const auto address = static_cast<Address>(place + dice() % 32);
        const auto value = static_cast<std::uint8_t>(dice());
        if (dice() % 2 == 0) {
            socket.write(address, value);
        } else {
            values.push_back(socket.read(address, value));
        }
    }
    return values;
}

TEST(EveryBoard, ResumesFromACopyThatSharesNothing) {
    for (const auto& [name, kilobytes] : board_samples) {
        Socket original(name, kilobytes);
        exercise(original, 1);
        const Socket twin(original.cart->copy());
        const std::vector<std::uint8_t> expected = exercise(original, 2);
        original.cart.reset();
        EXPECT_EQ(exercise(twin, 2), expected) << name;
    }
}

TEST(EveryBoard, MapsThePagesThatItPeeks) {
    for (const auto& [name, kilobytes] : board_samples) {
        const Socket socket(name, kilobytes);
        exercise(socket, 3);
        for (Address address = 0x1000; address < 0x2000; ++address) {
            const std::uint8_t* page = socket.cart->pages()[address % 0x1000 / Cartridge::page_size];
            if (page == nullptr) continue;
            ASSERT_EQ(page[address % Cartridge::page_size], socket.cart->peek(address)) << name << " at " << address;
        }
    }
}

TEST(EveryBoard, PowersOnAsItsSeedSays) {
    for (const BoardSample& sample : board_samples) {
        const Socket fresh(sample.name, sample.kilobytes);
        const auto window_with = [&](std::uint64_t seed) {
            const auto cart = fresh.cart->copy();
            cart->randomise(seed);
            return whole_window(*cart);
        };
        std::set<std::vector<std::uint8_t>> windows;
        for (std::uint64_t seed = 0; seed < 8; ++seed) windows.insert(window_with(seed));
        EXPECT_GT(windows.size(), 1) << sample.name;
        EXPECT_EQ(window_with(5), window_with(5)) << sample.name;
    }
}

}  // namespace
}  // namespace woodgrain::emu
