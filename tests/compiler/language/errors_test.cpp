// Everyday mistakes. Each gets one error, at its place, that quotes it and says what to do.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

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
        {" if a == 1 then b = 1", "1:7:", "no `==` did you mean `=`?"},
        {" if a =< 3 then b = 1", "1:7:", "did you mean `<=`?"},
        {" COLUBK = 1E", "1:11:", "starts with `$`"},
        {" player0:\n 00111100\nend", "2:2:", "starts with `%`"},
        {" a += 1", "1:4:", "a = a +"},
        {" const top = 4\n top = 5", "2:2:", "constant"},
        {" const start = 1\n asm\n lda #start\nend", "1:8:", "part of the kernel"},
        {" dim score = a", "1:6:", "`score`"},
        {" player5:\n %1\nend", "1:2:", "no player5"},
        {" push a", "1:2:", "standard kernel has no `push`"},
        {" set kernel PXE", "1:13:", "not supported yet"},
        {" set romsize 8k\n gosub main bank2\n bank 1", "2:13:", "`main` is in bank 1"},
        {" set romsize 8k\n gosub main bank2", "2:13:", "leave out `bank2`"},
    });
}

TEST(Errors, InKeywords) {
    expect_only({
        {" go to main", "1:2:", "`go to` did you mean `goto`?"},
        {" gotomain", "1:2:", "did you mean `goto main`?"},
        {" dimspeed = a", "1:2:", "`dim speed`"},
        {" player0 x = 5", "1:2:", "did you mean `player0x`?"},
        {" if a than b = 1", "1:7:", "`than` did you mean `then`?"},
        {" if a thenb = 1", "1:7:", "needs a space"},
        {" ifa = 1 then b = 1", "1:10:", "needs an `if`"},
        {" if a then main esle b = 1", "1:17:", "did you mean `else`?"},
        {" if a then retrun", "1:12:", "did you mean `return`?"},
        {" for x = 1 to 3 setp 2\n next", "1:17:", "did you mean `step`?"},
        {" return other bank", "1:9:", "did you mean `otherbank`?"},
        {" return thisbnk", "1:9:", "did you mean `thisbank`?"},
        {" goto main bnak2", "1:12:", "`goto label bank2`"},
        {" pfpixel 1 on", "1:2:", "takes 2 values, not 1"},
        {" pfhline 1 2 3 true", "1:16:", "`true`"},
        {" if collision player0,ball then a = 1", "1:15:", "`(` after `collision`"},
    });
}

TEST(Errors, InNames) {
    expect_only({
        {" if jyo0up then a = 1", "1:5:", "did you mean `joy0up`?"},
        {" if joy0button then a = 1", "1:5:", "`right` and `fire`"},
        {" def alive = a{0}\n alvie = 1", "2:2:", "did you mean `alive`?"},
        {" a = top\n def top = 5", "1:6:", "before its `def`"},
        {" a = main", "1:6:", "a label, not a variable"},
        {" var48 = 1", "1:2:", "the last is `var47`"},
        {" player2x = 1", "1:2:", "the standard kernel has no `player2x`"},
        {" w000 = 1", "1:2:", "Superchip"},
        {" COLUBK = FF", "1:11:", "`$FF`"},
        {" a = b(1)", "1:6:", "an index goes in `[ ]`"},
        {" const font = retroputor", "1:15:", "no font `retroputor` did you mean `retroputer`?"},
    });
}

TEST(Errors, InDeclarations) {
    expect_only({
        {" dim a = speed\n speed = 1", "1:10:", "`speed = a`"},
        {" dim speed\n speed = 1", "1:11:", "`dim speed = a`"},
        {" dim top speed = a", "1:10:", "only letters, digits and `_`"},
        {" dim alive = a{0}", "1:15:", "`def alive = …`"},
        {" dim speed = a.b.c", "1:14:", "`a.b.c`"},
        {" include div_mul", "1:10:", "did you mean `div_mul.asm`?"},
        {" inline 6live.asm", "1:9:", "did you mean `6lives.asm`?"},
        {" const a = 5", "1:8:", "already a variable"},
        {" sdata tune\n 1\nend\n a = sread(tune)", "1:12:", "`sdata tune = x`"},
        {" macro put\n a = {1}\nend\n callmacro put", "4:12:", "needs an argument for `{1}`"},
        {" macro put\nend\n callmacro pur", "3:12:", "did you mean `put`?"},
        {" macro put\nend\n put", "3:2:", "`callmacro put`"},
        {" macro put\nend\n macro PUT\nend", "3:8:", "on line 1"},
    });
}

TEST(Errors, InSettingsAndBanks) {
    expect_only({
        {" set tv = pal", "1:9:", "without `=`"},
        {" set kernel options pfcolors", "1:6:", "did you mean `kernel_options`?"},
        {" set romsize 8\n bank 2", "1:14:", "no ROM size `8`"},
        {" set romsize 8k\n set romsize 16k", "2:14:", "8k already"},
        {" set kernel DPC+\n set kernel multisprite", "2:13:", "DPC+ already"},
        {" set romsize 16k\n bank 3\n bank 2", "3:2:", "must come before bank 3"},
        {" set romsize 8k\n set romsize auto", "2:14:", "both `auto` and a size"},
        {" set romsize 8k\n goto main bank2\n bank2", "3:2:", "did you mean `bank 2`?"},
    });
}

