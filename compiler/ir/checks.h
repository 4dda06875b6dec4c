// Limits that can be checked only as the game runs. They make no code: whoever runs the ROM watches for them.
//
// Code generation says what must hold, in terms that no pass can make false: an index stays within the symbol that the
// instruction names, a routine's arguments are within their limits when it is called, or the register that one
// instruction reads is within a limit. `mark_checks` finds the instructions that those apply to in the optimised
// program, so no pass needs to know of them. A check whose instruction has been optimised away is dropped.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/isa/operand.h"

namespace woodgrain::compiler::ir {

struct Program;

// (The subject + bias) mod 256 is at most `most`.
struct Limit {
    enum class Subject { a, x, y, byte, stack };  // the last is how many bytes are on it

    Subject subject = Subject::a;
    int address = 0;  // of the byte
    int bias = 0;
    int most = 0xFF;
    std::string message;  // with `{}` where that sum goes, if it is to be shown
    std::string hint;
};

struct Checks {
    struct OfInstruction {
        isa::Mnemonic mnemonic;  // if a pass changes this or the mode, the register may mean something else
        isa::Mode mode;
        Limit limit;
    };

    std::vector<OfInstruction> instructions;              // by Origin::check less one, until mark_checks()
    std::map<std::string, Limit, std::less<>> indexes;    // by the name of a table or an array; with no subject
    std::map<std::string, std::vector<Limit>> arguments;  // by the name of a routine

    // Gives the Origin::check for it. A call counts as `jsr`, and a block's return as `rts`, both implied.
    std::uint32_t add(isa::Mnemonic mnemonic, isa::Mode mode, Limit limit);
};

// The limit on its index, if it has one.
std::vector<Limit> limits_of_index(const Program& program, const Argument& argument);

// Sets Origin::check in each instruction that has limits to keep. Gives those limits, by that number less one.
std::vector<std::vector<Limit>> mark_checks(Program& program);

}  // namespace woodgrain::compiler::ir
