// Builds the text of the .asm file, and remembers where each of its lines came from.
#pragma once

#include <deque>
#include <map>

#include "compiler/link/piece.h"

namespace woodgrain::compiler::link {

struct LineOrigin {
    ir::Origin source;
    bool is_verbatim = false;  // the line is the span's own text, so columns carry over
    Content content = Content::kernel;
    Bank bank{1};
    std::uint32_t owner = 0;  // see AssemblyWriter::owner()
};

class AssemblyWriter {
public:
    // Says what the next lines belong to.
    void enter(Content content, Bank bank, std::string owner);

    void line(std::string_view text, ir::Origin source = {});
    void paste(const AssemblyText& lines);
    void heading(std::string_view title);
    void origin(const BankLayout& bank, int offset, bool is_relocated);
    void bytes(std::string_view values);
    void table_names(const ir::Table& table);
    void table(const ir::Table& table);
    // Shows a BASIC line as a comment, after any above it that made no code.
    void quote(Span source, std::string_view remark);

    const std::string& text() const { return text_; }
    std::string take_text() { return std::move(text_); }
    // Lines count from 1.
    LineOrigin origin_of(int line) const;
    const std::string& owner(const LineOrigin& origin) const { return owners_[origin.owner]; }

private:
    void comment(std::string_view prefix, std::string_view text);

    std::string text_;
    std::vector<LineOrigin> origins_;
    std::deque<std::string> owners_{""};
    LineOrigin current_;
    const SourceFile* quoted_file_ = nullptr;
    std::map<const SourceFile*, int> last_quoted_;
};

}  // namespace woodgrain::compiler::link
