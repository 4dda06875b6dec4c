// A random program as a tree of its own, which shares nothing with the compiler's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace woodgrain::proof {

// Memory is 256 cells: the Superchip's 128 bytes, then the console's, in the standard kernel's order. A ROM's are found
// by their names.
namespace cell {
constexpr int superchip = 0x40;  // the first that programs use; those below it are left to the compiler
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

enum class Type { byte, signed_byte, bit, word, fixed_4_4, fixed_8_8 };

constexpr int unit_4_4 = 16;
constexpr int unit_8_8 = 256;

constexpr int unit_of(Type type) { return type == Type::fixed_8_8 ? unit_8_8 : type == Type::fixed_4_4 ? unit_4_4 : 1; }

struct Expr {
    enum class Kind {
        number,
        variable,  // `number` is its cell
        element,   // of RAM, from that cell
        entry,     // `number` is the table, which stands in that bank
        port,      // `number` is its address
        control,   // a joystick's name; `number` is the register and `second` the mask
        new_rand,
        sread,  // `number` is the section that has the sdata
        score,
        var,   // `number` is in Program::variables; an array's index is its part
        call,  // `number` is the section
        binary,
        negate,
        inverse,
        bit,
        fraction,   // `number` counts hundredths
        fixed_dim,  // `number` is its cell; an 8.8 one has its fraction in `second`
    };
    Kind kind = Kind::number;
    int number = 0;
    std::string spelling{};
    std::vector<Expr> parts{};
    Op op = Op::add;
    int second = 0;
    Type type = Type::byte;  // of a `var`, a fixed-point `dim` or a function's result
    bool has_spare_brackets = false;
};

// Sections are labelled 0, 1, 2..., and places within them from here on.
constexpr int first_local_label = 1000;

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
        multiply_score,
        rerand,
        flip_block,  // of the playfield, in a row that is not used as variables
        drawscreen,
        choice,      // values: the condition. A choice that ends `body` shares this one's `else`.
        loop,        // values: counter, start, limit and perhaps a step
        block_if,    // values: the condition
        while_loop,  // values: the condition, which a `do` may lack
        do_loop,
        select,    // values: the subject. Its body is its cases.
        one_case,  // values: comparisons that lack their left side, or a range as `both`; `case else` has none
        exit_for,
        exit_while,
        exit_do,
        call,   // values: the call
        go_to,  // with a value, these two are `on`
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
    bool is_short_form = false;  // a colon after `for`, `then label`, `elseif`, `endsub`...
    bool tests_last = false;     // `loop while`, not `do while`
    bool is_until = false;
};

// A `var` or a parameter.
struct Variable {
    static constexpr int global = -1;

    std::string name;
    Type type = Type::byte;
    int length = 0;  // of an array
    int section = global;
    bool is_parameter = false;
    std::vector<Expr> first_values{};  // none, one for all its elements, or one for each
};

struct Section {
    enum class Kind {
        main,        // goes on to the next part
        subroutine,  // a label for `gosub`
        sub,
        typed_function,
        function,  // batari Basic's, with its arguments in temps
    };
    Kind kind = Kind::main;
    int bank = 1;
    std::vector<std::uint8_t> stream{};  // its sdata, if it has one
    int temp_arguments = 0;
    Type result = Type::byte;
    Block body{};

    bool is_routine() const { return kind == Kind::sub || kind == Kind::typed_function; }
};

enum class Kernel { standard, multisprite, dpc_plus };

struct Program {
    Kernel kernel = Kernel::standard;
    int banks = 1;
    bool has_superchip = false;
    bool has_automatic_banks = false;  // it is written with no `bank` line
    bool has_automatic_size = false;
    bool has_long_tables = false;  // too long to share a bank
    bool indexes_letters = false;  // which leaves none of them to the compiler
    bool has_deep_calls = false;
    bool has_rand16 = false;
    bool holds_up_and_fire = false;
    std::vector<int> own_cells;  // all that it may use but the temps, the score and `rand`
    std::vector<std::string> declarations;
    std::vector<Variable> variables;
    std::map<int, std::vector<std::uint8_t>> tables;  // by bank
    std::vector<Section> sections;                    // in the order of their kinds; each calls only later ones

    int section_count() const { return static_cast<int>(sections.size()); }
    const Section& section(int number) const { return sections[static_cast<std::size_t>(number)]; }
    const Variable& variable(int number) const { return variables[static_cast<std::size_t>(number)]; }
    bool is_main(int number) const { return number < section_count() && section(number).kind == Section::Kind::main; }
    bool has_cartridge_ram() const { return has_superchip || kernel == Kernel::dpc_plus; }
    bool owns(int cell) const { return std::ranges::find(own_cells, cell) != own_cells.end(); }
};

}  // namespace woodgrain::proof
