// Calls nest as deep as RAM allows, and overwrite nothing.
#include <fmt/core.h>

#include "tests/compiler/language/memory.h"

namespace woodgrain {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// level1 calls level2 and so on. Each has two callers and work left to do, so none is inlined, and each adds 1 to b.
std::string nest(int depth, const std::string& innermost) {
    std::string text;
    for (int level = 1; level < depth; ++level)
        text +=
            fmt::format("level{0} gosub level{1} : if y then gosub level{1}\n b = b + 1 : return\n", level, level + 1);
    return text + fmt::format("level{} {}\n b = b + 1 : return\n", depth, innermost);
}

const std::string enter_nest = " gosub level1 : if y then gosub level1\n";

TEST(Stack, NestsDeeplyOnEveryKernel) {
    for (const std::string& kernel : every_kernel) {
        for (const int depth : {3, 4, 6, 9, 12}) {
            EXPECT_THAT(results_of(kernel + " const pfscore = 1\n pfscorecolor = 14 : z = 5\n" + enter_nest +
                                       " a = pfscorecolor",
                                   nest(depth, "drawscreen"), "abz"),
                        ElementsAre(14, depth, 5))
                << kernel << depth;
        }
    }
}

TEST(Stack, KeepsReturnAddressesInTheCartridge) {
    for (const std::string& kernel : every_cartridge_ram) {
        EXPECT_THAT(results_of(kernel + " c[x] = 0\n" + enter_nest, nest(20, "drawscreen"), "b"), ElementsAre(20))
            << kernel;
    }
}

TEST(Stack, CountsBankSwitches) {
    for (const std::string size : {"8k", "64k"}) {
        EXPECT_THAT(
            results_of(" set romsize " + size + "\n const pfscore = 1\n statusbarlength = 3 : pfscorecolor = 14\n" +
                           enter_nest + " a = pfscorecolor : d = statusbarlength",
                       nest(4, "gosub far bank2") + " bank 2\nfar c = c + 1 : return", "abcd"),
            ElementsAre(14, 4, 1, 3))
            << size;
    }
}

TEST(Stack, KeepsArgumentsResultsAndWaitingValues) {
    std::string functions;
    for (int level = 1; level < 6; ++level)
        functions +=
            fmt::format(" function f{0}\n if y then return f{1}(0) + 1\n return (temp1 ^ y) + f{1}(temp1 + 1)\nend\n",
                        level, level + 1);
    EXPECT_THAT(results_of(" aux6 = 7 : a = f1(1) : b = aux6",
                           functions + " function f6\n drawscreen\n return temp1\nend", "ab"),
                ElementsAre(21, 7));
}

TEST(Stack, LeavesTheBytesThatTheProgramNames) {
    EXPECT_THAT(
        results_of(" stack3 = 7 : stack4 = 9\n" + enter_nest + " a = stack3 : c = stack4", nest(5, "d = 1"), "abc"),
        ElementsAre(7, 5, 9));
}

TEST(Stack, ScoreSumsNeedNone) {
    EXPECT_THAT(results_of(naming_all_ram() + enter_nest + " a = aux6 : c = score[2]",
                           nest(5, "score = score + 1 : score = score + 2"), "abc"),
                ElementsAre(6, 5, 3));
}

TEST(Stack, TooDeepForRamIsRefused) {
    // With y unknown and a picture to show b in, the optimiser can't take the calls out.
    EXPECT_THAT(messages_of(naming_all_ram() + " y = SWCHA :" + enter_nest + "main drawscreen : goto main\n" +
                            nest(6, "c = 1")),
                ElementsAre(AllOf(StartsWith("12:"), HasSubstr("need 2 bytes more than the stack has"))));
}

TEST(Stack, SaysWhereBatariBasicOverflows) {
    EXPECT_THAT(messages_of(" aux6 = 1\n" + enter_nest + "main goto main\n" + nest(6, "c = 1")),
                Contains(StartsWith("differs-from-bb 12:")));
    EXPECT_THAT(messages_of(" aux6 = 1\n" + enter_nest + "main goto main\n" + nest(5, "score = score + 1")), IsEmpty());
}

TEST(Stack, RecursiveGosubsBuild) {
    EXPECT_THAT(results_of(" a = 3 : gosub down",
                           "down if a = 0 then return\n a = a - 1 : gosub down : b = b + 1 : return", "b"),
                ElementsAre(3));
}

TEST(Stack, ACallThatNeverReturnsLeavesNothing) {
    for (const std::string call :
         {"gosub crash", "on y gosub crash crash", "gosub maybe", "gosub outer", "c = leave(1)"}) {
        EXPECT_THAT(
            results_of(" z = 5\nagain a = a + 1\n if a < 60 then " + call,
                       "crash b = b + 1 : goto again\nmaybe if y then return\n goto crash\nouter gosub crash : return\n"
                       " function leave\n goto crash\nend",
                       "abz"),
            ElementsAre(60, 59, 5))
            << call;
    }
}

TEST(Stack, AHandlerThatNeverReturnsLeavesNothing) {
    EXPECT_THAT(
        results_of(" sheet man\n ..XX....\nend\n animation walk of man loop\n 0\nend\n actor me on player0\n"
                   " when me step gosub again\n z = 5\nagain a = a + 1\n if a < 60 then play me walk restart : animate",
                   "", "az"),
        ElementsAre(60, 5));
}

TEST(Returns, WithNoCallOpenAreRefusedOrWarnedOf) {
    const std::string routine = "work a = 1\n return";
    EXPECT_THAT(messages_of(" for x = 0 to 3 : drawscreen : next\n if a then gosub work\n" + routine),
                ElementsAre(StartsWith("4:2: the main program always comes to this `return`")));
    EXPECT_THAT(messages_of("main drawscreen\n if !joy0fire then goto main\n" + routine),
                ElementsAre(StartsWith("return-without-gosub 4:")));
    EXPECT_THAT(messages_of(" do\n drawscreen\n loop until joy0fire\n" + routine),
                ElementsAre(StartsWith("return-without-gosub 5:")));
}

}  // namespace
}  // namespace woodgrain
