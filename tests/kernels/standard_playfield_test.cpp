// Playfield statements, against a bitmap of characters.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

struct Layout {
    std::string name;
    std::string settings;
    int rows = 12;
    int columns = 32;
    int first_column = 0;  // on the screen
};

std::ostream& operator<<(std::ostream& out, const Layout& layout) { return out << layout.name; }

class Bitmap {
public:
    explicit Bitmap(const Layout& layout)
        : rows_(static_cast<std::size_t>(layout.rows), std::string(static_cast<std::size_t>(layout.columns), '.')) {}

    char& at(int column, int row) { return rows_[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)]; }
    const std::string& row(int number) const { return rows_[static_cast<std::size_t>(number)]; }

    void draw(int column, int row, int last_column, int last_row, const std::string& ink) {
        for (int y = row; y <= std::max(row, last_row); ++y) {
            for (int x = column; x <= std::max(column, last_column); ++x)
                at(x, y) = ink == "on" || (ink == "flip" && at(x, y) == '.') ? 'X' : '.';
        }
    }
    void scroll_left(int blocks) {
        for (std::string& row : rows_) std::rotate(row.begin(), row.begin() + blocks, row.end());
    }
    void scroll_up(int count) { std::rotate(rows_.begin(), rows_.begin() + count, rows_.end()); }

private:
    std::vector<std::string> rows_;
};

class StandardPlayfield : public testing::TestWithParam<Layout> {
protected:
    static int row_height() { return 96 / GetParam().rows; }

    std::string random_playfield() {
        std::string text = " playfield:\n";
        for (int row = 0; row < GetParam().rows; ++row) {
            for (int column = 0; column < GetParam().columns; ++column)
                bitmap_.at(column, row) = dice_.below(2) == 0 ? '.' : 'X';
            std::string line = bitmap_.row(row);
            if (GetParam().first_column != 0) {  // `playfield:` keeps its usual bit order, which pfcenter mirrors
                std::reverse(line.begin(), line.begin() + 8);
                std::reverse(line.begin() + 8, line.end());
            }
            text += " " + line + "\n";
        }
        return text + "end\n";
    }

    // With its coordinates as constants, or passed through variables.
    std::string random_statement(bool is_constant) {
        const std::array<std::string, 3> inks{"on", "off", "flip"};
        const std::string& ink = inks[static_cast<std::size_t>(dice_.below(3))];
        const int x = dice_.below(GetParam().columns);
        const int y = dice_.below(GetParam().rows);
        const int kind = dice_.below(3);
        const int end = dice_.below(kind == 1 ? GetParam().columns : GetParam().rows);
        bitmap_.draw(x, y, kind == 1 ? end : x, kind == 2 ? end : y, ink);
        const std::string start = is_constant ? fmt::format("{} {}", x, y) : "a b";
        const std::string last = is_constant ? std::to_string(end) : "c";
        const std::string statement = kind == 0
                                          ? fmt::format("pfpixel {}", start)
                                          : fmt::format("{} {} {}", kind == 1 ? "pfhline" : "pfvline", start, last);
        return fmt::format(" a = {} : b = {} : c = {} : {} {}\n", x, y, end, statement, ink);
    }

    // A halfwidth playfield shows one row fewer.
    void expect_shown(const std::string& statements) {
        const Layout& layout = GetParam();
        const StandardGame game(program(layout.settings + statements, " COLUPF = $0E"));
        for (int row = 0; row < layout.rows - (layout.columns == 32 ? 1 : 2); ++row) {
            const std::string shown = game.blocks(11 + 2 * row_height() * row);
            EXPECT_EQ(
                shown.substr(static_cast<std::size_t>(layout.first_column), static_cast<std::size_t>(layout.columns)),
                bitmap_.row(row))
                << "row " << row;
        }
    }

    Dice dice_{7};
    Bitmap bitmap_{GetParam()};
};

TEST_P(StandardPlayfield, DrawsBlocksAndLines) {
    std::string statements = random_playfield();
    for (int count = 0; count < 90; ++count) statements += random_statement(count % 2 == 0);
    expect_shown(statements);
}

TEST_P(StandardPlayfield, ReadsBlocks) {
    std::string statements = random_playfield();
    int lit = 0;
    for (int count = 0; count < 40; ++count) {
        const int x = dice_.below(GetParam().columns);
        const int y = dice_.below(GetParam().rows);
        lit += bitmap_.at(x, y) == 'X' ? 1 : 0;
        statements += fmt::format(
            " if pfread({0}, {1}) then c = c + 1\n a = {0} : b = {1}\n if pfread(a, b) then d = d + 1\n", x, y);
    }
    const StandardGame game(program(GetParam().settings + statements));
    EXPECT_EQ(game.get("c"), lit);
    EXPECT_EQ(game.get("d"), lit);
}

