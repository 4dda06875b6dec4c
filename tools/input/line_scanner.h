// The words, numbers and signs on one line of an input script or a test. `#` starts a comment.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/diagnostics.h"

namespace woodgrain::tools {

// Every member skips blanks first. Mistakes are thrown as InputError.
class LineScanner {
public:
    LineScanner(const SourceFile& file, int line);

    bool at_end();
    bool at_number();
    bool take(std::string_view sign);
    // Takes a whole word, in either case.
    bool take_keyword(std::string_view keyword);
    void require(std::string_view sign);
    void require_end();

    // Letters, digits and underscores; empty if there are none.
    Span word();
    // Decimal, $hex, 0xhex or %binary. `what` completes "expected ...".
    std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most);
    // Takes a point and the digits after it, if they follow at once: ".25" is 0.25.
    std::optional<double> decimals();
    // Text in double quotes, or else the rest of the line up to a comment.
    Span text(std::string_view what);

    // Up to the next blank, without taking it.
    Span next();
    // From `start` to the last thing taken.
    Span since(Span start) const;
    [[noreturn]] void expected(std::string_view what, std::string hint = {});

private:
    void skip_blanks();
    Span advance(std::size_t length);

    const SourceFile* file_;
    std::string_view rest_;
    Span last_;
};

// Calls `read` for each line that is not empty, and collects what it throws.
void scan_lines(const SourceFile& file, Diagnostics& diagnostics, const std::function<void(LineScanner&)>& read);

}  // namespace woodgrain::tools
