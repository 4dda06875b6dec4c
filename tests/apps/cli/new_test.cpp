#include <fmt/core.h>

#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

using testing::IsEmpty;

class NewCommand : public Workshop {};

struct StarterKernel {
    std::string name;
    std::size_t rom_size = 0;
    std::string selecting_line;
};

std::ostream& operator<<(std::ostream& stream, const StarterKernel& kernel) { return stream << kernel.name; }

class NewGame : public Workshop, public testing::WithParamInterface<StarterKernel> {
protected:
    void SetUp() override {
        Workshop::SetUp();
        succeed("new moth --kernel " + GetParam().name);
    }
};

INSTANTIATE_TEST_SUITE_P(EachKernel, NewGame,
                         testing::Values(StarterKernel{"standard", 4096, "set kernel_options"},
                                         StarterKernel{"multisprite", 4096, "set kernel multisprite"},
                                         StarterKernel{"dpc+", 32768, "set kernel DPC+"}));

TEST_P(NewGame, BuildsWithNoWarning) {
    EXPECT_THAT(files(), ElementsAre("moth/hero.png", "moth/moth.bas", "moth/moth.wgtest"));
    EXPECT_THAT(load("moth/moth.bas"), HasSubstr(GetParam().selecting_line));
    const Outcome built = woodgrain("build moth/moth.bas -o moth.bin");
    EXPECT_EQ(built.err, "");
    EXPECT_EQ(load("moth.bin").size(), GetParam().rom_size);
}

TEST_P(NewGame, PassesItsTestUntilItIsBroken) {
    succeed("test moth");
    edit("moth/moth.bas", "score + 10", "score + 20");
    EXPECT_THAT(fail_with(1, "test moth"), HasSubstr("expected score = 10, but score is 20"));
}

TEST_P(NewGame, IsAnimated) {
    succeed("run moth/moth.bas --frames 14 --dump . --at 4,14");
    EXPECT_NE(load("frame-4.png"), load("frame-14.png"));
}

TEST_F(NewCommand, NamesTheGameAfterTheLastFolder) {
    EXPECT_THAT(succeed("new 'games/Café #2/'"), HasSubstr(R"(woodgrain run "games/Café #2/Café #2.bas")"));
    succeed("test");
}

TEST_F(NewCommand, FillsAnEmptyFolder) {
    succeed("new .");
    EXPECT_THAT(files(), ElementsAre("hero.png", "work.bas", "work.wgtest"));
}

TEST_F(NewCommand, OverwritesNothing) {
    save("moth/moth.bas", "mine");
    save("notes", "mine too");
    EXPECT_THAT(fail_with(1, "new moth"), HasSubstr("moth: error: this exists already"));
    EXPECT_THAT(fail_with(1, "new notes"), HasSubstr("exists already"));
    EXPECT_THAT(fail_with(1, "new notes/moth"), HasSubstr("cannot make this folder"));
    EXPECT_THAT(files(), ElementsAre("moth/moth.bas", "notes"));
    EXPECT_EQ(load("moth/moth.bas"), "mine");
    EXPECT_EQ(load("notes"), "mine too");
}

TEST_F(NewCommand, RefusesWhatItCannotMake) {
    EXPECT_THAT(fail_with(2, "new moth --kernel pxe"), HasSubstr("multisprite"));
    for (const char* name : {"''", "'say \"hi\"'", "'two\nlines'", ".hidden", "./-o", "caf\xE9"}) {
        EXPECT_THAT(fail_with(2, fmt::format("new {}", name)), HasSubstr("name"));
    }
    EXPECT_THAT(fail_with(2, "new " + std::string(201, 'x')), HasSubstr("200 bytes"));
    EXPECT_THAT(files(), IsEmpty());
}

}  // namespace
}  // namespace woodgrain::cli
