// No command replaces a file that a person made, or leaves litter, or lets a file's bytes command the terminal.
#include <fmt/core.h>

#include <array>

#include "tests/apps/cli/workshop.h"
#include "tools/media/png.h"

namespace woodgrain::cli {
namespace {

// Each ends where the output's name goes.
constexpr std::array writing_commands{"build walk.bas -o ",
                                      "asm rom.asm -f3 -o",
                                      "asm rom.asm -l",
                                      "asm rom.asm -s",
                                      "test walk.wgtest --junit ",
                                      "run walk.bas --frames 1 --gif ",
                                      "run walk.bas --frames 1 --wav ",
                                      "run walk.bas --frames 1 --screenshot "};

class OwnFiles : public Workshop {
protected:
    void SetUp() override {
        Workshop::SetUp();
        save("walk.bas", walk_game);
        save("walk.wgtest", "game walk.bas\n1 expect a = 0\n");
        save("rom.asm", " processor 6502\n org $F000\n lda #0\n rts\n");
        save("notes", "To do\n");
        save("art", tools::encode_png({.width = 1, .height = 1, .pixels = {0}, .palette = {tools::Rgb{}}}));
    }

    void expect_kept(const std::string& name, const std::string& arguments) const {
        const std::string before = load(name);
        EXPECT_THAT(fail_with(1, arguments), HasSubstr("so it is kept")) << arguments;
        EXPECT_EQ(load(name), before) << arguments;
    }

