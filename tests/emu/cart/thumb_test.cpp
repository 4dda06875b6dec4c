#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

#include "emu/arm/arm_fault.h"
#include "emu/arm/thumb_core.h"
#include "tests/emu/cart/thumb_program.h"

namespace woodgrain::emu {
namespace {

using testing::HasSubstr;

struct ThumbOutcome {
    std::uint32_t r0;
    std::string flags;  // those of NZCV that are set
};

// Runs `body` with the given r0, r1 and carry, r6 = 1 and r7 = `scratch_address`.
ThumbOutcome run_body(const ThumbCode& body, std::uint32_t r0 = 0, std::uint32_t r1 = 0, bool carry = false) {
    const ThumbCode before{
        0x2601,  // movs r6, #1
        0x6838,  // ldr r0, [r7]
        0x6879,  // ldr r1, [r7, #4]
        0x68BA,  // ldr r2, [r7, #8]
        0x0852,  // lsrs r2, r2, #1
    };
    const ThumbCode after{
        0x6038,  // str r0, [r7]
        0xD500,  // bpl .+4
        0x733E,  // strb r6, [r7, #12]
        0xD100,  // bne .+4
        0x737E,  // strb r6, [r7, #13]
        0xD300,  // bcc .+4
        0x73BE,  // strb r6, [r7, #14]
        0xD700,  // bvc .+4
        0x73FE,  // strb r6, [r7, #15]
    };
    Harmony chip = harmony_with(point_r7_at_scratch + before + body + after + thumb_return);
    write_little_endian(scratch_word(chip, 0), r0);
    write_little_endian(scratch_word(chip, 1), r1);
    write_little_endian(scratch_word(chip, 2), carry ? 3U : 2U);
    chip.call({});
    ThumbOutcome outcome{read_little_endian<std::uint32_t>(scratch_word(chip, 0)), ""};
    for (std::size_t flag = 0; flag < 4; ++flag) {
        if (scratch_word(chip, 3)[flag] != 0) outcome.flags += "NZCV"[flag];
    }
    return outcome;
}

constexpr ArmAddress body_address = harmony::thumb_entry + 18;

std::string fault_of(const ThumbCode& body, std::uint32_t r0 = 0, std::uint32_t r1 = 0) {
    try {
        run_body(body, r0, r1);
    } catch (const ArmFault& fault) {
        return fault.what();
    }
    return "no fault";
}

std::int64_t cycles_of(const ThumbCode& code) { return harmony_with(code + thumb_return).call({}).count; }

// What `more` adds to `setup`.
std::int64_t cycles_added(const ThumbCode& setup, const ThumbCode& more) {
    return cycles_of(setup + more) - cycles_of(setup);
}

struct AluCase {
    const char* text;
    std::uint16_t code;
    std::uint32_t r0, r1;
    bool carry;
    std::uint32_t result;
    const char* flags;
};

TEST(Thumb, ComputesResultsAndFlags) {
    const std::vector<AluCase> cases{
        {"adds r0, r0, r1", 0x1840, 0x7FFFFFFF, 1, false, 0x80000000, "NV"},
        {"adds r0, r0, r1", 0x1840, 0xFFFFFFFF, 1, false, 0, "ZC"},
        {"adds r0, r1, #7", 0x1DC8, 0, 5, true, 12, ""},
        {"adds r0, #200", 0x30C8, 100, 0, false, 300, ""},
        {"subs r0, r0, r1", 0x1A40, 0x80000000, 1, false, 0x7FFFFFFF, "CV"},
        {"subs r0, r1, #3", 0x1EC8, 0, 2, true, 0xFFFFFFFF, "N"},
        {"subs r0, #9", 0x3809, 9, 0, false, 0, "ZC"},
        {"adcs r0, r1", 0x4148, 0xFFFFFFFF, 0, true, 0, "ZC"},
        {"sbcs r0, r1", 0x4188, 5, 5, false, 0xFFFFFFFF, "N"},
        {"rsbs r0, r1, #0", 0x4248, 9, 0x80000000, false, 0x80000000, "NV"},
        {"rsbs r0, r1, #0", 0x4248, 9, 0, false, 0, "ZC"},
        {"muls r0, r1, r0", 0x4348, 0x10001, 0xFFFF, false, 0xFFFFFFFF, "N"},
        {"cmp r0, r1", 0x4288, 3, 4, true, 3, "N"},
        {"cmp r0, #3", 0x2803, 3, 0, false, 3, "ZC"},
        {"cmn r0, r1", 0x42C8, 1, 0xFFFFFFFF, false, 1, "ZC"},
        {"tst r0, r1", 0x4208, 0xF0, 0x0F, true, 0xF0, "ZC"},
        {"ands r0, r1", 0x4008, 0b1100, 0b1010, false, 0b1000, ""},
        {"orrs r0, r1", 0x4308, 0b1100, 0b1010, false, 0b1110, ""},
        {"eors r0, r1", 0x4048, 0b1100, 0b1010, false, 0b0110, ""},
        {"bics r0, r1", 0x4388, 0b1100, 0b1010, false, 0b0100, ""},
        {"mvns r0, r1", 0x43C8, 0, 1, false, 0xFFFFFFFE, "N"},
        {"movs r0, #0", 0x2000, 7, 0, true, 0, "ZC"},
        {"movs r0, r1", 0x0008, 0, 4, true, 4, "C"},
        {"lsls r0, r1, #1", 0x0048, 0, 0xC0000000, false, 0x80000000, "NC"},
        {"lsrs r0, r1, #32", 0x0808, 0, 0x80000000, false, 0, "ZC"},
        {"asrs r0, r1, #32", 0x1008, 0, 0x80000000, false, 0xFFFFFFFF, "NC"},
        {"lsls r0, r1", 0x4088, 1, 32, false, 0, "ZC"},
        {"lsls r0, r1", 0x4088, 0xFFFFFFFF, 33, true, 0, "Z"},
        {"lsls r0, r1", 0x4088, 1, 0x100, true, 1, "C"},
        {"lsrs r0, r1", 0x40C8, 0xFFFFFFFF, 200, true, 0, "Z"},
        {"asrs r0, r1", 0x4108, 0x80000000, 200, false, 0xFFFFFFFF, "NC"},
        {"rors r0, r1", 0x41C8, 0x18, 4, false, 0x80000001, "NC"},
        {"rors r0, r1", 0x41C8, 0x80000000, 32, false, 0x80000000, "NC"},
        {"rors r0, r1", 0x41C8, 0x80000000, 0, false, 0x80000000, "N"},
        {"mov r0, sp", 0x4668, 0, 0, true, harmony::stack_top, "C"},
        {"add r0, sp, #8", 0xA802, 0, 0, false, harmony::stack_top + 8, ""},
        {"add r0, lr", 0x4470, 1, 0, false, harmony::return_address + 1, ""},
        {"cmp r0, lr", 0x4570, harmony::return_address, 0, false, harmony::return_address, "ZC"},
        {"mov r0, pc", 0x4678, 0, 0, false, body_address + 4, ""},
        {"adr r0, #4", 0xA001, 0, 0, false, (body_address + 4) / 4 * 4 + 4, ""},
    };
    for (const AluCase& test : cases) {
        const ThumbOutcome outcome = run_body({test.code}, test.r0, test.r1, test.carry);
        EXPECT_EQ(outcome.r0, test.result) << test.text;
        EXPECT_EQ(outcome.flags, test.flags) << test.text;
    }
}

TEST(Thumb, BranchesAsComparisonsDo) {
    const std::vector<std::uint32_t> values{0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    // One program tries them all. Each branch skips setting its own bit of r3.
    const auto conditions = {0, 1, 2, 3, 8, 9, 10, 11, 12, 13};
    ThumbCode body;
    for (const int condition : conditions) {
        body = body + ThumbCode{
                          0x005B,  // lsls r3, r3, #1
                          0x4288,  // cmp r0, r1
                          static_cast<std::uint16_t>(0xD000 | condition << 8),
                          0x3301,  // adds r3, #1
                      };
    }
    body.push_back(0x0018);  // movs r0, r3
    for (const std::uint32_t a : values) {
        for (const std::uint32_t b : values) {
            const auto x = static_cast<std::int32_t>(a);
            const auto y = static_cast<std::int32_t>(b);
            std::uint32_t not_taken = 0;
            for (const bool taken :
                 {a == b, a != b, a >= b, (a < b), (a > b), a <= b, x >= y, (x < y), (x > y), x <= y}) {
                not_taken = not_taken << 1 | (taken ? 0 : 1);
            }
            EXPECT_EQ(run_body(body, a, b).r0, not_taken) << a << " against " << b;
        }
    }
}

TEST(Thumb, LoadsEachWidth) {
    const std::uint32_t word = 0x8182'F3F4;
    EXPECT_EQ(run_body({0x78B8}, word).r0, 0x82);            // ldrb r0, [r7, #2]
    EXPECT_EQ(run_body({0x8878}, word).r0, 0x8182);          // ldrh r0, [r7, #2]
    EXPECT_EQ(run_body({0x5678}, word, 1).r0, 0xFFFF'FFF3);  // ldrsb r0, [r7, r1]
    EXPECT_EQ(run_body({0x5E78}, word, 2).r0, 0xFFFF'8182);  // ldrsh r0, [r7, r1]
    EXPECT_EQ(run_body({0x5878}, word, 4).r0, 4);            // ldr r0, [r7, r1]
}

TEST(Thumb, StoresOnlyItsOwnBytes) {
    const ThumbCode body{
        0x7039,  // strb r1, [r7]
        0x8079,  // strh r1, [r7, #2]
        0x6838,  // ldr r0, [r7]
    };
    EXPECT_EQ(run_body(body, 0x11223344, 0xAABBCCDD).r0, 0xCCDD33DD);
}

TEST(Thumb, LoadsLiteralsFromAWordBoundary) {
    const ThumbCode body{
        0x4801,  // ldr r0, [pc, #4]
        0xE002,  // b .+8
        0xFFFF, 0x5678, 0x1234,
    };
    EXPECT_EQ(run_body(body).r0, 0x12345678);
}

TEST(Thumb, MovesSeveralRegistersLowestFirst) {
    const ThumbCode body{
        0xB403,  // push {r0, r1}
        0x466C,  // mov r4, sp
        0xCC0C,  // ldm r4!, {r2, r3}
        0x3C08,  // subs r4, #8
        0xC448,  // stm r4!, {r3, r6}
        0xBC03,  // pop {r0, r1}
        0x1840,  // adds r0, r0, r1
        0x1900,  // adds r0, r0, r4
    };
    EXPECT_EQ(run_body(body, 0x10, 0x200).r0, 0x200 + 1 + harmony::stack_top);
}

TEST(Thumb, CallsAndReturns) {
    const ThumbCode body{
        0x4675,          // mov r5, lr
        0xE002,          // b .+8
        0xB500,          // push {lr}
        0x3005,          // adds r0, #5
        0xBD00,          // pop {pc}
        0xF7FF, 0xFFFB,  // bl .-6
        0x46AE,          // mov lr, r5
    };
    EXPECT_EQ(run_body(body, 1).r0, 6);
}

TEST(Thumb, RunsCodeThatItWroteToRam) {
    const ThumbCode body{
        0x4675,  // mov r5, lr
        0x6139,  // str r1, [r7, #16]
        0x2311,  // movs r3, #17
        0x19DB,  // adds r3, r3, r7
        0x467C,  // mov r4, pc
        0x3405,  // adds r4, #5
        0x46A6,  // mov lr, r4
        0x4718,  // bx r3
        0x46AE,  // mov lr, r5
    };
    EXPECT_EQ(run_body(body, 0, 0x4770'202A).r0, 42);  // movs r0, #42; bx lr
}

constexpr std::uint16_t load_r0_from_r1 = 0x6808;  // ldr r0, [r1]
constexpr std::uint16_t store_r0_at_r1 = 0x6008;   // str r0, [r1]

TEST(ArmFaults, NameTheInstructionAndTheAddress) {
    EXPECT_EQ(fault_of({load_r0_from_r1}, 0, 0x4000'2000),
              "the ARM code at 0x00000C1A reads 0x40002000, where there is no memory");
    EXPECT_THAT(fault_of({load_r0_from_r1}, 0, 0x8000), HasSubstr("0x00008000, where there is no memory"));
    EXPECT_THAT(fault_of({load_r0_from_r1}, 0, 0x4000'1002), HasSubstr("not a multiple of 4"));
    EXPECT_THAT(fault_of({load_r0_from_r1}, 0, 0xE002'8000), HasSubstr("peripheral that is not emulated"));
    EXPECT_THAT(fault_of({store_r0_at_r1}, 0, 0x1000), HasSubstr("writes to 0x00001000, which is flash"));
    EXPECT_THAT(fault_of({store_r0_at_r1}, 0, 0x4000'0BFC), HasSubstr("running driver"));
    EXPECT_THAT(fault_of({store_r0_at_r1}, 3, 0xE01F'C000), HasSubstr("reserved mode"));
    EXPECT_THAT(fault_of({store_r0_at_r1}, 0, 0xE01F'C004), HasSubstr("reserved time"));
    EXPECT_EQ(fault_of({store_r0_at_r1}, 0, 0x4000'0024), "no fault");
}

TEST(ArmFaults, IncludeWildJumps) {
    const ThumbCode bx_r0{0x4700};
    EXPECT_THAT(fault_of(bx_r0, 0x2000'0001), HasSubstr("0x00000C1A goes to 0x20000000"));
    EXPECT_THAT(fault_of(bx_r0, 0x0D00), HasSubstr("32-bit code"));
    EXPECT_THAT(fault_of(bx_r0, 0x0101), HasSubstr("0x00000100 is part of the driver"));
    EXPECT_THAT(fault_of(bx_r0, 0x7FF1), HasSubstr("0x00007FFE goes to 0x00008000"));
    EXPECT_THAT(fault_of(bx_r0, 0x4000'1FF1), HasSubstr("0x40001FFE goes to 0x40002000"));
}

TEST(ArmFaults, IncludeInstructionsOfLaterProcessors) {
    // uxtb, blx, rev, bkpt, svc, udf and an empty push
    for (const std::uint16_t code : ThumbCode{0xB2C0, 0x4780, 0xBA00, 0xBE00, 0xDF00, 0xDE00, 0xB400}) {
        EXPECT_THAT(fault_of({code}), HasSubstr(fmt::format("0x00000C1A is 0x{:04X}", code)));
    }
}

TEST(ArmFaults, IncludeCodeThatNeverReturns) {
    EXPECT_THAT(fault_of({0xE7FE}), HasSubstr("0x00000C1A has not returned"));  // b .
}

TEST(ArmFaults, IncludeMoreWorkThanThereIsTimeFor) {
    const ThumbCode countdown{
        0x2001,  // movs r0, #1
        0x0400,  // lsls r0, r0, #16
        0xB4FE,  // push {r1, r2, r3, r4, r5, r6, r7}
        0xBCFE,  // pop {r1, r2, r3, r4, r5, r6, r7}
        0x3801,  // subs r0, #1
        0xD1FB,  // bne .-6
    };
    Harmony hurried = harmony_with(countdown + thumb_return);
    Harmony rested = hurried;
    const ArmCycles cost = rested.call({});
    const std::int64_t calls = Harmony::longest_backlog.count / cost.count;
    for (std::int64_t call = 1; call <= calls; ++call) {
        hurried.call({});
        rested.call({call * cost.count});
    }
    EXPECT_THROW(hurried.call({}), ArmFault);
    EXPECT_EQ(rested.busy_cycles().count, (calls + 1) * cost.count);
}

TEST(ArmFaults, AreTheOnlyWayThatRandomCodeFails) {
    std::mt19937 dice(1);
    for (int program = 0; program < 100; ++program) {
        ThumbCode code(12);
        for (std::uint16_t& halfword : code) halfword = static_cast<std::uint16_t>(dice());
        try {
            EXPECT_LT(cycles_of(point_r7_at_scratch + code), 2 * longest_arm_call.count);
        } catch (const ArmFault& fault) {
            EXPECT_TRUE(harmony::is_flash(fault.address()) || harmony::is_ram(fault.address())) << fault.what();
        }
    }
}

TEST(ArmCycleCount, IsTheProcessorsOwnWithoutFlashWaits) {
    EXPECT_EQ(cycles_of({}), 3);
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0x3001}), 1);  // adds r0, #1
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0x4088}), 2);  // lsls r0, r1
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0x6838}), 3);  // ldr r0, [r7]
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0x6038}), 2);  // str r0, [r7]
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0xB407}), 4);  // push {r0, r1, r2}
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0xCF07}), 5);  // ldm r7!, {r0, r1, r2}
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0x4378}), 2);  // muls r0, r7, r0
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0x4347}), 5);  // muls r7, r0, r7
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0xD0FF}), 1);  // beq, not taken
    EXPECT_EQ(cycles_added(point_r7_at_scratch, {0xD1FF}), 3);  // bne, taken
}

