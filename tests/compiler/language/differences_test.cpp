// Lines that batari Basic 1.9 builds to something else. What it does with each was read from its output.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

const std::string fixed_names =
    " dim pos = a.b : dim goal = c.d : dim pace = e.e : dim drag = f.f : const big = 160 : const minus = -8\n";

TEST(Differences, NameBothResults) {
    const std::vector<std::pair<std::string, std::string>> lines{
        {"x = big * 3 / 4", "is 120; in batari Basic, each step is cut to a byte, which gives 56"},
        {"x = 010", "`010` is 10; in batari Basic, it is octal, and so 8"},
        {"if !x = 4 then y = 1", "the `!` is dropped"},
        {"if (x > 1) then y = 1", "in brackets it tests `>=`"},
        {"if x > -2 then y = 1", "it compares with 254"},
        {"x = minus / y", "divides with signs"},
        {"x = y // 4", "reverse order"},
        {"x = y * 18", "it multiplies by 22"},
        {"x = y + -3", "two signs"},
        {"g[x] = g[y] + 1", "it reads `g[x]`"},
        {"x = g[y + 1]", "the index is all of `y + 1`"},
        {"if g[h[y]] then x = 1", "the index is all of `h[y]`"},
        {"pfhline x y y + 3 on", "`pfhline` takes all of `y + 3`"},
        {"pfclear x + 1", "first term"},
        {"if pfread(x + 1, y) then z = 1", "first term"},
        {"if pfread(g[x], y) then z = 1", "the index is lost"},
        {"pos = g[x]", "the index is lost"},
        {"pace = pos", "fraction is lost"},
        {"pace = pace + pos", "fraction is lost"},
        {"pos = pace + drag", "raw byte"},
        {"pos = pace - goal", "raw byte"},
        {"const font = retroputer", "other shapes"},
        {"x = 1 : : y = 2", "dropped"},
        {"if rand < 32 then y = 1", "repeats the last one"},
        {"if rand & 1 then y = 1", "repeats the last one"},
        {"x = y + rand", "repeats the last one"},
        {"x = g[rand]", "repeats the last one"},
        {"pace = pace + 2", "sixteenths"},
        {"x = y + pace", "raw byte"},
        {"pace = drag / 2", "stays negative"},
        {"if pace < drag then y = 1", "negative 4.4"},
        {"if pos = goal then y = 1", "fractions"},
        {"pos = pos + x", "8.8"},
        {"pos[x] = 1.5", "one plain byte"},
        {"for pos = 0.0 to 1.5 step 0.5 : next", "fraction"},
        {"for x = 0 to y step z : next", "stops short"},
        {"y = 0 : for x = 5 to y step -1 : next", "below 0"},
        {"y = 1 : for x = 5 to y step -2 : next", "below 0"},
        {"pos = 010.5", "octal"},
        {"pos = pos - 010.5", "octal"},
        {"for x = 0 to y + 1 : next", "first term"},
        {"if x then main else y = 1", "`else`"},
        {"score = 0 + f", "changes the score instead"},
        {"score = score + $10", "10 points"},
        {"score = score * 2", "sets the score"},
        {"score++", "first two digits"},
        {"if score > 50 then y = 1", "all six digits"},
    };
    for (const auto& [line, words] : lines) expect_only({{fixed_names + " " + line, "differs-from-bb 2:", words}});
    expect_only({{" macro twice\n a = {1} * 2\nend\n callmacro twice b+1", "differs-from-bb 4:18:", "address"}});
    expect_only({{" gosub work : goto main\nwork return x + 1", "differs-from-bb 2:", "`return` takes all of"}});
}

TEST(Differences, AreNotClaimedWhereResultsAgree) {
    for (const char* line : {"x = 250 + 10",
                             "x = 007",
                             "x = -8 / 2",
                             "x = rand",
                             "x = (rand & 7) + 1",
                             "if (rand & 1) then y = 1",
                             "x = y // 2",
                             "if (x >= 1) then y = 1",
                             "if x = -1 then y = 1",
                             "pace = pace + 1",
                             "pace = 0 - drag",
                             "pos = pos + goal",
                             "pos = pos + pace",
                             "pos = pace + goal",
                             "pfpixel g[x] h[y] on",
                             "if pos > 2 then y = 1",
                             "if pace = drag then y = 1",
                             "score = score + 010",
                             "score = score - x",
                             "pos = 07.5",
                             "for x = 5 to 0 step -1 : next",
                             "y = 1 : for x = 6 to y step -2 : next",
                             "y = 0 : y = z : for x = 5 to y step -1 : next",
                             "x = 1 : y = 2 :"})
        EXPECT_THAT(messages_of(fixed_names + " " + line + "\nmain\n drawscreen\n goto main\n"), testing::IsEmpty())
            << line;
}

TEST(Differences, AMacroTakesANumberForTheScoreAsTwoDigits) {
    const std::string call = " macro award\n score = score + {1}\nend\n callmacro award ";
    expect_only({{call + "25", "differs-from-bb 4:18:", "$19"}});
    for (const char* amount : {"9", "$25", "x"})
        EXPECT_THAT(messages_of(call + amount + "\nmain drawscreen : goto main\n"), testing::IsEmpty()) << amount;
}

TEST(Differences, AreLeftOutOfProgramsThatUseAdditions) {
    EXPECT_THAT(messages_of(" var count\n count = 010\nmain\n drawscreen\n goto main\n"), testing::IsEmpty());
}

}  // namespace
}  // namespace woodgrain
