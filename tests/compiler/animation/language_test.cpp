// What the random programs leave out: syntax, RAM, costs and the picture on the screen.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string pips = " sheet pips\n X.......\n\n XX......\n\n XXX.....\n\n XXXX....\nend\n";
const std::string counter = pips + " animation count of pips\n 0-3 move 1,0\nend\n";

std::string looping(const std::string& body) { return "main\n" + body + "\n drawscreen\n goto main\n"; }

// Its value in each frame.
std::vector<int> trace_of(const std::string& variable, int frames, const std::string& text,
                          const SiblingFiles& files = {}) {
    RunningProgram program(text, files);
    program.console.run_to_first_frame();
    std::vector<int> values;
    for (int frame = 0; frame < frames; ++frame, program.run_frames(1)) values.push_back(program.get(variable));
    return values;
}

int free_bytes(const std::string& text) { return RunningProgram(text).built.free_space.at(0).bytes; }

TEST(AnimationLanguage, WordsAreStillFreeAsNames) {
    const std::string text =
        " dim play = a\n dim sheet = b\n const stop = 2\n" +
        looping(" play = play + stop : sheet{0} = 1\n if play = 4 then animate\n sheet = 0\nanimate");
    EXPECT_THAT(trace_of("b", 3, text), ElementsAre(0, 1, 0));
}

TEST(AnimationLanguage, ThenAnimateIsAStatementUnlessThereIsSuchALabel) {
    const std::string text = counter + " dim animate = a\n actor banker on player0\n play banker count\n" +
                             looping(" animate = animate + 1\n if animate{0} then animate\n if a = 5 then stop banker");
    EXPECT_THAT(trace_of("player0x", 8, text), ElementsAre(1, 1, 2, 2, 3, 3, 3, 3));
}

TEST(AnimationLanguage, AnAnimationMayShareItsNameWithAKernelLabelOrAStatement) {
    for (const char* name : {"start", "game", "pop"}) {
        const std::string text =
            counter + fmt::format(" animation {0} of pips\n 3\nend\n actor me on player0\n play me order[0]\n", name) +
            looping(" animate : a = me.picture") + fmt::format(" data order\n {}\nend\n", name);
        EXPECT_THAT(trace_of("a", 1, text), ElementsAre(3)) << name;
    }
}

TEST(AnimationLanguage, ADefIsNotPastedIntoAProperty) {
    EXPECT_THAT(
        trace_of("a", 1,
                 counter + " def flip = b{0}\n def lay = c\n actor me on player0\n play me count : me.flipx = 1\n" +
                     looping(" a = me.flipx : animate")),
        ElementsAre(1));
}

TEST(AnimationLanguage, TakesConstantsCommentsAndEitherCase) {
    const std::string text =
        " const last = 2\n const pace = 2\n SHEET art\nxxxxxxxx ; top\n rem still 0\n /* and again */\n %00000001\n\n "
        "X.......\n\n\n XX......\nEND\n"
        " Animation go OF art Speed pace\n rem backwards\n last-0 MOVE -1, pace + 1 : rem up\nend\n Actor me On "
        "Player0\n Play me go\n" +
        looping(" Animate : a = me.Picture * 16 + player0height");
    EXPECT_THAT(trace_of("a", 6, text), ElementsAre(32, 32, 16, 16, 1, 1));
}

TEST(AnimationLanguage, FpsRoundsHalfUpForTheProgramsTv) {
    const auto moves_in_six_ticks = [](const std::string& setting, const std::string& rate) {
        return trace_of("player0x", 6,
                        setting + pips + " animation go of pips loop fps " + rate +
                            "\n 0 move 1,0\nend\n actor me on player0\n play me go\n" + looping(" animate"))
            .back();
    };
    EXPECT_EQ(moves_in_six_ticks("", "40"), 3);
    EXPECT_EQ(moves_in_six_ticks("", "200"), 6);
    EXPECT_EQ(moves_in_six_ticks("", "7.5"), 1);
    EXPECT_EQ(moves_in_six_ticks(" set tv pal\n", "40"), 6);
}

