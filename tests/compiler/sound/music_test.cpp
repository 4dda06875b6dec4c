#include <fmt/core.h>

#include <random>

#include "tests/compiler/sound/listening.h"

namespace woodgrain {
namespace {

using testing::HasSubstr;

// At tempo 900 a crotchet is 4 frames.
const std::string bell_and_pipe = " instrument bell tone 12 volume 12 9 6\n instrument pipe tone 4 volume 5\n";
const std::string duet = bell_and_pipe +
                         " music duet tempo 900 loop\n voice 0 pipe\n B4:4 -:8 E5:8\n voice 1 bell\n A3:2\nend\n"
                         " sound tick\n 8, 2, 3 for 2\nend\n";

std::array<Heard, 2> listen_to_tune(const std::string& tune, int frames) {
    return listen(bell_and_pipe + " music tune " + tune + "\nend" + looping(" if z = 1 then play tune"), frames);
}

TEST(Music, NotesHaveTheirLengthsAndEnvelopes) {
    const auto heard = listen_to_tune("tempo 900\n voice 0 bell\n A3:4 A3:8 -:8 | A3:4., A3:4+16\n A3:16", 22);
    EXPECT_EQ(volumes_of(heard[0]), "C966C900C96666C9666C00");
    EXPECT_EQ(heard[1], Heard(22));
}

TEST(Music, NotesGetTheNearestPitch) {
    // Tone 4 is 15,700 Hz over AUDF + 1, and tone 12 a third of that.
    const auto heard =
        listen_to_tune("tempo 900\n voice 0 pipe\n B4:16 c#5:16 Db5:16 A5:16\n voice 0 bell\n A4:16 C0:16", 6);
    EXPECT_EQ(heard[0], (Heard{{4, 31, 5}, {4, 27, 5}, {4, 27, 5}, {4, 17, 5}, {12, 11, 12}, {12, 31, 12}}));
}

TEST(Music, KeepsItsTempoOnEitherTv) {
    for (const auto& [tv, rate] : {std::pair("ntsc", 60), {"pal", 50}}) {
        // Each pass is a beat, and none is a whole number of frames.
        const std::string text =
            fmt::format(" set tv {}\n{} music tune tempo 540 loop\n voice 0 bell\n A3:4\nend", tv, bell_and_pipe);
        const std::string volumes = volumes_of(listen(text + looping(" if z = 1 then play tune"), 3 * rate)[0]);
        EXPECT_EQ(std::ranges::count(volumes, 'C'), 27) << tv;
    }
}

TEST(Music, RunsOnUnderASoundAndIsHeardAgainInMidNote) {
    const auto heard = listen(duet + looping(" if z = 1 then play duet\n if z = 8 then play tick"), 12);
    EXPECT_EQ(volumes_of(heard[0]), "555500555555");
    EXPECT_EQ(volumes_of(heard[1]), "C96666633966");
    EXPECT_EQ(heard[1][9], (Voice{12, 23, 9}));
}

TEST(Music, StopLeavesASoundAlone) {
    const auto heard =
        listen(duet + looping(" if z = 1 then play duet\n if z = 2 then play tick\n if z = 3 then stop duet"), 5);
    EXPECT_EQ(volumes_of(heard[0]), "55000");
    EXPECT_EQ(volumes_of(heard[1]), "C3300");
}

TEST(Music, ATuneReplacesAnotherAndLeavesItsUnusedVoiceAlone) {
    RunningProgram program(duet + " music solo tempo 900\n voice 0 bell\n A3:4\nend" +
                           looping(" if z = 1 then play duet\n if z = 3 then play solo\n if z = 5 then AUDV1 = 7\n"
                                   " a = a + duet.playing : b = b + solo.playing"));
    const auto heard = listen(program, 9);
    EXPECT_EQ(volumes_of(heard[0]), "55C966000");
    EXPECT_EQ(volumes_of(heard[1]), "C90077777");
    EXPECT_EQ(values_of(program, "ab"), (std::vector{2, 5}));
}

TEST(Music, PlaysInEveryKernelAndBank) {
    const std::string loop = looping(" if z = 1 then play duet\n if z = 8 then gosub far");
    const std::string far = "far\n play tick\n return\n";
    const std::vector<std::string> programs{
        " set kernel multisprite\n" + duet + loop + far,
        " set kernel DPC+\n" + duet + " goto go bank2\n bank 2\ngo" + loop + " bank 3\n" + far,
        " set romsize 16kSC\n" + loop + " bank 2\n" + duet + " bank 3\n" + far,
        " set romsize 64k\n" + duet + " goto go bank9\n bank 9\ngo" + loop + " bank 12\n" + far,
    };
    for (const std::string& text : programs) {
        RunningProgram program(text);
        const auto heard = listen(program, 14);
        EXPECT_THAT(volumes_of(heard[1]), HasSubstr("C96666633966")) << text;
        EXPECT_EQ(program.console.scanlines(), 262) << text;
    }
}

// Appends a voice's notes to `text`, and gives the volumes that they must have.
std::string add_random_voice(std::mt19937& random, int voice, std::size_t frames, std::string& text) {
    std::string volumes;
    while (volumes.size() < frames) {
        const bool is_bell = random() % 2 == 0;
        const bool is_rest = random() % 8 == 0;
        const std::size_t length = volumes.size() + 1 == frames ? 1 : 1 + random() % 2;
        const std::string name = is_rest ? "-" : fmt::format("{}{}", "ABCDEFG"[random() % 7], is_bell ? 4 : 5);
        text += fmt::format(" voice {} {} {}:{}\n", voice, is_bell ? "bell" : "pipe", name, 16 / length);
        volumes += std::string(is_rest ? "00" : is_bell ? "C9" : "55").substr(0, length);
    }
    return volumes;
}

TEST(Music, RandomTunesOfAnyLengthPlayAsWritten) {
    std::mt19937 random(15);
    for (const std::size_t frames : {7U, 170U, 300U}) {
        std::string text = "tempo 900 loop\n";
        const std::string first = add_random_voice(random, 0, frames, text);
        const std::string second = add_random_voice(random, 1, frames, text);
        const auto heard = listen_to_tune(text, static_cast<int>(frames) + 5);
        EXPECT_EQ(volumes_of(heard[0]), first + first.substr(0, 5));
        EXPECT_EQ(volumes_of(heard[1]), second + second.substr(0, 5));
    }
}

TEST(Music, TunesInDifferentBanksTakeTurns) {
    const std::string text =
        " set romsize 16k\n" + duet +
        looping(" if z = 1 || z = 6 then play duet\n if z = 3 then play solo\n if z = 4 then stop duet") +
        " bank 3\n music solo tempo 900\n voice 0 bell\n A3:4\nend\n";
    EXPECT_EQ(volumes_of(listen(text, 8)[0]), "55C96555");
}

TEST(Music, TheReportListsCostsAndNotesThatAreFarOut) {
    const std::string report =
        report_of(duet + " music low\n voice 0 pipe\n B4:4 A4:4\nend" + looping(" play duet : play tick"));
    EXPECT_THAT(report, HasSubstr("the players have 6 bytes of RAM\n      6    sound tick: 2 frames\n"));
    EXPECT_THAT(
        report,
        HasSubstr("music low: 60 frames; never played\n             A4 in tone 4 is 189 cents sharp (line 14)\n"));
    EXPECT_THAT(report, testing::Not(HasSubstr("B4 in")));
}

TEST(Music, ThePlayersKeepWithinTheirBytes) {
    const auto cost = [](const std::string& plays) {
        return compile_text(looping("")).free_space[0].bytes - compile_text(duet + looping(plays)).free_space[0].bytes;
    };
    EXPECT_LE(cost(" play tick"), 100);
    EXPECT_LE(cost(" play tick : play duet"), 300);
    EXPECT_THAT(report_of(duet + looping(" play tick")), HasSubstr("2 bytes of RAM"));
}

}  // namespace
}  // namespace woodgrain
