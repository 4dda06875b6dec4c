// The JUnit XML that CI services read.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace woodgrain::tools {

struct TestRecord {
    // `broken` is a test that could not be run at all.
    enum class Verdict { passed, failed, broken };

    std::string path;
    Verdict verdict = Verdict::passed;
    double seconds = 0;
    std::string summary;  // of what went wrong, in one line
    std::string details;
};

std::string junit_report(std::span<const TestRecord> tests);
// Judged by the start of a file.
bool is_junit_report(std::string_view start);

}  // namespace woodgrain::tools
