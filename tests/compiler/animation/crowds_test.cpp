// What the random programs leave out of arrays, turns, hiding and slow motion.
#include <gmock/gmock.h>

#include "tests/compiler/animation/stages.h"
#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

using testing::Each;
using testing::ElementsAre;

const std::string blocks =
    " sheet blocks\n XXXX....\n XXXX....\n\n XX......\n XX......\nend\n"
    " animation wide of blocks loop\n 0\nend\n animation narrow of blocks loop\n 1\nend\n"
    " animation drift of blocks loop\n 0 move 1,0\nend\n animation blink of blocks\n 0 speed 200 box 4,0,2,2\n 1 speed "
    "3\nend\n";

// The width of what the sprite shows in each of the next frames.
std::vector<int> widths(RunningProgram& program, int sprite, int frames) {
    std::vector<int> found;
    for (int frame = 0; frame < frames; ++frame) {
        program.run_frames(1);
        found.push_back(program.box_of(Stage::colour_of(sprite)).value_or(Box{}).width);
    }
    return found;
}

RunningProgram settled(const std::string& text) {
    RunningProgram program(text);
    program.run_frames(3);
    return program;
}

RunningProgram after_setup(const std::string& setup, const std::string& routines = "") {
    return settled(all_stages()[0].program(blocks + setup, "") + routines);
}

TEST(ActorArrays, HaveALength) {
    RunningProgram program = after_setup(
        " for i = 0 to bat_length - 1 : a = a + 1 : next\n"
        " const flock = 3\n actor bat[flock] on player1");
    EXPECT_EQ(program.get("a"), 3);
}

TEST(ActorTurns, ThoseThatAreShownGetAFrameEach) {
    for (const Stage& stage : all_stages()) {
        RunningProgram program =
            settled(stage.program(blocks + " actor bat[3] on player1\n for i = 0 to 2\n bat[i].x = 30 + i * 20 : "
                                           "bat[i].y = 40 : play bat[i] wide\n next",
                                  " for i = 0 to 2 : bat[i].shown = !a{i} : next\n if !b then animate"));
        const auto places_in_six_frames = [&] {
            std::multiset<int> places;
            program.run_frames(2);
            for (int frame = 0; frame < 6; ++frame, program.run_frames(1)) {
                if (program.box_of(Stage::colour_of(1))) places.insert(program.get("player1x"));
            }
            return places;
        };
        EXPECT_THAT(places_in_six_frames(), ElementsAre(30, 30, 50, 50, 70, 70));
        program.set("a", 2);
        program.set("b", 1);  // the turns go on without `animate`
        EXPECT_THAT(places_in_six_frames(), ElementsAre(30, 30, 30, 70, 70, 70));
        program.set("a", 7);
        EXPECT_THAT(places_in_six_frames(), ElementsAre());
    }
}

TEST(ActorTurns, AllTickAndEachShowsItsOwnPictureInItsOwnPlace) {
    for (const Stage& stage : all_stages()) {
        RunningProgram program = settled(stage.program(
            blocks + " actor bat[3] on player0-1\n for i = 0 to 2 : bat[i].x = 40 : bat[i].y = 20 + i * 20 : next\n"
                     " play bat[0] wide : play bat[1] narrow : play bat[2] drift",
            " animate : a = a + 1 : b = bat[2].x - a"));
        std::map<int, std::vector<Box>> by_row;
        for (int frame = 0; frame < 6; ++frame, program.run_frames(1)) {
            for (const int sprite : {0, 1}) {
                const Box box = program.box_of(Stage::colour_of(sprite)).value_or(Box{});
                by_row[box.top].push_back(box);
            }
        }
        EXPECT_EQ(program.get("b"), 40);
        ASSERT_EQ(by_row.size(), 3U);
        const std::vector<Box>& middle = std::next(by_row.begin())->second;
        EXPECT_EQ(middle.size(), 4U);
        EXPECT_EQ(middle[0].width, 2);
        EXPECT_THAT(middle, Each(middle[0]));
    }
}

