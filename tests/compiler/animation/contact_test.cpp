// `touches` and `hits` on random figures. The model takes its rectangles from the emulator's pixels, so it knows
// nothing of how a kernel counts its places.
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "tests/compiler/animation/stages.h"
#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

struct Figure {
    std::string name;
    std::vector<int> sprites;
    int scale = 1;
    bool is_in_array = false;
    Box box;  // in its picture's own pixels and rows
};

bool overlap(const Box& a, const Box& b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

Box joined(const Box& a, const Box& b) {
    const int left = std::min(a.left, b.left);
    const int top = std::min(a.top, b.top);
    return {left, top, std::max(a.left + a.width, b.left + b.width) - left,
            std::max(a.top + a.height, b.top + b.height) - top};
}

// Two figures, of which the program shows whichever `a` names, in the pose that `b` names. `c` holds their flips.
class Duel {
public:
    Duel(const Stage& stage, unsigned seed) : stage_(stage), random_(seed), program_(make_program()) {
        program_.run_frames(2);
    }

    void check(int flips) {
        SCOPED_TRACE(fmt::format("flips {}\n{}", flips, text_));
        program_.set("c", flips);
        const Box first = on_screen(0, posed);
        const Box second = on_screen(1, posed);
        const Box box = box_on_screen(flips);
        program_.set("b", posed);
        program_.set("a", 2);
        // Along each edge of either, from just short of it to just over.
        for (const Box& target : {first, box}) {
            const int level = (target.top - second.top) / stage_.lines_a_row;
            for (const int miss : {0, 1}) {
                expect_at(target.left + target.width - second.left - 1 + miss, level, first, box, second);
                expect_at(target.left - second.left - second.width + 1 - miss, level, first, box, second);
                expect_at(target.left - second.left, level + target.height / stage_.lines_a_row - 1 + miss, first, box,
                          second);
                expect_at(target.left - second.left, level - second.height / stage_.lines_a_row + 1 - miss, first, box,
                          second);
            }
        }
    }

private:
    static constexpr int posed = 0;
    static constexpr int solid = 1;
    static constexpr int home_x = 70;
    static constexpr int home_y = 44;

    int between(int least, int most) {
        return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
    }

    std::string picture(int rows) {
        std::string text;
        const int lit_row = between(0, rows - 1);
        const int columns = 0xFF >> between(0, 3) & 0xFF << between(0, 3);
        for (int row = 0; row < rows; ++row)
            text += fmt::format(" %{:08b}\n", row == lit_row ? columns : between(0, 1) * between(0, 255) & columns);
        return text + "\n";
    }

    std::string declare(Figure& figure) {
        const int rows = between(1, 6);
        figure.box = {between(-4, 8), between(-3, 5), between(1, 9), between(1, 5)};
        std::string text = fmt::format(" sheet {}_art\n", figure.name);
        text += picture(rows);
        text += picture(between(1, 6));
        for (int row = 0; row < rows; ++row) text += " XXXXXXXX\n";
        text += fmt::format("end\n animation {0}_pose of {0}_art loop\n", figure.name);
        if (figure.sprites.size() > 1) {
            // Far enough apart not to flicker.
            const std::array<const char*, 4> flips{"", " flipx", " flipy", " flipx flipy"};
            text += fmt::format(" part {},", between(-6, 6));
            text += fmt::format("{} plus 1", between(0, 1) == 0 ? 15 : -15);
            text += std::string(flips[between(0, 3)]) + "\n";
        }
        text += fmt::format(" 0 box {1},{2},{3},{4}\nend\n animation {0}_solid of {0}_art loop\n 2\nend\n", figure.name,
                            figure.box.left, figure.box.top, figure.box.width, figure.box.height);
        text += fmt::format(" actor {}{} on player{}", figure.name, figure.is_in_array ? "[1]" : "", figure.sprites[0]);
        if (figure.sprites.size() > 1) text += fmt::format(", player{}", figure.sprites[1]);
        return text + fmt::format(" scale {}\n", figure.scale);
    }

    std::string make_program() {
        const int first_sprite = between(0, 1);
        std::string declarations;
        std::string body;
        std::array<std::string, 2> names;
        for (const int side : {0, 1}) {
            Figure& figure = figures_[side];
            figure = {side == 0 ? "me" : "foe", {side ^ first_sprite}, 1 << between(0, 2), between(0, 1) == 0};
            if (stage_.sprite_count > 2 && between(0, 2) > 0) figure.sprites.push_back(2 + side);
            declarations += declare(figure);
            names[side] = figure.name + (figure.is_in_array ? "[h]" : "");
            body += fmt::format(
                " {0}.flipx = c & {2} : {0}.flipy = c & {3} : {0}.shown = (a <> {4}) : {0}.x = {5} : {0}.y = {6}\n"
                " if b then play {0} {1}_solid else play {0} {1}_pose\n",
                names[side], figure.name, 1 << 2 * side, 2 << 2 * side, 1 - side, home_x, home_y);
        }
        body += fmt::format(
            " animate\n {1}.x = {1}.x + d : {1}.y = {1}.y + e\n f = touches({0}, {1}) + 2 * touches({1}, {0})\n g = "
            "hits({0}, {1})",
            names[0], names[1]);
        return text_ = stage_.program(declarations, body);
    }

    Box on_screen(int side, int pose) {
        for (const char* offset : {"d", "e"}) program_.set(offset, 0);
        program_.set("a", side);
        program_.set("b", pose);
        // A kernel's sort of its sprites moves each by one place a frame.
        program_.run_frames(stage_.sprite_count + 2);
        std::optional<Box> all;
        for (const int sprite : figures_[side].sprites) {
            if (const auto box = program_.box_of(Stage::colour_of(sprite))) all = joined(all.value_or(*box), *box);
        }
        EXPECT_TRUE(all.has_value());
        EXPECT_EQ(program_.get("f") + program_.get("g"), 0) << "a hidden actor touches nothing";
        return all.value_or(Box{});
    }

    Box box_on_screen(int flips) {
        const Box frame = on_screen(0, solid);
        const int scale = figures_[0].scale;
        const Box& declared = figures_[0].box;
        Box box{declared.left * scale, declared.top * stage_.lines_a_row, declared.width * scale,
                declared.height * stage_.lines_a_row};
        box.left = frame.left + ((flips & 1) != 0 ? frame.width - box.left - box.width : box.left);
        box.top = frame.top + ((flips & 2) != 0 ? frame.height - box.top - box.height : box.top);
        return box;
    }

    // With the second figure moved right and down by that many pixels and rows.
    void expect_at(int right, int down, const Box& first, const Box& box, Box second) {
        const bool counts_up = stage_.sprite_count == 6;
        program_.set("d", right);
        program_.set("e", counts_up ? -down : down);
        program_.run_frames(1);
        second.left += right;
        second.top += down * stage_.lines_a_row;
        EXPECT_EQ(program_.get("f"), overlap(first, second) ? 3 : 0) << first << " and " << second;
        EXPECT_EQ(program_.get("g"), overlap(box, second) ? 1 : 0) << "the box " << box << " and " << second;
    }

    const Stage& stage_;
    std::mt19937 random_;
    std::array<Figure, 2> figures_;
    std::string text_;
    RunningProgram program_;
};

TEST(ActorContact, AgreesWithThePixelsOnEveryKernel) {
    unsigned seed = 0;
    for (const Stage& stage : all_stages()) {
        for (int round = 0; round < 8 && !HasFailure(); ++round) {
            Duel duel(stage, ++seed);
            const int flips = static_cast<int>(seed * 7 % 16);
            duel.check(flips);
            duel.check(flips ^ 15);
        }
    }
}

}  // namespace
}  // namespace woodgrain
