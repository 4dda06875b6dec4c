// What each subcommand writes, and that a slip in a file's name loses nothing.
#include <map>

#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

class Files : public Workshop {
protected:
    void SetUp() override {
        Workshop::SetUp();
        save("walk.bas", walk_game);
        save("rom.asm", " processor 6502\n org $F000\n include \"PART.asm\"\nlast .byte SIZE\n");
        save("part.asm", " nop\n");
    }

    // Gives the message, and fails the test if any file has changed.
    std::string refuse(int status, const std::string& arguments) const {
        const auto before = contents();
        std::string message = fail_with(status, arguments);
        EXPECT_EQ(contents(), before) << arguments;
        return message;
    }

private:
    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> all;
        for (const std::string& name : files()) all[name] = load(name);
        return all;
    }
};

TEST_F(Files, BuildWritesFourAndSaysWhatRoomIsLeft) {
    save("out/.keep", "");
    EXPECT_THAT(succeed("build walk.bas -o out/v1.a26"), testing::MatchesRegex("[0-9]+ bytes of ROM space left\n"));
    EXPECT_THAT(files(), ElementsAre("out/.keep", "out/v1.a26", "out/v1.asm", "out/v1.lst", "out/v1.sym", "part.asm",
                                     "rom.asm", "walk.bas"));
    succeed("asm out/v1.asm -f3 -oagain.bin");
    EXPECT_EQ(load("again.bin"), load("out/v1.a26"));
}

TEST_F(Files, TheSymbolFileGivesAnAddressItsBestNameFirst) {
    edit("walk.bas", "main\n", " const colour = $D4\nmain\n");
    succeed("build walk.bas");
    const std::string symbols = load("walk.sym");
    const auto first_name = [&](const std::string& address) {
        const std::size_t start = symbols.rfind('\n', symbols.find(" " + address + " ")) + 1;
        return symbols.substr(start, symbols.find(' ', start) - start);
    };
    EXPECT_EQ(first_name("00d4"), "steps");
    EXPECT_EQ(first_name("00d5"), "b");
}

TEST_F(Files, BuildWritesNothingBesideADevice) {
    std::filesystem::create_symlink("/dev/null", path_of("sink"));
    succeed("build walk.bas -o sink");
    EXPECT_THAT(files(), ElementsAre("part.asm", "rom.asm", "sink", "walk.bas"));
}

TEST_F(Files, AsmTakesDasmsFlags) {
    succeed("asm rom.asm -DSIZE=7 -v0 -lrom.lst -srom.sym");
    EXPECT_EQ(load("a.out"), std::string("\x00\xF0\xEA\x07", 4));
    EXPECT_THAT(load("rom.lst"), HasSubstr("nop"));
    EXPECT_THAT(load("rom.sym"), ContainsRegex("last +f001"));
    EXPECT_THAT(refuse(1, "asm rom.asm"), HasSubstr("rom.asm:4:12: error: `SIZE` is not defined"));
}

TEST_F(Files, NoOutputReplacesAFileThatWasRead) {
    succeed("new hop");
    save("part.bas", "main\n drawscreen\n goto main\n inline PART.ASM\n");
    save("walk.wgtest", "game walk.bas\n");
    for (const char* arguments :
         {"build hop/hop.bas -o hop/hero.png", "asm rom.asm -DSIZE -lpart.asm", "asm rom.asm -orom.asm",
          "run part.bas --frames 1 --wav part.asm", "run hop/hop.wgtest --frames 1 --screenshot hop/hero.png",
          "run part.bas --frames 1 --gif ./part.bas", "run walk.wgtest --frames 1 --record walk.wgtest"}) {
        EXPECT_THAT(refuse(1, arguments + std::string(" --force")), HasSubstr("one of the inputs")) << arguments;
    }
}

TEST_F(Files, NoOutputIsNamedTwiceOrLikeASource) {
    save("walk.wgtest", "game walk.bas\n");
    save("other.bas", "mine");
    for (const char* arguments : {"build walk.bas -o other.bas", "build walk.bas -o walk.LST", "asm rom.asm -ox -l./x",
                                  "test --junit other.wgtest", "run walk.wgtest --frames 1 --gif new.bas"}) {
        refuse(2, arguments + std::string(" --force"));
    }
}

TEST_F(Files, AnOutputThatCannotBeWrittenIsNamedAsItWasTyped) {
    save("walk.wgtest", "game walk.bas\n");
    EXPECT_THAT(refuse(1, "build walk.bas -o no/walk.bin"),
                HasSubstr("no/walk.bin: error: cannot write this file: there is no folder no"));
    EXPECT_THAT(refuse(1, "asm rom.asm -DSIZE -sno/rom.sym"), HasSubstr("there is no folder no"));
    EXPECT_THAT(refuse(1, "test --junit ."), HasSubstr("it is a folder"));
}

TEST_F(Files, AMistakenInputGetsASuggestion) {
    save("hop/hop.bas", walk_game);
    save("walk.input", "1 -\n");
    save("notes", walk_game);
    EXPECT_THAT(refuse(1, "build walk"), HasSubstr("did you mean `walk.bas`?"));
    EXPECT_THAT(refuse(1, "profile hop/"), HasSubstr("did you mean `hop/hop.bas`?"));
    EXPECT_THAT(refuse(1, "asm ron.asm"), HasSubstr("did you mean `rom.asm`?"));
    EXPECT_THAT(refuse(1, "run walk.bas --frames 1 --input walk.inptu"), HasSubstr("did you mean `walk.input`?"));
    EXPECT_THAT(refuse(1, "build rom.asm -o x.bin"), HasSubstr("woodgrain asm"));
    EXPECT_THAT(refuse(1, "run notes --frames 1"), HasSubstr("must end in .bas"));
}

TEST_F(Files, APlayIsNotRecordedIfItsTestCouldNotNameTheGame) {
    save("\"walk.bas", walk_game);
    EXPECT_THAT(refuse(1, "run '\"walk.bas' --frames 1 --record play.wgtest"), HasSubstr("cannot spell"));
}

}  // namespace
}  // namespace woodgrain::cli
