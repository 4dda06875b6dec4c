#include "emu/cart/cartridge.h"

namespace woodgrain::emu {

PlainCode Cartridge::plain_code_around(Address pc) const {
    const auto runs_on = [&](std::size_t page) {
        return pages_[page] != nullptr && pages_[page] + page_size == pages_[page + 1];
    };
    std::size_t first = page_of(pc);
    std::size_t last = first;
    while (first > 0 && runs_on(first - 1)) --first;
    while (last + 1 < page_count && runs_on(last)) ++last;
    return {.bytes = pages_[first],
            .first = static_cast<unsigned>(window_start + first * page_size),
            .starts = static_cast<unsigned>((last + 1 - first) * page_size - (PlainCode::longest_instruction - 1))};
}

}  // namespace woodgrain::emu
