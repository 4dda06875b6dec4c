#include "tools/session/stream_watcher.h"

#include <utility>

namespace woodgrain::tools {

StreamWatcher::StreamWatcher(std::span<const compiler::StreamTable> tables) {
    for (const compiler::StreamTable& table : tables)
        pointers_[table.pointer].by_last_address.emplace(table.address + table.length - 1, &table);
    // Tables may share bytes, and a longer one reads on where a shorter one ends.
    for (const compiler::StreamTable& table : tables) {
        auto& ends = pointers_[table.pointer].by_last_address;
        if (table.length > 0)
            ends.erase(ends.lower_bound(table.address), ends.lower_bound(table.address + table.length - 1));
    }
}

const compiler::StreamTable* StreamWatcher::follow(const emu::ExecutedInstruction& instruction,
                                                   const emu::Console& console) {
    constexpr std::uint8_t inc_zero_page = 0xE6;
    if (!instruction.written) return nullptr;
    const emu::Address low = *instruction.written;
    const auto found = pointers_.find(low);
    if (found == pointers_.end()) return nullptr;
    Pointer& pointer = found->second;
    const compiler::StreamTable* used_up = std::exchange(pointer.used_up, nullptr);
    if (instruction.opcode != inc_zero_page) return nullptr;
    // Any carry into the high byte is still to come.
    const int just_read = console.peek(static_cast<emu::Address>(low + 1)) << 8 | ((console.peek(low) - 1) & 0xFF);
    if (const auto end = pointer.by_last_address.find(just_read); end != pointer.by_last_address.end())
        pointer.used_up = end->second;
    return used_up;
}

}  // namespace woodgrain::tools
