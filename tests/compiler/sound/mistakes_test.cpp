#include "tests/compiler/sound/listening.h"

namespace woodgrain {
namespace {

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

TEST(SoundMistakes, InSounds) {
    const std::string zap = " sound zap\n 4, 1, 8\nend\n";
    expect_only({
        {" sound zap\n 16, 1, 8\nend", "2:2:", "AUDC must be from 0 to 15, not 16"},
        {" sound zap\n 4, 32, 8\nend", "2:5:", "AUDF must be from 0 to 31"},
        {" sound zap\n 4, 1, a\nend", "2:8:", "AUDV must be a number or a constant"},
        {" sound zap\n 4, 1, 8 for 0\nend", "2:14:", "from 1 to 255"},
        {" sound zap\n 4 1 8\nend", "2:4:", "a row is AUDC, AUDF and AUDV"},
        {" sound zap\n 4, 1, 8, 3\nend", "2:9:", "`for 3`"},
        {" sound zap\nend\n play zap", "1:8:", "has no rows"},
        {" sound zap\n 4, 1, 8", "1:8:", "has no `end`"},
        {" sound zap loud\n 4, 1, 8\nend\n play zap", "1:12:", "`priority`"},
        {" sound zap\n" + repeated(" 4, 1, 8\n", 255) + "end", "256:2:", "at most 254 rows"},
        {zap + zap, "4:8:", "already a sound or tune `zap`"},
        {zap + " play zapp", "4:7:", "did you mean `zap`"},
        {zap + " stop zapp", "4:7:", "there is no sound or tune"},
        {zap + " zap.playing = 0", "4:2:", "can't be assigned to"},
        {zap + " play zap loop", "4:11:", "the end of the statement"},
        {" sound 440, 10", "1:2:", "declare `sound NAME`"},
    });
}

TEST(SoundMistakes, InTunes) {
    const std::string pipe = " instrument pipe tone 4 volume 5\n";
    const auto tune = [&](const std::string& notes) {
        return pipe + " music tune\n voice 0 pipe\n " + notes + "\nend\n play tune";
    };
    expect_only({
        {tune("C5:4 H4:4"), "4:7:", "there is no note `H4`"},
        {tune("C:4"), "4:2:", "there is no note `C`"},
        {tune("C10:4"), "4:2:", "there is no note `C10`"},
        {tune("C5 D5"), "4:2:", "`C5` needs a length"},
        {tune("C5:0"), "4:2:", "not a note's length"},
        {tune("C5:4..."), "4:2:", "not a note's length"},
        {tune(repeated("C5:1 ", 301)), "4:1502:", "at most 36000 frames"},
        {tune(""), "2:8:", "has no notes"},
        {pipe + " music tune tempo 900\n voice 0 pipe\n C5:32\nend", "4:2:", "shorter than a frame"},
        {pipe + " music tune tempo 0\n voice 0 pipe\n C5:4\nend", "2:19:", "a tempo must be"},
        {pipe + " music tune\n voice 2 pipe\n C5:4\nend", "3:8:", "a voice must be from 0 to 1"},
        {pipe + " music tune\n voice 0 pip\n C5:4\nend", "3:10:", "did you mean `pipe`"},
        {pipe + " music tune\n C5:4\n D5:4\nend", "3:2:", "have no voice"},
        {" instrument hush tone 0 volume 5", "1:23:", "tone 0 is silent"},
        {" instrument pipe tone 4 volume 16", "1:32:", "a volume must be"},
        {" instrument pipe tone 4", "1:24:", "`volume`"},
        {" music tune \"lost.ttt\"\n play tune", "1:13:", "lost.ttt"},
    });
}

}  // namespace
}  // namespace woodgrain
