// Kernel source that is written for one program. Its code is timed to the cycle, so it must not meet the optimiser.
#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <span>
#include <string>

#include "compiler/targets/assembly_files.h"
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler::text {

constexpr int cycles_in_line = 76;

// Every colour that the compiler knows goes into the ROM through this.
std::string spell_colour(int colour);

class Listing {
public:
    // Starts a section with a label of its name. It is linked only if something names it.
    void section(const std::string& name, Bank bank, bool keeps_to_one_page = false);
    void label(const std::string& name) { lines_.push_back({name}); }
    void define(const std::string& name, int value);

    template <typename... Arguments>
    void code(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        lines_.push_back({"    " + fmt::format(format, std::forward<Arguments>(arguments)...)});
    }
    // Instructions that need no formatting.
    void codes(std::initializer_list<std::string_view> instructions);
    void bytes(std::span<const std::uint8_t> values);
    // Spends any number of cycles but 1, and loses X. It belongs in a section that keeps to one page.
    void idle(int cycles);

    AssemblyFile file() const;

private:
    AssemblyText definitions_;
    AssemblyText lines_;
};

// The name of a bank's own copy of a routine.
inline std::string in_bank(std::string_view name, Bank bank) { return fmt::format("{}{}", name, number_of(bank)); }

}  // namespace woodgrain::compiler::text
