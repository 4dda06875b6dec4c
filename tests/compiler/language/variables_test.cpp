// `var`: starting values, bits, arrays, and where the bytes come from.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Var, StartsAtItsValueOnEveryKernelWhateverRamHeld) {
    for (const std::string kernel : {" rem", " set kernel multisprite", " set kernel DPC+"}) {
        RunningProgram program(kernel +
                                   "\n a = hearts : b = none : c = hp[2] : d = lit : e = dark : f = pace[5]\n"
                                   "main\n drawscreen\n goto main\n"
                                   " var hearts = 3, none, hp[3] = 7, lit as bit = 1, dark as bit\n"
                                   " var pace[6] = {1, 2, 3, 4, 5, 9}\n",
                               {}, 77);
        program.run_frames(2);
        EXPECT_THAT(values_of(program, "abcdef"), ElementsAre(3, 0, 7, 1, 0, 9)) << kernel;
    }
}

TEST(Var, StartsAgainAtReboot) {
    RunningProgram program(
        " var hearts = 3, none, hp[3] = {0, 5, 0}\n a = hearts + none + hp[0] + hp[1]\n"
        " hearts = 9 : none = 9 : hp[0] = 9 : hp[1] = 9\nmain\n drawscreen\n if b then reboot\n goto main\n");
    program.run_frames(2);
    program.set("a", 0);
    program.set("b", 1);
    program.run_frames(3);
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(8, 0));
}

TEST(Var, BitsArePackedAndKeepToThemselves) {
    const auto program = run_basic(
        " var seen[11] as bit, b0 as bit, b1 as bit, b2 as bit, b3 as bit, b4 as bit\n"
        " b0 = 6 : b2 = 128 : b4 = b0 : b2 = !b2\n for x = 0 to 10 : seen[x] = x & 1 : next\n"
        " for x = 0 to seen_length - 1 : a = a + seen[x] : next\n b = b0 : c = b1 + b2 + b3 : d = b4 : e = seen[9]");
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre(5, 1, 0, 1, 1));
    for (const char* bit : {"b0", "b1", "b2", "b3", "b4"})
        EXPECT_EQ(program.address_of(bit), program.address_of("seen") + 1);
}

TEST(Var, ABitsIndexIsWorkedOutOnce) {
    const auto program = run_basic(
        " var seen[20] as bit\n seen[count(8)] = 1 : a = seen[9] : n = 0\n"
        " if seen[count(8)] then b = 1\n seen[rand & 0] = 1 : c = seen[0]",
        " function count(from)\n n = n + 1\n return from + n\n end");
    EXPECT_THAT(values_of(program, "abcn"), ElementsAre(1, 1, 1, 1));
}

TEST(Var, MayHoldAnSdatasPlace) {
    EXPECT_THAT(
        values_of(run_basic(" var place[2]\n sdata tune = place\n 4, 5\nend\n a = sread(tune) : b = sread(tune)"),
                  "ab"),
        ElementsAre(4, 5));
    expect_only({{" var place\n sdata tune = place\n 4, 5\nend", "2:15:", "two variables"}});
}

TEST(Var, MayTakeAKernelsNameThatTheProgramDoesNotUse) {
    const auto program = run_basic(" var lives = 3, paddle = 4\n drawscreen\n a = lives + paddle");
    EXPECT_EQ(program.get("a"), 7);
    EXPECT_EQ(program.get("lives"), 3);
}

TEST(Var, MistakesAreToldInTheAuthorsWords) {
    expect_only({
        {" var hp[5]\n hp[5] = 1", "2:5:", "`hp` has no element 5"},
        {" var hp[5]\n a = hp[hp_length]", "2:9:", "`hp` has no element 5"},
        {" var hp[5]\n a = hp[-1]", "2:9:", "`hp` has no element -1"},
        {" var hp[5]\n a = hp", "2:6:", "needs an index"},
        {" var hp\n a = hp[1]", "2:6:", "not an array"},
        {" var hp[0]\n hp[1] = 2", "1:9:", "1 to 256 elements"},
        {" var hp[a]\n hp[1] = 2", "1:9:", "must be a constant"},
        {" var hp(5)\n hp[1] = 2", "1:8:", "`hp[5]`"},
        {" var hp[3] = {1, 2}", "1:6:", "3 elements, but 2 values"},
        {" var hp as integer\n hp = 1", "1:12:", "the types are"},
        {" var hp = a", "1:11:", "must be a constant"},
        {" var x", "1:6:", "each letter"},
        {" var hp\n var hp", "2:6:", "on line 1"},
        {" var COLUBK", "1:6:", "registers"},
        {" var alive as bit\n alive++", "2:2:", "is a bit"},
        {" var few[2], cells[120], more", "1:14:", "`cells`"},
    });
}

TEST(Var, RunningOutOfRamNamesTheIndexThatLocksLetters) {
    EXPECT_THAT(first_error(" var cells[24]\n a[b] = 1\nmain\n drawscreen\n goto main\n"), HasSubstr("line 2"));
}

TEST(Var, ItsWordsAreNotReserved) {
    const auto program = run_basic(
        " dim var = x : dim select = y : dim loop = z : dim call = w\n var = 1 : select = 2 : loop = 3 : call = 4\n"
        " var++\n a = var + select + loop + call\n gosub do : gosub while\n if a then sub\n b = 9\nsub",
        "do\n c = 1\n return\nwhile d = 2 : return");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(11, 0, 1, 2));
}

}  // namespace
}  // namespace woodgrain
