// One side of a comparison, as it is written: `lives`, `table[2]`, `bat[2].x`, `flags{7}`, `$D4`, `-1.5` or `pixel(80,
// 100)`.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "tools/input/line_scanner.h"

namespace woodgrain::tools {

enum class Radix { binary, decimal, hexadecimal };

struct Operand {
    struct Number {
        double value = 0;
        bool has_point = false;
        Radix radix = Radix::decimal;
    };
    struct Name {
        Span name;
        std::optional<Span> member;  // the `left` of `hurt.left`, or the fraction `b` of `a.b`
        std::optional<int> element;  // the 2 of `bat[2].x`
    };
    struct Pixel {
        int x = 0;
        int row = 0;
    };

    Span span;
    std::variant<Number, Name, Pixel> base = Number{};
    std::optional<int> index;
    std::optional<int> bit;
};

Operand read_operand(LineScanner& line);

}  // namespace woodgrain::tools
