// Everything that the parts of the assembler share while one source is assembled.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compiler/assembler/assembler.h"
#include "compiler/assembler/cursor.h"
#include "compiler/assembler/image.h"
#include "compiler/assembler/line_splitter.h"
#include "compiler/assembler/listing.h"
#include "compiler/assembler/missing_symbols.h"
#include "compiler/assembler/problem_log.h"
#include "compiler/assembler/segments.h"
#include "compiler/assembler/symbol_table.h"

namespace woodgrain::assembler {

struct Workspace {
    explicit Workspace(const Options& chosen) : options(chosen) {}

    void start_pass() {
        symbols.start_pass();
        missing.start_pass();
        segments.start_pass();
        image.start_pass();
        listing.start_pass();
        log.start_pass();
        extents.clear();
        instructions.clear();
        echoes.clear();
        needs_another_pass = false;
        unsettled_symbol = {};
    }

    // For text that a pass makes, of which a loop could make any amount.
    TextId intern(std::string_view text) {
        constexpr std::size_t bytes_per_name = 64;
        budget.spend_memory(bytes_per_name + text.size());
        return names.intern(text);
    }

    // Says whether the value is known, and asks for another pass if it is not.
    bool need(Value value) {
        if (value.is_known()) return true;
        needs_another_pass = true;
        missing.note_need(value.missing, cursor.place());
        return false;
    }

    // These are placed in the current statement.
    void fail(Field field, std::string message, std::string hint = {}, FaultKind kind = FaultKind::certain) {
        budget.spend(steps_per_fault + message.size());
        log.add(kind, cursor.place(field), std::move(message), std::move(hint));
    }
    void warn(std::string_view name, Field field, std::string message, std::string hint = {}) {
        budget.spend(steps_per_fault + message.size());
        log.warn(name, cursor.place(field), std::move(message), std::move(hint));
    }

    const Options& options;
    Budget budget{options.limits.steps};
    Interner names;
    LineSplitter splitter{names};
    SymbolTable symbols{names};
    MissingSymbols missing{symbols};
    Segments segments;
    Image image{options};
    Listing listing{budget};
    ProblemLog log;
    Cursor cursor;
    std::vector<LineExtent> extents;
    std::vector<LineExtent> instructions;
    std::vector<std::string> echoes;
    bool needs_another_pass = false;
    Place unsettled_symbol;  // the first definition in this pass that gave a new value
};

}  // namespace woodgrain::assembler
