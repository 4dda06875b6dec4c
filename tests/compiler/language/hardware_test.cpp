// What real cartridges, and emulators other than ours, need of a ROM.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

template <typename Watch>
void watch_frames(RunningProgram& program, int frames, const Watch& watch) {
    struct Observer : emu::InstructionObserver {
        explicit Observer(const Watch& to_call) : call(to_call) {}
        void executed(const emu::ExecutedInstruction& instruction) override { call(instruction); }
        const Watch& call;
    } observer(watch);
    program.console.observe(&observer);
    program.run_frames(frames);
    program.console.observe(nullptr);
}

int operand_of(const RunningProgram& program, const emu::ExecutedInstruction& instruction) {
    const auto byte = [&](int offset) {
        return program.console.peek(static_cast<emu::Address>(instruction.address + offset));
    };
    return byte(1) | byte(2) << 8;
}

bool holds(const std::vector<std::uint8_t>& rom, const std::vector<std::uint8_t>& bytes) {
    return std::search(rom.begin(), rom.end(), bytes.begin(), bytes.end()) != rom.end();
}

TEST(Harmony, NoCallFollowsCallfunctionWithoutAJump) {
    for (const std::string call :
         {" pfpixel 1 1 on\n", " if pfread(1,1) then b = 1\n", " PARAMETER = 0 : CALLFUNCTION = 0\n",
          " asm\n lda #0\n sta $105A\nend\n", " pfclear\n asm\n jsr .far\nend\n",
          " asm\n lda #0\n sta CALLFUNCTION\n beq .on\nend\n goto main\non\n"}) {
        RunningProgram program(" set kernel DPC+\n goto main bank2\n bank 2\nmain\n" + call +
                               " drawscreen\n goto main\nfar return\n");
        bool is_lost = false;
        int calls = 0;
        watch_frames(program, 3, [&](const emu::ExecutedInstruction& instruction) {
            if (instruction.bank != 1) return;
            EXPECT_FALSE(is_lost && instruction.opcode == 0x20) << call;
            if (instruction.opcode == 0x4C || instruction.opcode == 0x60) is_lost = false;
            if (instruction.opcode != 0x8D || operand_of(program, instruction) != 0x105A) return;
            is_lost = true;
            ++calls;
        });
        EXPECT_GE(calls, 3) << call;
    }
}

TEST(Harmony, TheArmHelperNeverAddsToItsProgramCounter) {
    const RunningProgram program(" set kernel DPC+\nmain drawscreen : goto main\n");
    const auto helper = std::ranges::find(program.built.ranges, "wg_arm_helper", &compiler::RomRange::name);
    ASSERT_NE(helper, program.built.ranges.end());
    for (std::size_t at = helper->offset; at < helper->offset + helper->size; at += 2)
        EXPECT_FALSE(program.built.rom[at + 1] == 0x44 && (program.built.rom[at] & 0x87) == 0x87) << at;
}

TEST(Harmony, TheDriverIsFoundBesideTheProgramBeforeAnywhereElse) {
    const auto driver = [](char fill) { return "DPC+DPC+" + std::string(0xC00 - 8, fill); };
    SiblingFiles files{{"game.bas", " set kernel DPC+\nmain goto main\n"}, {"far/driver", driver('f')}};
    const auto build = [&] {
        const auto read = [&](const std::string& path) {
            return files.contains(path) ? std::optional(files[path]) : std::nullopt;
        };
        return compiler::compile("game.bas", {.read_file = read, .dpc_driver_paths = {"missing", "far/driver"}});
    };
    EXPECT_EQ(build().rom.at(100), 'f');
    files["DPCplus.arm"] = driver('b');
    EXPECT_EQ(build().rom.at(100), 'b');
    files["DPCplus.arm"] = "something else";
    EXPECT_EQ(build().diagnostics.at(0).file, "DPCplus.arm");
}

std::string data_of(const std::string& name, int size) {
    std::string text = " data " + name + "\n";
    for (int i = 0; i < size; ++i) text += " " + std::to_string((i * i + size) % 251) + "\n";
    return text + "end\n";
}

// Runs `code` at the start of a DPC+ bank, where a stray read of $100F would take a byte off the chip's stack.
void expect_stack_survives(const std::string& code, const std::string& rest = "") {
    const auto program = run_basic(" set kernel DPC+\n a = 11 : b = 22 : push a b : goto go bank2\nback pull a b",
                                   " bank 2\ngo\n" + code + "\n goto back bank1\n" + rest);
    EXPECT_THAT(values_of(program, "ab"), testing::ElementsAre(11, 22)) << code;
}

std::string nops(int count) { return " repeat " + std::to_string(count) + "\n nop\n repend\n"; }

TEST(StrayReads, NoBranchReachesAFetcher) {
    expect_stack_survives(" asm\n" + nops(0x70) + " lda #0\n beq over\n" + nops(0x1B) + "over\nend");
    std::string stores;
    for (int value = 1; value <= 7; ++value) stores += " : AUDC0 = " + std::to_string(value);
    for (int count = 0x6C; count < 0x74; ++count)
        expect_stack_survives(" asm\n" + nops(count) + "end\n if joy0fire then AUDC0 = 0" + stores);
}

