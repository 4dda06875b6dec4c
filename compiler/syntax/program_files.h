// The BASIC files of one program: its own, those that it includes, and one that holds the constants given by -D.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "support/diagnostics.h"
#include "support/file_reader.h"

namespace woodgrain::compiler {

// Whether an `include` of this name reads BASIC, and not assembly.
bool names_basic_file(std::string_view name);

// Spans point into this. Mistakes are thrown as InputError.
class ProgramFiles {
public:
    static constexpr std::size_t most_files = 1000;

    // A file is sought beside the one that includes it, and then in `folders`.
    ProgramFiles(const SourceFile& program, FileReader read_file, std::vector<std::string> folders);

    const SourceFile& program() const { return *all_.front(); }
    std::span<const SourceFile* const> all() const { return all_; }

    // Each is NAME=VALUE, or NAME for NAME=1, and becomes a `const` line.
    void define(const std::vector<std::string>& definitions);
    // Null if there are none.
    const SourceFile* definitions() const { return definitions_; }

    // Null if the program has this file already.
    const SourceFile* include(const Word& name);

private:
    FileReader read_file_;
    std::vector<std::string> folders_;
    std::deque<SourceFile> owned_;
    std::vector<const SourceFile*> all_;
    const SourceFile* definitions_ = nullptr;
};

}  // namespace woodgrain::compiler
