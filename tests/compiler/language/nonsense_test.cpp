// What could never do what it says is refused, and what merely looks like it is not.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

TEST(Nonsense, ATableCannotChangeOrBeReadPastItsEnd) {
    const std::string table = " data tab\n 1, 2\nend\n";
    expect_only({
        {table + " tab[0] = 2", "4:2:", "`tab` is a table in ROM"},
        {table + " tab[x]++", "4:2:", "`tab` is a table in ROM"},
        {table + " tab{0} = 1", "4:2:", "`tab` is a table in ROM"},
        {table + " for tab = 1 to 2 : next", "4:6:", "`tab` is a table in ROM"},
        {table + " dim alias = tab\n alias[x] = 1", "5:2:", "`alias` is a table in ROM"},
        {table + " a = tab[2]", "4:10:", "`tab` has no entry 2"},
        {table + " if tab[tab_length] then a = 1", "4:9:", "entries are 0 to 1"},
    });
}

TEST(Nonsense, AByteCannotHoldAFraction) {
    expect_only({
        {" player0x = player0x + 0.5", "1:24:", "0.5 would be lost"},
        {" a[x] = 1.25", "1:9:", "1.25 would be lost"},
        {" for x = 0 to 9 step 1.5 : next", "1:22:", "1.5 would be lost"},
        {" var pace = 1.5", "1:13:", "1.5 would be lost"},
        {" pfpixel 1.5 2 on", "1:10:", "`pfpixel` takes whole numbers"},
    });
}

TEST(Nonsense, ADimOfANumberIsNoVariable) {
    expect_only({
        {" dim health = 3\n health = health - 1", "2:11:", "`dim health = a` and then `health = 3`"},
        {" dim yellow = $1E\n COLUBK = yellow", "2:11:", "`const yellow = $1E`"},
        {" const start = 3 : dim lifes = start\n lifes--", "2:2:", "`lifes` is not a variable"},
    });
    EXPECT_EQ(run_basic(" dim three = 3 : dim unused = 4\n a = #three").get("a"), 3);
}

TEST(Nonsense, ATestMustBeAbleToChange) {
    expect_only({
        {" if a = 1 || 2 then b = 1", "1:14:", "`2` is a whole test"},
        {" if 3 && a > 1 then b = 1", "1:5:", "`3` is a whole test"},
        {" a = 1 || 2", "1:6:", "`1` is a whole test"},
        {" a = x && 3", "1:11:", "for bits, write `&`"},
        {" while a = 1 || 2\n wend", "1:17:", "`2` is a whole test"},
        {" if joy0upleft then a = 1", "1:5:", "no control `joy0upleft`"},
        {" a = b = 3", "1:6:", "can't set `b` too"},
    });
    const RunningProgram program = run_basic(" def cheats = 1\n b = 3\n if cheats && b = 3 then a = (b = 3)");
    EXPECT_EQ(program.get("a"), 1);
}

TEST(Nonsense, ALoopMustRepeatAndEnd) {
    expect_only({
        {" for x = 1 to 3", "1:2:", "`for x` has no `next`"},
        {" for x = 9 to 1 : next", "1:2:", "`step -1`"},
        {" const top = 9\n for x = 1 to top step -1 : next", "2:2:", "counts down"},
        {" for x = 1 to 9 step 0 : next", "1:22:", "never ends"},
        {" for x = 1 to 9\n for y = 1 to 2\n for x = 1 to 3 : next\n next : next", "3:6:", "line 1"},
    });
    EXPECT_EQ(run_basic(" var row, column\n for row = 1 to 2 : for column = 1 to 3 : a++ : next : next").get("a"), 6);
}

TEST(Nonsense, ABlockMustBeOnThePlayfield) {
    expect_only({
        {" pfhline 0 0 32 on", "1:14:", "no column 32"},
        {" pfpixel x 12 on", "1:12:", "rows are 0 to 11"},
        {" const pfres = 6\n pfvline 0 0 pfres on", "2:14:", "no row 6"},
        {" if pfread(-1, 0) then a = 1", "1:12:", "no column -1"},
        {" set kernel DPC+\n pfpixel 32 100 on", "2:10:", "no column 32"},
    });
}

TEST(Nonsense, ADefinitionMustTakeEffect) {
    expect_only({
        {" def top = 1\n def top = 2", "2:6:", "`top` has a def already, on line 1"},
        {" const vertical_reflect = 1", "1:8:", "`vertical_reflect`"},
        {" set romsize 12k", "1:14:", "no ROM size `12k`"},
        {" set optimization fast", "1:19:", "the choices are"},
        {" set dpcspritemax 3", "slip 1:6:", "does nothing in the standard kernel"},
    });
}

TEST(Nonsense, LoopsCannotCross) {
    expect_only({{" for x = 1 to 3\n for y = 1 to 2\n next x\n next y", "3:7:", "put `next y` first"}});
}

TEST(Nonsense, NothingWrittenIsLost) {
    expect_only({
        {" if a then b = 1 else\n b = 2", "1:18:", "would always run"},
        {" gosub main(3)", "1:12:", "takes no arguments"},
    });
}

TEST(Nonsense, AWriteOnlyRegisterCannotBeRead) {
    expect_only({
        {" COLUBK = COLUBK + 2", "1:11:", "`COLUBK` can be set, but not read back"},
        {" AUDV0--", "1:2:", "`AUDV0`"},
        {" for COLUPF = 1 to 9 : next", "1:6:", "`COLUPF`"},
        {" CTRLPF{2} = 1", "1:2:", "`CTRLPF`"},
        {" a[AUDF1] = 1", "1:4:", "`AUDF1`"},
        {" a = COLUP0[x]", "1:6:", "`COLUP0`"},
        {" score = score + AUDF0", "1:18:", "`AUDF0`"},
        {" if NUSIZ0 & 7 then a = 1", "1:5:", "`NUSIZ0`"},
        {" a = TIM64T", "1:6:", "`TIM64T`"},
        {" dim ink = COLUPF : dim wall = ink\n a = wall", "2:6:", "`wall`"},
        {" set kernel DPC+\n a = DF0FRACINC", "2:6:", "`DF0FRACINC`"},
    });
    EXPECT_THAT(messages_of(" set kernel multisprite\n dim hits = CXP0FB\nmain REFP0{3} = a{0} : COLUP0[x] = hits\n"
                            " COLUP2 = COLUP2 + 2 : a = #COLUBK : b = INTIM : goto main\n"),
                testing::IsEmpty());
}

TEST(Nonsense, ACommandNeedsItsOperands) {
    expect_only({
        {" set kernel DPC+\n stack", "2:2:", "`stack` needs a position"},
        {" set kernel DPC+\n pull", "2:2:", "`pull` needs a variable"},
        {" pfclear 1 2", "1:12:", "`2` is too many"},
    });
}

}  // namespace
}  // namespace woodgrain
