#include "compiler/link/overflow.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::link {
namespace {

void report_excess(const std::string& what, int excess, std::vector<CodeStream::Usage> parts, std::string hint,
                   Messages& messages) {
    constexpr std::size_t most_named = 4;
    std::erase_if(parts, [](const CodeStream::Usage& part) { return part.source.file == nullptr; });
    std::stable_sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) { return a.size > b.size; });
    parts.resize(std::min(parts.size(), most_named));
    std::string largest;
    for (const CodeStream::Usage& part : parts) {
        const std::string_view name = std::string_view(part.name).substr(part.name.starts_with("wg_") ? 3 : 0);
        largest += fmt::format("{}`{}` (line {}, {} bytes)", largest.empty() ? "; the largest parts are " : ", ", name,
                               part.source.line(), part.size);
    }
    messages.error(parts.empty() ? Span{} : parts[0].source,
                   fmt::format("{} is too full by {} byte{}{}", what, excess, excess == 1 ? "" : "s", largest),
                   std::move(hint));
}

std::string larger_rom_hint(const Cartridge& cartridge) {
    const bool is_largest = cartridge.driver || !cartridge.addresses_tell_banks;
    return is_largest ? "there is no larger cartridge for this kernel" : "`set romsize` chooses a larger cartridge";
}

}  // namespace

void BankUse::add(const Piece& piece) {
    if (piece.content == Content::kernel) kernel_bytes += piece.size;
    if (piece.content == Content::picture && piece.placement == ir::Table::Placement::one_page)
        picture_bytes += piece.size;
    if (piece.content != Content::kernel) parts.push_back({piece.name, piece.size, piece.source});
}

void report_full_banks(const Target& target, const std::vector<BankUse>& banks, Messages& messages) {
    const Cartridge& cartridge = target.cartridge;
    for (const BankUse& use : banks) {
        if (use.free >= 0) continue;
        const std::string what = !cartridge.has_banks()           ? fmt::format("the {} ROM", cartridge.name)
                                 : cartridge[use.bank].holds_code ? fmt::format("bank {}", number_of(use.bank))
                                                                  : "the graphics bank";
        std::string hint = !cartridge.has_banks()        ? larger_rom_hint(cartridge)
                           : !target.has_automatic_banks ? "move something to another bank"
                                                         : "what is in it must share one bank";
        if (use.bank == cartridge.picture_bank && cartridge.has_banks() && use.picture_bytes > 0)
            hint += fmt::format("; pictures, which can go nowhere else, take {} bytes", use.picture_bytes);
        if (use.kernel_bytes > 0) hint += fmt::format("; the kernel takes {} bytes", use.kernel_bytes);
        if (use.padding > 0)
            hint += fmt::format("; {} bytes keep a branch or a table from touching the cartridge's ports", use.padding);
        report_excess(what, -use.free, use.parts, std::move(hint), messages);
    }
}

void report_full_rom(const Target& target, const std::vector<BankUse>& banks, int excess, Messages& messages) {
    std::vector<CodeStream::Usage> parts;
    for (const BankUse& use : banks) {
        if (target.cartridge[use.bank].holds_code) parts.insert(parts.end(), use.parts.begin(), use.parts.end());
    }
    const std::uint32_t bytes = target.cartridge.rom_size();
    report_excess(fmt::format("the {}K ROM", bytes / 1024), excess, std::move(parts), larger_rom_hint(target.cartridge),
                  messages);
}

}  // namespace woodgrain::compiler::link
