// -Os, and a program that fits only with some of it.
#include <fmt/core.h>

#include "tests/compiler/optimise/both_builds.h"
#include "tests/compiler/optimise/compile_text.h"

namespace woodgrain {
namespace {

// In a loop, where the default may not add a cycle. It runs once, and stops at `idle`.
std::string in_a_loop(const std::string& body) { return "again\n" + body + " if z = 77 then goto again"; }

BothBuilds small_builds(const std::string& body) { return BothBuilds(in_a_loop(body), "", Inputs::given, true); }

TEST(ForSize, RepeatsInALoopAreSharedOnlyWhenAskedFor) {
    const std::string repeated = " a = (a + b) ^ c : d = d + a\n";
    const std::string body = repeated + " e = f\n" + repeated + " g = h\n" + repeated;
    EXPECT_EQ(BothBuilds(in_a_loop(body)).optimised.count("jsr"), 0);
    const BothBuilds builds = small_builds(body);
    EXPECT_EQ(builds.optimised.count("jsr"), 3);
    builds.run_with_edge_values("b", "c");
}

TEST(ForSize, NumbersThatDifferComeFromTables) {
    std::string body;
    for (int i = 1; i <= 5; ++i) body += fmt::format(" a = ((a ^ {}) + b) ^ c : d = (d ^ a) + {}\n", 7 * i, 11 * i);
    const BothBuilds builds = small_builds(body);
    EXPECT_THAT(builds.optimised.assembly(), testing::HasSubstr("eor wg_shared_numbers"));
    builds.run_with_edge_values("b", "c");
}

TEST(ForSize, VariablesThatDifferAreIndexed) {
    std::string body;
    for (const std::string names : {"mn", "ef", "ij", "qr"})
        body += fmt::format(" {0} = ({0} + {1}) ^ a : {1} = ({1} - b) ^ {0}\n", names[0], names[1]);
    const BothBuilds builds = small_builds(body);
    EXPECT_EQ(builds.optimised.count("jsr"), 4);
    builds.run_with_edge_values("a", "b");
}

TEST(ForSize, ASubroutineMayHoldTheTestsOfAnIf) {
    std::string body;
    for (const char* then : {"e = e + 1", "f = g", "a = a / 2", "h = h ^ b"})
        body += fmt::format(" if a < 200 && b < 130 && c < 90 && d < 50 then {}\n drawscreen\n", then);
    const BothBuilds builds = small_builds(body);
    EXPECT_EQ(builds.optimised.count("cmp #130"), 0);
    EXPECT_EQ(builds.run({{"a", 9}, {"b", 9}}).at("e"), 1);
    builds.run_with_edge_values("a", "b");
}

TEST(ForSize, NeighbouringVariablesAreSetByALoop) {
    const BothBuilds builds = small_builds(" c = 7 : e = 7 : d = 7 : k = 7 : f = 7 : g = 7 : h = 7\n drawscreen\n");
    EXPECT_EQ(builds.optimised.count("sta"), 2);
    const Values variables = builds.run();
    EXPECT_EQ(variables.at("c") + variables.at("h") + variables.at("k"), 21);
    EXPECT_EQ(variables.at("b") + variables.at("i"), 0);
}

TEST(ForSize, CodeAfterAStrobeKeepsItsTiming) {
    const std::string repeated = " a = (a + b) ^ c : d = d + a\n";
    const std::string body = " if y then goto idle\n" + repeated + " e = f\n" + repeated + " g = h\n" + repeated;
    EXPECT_EQ(small_builds(body).optimised.count("jsr"), 3);
    EXPECT_EQ(small_builds(" WSYNC = 0\n" + body).optimised.count("jsr"), 0);
}

TEST(ForSize, NoCallIsAddedWhereTheStackIsFull) {
    const std::string repeated = " a = (a + b) ^ c : d = d + a\n";
    const std::string routines =
        "one\n gosub two : gosub two : e = e + 1 : return\n"
        "two\n gosub three : gosub three : f = f + 1 : return\n"
        "three\n" +
        repeated + " g = h\n" + repeated + " i = j\n" + repeated + " return\n";
    const BothBuilds builds(" gosub one : gosub one", routines, Inputs::given, true);
    EXPECT_THAT(builds.optimised.assembly(), testing::Not(testing::HasSubstr("jsr wg_L")));
    builds.run_with_edge_values("b", "c");
}

// The first repeats run in every frame, and the others only behind two tests.
std::string game_with_table_of(int bytes) {
    std::string text = "main\n z = padding[z]\n";
    for (int i = 0; i < 12; ++i) text += " a = (a + b) ^ c : b = b + a : c = c ^ z\n";
    text += " drawscreen\n if !joy0fire then goto main\n if !joy0up then goto main\n";
    for (int i = 0; i < 12; ++i) text += " e = (e - f) | g : f = f - e : g = g & z\n";
    text += " goto main\n data padding\n";
    for (int i = 0; i < bytes; ++i) text += " 1\n";
    return text + "end\n";
}

TEST(Fitting, AProgramThatIsALittleTooLargeHasItsColdestCodeShared) {
    const compiler::Result roomy = compile_text(game_with_table_of(1));
    const compiler::Result tight = compile_text(game_with_table_of(1 + roomy.free_space.at(0).bytes + 20));
    const auto tells_of_slowing = testing::Contains(testing::Field(
        &Diagnostic::message, testing::HasSubstr("% of its code that runs least was made smaller and slower")));
    EXPECT_THAT(roomy.diagnostics, testing::Not(tells_of_slowing));
    EXPECT_THAT(tight.diagnostics, tells_of_slowing);
    const std::size_t first_call = tight.assembly.find("jsr wg_L");
    ASSERT_NE(first_call, std::string::npos);
    EXPECT_GT(first_call, tight.assembly.find("jsr drawscreen"));
}

}  // namespace
}  // namespace woodgrain
