#include "compiler/lower/stack_room.h"

#include <set>

#include "compiler/lower/code.h"

namespace woodgrain::compiler::lower {
namespace {

// An index from beyond one of the kernel's bytes would wreck the picture before it came here.
bool is_idle(const MemoryModel& memory, int address) {
    if (memory[address].role != MemoryModel::Role::spare || memory.is_used(address)) return false;
    for (; memory[address].role == MemoryModel::Role::spare; --address) {
        if (memory[address].starts_array) return false;
    }
    return true;
}

}  // namespace

StackRoom::StackRoom(const ir::Program& program, const CheckedProgram& checked) {
    const MemoryModel& memory = checked.memory;
    // Assembly that names stack1 is display code, which borrows it as the kernel does. Only BASIC keeps things there.
    std::set<int> named;
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) named.insert(address_in(instruction).value_or(0));
    }
    const auto next_byte = [](int depth) { return MemoryModel::last_address - depth; };
    bytes = 4;  // Every `drawscreen` overwrites these, so nothing can be kept there.
    while (bytes < ir::stack_bytes && !named.contains(next_byte(bytes))) ++bytes;
    while (bytes >= ir::stack_bytes && is_idle(memory, next_byte(bytes))) ++bytes;

    const std::optional<int> kernels_limit = checked.target.kernel->facts.stack_bytes_at_draw;
    const auto has_minikernel = [](const AssemblyFile& file) {
        return std::ranges::count(file.definitions, "minikernel", &assembler::Definition::name) > 0;
    };
    const bool makes_calls = checked.has_own_kernel() || checked.assembly_words.contains("minikernel") ||
                             std::ranges::any_of(checked.runtime.libraries, has_minikernel);
    bytes_at_draw = !kernels_limit ? bytes : makes_calls ? ir::stack_bytes_at_draw : *kernels_limit;
}

}  // namespace woodgrain::compiler::lower
