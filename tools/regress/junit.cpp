#include "tools/regress/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

// The length of the character that starts `text`, or 0 if it is not UTF-8 or XML forbids it. File names can be either.
std::size_t xml_character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return lead >= 0x20 || lead == '\n' || lead == '\t' ? 1 : 0;
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    char32_t code = lead & (0x7F >> length);
    for (const char next : text.substr(1, length - 1)) {
        if (!is_utf8_continuation(next)) return 0;
        code = (code << 6) | (next & 0x3F);
    }
    const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    const bool is_excluded = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    return code >= least && code <= 0x10FFFF && !is_excluded ? length : 0;
}

std::string xml_text(std::string_view text) {
    std::string xml;
    while (!text.empty()) {
        const std::size_t length = xml_character_length(text);
        switch (text.front()) {
            case '&': xml += "&amp;"; break;
            case '<': xml += "&lt;"; break;
            case '>': xml += "&gt;"; break;
            case '"': xml += "&quot;"; break;
            default: xml += length > 0 ? text.substr(0, length) : "?";
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return xml;
}

std::string test_case_xml(const TestRecord& test) {
    const std::string opening =
        fmt::format(R"(    <testcase name="{0}" classname="woodgrain" file="{0}" time="{1:.3f}")", xml_text(test.path),
                    test.seconds);
    if (test.verdict == TestRecord::Verdict::passed) return opening + "/>\n";
    return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", opening,
                       test.verdict == TestRecord::Verdict::failed ? "failure" : "error", xml_text(test.summary),
                       xml_text(test.details));
}

}  // namespace

std::string junit_report(std::span<const TestRecord> tests) {
    std::string cases;
    double seconds = 0;
    for (const TestRecord& test : tests) {
        cases += test_case_xml(test);
        seconds += test.seconds;
    }
    const std::string totals =
        fmt::format(R"(name="woodgrain" tests="{}" failures="{}" errors="{}" time="{:.3f}")", tests.size(),
                    std::ranges::count(tests, TestRecord::Verdict::failed, &TestRecord::verdict),
                    std::ranges::count(tests, TestRecord::Verdict::broken, &TestRecord::verdict), seconds);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
        "</testsuite>\n</testsuites>\n",
        totals, cases);
}

}  // namespace woodgrain::tools
