// One file of assembly as statements, with its block comments taken out.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/assembler/limits.h"
#include "compiler/assembler/line_splitter.h"
#include "support/source.h"

namespace woodgrain::assembler {

class SourceText {
public:
    // `saved_bytes` is the file before it was decoded, or empty if that is not known.
    SourceText(const SourceFile& file, std::string_view saved_bytes, LineSplitter& splitter, Budget& budget);
    SourceText(const SourceText&) = delete;  // statements point here
    SourceText& operator=(const SourceText&) = delete;

    const SourceFile& file() const { return file_; }
    std::span<Statement> statements() { return statements_; }

    // The `/*` that the file ends inside, if there is one.
    Span unclosed_comment() const { return unclosed_comment_; }

    // DASM copies a string's bytes whatever their encoding, so decoding must be undone for them.
    std::string_view as_saved(std::string_view quoted) const;

private:
    void note_saved_strings(std::string_view saved_bytes);

    const SourceFile& file_;
    std::vector<Statement> statements_;
    std::deque<std::string> rewritten_lines_;
    Span unclosed_comment_;
    std::map<std::string, std::string, std::less<>> saved_strings_;
};

}  // namespace woodgrain::assembler
