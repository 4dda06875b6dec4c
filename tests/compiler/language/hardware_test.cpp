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