TEST(AnimationLanguage, NumbersImportedAnimationsInTheOrderDeclared) {
    const std::string text = counter + " animations \"art/states.json\" of pips\n animation rest of pips\n 0\nend\n" +
                             looping(" a = hop * 16 + rest");
    EXPECT_THAT(trace_of("a", 1, text, {{"art/states.json", R"([{"name": "run"}, {"name": "hop"}])"}}),
                ElementsAre(0x23));
}

TEST(AnimationLanguage, PartsAfterAStatesFileGoToEachState) {
    const std::string text = " set kernel multisprite\n" + pips +
                             " animations \"states.json\" of pips part 8,0 plus 1 flipx part 0,9 plus 2\n"
                             " actor me on player1, player2, player3\n player1x = 40 : player1y = 50 : play me hop\n";
    RunningProgram program(text + looping(" animate"),
                           {{"states.json", R"([{"name": "run", "frames": [1]}, {"name": "hop", "frames": [2]}])"}});
    program.run_frames(2);
    EXPECT_EQ(program.get("player2x"), 48);
    EXPECT_EQ(program.get("NUSIZ2") & 8, 8);
    EXPECT_EQ(program.get("player3y"), 59);
    EXPECT_EQ(program.console.peek(
                  static_cast<emu::Address>(program.get("player3pointerlo") + 256 * program.get("player3pointerhi"))),
              0xF0);
}

TEST(AnimationLanguage, ABounceIsTheSameAsRowsOrSteered) {
    for (const auto& [declared, played] : {std::pair("bounce times 3", ""), std::pair("", "bounce times 3")}) {
        const std::string text = pips + fmt::format(
                                            " animation swing of pips {}\n 0-2 move 1,0\nend\n"
                                            " actor me on player0\n play me swing {}\n",
                                            declared, played);
        EXPECT_THAT(trace_of("a", 8, text + looping(" animate : a = player0x * 16 + me.step")),
                    ElementsAre(0x10, 0x21, 0x32, 0x21, 0x10, 0x21, 0x32, 0x32));
    }
}

TEST(AnimationLanguage, PlayReadsItsArgumentsBeforeItChangesTheActor) {
    const std::string text = counter +
                             " animation back of pips\n 3-0\nend\n actor me on player0\n play me count from 2\n" +
                             looping(
                                 " animate\n if me.animation = count then play me me.animation + 1 from me.step\n a = "
                                 "me.animation * 16 + me.step");
    EXPECT_THAT(trace_of("a", 3, text), ElementsAre(0x12, 0x12, 0x13));
}

TEST(AnimationLanguage, AVariableStepPastTheEndStandsForTheLast) {
    EXPECT_THAT(trace_of("a", 1,
                         counter + " actor me on player0\n b = 200 : play me count from b\n" +
                             looping(" a = me.step : animate")),
                ElementsAre(3));
}

TEST(AnimationLanguage, AnActorThatHasEndedIsStartedAgain) {
    const std::string text = counter + " actor me on player0\n" +
                             looping(" if !me.playing then b = count : play me b\n animate : a = me.step");
    EXPECT_THAT(trace_of("a", 6, text), ElementsAre(0, 1, 2, 3, 0, 1));
}

TEST(AnimationLanguage, ExactlyAPageOfStepsNeedsNoFurtherByte) {
    std::string text = pips + " animation tail of pips speed 64\n 0-2\nend\n animation lengthy of pips then tail\n";
    for (int line = 0; line < 63; ++line) text += " 0-3\n";
    text += "end\n actor me on player0 using y z\n b = lengthy : play me b from 250\n" +
            looping(" if a then play me b\n animate : a = me.animation : c = me.step");
    EXPECT_THAT(trace_of("c", 4, text), ElementsAre(250, 251, 0, 0));
}

TEST(ActorRam, SpareVariablesStayUntouchedAndZeroingResets) {
    const std::string text =
        counter + " actor me on player0 using w x y z\n z = 77 : play me count : me.flipx = 1\n" +
        looping(" b = b + 1\n if b = 3 then w = 0 : x = 0 : y = 0\n animate : a = z + me.step + me.playing + me.flipx");
    EXPECT_THAT(trace_of("a", 4, text), ElementsAre(79, 80, 77, 77));
}

