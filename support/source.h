// A text file held in memory, and places within it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace woodgrain {

class SourceFile {
public:
    // `text` is as decode_text() returns it.
    SourceFile(std::string name, std::string text);
    SourceFile(const SourceFile&) = delete;  // spans point here
    SourceFile& operator=(const SourceFile&) = delete;

    const std::string& name() const { return name_; }
    std::string_view text() const { return text_; }

    // Lines count from 1.
    int line_count() const { return static_cast<int>(line_starts_.size()); }
    int line_at(std::uint32_t offset) const;
    std::uint32_t line_start(int line) const { return line_starts_[static_cast<std::size_t>(line - 1)]; }
    std::string_view line_text(int line) const;

private:
    std::string name_;
    std::string text_;
    std::vector<std::uint32_t> line_starts_;
};

// A run of bytes in a file, which must outlive it. The default span is nowhere.
struct Span {
    const SourceFile* file = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;

    // `part` must be a view into the file's text.
    static Span of(const SourceFile& file, std::string_view part);

    int line() const { return file != nullptr ? file->line_at(offset) : 0; }
    std::string_view text() const { return file != nullptr ? file->text().substr(offset, length) : std::string_view(); }
    // From the start of this span to the end of `last`, if that comes later in the same file.
    Span through(Span last) const;
    Span just_after() const { return {file, offset + length, 1}; }

    bool operator==(const Span&) const = default;
};

// Text, and where it was written.
struct Word {
    std::string text;
    Span span;
    Span spelling;  // where a def pasted it in, its place within that def
};
using TextLine = Word;

}  // namespace woodgrain
