// How a message names another line, which may be in another of the program's files.
#pragma once

#include <string>

#include "support/source.h"

namespace woodgrain {

// "line 12", or "line 12 of enemies.bas" for a message that stands in another file.
inline std::string line_name(Span place, Span seen_from) {
    const std::string line = "line " + std::to_string(place.line());
    return place.file == nullptr || place.file == seen_from.file ? line : line + " of " + place.file->name();
}

}  // namespace woodgrain
