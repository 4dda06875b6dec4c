#include "compiler/targets/dpcplus/dpcplus_kernel.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/kernel_code.h"
#include "compiler/sema/analysis.h"
#include "compiler/sema/idle_ram.h"
#include "compiler/targets/dpcplus/dpcplus_needs.h"

namespace woodgrain::compiler {
namespace {

KernelFacts dpc_plus_facts() {
    using Block = ast::Picture::Kind;
    using enum ast::Command::Kind;
    return {.name = "DPC+",
            .folder = "dpcplus",
            .header = "DPCplusbB.h",
            .display = "DPCplus_kernel.asm",
            .files = {"startup.asm", "DPCplus_kernel.asm", "dpc_picture.asm", "dpc_score.asm", "dpc_helper.asm",
                      "score_graphics.asm", "DPC_waveforms.asm", "DPC_frequencies.h"},
            // The kernel, its RAM map and its sounds are one design with the ARM helper.
            .fixed_files = {"DPCplusheader.asm", "DPCplusbB.h", "startup.asm", "DPCstartup.asm", "DPCplus_kernel.asm",
                            "DPC_waveforms.asm", "DPC_ORG.asm", "banksw.asm", "DPCplusfooter.asm",
                            "2600basicfooter.asm", "DPC_frequencies.h"},
            .player_count = 10,
            .most_rows = {{Block::player, 255},
                          {Block::player_colours, 255},
                          {Block::lives, 256},
                          {Block::playfield_colours, 256},
                          {Block::background_colours, 256},
                          {Block::score_colours, 8}},
            .commands = {pfpixel, pfhline, pfvline, pfclear, pfscroll, push, pull, stack},
            .temps_lost_in_drawscreen = "12347",
            .stack_bytes_at_draw = std::nullopt,
            .has_hardware_rand = true,
            .compares_any_players = true,
            .watches_a_register = true,
            .has_only_ntsc_frames = true,
            .fills_its_bank = true};
}

class DpcPlusKernel final : public Kernel {
public:
    DpcPlusKernel() : Kernel(dpc_plus_facts()) {}

    void configure(Target& target) const override {
        target.cartridge = dpc_plus_cartridge();
        if (target.scanlines == 312) target.switches["wg_pal_frame"] = {Operand::number(1), target.kernel_source};
        for (const auto& [name, value] : {std::pair("multisprite", 2), {"bankswitch", 28}, {"bs_mask", 7}})
            target.switches[name] = {Operand::number(value), target.kernel_source};
    }

    void specialise(Analysis& program) const override { fit_dpc_plus_to(program); }

    std::vector<std::string> spare_variables(const Analysis& program) const override {
        std::vector<std::string> names = idle_status_bytes(program, {"lifecolor", "aux5", "aux6"}, {"aux3", "aux4"});
        for (int number = 0; number <= 8; ++number) names.push_back(fmt::format("var{}", number));
        return names;
    }

    // What lies above `push`'s stack. A program that aims a fetcher for itself may have put anything there.
    CartridgeRam spare_cartridge_ram(const Analysis& program) const override {
        constexpr int fetcher = 5;  // 0 is the statements', and 7 the stack's
        constexpr int end_of_display_ram = 0xE000;
        const auto aims_fetcher = [&](const Reference& reference) {
            const Symbol& symbol = program.symbols[reference.symbol];
            const int address = symbol.operand.value.value_or(0);
            const int from_first = address - program.address_of("DF0HI");
            return symbol.name == "USERSTACK" || (from_first >= 0 && from_first < 8) ||
                   address == program.address_of("DF0LOW") + fetcher;
        };
        if (std::ranges::any_of(program.references, aims_fetcher)) return {};
        const int first = program.address_of("USERSTACK");
        return {first, end_of_display_ram - first, fetcher};
    }

    SpriteRules sprite_rules(const CheckedProgram& /*program*/) const override {
        return {.is_bottom_first = false,
                .may_cross_pages = true,
                .coloured = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
                .has_virtual_sprites = true,
                .screen_height = 175,
                .hidden_player0_y = 224,
                .hidden_y = 224,
                .wraps_round = true};
    }

    std::string empty_stage(const Target& /*target*/) const override {
        return " set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n bkcolors:\n $02\nend\n";
    }

    std::unique_ptr<KernelCode> make_code(Context& context) const override { return make_dpc_plus_code(context); }
};

}  // namespace

const Kernel& dpc_plus_kernel() {
    static const DpcPlusKernel kernel;
    return kernel;
}

}  // namespace woodgrain::compiler
