#include "tests/compiler/basic.h"

namespace woodgrain {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Mistake {
    std::string source;
    std::string place;
    std::string words;
};

void expect_only(const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        EXPECT_THAT(messages_of(mistake.source + "\nmain\n drawscreen\n goto main\n"),
                    ElementsAre(AllOf(StartsWith(mistake.place), HasSubstr(mistake.words))))
            << mistake.source;
    }
}

TEST(Errors, NameThePlaceAndSuggestAWord) {
    expect_only({
        {" goto mian", "1:7:", "did you mean `main` (line 2)?"},
        {" dim height = a\n b = heigth", "2:6:", "did you mean `height`?"},
        {" drawscren", "1:2:", "did you mean `drawscreen`?"},
        {" if joy0rigth then a = 1", "1:5:", "did you mean `joy0right`?"},
        {" if collision(ball,missle0) then a = 1", "1:20:", "did you mean `missile0`?"},
        {" set kernel_options pfcolours", "1:21:", "did you mean `pfcolors`?"},
        {" a = 300", "1:6:", "300 does not fit"},
        {" a = $1G", "1:6:", "`G`"},
        {" a = b – 1", "1:8:", "plain `-`"},
        {" if a == 1 then b = 1", "1:8:", "one `=`"},
        {" if a =< 3 then b = 1", "1:7:", "did you mean `<=`?"},
        {" COLUBK = 1E", "1:11:", "starts with `$`"},
        {" player0:\n 00111100\nend", "2:2:", "starts with `%`"},
        {" a += 1", "1:4:", "a = a +"},
        {" const top = 4\n top = 5", "2:2:", "constant"},
        {" const start = 1", "1:8:", "part of the kernel"},
        {" dim score = a", "1:6:", "`score`"},
        {" player5:\n %1\nend", "1:2:", "no player5"},
        {" push a", "1:2:", "standard kernel has no `push`"},
        {" set kernel PXE", "1:13:", "not supported yet"},
        {" set romsize 8k\n gosub main bank2", "2:13:", "`main` is in bank 1"},
    });
}

TEST(Errors, OfTheAssemblerAreAtTheBasicLine) {
    expect_only({{" asm\n lda #1\n ldz #2\nend", "3:2:", "ldz"}, {" asm\n lda nowhere\nend", "2:6:", "nowhere"}});
    const auto in_file = compile_text(" inline extra.asm\n", {{"extra.asm", "\n bogus\n"}}).diagnostics;
    ASSERT_EQ(in_file.size(), 1U);
    EXPECT_EQ(std::pair(in_file[0].file, in_file[0].line), std::pair(std::string("extra.asm"), 2));
}

TEST(Errors, DoNotCascade) {
    expect_only({
        {" goto lost\n lost", "2:2:", "first column"},
        {" dim speed == a\n speed = 1 : b = speed", "1:", "value"},
        {" for x = 1 too 3\n next", "1:12:", "`to`"},
        {" player0:\n %11\n a = 1", "1:2:", "no `end`"},
        {" goto main\n asm\n nop", "2:2:", "no `end`"},
        {" goto main\n /* later", "2:2:", "never closed"},
        {" playfield\n XXXX\nend", "1:2:", "needs a colon"},
        {"COLUBK = 2", "1:1:", "indent"},
    });
}

TEST(Errors, ComeSeveralAtATimeInOrder) {
    EXPECT_THAT(messages_of(" a = nope\n b = (1\n goto gone\n"),
                ElementsAre(StartsWith("1:"), StartsWith("2:"), StartsWith("3:")));
}

TEST(Errors, RefuseWhatWouldNeverEnd) {
    expect_only({
        {" dim one = two\n dim two = one", "1:6:", "itself"},
        {" macro again\n callmacro again\nend\n callmacro again", "2:12:", "calls itself"},
        {" a = " + std::string(500, '(') + "1" + std::string(500, ')'), "1:", "more than 400"},
    });
}

TEST(Errors, AnOverflowSaysHowMuchAndWhatIsLargest) {
    std::string table = " set romsize 2k\n sdata tune = y\n";
    for (int row = 0; row < 300; ++row) table += " 1,2,3,4,5,6,7,8\n";
    expect_only({{table + "end", "2:8:", "bytes; the largest parts are `tune_begin` (line 2, 2400 bytes)"}});
}

TEST(Warnings, HaveNames) {
    expect_only({
        {" if !a = 4 then b = 1", "not-ignored 1:5:", "`!`"},
        {" if rand < 32 then b = 1", "rand-not-stepped 1:5:", "last value"},
        {" a = b & c | d", "bitwise-grouping 1:10:", "from the right"},
        {" dim vel = a.a\n vel = vel + 2", "whole-added-to-4.4 2:14:", "`2.0`"},
        {" score = 0 + f", "score-adds 1:10:", "changes the score"},
        {" data tab\n 1\nend\n tab[0] = 2", "rom-write 4:2:", "in ROM"},
        {" data tab\n 1\nend\n a = tab[1]", "index-past-table 4:10:", "only 1"},
        {" goto main\n a = 1", "unreachable 2:2:", "never run"},
        {" set romsize 12k", "unknown-romsize 1:14:", "`12k`"},
        {" for x = 1 to 3", "slip 1:2:", "no `next`"},
        {" if joy0fire then", "slip 1:2:", "nothing to do"},
        {" goto go\nl6 a = 1 : return\nl5 gosub l6 : return\nl4 gosub l5 : return\nl3 gosub l4 : return\nl2 gosub l3 : "
         "return\nl1 gosub l2 : return\ngo gosub l1",
         "stack-depth 3:4:", "12 bytes"},
    });
    EXPECT_THAT(messages_of(" set romsize 8k\n goto far\n bank 2\nfar drawscreen : goto far\n"),
                ElementsAre(StartsWith("missing-bank 2:7:")));
    EXPECT_THAT(messages_of(" drawscreen\n"), ElementsAre(StartsWith("runs-off-end 1:")));
}

TEST(Warnings, SpareTheBodyOfATestThatIsConstant) {
    EXPECT_THAT(messages_of(" const cheats = 0\nmain if cheats then a = 1\n goto main\n"), IsEmpty());
}

TEST(Warnings, CanBeSwitchedOff) {
    EXPECT_THAT(messages_of(" set warning not-ignored off\nmain if !a = 4 then b = 1\n goto main\n"), IsEmpty());
}

TEST(Warnings, OfOneKindStopAfterThree) {
    std::string source = "main\n";
    for (int line = 0; line < 10; ++line) source += " a = b + rand\n";
    const auto messages = messages_of(source + " goto main\n");
    ASSERT_EQ(messages.size(), 4U);
    EXPECT_THAT(messages[3], HasSubstr("7 more"));
}

}  // namespace
}  // namespace woodgrain
