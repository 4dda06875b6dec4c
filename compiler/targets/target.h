// What the program's `set` lines choose: a kernel and a cartridge. Their differences are data here.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/operand.h"
#include "compiler/targets/cartridges/cartridge.h"
#include "support/source.h"

namespace woodgrain::compiler {

enum class KernelKind { standard, multisprite, dpc_plus };

struct Kernel {
    KernelKind kind = KernelKind::standard;
    std::string_view name;                      // as messages say it
    std::string_view folder;                    // under kernels/
    std::string_view header;                    // the RAM map
    std::vector<std::string_view> files;        // its sections; a file of the same name beside the program wins
    std::vector<std::string_view> fixed_files;  // those of batari Basic's names that a program cannot replace
    int player_count = 2;
};

const Kernel& kernel_of(KernelKind kind);

struct Target {
    const Kernel* kernel = &kernel_of(KernelKind::standard);
    Cartridge cartridge = plain_cartridge(4);
    bool is_pal = false;
    bool inlines_rand = false;
    bool data_is_out_of_line = false;  // noinlinedata: the author has kept tables out of the program's path

    // The symbols that tell the kernel's source what was chosen, under batari Basic's names.
    struct Switch {
        Operand value;
        Span source;
    };
    std::map<std::string, Switch, std::less<>> switches;

    bool has(std::string_view switch_name) const { return switches.contains(switch_name); }
};

}  // namespace woodgrain::compiler
