// The multisprite kernel's whole picture, against a model, on random scenes.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

// Points the sprites and the playfield at random bytes, mostly across a page boundary, and paints what
// the manual says they should look like.
class RandomScenes {
public:
    static constexpr int units = 88;

    RandomScenes() : game(multisprite_program("", " COLUP0 = $0E : COLUPF = $86", art())) { game.run_frames(1); }

    // Sprites keep their order and their distance, so that all five show.
    void arrange() {
        expected.assign(static_cast<std::size_t>(emu::frame_width) * 2 * units, 0);
        arrange_playfield();
        arrange_dot("ball", 192, 0x86);
        int y = dice_.below(6);
        for (int n = 1; n <= 5; ++n) {
            game.set(n == 1 ? "spritesort" : fmt::format("spritesort{}", n), n - 1);
            const int rows = 1 + dice_.below(12);
            y += rows + 2 + (rows == 1 ? 1 : 0) + dice_.below(2);
            const int reflection = 8 * dice_.below(2);
            game.set(n == 1 ? "_NUSIZ1" : fmt::format("NUSIZ{}", n), reflection);
            game.set(n == 1 ? "_COLUP1" : fmt::format("COLUP{}", n), 0x10 * n);
            arrange_sprite(n, y, rows, reflection != 0);
        }
        arrange_sprite(0, 1 + dice_.below(110), 1 + dice_.below(30), false);
        arrange_dot("missile0", 191, 0x0E);
    }

    void scramble() {
        for (int address = game.address_of("missile0x"); address <= game.address_of("player5height"); ++address) {
            const bool is_y = address >= game.address_of("missile0y") && address <= game.address_of("player5y");
            game.console.poke(static_cast<emu::Address>(address),
                              static_cast<std::uint8_t>(dice_.below(is_y && dice_.below(4) > 0 ? units : 256)));
        }
        for (int n = 0; n <= 5; ++n)
            point_at_art(fmt::format("player{}pointerlo", n), fmt::format("player{}pointerhi", n), 8);
        arrange_playfield();
        if (dice_.below(4) == 0) game.set("pfheight", dice_.below(256));
    }

    RunningProgram game;
    std::vector<std::uint8_t> expected =
        std::vector<std::uint8_t>(static_cast<std::size_t>(emu::frame_width) * 2 * units);

private:
    static std::string art() {
        Dice dice(1);
        std::string text = " asm\n align 256\nart\n";
        for (int i = 0; i < 512; ++i) text += fmt::format(" .byte {}\n", i % 16 == 0 ? 0 : dice.below(256));
        return text + "end";
    }

    int byte_at(int address) const { return game.console.peek(static_cast<emu::Address>(address)); }

    // The table starts with a blank byte, as player0's must.
    int point_at_art(const std::string& low, const std::string& high, int rows) {
        const int address = game.address_of("art") + 256 - 16 * dice_.below(rows / 16 + 2);
        game.set(low, address % 256);
        game.console.poke(static_cast<emu::Address>(high.empty() ? game.address_of(low) + 1 : game.address_of(high)),
                          static_cast<std::uint8_t>(address / 256));
        return address;
    }

    void paint(int left, int width, int top_row, int colour) {
        for (int row = std::max(top_row - 14, 0); row < std::min(top_row - 12, 2 * units); ++row) {
            for (int pixel = left; pixel < left + width; ++pixel) {
                const int index = row * emu::frame_width + (pixel + emu::frame_width) % emu::frame_width;
                expected[static_cast<std::size_t>(index)] = static_cast<std::uint8_t>(colour / 2);
            }
        }
    }

    void arrange_playfield() {
        const int row_height = 2 << dice_.below(4);
        game.set("pfheight", row_height - 1);
        const int outer = point_at_art("PF1pointer", "", units / row_height);
        const int inner = point_at_art("PF2pointer", "", units / row_height);
        for (int unit = 1; unit <= units; ++unit) {
            const int row = (unit - 1) / row_height;
            for (int block = 0; block < 16; ++block) {
                const int bits = block < 8 ? byte_at(outer + row) >> (7 - block) : byte_at(inner + row) >> (block - 8);
                if ((bits & 1) == 0) continue;
                paint(16 + 4 * block, 4, 190 - 2 * unit, 0x86);
                paint(140 - 4 * block, 4, 190 - 2 * unit, 0x86);
            }
        }
    }

    void arrange_dot(const std::string& name, int row_at_0, int colour) {
        const int x = 10 + dice_.below(150);
        const int y = 1 + dice_.below(units);
        game.set(name + "x", x);
        game.set(name + "y", y);
        paint(x - 1, 1, row_at_0 - 2 * y, colour);
    }

    void arrange_sprite(int n, int y, int rows, bool is_reflected) {
        const std::string name = fmt::format("player{}", n);
        const int x = dice_.below(165);
        const int table = point_at_art(name + "pointerlo", name + "pointerhi", rows) + (n == 0 ? 1 : 0);
        game.set(name + "x", x);
        game.set(name + "y", y);
        game.set(name + "height", rows + 1);
        for (int row = 0; row < rows; ++row) {
            for (int bit = 0; bit < 8; ++bit) {
                if ((byte_at(table + rows - 1 - row) >> (is_reflected ? bit : 7 - bit) & 1) == 0) continue;
                paint(x + bit - (n == 0 ? 0 : 8), 1, (n == 0 ? 194 : 190) - 2 * (y - row), n == 0 ? 0x0E : 0x10 * n);
            }
        }
    }

    Dice dice_{2600};
};

TEST(Multisprite, DrawsRandomScenesFromTablesAtAnyAddress) {
    RandomScenes scenes;
    for (int scene = 0; scene < 60; ++scene) {
        scenes.arrange();
        scenes.game.run_frames(1);
        const auto play_area = scenes.game.console.pixels().subspan(14 * emu::frame_width, scenes.expected.size());
        const auto wrong = std::ranges::mismatch(play_area, scenes.expected).in1 - play_area.begin();
        ASSERT_EQ(wrong, std::ssize(play_area)) << "scene " << scene << ", row " << 14 + wrong / emu::frame_width;
    }
}

TEST(Multisprite, TheFrameIsSteadyWhateverTheObjectsAre) {
    RandomScenes scenes;
    for (int scene = 0; scene < 300; ++scene) {
        scenes.scramble();
        scenes.game.run_frames(1);
        ASSERT_EQ(scenes.game.console.scanlines(), 262) << "scene " << scene;
    }
}

}  // namespace
}  // namespace woodgrain::kernel_test
