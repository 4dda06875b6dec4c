// The compiler as a library: a batari Basic program in, a ROM and everything known about it out.
//
//     compiler::Result result = compiler::compile("game.bas", {.read_file = read_file_if_present});
//     for (const Diagnostic& diagnostic : result.diagnostics) std::fputs(render(diagnostic).c_str(), stderr);
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/diagnostics.h"
#include "support/file_reader.h"
#include "support/readout.h"

namespace woodgrain::compiler {

// A byte that a test or a debugger will write: `offset` past a name, or at that address if there is no name.
struct OutsideWrite {
    std::string name;
    int offset = 0;
};

struct Options {
    FileReader read_file;  // every file comes through here, the program too
    std::vector<std::string> include_folders;
    bool optimises = true;
    bool favours_size = false;  // -Os: the optimiser may make the program slower to make it smaller
    bool wants_listing = false;
    bool wants_report = false;
    std::vector<std::string> silenced_warnings;  // by name
    std::optional<std::string> dpc_driver;       // the bytes of the Harmony cartridge's DPC+ driver
    std::vector<std::string> dpc_driver_paths;   // or else, where to look if there is none beside the program
    std::vector<OutsideWrite> outside_writes;    // the kernel keeps the parts that show these
    std::vector<std::string> definitions;        // as -D takes them: "NAME=VALUE". The last of a name wins.
    std::string tv;  // "ntsc", "pal" or "pal60", to convert the program for; empty for its own

    // For work on the compiler; see docs/optimiser.md.
    std::vector<std::string> disabled_passes;  // and idioms
    std::vector<std::string> print_ir_before;  // names of passes, or "all"
    std::vector<std::string> print_ir_after;   // these, or "codegen"
    bool verifies_ir = false;                  // after every pass; a fault of the compiler throws std::logic_error
};

struct FreeSpace {
    std::string bank;  // "bank 2", "graphics bank", or "" in a ROM without banks
    int bytes = 0;
};

enum class RomContent { code, kernel, data, picture };

// A line that code was generated for, even if the optimiser has left none.
struct CodeLine {
    std::string file;
    int number = 0;
    std::string text;
    std::string label;  // the BASIC label above it
};

// A statement, the condition of an `if`, or a line of assembly.
struct CodeStatement {
    std::uint32_t line = 0;           // in Result::lines
    std::uint32_t offset = 0;         // of its first byte in the line's text
    std::vector<std::uint32_t> next;  // the statements that may run straight after it, as the program is written
    bool is_assembly = false;
    bool starts_arm = false;  // an `else`, `elseif` or `case`, whose code opens with the jump out of the arm above
};

// The lines of a `sub` or a `function`, from its heading.
struct CodeRoutine {
    std::string name;
    std::string file;
    int first_line = 0;
    int last_line = 0;
};

// A run of ROM bytes and where it came from.
struct RomRange {
    std::uint32_t offset = 0;  // in the ROM file
    std::uint32_t size = 0;
    std::uint16_t address = 0;
    int bank = 1;  // as the program counts them
    RomContent content = RomContent::code;
    std::string name;  // the BASIC label above the code, or the name of the routine, table or picture
    std::string file;  // empty for what the compiler adds
    int line = 0;
    std::string line_text;  // up to 1,000 bytes of it
    // In Result::statements, all that this code stands for; `line` is that of the first. A range ends where they
    // change.
    std::vector<std::uint32_t> origins;
    bool is_shared = false;  // by several origins, or by one and a routine that the compiler adds
};

enum class NumberFormat { byte, fixed_4_4, fixed_8_8, signed_byte, word, bit };

struct Variable {
    std::string name;  // as a test spells it: `lives`, an element `hp[2]`, a local `hurt.left`
    std::uint16_t address = 0;
    NumberFormat format = NumberFormat::byte;
    std::uint16_t fraction_address = 0;  // of an 8.8 value
    std::uint16_t high_address = 0;      // of a word
    int bit = 0;                         // the number of a bit
    bool is_typed = false;  // a `var`, whose format is its whole meaning; any other name is just an address
    std::string routine;    // that a local belongs to. It shares its bytes, so it has a value only while that runs.
};

struct NamedValue {
    std::string name;  // a BASIC label has a dot before it
    std::int64_t value = 0;
};

// A limit that the compiler could not check, and that costs the ROM nothing: an index within its table or array, a
// block on the playfield, a divisor that is not 0. Whenever the instruction at `address` is about to run, (the subject
// + bias) mod 256 must be at most `most`. The line at fault is the last of the program's own to run: see
// Result::ranges.
struct RunTimeCheck {
    enum class Subject { a, x, y, byte, stack };  // the last is how many bytes are on it

    int bank = 1;
    std::uint16_t address = 0;
    Subject subject = Subject::a;
    std::uint16_t byte_address = 0;
    int bias = 0;
    int most = 0xFF;
    std::string message;  // with `{}` where that sum goes, if it is to be shown
    std::string hint;
};

// An `sdata` table, which `sread` must not read past.
struct StreamTable {
    std::string name;
    std::uint16_t pointer = 0;  // the address of the low byte of its place
    std::uint16_t address = 0;
    int length = 0;
};

struct Result {
    bool succeeded = false;
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> files_read;  // also after a failure

    std::vector<std::uint8_t> rom;
    std::string assembly;
    std::string listing;
    std::string symbol_file;
    std::string report;
    std::string printed_ir;            // also after a failure to link
    std::vector<std::string> remarks;  // what the program's assembly echoed, and which DPC+ driver went in

    std::vector<FreeSpace> free_space;
    std::vector<RomRange> ranges;  // by offset
    std::vector<CodeLine> lines;
    std::vector<CodeStatement> statements;
    std::vector<CodeRoutine> routines;
    std::vector<Variable> variables;  // the kernel's and the program's
    std::vector<NamedValue> symbols;
    Readouts readouts;
    std::vector<RunTimeCheck> checks;
    std::vector<StreamTable> streams;
    std::string cartridge;  // Stella's name for the type: "4K", "F8SC", "DPC+"
    bool is_pal = false;
    bool is_pal60 = false;
    bool warns_of_detection = true;  // only an emulator can tell whether the cartridge-detection warning is due
};

// Bad input gives diagnostics, never an exception.
Result compile(const std::string& path, const Options& options);

// What Options::silenced_warnings takes.
std::vector<std::string> warning_names();

// What Options::disabled_passes takes.
std::vector<std::string> pass_names();
std::vector<std::string> idiom_names();

}  // namespace woodgrain::compiler