TEST(StrayReads, NoIndexReachesAFetcher) {
    expect_stack_survives(" for i = 0 to 159 : c = heights[i] : AUDF0 = c : next", data_of("heights", 160));
    expect_stack_survives(" asm\n ldx #159\nagain lda own,x\n dex\n bne again\nend", " asm\nown ds 160\nend");
    expect_stack_survives(
        " asm\n lda #<own\n sta c\n lda #>own\n sta d\n ldy #159\nagain lda (c),y\n dey\n bne again\nend",
        " asm\nown ds 160\nend");
}

TEST(StrayReads, NoIndexReachesTheSuperchipsWritePort) {
    const auto program = run_basic(" set romsize 16kSC\n goto go bank2\nback",
                                   " bank 2\n asm\nfont ds 32\nend\ngo\n asm\n lda font-32,x\nend\n goto back bank1");
    EXPECT_GE((program.address_of("font") - 32) & 0xFFF, 0x100);
}

TEST(StrayReads, NoBranchOfTheProgramsAssemblyReachesAHotspot) {
    const std::string start =
        " set romsize 8k\n asm\n jmp over\n ds $EF5\nback jmp done\n ds 8\nover lda #0\n beq back\ndone\nend\n";
    const auto program = run_basic(start + " a = 1");
    EXPECT_EQ(program.get("a"), 1);
    EXPECT_GT(program.address_of("back") & 0xFFF, 0xEF9);
}

TEST(StrayReads, ABankWithNoRoomToAvoidOneIsRefused) {
    const std::string start = " set kernel DPC+\n goto go bank2\n bank 2\ngo AUDF0 = big[SWCHA] : goto go\n";
    const int free = compile_text(start + data_of("big", 1)).free_space.at(1).bytes;
    EXPECT_THAT(first_error(start + data_of("big", free)), testing::HasSubstr("bank 2 is too full"));
    EXPECT_EQ(first_error(start + data_of("big", free - 0x80)), "");
}

TEST(AssemblysTables, CrossNoPage) {
    for (const int filler : {1, 100, 200, 2000}) {
        const auto program =
            run_basic(" set romsize 8k\n set optimization noinlinedata\n asm\n lda one,x\n lda two,x\nend",
                      data_of("before", filler) + data_of("one", 200) + data_of("two", 200));
        EXPECT_LE(program.address_of("one") % 0x100, 56) << filler;
        EXPECT_LE(program.address_of("two") % 0x100, 56) << filler;
    }
}

TEST(AssemblysTables, ThatAreAlignedToPartOfAPageCrossNoneEither) {
    std::string rows;
    for (int row = 0; row < 24; ++row) rows += " .byte 1, 2, 3, 4, 5, 6, 7, 8\n";
    for (const std::string filler : {"1", "129"}) {
        const auto program = run_basic(" asm\n lda shades+191\n sta a\nend",
                                       " asm\n ds " + filler + "\n align 128\nshades\n" + rows + "end");
        EXPECT_EQ(program.address_of("shades") % 0x100, 0) << filler;
        EXPECT_EQ(program.get("a"), 8) << filler;
    }
}

TEST(AssemblysTables, StayBesideTheirNeighboursIfTheyCan) {
    const auto program = run_basic(" set romsize 8k\n set optimization noinlinedata\n asm\n lda one,x\nend",
                                   data_of("before", 200) + data_of("one", 100) + data_of("after", 100));
    EXPECT_LE(program.address_of("one") % 0x100, 156);
    EXPECT_EQ(program.address_of("after"), program.address_of("before") + 300);
}

TEST(Detection, FlashCartsFindTheirSignOfEf) {
    for (const std::string size : {"64k", "64kSC"})
        EXPECT_TRUE(holds(compile_text(" set romsize " + size + "\nmain goto main\n").rom, {0xAD, 0xE0, 0xFF}));
}

TEST(Detection, Gopher2600FindsItsSignOfDpcPlus) {
    const auto rom = compile_text(" set kernel DPC+\nmain goto main\n").rom;
    EXPECT_THAT(std::span(rom).subspan(0x20, 4), testing::ElementsAre(0x1E, 0xAB, 0xAD, 0x10));
}

TEST(Television, VerticalSyncLastsThreeScanlinesExactly) {
    for (const std::string setting : {"", " const noscore = 1", " const interlaced = 1", " set tv pal",
                                      " set kernel multisprite", " set kernel DPC+"}) {
        RunningProgram program(setting + "\nmain drawscreen : goto main\n");
        program.run_frames(2);
        std::optional<emu::Cycles> since;
        std::vector<emu::Cycles> lengths;
        watch_frames(program, 2, [&](const emu::ExecutedInstruction& instruction) {
            if (((program.console.last_written(0) & 2) != 0) == since.has_value()) return;
            const emu::Cycles now = instruction.start + instruction.cycles;
            if (since) lengths.push_back(now - *since);
            since = since ? std::nullopt : std::optional(now);
        });
        EXPECT_THAT(lengths, testing::ElementsAre(emu::Cycles{228}, emu::Cycles{228})) << setting;
    }
}

}  // namespace
}  // namespace woodgrain
