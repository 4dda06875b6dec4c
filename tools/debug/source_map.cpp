#include "tools/debug/source_map.h"

#include <algorithm>
#include <set>

namespace woodgrain::tools {
namespace {

constexpr int jump_bytes = 3;

const CodeMap::Routine* routine_around(const CodeMap& code, const std::string& file, int number) {
    const auto found = std::ranges::find_if(code.routines, [&](const CodeMap::Routine& routine) {
        return routine.first_line <= number && number <= routine.last_line && routine.file == file;
    });
    return found == code.routines.end() ? nullptr : &*found;
}

}  // namespace

SourceMap::SourceMap(const CodeMap& code) : code_(code), shared_code_(code), extents_(code.statements.size()) {
    for (std::size_t place = 0; place < code.origins_of_place.size(); ++place) {
        const std::optional<std::uint32_t> origins = code.origins_of_place[place];
        if (!origins) continue;
        for (const std::uint32_t statement : code.origins[*origins].statements) {
            if (extents_[statement].bytes++ == 0) extents_[statement].first_place = place;
        }
    }
    for (std::uint32_t statement = 0; statement < extents_.size(); ++statement) {
        const CodeMap::Line& line = line_of(statement);
        const CodeMap::Routine* routine = routine_around(code, line.file, line.number);
        // An arm with a test of its own has more code than the jump.
        extents_[statement].is_heading =
            (routine != nullptr && routine->first_line == line.number) ||
            (code.statements[statement].starts_arm && extents_[statement].bytes <= jump_bytes);
    }
}

std::uint32_t SourceMap::statement_at(std::uint32_t origins, std::optional<std::uint32_t> previous) const {
    return shared_code_.after(previous, origins);
}

bool SourceMap::is_glue(std::uint32_t statement, CodePlace place, bool is_jump) const {
    const Extent& extent = extents_[statement];
    return extent.is_heading ||
           (is_jump && code_.statements[statement].starts_arm && place.index() == extent.first_place);
}

std::string SourceMap::routine_of(const CodeMap::Line& line) const {
    const CodeMap::Routine* routine = routine_around(code_, line.file, line.number);
    return routine != nullptr ? routine->name : "";
}

const CodeMap::Line* SourceMap::first_stop_from(const std::string& file, int number) const {
    const CodeMap::Line* first = nullptr;
    for (std::uint32_t statement = 0; statement < extents_.size(); ++statement) {
        const CodeMap::Line& line = line_of(statement);
        if (extents_[statement].bytes == 0 || extents_[statement].is_heading) continue;
        if (line.number >= number && (first == nullptr || line.number < first->number) && line.file == file)
            first = &line;
    }
    if (first == nullptr || routine_around(code_, file, first->number) != routine_around(code_, file, number))
        return nullptr;
    return first;
}

std::vector<std::string> SourceMap::files() const {
    std::set<std::string> names;
    for (const CodeMap::Line& line : code_.lines) names.insert(line.file);
    return {names.begin(), names.end()};
}

}  // namespace woodgrain::tools
