// Macros substitute text. Each distinct call is expanded and split once, and every pass then shares the result.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/assembler/limits.h"
#include "compiler/assembler/line_splitter.h"

namespace woodgrain::assembler {

struct Macro {
    const Statement* definition = nullptr;
    std::span<Statement> body;
    bool has_parameters = false;
};

class MacroTable {
public:
    MacroTable(LineSplitter& splitter, Budget& budget) : splitter_(splitter), budget_(budget) {}

    // A macro lasts from pass to pass, and is never replaced.
    void define(TextId name, const Statement& definition, std::span<Statement> body);
    const Macro* find(TextId name) const;
    std::vector<std::string_view> names() const;
    std::size_t size() const { return macros_.size(); }

    // The body, with the call's arguments in place of `{1}`, `{2}`... and all of them in place of `{0}`.
    std::span<Statement> expand(const Macro& macro, Statement& call);

private:
    std::vector<Statement> substitute(const Macro& macro, std::string_view operand);

    LineSplitter& splitter_;
    Budget& budget_;
    std::map<TextId, Macro> macros_;
    std::map<std::pair<TextId, std::string_view>, std::uint32_t> expansion_numbers_;  // from 1
    std::deque<std::vector<Statement>> expansions_;
    std::deque<std::string> expanded_lines_;
};

}  // namespace woodgrain::assembler
