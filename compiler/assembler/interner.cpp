#include "compiler/assembler/interner.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace woodgrain::assembler {

TextId Interner::intern(std::string_view text) {
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    for (; slots_[at].id != TextId::none; at = (at + 1) & mask) {
        if (slots_[at].hash == hash && texts_[index_of(slots_[at].id)] == text) return slots_[at].id;
    }
    auto* copy = static_cast<char*>(storage_.allocate(text.size() + 1, 1));
    std::ranges::copy(text, copy);
    const auto id = static_cast<TextId>(texts_.size());
    texts_.emplace_back(copy, text.size());
    slots_[at] = {hash, id};
    if (texts_.size() * 2 > slots_.size()) grow();
    return id;
}

void Interner::grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 4));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
        if (slot.id == TextId::none) continue;
        std::size_t at = slot.hash & mask;
        while (slots_[at].id != TextId::none) at = (at + 1) & mask;
        slots_[at] = slot;
    }
}

}  // namespace woodgrain::assembler
