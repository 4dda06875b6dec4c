#include "tests/compiler/text/looking.h"

namespace woodgrain {
namespace {

TEST(TextMistakes, InLines) {
    expect_only({
        {" print \"THIRTEEN LONG\"", "1:8:", "it has 13 characters"},
        {" print \"0123456789\", a", "1:22:", "a byte takes 3 places"},
        {" print \"CAFÉ\"", "1:12:", "the font has no `É`"},
        {" print \"IT’S\"", "1:11:", "write a plain `'`"},
        {" print “HI”", "1:8:", "word processor"},
        {" print \"H~\"", "1:10:", "A to Z"},
        {" print \"A\" a", "1:12:", "`,`"},
        {" print \"A\"; a", "1:11:", "does not join parts"},
        {" print \"A\",", "1:12:", "text in quotes, or a value"},
        {" print \"A\" color 256", "1:18:", "a colour must be"},
        {" print \"A\", levle", "1:13:", "levle"},
        {" const noscore = 1\n print \"A\"", "2:2:", "noscore"},
    });
}

TEST(TextMistakes, InScreens) {
    const std::string card = " screen card\n text \"A\"\nend\n";
    const std::string sheet = " sheet art\n XXXX....\nend\n";
    expect_only({
        {card + " drawscreen cart", "4:13:", "did you mean `card`"},
        {card + card, "4:9:", "already a screen `card`"},
        {" screen card\n txet \"A\"\nend", "2:2:", "`image`, `gap`, `text` or `end`"},
        {" screen card\n text \"A\"", "1:9:", "has no `end`"},
        {" screen card\n gap a\nend", "2:6:", "a gap must be"},
        {" screen card\n image \"lost.png\"\nend", "2:8:", "there is no file `lost.png`"},
        {" screen card\n image logo 0\nend", "2:8:", "there is no sheet `logo`"},
        {sheet + " screen card\n image art 1\nend", "5:12:", "from 0 to 0"},
        {" screen card\n text \"A\"\n gap 171\nend\n drawscreen card", "1:9:", "it needs 181 scanlines"},
    });
}

TEST(TextMistakes, AnImageThatIsTooLarge) {
    using compiler::assets::drawn;
    const std::string game = " screen card\n image \"a.png\"\nend" + main_loop("drawscreen card");
    for (const std::string& file :
         {drawn({"X." + std::string(95, 'X')}), drawn(std::vector<std::string>(181, "X.X"))}) {
        EXPECT_THAT(messages_of(game, {{"a.png", file}}),
                    testing::ElementsAre(testing::StartsWith("2:8: `a.png` is too large")));
    }
}

}  // namespace
}  // namespace woodgrain