TEST(ActorRam, OnlyTheActorThatUsesSpeedPaysForIt) {
    EXPECT_EQ(first_error(counter +
                          " actor me on player0 using a b c d\n actor you on player1 using e f g\n me.speed = 3 : play "
                          "me count : play you count\n" +
                          looping(" animate")),
              "");
}

TEST(ActorRam, FreeLettersAvoidAliasesIndexesAndAssembly) {
    const RunningProgram program(
        counter +
        " dim lives_left = z\n actor me on player0\n play me count\n lives_left = 3 : v[3] = 1\n asm\n inc x\nend\n" +
        looping(" animate"));
    EXPECT_EQ(program.address_of("wg_actor_me_step"), program.address_of("t"));
    EXPECT_EQ(program.address_of("wg_actor_me_clock"), program.address_of("u"));
}

TEST(ActorRam, FreeLettersAvoidWhatAssemblyReachesWithoutNamingIt) {
    const RunningProgram program(counter +
                                 " actor me on player0\n play me count\n asm\n sta q,x\n sta $E3\n lda (m),y\nend\n" +
                                 looping(" animate"));
    EXPECT_EQ(program.address_of("wg_actor_me_clock"), program.address_of("l"));
}

TEST(AnimationCost, WhatIsNeverPlayedOrIsRepeatedTakesNoRom) {
    const std::string game = " actor me on player0\n play me count\n" + looping(" animate");
    EXPECT_EQ(free_bytes(counter + looping("")), free_bytes(looping("")));
    EXPECT_EQ(
        free_bytes(counter + game +
                   " sheet spare\n X.X.X.X.\nend\n animation idle of spare bounce times 9 hold 0\n 0 move 0,5\nend\n"),
        free_bytes(counter + game));
}

TEST(AnimationCost, EachFeatureCostsOnlyWhenUsed) {
    const auto with = [](const std::string& line) {
        return free_bytes(counter + " actor me on player0\n play me count\n" + looping(" animate\n" + line));
    };
    const int plain = with("");
    for (const char* line : {" me.flipx = 1", " me.flipy = 1", " pause me", " me.speed = 2", " play me count bounce"})
        EXPECT_LE(with(line), plain - 10) << line;
    EXPECT_THAT(RunningProgram(counter + " actor me on player0\n play me count\n" + looping(" animate")).built.assembly,
                Not(HasSubstr("wg_actor_me_flags")));
}

TEST(AnimationCost, ADeclaredBounceOrReverseAddsOnlyRows) {
    const auto with = [](const std::string& options) {
        return free_bytes(pips + " animation go of pips loop " + options +
                          "\n 0-3\nend\n actor me on player0 using y z\n"
                          " play me go\n" +
                          looping(" animate"));
    };
    EXPECT_EQ(with("reverse"), with(""));
    EXPECT_GE(with("bounce"), with("") - 3 * 2);
}

TEST(AnimationCost, IsInTheReport) {
    const std::string text =
        counter + " actor me on player0 using x y z\n actor extra on player1\n play me count\n" + looping(" animate");
    const std::string report =
        compiler::compile("game.bas", {.read_file =
                                           [&](const std::string& path) {
                                               return path == "game.bas" ? std::optional(text) : std::nullopt;
                                           },
                                       .wants_report = true})
            .report;
    EXPECT_THAT(report, HasSubstr("1 animation played, in 4 rows of the step table; simple timing and a fixed route"));
    EXPECT_THAT(report, HasSubstr(" 4    pips: 4 of 4 pictures used"));
    EXPECT_THAT(report, testing::ContainsRegex(" 4    step_[a-z_]+\n"));
    EXPECT_THAT(report, HasSubstr(" 2    me: in x y\n"));
    EXPECT_THAT(report, HasSubstr("  y  actor me (clock)\n"));
    EXPECT_THAT(report, HasSubstr("never plays"));
}

