// A random program as a tree of its own, which shares nothing with the compiler's.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace woodgrain::proof {

// Memory is 256 cells: the Superchip's 128 bytes, then the console's at their own addresses.
namespace cell {
constexpr int superchip = 0x00;
constexpr int score = 0x93;
constexpr int temp1 = 0x9C;
constexpr int rand = 0xA2;
constexpr int var0 = 0xA4;
constexpr int aux1 = 0xF0;
constexpr int letter(char name) { return 0xD4 + (name - 'a'); }
constexpr int stream_pointer = letter('w');  // and x
constexpr int rand16 = letter('z');
}  // namespace cell

// The registers that programs use here. The kernel touches none of them, so every access is the program's.
namespace port {
constexpr int first_sound = 0x15;
constexpr int last_sound = 0x1A;
constexpr int fire0 = 0x0C;
constexpr int joysticks = 0x280;
}  // namespace port

enum class Op {
    add,
    subtract,
    multiply,
    divide,
    wide_multiply,
    wide_divide,
    bit_and,
    bit_or,
    bit_xor,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    both,
    either
};

struct Expr {
    enum class Kind {
        number,
        variable,  // `number` is its cell
        element,   // of RAM, from that cell
        entry,     // of the bank's table
        port,      // `number` is its address
        control,   // a joystick's name; `number` is the register and `second` the mask
        new_rand,
        sread,
        call,  // `number` is the section
        binary,
        negate,
        inverse,
        bit,
        fraction,   // `number` counts hundredths
        fixed_4_4,  // `number` is its cell
        fixed_8_8,  // `number` is the whole part's cell and `second` the fraction's
    };
    Kind kind = Kind::number;
    int number = 0;
    std::string spelling{};
    std::vector<Expr> parts{};
    Op op = Op::add;
    int second = 0;
    bool has_spare_brackets = false;
};

// Sections are labelled 0, 1, 2..., and places within them from here on.
constexpr int first_local_label = 100;

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
    enum class Kind {
        nothing,
        label,
        assign,  // values: the place, the value
        assign_decimal,
        assign_in_assembly,  // the value is one operator between two variables
        increment,
        decrement,
        set_score,  // values: the terms, each negated if it is taken away
        add_to_score,
        rerand,
        drawscreen,
        choice,  // values: the condition. A choice that ends `body` shares this one's `else`.
        loop,    // values: counter, start, limit and perhaps a step
        go_to,   // with a value, these two are `on`
        gosub,
        go_to_in_assembly,
        pop_and_go_to,
        pop_and_return,
        return_any,  // with a value in a function
        return_this_bank,
        return_other_bank,
    };
    Kind kind = Kind::nothing;
    std::vector<Expr> values{};
    std::vector<int> labels{};
    Block body{};
    Block otherwise{};
    bool is_short_form = false;  // a colon after `for`, or `then label`
};

struct Section {
    // A part of the main program goes on to the next part; the others end with `return`.
    enum class Kind { main, subroutine, function };
    Kind kind = Kind::main;
    int bank = 1;
    std::vector<std::uint8_t> stream{};  // its sdata, if it has one
    Block body{};
};

struct Program {
    int banks = 1;
    bool has_superchip = false;
    bool has_automatic_banks = false;  // it is written with no `bank` line, and with tables too long to share a bank
    bool has_rand16 = false;
    bool holds_up_and_fire = false;
    std::vector<std::string> declarations;
    std::vector<std::vector<std::uint8_t>> tables;  // one in each bank
    std::vector<Section> sections;                  // the main program's parts come first

    const Section& section(int number) const { return sections[static_cast<std::size_t>(number)]; }
    bool is_main(int number) const {
        return number < static_cast<int>(sections.size()) && section(number).kind == Section::Kind::main;
    }
};

}  // namespace woodgrain::proof
