// Hands the parser one line at a time, with defs and the arguments of macros pasted in.
#pragma once

#include "compiler/syntax/cursor.h"
#include "compiler/syntax/defs.h"
#include "compiler/syntax/macro_call.h"

namespace woodgrain::compiler {

class LineSource {
public:
    static constexpr std::size_t deepest_macro = 32;

    // `known_names` are the kernels' names, into which no def is pasted.
    LineSource(ProgramFiles& files, const std::unordered_set<std::string>& known_names);

    const Outline& outline() const { return outline_; }
    Defs& defs() { return defs_; }
    std::vector<PastedName> take_macros();
    bool is_exhausted() const { return budget_.is_spent(); }

    // Nothing at the end of the file, or of the macro being pasted.
    std::optional<SourceLine> next();
    void put_back();
    // The next line that is not blank, which stays to be read.
    std::optional<SourceLine> upcoming() const;
    // Of the line last given, as ProgramText counts.
    int line_number() const { return frames_.back().next_line - 1; }
    void skip_past(int line) { frames_.back().next_line = line + 1; }

    Cursor read(const SourceLine& line);
    // For a row of a table, where a def stands only for a whole word.
    Cursor read_row(const SourceLine& line);
    Word read_assembly(const SourceLine& line);

    // While `read_body` runs, lines come from the macro of this name.
    void call_macro(const Word& name, std::vector<Tokens> arguments, const std::function<void()>& read_body);
    // Each call of a macro has its own labels.
    std::string label_name(const std::string& written) const;

private:
    struct Frame {
        int next_line = 1;
        int end_line = 0;
        std::optional<MacroCall> call;
    };

    Cursor read_tokens(const SourceLine& line, const Defs::WholeWordTest& is_whole);

    ProgramText text_;
    Outline outline_;
    const std::unordered_set<std::string>& known_names_;
    TokenBudget budget_;
    Defs defs_{budget_};
    std::vector<Frame> frames_;
    std::map<const Macro*, std::vector<Span>> macro_uses_;
    int macro_calls_ = 0;
};

}  // namespace woodgrain::compiler
