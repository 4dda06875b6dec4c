// A program as a debugger sees it: the lines that it can stop at, and the routine that each is in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/profile/statement_tracker.h"

namespace woodgrain::tools {

class SourceMap {
public:
    explicit SourceMap(const CodeMap& code);

    const CodeMap& code() const { return code_; }
    const CodeMap::Line& line_of(std::uint32_t statement) const {
        return code_.lines[code_.statements[statement].line];
    }
    // Which of an instruction's origins runs after `previous`.
    std::uint32_t statement_at(std::uint32_t origins, std::optional<std::uint32_t> previous) const;
    // Some code is credited to a line that the author would not say is running: the jump that ends the arm above an
    // `else`, the jump round a `sub`, and the clearing of its locals.
    bool is_glue(std::uint32_t statement, CodePlace place, bool is_jump) const;

    // The `sub` or `function`; empty outside them.
    std::string routine_of(const CodeMap::Line& line) const;
    // The first line from `number` on that has code of its own, within the same routine; null if there is none.
    const CodeMap::Line* first_stop_from(const std::string& file, int number) const;
    // Those with code.
    std::vector<std::string> files() const;

private:
    struct Extent {
        std::size_t first_place = 0;
        int bytes = 0;
        bool is_heading = false;
    };

    const CodeMap& code_;
    mutable StatementTracker shared_code_;  // only remembers its answers
    std::vector<Extent> extents_;           // by statement
};

}  // namespace woodgrain::tools
