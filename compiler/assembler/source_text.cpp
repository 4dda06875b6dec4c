#include "compiler/assembler/source_text.h"

#include <algorithm>
#include <cstring>

#include "support/text.h"

namespace woodgrain::assembler {
namespace {

bool is_ascii(std::string_view text) {
    std::uint64_t bits = 0;
    for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        bits |= word;
    }
    for (const char c : text) bits |= static_cast<unsigned char>(c);
    return (bits & 0x8080'8080'8080'8080) == 0;
}

}  // namespace

SourceText::SourceText(const SourceFile& file, std::string_view saved_bytes, LineSplitter& splitter, Budget& budget)
    : file_(file) {
    const std::string_view text = file.text();
    const int count = text.empty() ? 0 : file.line_count();
    const bool may_have_block_comments = text.find("/*") != std::string_view::npos;
    budget.spend_memory(static_cast<std::size_t>(count) * sizeof(Statement));
    statements_.reserve(static_cast<std::size_t>(count));
    BlockComments comments;
    for (int line = 1; line <= count; ++line) {
        const std::size_t start = file.line_start(line);
        std::string_view characters =
            line < count ? text.substr(start, file.line_start(line + 1) - 1 - start) : file.line_text(line);
        if (auto stripped = may_have_block_comments ? comments.strip(characters) : std::nullopt) {
            if (const auto at = comments.opened_at()) unclosed_comment_ = Span::of(file, characters.substr(*at, 2));
            characters = rewritten_lines_.emplace_back(std::move(*stripped));
        }
        statements_.push_back(splitter.split(characters, this, line));
    }
    if (!comments.is_open()) unclosed_comment_ = {};
    const bool is_utf16 = saved_bytes.substr(0, 512).find('\0') != std::string_view::npos;
    if (!is_utf16 && !is_ascii(saved_bytes)) note_saved_strings(saved_bytes);
}

void SourceText::note_saved_strings(std::string_view saved_bytes) {
    while (!saved_bytes.empty()) {
        const auto end = std::ranges::find_if(saved_bytes, [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view line(saved_bytes.begin(), end);
        saved_bytes.remove_prefix(std::min(line.size() + 1, saved_bytes.size()));
        if (is_ascii(line)) continue;
        for (std::size_t at = 0; (at = line.find_first_of("'\"", at)) != std::string_view::npos;) {
            const std::size_t next = skip_quotation(line, at);
            std::string_view saved = line.substr(at + 1, next - at - 1);
            if (saved.ends_with('"')) saved.remove_suffix(1);
            at = next;
            // A string that decodes to ASCII held only pasted typographic spaces, which are better as plain ones.
            if (std::string decoded = decode_text(saved); !is_ascii(decoded))
                saved_strings_.try_emplace(std::move(decoded), saved);
        }
    }
}

std::string_view SourceText::as_saved(std::string_view quoted) const {
    const auto found = saved_strings_.find(quoted);
    return found == saved_strings_.end() ? quoted : found->second;
}

}  // namespace woodgrain::assembler
