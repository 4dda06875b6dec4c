#include <set>

#include "emu/controllers/detect_controller.h"
#include "tests/compiler/devices/plugged.h"

namespace woodgrain {
namespace {

using testing::AnyOf;
using testing::ElementsAre;

const emu::ControllerChoices savekey_on_right{std::nullopt, emu::Controller::savekey};

RunningProgram with_savekey(const std::string& text) {
    RunningProgram program(text);
    switch_on(program, {.ports = savekey_on_right});
    program.run_frames(6);
    return program;
}

void run_steadily(RunningProgram& program, int frames, int scanlines = 262) {
    for (int frame = 0; frame < frames; ++frame) {
        program.run_frames(1);
        EXPECT_EQ(program.console.scanlines(), scanlines) << "frame " << program.console.frame_number();
    }
}

// The programs here do what `z` says, and then clear it.
void obey(RunningProgram& program, int order, int scanlines = 262) {
    program.set("z", order);
    for (int frame = 0; frame < 30 && program.get("z") != 0; ++frame) run_steadily(program, 1, scanlines);
    EXPECT_EQ(program.get("z"), 0);
    run_steadily(program, 1, scanlines);
}

void restart(RunningProgram& program, int frames = 6) {
    program.console.power_cycle();
    program.run_frames(frames);
}

TEST(Saves, EveryTypeComesBackOnEveryKernel) {
    const std::string list = " gold, speed, dx, flag, seen, hp, score, fine, y\n";
    const std::string text =
        " set savekey $302C\n var gold as word, speed as 8.8, dx as signed, flag as bit, other as bit\n"
        " var seen[10] as bit, hp[6], fine as 4.4\n load" +
        list +
        in_main_loop(
            " if z = 1 then gold = 40000 : speed = 2.5 : dx = -3 : flag = 1 : other = 1 : seen[9] = 1\n"
            " if z = 1 then hp[0] = 7 : hp[5] = 9 : score = 123456 : fine = 1.5 : y = 8 : save" +
            list +
            " z = 0 : x = 0\n if gold = 40000 && speed = 2.5 && dx = -3 && flag && !other then x = 1\n"
            " if seen[9] && !seen[8] && hp[0] = 7 && hp[5] = 9 && fine = 1.5 && y = 8 then x = x + 2");
    for (const std::string& setting : kernel_settings) {
        SCOPED_TRACE(setting);
        RunningProgram program = with_savekey(setting + text);
        EXPECT_EQ(emu::detect_controller(program.built.rom, 1), emu::Controller::savekey);
        EXPECT_EQ(program.get("x"), 0);
        obey(program, 1);
        restart(program);
        EXPECT_EQ(program.get("x"), 3);
        EXPECT_EQ(program.console.peek(static_cast<emu::Address>(program.address_of("score") + 2)), 0x56);
    }
}

TEST(Saves, TheScanlineCountHoldsWhereverInAFrameItStarts) {
    const std::string text = " set savekey $3000\n" +
                             in_main_loop(" if z then for x = 0 to y : w = w + 1 : next : save a, b : load a\n z = 0");
    for (const std::string tv : {"ntsc", "pal"}) {
        for (const std::string kernel : {"", " set kernel multisprite\n", " set kernel DPC+\n"}) {
            SCOPED_TRACE(tv + kernel);
            RunningProgram program = converted(kernel + text, tv);
            switch_on(program, {.ports = savekey_on_right});
            program.run_frames(3);
            for (int delay = 0; delay < 100; delay += 11) {
                program.set("y", delay);
                obey(program, 1, tv == "pal" ? 312 : 262);
            }
        }
    }
}

TEST(Saves, TheScanlineCountHoldsBetweenScreens) {
    for (const std::string& setting : kernel_settings) {
        SCOPED_TRACE(setting);
        RunningProgram program = with_savekey(setting +
                                              " set savekey $3000\n screen title\n text \"HI\"\nend\n"
                                              "main\n if z then save a\n z = 0\n drawscreen title\n goto main\n");
        obey(program, 1);
    }
}

TEST(Saves, NothingChangesWithNoDeviceOrNothingSaved) {
    const std::string text =
        " set savekey $3000\n a = 5 : load a : b = savekey" + in_main_loop(" if z then save a\n z = 0");
    EXPECT_THAT(values_of(with_savekey(text), "ab"), ElementsAre(5, 1));
    for (const bool is_pushed : {false, true}) {
        RunningProgram program(text);
        program.console.set_controls({.joysticks = {{{}, {.left = is_pushed}}}});
        program.run_frames(3);
        obey(program, 1);
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(5, 0));
    }
    for (const int filler : {0x00, 0x55}) {
        RunningProgram program(text);
        switch_on(program, {.ports = savekey_on_right,
                            .savekey_contents = std::vector(emu::savekey_size, static_cast<std::uint8_t>(filler))});
        program.run_frames(4);
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(5, 1));
    }
}

TEST(Saves, EachVariableHasItsOwnPlace) {
    RunningProgram program = with_savekey(
        " set savekey $3000\n a = 1 : b = 2 : c = 3 : load c, b : load a" +
        in_main_loop(" if z = 1 then a = 11 : b = 99 : save a\n if z = 2 then b = 22 : c = 33 : save b, c\n"
                     " if z = 3 then a = 44 : b = 55 : c = 99 : save a, b\n z = 0"));
    for (const auto& [order, wanted] : {std::pair(1, std::vector{11, 2, 3}), {2, {11, 22, 33}}, {3, {44, 55, 33}}}) {
        obey(program, order);
        restart(program);
        EXPECT_EQ(values_of(program, "abc"), wanted);
    }
}

