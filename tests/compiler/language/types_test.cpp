// Signed values, words and fixed point in statements other than sums, which proof/typed_values_test.cpp covers.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

std::vector<int> results_of(const std::string& start, std::string_view letters, const std::string& rest = "") {
    return values_of(run_basic(start, rest), letters);
}

int bytes_free(const std::string& start) {
    const compiler::Result built = compile_text(start + "\nmain\n drawscreen\n goto main\n");
    EXPECT_TRUE(built.succeeded) << start;
    return built.free_space.at(0).bytes;
}

TEST(Words, StepAcrossTheirBytes) {
    EXPECT_THAT(results_of(" var up as word = 255, down[2] as word = 256\n x = 1 : up++ : down[x]--\n"
                           " a = up / 256 : b = up : c = down[1] / 256 : d = down[1]",
                           "abcd"),
                ElementsAre(1, 0, 0, 255));
}

TEST(Words, HaveSixteenBits) {
    EXPECT_THAT(results_of(" var flags as word\n flags{9} = 1 : x = 9 : a = flags / 256 : b = flags{x} : c = flags{1}\n"
                           " if flags then d = 1",
                           "abcd"),
                ElementsAre(2, 1, 0, 1));
}

TEST(Words, TakeTheWholeScore) {
    EXPECT_THAT(results_of(" var best as word\n score = 54321 : best = score : a = best / 256 : b = best", "ab"),
                ElementsAre(54321 / 256, 54321 % 256));
}

TEST(Types, LeaveARemainderInTemp1) {
    EXPECT_THAT(
        results_of(" var gold as word = 1234, dx as signed = -7, dy as signed = -2\n"
                   " a = gold // 10 : b = temp1 : c = dx // 2 : d = temp1 : e = dx // dy : f = temp1 : g = gold%100",
                   "abcdefg"),
        ElementsAre(123, 4, 253, 255, 3, 255, 34));
}

TEST(Types, ConvertOnAssignment) {
    EXPECT_THAT(
        results_of(" var dx as signed = -3, gold as word, pace as 4.4, far as 8.8 = 200.75\n"
                   " gold = dx : a = gold / 256 : pace = dx : b = pace & 255 : pace = -1.5 : dx = pace : c = dx\n"
                   " gold = far : d = gold : x = 10 : y = 30 : dx = (x - y) / 4 : e = dx",
                   "abcde"),
        ElementsAre(255, 208, 254, 200, 251));
}

TEST(Types, PassThroughRoutines) {
    EXPECT_THAT(results_of(" var gold as word\n gold = times(300, -2) + times(1000, 3) : a = gold / 256 : b = gold\n"
                           " if half(-9) < -3 then c = 1\n score = score + times(500, 3) : d = score[1]",
                           "abcd",
                           " function times(n as word, by as signed) as word\n return n * by\nend\n"
                           " function half(n as signed) as signed\n return n / 2\nend"),
                ElementsAre(2400 / 256, 2400 % 256, 1, 0x15));
}

TEST(Types, CountLoopsToTheirLimits) {
    EXPECT_THAT(
        results_of(" var gold as word, dx as signed, by as signed = -50, far as 8.8, pace as 4.4\n"
                   " for gold = 65530 to 65535 : a++ : next\n for gold = 1000 to 0 step -250 : b++ : next\n"
                   " for dx = -128 to 127 step 51 : c++ : next\n for gold = 300 to 0 step by : d++ : next\n"
                   " for far = 1.0 to -1.0 step -0.5 : e++ : next\n for pace = -1 to 7.75 step 1.25 : f++ : next\n"
                   " for dx = -2 to 2 : next : g = dx\n x = 200 : for gold = 0 to 1000 step x : h++ : next",
                   "abcdefgh"),
        ElementsAre(6, 5, 6, 7, 5, 8, 3, 6));
}

