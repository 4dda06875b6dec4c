// A 6502 assembler for DASM's source language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/assembler/limits.h"
#include "support/diagnostics.h"
#include "support/file_reader.h"

namespace woodgrain::assembler {

// DASM's -f1, -f2 and -f3.
enum class OutputFormat { origin_first = 1, hunks = 2, raw = 3 };

enum class Strictness {
    lenient,  // as DASM was before 2.20.14: a data byte that is too large loses its high bits, with a warning
    normal,
    strict,  // DASM's -S: a word that is too large, or a macro defined twice, is an error
};

struct Options {
    OutputFormat format = OutputFormat::raw;
    std::vector<std::string> include_folders;  // searched in order, before the built-in vcs.h and macro.h
    std::vector<std::string> definitions;      // NAME or NAME=VALUE, as after -D
    FileReader read_file;                      // may be empty: no files but the built-in ones
    bool wants_listing = false;
    std::vector<std::string> formulas;  // NAME=EXPRESSION, as after -M
    std::string_view source_bytes;      // the main file as it was saved, so that its strings keep their encoding
    Strictness strictness = Strictness::normal;
    Limits limits;
    bool wants_instructions = false;
};

struct Symbol {
    std::string name;  // a local one as DASM writes it: "0.loop"
    std::int64_t value = 0;
    bool is_referenced = false;
    bool is_formula = false;          // made by `eqm`
    std::optional<std::string> text;  // of a string or a formula
    std::uint32_t order = 0;          // rises with the place of its first definition
};

struct Problem {
    Diagnostic diagnostic;  // placed in the file that holds the faulty text
    int main_line = 0;      // the main file's line that was being assembled: itself, an include or a macro call
    std::optional<Diagnostic> macro_call;  // a note, if the faulty text is in a macro
};

// Where one line of the main file put its bytes, those of its macros and includes among them.
struct LineExtent {
    int main_line = 0;
    std::uint32_t origin = 0;   // as set by org
    std::uint32_t address = 0;  // as set by rorg
    std::uint32_t size = 0;
};

struct Result {
    bool succeeded = false;
    std::vector<std::uint8_t> output;
    std::vector<Symbol> symbols;    // every defined one, by name
    std::vector<Problem> problems;  // errors only
    std::vector<Problem> warnings;
    std::vector<LineExtent> extents;       // in the order assembled; only lines that made bytes
    std::vector<LineExtent> instructions;  // one for each, if they were wanted
    std::vector<std::string> echoes;       // from the last pass
    std::string listing;
    int passes = 0;
};

// Never throws for bad input. After an error, `symbols` and `extents` hold what the last pass found.
Result assemble(const SourceFile& source, const Options& options);

// DASM's -T0, -T1 and -T2.
enum class SymbolOrder { by_name = 0, by_value = 1, by_definition = 2 };

// DASM's symbol file.
std::string format_symbols(const std::vector<Symbol>& symbols, SymbolOrder order = SymbolOrder::by_name);

}  // namespace woodgrain::assembler
