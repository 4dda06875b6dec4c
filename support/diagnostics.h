// Errors and warnings as values. They hold their own text, so they outlive the files that they describe.
#pragma once

#include <cstddef>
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

// "did you mean `word`?", or "" for an empty word.
std::string did_you_mean(std::string_view word);

// Bad input that work cannot continue after.
class InputError : public std::runtime_error {
public:
    explicit InputError(Diagnostic diagnostic);
    InputError(Span where, std::string message, std::string hint = {});

    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

// Collects one run's messages, dropping repeats and all errors after the first `most_errors`.
class Diagnostics {
public:
    static constexpr std::size_t most_errors = 20;

    void add(Diagnostic diagnostic);
    void error(Span where, std::string message, std::string hint = {});

    bool has_errors() const { return error_count_ > 0; }
    bool is_full() const { return error_count_ >= most_errors; }
    const std::vector<Diagnostic>& all() const { return all_; }

private:
    std::vector<Diagnostic> all_;
    std::size_t error_count_ = 0;
};

}  // namespace woodgrain
