// Notices an `sread` past the end of its `sdata`. The bytes there may well be another table's, so an address does not
// tell: it is the step after the last byte, with nothing stored to the pointer between.
#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "compiler/driver/compiler.h"
#include "emu/console/console.h"

namespace woodgrain::tools {

class StreamWatcher {
public:
    explicit StreamWatcher(std::span<const compiler::StreamTable> tables);

    // The table that this instruction has stepped past, or null. Give it every instruction, just after it has run.
    const compiler::StreamTable* follow(const emu::ExecutedInstruction& instruction, const emu::Console& console);

private:
    struct Pointer {
        std::map<int, const compiler::StreamTable*> by_last_address;
        const compiler::StreamTable* used_up = nullptr;
    };

    std::map<int, Pointer> pointers_;  // by the address of the low byte
};

}  // namespace woodgrain::tools
