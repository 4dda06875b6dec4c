// What builds, but surprises.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::vector<Mistake> surprises{
    {" a = b & c | d", "bitwise-grouping 1:10:", "from the right"},
    {" if a < 0 then a = 0", "constant-test 1:5:", "never true"},
    {" dim health = 3\n health = 2", "dim-of-number 1:15:", "at the address 3"},
    {" NUSIZ0 = NUSIZ0 | $30", "write-only 1:11:", "not read back"},
    {" set romsize 8k\n goto main\n bank 2", "differs-from-bb 2:7:", "`bank2`"},
    {" for x = 1 to 9 : next y", "odd-loop 1:24:", "closes `for x`"},
    {" player1color:\n $1E\nend", "unused-colours 1:2:", "`player1colors`"},
    {" set kernel DPC+\n goto main bank2\n bank 2\nart player0:\n %1\nend", "sprite-without-colours 4:5:", "player0"},
    {" goto main\n a = 1", "unreachable 2:2:", "never run"},
    {" if b then goto main\nwork a = 1 : return", "return-without-gosub 2:14:", "without a `gosub`"},
    {"again gosub work\n asm\n jmp ($FFFC)\nend\n goto again\nwork if b then goto again\n return",
     "stack-depth 1:7:", "fill the stack"},
    {" set romsize 4kb", "unknown-romsize 1:14:", "`4kb`"},
    {" if collision(player0,ball)", "slip 1:2:", "nothing to do"},
};

TEST(Warnings, HaveNames) {
    expect_only(surprises);
    EXPECT_THAT(messages_of(" drawscreen\n"), ElementsAre(StartsWith("runs-off-end 1:")));
    EXPECT_THAT(messages_of("main\n drawscreen\n goto main\n asm\nmine\n rts\nend\n const top = 1\n"), ElementsAre());
}

TEST(Warnings, CanEachBeSwitchedOff) {
    for (const Mistake& surprise : surprises) {
        const std::string name = surprise.place.substr(0, surprise.place.find(' '));
        EXPECT_THAT(
            messages_of(" set warning " + name + " off\n" + surprise.source + "\nmain drawscreen : goto main\n"),
            IsEmpty())
            << name;
    }
}

TEST(Warnings, PointOutWhatBatariBasicLetsPass) {
    expect_only({
        {"drawscreen", "slip 1:1:", "only a label"},
        {"end", "slip 1:1:", "closes no block"},
        {" drawscreen()", "slip 1:12:", "`()` is ignored"},
        {" gosub work thisbank\n goto main\nwork return", "slip 1:13:", "`thisbank` is ignored"},
        {" dim spare = temp8", "slip 1:14:", "nothing uses `spare`"},
        {" const noscroe = 1", "slip 1:8:", "did you mean `noscore`?"},
        {" set warning octal off", "slip 1:14:", "there is no warning `octal`"},
        {" set warning differs-from-bb off\n player0:\n 00000011\nend", "slip 3:2:", "not binary"},
        {" player0:\nend", "slip 1:2:", "no rows"},
        {" playfield:\n XXxx\nend", "slip 2:4:", "left dark"},
        {" playfield:\n XXXX\n XXX\nend", "slip 3:2:", "has 3 blocks"},
    });
}

TEST(Warnings, SpareWhatIsRight) {
    EXPECT_THAT(
        messages_of(
            " dim speed = a.b : dim port = $80\n speed = speed + 0.5 : port = INPT4 & CXM0P : score = score + 010\n"
            "main if score[0] = $12 && a > 0 then gosub work\n for x = 9 to 1 step -1 : next X\n goto main\nwork "
            "return\n"),
        IsEmpty());
}

TEST(Warnings, SpareTheBodyOfATestThatIsConstant) {
    EXPECT_THAT(messages_of(" const cheats = 0\nmain if cheats then a = 1\n goto main\n"), IsEmpty());
}

TEST(Warnings, OfOneKindStopAfterThree) {
    std::string source = "main\n";
    for (int line = 0; line < 10; ++line) source += " a = b & c | d\n";
    const auto messages = messages_of(source + " goto main\n");
    ASSERT_EQ(messages.size(), 4U);
    EXPECT_THAT(messages[3], HasSubstr("7 more"));
}

}  // namespace
}  // namespace woodgrain
