#include "compiler/syntax/advice.h"

#include <fmt/core.h>

#include <array>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

struct Advice {
    std::string_view words;  // parted by spaces
    std::string_view text;
};

constexpr auto on_statements = std::to_array<Advice>({
    {"repeat until", "write `do`, the loop's statements, and `loop until …`"},
    {"exit break", "leave a loop with `exit for`, `exit while` or `exit do`"},
    {"continue", "put the rest of the loop in an `if`"},
    {"switch", "write `select`, with a `case` for each value"},
    {"elsif elif", "write `elseif`"},
    {"procedure proc", "write `sub`"},
    {"int byte local global", "declare a variable as in `var speed`"},
    {"jump", "write `goto`"},
    {"end stop halt quit", "a game never ends; `reboot` starts it again"},
    {"print", "write `print \"CAVE \", level`"},
    {"input locate", "the console has no keyboard and no cursor; `print` and `screen` show text"},
    {"cls clearscreen", "`pfclear` clears the playfield"},
    {"plot pset", "`pfpixel` sets a block of the playfield"},
    {"color colour", "set `COLUBK`, `COLUPF`, `COLUP0` or `COLUP1`"},
    {"sound beep", "declare `sound NAME` and `play` it, or set `AUDC0`, `AUDF0` and `AUDV0`"},
    {"sleep wait delay", "each `drawscreen` waits for one frame"},
    {"poke", "name the address with `dim`, and assign to that name"},
    {"read restore", "read a table with an index, `table[x]`, or an `sdata` with `sread`"},
    {"randomize", "assign any number but 0 to `rand`"},
    {"inc", "write `a = a + 1`"},
    {"define", "write `def name = text`"},
    {"romsize kernel kernel_options tv smartbranching optimization", "a setting starts with `set`"},
    {"// # ' -", "a comment starts with `rem` or `;`"},
    {"*", "a `*/` needs a `/*` before it, and comments don't nest"},
    {"{ }", "an `if` governs the rest of its line, or the lines down to `endif`"},
    {"+", "`++` comes after the variable"},
});

constexpr auto on_operators = std::to_array<Advice>({
    {"and or", "conditions are joined with `&&` and `||`, and statements with `:`"},
    {"xor", "write `^`"},
    {"mod %", "`//` divides and leaves the remainder in `temp1`; `& 7` is the remainder by 8"},
    {"\\ div", "`/` divides, and rounds down"},
    {"<< shl", "multiply by 2, 4, 8… to shift left"},
    {">> shr", "divide by 2, 4, 8… to shift right"},
    {"elseif elsif elif", "write `else if`"},
    {"downto", "count down with `to … step -1`"},
    {"then", "`then` needs an `if` before it, with a space after that"},
    {")", "this `)` has no `(`"},
    {"]", "this `]` has no `[`"},
    {"$", "there are no text variables; `$` goes before a hexadecimal number"},
});

constexpr auto on_names = std::to_array<Advice>({
    {"true false yes no", "a test is true unless it is 0, so write 1 or 0"},
    {"rand rnd random", "`rand` is 1 to 255, and `rand & 7` is 0 to 7"},
    {"abs sgn min max", "work it out with `if`"},
    {"int", "numbers are whole already, and `/` rounds down"},
    {"sin cos tan sqr sqrt", "work the values out beforehand, and keep them in a `data` table"},
    {"peek", "name the address with `dim`"},
    {"len", "a table's length is its name with `_length` after it"},
    {"black white red green blue yellow orange purple grey gray", "a colour is a number such as `$1E`"},
    {"ballwidth", "bits 4 and 5 of `CTRLPF` set the ball's width"},
    {"missile0width missile1width", "bits 4 and 5 of `NUSIZ0` and `NUSIZ1` set the missiles' widths"},
    {"switchlefta switchrighta", "position A is `!switchleftb` or `!switchrightb`"},
    {"switchcolor switchcolour", "write `!switchbw`"},
});

std::string find_advice(std::span<const Advice> table, std::string_view word) {
    const std::string wanted = fmt::format(" {} ", to_lower(word));
    for (const Advice& advice : table) {
        if (fmt::format(" {} ", advice.words).find(wanted) != std::string::npos) return std::string(advice.text);
    }
    return {};
}

}  // namespace

std::string advice_on_statement(std::string_view word) { return find_advice(on_statements, word); }

std::string advice_on_operator(std::string_view word) { return find_advice(on_operators, word); }

std::string advice_on_name(std::string_view word) {
    if (word.size() == 2 && word.find_first_not_of("0123456789ABCDEF") == std::string_view::npos)
        return fmt::format("a hexadecimal number starts with `$`: `${}`", word);
    return find_advice(on_names, word);
}

}  // namespace woodgrain::compiler
