#include "tools/regress/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name) = printable(value).c_str();
}

pugi::xml_node add_totals(pugi::xml_node parent, const char* tag, std::span<const TestRecord> tests) {
    double seconds = 0;
    for (const TestRecord& test : tests) seconds += test.seconds;
    pugi::xml_node node = parent.append_child(tag);
    set_attribute(node, "name", "woodgrain");
    node.append_attribute("tests") = tests.size();
    node.append_attribute("failures") = std::ranges::count(tests, TestRecord::Verdict::failed, &TestRecord::verdict);
    node.append_attribute("errors") = std::ranges::count(tests, TestRecord::Verdict::broken, &TestRecord::verdict);
    set_attribute(node, "time", fmt::format("{:.3f}", seconds));
    return node;
}

void add_test_case(pugi::xml_node suite, const TestRecord& test) {
    pugi::xml_node node = suite.append_child("testcase");
    set_attribute(node, "name", test.path);
    set_attribute(node, "classname", "woodgrain");
    set_attribute(node, "file", test.path);
    set_attribute(node, "time", fmt::format("{:.3f}", test.seconds));
    if (test.verdict == TestRecord::Verdict::passed) return;
    const pugi::xml_node fault = node.append_child(test.verdict == TestRecord::Verdict::failed ? "failure" : "error");
    set_attribute(fault, "message", test.summary);
    fault.text() = printable(test.details, "\n\t").c_str();
}

}  // namespace

std::string junit_report(std::span<const TestRecord> tests) {
    pugi::xml_document report;
    const pugi::xml_node declaration = report.append_child(pugi::node_declaration);
    set_attribute(declaration, "version", "1.0");
    set_attribute(declaration, "encoding", "UTF-8");
    const pugi::xml_node suite = add_totals(add_totals(report, "testsuites", tests), "testsuite", tests);
    for (const TestRecord& test : tests) add_test_case(suite, test);
    std::ostringstream text;
    report.save(text, "  ");
    return text.str();
}

bool is_junit_report(std::string_view start) {
    pugi::xml_document report;
    report.load_buffer(start.data(), start.size());  // The root is kept, though the rest may be cut off.
    return is_one_of(report.document_element().name(), {"testsuites", "testsuite"});
}

}  // namespace woodgrain::tools
