// Assembly switches no banks, so it shares one with all that it names, runs into or returns to.
#pragma once

#include <utility>

#include "compiler/banks/rom_names.h"

namespace woodgrain::compiler::banks {

// One numbering for all that has a bank: the blocks, then the tables.
class Nodes {
public:
    explicit Nodes(const ir::Program& program) : blocks_(program.blocks.size()), tables_(program.tables.size()) {}

    std::size_t count() const { return blocks_ + tables_; }
    std::size_t of_table(std::size_t table) const { return blocks_ + table; }
    // Of a table, or of the block that holds a label. A label in a file has none.
    std::optional<std::size_t> of_name(std::string_view name, const RomNames& names, Bank near = Bank{1}) const;
    Bank& bank(ir::Program& program, std::size_t node) const {
        return node < blocks_ ? program.blocks[node].bank : program.tables[node - blocks_].bank;
    }

private:
    std::size_t blocks_;
    std::size_t tables_;
};

using Ties = std::vector<std::pair<std::size_t, std::size_t>>;

// With `follows_macros`, a block also stays with those whose macros and equates it uses.
Ties find_assembly_ties(const ir::Program& program, const RomNames& names, bool follows_macros);

// An `rts` in assembly ends a BASIC routine without a bank switch, so all of that routine stays with its callers.
// With 16 banks, so does a routine that assembly calls.
Ties find_return_ties(const ir::Program& program, const Cartridge& cartridge);

}  // namespace woodgrain::compiler::banks
