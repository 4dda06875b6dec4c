#include "compiler/link/assembly_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace woodgrain::compiler::link {
namespace {

constexpr std::size_t widest_comment = 200;

}  // namespace

void AssemblyWriter::enter(Content content, Bank bank, std::string owner) {
    owners_.push_back(std::move(owner));
    current_ = {.content = content, .bank = bank, .owner = static_cast<std::uint32_t>(owners_.size() - 1)};
}

void AssemblyWriter::line(std::string_view text, ir::Origin source) {
    text_.append(text).push_back('\n');
    origins_.push_back(current_);
    origins_.back().source = source;
}

void AssemblyWriter::paste(const AssemblyText& lines) {
    for (const TextLine& pasted : lines) {
        const bool is_blank_line = trim(pasted.text).empty();
        if (pasted.text.starts_with(preamble_mark) || (is_blank_line && text_.ends_with("\n\n"))) continue;
        const std::size_t remark = pasted.text.size() > widest_comment ? pasted.text.find(';') : std::string::npos;
        const bool wraps = remark != std::string::npos && pasted.text.find('"') > remark;
        line(is_blank_line ? "" : std::string_view(pasted.text).substr(0, wraps ? remark : std::string::npos),
             pasted.span);
        origins_.back().is_verbatim = pasted.text.size() == pasted.span.length;
        if (wraps) comment(";", std::string_view(pasted.text).substr(remark + 1));
    }
}

void AssemblyWriter::heading(std::string_view title) {
    line("");
    comment("; ---- ", title);
}

void AssemblyWriter::origin(const BankLayout& bank, int offset, bool is_relocated) {
    line(fmt::format("    org ${:04X}", bank.origin + static_cast<std::uint32_t>(offset)));
    if (is_relocated) line(fmt::format("    rorg ${:04X}", bank.address + offset));
}

void AssemblyWriter::bytes(std::string_view values) {
    constexpr std::size_t bytes_per_line = 32;
    const std::size_t end = values.find_last_not_of('\0') + 1;
    for (std::size_t start = 0; start < end; start += bytes_per_line) {
        std::string row = "    hex ";
        for (const char value : values.substr(start, std::min(bytes_per_line, end - start)))
            row += fmt::format("{:02X}", static_cast<unsigned char>(value));
        line(row);
    }
    if (end < values.size()) line(fmt::format("    ds {}, 0", values.size() - end));
}

void AssemblyWriter::table_names(const ir::Table& table) {
    line(table.name, table.source);
    for (const auto& [name, offset] : table.aliases)
        line(offset == 0 ? name : fmt::format("{} = {}+{}", name, table.name, offset), table.source);
}

void AssemblyWriter::table(const ir::Table& table) {
    constexpr std::size_t widest_row = 100;
    table_names(table);
    std::string row;
    for (const Operand& byte : table.bytes) {
        row += (row.empty() ? "    .byte " : ",") + byte.text();
        // A picture's rows stand under each other, so that it can be seen.
        const bool is_picture_row = table.use == ir::Table::Use::picture && byte.radix() == Operand::Radix::binary;
        if (!is_picture_row && row.size() < widest_row && &byte != &table.bytes.back()) continue;
        line(row, table.source);
        row.clear();
    }
}

void AssemblyWriter::comment(std::string_view prefix, std::string_view text) {
    std::string safe(text);
    for (std::size_t i = 0; i < safe.size(); ++i) {
        // DASM would obey these even in a comment.
        if (static_cast<unsigned char>(safe[i]) < ' ') safe[i] = ' ';
        if (safe[i] == '*' && i > 0 && safe[i - 1] == '/') safe.insert(i, " ");
    }
    for (std::string_view rest = safe; !rest.empty(); prefix = ";      ") {
        std::size_t length = std::min(rest.size(), widest_comment - prefix.size());
        while (length < rest.size() && is_utf8_continuation(rest[length])) --length;
        line(std::string(prefix).append(rest.substr(0, length)));
        rest.remove_prefix(length);
    }
}

void AssemblyWriter::quote(Span source, std::string_view remark) {
    const int number = source.line();
    const SourceFile* const last_file = std::exchange(quoted_file_, source.file);
    if (last_file != source.file && last_file != nullptr) comment("; in ", source.file->name());
    int& last_quoted = last_quoted_[source.file];
    for (int skipped = last_quoted + 1; skipped < number; ++skipped)
        comment(fmt::format("; {:4} ", skipped), source.file->line_text(skipped));
    last_quoted = std::max(last_quoted, number);
    const std::string_view text = source.file->line_text(number);
    comment(fmt::format("; {:4} ", number),
            remark.empty() ? std::string(text) : fmt::format("{:<60} [{}]", text, remark));
}

LineOrigin AssemblyWriter::origin_of(int line) const {
    return line >= 1 && static_cast<std::size_t>(line) <= origins_.size() ? origins_[static_cast<std::size_t>(line - 1)]
                                                                          : LineOrigin{};
}

}  // namespace woodgrain::compiler::link
