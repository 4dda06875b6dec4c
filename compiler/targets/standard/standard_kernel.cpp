#include "compiler/targets/standard/standard_kernel.h"

#include <fmt/core.h>

#include "compiler/codegen/kernel_code.h"
#include "compiler/sema/analysis.h"
#include "compiler/sema/idle_ram.h"
#include "compiler/targets/standard/standard_playfield.h"

namespace woodgrain::compiler {
namespace {

KernelFacts standard_facts() {
    using Block = ast::Picture::Kind;
    using enum ast::Command::Kind;
    return {.name = "standard",
            .folder = "standard",
            .header = "2600basic.h",
            .display = "std_kernel.asm",
            .files = {"std_setup.asm", "std_kernel.asm", "startup.asm", "std_overscan.asm", "pf_drawing.asm",
                      "pf_scrolling.asm", "std_routines.asm", "score_graphics.asm"},
            .fixed_files = {"2600basicheader.asm", "superchipheader.asm", "banksw.asm"},
            .player_count = 2,
            .most_rows = {{Block::player, 256},
                          {Block::player_colours, 256},
                          {Block::lives, 256},
                          {Block::playfield_colours, 256},
                          {Block::playfield_heights, 256}},
            .commands = {pfpixel, pfhline, pfvline, pfclear, pfscroll},
            .scroll_directions = {"left", "right", "up", "down", "upup", "downdown"},
            .has_short_pictures = true,
            .bytes_before_display = 0x34};
}

class StandardKernel final : public Kernel {
public:
    StandardKernel() : Kernel(standard_facts()) {}

    void configure(Target& target) const override {
        const auto refuse = [&](const char* option, std::string_view why) {
            throw InputError(target.switches.at(option).source,
                             fmt::format("the kernel has no time for this: {}", why));
        };
        const bool has_row_colours = target.has("PFcolors") || target.has("PFcolorandheight");
        const bool has_row_heights = target.has("PFheights") || target.has("PFcolorandheight");
        const bool is_solid = target.has("no_blank_lines");
        if (target.has("readpaddle") && !is_solid) refuse("readpaddle", "`readpaddle` needs `no_blank_lines`");
        if (target.has("readpaddle") && has_row_colours) refuse("readpaddle", "`readpaddle` can't go with `pfcolors`");
        if (is_solid && has_row_heights) refuse("no_blank_lines", "`no_blank_lines` can't go with `pfheights`");
        if (is_solid && target.has("playercolors"))
            refuse("playercolors", "`playercolors` can't go with `no_blank_lines`");
        if (target.has("backgroundchange") && !has_row_colours && !has_row_heights) {
            throw InputError(target.switches.at("backgroundchange").source,
                             "`background` needs `pfcolors`, whose colours it takes");
        }
    }

    std::vector<std::string> spare_variables(const Analysis& program) const override {
        // var0 upwards, until the playfield starts; in a Superchip it starts above them all.
        constexpr int var_count = 48;
        const int count = std::clamp(program.address_of("playfield") - program.address_of("var0"), 0, var_count);
        const int hidden_from = is_last_row_idle(program) ? var_count - program.address_of("pfwidth") : var_count;
        std::vector<std::string> names = idle_status_bytes(program, {"aux3", "aux4", "aux5"}, {"aux6"});
        for (int number = 0; number < var_count; ++number) {
            if (number < count || number >= hidden_from) names.push_back(fmt::format("var{}", number));
        }
        const Target& target = program.target;
        if (!target.has("PFcolors") && !target.has("PFheights") && !target.has("PFcolorandheight"))
            names.insert(names.end(), {"aux1", "aux2"});
        return names;
    }

    // The playfield lies at the top.
    CartridgeRam spare_cartridge_ram(const Analysis& program) const override {
        if (!program.target.cartridge.has_superchip) return {};
        const int playfield = superchip_read(program.address_of("playfield"));
        return {superchip_first, std::clamp(playfield - superchip_first, 0, superchip_size)};
    }

    PlayfieldSize playfield_size(const CheckedProgram& program) const override {
        if (program.has_own_kernel() || program.runtime.replaces("pf_drawing.asm")) return {256, 256};
        const PlayfieldShape shape = PlayfieldShape::of(program);
        return {shape.columns(), shape.rows()};
    }

    SpriteRules sprite_rules(const CheckedProgram& program) const override {
        SpriteRules rules{
            .height_bias = -1, .y_is_foot = true, .screen_height = 88, .hidden_player0_y = 200, .hidden_y = 200};
        if (program.target.has("playercolors")) rules.coloured.insert(0);
        if (program.target.has("player1colors")) rules.coloured.insert(1);
        return rules;
    }

    std::string empty_stage(const Target& target) const override {
        return fmt::format(" set romsize 8k\n set kernel_options {} {}\n player0y = 200 : player1y = 200\n",
                           target.has("playercolors") ? "playercolors" : "",
                           target.has("player1colors") ? "player1colors" : "");
    }

    std::unique_ptr<KernelCode> make_code(Context& context) const override { return make_standard_code(context); }
};

}  // namespace

bool is_last_row_idle(const Analysis& program) {
    const bool has_other_heights = program.target.has("PFheights") || program.target.has("PFcolorandheight") ||
                                   program.symbols.find("pfrowheight") != nullptr;
    if (program.has_assembly || program.uses("playfieldpos") || program.target.has("no_blank_lines") ||
        has_other_heights)
        return false;
    const int rows = program.address_of("pfres");
    return !may_reach_playfield_row(program, (rows > 0 ? rows : 12) - 1);
}

const Kernel& standard_kernel() {
    static const StandardKernel kernel;
    return kernel;
}

}  // namespace woodgrain::compiler
