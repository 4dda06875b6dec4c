// Random programs on each kernel, against the model, frame by frame. WOODGRAIN_ANIMATION_SEEDS=2000 tries more.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/compiler/animation/random_game.h"
#include "tests/kernels/running_program.h"

namespace woodgrain::model {
namespace {

// Reads what the kernel is about to draw, by following the sprite's pointers as the kernel will.
class SpriteReader {
public:
    SpriteReader(RunningProgram& program, Kernel kernel, int sprite)
        : program_(program), kernel_(kernel), sprite_(sprite) {}

    int get(const std::string& suffix) const { return program_.get(fmt::format("player{}{}", sprite_, suffix)); }
    int row_count() const {
        return get("height") + (kernel_ == Kernel::standard ? 1 : kernel_ == Kernel::multisprite ? -1 : 0);
    }

    std::vector<int> rows() {
        if (is_in_display_ram()) return table(display_pointer(0));
        const int pointer = get("pointerlo") + 256 * get("pointerhi");
        if (kernel_ != Kernel::multisprite || sprite_ != 0) return table(pointer);
        EXPECT_EQ(byte_at(pointer), 0) << "player0 needs a blank row under it";
        return table(pointer + 1);
    }

    std::vector<int> colours() {
        if (is_in_display_ram()) return table(display_pointer(18));
        const emu::Address pointer = program_.address_of(fmt::format("player{}color", sprite_));
        return table(byte_in_ram(pointer) + 256 * byte_in_ram(pointer + 1));
    }

    bool is_mirrored() const {
        const bool is_virtual = kernel_ != Kernel::standard && sprite_ != 0;
        const int bits = is_virtual
                             ? byte_in_ram(program_.address_of("_NUSIZ1") + sprite_ - 1)
                             : program_.console.last_written(program_.address_of(fmt::format("REFP{}", sprite_)));
        return (bits & 8) != 0;
    }

    bool is_off_screen() const { return get("y") >= (kernel_ == Kernel::dpc_plus ? 176 : 100); }

private:
    bool is_in_display_ram() const { return kernel_ == Kernel::dpc_plus && sprite_ != 0; }
    int byte_in_ram(int address) const { return program_.console.peek(static_cast<emu::Address>(address)); }
    int byte_at(int pointer) const {
        return kernel_ == Kernel::dpc_plus ? program_.built.rom.at(0xC00 + pointer) : byte_in_ram(pointer);
    }

    int display_pointer(int offset) {
        int pointer = 0;
        for (const int half : {1, 0}) {
            const int address = program_.address_of("playerpointers") + offset + 2 * (sprite_ - 1) + half;
            program_.set("DF0LOW", address & 0xFF);
            program_.set("DF0HI", address >> 8 & 0x0F);
            pointer = pointer * 256 + program_.get("DF0DATA");
        }
        return pointer;
    }

    // Top row first.
    std::vector<int> table(int pointer) const {
        std::vector<int> bytes;
        bytes.reserve(std::max(row_count(), 0));
        for (int row = 0; row < row_count(); ++row) bytes.push_back(byte_at(pointer + row));
        if (kernel_ == Kernel::dpc_plus) return bytes;
        EXPECT_EQ(pointer >> 8, (pointer + row_count() - 1) >> 8) << "a picture crosses a page";
        return {bytes.rbegin(), bytes.rend()};
    }