TEST(Types, ChooseByTrueValues) {
    EXPECT_THAT(results_of(" var gold as word = 256, dx as signed = -1, vy as 8.8 = -0.5\n"
                           " select dx\n case 255\n a = 1\n case -5 to 0\n a = 2\n endselect\n"
                           " select gold + 44\n case 44\n b = 1\n case 300\n b = 2\n endselect\n"
                           " on gold gosub one\n on dx gosub one\n if vy < 0 then d = 1",
                           "abcd", "one c = 1 : return"),
                ElementsAre(2, 2, 0, 1));
}

TEST(Types, SpareTheTempsThatTheProgramUses) {
    EXPECT_THAT(
        results_of(
            " var gold as word = 1000\n temp4 = 4 : temp5 = 5 : temp6 = 7 : a = gold / temp6 : b = temp4 + temp5",
            "ab"),
        ElementsAre(142, 9));
}

TEST(Types, MisuseIsToldInTheAuthorsWords) {
    expect_only({
        {" var dx as signed = 200", "1:21:", "200 does not fit in a signed byte"},
        {" var gold as word\n gold = 70000", "2:9:", "70000 does not fit in a word"},
        {" var pace as 4.4\n pace = 20.5", "2:9:", "does not fit in a 4.4 value"},
        {" var gold as word\n a = gold ** 3", "2:6:", "write `*`"},
        {" var gold as word\n a = gold // 1000", "2:6:", "`gold - gold / 1000 * 1000`"},
        {" var gold as word\n for x = 0 to gold : next", "2:15:", "`x` is a byte"},
        {" var gold as word\n gold{16} = 1", "2:7:", "0 to 15"},
        {" var gold[4] as word\n gold[rand & 3]++", "2:2:", "needed twice"},
        {" var far as 8.8\n for far = 2.5 to 1.0 : next", "2:12:", "past its limit"},
        {" score = score / 2", "1:10:", "six digits"},
        {" if score + 1 > 9 then a = 1", "1:5:", "other side"},
    });
}

// Each twin is what a 6502 programmer would write.
TEST(Types, TakeNoMoreRomThanAssembly) {
    const std::vector<std::pair<std::string, std::string>> twins{
        {"gold++", "inc gold\n bne *+4\n inc gold+1"},
        {"gold = gold - 1", "lda gold\n bne *+4\n dec gold+1\n dec gold"},
        {"gold = gold + b", "lda b\n clc\n adc gold\n sta gold\n bcc *+4\n inc gold+1"},
        {"gold = gold + dx", "lda dx\n bpl *+4\n dec gold+1\n clc\n adc gold\n sta gold\n bcc *+4\n inc gold+1"},
        {"gold = gold - cost", "lda gold\n sec\n sbc cost\n sta gold\n lda gold+1\n sbc cost+1\n sta gold+1"},
        {"gold = gold * 2", "asl gold\n rol gold+1"},
        {"gold = b * 4", "lda b\n sta gold\n lda #0\n asl gold\n rol\n asl gold\n rol\n sta gold+1"},
        {"a = gold / 256", "lda gold+1\n sta a"},
        {"a = b + dx", "lda b\n clc\n adc dx\n sta a"},
        {"dx = dx / 2", "lda dx\n cmp #$80\n adc #0\n cmp #$80\n ror\n sta dx"},
        {"if dx < 0 then a++", "lda dx\n bpl *+4\n inc a"},
        {"if gold >= cost then a++", "lda gold\n cmp cost\n lda gold+1\n sbc cost+1\n bcc *+4\n inc a"},
        {"if gold = 0 then a++", "lda gold\n ora gold+1\n bne *+4\n inc a"},
        {"px[b] = px[b] + vx[b]",
         "ldx b\n lda px+2,x\n clc\n adc vx+2,x\n sta px+2,x\n lda px,x\n adc vx,x\n sta px,x"},
    };
    const std::string start =
        " var gold as word, cost as word, dx as signed, px[2] as 8.8, vx[2] as 8.8\n asm\n nop\nend\n ";
    for (const auto& [basic, assembly] : twins)
        EXPECT_GE(bytes_free(start + basic), bytes_free(start + "asm\n " + assembly + "\nend")) << basic;
}

}  // namespace
}  // namespace woodgrain
