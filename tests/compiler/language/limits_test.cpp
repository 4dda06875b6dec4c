// Input far past real use is refused, with the limit that it broke.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

// `count` copies of the text, in which @ is a copy's number and ~ that of the next.
std::string chained(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        for (const char c : text)
            all += c == '@' || c == '~' ? std::to_string(i + (c == '~' ? 1 : 0)) : std::string(1, c);
    }
    return all;
}

TEST(Limits, RefuseWhatWouldNeverEnd) {
    expect_only({
        {" dim one = two\n dim two = one", "1:6:", "itself"},
        {" macro again\n callmacro again\nend\n callmacro again", "2:12:", "calls itself"},
        {" a = " + std::string(500, '(') + "1" + std::string(500, ')'), "1:", "more than 400"},
    });
}

TEST(Limits, OfSize) {
    EXPECT_THAT(first_error(repeated("\n", 200'001)), HasSubstr("at most 200000 lines"));
    EXPECT_THAT(first_error(" rem" + repeated(" long", 20'000)), HasSubstr("at most 100000 characters"));
    EXPECT_THAT(first_error(repeated(" if a then", 201) + " b = 1"), HasSubstr("at most 200 ifs"));
    EXPECT_THAT(first_error(" a = b" + repeated(" + b", 401)), HasSubstr("more than 400 operators"));
    EXPECT_THAT(first_error(chained(" def D@ = 1\n", 5001)), HasSubstr("at most 5000 defs"));
}

TEST(Limits, OfNesting) {
    EXPECT_THAT(first_error(chained(" def D@_ = D~_\n", 70) + " a = D0_"), HasSubstr("more than 64 deep"));
    EXPECT_THAT(first_error(chained(" macro m@\n callmacro m~\nend\n", 40) + " callmacro m0"),
                HasSubstr("more than 32 deep"));
    EXPECT_THAT(first_error(chained(" const c@ = c~\n", 300) + " const c300 = 1\n a = c0"),
                HasSubstr("more than 200 definitions"));
}

TEST(Limits, StopDefsThatMultiplyEachOther) {
    EXPECT_THAT(first_error(chained(" def D@_ = D~_ D~_\n", 40) + " def D40_ =\n a = D0_"),
                HasSubstr("more than 2000000 words"));
}

TEST(Limits, CountTheLengthOfWhatIsPasted) {
    const std::string name(50'000, 'n');
    for (const std::string& program :
         {" def LONG = " + name + "\n a = 0" + repeated(" LONG", 1000),
          " macro put\n" + repeated(" {1}", 1000) + "\nend\n callmacro put " + name,
          " macro put\n asm\n" + repeated(" {1}", 1000) + "\nend\nend\n callmacro put " + name})
        EXPECT_THAT(first_error(program), HasSubstr("more than 2000000 words")) << program.substr(0, 20);
}

TEST(Limits, RefuseCodeThatNoOptimiserCouldFit) {
    EXPECT_THAT(first_error(" def lose = score = score - 111111\n" + repeated(" lose\n", 51'000)),
                HasSubstr("passes 1 MB"));
}

TEST(Limits, StopTheListOfErrorsAtTwenty) {
    const auto messages = messages_of(chained(" a = gone@\n", 30));
    ASSERT_EQ(messages.size(), 21U);
    EXPECT_THAT(messages.back(), HasSubstr("too many errors"));
}

}  // namespace
}  // namespace woodgrain
