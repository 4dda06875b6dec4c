// Lines of text, in screens and in the score's place.
#include <set>

#include "compiler/features/text/font.h"
#include "tests/compiler/text/looking.h"

namespace woodgrain {
namespace {

std::string on_screen(const std::string& parts) {
    return " screen card\n text \"TOP\"\n text " + parts + "\nend" + main_loop("drawscreen card");
}
std::string printed(const std::string& parts) { return " print " + parts + main_loop("drawscreen"); }

TEST(Font, NoTwoCharactersLookAlike) {
    std::set<compiler::text::Glyph> seen;
    for (const char character : "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 " + compiler::text::font_signs())
        EXPECT_TRUE(seen.insert(compiler::text::glyph_of(character).value()).second) << character;
}

TEST(Text, IsCentredInItsColour) {
    RunningProgram program(" screen card color $80\n text \"HI\" color $1E\nend" + main_loop("drawscreen card"));
    program.run_frames(3);
    EXPECT_THAT(art_in(program, 0x1E), testing::ElementsAre("X.X.XXX", "X.X.XXX", "X.X..X.", "X.X..X.", "XXX..X.",
                                                            "XXX..X.", "X.X..X.", "X.X..X.", "X.X.XXX", "X.X.XXX"));
    const Box text = program.box_of(0x1E).value();
    const Box background = program.box_of(0x80).value();
    EXPECT_EQ(text.left, 77);
    EXPECT_EQ(background.height, 192);
    EXPECT_EQ(text.top - background.top, (192 - 10) / 2);
}

TEST(Text, SmallLettersShowAsCapitals) {
    const auto art_of = [](const std::string& string) {
        RunningProgram program(on_screen(string + " color $1E"));
        program.run_frames(3);
        return art_in(program, 0x1E);
    };
    EXPECT_EQ(art_of("\"Jazz 2\""), art_of("\"JAZZ 2\""));
}

TEST(Text, ValuesLookLikeTheirDigits) {
    struct Case {
        std::string start;
        std::string parts;
        std::string literal;
    };
    const std::vector<Case> cases{
        {" a = 0", "a", "\"  0\""},
        {" a = 105", "\"CAVE\", a", "\"CAVE105\""},
        {" a = 9", "\"L\", a + 1, \"!\"", "\"L 10!\""},
        {" var dx as signed = -7", "dx, \"M\"", "\" -7M\""},
        {" var dx as signed = -42", "\"X=\", dx", "\"X=-42\""},
        {" var best as word = 65535", "\"BEST \", best", "\"BEST 65535\""},
        {" var best as word = 1000", "best + 9, \"%\"", "\" 1009%\""},
        {" var best as word = 7", "\"W\", best", "\"W    7\""},
        {" var speed as 8.8 = 12.75", "speed", "\" 12\""},
        {" const level = 5", "\"L\", level", "\"L  5\""},
        {" score = 4060", "\"SCORE \", score", "\"SCORE   4060\""},
        {" score = 0", "\"HI\", score", "\"HI     0\""},
    };
    for (std::size_t number = 0; number < cases.size(); ++number) {
        const Case& each = cases[number];
        const std::string start = text_kernels[number % text_kernels.size()] + each.start + "\n";
        for (const auto& form : {on_screen, printed})
            EXPECT_TRUE(whole_picture(start + form(each.parts)) == whole_picture(start + form(each.literal)))
                << start << form(each.parts);
    }
}

TEST(Text, EveryByteHasAPictureOfItsOwn) {
    RunningProgram program(" var dx as signed\n screen card\n text a color $1E\n text dx color $44\nend" +
                           main_loop("a = a + 1 : dx = dx + 1 : drawscreen card"));
    program.run_frames(2);
    std::set<std::vector<std::string>> plain;
    std::set<std::vector<std::string>> with_signs;
    for (int frame = 0; frame < 256; ++frame) {
        program.run_frames(1);
        ASSERT_EQ(program.console.scanlines(), 262);
        plain.insert(art_in(program, 0x1E));
        with_signs.insert(art_in(program, 0x44));
    }
    EXPECT_EQ(plain.size(), 256);
    EXPECT_EQ(with_signs.size(), 256);
}

TEST(Text, AScreenWorksItsValuesOutWhereItIsDrawn) {
    const std::string rest = "\nend\n a = 21" + main_loop("call paint(5)") +
                             " sub paint(a)\n drawscreen card\n b = a\n endsub\n"
                             " function twice(v)\n return v + v\nend\n";
    RunningProgram program(" screen card\n text twice(a)" + rest);
    program.run_frames(5);
    EXPECT_EQ(program.get("b"), 5);
    EXPECT_TRUE(pixels_of(program) == whole_picture(" screen card\n text \" 42\"" + rest));
}

TEST(Print, KeepsItsValuesThroughScreensUntilPrintScore) {
    for (const std::string& kernel : text_kernels) {
        const std::string start = kernel + " screen card\n text b, score\nend\n score = 123 : a = 47 : b = 200\n";
        const std::string loop = main_loop("drawscreen");
        const std::string detour = " print \"OLD\" color $44 : print \"CAVE\", a : a = 0\n drawscreen card\n";
        EXPECT_TRUE(whole_picture(start + detour + loop) == whole_picture(start + " print \"CAVE 47\"" + loop));
        EXPECT_TRUE(whole_picture(start + detour + " print score" + loop) == whole_picture(start + loop)) << kernel;
    }
}

TEST(Print, TakesAColourAndKeepsTheBars) {
    for (const std::string& kernel : text_kernels) {
        RunningProgram program(kernel + " const pfscore = 1\n pfscorecolor = $C6 : pfscore1 = 255 : pfscore2 = 1\n" +
                               printed("\"T\" color $44"));
        program.run_frames(4);
        EXPECT_THAT(art_in(program, 0x44), testing::ElementsAre("XXX", ".X.", ".X.", ".X.", ".X.", ".X.", ".X."));
        EXPECT_EQ(program.box_of(0xC6).value_or(Box{}).left, 16) << kernel;
        EXPECT_EQ(program.console.scanlines(), 262);
    }
}

TEST(Print, FitsIn450BytesWithItsFont) {
    const auto free_bytes = [](const std::string& text) { return compile_text(text).free_space.at(0).bytes; };
    EXPECT_LE(free_bytes(main_loop("drawscreen")) - free_bytes(printed("\"CAVE \", a")), 450);
}

TEST(Text, ReservesNoWord) {
    EXPECT_THAT(values_of(run_basic(" dim text = c\n gosub print : gosub screen : text = 3",
                                    "print a = 1 : return\nscreen b = 2 : return"),
                          "abc"),
                testing::ElementsAre(1, 2, 3));
    EXPECT_THAT(values_of(run_basic(" dim print = a : dim screen = b\n print = 4 : screen = print"), "ab"),
                testing::ElementsAre(4, 4));
}

}  // namespace
}  // namespace woodgrain
