// What the program's `set` lines choose: a kernel and a cartridge.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "compiler/isa/operand.h"
#include "compiler/targets/cartridges/cartridge.h"
#include "compiler/targets/kernel.h"
#include "support/source.h"

namespace woodgrain::compiler {

// What `set romsize auto` is taken as.
struct RomSize {
    int kilobytes = 64;
    bool has_superchip = true;
};

struct Target {
    const Kernel* kernel = nullptr;
    Span kernel_source;
    Cartridge cartridge = plain_cartridge(4);
    bool has_automatic_size = false;
    bool has_automatic_banks = false;  // the cartridge has banks, and the program no `bank` line
    bool is_pal = false;               // the console that the ROM is for, at either rate
    bool is_pal60 = false;
    bool has_pal_colours = false;  // as the program is written; see sema/shown_colour.h
    int frames_a_second = 60;      // as the kernel draws them
    int scanlines = 262;
    bool inlines_rand = false;
    bool data_is_out_of_line = false;  // noinlinedata: the author has kept tables out of the program's path

    // The symbols that tell the kernel's source what was chosen, under batari Basic's names.
    struct Switch {
        Operand value;
        Span source;
    };
    std::map<std::string, Switch, std::less<>> switches;

    bool converts_colours() const { return is_pal != has_pal_colours; }
    std::string_view tv_name() const { return !is_pal ? "ntsc" : is_pal60 ? "pal60" : "pal"; }
    bool has(std::string_view switch_name) const { return switches.contains(switch_name); }
};

}  // namespace woodgrain::compiler