    // Plays in a window that shows nowhere, and runs `meanwhile` once a frame has been traced.
    Outcome play_and(const std::string& options, const std::string& meanwhile) const {
        return shell(fmt::format(
            "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy \"$woodgrain\" run walk.bas --trace a {} >../trace &\n"
            "until grep -qs ^1, ../trace; do kill -0 $! || exit; sleep 0.05; done\n{}\nwait $!",
            options, meanwhile));
    }
};

TEST_F(OwnFiles, NoOptionReplacesNotesOrArt) {
    for (const std::string command : writing_commands) {
        for (const char* name : {"notes", "art"}) expect_kept(name, command + name);
    }
}

TEST_F(OwnFiles, EachOptionReplacesItsOwnOutputAndAnEmptyFile) {
    for (const std::string command : writing_commands) {
        save("output", "");
        succeed(command + "output");
        succeed(command + "output");
    }
}

TEST_F(OwnFiles, ForceReplacesWhatWouldBeKept) {
    succeed("run walk.bas --frames 1 --force --wav notes --record walk.wgtest");
    EXPECT_THAT(load("notes"), testing::StartsWith("RIFF"));
    EXPECT_THAT(load("walk.wgtest"), HasSubstr("snapshot end"));
}

TEST_F(OwnFiles, AFileOfTheRightTypeIsKeptIfItsFormIsNotOurs) {
    succeed("run walk.bas --frames 1 --wav song.wav --gif clip.gif");
    save("song.wav", load("song.wav").replace(24, 2, "\x44\xAC"));  // 44,100 samples a second
    save("clip.gif", load("clip.gif").replace(6, 2, "\x20\x01"));
    save("map.xml", "<map><testsuites/></map>");
    expect_kept("song.wav", "run walk.bas --frames 1 --wav song.wav");
    save("title.bas", " screen title\n text \"HI\"\nend\n");
    expect_kept("clip.gif", "preview title.bas -o clip.gif");
    expect_kept("map.xml", "test --junit map.xml");
}

TEST_F(OwnFiles, ARecordingIsNeverReplacedAndThatIsSaidBeforeThePlay) {
    succeed("run walk.bas --frames 1 --record play.wgtest");
    expect_kept("play.wgtest", "run walk.bas --frames 10000000 --record play.wgtest");
    if (WOODGRAIN_HAS_WINDOW != 0) expect_kept("play.wgtest", "run walk.bas --record play.wgtest");
}

TEST_F(OwnFiles, HandWrittenAssemblyBesideTheRomIsKeptAndTheRomIsWritten) {
    save("walk.asm", "; mine\n rts\n");
    const Outcome build = woodgrain("build walk.bas");
    EXPECT_EQ(build.status, 0);
    EXPECT_THAT(build.err, HasSubstr("walk.asm: warning"));
    EXPECT_EQ(load("walk.asm"), "; mine\n rts\n");
    EXPECT_EQ(load("walk.bin").size(), 4096U);

    edit("walk.bas", " goto main\n", " goto main\n inline walk.asm\n");
    succeed("build walk.bas --force");
    EXPECT_EQ(load("walk.asm"), "; mine\n rts\n");
}

TEST_F(OwnFiles, WhatBatariBasicLeftIsReplaced) {
    const std::array names{"walk.bas.bin", "walk.bas.asm", "walk.bas.lst", "walk.bas.sym"};
    for (const char* name : names) save(name, "; old\n");
    succeed("build walk.bas -o walk.bas.bin");
    for (const char* name : names) EXPECT_NE(load(name), "; old\n") << name;
}

TEST_F(OwnFiles, ALinkIsJudgedByTheFileThatItLeadsTo) {
    for (const char* link : {"link.bin", "walk.lst", "walk.end.png", "frame-1.json"})
        std::filesystem::create_symlink("notes", path_of(link));
    edit("walk.wgtest", "1 expect a = 0", "1 snapshot end");
    expect_kept("notes", "build walk.bas -o link.bin");
    expect_kept("notes", "test --update");
    expect_kept("notes", "run walk.bas --frames 1 --dump .");

    std::filesystem::create_hard_link(path_of("notes"), path_of("walk.sym"));
    std::filesystem::create_symlink("elsewhere.bin", path_of("walk.bin"));
    succeed("build walk.bas");
    EXPECT_EQ(load("notes"), "To do\n");
    EXPECT_EQ(load("elsewhere.bin").size(), 4096U);
}

TEST_F(OwnFiles, RedirectedStandardOutputIsAddedTo) {
    succeed("asm rom.asm -s/dev/stdout >>notes");
    EXPECT_THAT(load("notes"), testing::StartsWith("To do\n--- Symbol List"));
}

TEST_F(OwnFiles, GeneratedAssemblyIsNeverTakenForAKernelFile) {
    save("startup.bas", walk_game);
    succeed("build startup.bas");
    const std::string first = load("startup.bin");
    EXPECT_EQ(woodgrain("build startup.bas").err, "");
    succeed("build walk.bas");
    EXPECT_EQ(load("startup.bin"), first);
    EXPECT_EQ(load("walk.bin"), first);
    succeed("test");
}

TEST_F(OwnFiles, ASignalWhileWritingLeavesNoTemporaryFile) {
    const std::vector<std::string> before = files();
    // The limit on a file's size raises a signal part-way through the first output.
    EXPECT_NE(shell("ulimit -c 0; ulimit -f 4; \"$woodgrain\" build walk.bas").status, 0);
    EXPECT_EQ(files(), before);
}

TEST_F(OwnFiles, ClosingTheTerminalSavesARecording) {
    if (WOODGRAIN_HAS_WINDOW == 0) GTEST_SKIP();
    EXPECT_EQ(play_and("--record play.wgtest", "kill -HUP $!").status, 0);
    succeed("test play.wgtest");
}

TEST_F(OwnFiles, ARecordingMakesWayForAFileSavedDuringThePlay) {
    if (WOODGRAIN_HAS_WINDOW == 0) GTEST_SKIP();
    EXPECT_THAT(play_and("--record play.wgtest", "echo mine >play.wgtest; kill $!").err, HasSubstr("play-1.wgtest"));
    EXPECT_EQ(load("play.wgtest"), "mine\n");
    succeed("test play-1.wgtest");
}

TEST_F(OwnFiles, NoControlCharacterReachesTheTerminal) {
    const std::string echo = " echo \"\x1b[2J\xC2\x9B\"\n";
    save("echo.asm", load("rom.asm") + echo);
    save("e\x1b.bas", "main\n a = 1 : rem \x1b[2J\n drawscreen\n goto main\n asm\n" + echo + "end\n");
    save("bad.bas", " goto nowhere : rem \x1b[2J\xC2\x9B\n");
    save("t\x1b.wgtest", "game walk.bas\n1 expect a = 0\n");
    for (const char* arguments : {"asm echo.asm", "build e?.bas --report", "profile e?.bas --frames 2", "build bad.bas",
                                  "test", "new t?.wgtest/x"}) {
        const Outcome outcome = woodgrain(arguments);
        EXPECT_THAT(outcome.out + outcome.err,
                    AllOf(HasSubstr("?"), testing::Not(HasSubstr("\x1b")), testing::Not(HasSubstr("\xC2\x9B"))))
            << arguments;
    }
}

}  // namespace
}  // namespace woodgrain::cli
