// Errors and warnings as values. They hold their own text, so they outlive the files that they describe.
#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/source.h"

namespace woodgrain {

enum class Severity { note, warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string message;
    std::string hint;          // shown after the caret
    std::string warning_name;  // what switches a warning off
    std::string unknown_name;  // of an error about a name that nothing defines
    std::string file;          // empty if it has no place
    int line = 0;              // from 1; 0 for a whole file
    int column = 0;            // in characters, from 1
    int width = 0;             // in characters
    std::string source_line;

    static Diagnostic at(Span where, Severity severity, std::string message, std::string hint = {});
    static Diagnostic about_file(std::string file, std::string message);

    bool operator==(const Diagnostic&) const = default;
};

enum class Colour { off, on };

// `file:line:column: error: message`, then the source line and a caret. Long lines are cut around the caret.
std::string render(const Diagnostic& diagnostic, Colour colour = Colour::off);

// Its first line, without colour or a line end.
std::string headline(const Diagnostic& diagnostic);

// "did you mean `word`?", or "" for an empty word.
std::string did_you_mean(std::string_view word);

// The choice that `word` is a misspelling of, or else all of them.
std::string suggest_choice(std::string_view word, std::span<const std::string_view> choices);

// Bad input that work cannot continue after.
class InputError : public std::runtime_error {
public:
    explicit InputError(Diagnostic diagnostic);
    InputError(Span where, std::string message, std::string hint = {});

    static InputError unknown_name(std::string name, Span where, std::string message, std::string hint = {});

    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

// Collects one run's messages, dropping repeats, further uses of an unknown name, and all errors after the first
// `most_errors`.
class Diagnostics {
public:
    static constexpr std::size_t most_errors = 20;
    static constexpr std::size_t most_repeats = 100;  // each takes time, though it is not kept

    void add(Diagnostic diagnostic);
    void error(Span where, std::string message, std::string hint = {});

    // After an error that may have lost the definition of this name, or of any, its absence is no further mistake.
    void excuse_name(std::string name) { excused_names_.insert(std::move(name)); }
    void excuse_all_names() { excuses_all_names_ = true; }

    // After an error that leaves so much in doubt that later messages would mislead, they are dropped.
    void close() { is_closed_ = true; }
    bool is_closed() const { return is_closed_; }

    bool has_errors() const { return error_count_ > 0; }
    std::size_t error_count() const { return error_count_; }
    // With those that were dropped.
    std::size_t mistake_count() const { return mistake_count_; }
    bool is_full() const { return error_count_ >= most_errors || repeat_count_ >= most_repeats; }
    const std::vector<Diagnostic>& all() const { return all_; }

private:
    std::vector<Diagnostic> all_;
    std::size_t error_count_ = 0;
    std::size_t mistake_count_ = 0;
    std::size_t repeat_count_ = 0;
    std::set<std::string> excused_names_;
    bool excuses_all_names_ = false;
    bool is_closed_ = false;
};

}  // namespace woodgrain
