// Tells an earlier output, which may be replaced, from a file that a person made.
#pragma once

#include <string>

namespace woodgrain::cli {

enum class OutputKind {
    rom,
    binary,  // the assembler's, of any size
    assembly,
    listing,
    symbols,
    frame,  // a snapshot or a dumped frame, whose name woodgrain chooses
    screenshot,
    clip,
    sound,
    junit,
    lcov,
    palette,
    savekey,
    source,  // a program, a test or art, which is the user's from the moment that it is written
};

// Whether writing this kind of output to `path` would lose nothing: there is no file, or an empty one, or plainly an
// earlier output. A link is judged by the file that it leads to.
bool is_free_for(const std::string& path, OutputKind kind);

}  // namespace woodgrain::cli
