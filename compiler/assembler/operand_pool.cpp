// An operator-precedence parser with its own stack, so that no depth of brackets can overflow the machine's.
//
// DASM's marks of an addressing mode may stand anywhere in an operand, and the last one wins: `lda #table,x` is
// indexed. In an instruction, parentheses before any `#` mean indirection and do not group.
#include "compiler/assembler/operand_pool.h"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <utility>

#include "compiler/assembler/line_splitter.h"
#include "compiler/assembler/source_text.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

constexpr int bracket_precedence = 0;
constexpr int unary_precedence = 12;
constexpr std::string_view use_square_brackets = "in an instruction, ( ) mean indirection; group with [ ]";

struct Spelling {
    std::string_view text;
    Operator op;
    int precedence;
};

// A spelling comes before any that begins it.
constexpr auto binary_operators = std::to_array<Spelling>({
    {"+", Operator::add, 10},         {"-", Operator::subtract, 10},
    {"*", Operator::multiply, 11},    {"/", Operator::divide, 11},
    {"%", Operator::remainder, 11},   {"<<", Operator::shift_left, 9},
    {">>", Operator::shift_right, 9}, {"<=", Operator::less_or_equal, 8},
    {"<", Operator::less, 8},         {">=", Operator::greater_or_equal, 8},
    {">", Operator::greater, 8},      {"==", Operator::equal, 7},
    {"=", Operator::equal, 7},        {"!=", Operator::not_equal, 7},
    {"&&", Operator::logical_and, 3}, {"&", Operator::bit_and, 6},
    {"^", Operator::bit_xor, 5},      {"||", Operator::logical_or, 2},
    {"|", Operator::bit_or, 4},       {"?", Operator::if_then, 1},
});

constexpr bool is_name_character(char c) { return is_word_character(c) || c == '.' || c == '@'; }

constexpr bool is_index_register(char c) { return to_lower(c) == 'x' || to_lower(c) == 'y'; }

constexpr unsigned digit_value(char c) {
    if (is_digit(c)) return static_cast<unsigned>(c - '0');
    return is_letter(c) ? static_cast<unsigned>(to_lower(c) - 'a') + 10 : 36;
}

}  // namespace

std::vector<std::string_view> symbols_in(std::string_view operand) {
    std::vector<std::string_view> symbols;
    for (std::size_t at = 0, end = 0; at < operand.size(); at = end) {
        const char first = operand[at];
        end = first == '"' || first == '\'' ? skip_quotation(operand, at) : at + 1;
        if (!is_name_character(first) && first != '$') continue;
        while (end < operand.size() && is_name_character(operand[end])) ++end;
        const bool has_dollar = operand.substr(end).starts_with('$');
        const std::string_view word = operand.substr(at, (end += has_dollar ? 1 : 0) - at);
        const bool is_number = first == '$' || (is_digit(first) && !has_dollar);
        const bool is_index = word.size() == 1 && is_index_register(first) && at > 0 && operand[at - 1] == ',';
        if (!is_number && !is_index && word.find_first_not_of('.') != std::string_view::npos) symbols.push_back(word);
    }
    return symbols;
}

class OperandParser {
public:
    OperandParser(OperandPool& pool, const Statement& statement)
        : pool_(pool),
          statement_(statement),
          text_(statement.characters, statement.operand.end),
          at_(statement.operand.begin),
          parentheses_are_indirect_(statement.operation == Operation::instruction) {}

    void parse() {
        pool_.pending_.clear();
        while (at_ < text_.size()) read_token();
        if (has_failed()) return;
        const bool is_empty = wants_value_ && pool_.pending_.empty();
        if (is_empty) push(Step::Kind::number, 0, at_);  // so `.byte 1,` is two bytes
        finish_item();
        if (syntax == Syntax::none && (!is_empty || item_count_ > 1)) syntax = Syntax::address;
    }

    bool has_failed() const { return remark && remark->is_error(); }

    Syntax syntax = Syntax::none;
    std::optional<Remark> remark;

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    Field since(std::size_t begin) const { return statement_.field_of(text_.substr(begin, at_ - begin)); }
    Field next(std::size_t count) const { return statement_.field_of(text_.substr(at_, count)); }

    std::string_view as_saved(std::string_view quoted) const {
        return statement_.source != nullptr ? statement_.source->as_saved(quoted) : quoted;
    }

    void fail(Field field, std::string message, std::string_view hint = {}) {
        if (!has_failed()) remark = {field, std::move(message), std::string(hint)};
        at_ = text_.size();
    }

    void warn(Field field, std::string_view name, std::string message, std::string_view hint) {
        if (!remark) remark = {field, std::move(message), std::string(hint), name};
    }