TEST(ArmCycleCount, WaitsForALoopsLineOnlyOnce) {
    const auto loop = [](std::uint16_t turns) {
        const ThumbCode count{static_cast<std::uint16_t>(0x2000 | turns)};      // movs r0, #turns
        const ThumbCode filler(8, 0x3101);                                      // adds r1, #1
        return cycles_of(count + filler + filler + ThumbCode{0x3801, 0xD1F5});  // subs r0, #1; bne to the second filler
    };
    EXPECT_EQ(loop(2) - loop(1), 12 + 3);
    EXPECT_EQ(loop(3) - loop(2), 12);
}

TEST(ArmCycleCount, WaitsForDataFromANewLineOfFlash) {
    const std::uint16_t load_near = 0x4808;  // ldr r0, [pc, #32]
    const std::uint16_t load_far = 0x4840;   // ldr r0, [pc, #256]
    const ThumbCode to_start_of_line(2, 0x3101);
    EXPECT_EQ(cycles_added(to_start_of_line, {load_near}), 3 + 3);
    EXPECT_EQ(cycles_added(to_start_of_line, {load_near, load_near}), 3 + 3 + 3);
    EXPECT_EQ(cycles_added(to_start_of_line, {load_near, load_far}), 2 * (3 + 3));
    // The read also cancelled the fetch of the next line of code.
    EXPECT_EQ(cycles_added(to_start_of_line + ThumbCode{load_near}, ThumbCode(16, 0x3101)), 16 + 3);
}

