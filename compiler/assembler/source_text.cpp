#include "compiler/assembler/source_text.h"

#include <algorithm>

#include "support/text.h"

namespace woodgrain::assembler {
namespace {

bool is_ascii(std::string_view text) {
    unsigned bits = 0;
    for (const char c : text) bits |= static_cast<unsigned char>(c);
    return bits < 0x80;
}

}  // namespace

SourceText::SourceText(const SourceFile& file, std::string_view saved_bytes, LineSplitter& splitter, Budget& budget)
    : file_(file) {
    const std::string_view text = file.text();
    const int count = text.empty() ? 0 : file.line_count();
    const bool may_have_block_comments = text.find("/*") != std::string_view::npos;
    budget.spend_memory(static_cast<std::size_t>(count) * sizeof(Statement));
    statements_.reserve(static_cast<std::size_t>(count));
    for (int line = 1; line <= count; ++line) {
        const std::size_t start = file.line_start(line);
        std::string_view characters =
            line < count ? text.substr(start, file.line_start(line + 1) - 1 - start) : file.line_text(line);
        if (may_have_block_comments) characters = without_block_comments(characters);
        statements_.push_back(splitter.split(characters, *this, line));
    }
    const bool is_utf16 = saved_bytes.substr(0, 512).find('\0') != std::string_view::npos;
    if (!is_utf16 && !is_ascii(saved_bytes)) note_saved_strings(saved_bytes);
}

// What a block comment says moves behind a `;`, so that the listing still shows it.
std::string_view SourceText::without_block_comments(std::string_view line) {
    if (unclosed_comment_.file == nullptr && line.find("/*") == std::string_view::npos) return line;
    std::string code;
    std::string comment;
    std::size_t at = 0;
    while (at < line.size()) {
        std::size_t next = at + 1;
        if (unclosed_comment_.file != nullptr) {
            const std::size_t close = line.find("*/", at);
            comment += line.substr(at, close - at);
            if (close == std::string_view::npos) break;
            unclosed_comment_ = {};
            next = close + 2;
        } else if (line.substr(at, 2) == "/*") {
            unclosed_comment_ = Span::of(file_, line.substr(at, 2));
            next = at + 2;
        } else if (line[at] == ';') {
            comment += line.substr(next);
            break;
        } else {
            if (line[at] == '"' || line[at] == '\'') next = skip_quotation(line, at);
            code += line.substr(at, next - at);
        }
        at = next;
    }
    return rewritten_lines_.emplace_back(comment.empty() ? code : code + " ;" + comment);
}

void SourceText::note_saved_strings(std::string_view saved_bytes) {
    constexpr std::string_view line_ends = "\r\n";
    for (std::size_t at = 0; (at = saved_bytes.find_first_of(";'\"", at)) != std::string_view::npos;) {
        const char mark = saved_bytes[at++];
        const std::size_t end = mark == '\''  ? at + 1
                                : mark == ';' ? saved_bytes.find_first_of(line_ends, at)
                                              : saved_bytes.find_first_of("\"\r\n", at);
        if (end > saved_bytes.size()) return;
        const std::string_view saved = saved_bytes.substr(at, end - at);
        at = mark == '"' ? end + 1 : end;
        if (mark == ';' || is_ascii(saved)) continue;
        // A string that decodes to ASCII held only pasted typographic spaces, which are better as plain ones.
        if (std::string decoded = decode_text(saved); !is_ascii(decoded)) saved_strings_[std::move(decoded)] = saved;
    }
}

std::string_view SourceText::as_saved(std::string_view quoted) const {
    const auto found = saved_strings_.find(quoted);
    return found == saved_strings_.end() ? quoted : found->second;
}

}  // namespace woodgrain::assembler
