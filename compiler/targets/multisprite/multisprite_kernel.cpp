#include "compiler/targets/multisprite/multisprite_kernel.h"

#include <fmt/core.h>

#include "compiler/codegen/kernel_code.h"
#include "compiler/sema/analysis.h"
#include "compiler/sema/idle_ram.h"

namespace woodgrain::compiler {
namespace {

KernelFacts multisprite_facts() {
    using Block = ast::Picture::Kind;
    constexpr std::size_t tallest_sprite = 254;  // Its height, one more, must fit a byte.
    return {
        .name = "multisprite",
        .folder = "multisprite",
        .header = "multisprite.h",
        .display = "multisprite_kernel.asm",
        .files = {"msk_setup.asm", "multisprite_kernel.asm", "startup.asm", "pfread_msk.asm", "msk_pfscroll.asm",
                  "std_routines.asm", "score_graphics.asm"},
        .fixed_files = {"multispriteheader.asm", "multispritesuperchipheader.asm", "banksw.asm"},
        .player_count = 6,
        .most_rows = {{Block::player, tallest_sprite}, {Block::player_colours, tallest_sprite}, {Block::lives, 256}},
        .commands = {ast::Command::Kind::pfscroll},
        .scroll_directions = {"up", "down", "downdown"},
        .stack_bytes_at_draw = 6};
}

class MultispriteKernel final : public Kernel {
public:
    MultispriteKernel() : Kernel(multisprite_facts()) {}

    void configure(Target& target) const override {
        target.switches["multisprite"] = {Operand::number(1), target.kernel_source};
    }

    // Not from multisprite.h, since a program's own version of that never names the Superchip's RAM.
    std::vector<std::string_view> further_headers(const Target& target) const override {
        return target.cartridge.has_superchip ? std::vector<std::string_view>{"superchip.h"}
                                              : std::vector<std::string_view>{};
    }

    std::vector<std::string> playfield_names(int number) const override {
        return {fmt::format("PF1_data{}", number), fmt::format("PF2_data{}", number)};
    }

    std::vector<std::string> spare_variables(const Analysis& program) const override {
        return idle_status_bytes(program, {"aux4", "aux5", "aux6"}, {"aux3"});
    }

    CartridgeRam spare_cartridge_ram(const Analysis& program) const override {
        return program.target.cartridge.has_superchip ? CartridgeRam{superchip_first, superchip_size} : CartridgeRam{};
    }

    SpriteRules sprite_rules(const CheckedProgram& program) const override {
        // batari Basic's own kernel takes a sprite's y from the low byte of its pointer alone.
        return {.height_bias = 1,
                .player0_needs_blank = true,
                .least_low_byte = program.has_own_kernel() ? 90 : 0,
                .has_virtual_sprites = true,
                .virtual_x = 8,
                .virtual_y = -2,
                .y_counts_up = true,
                .screen_height = 84,
                .hidden_player0_y = 200,
                .hidden_y = 100};
    }

    std::string empty_stage(const Target& /*target*/) const override {
        return " set romsize 8k\n set kernel multisprite\n"
               " player0y = 100 : player1y = 100 : player2y = 100 : player3y = 100 : player4y = 100 : player5y = 100\n"
               " _COLUP1 = $0E : COLUP2 = $0E : COLUP3 = $0E : COLUP4 = $0E : COLUP5 = $0E\n";
    }

    std::unique_ptr<KernelCode> make_code(Context& context) const override { return make_multisprite_code(context); }
};

}  // namespace

const Kernel& multisprite_kernel() {
    static const MultispriteKernel kernel;
    return kernel;
}

}  // namespace woodgrain::compiler
