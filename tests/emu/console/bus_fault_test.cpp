#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "emu/console/console.h"
#include "tests/emu/console/rom_source.h"

namespace woodgrain::emu {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The code starts at $F100, and the Superchip's write port is $F000-$F07F.
Console superchip_console(const std::string& code, bool traps = true) {
    return Console(rom_of(code + "\nrest SYNC\n LINES 200\n jmp rest\n"),
                   {.tv = Tv::ntsc, .cartridge = "4KSC", .trap_bus_faults = traps});
}

Console dpc_plus_console(const std::string& code) {
    std::vector<std::uint8_t> flash(0x8000);
    std::ranges::copy(rom_of(code + "\nrest SYNC\n LINES 200\n jmp rest\n"), flash.begin() + 0x5C00);
    return Console(flash, {.tv = Tv::ntsc, .cartridge = "DPC+", .trap_bus_faults = true});
}

std::string first_fault(Console console) {
    try {
        console.run_frame();
        return "none";
    } catch (const EmulationError& error) {
        EXPECT_EQ(error.kind(), EmulationError::Kind::bus_fault);
        return error.what();
    }
}

TEST(BusFaults, NameAReadOfAWritePortAndItsInstruction) {
    for (const std::string read : {"lda $F005", "inc $F005", "inc $F000,x", "cmp $F000,x", ".byte $0C, $05, $F0"}) {
        EXPECT_THAT(first_fault(superchip_console(" ldx #5\n " + read)),
                    AllOf(HasSubstr("a read of the write port at $F005"), HasSubstr("at $F102")))
            << read;
    }
}

TEST(BusFaults, NameTheDummyReadOfAnIndexThatCrossesAPage) {
    for (const std::string access : {"lda $F0F0,x", "sta $F0F0,x"}) {
        EXPECT_THAT(first_fault(superchip_console(" ldx #$20\n " + access)),
                    AllOf(HasSubstr("a stray read of $F010 spoils"), HasSubstr("at $F102")));
        EXPECT_THAT(first_fault(dpc_plus_console(" ldx #$20\n " + access)), HasSubstr("$F010 steps a DPC+ fetcher"));
    }
}

TEST(BusFaults, NameABranchThatCrossesAPageRatherThanItsTarget) {
    std::vector<std::uint8_t> flash(0x8000, 0xEA);
    flash[0x5CFC] = 0xD0;  // at $F0FC: bne $F100, which first reads $F000
    flash[0x5CFD] = 0x02;
    flash[0x6BFC] = 0xFA;
    flash[0x6BFD] = 0xF0;
    flash[0x5CFA] = 0xA2;  // ldx #$EA
    EXPECT_THAT(first_fault(Console(flash, {.tv = Tv::ntsc, .cartridge = "DPC+", .trap_bus_faults = true})),
                AllOf(HasSubstr("$F000 steps"), HasSubstr("at $F0FC in bank 6")));
}

TEST(BusFaults, SpareAccessesThatDoNoHarm) {
    EXPECT_EQ(first_fault(superchip_console(" ldx #5\n sta $F000,x\n lda $F080,x\n ldx #$F0\n lda $F0A0,x")), "none");
    EXPECT_EQ(first_fault(dpc_plus_console(" ldx #1\n lda $F008,x\n sta $F050,x\n .byte $0C, $08, $F0\n"
                                           " ldx #$30\n lda $F0F0,x")),
              "none");
}

TEST(BusFaults, AreOffByDefaultAndLeaveTheConsoleRunning) {
    EXPECT_EQ(first_fault(superchip_console(" lda $F005", false)), "none");
    Console console = superchip_console(" lda $F005");
    EXPECT_THROW(console.run_frame(), EmulationError);
    console.run_frame();
    EXPECT_EQ(console.frame_number(), 1);
}

}  // namespace
}  // namespace woodgrain::emu
