// Finds the assembly that goes into a ROM beside the compiled code: the kernel's files and the program's own.
#pragma once

#include <deque>
#include <optional>
#include <unordered_set>

#include "compiler/assembler/summariser.h"
#include "compiler/targets/target.h"
#include "support/file_reader.h"

namespace woodgrain::compiler {

using AssemblyText = std::vector<TextLine>;
using WordSet = std::unordered_set<std::string>;

// A stock file is cut up by comment lines that start with these.
constexpr std::string_view section_mark = ";;; section ";
constexpr std::string_view preamble_mark = ";;; preamble";

// Whether the text starts with the heading of the .asm file that a build writes.
bool is_generated_assembly(std::string_view text);

// With the files that it includes pasted in.
struct AssemblyFile : assembler::Summary {
    std::string name;
    bool is_stock = false;  // one of ours, cut into sections
    Span wanted_at;
};

// Everything but the asm blocks.
struct Runtime {
    std::vector<AssemblyFile> headers;    // registers, macros and the RAM map
    std::vector<AssemblyFile> libraries;  // for the kernel's bank
    std::vector<AssemblyFile> modules;    // the program's own, for the start of the first bank
    std::optional<AssemblyFile> footer;   // the program's own vectors

    // Whether the program brings its own file of this stock name.
    bool replaces(std::string_view name) const;
};

class AssemblyFiles {
public:
    static constexpr int deepest_include = 32;
    static constexpr std::size_t most_lines = 1'000'000;

    // `folders` are searched in order, and then the stock files.
    AssemblyFiles(FileReader read_file, std::vector<std::string> folders);

    void use_kernel(const KernelFacts& kernel) { kernel_ = &kernel; }
    const FileReader& reader() const { return read_file_; }
    const std::vector<std::string>& folders() const { return folders_; }

    // A file in the folders; never a stock one, nor the output of a build.
    const SourceFile* find_own(const std::string& name);
    // The files there that would replace what the kernel keeps fixed.
    std::vector<const SourceFile*> find_unused();
    // Throws InputError at `name` if there is no such file.
    AssemblyFile load(const Word& name);
    // An `include` of a missing file stays, since a condition may skip it.
    assembler::Summary paste_includes(const AssemblyText& lines);

    // The stock routines that the program's own assembly includes. They are linked, not pasted.
    const std::vector<Word>& requested_libraries() const { return requested_; }
    bool is_stock_name(const std::string& name) { return find_stock(name) != nullptr; }

private:
    const SourceFile* find_in_folders(const std::string& name);
    const SourceFile* find_stock(const std::string& name);
    void paste(const SourceFile& file, bool is_stock, assembler::Summariser& out, int depth);
    // False at a file's `end`.
    bool paste_line(const TextLine& line, const SourceFile* parent, bool is_stock, assembler::Summariser& out,
                    int depth);
    void include(const Word& wanted, const SourceFile* parent, bool is_stock, assembler::Summariser& out, int depth);

    FileReader read_file_;
    std::vector<std::string> folders_;
    const KernelFacts* kernel_ = nullptr;
    std::deque<SourceFile> files_;  // spans point into these
    std::map<std::string, const SourceFile*> by_path_;
    WordSet passed_over_;  // the names that were sought, and found to be a build's output
    std::vector<Word> requested_;
    std::unordered_set<const SourceFile*> pasted_once_;
    std::size_t line_count_ = 0;
};

// The names that the kernels' headers and vcs.h define.
const WordSet& stock_names();

}  // namespace woodgrain::compiler
