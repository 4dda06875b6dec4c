// One bank's code in the order in which it lies, with each exit as the jumps and branches that it takes.
#pragma once

#include <functional>
#include <unordered_map>

#include "compiler/link/assembly_writer.h"
#include "compiler/link/placement.h"

namespace woodgrain::compiler::link {

class CodeStream {
public:
    CodeStream(const ir::Program& program, const Cartridge& cartridge, Bank bank, bool avoids_local_labels);

    // Assembly that goes before the code.
    void add_file(const AssemblyFile& file);
    void add_blocks(const std::vector<bool>& reachable);

    // Lengthens the branches that don't reach, with the code starting at `offset`. Gives the offset of its end.
    int lay_out(int offset);

    // Only the assembler knows the size of the program's assembly. A draft has that between marks, with the rest as
    // empty space; read_sizes() takes the marks' addresses, and tells whether any size was not as assumed.
    void write_draft(AssemblyWriter& out) const;
    bool read_sizes(const std::function<std::optional<int>(const std::string&)>& address_of);

    // What each `org` in the assembly skips, and the padding before its tables.
    std::vector<Gap> gaps() const;
    // `fill` writes the pieces that lie below an offset.
    void write(AssemblyWriter& out, const std::function<void(int)>& fill) const;

    struct Usage {
        std::string name;
        int size = 0;
        Span source;
    };
    // The bytes under each BASIC label, and of each file.
    std::vector<Usage> usage() const;
    int compiled_bytes() const;
    // By its index in the program.
    std::map<std::uint32_t, int> assembly_bytes() const;

private:
    struct Item {
        enum class Kind { label, instruction, byte, branch, assembly, origin, padding };
        Kind kind = Kind::instruction;
        isa::Mnemonic mnemonic = isa::Mnemonic::nop;
        Argument argument;  // its operand is also a byte's value, and a label's or a file's name
        int size = 0;
        ir::Origin source;
        bool is_measured = false;
        bool is_heading = false;  // a BASIC label or a file, under which the following bytes are counted
        const AssemblyText* assembly = nullptr;
        std::optional<std::uint32_t> assembly_index;
        // A branch goes to `taken`, or else to `otherwise` unless that comes next.
        ir::BlockId taken{};
        std::optional<ir::BlockId> otherwise;
        bool is_sure = false;  // it is always taken, so it becomes a plain jump if it is long
        bool is_long = false;
        int offset = 0;
        int alignment = 1;  // of the table that padding is for. That comes next but one, after its `align`.

        bool is_gap() const { return kind == Kind::origin || kind == Kind::padding; }
        std::string_view name() const { return argument.operand.name(); }
    };

    void add_assembly(Item item, const assembler::Summary& assembly);
    void add_labels(ir::BlockId id);
    void add_instruction(const ir::Instruction& instruction);
    void add(isa::Mnemonic mnemonic, Argument argument, ir::Origin source);
    void add_label(std::string name, Span source = {}, bool is_heading = false);
    void add_exit(ir::BlockId id, std::optional<ir::BlockId> following);
    void add_jump_table(ir::BlockId id);
    Operand refer_to(ir::BlockId id);
    std::string label(ir::BlockId id) const;
    ir::BlockId final_destination(ir::BlockId id) const;
    bool reaches(const Item& branch, ir::BlockId target) const;
    void write_item(AssemblyWriter& out, const Item& item) const;
    void write_branch(AssemblyWriter& out, const Item& branch) const;
    std::string mark(const Item& item, char side) const;
    std::string cycles_of_line(std::size_t first) const;

    const ir::Program& program_;
    const Cartridge& cartridge_;
    Bank bank_;
    bool avoids_local_labels_;
    std::vector<Item> items_;
    std::deque<AssemblyText> cut_assembly_;
    std::unordered_map<ir::BlockId, std::size_t> first_item_;
    WordSet used_labels_;
};

}  // namespace woodgrain::compiler::link