    void read_token() {
        switch (peek()) {
            case ' ':
            case '\t': ++at_; return;
            case '#':
                if (item_count_ == 0) syntax = Syntax::immediate;
                parentheses_are_indirect_ = false;
                ++at_;
                return;
            case ',': return read_comma();
            case '(':
            case '[': return open_bracket();
            case ')':
            case ']': return close_bracket();
            default: return wants_value_ ? read_value() : read_binary_operator();
        }
    }

    void push(Step::Kind kind, std::int64_t number, std::size_t begin) {
        pool_.steps_.push_back({number, since(begin), kind});
        wants_value_ = false;
    }

    void push_text(Step::Kind kind, std::string_view text, std::size_t begin) {
        push(kind, static_cast<std::int64_t>(pool_.names_.intern(text)), begin);
    }

    void read_value() {
        const std::size_t begin = at_;
        switch (peek()) {
            case '-': return read_unary(Operator::negate);
            case '~': return read_unary(Operator::complement);
            case '!': return read_unary(Operator::logical_not);
            case '<': return read_unary(Operator::low_byte);
            case '>': return read_unary(Operator::high_byte);
            case '$': return read_number(1, 16);
            case '%': return read_number(1, 2);
            case '"': return read_string();
            case '\'': return read_character();
            case '*': ++at_; return push(Step::Kind::address, 0, begin);
            default: break;
        }
        std::size_t digits = 0;
        while (is_digit(peek(digits))) ++digits;
        if (digits > 0 && peek(digits) != '$') {
            if (peek() != '0') return read_number(0, 10);
            return peek(1) == 'x' ? read_number(2, 16) : read_number(0, 8);
        }
        if (is_name_character(peek())) return read_name();
        const Field found = next(character_length(0));
        fail(found, fmt::format("expected a value, not `{}`", statement_.text(found)));
    }

    std::size_t character_length(std::size_t ahead) const {
        std::size_t length = 1;
        while (is_utf8_continuation(peek(ahead + length))) ++length;
        return length;
    }

    void read_unary(Operator op) {
        pool_.pending_.push_back({next(1), op, unary_precedence});
        ++at_;
    }

    void read_number(std::size_t prefix, unsigned base) {
        const std::size_t begin = at_;
        std::uint64_t number = 0;
        for (at_ += prefix; digit_value(peek()) < base; ++at_) number = number * base + digit_value(peek());
        if (!is_name_character(peek())) return push(Step::Kind::number, static_cast<std::int64_t>(number), begin);
        const bool has_bad_octal_digit = base == 8 && is_digit(peek());
        while (is_name_character(peek())) ++at_;
        fail(since(begin), fmt::format("`{}` is not a number", statement_.text(since(begin))),
             has_bad_octal_digit ? "a leading 0 makes it octal" : "numbers look like 26, $1A or %11010");
    }

    void read_string() {
        const std::size_t begin = at_;
        const std::size_t close = text_.find('"', begin + 1);
        if (close == std::string_view::npos) return fail(next(text_.size()), "this string has no closing `\"`");
        at_ = close + 1;
        push_text(Step::Kind::string, as_saved(text_.substr(begin + 1, close - begin - 1)), begin);
    }

    void read_character() {
        const std::size_t begin = at_;
        const std::string_view written = text_.substr(begin + 1, character_length(1));
        const std::string_view saved = as_saved(written);
        at_ += 1 + written.size();
        if (saved.size() > 1) return fail(since(begin), fmt::format("`{}` is more than one byte", written));
        push(Step::Kind::number, saved.empty() || is_blank(saved[0]) ? ' ' : static_cast<signed char>(saved[0]), begin);
    }

    void read_name() {
        const std::size_t begin = at_;
        while (is_name_character(peek())) ++at_;
        if (peek() == '$') ++at_;
        const std::string_view name = text_.substr(begin, at_ - begin);
        if (name == ".") return push(Step::Kind::address, 0, begin);
        if (name == "..") return push(Step::Kind::dv_item, 0, begin);
        if (name == "...") return push(Step::Kind::checksum, 0, begin);
        push_text(Step::Kind::symbol, name, begin);
    }

    void read_binary_operator() {
        for (const Spelling& spelling : binary_operators) {
            if (peek() != spelling.text[0] || !text_.substr(at_).starts_with(spelling.text)) continue;
            apply_pending(spelling.precedence);
            pool_.pending_.push_back({next(spelling.text.size()), spelling.op, spelling.precedence});
            at_ += spelling.text.size();
            wants_value_ = true;
            return;
        }
        fail_at_second_value();
    }

    void fail_at_second_value() {
        std::size_t length = character_length(0);
        while (is_name_character(peek(length))) ++length;
        const bool follows_blank = is_blank(text_[at_ - 1]);
        fail(next(length), fmt::format("expected an operator or a comma, not `{}`", statement_.text(next(length))),
             peek() == '\''  ? "a character has no closing quote: write 'A"
             : follows_blank ? "a comment starts with `;`"
                             : "");
    }

