// Assembles small sources in memory. In a source, `|` between blanks stands for a line break.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <utility>

#include "compiler/assembler/assembler.h"

namespace woodgrain::assembler {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::string with_line_breaks(std::string text) {
    for (std::size_t at = 0; (at = text.find(" | ", at)) != std::string::npos;) text.replace(at, 3, "\n");
    return text + "\n";
}

inline Result assemble_text(const std::string& text, const Options& options = {}) {
    return assemble(SourceFile("test.asm", with_line_breaks(text)), options);
}

// The source's first line is line 3, at $1000.
inline Result assemble_code(const std::string& code, const Options& options = {}) {
    return assemble_text(" processor 6502 |  org $1000 | " + code, options);
}

inline std::string describe(const std::vector<Problem>& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        const Diagnostic& diagnostic = problem.diagnostic;
        text += fmt::format("{}{}:{}: {}", text.empty() ? "" : "\n", diagnostic.line, diagnostic.column,
                            diagnostic.message);
        if (!diagnostic.hint.empty()) text += " [" + diagnostic.hint + "]";
    }
    return text;
}

// Such as "a9 01", or the errors.
inline std::string hex_of(const Result& result) {
    std::string text = describe(result.problems);
    for (const std::uint8_t byte : result.output) text += fmt::format("{}{:02x}", text.empty() ? "" : " ", byte);
    return text;
}

inline std::string bytes_of(const std::string& code, const Options& options = {}) {
    return hex_of(assemble_code(code, options));
}

inline std::string errors_of(const std::string& code, const Options& options = {}) {
    return describe(assemble_code(code, options).problems);
}

inline std::string warnings_of(const std::string& code) { return describe(assemble_code(code).warnings); }

inline Options with_files(std::map<std::string, std::string> files) {
    return {.read_file = [files = std::move(files)](const std::string& path) -> std::optional<std::string> {
        const auto found = files.find(path);
        return found == files.end() ? std::nullopt : std::optional(found->second);
    }};
}

inline std::optional<std::int64_t> value_of(const Result& result, std::string_view name) {
    for (const Symbol& symbol : result.symbols) {
        if (symbol.name == name) return symbol.value;
    }
    return std::nullopt;
}

}  // namespace woodgrain::assembler
