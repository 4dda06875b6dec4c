#include "compiler/link/link_errors.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::link {

void report_problems(const assembler::Result& result, const AssemblyWriter& assembly, Diagnostics& diagnostics) {
    const auto is_authors = [](const LineOrigin& origin) {
        return origin.source.file != nullptr && !origin.source.file->name().starts_with('<');
    };
    for (const assembler::Problem& problem : result.problems) {
        const Diagnostic& found = problem.diagnostic;
        if (found.file != generated_file_name && !found.file.empty()) {
            diagnostics.add(found);
            continue;
        }
        // Within one of our macros, the mistake is in the line that called it.
        LineOrigin origin = assembly.origin_of(found.line);
        const bool is_own_line = is_authors(origin) || !is_authors(assembly.origin_of(problem.main_line));
        if (!is_own_line) origin = assembly.origin_of(problem.main_line);
        Diagnostic placed = origin.source.file != nullptr
                                ? Diagnostic::at(origin.source, Severity::error, found.message, found.hint)
                                : found;
        if (origin.is_verbatim && is_own_line) {
            placed.column = found.column;
            placed.width = found.width;
        }
        // Such a hint counts the lines of a file that the author has not seen.
        if (placed.hint.find("line ") != std::string::npos) placed.hint.clear();
        diagnostics.add(std::move(placed));
    }
}

void refuse_overflow(const Target& target, Bank bank, int excess, std::vector<CodeStream::Usage> parts,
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
    throw InputError(parts.empty() ? Span{} : parts[0].source,
                     fmt::format("{} is too full by {} byte{}{}", what, excess, excess == 1 ? "" : "s", largest), hint);
}

}  // namespace woodgrain::compiler::link
