#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string_view>

#include "tests/emu/console/flat_memory.h"

namespace woodgrain::emu {
namespace {

using testing::ElementsAre;

constexpr Address program_start = 0x0200;

FlatMemory memory_with(std::initializer_list<std::uint8_t> program) {
    FlatMemory memory;
    std::ranges::copy(program, memory.bytes.begin() + program_start);
    return memory;
}

BusAccess reads(Address address, std::uint8_t value = 0) { return {address, value, false}; }
BusAccess writes(Address address, std::uint8_t value) { return {address, value, true}; }

Alu registers_in(const nlohmann::json& state) {
    Alu alu{.pc = state["pc"], .a = state["a"], .x = state["x"], .y = state["y"], .s = state["s"]};
    alu.set_status(state["p"]);
    return alu;
}

auto visible_state(const Alu& alu) { return std::tuple(alu.pc, +alu.a, +alu.x, +alu.y, +alu.s, +alu.status()); }

// Tom Harte's SingleStepTests, one JSON case a line. They are not part of the project.
TEST(Cpu, MatchesRecordedVectorsCycleByCycle) {
    const char* const chosen = std::getenv("WOODGRAIN_CPU_VECTORS");
    std::ifstream file(chosen != nullptr ? chosen : WOODGRAIN_SOURCE_DIR "/../shared/cpu-vectors.jsonl");
    if (!file) GTEST_SKIP() << "no vectors: set WOODGRAIN_CPU_VECTORS to a file of them";

    FlatMemory memory;
    int cases = 0;
    for (std::string line; std::getline(file, line); ++cases) {
        const auto test = nlohmann::json::parse(line);
        for (const auto& cell : test["initial"]["ram"]) memory.bytes[cell[0]] = cell[1];
        std::vector<BusAccess> expected;
        for (const auto& cycle : test["cycles"]) expected.push_back({cycle[0], cycle[1], cycle[2] == "write"});

        const Alu after = memory.step(registers_in(test["initial"]));
        ASSERT_EQ(visible_state(after), visible_state(registers_in(test["final"]))) << test["name"];
        ASSERT_EQ(memory.accesses, expected) << test["name"];
    }
    EXPECT_GT(cases, 0);
}

TEST(Cpu, EveryOpcodeTakesItsCyclesOrJams) {
    // With no page crossed, and the flags clear, so that half of the branches are taken.
    constexpr std::string_view cycles =
        "76.8335532224466"
        "35.8446624274477"
        "66.8335542224466"
        "25.8446624274477"
        "66.8335532223466"
        "35.8446624274477"
        "66.8335542225466"
        "25.8446624274477"
        "2626333322224444"
        "36.6444425255555"
        "2626333322224444"
        "25.5444424244444"
        "2628335522224466"
        "35.8446624274477"
        "2628335522224466"
        "25.8446624274477";
    for (unsigned opcode = 0; opcode < 256; ++opcode) {
        FlatMemory memory = memory_with({static_cast<std::uint8_t>(opcode)});
        const Alu after = memory.step({.pc = program_start});
        const char taken = memory.jammed ? '.' : static_cast<char>('0' + memory.accesses.size());
        EXPECT_EQ(taken, cycles[opcode]) << std::hex << opcode;
        EXPECT_TRUE(!memory.jammed || after.pc == program_start);
    }
}

TEST(Cpu, IndexedModifyReadsTheWrongPageThenWritesTwice) {
    FlatMemory memory = memory_with({0xFE, 0xF0, 0x30});  // inc $30F0,x
    memory.bytes[0x3110] = 7;
    memory.step({.pc = program_start, .x = 0x20});
    EXPECT_THAT(memory.accesses, ElementsAre(reads(0x200, 0xFE), reads(0x201, 0xF0), reads(0x202, 0x30), reads(0x3010),
                                             reads(0x3110, 7), writes(0x3110, 7), writes(0x3110, 8)));
}

TEST(Cpu, ZeroPagePointersWrap) {
    FlatMemory memory = memory_with({0xB1, 0xFF, 0x81, 0xF0});  // lda ($FF),y : sta ($F0,x)
    memory.bytes[0xFF] = 0xFE;
    memory.bytes[0x00] = 0x40;
    memory.bytes[0x4101] = 9;
    const Alu loaded = memory.step({.pc = program_start, .x = 0x0F, .y = 3});
    EXPECT_THAT(memory.accesses, ElementsAre(reads(0x200, 0xB1), reads(0x201, 0xFF), reads(0xFF, 0xFE), reads(0, 0x40),
                                             reads(0x4001), reads(0x4101, 9)));
    memory.step(loaded);
    EXPECT_THAT(memory.accesses, ElementsAre(reads(0x202, 0x81), reads(0x203, 0xF0), reads(0xF0), reads(0xFF, 0xFE),
                                             reads(0, 0x40), writes(0x40FE, 9)));
}

TEST(Cpu, IndirectJumpStaysInThePointersPage) {
    FlatMemory memory = memory_with({0x6C, 0xFF, 0x30});
    memory.bytes[0x30FF] = 0x34;
    memory.bytes[0x3000] = 0x12;
    EXPECT_EQ(memory.step({.pc = program_start}).pc, 0x1234);
}

TEST(Cpu, JsrFetchesItsHighByteLastAndRtsReturnsPastIt) {
    FlatMemory memory = memory_with({0x20, 0x00, 0x30});
    memory.bytes[0x3000] = 0x60;
    const Alu called = memory.step({.pc = program_start});
    EXPECT_THAT(memory.accesses, ElementsAre(reads(0x200, 0x20), reads(0x201), reads(0x1FD), writes(0x1FD, 2),
                                             writes(0x1FC, 2), reads(0x202, 0x30)));
    EXPECT_EQ(memory.step(called).pc, 0x203);
    EXPECT_THAT(memory.accesses, ElementsAre(reads(0x3000, 0x60), reads(0x3001), reads(0x1FB), reads(0x1FC, 2),
                                             reads(0x1FD, 2), reads(0x202, 0x30)));
}

TEST(Cpu, BrkSkipsAByteAndRtiRestoresTheFlags) {
    FlatMemory memory = memory_with({0x00});
    memory.bytes[0xFFFF] = 0x30;
    memory.bytes[0x3000] = 0x40;
    const Alu interrupted = memory.step({.pc = program_start, .carry = true});
    EXPECT_EQ(memory.bytes[0x1FB], 0x31);
    EXPECT_TRUE(interrupted.interrupts_off);
    const Alu resumed = memory.step(interrupted);
    EXPECT_EQ(resumed.pc, 0x202);
    EXPECT_EQ(resumed.status(), 0x21);
}

TEST(Alu, DecimalModeAddsAndSubtractsEveryPairOfNumbers) {
    const auto bcd = [](int number) { return low_byte(number / 10 * 16 + number % 10); };
    for (int left = 0; left < 100; ++left) {
        for (int right = 0; right < 100; ++right) {
            for (const int carry : {0, 1}) {
                Alu sum{.a = bcd(left), .carry = carry == 1, .decimal = true};
                Alu difference = sum;
                sum.adc(bcd(right));
                difference.sbc(bcd(right));
                const int plus = left + right + carry;
                const int minus = left - right - 1 + carry;
                ASSERT_EQ(std::pair(sum.a, sum.carry), std::pair(bcd(plus % 100), plus >= 100));
                ASSERT_EQ(std::pair(difference.a, difference.carry), std::pair(bcd((minus + 100) % 100), minus >= 0));
            }
        }
    }
}

TEST(Alu, StatusSurvivesARoundTrip) {
    for (int status = 0; status < 256; ++status) {
        Alu alu;
        alu.set_status(low_byte(status));
        EXPECT_EQ(alu.status(), (status | 0x20) & ~0x10);
    }
}

}  // namespace
}  // namespace woodgrain::emu
