// How often each line of a program has run, added up over any number of plays and builds.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace woodgrain::tools {

struct Coverage {
    struct Line {
        std::uint64_t runs = 0;
        std::string text;
    };
    using Lines = std::map<int, Line>;  // by number; only those with statements

    std::map<std::string, Lines> files;

    void add(const std::string& file, const Lines& lines);
};

// For each file, how many lines ran, and the first `most_listed` runs of lines that did not.
std::string coverage_report(const Coverage& coverage, std::size_t most_listed);

// The trace file that editors and CI services read.
std::string lcov_report(const Coverage& coverage);
// Whether a file that starts so is one of ours.
bool is_lcov_report(std::string_view start);

}  // namespace woodgrain::tools