    RunningProgram& program_;
    Kernel kernel_;
    int sprite_;
};

void expect_sprite(RunningProgram& program, const RandomGame& made, int number, const Sprite& wanted) {
    SCOPED_TRACE(fmt::format("player{}", number));
    SpriteReader sprite(program, made.game.kernel, number);
    if (wanted.is_hidden) {
        EXPECT_TRUE(sprite.is_off_screen());
        return;
    }
    EXPECT_EQ(sprite.get("x"), wanted.x & 0xFF);
    EXPECT_EQ(sprite.get("y"), wanted.y & 0xFF);
    EXPECT_EQ(sprite.is_mirrored(), wanted.is_mirrored);
    if (!wanted.picture) {
        EXPECT_EQ(sprite.get("height"), 0) << "it should have been left alone";
        return;
    }
    EXPECT_EQ(sprite.rows(), wanted.picture->rows);
    if (made.coloured_sprites.contains(number) && !wanted.picture->colours.empty()) {
        EXPECT_EQ(sprite.colours(), wanted.picture->colours);
    }
}

void expect_properties(const RunningProgram& program, const RandomGame& made, const World& world) {
    const ActorState& actor = world.actors[world.frame % std::ssize(world.actors)];
    EXPECT_EQ(program.get("a"), actor.playing) << ".playing";
    EXPECT_EQ(program.get("b"), actor.animation) << ".animation";
    EXPECT_EQ(program.get("c"), actor.step) << ".step";
    EXPECT_EQ(program.get("d"), world.picture_of(actor)) << ".picture";
    EXPECT_EQ(program.get("e"),
              actor.flipx + 2 * actor.flipy + 4 * world.has_mark(actor, "hit") + 8 * world.has_mark(actor, "noise") +
                  16 * (actor.animation == made.compared_animation) + 32 * (actor.animation > made.compared_animation))
        << "flips, marks and comparisons";
    EXPECT_EQ(program.get("f"), actor.speed) << ".speed";
    EXPECT_EQ(program.get("g"), world.log) << "the handlers' calls";

    // A test file must see the same.
    const auto number = world.frame % std::ssize(world.actors);
    const bool is_array = program.built.readouts.contains("crowd[0].x");
    const std::string name = is_array ? fmt::format("crowd[{}].", number) : fmt::format("actor{}.", number);
    const auto read = [&](const char* property) {
        return program.built.readouts.at(name + property).read([&](emu::Address address) {
            return program.console.peek(address);
        });
    };
    EXPECT_EQ(
        (std::vector{read("playing"), read("animation"), read("step"), read("picture"), read("flipx"), read("slow")}),
        (std::vector<int>{actor.playing, actor.animation, actor.step, world.picture_of(actor), actor.flipx,
                          actor.slow}));
}

void run_model_frame(const RandomGame& made, World& world) {
    ++world.frame;
    for (int sprite = 0; sprite < std::ssize(world.sprites); ++sprite) {
        world.sprites[sprite].x = RandomGame::home(sprite).x;
        world.sprites[sprite].y = RandomGame::home(sprite).y;
    }
    const auto [first, last] = made.script.equal_range(world.frame);
    for (auto entry = first; entry != last; ++entry) world.run(entry->second);
    for (const int actor : made.ticks) world.tick(actor);
}

void compare_with_model(const RandomGame& made) {
    RunningProgram program(made.text);
    const int kernel_bank = made.game.kernel == Kernel::dpc_plus ? 0 : program.console.bank_count() - 1;
    World world(made.game);
    while (world.frame < RandomGame::frames && !testing::Test::HasFailure()) {
        run_model_frame(made, world);
        SCOPED_TRACE(fmt::format("frame {}", world.frame));
        program.console.run_until(program.address_of("drawscreen"), kernel_bank);
        ASSERT_EQ(program.get("h"), world.frame);
        expect_properties(program, made, world);
        for (const Actor& actor : made.game.actors) {
            for (const int sprite : actor.sprites) expect_sprite(program, made, sprite, world.sprites[sprite]);
        }
        if (made.game.kernel != Kernel::standard) {
            EXPECT_EQ(program.get("_NUSIZ1") & program.get("NUSIZ5") & ~8, 0x35) << "flipx must change no other bit";
        }
        world.frame == 1 ? program.console.run_to_first_frame() : program.console.run_frame();
    }
}

void try_seeds(Kernel kernel) {
    const char* const wanted = std::getenv("WOODGRAIN_ANIMATION_SEEDS");
    const unsigned count = wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 50;
    for (unsigned round = 0; round < count; ++round) {
        const unsigned seed = 3 * round + static_cast<unsigned>(kernel);
        const RandomGame made = RandomGame::make(kernel, seed);
        EXPECT_NO_THROW(compare_with_model(made));
        ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ":\n" << made.text;
    }
}

TEST(AnimationModel, StandardKernelAgrees) { try_seeds(Kernel::standard); }
TEST(AnimationModel, MultispriteKernelAgrees) { try_seeds(Kernel::multisprite); }
TEST(AnimationModel, DpcPlusKernelAgrees) { try_seeds(Kernel::dpc_plus); }

}  // namespace
}  // namespace woodgrain::model
