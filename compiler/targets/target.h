// What the program's `set` lines choose: a kernel and a cartridge. Their differences are data here.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/operand.h"
#include "support/source.h"

namespace woodgrain::compiler {

// Counted from 1, as in programs.
enum class Bank : int {};
constexpr int number_of(Bank bank) { return static_cast<int>(bank); }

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

struct BankLayout {
    Bank bank{1};
    std::uint32_t origin = 0;   // for `org`
    std::uint16_t address = 0;  // for `rorg`
    int first_free = 0;         // what lies below is RAM or registers
    int size = 0x1000;
    bool holds_code = true;  // DPC+'s graphics bank does not
};

struct Cartridge {
    std::string name;  // Stella's
    std::vector<BankLayout> banks;
    std::uint16_t first_hotspot = 0;  // 0 without banks
    std::optional<int> call_port;     // a write to it ends in a jump to the lowest mirror
    bool has_superchip = false;
    Bank kernel_bank{1};
    Bank picture_bank{1};

    bool has_banks() const { return first_hotspot != 0; }
    int code_bank_count() const;
    const BankLayout& operator[](Bank bank) const { return banks[static_cast<std::size_t>(number_of(bank) - 1)]; }
};

// `kilobytes` is 2, 4, 8, 16, 32 or 64.
Cartridge atari_cartridge(int kilobytes, bool has_superchip);
Cartridge dpc_plus_cartridge();

struct Target {
    const Kernel* kernel = &kernel_of(KernelKind::standard);
    Cartridge cartridge = atari_cartridge(4, false);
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
