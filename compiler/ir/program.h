// A program as blocks of typed 6502 instructions, and tables of bytes.
//
// Control flow is explicit and knows nothing of distance: the linker turns exits into branches and jumps, and
// switches banks wherever a jump, call or return crosses one. Such a crossing spoils A, X, Y and the flags, except
// that a kernel routine gets A, X and Y, and a return keeps A and sets Z and N from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/assembler/summary.h"
#include "compiler/ir/checks.h"
#include "compiler/ir/origin.h"
#include "compiler/isa/operand.h"
#include "compiler/targets/target.h"
#include "support/source.h"

namespace woodgrain::compiler::ir {

enum class BlockId : std::uint32_t {};

struct Instruction {
    enum class Kind {
        machine,   // never a jump, branch, jsr or rts
        call,      // of `callee`
        assembly,  // Program::assembly[`assembly`]: it may read or write anything, and be entered or left anywhere
    };

    Kind kind = Kind::machine;
    isa::Mnemonic mnemonic = isa::Mnemonic::nop;
    Argument argument;
    BlockId callee{};
    std::uint32_t assembly = 0;
    Origin source;
    bool drops_return = false;         // one of the two pla's of `pop`
    std::uint8_t result_limit = 0xFF;  // the most that a call leaves in A

    int size() const { return kind == Kind::call ? 3 : isa::size_of(argument.mode); }
};

enum class ReturnTo { any_bank, this_bank, other_bank };

struct Exit {
    enum class Kind {
        none,     // control never arrives here, unless assembly runs on into whatever follows
        jump,     // to `next`
        branch,   // to `taken` if `condition` would branch, or else to `next`; both are in this bank, and are the same
                  // block if the branch is sure to be taken
        table,    // to choices[X], all in this bank; spoils A, and needs two bytes of stack for a moment
        leave,    // return to the caller
        restart,  // as at power-on
    };

    Kind kind = Kind::none;
    BlockId next{};
    BlockId taken{};
    isa::Mnemonic condition = isa::Mnemonic::bne;
    std::vector<BlockId> choices;
    ReturnTo written_as = ReturnTo::any_bank;  // matters only where assembly hides who calls
    bool returns_value = false;                // in A
    Origin source;
};

// The branch that is taken just when this one is not.
isa::Mnemonic opposite(isa::Mnemonic branch);

struct Block {
    enum class Home {
        program,   // its code is here
        kernel,    // a kernel routine: it has only a name, and ends in RETURN
        assembly,  // a label in the program's assembly: it has only a name
    };

    Home home = Home::program;
    std::vector<std::string> names;  // as the assembly spells them: ".main", "game"; most blocks have none
    Bank bank{1};
    bool is_entry = false;  // code that the compiler can't see jumps here or calls it
    std::vector<Instruction> code;
    Exit exit;
    Span source;                        // of its first name
    std::optional<int> argument_count;  // in the temps, if a function's own code starts here
};

struct Table {
    enum class Use { data, picture };
    enum class Placement {
        in_order,  // after the bank's code, touching its neighbours: programs read past a table's end
        anywhere,
        one_page,
    };

    // Another table, whose bytes are among this one's.
    struct Alias {
        std::string name;
        std::size_t offset = 0;
    };

    std::string name;
    std::vector<Alias> aliases;
    std::vector<Operand> bytes;
    Bank bank{1};
    Use use = Use::data;  // a picture that nothing names is left out
    Placement placement = Placement::in_order;
    int least_low_byte = 0;        // of its address; with one_page
    bool may_leave_order = false;  // the program can't tell where it lies, or what lies beside it
    Span source;
};

// A symbol that the assembly defines before any code.
struct Equate {
    std::string name;
    Operand value;
    Span source;
};

// A routine of bank `from` that runs a few instructions in bank `to`. The switches keep every register and flag.
struct Trampoline {
    std::string name;
    Bank from{1};
    Bank to{1};
    std::vector<Instruction> code;
};

struct Program {
    std::vector<Block> blocks;   // by BlockId
    std::vector<BlockId> order;  // the program's own blocks as they will lie in each bank; the others are dropped
    std::vector<Table> tables;
    std::vector<assembler::Summary> assembly;
    std::vector<Equate> equates;
    std::vector<Trampoline> trampolines;
    MergedOrigins origins;
    Checks checks;
    // Bytes that the program never names. They hold values only within a statement, and never across a call of
    // anything but the compiler's own routines.
    std::vector<Operand> scratch;
    // The addresses of a to z, if no assembly of the program's own can stand in for start-up or for `pfread`. They
    // are then 0 at `game`, and `pfread` leaves them alone.
    std::vector<int> plain_variables;
    // An `if` or `mac` in one asm block ends in another, so code must stay between them as written.
    bool assembly_encloses_code = false;

    Block& operator[](BlockId id) { return blocks[static_cast<std::size_t>(id)]; }
    const Block& operator[](BlockId id) const { return blocks[static_cast<std::size_t>(id)]; }
    BlockId add(Block block);
};

// Calls `visit` with each BlockId that an exit names, by reference.
template <typename AnyExit, typename Visit>
void for_each_successor(AnyExit& exit, const Visit& visit) {
    if (exit.kind == Exit::Kind::branch) visit(exit.taken);
    if (exit.kind == Exit::Kind::branch || exit.kind == Exit::Kind::jump) visit(exit.next);
    if (exit.kind != Exit::Kind::table) return;
    for (auto& choice : exit.choices) visit(choice);
}

bool holds_assembly(const Block& block);

// Visits each block that can be reached from `starts` once. `visit(id, reach)` calls `reach` with any block that it
// leads to besides its successors.
template <typename Visit>
void walk_from(const Program& program, std::vector<BlockId> starts, const Visit& visit) {
    std::vector<bool> is_seen(program.blocks.size());
    const auto reach = [&](BlockId id) { starts.push_back(id); };
    while (!starts.empty()) {
        const BlockId id = starts.back();
        starts.pop_back();
        if (is_seen[static_cast<std::size_t>(id)]) continue;
        is_seen[static_cast<std::size_t>(id)] = true;
        visit(id, reach);
        for_each_successor(program[id].exit, reach);
    }
}

// By BlockId: whether an entry, or a block that holds assembly, leads there.
std::vector<bool> find_reachable(const Program& program);

}  // namespace woodgrain::compiler::ir
