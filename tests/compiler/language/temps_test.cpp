// A temp keeps its value across whatever borrows it, and a function keeps its arguments.
#include "tests/compiler/language/memory.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Temps, LastAcrossDrawscreenOnEveryKernel) {
    for (const std::string& kernel : every_kernel) {
        for (int number = 1; number <= 7; ++number) {
            const std::string temp = "temp" + std::to_string(number);
            EXPECT_THAT(
                results_of(kernel + " for " + temp + " = 1 to 3 : drawscreen : a = a + " + temp + " : next", "", "a"),
                ElementsAre(6))
                << kernel << temp;
        }
    }
}

TEST(Temps, TheEndOfTheStackLastsToo) {
    EXPECT_THAT(
        results_of(" score = 123456 : stack1 = 7 : stack2 = 8 : drawscreen : a = stack1 : b = stack2", "", "ab"),
        ElementsAre(7, 8));
}

TEST(Temps, LastAcrossPlayfieldStatements) {
    EXPECT_THAT(results_of(" temp1 = 7 : temp2 = 8 : temp3 = 9\n pfhline x y 5 on : pfvline x y 4 on : pfscroll up\n"
                           " if pfread(x, y) || temp1 = 7 then a = temp1 : b = temp2 : c = temp3",
                           "", "abc"),
                ElementsAre(7, 8, 9));
    EXPECT_THAT(results_of(" b = 17 : c = 5 : a = b // c\n pfpixel x y on\n d = temp1", "", "ad"), ElementsAre(3, 2));
}

TEST(Temps, LastAcrossActorsAndReachTheirHandlers) {
    const std::string actors =
        " sheet man\n ..XX....\n\n ...XX...\nend\n animation walk of man loop\n 0-1 move 1,0\nend\n"
        " actor me on player0\n actor you on player1\n when me step gosub heard\n";
    EXPECT_THAT(results_of(actors + " temp1 = 4 : temp2 = 5 : temp6 = 6\n play me walk from b + 1 : play you walk\n"
                                    " animate\n a = temp1 : b = temp2 : c = temp6",
                           "heard d = temp1 : temp2 = 9 : return", "abcd"),
                ElementsAre(4, 9, 6, 4));
}

TEST(Temps, PassIntoAndOutOfVblank) {
    EXPECT_THAT(results_of(" temp1 = 4 : drawscreen : b = temp2", " vblank\n a = temp1 : temp2 = 6 : return", "ab"),
                ElementsAre(4, 6));
}

TEST(Temps, OnlyALateReadCostsAByteOrIsNamed) {
    const std::string loop = "\nmain drawscreen\n goto main\n";
    EXPECT_THAT(messages_of(" temp1 = 7\n drawscreen\n a = temp1" + loop),
                ElementsAre(StartsWith("differs-from-bb 3:")));
    EXPECT_THAT(messages_of(" temp1 = 7\n drawscreen\n temp1 = temp1" + loop), IsEmpty());
    EXPECT_THAT(messages_of(every_kernel[2] + " temp5 = 7\n drawscreen\n a = temp5" + loop), IsEmpty());
    // The first call's spoiled temp does not come back from the second.
    EXPECT_THAT(messages_of(" temp1 = 7 : drawscreen : gosub work\n temp1 = 8 : gosub work : a = temp1" + loop +
                            "work b = 1 : return"),
                IsEmpty());
}

TEST(Temps, EveryLineThatMayReadALostValueIsNamed) {
    EXPECT_THAT(messages_of("main temp1 = 7\n if joy0fire then drawscreen\n a = temp1\n b = temp1\n goto main"),
                ElementsAre(StartsWith("differs-from-bb 3:"), StartsWith("differs-from-bb 4:")));
}

TEST(Temps, AreNamedWhereOnlyBatariBasicBorrowsThem) {
    for (const std::string line :
         {"pfpixel 3 3 on", "pfhline 3 3 9 on", "if pfread(3, 3) then b = 1", "b = c * d", "b = c * temp2"})
        expect_only({{" temp2 = 7\n " + line + "\n a = temp2", "differs-from-bb 3:", "`temp2` still has its value"}});
    for (const std::string line : {"temp3 = 7 : pfpixel 3 3 on : a = temp3", "temp1 = b * c : a = temp1",
                                   "temp1 = 7 : a = b * temp1", "temp2 = 7 : b = c / d : a = temp2"})
        EXPECT_THAT(messages_of("main " + line + " : drawscreen : goto main"), IsEmpty()) << line;
}

