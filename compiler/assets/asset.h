// A file that a declaration names. Whatever is wrong inside it is reported at that declaration.
#pragma once

#include <string>

#include "compiler/syntax/ast.h"
#include "support/file_reader.h"

namespace woodgrain::compiler::animation {

struct Asset {
    std::string name;  // as it was written
    std::string path;
    std::string bytes;
    Span wanted_at;

    // Seeks it beside the file that names it. Throws InputError if it is not there.
    static Asset read(const Word& name, const FileReader& read_file);
};

}  // namespace woodgrain::compiler::animation
