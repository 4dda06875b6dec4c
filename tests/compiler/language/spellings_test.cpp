// The ways in which people write and save the same program.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Slips, AStrayHashBeforeAMinusStillNegatesTheVariable) { EXPECT_EQ(run_basic(" b = 3 : a = #-b").get("a"), 253); }

TEST(Slips, ReadingRand16StepsRand) {
    EXPECT_EQ(run_basic(" dim rand16 = z\n rand = 8 : z = 1 : a = rand16").get("a"), 6);
}

TEST(Slips, BuildAsInBatariBasic) {
    EXPECT_THAT(values_of(run_basic(" a = tab[1}\n if a then b = 1 : l", " data tab\n 3, 4\nend"), "ab"),
                ElementsAre(4, 1));
}

TEST(Slips, WordsAfterAJumpOrALoneKeywordAreIgnored) {
    const auto program = run_basic(" gosub work()\n b = twice(2)\n goto past if joy0up then c = 1\npast",
                                   "work a = 1 : return thisbank1\n function twice\n return temp1 * 2\nend");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(1, 4, 0));
}

TEST(Slips, AnyWordThatStartsWithEndClosesABlock) {
    EXPECT_THAT(values_of(run_basic(" data tab\n 4\nenddata\n asm\n inc b\nendasm\n a = tab[0]"), "ab"),
                ElementsAre(4, 1));
}

TEST(Slips, APercentSignGivesTheRemainder) { EXPECT_EQ(run_basic(" x = 47 : a = x%15 + 1").get("a"), 3); }

TEST(Slips, ARomSizeNeedsOnlyTwoCharacters) {
    EXPECT_EQ(run_basic(" set romsize 8kb").built.rom.size(), 8192U);
    EXPECT_EQ(run_basic(" set romsize 16").built.rom.size(), 16384U);
}

const std::string clean = R"( rem A ship
 dim speed = a
 def moving = b{0}
 macro hurry
 speed = speed + {1}
end
 playfield:
 XXXX....
 ....XXXX
end
 player0:
 %01111110
 ; a gap
 %00011000
end
 data steps
 1, 2, 3
end
 asm
 lda #1
 sta b
end
main
 for x = 0 to 2 step 2 : speed = steps[x] : next
 if joy0fire && moving then callmacro hurry 2 else gosub rest
 pfpixel 1 2 on : pfscroll down
 drawscreen
 goto main
rest
 return
)";

std::string replaced(std::string text, const std::vector<std::pair<std::string, std::string>>& changes) {
    for (const auto& [from, to] : changes) {
        for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
            text.replace(at, from.size(), to);
    }
    return text;
}

std::string as_utf16(const std::string& ascii, bool is_big_endian) {
    std::string bytes;
    for (const char c : ascii) bytes += is_big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

TEST(SavedFiles, AllGiveTheSameRom) {
    const std::map<std::string, std::string> variants{
        {"CRLF", replaced(clean, {{"\n", "\r\n"}})},
        {"CR", replaced(clean, {{"\n", "\r"}})},
        {"CRLF made twice", replaced(clean, {{"\n", "\r\r\n"}})},
        {"mixed line ends", replaced(clean, {{"end\n", "end\r\n"}, {"main\n", "main\r"}})},
        {"tabs", replaced(clean, {{" ", "\t"}})},
        {"UTF-8 with a mark", "\xEF\xBB\xBF" + clean},
        {"UTF-16 with a mark", "\xFF\xFE" + as_utf16(clean, false)},
        {"big-endian UTF-16", as_utf16(clean, true)},
        {"Latin-1", replaced(clean, {{"A ship", "l\xE9ger \x85 ; \xFF"}})},
        {"Shift JIS", replaced(clean, {{"A ship", "\x89\x46\x92\x88\x91\x44"}})},
        {"no-break spaces", replaced(clean, {{" ", "\xC2\xA0"}})},
        {"Latin-1 no-break spaces", replaced(clean, {{" ", "\xA0"}})},
        {"zero-width spaces", replaced(clean, {{"\n", "\xE2\x80\x8B\n"}})},
        {"double spacing", replaced(clean, {{"\n", "\n\n"}})},
        {"trailing spaces", replaced(clean, {{"\n", " \t\n"}})},
        {"comments", replaced(clean, {{"\n", " ; it's = \"fine\n"}})},
        {"indented ends", replaced(clean, {{"\nend", "\n end"}})},
        {"no spaces", replaced(clean, {{" = ", "="}, {" : ", ":"}, {" && ", "&&"}, {", ", ","}})},
        {"Ctrl-Z and padding", clean + std::string("\x1a\0\0", 3)},
        {"capitals", replaced(clean, {{"rem", "REM"},   {"dim", "Dim"},   {"def", "DEF"},      {"macro", "MACRO"},
                                      {"call", "CALL"}, {"end", "END"},   {"play", "Play"},    {"data", "DATA"},
                                      {"asm", "ASM"},   {"for", "For"},   {" to", " To"},      {"step ", "Step "},
                                      {"next", "Next"}, {"if", "If"},     {"joy", "Joy"},      {"then", "Then"},
                                      {"else", "Else"}, {"go", "Go"},     {"pf", "PF"},        {" on", " ON"},
                                      {"down", "DOWN"}, {"draw", "Draw"}, {"return", "RETURN"}})},
    };
    const compiler::Result expected = compile_text(clean);
    ASSERT_TRUE(expected.succeeded);
    for (const auto& [name, text] : variants) EXPECT_TRUE(compile_text(text).rom == expected.rom) << name;
}

TEST(SavedFiles, KeepBlankLinesAsRowsUnlessAllIsDoubleSpaced) {
    EXPECT_EQ(run_basic(" player0:\n\n %1\n\n %1\n\nend").get("player0height"), 4);
}

TEST(SavedFiles, OfAssemblyAreReadAlike) {
    EXPECT_EQ(run_basic(" inline extra.asm", "", {{"extra.asm", "\xFF\xFE" + as_utf16("\tinc a\r\n\tinc a", false)}})
                  .get("a"),
              2);
}

TEST(SavedFiles, ThatAreNotPlainTextSaySo) {
    EXPECT_THAT(first_error("{\\rtf1\\ansi a = 1}"), HasSubstr("save it as plain text"));
    EXPECT_THAT(first_error(std::string("PK\3\4\0\0\1\2", 8)), HasSubstr("not a text file"));
}

}  // namespace
}  // namespace woodgrain
