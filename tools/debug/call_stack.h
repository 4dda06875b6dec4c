// Follows a running game's calls, and the statement that each is at.
//
// The console's own stack can't tell that: it mixes return addresses with other bytes, loses their banks, and is
// partly moved elsewhere by deep calls. So this keeps a stack of its own. It is a small value, saved with the console.
#pragma once

#include <optional>
#include <vector>

#include "emu/console/console.h"
#include "tools/debug/source_map.h"

namespace woodgrain::tools {

class CallStack {
public:
    // What the next instruction begins. Each implies those before it.
    enum class Start { nothing, instruction, statement, line };

    struct Call {
        std::optional<std::uint32_t> statement;  // none while only the kernel or a library routine has run in it
        std::uint32_t first_statement = 0;
        std::size_t line_entry = 0;         // the place by which its line was entered
        std::size_t return_place = 0;       // both as CodePlace::index
        std::uint8_t stack_pointer = 0xFF;  // with the return address pushed
        bool is_from_kernel = false;
    };

    // Takes in an instruction that has run, and looks at the next.
    void follow(const emu::ExecutedInstruction& instruction, const emu::Console& console, const SourceMap& source);
    // `instruction` is only ever said of the program's assembly.
    Start next() const { return next_; }
    // Moves on to the statement that begins.
    void enter_next();

    // Outermost first; only those that are at a statement.
    std::vector<Call> calls() const;
    int depth() const;
    // The innermost.
    std::optional<std::uint32_t> statement() const;
    // Within `drawscreen`, but not in the program's `vblank` block or minikernel.
    bool is_drawing() const { return is_drawing_; }
    // By the program and the routines that it calls, since the kernel last gave it control.
    emu::Cycles cycles_used() const { return cycles_used_; }

private:
    bool is_call(const emu::ExecutedInstruction& instruction, const emu::Console& console) const;
    void push(const emu::ExecutedInstruction& instruction);
    void return_to(CodePlace place, std::uint8_t stack_pointer);
    void look_ahead(std::uint32_t origins, CodePlace place, const emu::Console& console, const SourceMap& source);
    void set_drawing(bool is_drawing);

    std::vector<Call> calls_{Call{}};  // the first is the main program
    Start next_ = Start::nothing;
    std::uint32_t next_statement_ = 0;
    std::size_t next_place_ = 0;
    std::size_t calls_kept_ = 1;  // once the next statement begins
    bool is_in_program_ = false;
    bool is_drawing_ = false;
    int since_push_ = 0xFF;  // in the program's instructions
    emu::Cycles cycles_used_;
};

}  // namespace woodgrain::tools
