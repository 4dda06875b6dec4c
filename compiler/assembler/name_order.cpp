#include "compiler/assembler/name_order.h"

#include <algorithm>

namespace woodgrain::assembler {

std::vector<std::uint32_t> order_of_names(const std::vector<std::string_view>& names) {
    struct Key {
        std::uint64_t prefix = 0;
        std::uint32_t index = 0;
    };
    std::vector<Key> keys(names.size());
    for (std::uint32_t index = 0; index < names.size(); ++index) {
        const std::string_view name = names[index];
        keys[index].index = index;
        for (std::size_t i = 0; i < sizeof(Key::prefix); ++i) {
            keys[index].prefix = keys[index].prefix << 8 | (i < name.size() ? static_cast<unsigned char>(name[i]) : 0U);
        }
    }
    std::ranges::stable_sort(keys, [&names](const Key& a, const Key& b) {
        return a.prefix != b.prefix ? a.prefix < b.prefix : names[a.index] < names[b.index];
    });
    std::vector<std::uint32_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), &Key::index);
    return order;
}

}  // namespace woodgrain::assembler
