// A program in `var`, blocks and `sub` is no larger and no slower than its twin in `dim` and `goto`.
#include <numeric>

#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

struct Twins {
    std::string name;
    std::string modern;  // the body of the main loop
    std::string classic;
    std::string modern_rest;  // what stands after it
    std::string classic_rest;
};

// `k` counts the frames, and `l` gets what the timer reads before and after the body, whose cycles are the difference.
std::string twin_program(const std::string& body, const std::string& rest) {
    return "main\n k = k + 1 : a = k & 15 : TIM1T = 255\n" + body + "\n l = INTIM\n drawscreen\n goto main\n" + rest +
           "\n";
}

int room_left(const compiler::Result& built) {
    return std::accumulate(built.free_space.begin(), built.free_space.end(), 0,
                           [](int sum, const compiler::FreeSpace& bank) { return sum + bank.bytes; });
}

class Twin : public testing::TestWithParam<Twins> {};

TEST_P(Twin, DoesTheSameInNoMoreBytesOrCycles) {
    const Twins& twins = GetParam();
    RunningProgram modern(twin_program(twins.modern, twins.modern_rest));
    RunningProgram classic(twin_program(twins.classic, twins.classic_rest));
    EXPECT_GE(room_left(modern.built), room_left(classic.built));
    int cycles_saved = 0;
    for (int frame = 0; frame < 16; ++frame) {
        modern.run_frames(1);
        classic.run_frames(1);
        ASSERT_EQ(values_of(modern, "abcd"), values_of(classic, "abcd")) << "in frame " << frame;
        cycles_saved += modern.get("l") - classic.get("l");
    }
    EXPECT_GE(cycles_saved, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Structure, Twin,
    testing::Values(
        Twins{"If", " if a = 0 then\n b = 1\n elseif a < 3 then\n b = d\n else\n d = k\n endif",
              " if a = 0 then b = 1 : goto done\n if a < 3 then b = d else d = k\ndone"},
        Twins{"While", " while a > 9\n a = a - 1 : b = b + 3\n wend",
              " goto test\nagain\n a = a - 1 : b = b + 3\ntest\n if a > 9 then goto again"},
        Twins{"WhileThatIsSureToRun", " a = 5\n while a > 0\n b = b + 3 : a = a - 1\n wend",
              " a = 5\nagain\n b = b + 3 : a = a - 1\n if a > 0 then goto again"},
        Twins{"Do", " c = 0\n do\n c = c + 1\n if c = a then exit do\n loop until c = 5",
              " c = 0\nagain\n c = c + 1\n if c = a then goto done\n if c <> 5 then goto again\ndone"},
        Twins{"Select", " select a\n case 0\n b = k\n case 1, 2, 5 to 9\n c = k\n case else\n d = k\n endselect",
              " if a = 0 then b = k : goto done\n if a < 3 then goto two\n"
              " if a < 5 || a > 9 then d = k : goto done\ntwo\n c = k\ndone"},
        Twins{"Sub", " call hurt(2, 1) : call hurt(1, a) : call hurt(0, k) : b = hp[1]",
              " x = 2 : y = 1 : gosub hurt : x = 1 : y = a : gosub hurt : x = 0 : y = k : gosub hurt : b = hp[1]",
              " var hp[3]\n sub hurt(who, amount)\n hp[who] = hp[who] - amount\n endsub",
              " dim hp = p\nhurt\n hp[x] = hp[x] - y\n return"},
        Twins{"Function", " b = clamp(a, 9) : c = clamp(k, a) : d = clamp(k, 3)",
              " x = a : y = 9 : gosub clamp : b = x : x = k : y = a : gosub clamp : c = x\n"
              " x = k : y = 3 : gosub clamp : d = x",
              " function clamp(v, top)\n if v > top then return top\n return v\n end",
              "clamp\n if x > y then x = y\n return"},
        Twins{"Locals", " call work : call work", " gosub work : gosub work",
              " sub work\n var left, n\n left = a + k\n for n = 0 to 1 : c = c + left : next\n endsub",
              "work\n x = a + k\n for y = 0 to 1 : c = c + x : next\n return"},
        Twins{"Bits", " if alive then b = k\n if seen then c = k\n if a = 3 then alive = 1\n if a = 5 then seen = 1",
              " if z{7} then b = k\n if z{6} then c = k\n if a = 3 then z{7} = 1\n if a = 5 then z{6} = 1",
              " var alive as bit, seen as bit"}),
    [](const testing::TestParamInfo<Twins>& info) { return info.param.name; });

TEST(Twins, AListOfStartingValuesIsATable) {
    const std::string loop = "main\n p[a] = p[a] + 1\n drawscreen\n goto main\n";
    EXPECT_GE(room_left(compile_text(" var hp[8] = {1, 2, 3, 4, 5, 6, 7, 8}\n"
                                     "main\n hp[a] = hp[a] + 1\n drawscreen\n goto main\n")),
              room_left(compile_text(" for x = 0 to 7 : p[x] = first[x] : next\n" + loop +
                                     " data first\n 1, 2, 3, 4, 5, 6, 7, 8\nend\n")));
}

}  // namespace
}  // namespace woodgrain
