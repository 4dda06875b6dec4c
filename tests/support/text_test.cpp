#include "support/text.h"

#include <gtest/gtest.h>

#include <array>

namespace woodgrain {
namespace {

using namespace std::string_view_literals;

TEST(DecodeText, ReadsEveryLineEnd) { EXPECT_EQ(decode_text("a\r\nb\rc\nd"), "a\nb\nc\nd"); }

TEST(DecodeText, ReadsUtf16WithOrWithoutAMark) {
    EXPECT_EQ(decode_text("\xFF\xFEh\0\xE9\0\r\0\n\0"sv), "hé\n");
    EXPECT_EQ(decode_text("\xFE\xFF\0h\xD8\x3D\xDE\x00"sv), "h😀");
    EXPECT_EQ(decode_text("g\0o\0t\0o\0"sv), "goto");
}

TEST(DecodeText, ReadsWindowsCodePageBesideUtf8) { EXPECT_EQ(decode_text("l\xE9ger \x96 léger"), "léger – léger"); }

TEST(DecodeText, DropsMarksAndMakesSpacesPlain) { EXPECT_EQ(decode_text("\xEF\xBB\xBF\xC2\xA0x\n\x1a"), " x\n"); }

TEST(Printable, LeavesNothingThatATerminalObeys) {
    EXPECT_EQ(printable("a\x1b[2J\a\r\n\x7F \xC2\x9B \x9B \xE2\x80\xAE é"), "a?[2J???? ? › ? é");
    EXPECT_EQ(printable("a\tb\r\n", "\n\t"), "a\tb?\n");
}

TEST(NearestWord, FindsSwappedLettersButNotStrangers) {
    const std::array words{"title"sv, "main"sv};
    EXPECT_EQ(nearest_word("titel", words), "title");
    EXPECT_EQ(nearest_word("score", words), "");
}

TEST(NearMiss, IsOneSlipOfTheKeys) {
    EXPECT_TRUE(is_near_miss("edn", "end"));
    EXPECT_TRUE(is_near_miss("than", "then"));
    EXPECT_FALSE(is_near_miss("end", "end"));
    EXPECT_FALSE(is_near_miss("when", "else"));
}

TEST(ParseDecimal, TakesOnlyDigitsThatFit) {
    EXPECT_EQ(parse_decimal("012"), 12);
    for (const std::string_view text : {"", "-1", "1a", "99999999999"}) EXPECT_EQ(parse_decimal(text), std::nullopt);
}

}  // namespace
}  // namespace woodgrain
