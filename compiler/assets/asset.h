// A file that a declaration names. Whatever is wrong inside it is thrown as InputError, at that declaration.
#pragma once

#include <string>

#include "support/file_reader.h"
#include "support/source.h"

namespace woodgrain::compiler::assets {

struct Asset {
    std::string name;  // as it was written
    std::string path;
    std::string bytes;
    Span wanted_at;

    // Seeks it beside the file that names it.
    static Asset read(const std::string& name, Span wanted_at, const FileReader& read_file);

    // `problem` follows the file's name, as "is not a PNG image" does.
    [[noreturn]] void fail(const std::string& problem, const std::string& hint = {}) const;
};

}  // namespace woodgrain::compiler::assets
