#include "support/source.h"

#include <algorithm>

namespace woodgrain {

SourceFile::SourceFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    line_starts_.push_back(0);
    for (std::size_t end = text_.find('\n'); end != std::string::npos && end + 1 < text_.size();
         end = text_.find('\n', end + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
}

int SourceFile::line_at(std::uint32_t offset) const {
    return static_cast<int>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) - line_starts_.begin());
}

std::string_view SourceFile::line_text(int line) const {
    const std::string_view rest = text().substr(line_start(line));
    return rest.substr(0, rest.find('\n'));
}

Span Span::of(const SourceFile& file, std::string_view part) {
    return {&file, static_cast<std::uint32_t>(part.data() - file.text().data()),
            static_cast<std::uint32_t>(part.size())};
}

Span Span::through(Span last) const {
    if (last.file != file || last.offset + last.length < offset + length) return *this;
    return {file, offset, last.offset + last.length - offset};
}

}  // namespace woodgrain
