#include "tests/compiler/maps/level.h"

namespace woodgrain::map_test {
namespace {

TEST(MapMistakes, InTheText) {
    const std::string cave = " map cave\n X.X.\n .XX.\nend\n";
    expect_only({
        {" map cave\n X.X.\n .XX\nend\n playfield cave", "3:2:", "this row has 3 blocks, but the first has 4"},
        {" map cave\n X.o.\nend\n a = cave(x, cave.width)", "2:4:", "made of `.` and `X`, not `o`"},
        {" map cave\nend", "1:6:", "has no rows"},
        {" map cave\n X.X.", "1:6:", "has no `end`"},
        {listed("map cave", Rows(257, "X...")), "258:2:", "at most 256 rows"},
        {listed("map cave", {std::string(257, 'X')}), "2:2:", "at most 256 blocks"},
        {" map cave cave.png", "1:11:", "a file's name in quotes"},
        {" map cave \"lost.png\"\n playfield cave at x, y", "1:11:", "lost.png"},
        {cave + cave, "5:6:", "already a map `cave`"},
        {cave + " playfield cavr", "5:12:", "did you mean `cave`"},
        {" playfield cave at x, y", "1:12:", "there is no map `cave`"},
        {cave + " playfield cave at x", "5:21:", "`at x, y`"},
        {cave + " a = cave(x)", "5:6:", "takes a column and a row"},
        {cave + " playfield cave at x, y rows 3", "5:30:", "only the DPC+ kernel takes `rows`"},
        {cave + " set kernel DPC+\n playfield cave rows 0", "6:22:", "from 1 to 256"},
        {cave + " set kernel multisprite\n playfield cave at x, y", "6:20:", "X must be a constant"},
    });
}

TEST(MapMistakes, InAnImage) {
    const auto messages = [](const std::string& file) {
        return messages_of(program(" map cave \"cave.png\"\n playfield cave"), {{"cave.png", file}});
    };
    Dice dice(12);
    EXPECT_THAT(messages(png_of(Level::random(dice, 257, 4))),
                testing::ElementsAre(testing::StartsWith("1:11: `cave.png` is 257 by 4 pixels, and a map is at most")));
    const Rows room{"XXXXXXXX", "XkkkkkkX", "XkkkkkkX", "XkkkkkkX", "XkkkkkkX", "XkkkkkkX", "XXXXXXXX"};
    EXPECT_THAT(messages(compiler::assets::drawn(room)), testing::ElementsAre(testing::HasSubstr("either could be")));
    EXPECT_THAT(messages("GIF89a"), testing::ElementsAre(testing::StartsWith("1:11: `cave.png` is ")));
}

TEST(MapMistakes, NoWordIsReserved) {
    const auto game = run_basic(
        " dim at = a\n dim rows = b\n goto map\nmap at = 1 : rows = 0\n"
        " map cave\r\n\tXX.. .X ; a remark\r\n\r\n\t.X.. ..\r\nend\r\n"
        " if at then playfield cave at at, rows : c = pfread(4, 0)");
    EXPECT_THAT(values_of(game, "abc"), testing::ElementsAre(1, 0, 1));
}

}  // namespace
}  // namespace woodgrain::map_test