TEST(Errors, InLayout) {
    expect_only({
        {"game-over", "1:1:", "`game-over`"},
        {"title screen", "1:7:", "`title` is taken as a label"},
        {" 10 a = 1", "1:2:", "line number"},
        {" a = 1 b = 2", "1:8:", "parted by `:`"},
        {" if a then b = 1 && c = 2", "1:21:", "parted by `:`"},
        {" if a\n then b = 1", "1:6:", "`then`"},
        {" if a then b = 1 else b = 2 else b = 3", "1:29:", "has its `else` already"},
        {" next", "1:2:", "no `for`"},
    });
}

TEST(Errors, InBlocks) {
    expect_only({
        {" player1colour:\n $1E\n $1C\nend", "1:2:", "did you mean `player1color:`?"},
        {" playfeild:\n XXXX\n X..X\nend", "1:2:", "did you mean `playfield:`?"},
        {" if a then player0\n %11\nend", "1:12:", "needs a colon"},
        {" missile0:\n %1\nend", "1:2:", "only a height"},
        {" player0: %11\n %11\nend", "1:11:", "start on the next line"},
        {" player0:\n %11\n edn\n a = 1", "3:2:", "`edn` did you mean `end`?"},
        {" player0:\n %11 end\n a = 1", "2:6:", "a line of its own"},
        {" player0:\n %11\n10\n a++\n goto 10", "1:2:", "code on line 3"},
        {" player0:\n %11\nend\n %10\n %01\nend", "4:2:", "`%10` is in no block"},
        {" player0:\n ..XXXX..\n .X....X.\nend", "2:2:", "did you mean `%00111100`?"},
        {" playfield:\n xxxx\n x..x\nend", "2:2:", "not `x`"},
        {" playfield:\n XXXX\n X = 1", "1:2:", "code on line 3"},
        {" data tab 1, 2\n a = tab[0]", "1:11:", "start on the next line"},
        {" asm\n nop\n a = 1\n player0:\n %1\nend", "1:2:", "BASIC on line 3"},
        {" macro one\n a = 1\n macro two\n a = 2\nend", "1:8:", "no `end`"},
    });
}

TEST(Errors, FromOtherLanguages) {
    expect_only({
        {" if joy0fire then\n a = 1\nend", "1:2:", "the `end` on line 3 can't close it"},
        {" if joy0fire then", "1:2:", "no `endif`"},
        {" if not joy0fire then a = 1", "1:5:", "did you mean `!`?"},
        {" if a and b then c = 1", "1:7:", "`&&`"},
        {" if a >< 3 then b = 1", "1:7:", "did you mean `<>`?"},
        {" if a < > 3 then b = 1", "1:7:", "did you mean `<>`?"},
        {" repeat", "1:2:", "`loop until"},
        {" input \"hi\"", "1:2:", "no keyboard"},
        {" // a note", "1:2:", "`rem`"},
        {"// don't touch", "1:1:", "`//`"},
        {" rme it's the ship", "1:2:", "did you mean `rem`?"},
        {" a = 1 ' a note", "1:8:", "`rem`"},
        {" a = b mod 3", "1:8:", "remainder"},
        {" a = abs(b)", "1:6:", "with `if`"},
        {" a = true", "1:6:", "1 or 0"},
        {" a := 3", "1:4:", "did you mean `=`?"},
        {" dec a", "1:7:", "`a--`"},
        {" lda #1\n sta COLUBK", "1:2:", "between `asm` and `end`"},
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
        {" speed = 1\n a = speed\n if speed then b = 1", "1:2:", "`speed`"},
        {" goto gone\n gosub gone", "1:7:", "`gone`"},
        {" dmi speed = a\n speed = 1", "1:2:", "did you mean `dim`?"},
        {" fro x = 1 to 3\n next", "1:2:", "did you mean `for`?"},
        {" dtaa tab\n 1, 2\n 3, 4\nend\n a = tab[0]", "1:2:", "did you mean `data`?"},
        {" set kernal multisprite\n player2x = 1\n player3:\n %1\nend", "1:6:", "did you mean `kernel`?"},
        {" romsize 8k\n goto main bank2\n bank 2", "1:2:", "starts with `set`"},
        {" inline music.asm\n gosub tune\n a = notes", "1:9:", "`music.asm`"},
        {"COLUBK = 2", "1:1:", "indent"},
    });
}

TEST(Errors, ComeSeveralAtATimeInOrder) {
    EXPECT_THAT(messages_of(" a = nope\n b = (1\n goto gone\n"),
                ElementsAre(StartsWith("1:"), StartsWith("2:"), StartsWith("3:")));
}

TEST(Errors, AnOverflowSaysHowMuchAndWhatIsLargest) {
    std::string table = " set romsize 2k\n sdata tune = y\n";
    for (int row = 0; row < 300; ++row) table += " 1,2,3,4,5,6,7,8\n";
    expect_only({{table + "end", "2:8:", "bytes; the largest parts are `tune_begin` (line 2, 2400 bytes)"}});
}

}  // namespace
}  // namespace woodgrain