TEST_P(StandardPlayfield, ScrollsLeftAndUp) {
    const std::string playfield = random_playfield();
    bitmap_.scroll_left(3);
    bitmap_.scroll_up(2);
    expect_shown(
        playfield +
        fmt::format(" for a = 1 to 3 : pfscroll left : next\n for a = 1 to {} : pfscroll up : next", 2 * row_height()));
}

TEST_P(StandardPlayfield, ScrollsRightAndDown) {
    const std::string playfield = random_playfield();
    bitmap_.scroll_left(GetParam().columns - 3);
    bitmap_.scroll_up(GetParam().rows - 2);
    expect_shown(playfield +
                 fmt::format(" for a = 1 to 3 : pfscroll right : next\n for a = 1 to {} : pfscroll down : next",
                             2 * row_height()));
}

INSTANTIATE_TEST_SUITE_P(
    Layouts, StandardPlayfield,
    testing::Values(
        Layout{.name = "Usual"}, Layout{.name = "Coarse", .settings = " const pfres = 6\n", .rows = 6},
        Layout{.name = "Superchip", .settings = " set romsize 8kSC\n const pfres = 32\n", .rows = 32},
        Layout{.name = "Half", .settings = " const pfhalfwidth = 1\n const pfres = 24\n", .rows = 24, .columns = 16},
        Layout{.name = "Centred",
               .settings = " const pfhalfwidth = 1\n const pfcenter = 1\n",
               .columns = 16,
               .first_column = 8}),
    [](const auto& layout) { return layout.param.name; });

TEST(StandardScrolling, BringsTheHiddenRowIntoView) {
    const std::string setup = " pfhline 3 11 20 on\n";
    EXPECT_EQ(StandardGame(program(setup, " COLUPF = $0E")).blocks(185), std::string(32, '.'));
    for (const char* scroll : {" pfscroll upup", " playfieldpos = 6", " asm\n lda #6\n jsr pfscroll\nend"}) {
        const StandardGame game(program(setup + scroll, " COLUPF = $0E"));
        EXPECT_EQ(game.blocks(182), std::string(32, '.')) << scroll;
        EXPECT_EQ(game.blocks(183), "...XXXXXXXXXXXXXXXXXX...........") << scroll;
    }
}

TEST(StandardScrolling, AssemblyReachesEveryDirection) {
    const std::array<std::pair<int, const char*>, 6> directions{
        {{0, "left"}, {1, "right"}, {2, "up"}, {4, "down"}, {6, "upup"}, {8, "downdown"}}};
    for (const auto& [code, name] : directions) {
        const std::string setup = " pfpixel 9 3 on : playfieldpos = 4\n";
        const StandardGame assembly(program(setup + fmt::format(" asm\n lda #{}\n jsr pfscroll\nend", code)));
        const StandardGame basic(program(setup + fmt::format(" pfscroll {}", name)));
        EXPECT_EQ(assembly.get("playfieldpos"), basic.get("playfieldpos")) << name;
        EXPECT_EQ(assembly.get("var13"), basic.get("var13")) << name;
    }
}

TEST(StandardLibrary, CostsNothingUntilItIsUsed) {
    const auto free_bytes = [](const std::string& statement) {
        return compile_text(program(" a = SWCHA", statement)).free_space.at(0).bytes;
    };
    const int idle = free_bytes("");
    EXPECT_LE(idle - free_bytes(" pfpixel 3 4 on"), 6);
    EXPECT_LT(idle - free_bytes(" pfscroll left"), 30);
    EXPECT_GT(idle - free_bytes(" pfpixel a 4 on"), 80);
}

TEST(StandardLibrary, GivesWayToTheProgramsOwnFiles) {
    const SiblingFiles files{{"pf_drawing.asm", "pfpixel\n sta a\n sty b\n stx c\n RETURN\n"},
                             {"pf_scrolling.asm", "pfscroll\n sta d\n RETURN\n"}};
    const StandardGame game(program(" pfpixel 3 4 flip : pfscroll upup"), files);
    EXPECT_EQ(std::vector({game.get("a"), game.get("b"), game.get("c"), game.get("d")}), std::vector({3, 4, 2, 6}));
}

}  // namespace
}  // namespace woodgrain::kernel_test