TEST(ActorHiding, TakesEffectWithoutATickAndKeepsThePlace) {
    for (const Stage& stage : all_stages()) {
        RunningProgram program =
            settled(stage.program(blocks + " actor bat[2] on player0-1\n for i = 0 to 1 : bat[i].x = 30 + i * 40 : "
                                           "bat[i].y = 40 : play bat[i] drift : next",
                                  " if !b then animate\n if a then hide bat[c] else show bat[c]\n d = bat[c].shown : e "
                                  "= player0y + player1y"));
        for (const int member : {0, 1}) {
            program.set("c", member);
            program.set("b", member);
            program.set("a", 1);
            program.run_frames(2);
            EXPECT_THAT(widths(program, member, 2), Each(0));
            EXPECT_THAT(widths(program, 1 - member, 2), Each(4));
            EXPECT_EQ(program.get("d"), 0);
            EXPECT_EQ(program.get("e"), 80);
            program.set("a", 0);
            program.run_frames(2);
            EXPECT_THAT(widths(program, member, 2), Each(4));
        }
    }
}

TEST(ActorHiding, MakesNoOtherSpriteFlicker) {
    for (const Stage& stage : all_stages()) {
        if (stage.sprite_count == 2) continue;
        RunningProgram program =
            settled(stage.program(blocks + " actor bat[2] on player1-2\n for i = 0 to 1 : bat[i].x = 50 : bat[i].y = "
                                           "40 : play bat[i] wide : next\n hide bat[0]",
                                  " animate"));
        program.run_frames(12);
        EXPECT_THAT(widths(program, 2, 4), Each(4));
    }
}

TEST(ActorHiding, IsNotSeenByCodeInTheVerticalBlank) {
    RunningProgram program =
        after_setup(" actor me on player0\n me.x = 30 : me.y = 40 : play me wide : hide me",
                    " vblank\n animate : me.y = me.y + 1 : a = a + 1 : b = player0y - a\n return\n");
    EXPECT_THAT(widths(program, 0, 3), Each(0));
    EXPECT_EQ(program.get("b"), 40);
}

TEST(ActorHiding, OutlastsPlayEvenWithEveryFlagInUse) {
    const RunningProgram program = after_setup(
        " actor me on player0\n hide me : me.flipx = 1 : me.flipy = 1 : pause me : play me blink bounce times 2\n"
        " animate : a = me.shown : show me : b = me.shown + me.flipx + me.flipy");
    EXPECT_EQ(program.get("a"), 0);
    EXPECT_EQ(program.get("b"), 3);
}

TEST(ActorArray, AProgramsOwnPictureIsDrawnOverOnTheNextTick) {
    RunningProgram program = settled(all_stages()[0].program(
        blocks + " actor bat[2] on player0-1\n bat[0].x = 30 : bat[0].y = 40 : play bat[0] blink",
        " player0:\n %11111111\nend\n animate"));
    EXPECT_THAT(widths(program, 0, 3), Each(4));
}

TEST(ActorArray, AnIndexIsWorkedOutOnce) {
    const RunningProgram program = after_setup(
        " actor bat[2] on player0-1\n when bat done call gone\n play bat[next_one()] blink speed 1 from 1 : "
        "bat[next_one()].flipx = 1\n"
        " b = bat[next_one()].playing : hide bat[next_one()] : bat[next_one()].slow = 1\n for i = 1 to 3 : animate : "
        "next : stop bat[next_one()]",
        " function next_one()\n a = a + 1\n return a & 1\nend\n sub gone\n c = bat.which + 10\n endsub\n");
    EXPECT_EQ(program.get("a"), 6);
    EXPECT_EQ(program.get("b"), 1);
    EXPECT_EQ(program.get("c"), 11);
}

TEST(ActorArray, AMemberMayBeAMacrosArgument) {
    const RunningProgram program = after_setup(
        " actor bat[2] on player0-1\n macro launch who\n play who drift : who.flipx = 1 : who.x = 50\nend\n"
        " i = 0 : callmacro launch bat[i+1]\n animate");
    EXPECT_EQ(program.get("player1x"), 49);
}

TEST(ActorContact, LeavesTheProgramsTempsAlone) {
    const RunningProgram program = after_setup(
        " actor bat[2] on player0-1\n play bat[0] blink : play bat[1] wide : animate\n bat[1].x = bat[0].x + 5\n"
        " for temp1 = 0 to 1 : for temp4 = 0 to 1\n a = a * 2 + hits(bat[temp1], bat[temp4])\n next : next");
    EXPECT_EQ(program.get("a"), 0b0100);
}