    // Emits the waiting operators that bind at least this tightly.
    void apply_pending(int precedence) {
        auto& pending = pool_.pending_;
        for (; !pending.empty() && pending.back().precedence >= precedence; pending.pop_back()) {
            pool_.steps_.push_back({0, pending.back().field, Step::Kind::operation, pending.back().op});
        }
    }

    bool has_value() {
        if (!wants_value_) return true;
        if (pool_.pending_.empty()) {
            fail(next(1), fmt::format("expected a value before `{}`", peek()));
        } else {
            const Field last = pool_.pending_.back().field;
            fail(last, fmt::format("expected a value after `{}`", statement_.text(last)));
        }
        return false;
    }

    void finish_item() {
        if (!has_value()) return;
        apply_pending(bracket_precedence + 1);
        if (!pool_.pending_.empty()) return fail(pool_.pending_.back().field, "this bracket is not closed");
        ++item_count_;
    }

    void open_bracket() {
        if (peek() == '(' && parentheses_are_indirect_) {
            if (at_ != statement_.operand.begin) warn_of_parenthesis();
            if (item_count_ == 0) syntax = Syntax::indirect;
        } else {
            if (!wants_value_) return fail_at_second_value();
            pool_.pending_.push_back({.field = next(1), .precedence = bracket_precedence});
        }
        ++at_;
    }

    void warn_of_parenthesis() {
        warn(next(1), "asm-parentheses", "these parentheses do not group anything", use_square_brackets);
    }

    // A closing bracket with no opening one is passed over, as in DASM.
    void close_bracket() {
        if (peek() == ')' && parentheses_are_indirect_) return close_indirection();
        if (!has_value()) return;
        apply_pending(bracket_precedence + 1);
        if (!pool_.pending_.empty()) pool_.pending_.pop_back();
        const std::size_t begin = at_++;
        if (peek() != 'd') return;
        ++at_;
        push(Step::Kind::decimal, 0, begin);
    }

    void close_indirection() {
        const bool is_indexed = syntax == Syntax::indirect && peek(1) == ',';
        if (is_indexed && to_lower(peek(2)) == 'x') {
            return fail(next(3), "the 6502 has `(address,x)` and `(address),y`, but no `(address),x`",
                        use_square_brackets);
        }
        if (is_indexed && to_lower(peek(2)) == 'y') {
            syntax = Syntax::indirect_y;
            at_ += 2;
        } else if (const std::string_view rest = trim(text_.substr(at_ + 1)); !rest.empty() && rest[0] != ',') {
            warn_of_parenthesis();
        }
        ++at_;
    }

    void read_comma() {
        if (is_index_register(peek(1)) && !is_word_character(peek(2))) return read_index();
        if (statement_.operation == Operation::instruction) {
            const std::string_view rest = trim(text_.substr(at_ + 1));
            const bool is_spaced_index = !rest.empty() && is_index_register(rest[0]) && rest.size() <= 2;
            warn(next(text_.size()), "asm-ignored-operand", "an instruction ignores everything from this comma on",
                 is_spaced_index ? "an index follows its comma with no space" : "");
        }
        finish_item();
        if (has_failed()) return;
        wants_value_ = true;
        ++at_;
    }

    void read_index() {
        const bool is_x = to_lower(peek(1)) == 'x';
        if (statement_.operation != Operation::instruction) {
            warn(next(2), "asm-ignored-operand", "this is read as an index register, and ignored",
                 "put a space after the comma to name a symbol");
        } else if (syntax == Syntax::indirect && !is_x && peek(2) == ')') {
            return fail(next(3), "the 6502 has `(address,x)` and `(address),y`, but no `(address,y)`");
        }
        if (item_count_ == 0) {
            syntax = !is_x ? Syntax::indexed_y : syntax == Syntax::indirect ? Syntax::indirect_x : Syntax::indexed_x;
        }
        at_ += 2;
    }

    OperandPool& pool_;
    const Statement& statement_;
    std::string_view text_;
    std::size_t at_;
    bool parentheses_are_indirect_;
    bool wants_value_ = true;
    int item_count_ = 0;
};

Operand OperandPool::compile(const Statement& statement) {
    const std::size_t first = steps_.size();
    OperandParser parser(*this, statement);
    parser.parse();
    if (parser.has_failed()) steps_.resize(first);
    if (parser.remark) remarks_.push_back(*parser.remark);
    return {.first_step = static_cast<std::uint32_t>(first),
            .remark = parser.remark ? static_cast<std::uint32_t>(remarks_.size()) : 0,
            .step_count = static_cast<std::uint16_t>(steps_.size() - first),
            .syntax = parser.syntax,
            .is_compiled = true};
}

}  // namespace woodgrain::assembler
