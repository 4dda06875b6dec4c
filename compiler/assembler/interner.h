// Gives each distinct text a small number, so that later passes compare and index instead of hashing.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace woodgrain::assembler {

// Counted from 1 in the order of first sight.
enum class TextId : std::uint32_t { none = 0 };

constexpr std::size_t index_of(TextId id) { return static_cast<std::size_t>(id); }

class Interner {
public:
    // Keeps a copy, which lives as long as the interner.
    TextId intern(std::string_view text);
    std::string_view text(TextId id) const { return texts_[index_of(id)]; }
    std::size_t size() const { return texts_.size(); }

private:
    struct Slot {
        std::uint32_t hash = 0;
        TextId id = TextId::none;
    };

    void grow();

    std::pmr::monotonic_buffer_resource storage_;
    std::vector<std::string_view> texts_{std::string_view()};
    std::vector<Slot> slots_ = std::vector<Slot>(512);  // open addressing; a power of two, at most half full
};

}  // namespace woodgrain::assembler