TEST(Saves, TheCountOfSavesWrapsRound) {
    RunningProgram program = with_savekey(" set savekey $3000\n var saves as word" +
                                          in_main_loop(" if saves < 260 then saves = saves + 1 : a = saves : b = a : "
                                                       "save a : a = 0 : load a : if a <> b then c = 1\n"
                                                       " d = (saves = 260)"));
    for (int frame = 0; frame < 1500 && program.get("d") == 0; ++frame) program.run_frames(1);
    EXPECT_THAT(values_of(program, "cd"), ElementsAre(0, 1));
}

TEST(Saves, AnArrayMaySpanPages) {
    for (const std::string setting : {" set romsize 8kSC\n", " set kernel DPC+\n"}) {
        RunningProgram program = with_savekey(
            setting +
            " set savekey $303D\n var cells[70]\n load cells\n"
            " for x = 0 to 69\n if cells[x] = x + 1 then y = y + 1\n cells[x] = x + 1\n drawscreen\n next" +
            in_main_loop(" if z then save cells\n z = 0"));
        program.run_frames(70);
        obey(program, 1);
        restart(program, 80);
        EXPECT_EQ(program.get("y"), 70) << setting;
    }
}

// Cuts the power after every instruction of a save, and gives a console for each state that the chip can be left in.
std::vector<emu::SavedState> cut_everywhere(RunningProgram& program) {
    std::vector<emu::SavedState> states;
    std::set<std::vector<std::uint8_t>> seen;
    for (program.set("z", 1); program.get("z") != 0;) {
        program.console.run_to_next_frame(emu::Cycles{1});
        const emu::SavedState running = program.console.save();
        program.console.power_cycle();
        const auto used = program.console.savekey_contents().subspan(0x3000, 0x80);
        if (seen.emplace(used.begin(), used.end()).second) states.push_back(program.console.save());
        program.console.restore(running);
    }
    return states;
}

TEST(Saves, PowerLostAtAnyMomentLeavesTheOldOrTheNew) {
    RunningProgram program = with_savekey(
        " set savekey $3032\n load a, b, c, d" +
        in_main_loop(" if z then a = a + 1 : b = b + 2 : c = c + 3 : d = d + 4 : save a, b, c, d\n z = 0"));
    const auto after = [](int saves) { return std::vector{saves, 2 * saves, 3 * saves, 4 * saves}; };
    // Each round goes on from the last cut that kept the old values, and saves once more.
    for (int saves = 0; saves < 4; ++saves) {
        const std::vector<emu::SavedState> cuts = cut_everywhere(program);
        EXPECT_GE(cuts.size(), 5U);
        emu::SavedState torn;
        for (const emu::SavedState& cut : cuts) {
            program.console.restore(cut);
            program.run_frames(3);
            EXPECT_THAT(values_of(program, "abcd"), AnyOf(after(saves), after(saves + 1)));
            if (values_of(program, "abcd") == after(saves)) torn = program.console.save();
        }
        EXPECT_EQ(values_of(program, "abcd"), after(saves + 1));
        program.console.restore(torn);
        obey(program, 1);
        restart(program);
        EXPECT_EQ(values_of(program, "abcd"), after(saves + 1));
    }
}

TEST(Saves, WorkFromDeepCallsAndSpareTheProgramsTemps) {
    RunningProgram program = with_savekey(
        " set savekey $3000\n load a" + in_main_loop(" if z then temp5 = 6 : call outer(9) : b = temp5\n z = 0") +
        " sub outer(n)\n call inner\n c = n\n endsub\n sub inner\n a = 7 : save a : d = 1\n endsub\n");
    obey(program, 1);
    EXPECT_THAT(values_of(program, "bcd"), ElementsAre(6, 9, 1));
    restart(program);
    EXPECT_EQ(program.get("a"), 7);
}

TEST(Saves, CostNothingUnlessUsedAndReserveNoWord) {
    const std::string plain =
        " dim savekey = a\n gosub save\n load = 1\nmain\n drawscreen\n goto main\nsave savekey = 2 : return\n";
    const std::string text = " dim load = b\n" + plain;
    EXPECT_EQ(compile_text(" set savekey $3000\n" + text).rom, compile_text(text).rom);
    RunningProgram program(" set savekey $3000\n" + text);
    program.run_frames(1);
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(2, 1));
}

TEST(Saves, Mistakes) {
    const std::string set = " set savekey $3000\n";
    expect_only({
        {" set savekey $8000", "1:14:", "no address $8000"},
        {" set savekey -1", "1:14:", "no address -1"},
        {" set savekey", "1:6:", "needs one address"},
        {" set savekey $7FF8\n save a", "1:14:", "past the SaveKey's end"},
        {set + set, "2:6:", "set already"},
        {" save a", "1:2:", "set savekey"},
        {set + " save a b", "2:9:", "`,`"},
        {set + " save a,", "2:9:", "a variable"},
        {set + " save nothing", "2:7:", "no variable"},
        {set + " save 5", "2:7:", "not a variable"},
        {set + " load COLUBK", "2:7:", "not in RAM"},
        {set + " save temp1", "2:7:", "themselves"},
        {set + " save a{1}", "2:7:", "all of `a`"},
        {set + " var hp[3]\n save hp[x]", "3:7:", "all of `hp`"},
        {set + " save a : save b : save c : save d : save e : save f : save g : save h\n save i", "3:2:", "at most 8"},
        {set + " goto main\n vblank\n if a then save a\n return", "4:12:", "`vblank`"},
        {set + " save a\n load b", "slip 3:2:", "no `save` names"},
        {set + " a = keypad1key", "2:6:", "right port"},
    });
}

}  // namespace
}  // namespace woodgrain
