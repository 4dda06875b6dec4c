#include "compiler/targets/dpcplus/dpcplus_kernel.h"

#include "compiler/codegen/kernel_code.h"
#include "compiler/sema/checked_program.h"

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
            .has_hardware_rand = true,
            .compares_any_players = true,
            .watches_a_register = true,
            .fills_its_bank = true};
}

class DpcPlusKernel final : public Kernel {
public:
    DpcPlusKernel() : Kernel(dpc_plus_facts()) {}

    void configure(Target& target) const override {
        target.cartridge = dpc_plus_cartridge();
        for (const auto& [name, value] : {std::pair("multisprite", 2), {"bankswitch", 28}, {"bs_mask", 7}})
            target.switches[name] = {Operand::number(value), target.kernel_source};
    }

    std::vector<std::string> spare_variables(const CheckedProgram& /*program*/) const override {
        return {"var0", "var1", "var2", "var3", "var4", "var5", "var6", "var7", "var8"};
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