std::string loop_with_chain(const std::string& first, const std::string& second) {
    return "main drawscreen\n if " + first + "\n if " + second + "\n a = temp1\n goto main";
}

TEST(Temps, AChainOfIfsNeedsNoCopyOnlyIfItCoversEveryValue) {
    const std::string whole = loop_with_chain("x < 5 then temp1 = 1", "x > 4 then temp1 = 2");
    EXPECT_THAT(messages_of(" x = 1\n" + whole), IsEmpty());
    EXPECT_THAT(messages_of(naming_all_ram() + " temp1 = 0\n" + whole), IsEmpty());
    // Its author may know that there are no other values.
    EXPECT_THAT(messages_of(" x = 1\n" + loop_with_chain("x = 0 then temp1 = 1", "x = 1 then temp1 = 2")), IsEmpty());
    for (const std::string& loop : {loop_with_chain("x < 5 then temp1 = 1", "x > 5 then temp1 = 2"),
                                    loop_with_chain("x < 5 then temp1 = 1 : drawscreen", "x > 4 then temp1 = 2"),
                                    loop_with_chain("x < 5 then temp1 = 1", "x > 4 && y then temp1 = 2")}) {
        EXPECT_THAT(messages_of(" temp1 = 0\n" + loop), ElementsAre(StartsWith("differs-from-bb 5:"))) << loop;
        EXPECT_THAT(messages_of(naming_all_ram() + loop),
                    ElementsAre(testing::AllOf(StartsWith("5:"), HasSubstr("no byte of RAM is free"))))
            << loop;
    }
    EXPECT_THAT(messages_of("main drawscreen\n if joy0fire then temp1 = 1\n a = temp1\n goto main"),
                ElementsAre(StartsWith("differs-from-bb 3:")));
}

TEST(Temps, ThatCannotBeKeptAreRefused) {
    expect_only({{naming_all_ram() + " temp1 = 7\n drawscreen\n a = temp1", "4:", "no byte of RAM is free"},
                 {" temp1[x] = 7\n drawscreen\n a = temp1[x]", "3:", "an index or a pointer"}});
}

TEST(Functions, KeepTheirArgumentsAcrossCalls) {
    const std::string functions =
        " function outer\n b = middle(10, 20, 30)\n drawscreen\n return temp1 + temp2 + temp3\nend\n"
        " function middle\n c = inner(1)\n return temp1 + temp2 + temp3\nend\n"
        " function inner\n temp3 = 50 : temp1 = temp1 + temp3\n return temp1\nend";
    EXPECT_THAT(results_of(" temp1 = 99 : a = outer(1, 2, 3) : d = temp1", functions, "abcd"),
                ElementsAre(6, 60, 51, 99));
    EXPECT_THAT(
        results_of(" set romsize 8k\n a = outer(3)",
                   " function outer\n return inner(5) + temp1\nend\n bank 2\n function inner\n return temp1 * 2\nend",
                   "a"),
        ElementsAre(13));
}

TEST(Functions, StillShareTheOtherTempsAndShowArgumentsToTheirSubroutines) {
    EXPECT_THAT(
        results_of(" temp1 = 1 : temp4 = 1 : a = split(7) : b = temp4",
                   " function split\n gosub halve\n temp4 = temp1 & 1\n return c\nend\nhalve c = temp1 / 2 : return",
                   "ab"),
        ElementsAre(3, 1));
}

TEST(Functions, ReturnAtTheirEnd) {
    const std::string function = " function note\n if temp1 = 1 then return 5\n c = temp1\nend\n d = 1";
    EXPECT_THAT(results_of(" a = note(1) : b = note(4)", function, "abcd"), ElementsAre(5, 0, 4, 0));
    EXPECT_THAT(messages_of(" a = note(4)\nmain goto main\n function note\n c = temp1\nend"),
                ElementsAre(StartsWith("differs-from-bb 5:")));
    EXPECT_THAT(messages_of(" a = note(4)\nmain goto main\n function note\n if temp1 then return 1 else return 2\nend"),
                IsEmpty());
}

TEST(Functions, CannotCallThemselves) {
    EXPECT_THAT(
        messages_of(
            " a = even(4)\nmain goto main\n function even\n if temp1 = 0 then return 1\n return odd(temp1 - 1)\nend\n"
            " function odd\n return even(temp1 - 1)\nend"),
        ElementsAre(HasSubstr("8:2: this calls `even` while it is still running")));
}

}  // namespace
}  // namespace woodgrain