TEST(ArmCycleCount, WaitsForEveryFetchWithTheAcceleratorOff) {
    const ThumbCode switch_off{
        0x4900,                  // ldr r1, [pc, #0]
        0xE001,                  // b .+6
        0xC000,         0xE01F,  // MAMCR
        store_r0_at_r1,
    };
    EXPECT_EQ(cycles_added(switch_off, ThumbCode(10, 0x3101)), 10 * 4);
}

TEST(ArmTimer, CountsBetweenCallsWhileItIsOn) {
    const ThumbCode read_then_set_control{
        0x4903,                     // ldr r1, [pc, #12]
        0x6848,                     // ldr r0, [r1, #4]
        0x6038,                     // str r0, [r7]
        0x6878,                     // ldr r0, [r7, #4]
        0x6008,                     // str r0, [r1]
        0x4770,                     // bx lr
        0,      0, 0x8004, 0xE000,  // T1TCR
    };
    Harmony chip = harmony_with(point_r7_at_scratch + read_then_set_control);
    const auto count_at = [&](std::int64_t time, std::uint32_t control) {
        write_little_endian(scratch_word(chip, 1), control);
        chip.call({time});
        return read_little_endian<std::uint32_t>(scratch_word(chip, 0));
    };
    EXPECT_EQ(count_at(5'000, 1), 0);
    EXPECT_NEAR(count_at(1'005'000, 0), 1'000'000, 50);
    EXPECT_NEAR(count_at(9'000'000, 2), 1'000'000, 50);
    EXPECT_EQ(count_at(9'500'000, 0), 0);
}

}  // namespace
}  // namespace woodgrain::emu
