// The whole program as one run of numbered lines: each included file in its place, and block comments blanked out.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "compiler/syntax/program_files.h"
#include "compiler/syntax/source_line.h"

namespace woodgrain::compiler {

class ProgramText {
public:
    static constexpr int most_lines = 200'000;
    static constexpr std::size_t longest_line = 100'000;
    static constexpr int deepest_include = 32;

    // Throws InputError if a file is missing, is not text, or is past the limits.
    explicit ProgramText(ProgramFiles& files);
    ProgramText(const ProgramText&) = delete;  // its lines point into it
    ProgramText& operator=(const ProgramText&) = delete;

    // These count from 1 through all the files. A line's span tells its own file and number.
    int line_count() const { return static_cast<int>(lines_.size()); }
    const SourceLine& line(int number) const { return lines_[static_cast<std::size_t>(number - 1)]; }

private:
    void add(const SourceFile& file, ProgramFiles& files, int depth);

    std::deque<std::string> texts_;
    std::vector<SourceLine> lines_;
    int lines_read_ = 0;
};

}  // namespace woodgrain::compiler