// Reading across that line reads the chip's registers too, which would move the fetcher that sets the pointers.
TEST(AnimationTables, NeverLeadOutOfTheFirstPageOfADpcPlusBank) {
    std::string text = " set kernel DPC+\n" + pips + " animation lengthy of pips\n";
    for (int line = 0; line < 30; ++line) text += " 0-3\n";
    const RunningProgram program(text + "end\n actor me on player1\n goto main bank2\n bank 2\n" +
                                 looping(" play me lengthy : animate"));
    int tables = 0;
    for (const compiler::RomRange& range : program.built.ranges) {
        if (!range.name.starts_with("wg_animation_step")) continue;
        ++tables;
        EXPECT_GT(range.address & 0xFFF, 0x100) << range.name;
    }
    EXPECT_GT(tables, 0);
}

TEST(AnimationTables, MayOutgrowABank) {
    constexpr int animations = 12;
    constexpr int steps = 200;
    std::mt19937 random(1);
    std::vector<std::pair<int, int>> moves;
    std::string declarations = pips + " actor me on player0\n";
    for (int animation = 0; animation < animations; ++animation) {
        declarations += fmt::format(" animation run{} of pips\n", animation);
        for (int step = 0; step < steps; ++step) {
            const auto [dx, dy] = moves.emplace_back(random() % 256, random() % 256);
            declarations += fmt::format(" {} move {},{}\n", step % 4, dx, dy);
        }
        declarations += "end\n";
    }
    for (const std::string start : {" set romsize 16k\n", " set romsize 16k\n goto main bank2\n bank 2\n"}) {
        RunningProgram program(start + declarations +
                               looping(" me.x = 0 : me.y = 0 : play me a restart from b : animate\n"
                                       " c = me.x : d = me.y : e = me.picture : me.x = 20 : me.y = 20"));
        for (int animation = 0; animation < animations; ++animation) {
            const int step = animation * 37 % steps;
            program.run_frames(1);
            program.set("a", animation);
            program.set("b", step);
            program.run_frames(1);
            EXPECT_EQ(std::pair(program.get("c"), program.get("d")), moves[animation * steps + step]) << start;
            EXPECT_EQ(program.get("e"), step % 4);
        }
    }
}

TEST(AnimationStack, HandlersRunTwoGosubsDeepFromAnyBank) {
    RunningProgram program(" set romsize 8k\n" + counter +
                           " actor me on player0\n when me step gosub noted\n play me count\n" + looping(" animate") +
                           " bank 2\nnoted\n asm\n tsx\n stx a\nend\n return\n");
    program.run_frames(1);
    EXPECT_GE(program.get("a"), 0xFF - 4);
}

TEST(AnimationPicture, ShowsJustAsAPlayerBlockWouldInEveryKernel) {
    for (const std::string setting : {"", " set kernel multisprite\n",
                                      " set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n player0color:\n "
                                      "$1E,$1E,$1E\nend\n player1color:\n $1E,$1E,$1E\nend\n"}) {
        const bool is_top_first = setting.find("DPC+") != std::string::npos;
        const std::string rows =
            is_top_first ? " %11000000\n %01110000\n %00000001\n" : " %00000001\n %01110000\n %11000000\n";
        const std::string place = " player0x = 40 : player0y = 30 : player1x = 90 : player1y = 60\n";
        const std::string colours = setting.find("multi") != std::string::npos ? " COLUP0 = $1E : _COLUP1 = $1E\n"
                                                                               : " COLUP0 = $1E : COLUP1 = $1E\n";
        RunningProgram plain(fmt::format("{0} player0:\n{1}end\n player1:\n{1}end\n", setting, rows) + place +
                             looping(colours));
        RunningProgram animated(setting +
                                " sheet art\n XX......\n .XXX....\n .......X\nend\n animation still of art\n 0\nend\n "
                                "actor me on player0\n actor you on player1\n"
                                " play me still : play you still\n" +
                                place + looping(colours + " animate"));
        plain.run_frames(8);
        animated.run_frames(8);
        EXPECT_TRUE(plain.box_of(0x1E).has_value()) << setting;
        EXPECT_TRUE(std::ranges::equal(plain.console.pixels(), animated.console.pixels())) << setting;
    }
}

}  // namespace
}  // namespace woodgrain