TEST(StepSound, IsPlayedAsItsStepIsEntered) {
    RunningProgram program(all_stages()[0].program(
        blocks + " sound low\n 4, 20, 3\nend\n sound high\n 4, 5, 9\nend\n"
                 " animation stamp of blocks speed 2 loop\n 0 sound low move 1,0\n 1\n 0 sound high move 2,0\nend\n"
                 " actor bat[2] on player0-1\n play bat[1] stamp",
        " animate"));
    program.console.run_to_first_frame();
    std::vector<int> volumes;
    for (int frame = 0; frame < 6; ++frame, program.run_frames(1))
        volumes.push_back(program.console.last_written(program.address_of("AUDV1")));
    EXPECT_THAT(volumes, ElementsAre(3, 0, 0, 0, 9, 0));
    EXPECT_EQ(program.get("player1x"), 4);
}

TEST(ActorSlowMotion, AStepMayLastLongerThanAByteCounts) {
    for (const int slow : {0, 1, 2, 51, 255}) {
        RunningProgram program(all_stages()[0].program(
            blocks + fmt::format(" actor me on player0\n me.slow = {} : play me blink\n", slow) +
                " while me.playing\n animate : a = a + 1\n if a = 0 then b = b + 1\n if (a & 7) = 0 then c = c + 1\n "
                "if c = 64 then c = 0 : drawscreen\n wend\n d = 1",
            ""));
        for (int frame = 0; frame < 200 && (frame == 0 || program.get("d") == 0); ++frame) program.run_frames(1);
        EXPECT_EQ(program.get("a") + 256 * program.get("b"), 203 * std::max(slow, 1));
    }
}

TEST(ActorRam, NoActorPaysForWhatOnlyAnotherUses) {
    for (const std::string use : {"me.flipx = 1", "me.flipy = 1", "pause me", "hide me", "me.slow = 2", "play me blink",
                                  "play me wide bounce", "when me step gosub main"}) {
        EXPECT_EQ(
            first_error(all_stages()[0].program(
                blocks + " actor me on player0\n actor you on player1 using y z\n play me wide : play you drift\n " +
                    use,
                " animate")),
            "")
            << use;
    }
}

TEST(ActorRam, ALargeArrayGoesToTheCartridge) {
    for (const std::string start : {" set romsize 8kSC\n", " set kernel DPC+\n"}) {
        RunningProgram program(start + blocks +
                               " actor bat[16] on player1\n when bat done gosub gone\n for i = 0 to 15\n bat[i].x = i "
                               ": bat[i].flipx = i & 1 : play bat[i] drift times 2\n drawscreen\n next\n"
                               " hide bat[3]\n for i = 1 to 3 : animate : drawscreen : next\n a = bat[14].x : b = "
                               "bat[15].x : c = bat[3].shown\n"
                               "main\n drawscreen\n goto main\ngone\n d = d + bat.which : return\n");
        program.run_frames(24);
        EXPECT_THAT((std::vector{program.get("a"), program.get("b"), program.get("c"), program.get("d")}),
                    ElementsAre(16, 13, 0, 120))
            << start;
    }
}

TEST(Joysticks, AnIndexChoosesThePlayer) {
    const std::vector<std::string> controls{"up", "down", "left", "right", "fire"};
    std::string body = " a = 0 : for n = 0 to 1\n";
    for (const std::string& control : controls) {
        body += fmt::format(
            " if n then b = joy1{0} else b = joy0{0}\n if joy[n].{0} <> b then a = 1\n if joy[n].{0} then c[n] = c[n] "
            "+ 1\n",
            control);
    }
    RunningProgram program =
        settled(all_stages()[0].program("", " c = 0 : d = 0\n" + body + " next\n e = joy[1].fire"));
    emu::Controls held;
    held.joysticks[0].up = held.joysticks[0].left = held.joysticks[1].down = held.joysticks[1].right =
        held.joysticks[1].fire = true;
    program.console.set_controls(held);
    program.run_frames(2);
    EXPECT_THAT((std::vector{program.get("a"), program.get("c"), program.get("d"), program.get("e")}),
                ElementsAre(0, 2, 3, 1));
}

}  // namespace
}  // namespace woodgrain
