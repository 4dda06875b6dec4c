#include "compiler/link/overflow.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::link {

void refuse_overflow(const Target& target, Bank bank, int excess, int padding, std::vector<CodeStream::Usage> parts,
                     const std::vector<Piece*>& pieces) {
    constexpr std::size_t most_named = 4;
    const Cartridge& cartridge = target.cartridge;
    int kernel_size = 0;
    for (const Piece* piece : pieces) {
        if (piece->content == Content::kernel) kernel_size += piece->size;
        if (piece->content != Content::kernel) parts.push_back({piece->name, piece->size, piece->source});
    }
    std::erase_if(parts, [](const CodeStream::Usage& part) { return part.source.file == nullptr; });
    std::stable_sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) { return a.size > b.size; });
    parts.resize(std::min(parts.size(), most_named));
    std::string largest;
    for (const CodeStream::Usage& part : parts) {
        const std::string_view name = std::string_view(part.name).substr(part.name.starts_with("wg_") ? 3 : 0);
        largest += fmt::format("{}`{}` (line {}, {} bytes)", largest.empty() ? "; the largest parts are " : ", ", name,
                               part.source.line(), part.size);
    }
    const std::string what = !cartridge.has_banks()       ? fmt::format("the {} ROM", cartridge.name)
                             : cartridge[bank].holds_code ? fmt::format("bank {}", number_of(bank))
                                                          : "the graphics bank";
    std::string hint =
        cartridge.has_banks() ? "move something to another bank" : "`set romsize` chooses a larger cartridge";
    if (kernel_size > 0) hint += fmt::format("; the kernel takes {} bytes", kernel_size);
    if (padding > 0)
        hint += fmt::format("; {} bytes keep a branch or a table from touching the cartridge's ports", padding);
    throw InputError(parts.empty() ? Span{} : parts[0].source,
                     fmt::format("{} is too full by {} byte{}{}", what, excess, excess == 1 ? "" : "s", largest), hint);
}

}  // namespace woodgrain::compiler::link
