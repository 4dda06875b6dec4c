#include "tests/compiler/proof/source_text.h"

#include <fmt/core.h>

#include <array>

namespace woodgrain::proof {
namespace {

struct Spelling {
    const char* text;
    int level;
};
constexpr int comparison_level = 3;
constexpr int bitwise_level = 4;
constexpr int operand_level = 7;

Spelling spelling_of(Op op) {
    constexpr std::array texts{"+", "-",  "*", "/",  "**", "//", "&",  "|", "^",
                               "=", "<>", "<", "<=", ">",  ">=", "&&", "||"};
    constexpr std::array levels{5, 5, 6, 6, 6, 6, 4, 4, 4, 3, 3, 3, 3, 3, 3, 2, 1};
    return {texts[static_cast<std::size_t>(op)], levels[static_cast<std::size_t>(op)]};
}

std::string text_of(const Expr& expr, int least_level = 0);

std::string binary_text(const Expr& expr, int least_level) {
    const auto [text, level] = spelling_of(expr.op);
    const bool groups_from_right = level == bitwise_level;
    const bool groups_from_left = level != bitwise_level && level != comparison_level;
    const std::string inner = fmt::format("{} {} {}", text_of(expr.parts[0], groups_from_left ? level : level + 1),
                                          text, text_of(expr.parts[1], groups_from_right ? level : level + 1));
    return level < least_level || expr.has_spare_brackets ? "(" + inner + ")" : inner;
}

std::string text_of(const Expr& expr, int least_level) {
    using enum Expr::Kind;
    switch (expr.kind) {
        case element:
        case entry: return fmt::format("{}[{}]", expr.spelling, text_of(expr.parts[0]));
        case bit: return fmt::format("{}{{{}}}", text_of(expr.parts[0]), text_of(expr.parts[1]));
        case binary: return binary_text(expr, least_level);
        case negate: return "(-" + text_of(expr.parts[0], operand_level) + ")";
        case inverse: {
            const std::string text = "!" + text_of(expr.parts[0], bitwise_level);
            return least_level >= comparison_level ? "(" + text + ")" : text;
        }
        case call: {
            std::string arguments;
            for (const Expr& part : expr.parts) arguments += (arguments.empty() ? "" : ", ") + text_of(part);
            return fmt::format("S{}({})", expr.number, arguments);
        }
        default: return expr.spelling;
    }
}

// The Superchip is written under another name than it is read.
std::string place_text(const Expr& place) {
    std::string text = text_of(place);
    const bool is_memory = place.kind == Expr::Kind::variable || place.kind == Expr::Kind::element;
    if (is_memory && place.number < 0x80) text[0] = 'w';
    return text;
}

std::string label_name(int label) { return fmt::format("{}{}", label < first_local_label ? 'S' : 'L', label); }

std::string data_text(const std::string& heading, const std::vector<std::uint8_t>& bytes) {
    std::string text = " " + heading + "\n";
    for (std::size_t i = 0; i < bytes.size(); ++i) text += fmt::format("{} {}", i == 0 ? "" : ",", bytes[i]);
    return text + "\nend\n";
}

std::string score_text(const Statement& statement) {
    std::string sum = statement.kind == Statement::Kind::add_to_score ? " score" : "";
    for (const Expr& term : statement.values) {
        const bool is_taken = term.kind == Expr::Kind::negate;
        if (!sum.empty() || is_taken) sum += is_taken ? " -" : " +";
        sum += " " + text_of(is_taken ? term.parts[0] : term, operand_level);
    }
    return "score =" + sum;
}

// It leaves nothing in the registers or flags that was there before.
std::string assembly_text(const Expr& place, const Expr& value) {
    const char* operation = value.op == Op::add ? "clc\n adc" : value.op == Op::subtract ? "sec\n sbc" : "eor";
    return fmt::format("asm\n ldy {}\n tya\n {} {}\n tax\n stx {}\n cpy #99\nend", value.parts[0].spelling, operation,
                       value.parts[1].spelling, place.spelling);
}

class Writer {
public:
    explicit Writer(const Program& program) : program_(program) {}

    std::string write() {
        if (program_.banks > 1)
            text_ += fmt::format(" set romsize {}k{}\n", 4 * program_.banks, program_.has_superchip ? "SC" : "");
        for (const std::string& declaration : program_.declarations) text_ += " " + declaration + "\n";
        for (bank_ = 1; bank_ <= program_.banks; ++bank_) {
            if (bank_ > 1 && !program_.has_automatic_banks) text_ += fmt::format(" bank {}\n", bank_);
            const std::size_t before = text_.size();
            for (int number = 0; number < static_cast<int>(program_.sections.size()); ++number) {
                if (program_.section(number).bank == bank_) write_section(number);
            }
            if (text_.size() == before) continue;
            std::vector<std::uint8_t> table = program_.tables[static_cast<std::size_t>(bank_ - 1)];
            constexpr std::size_t most_of_a_bank = 2400;
            if (program_.has_automatic_banks) table.resize(most_of_a_bank);
            text_ += data_text(fmt::format("data table{}", bank_), table);
        }
        return text_;
    }

private:
    void write_section(int number) {
        const Section& section = program_.section(number);
        text_ += (section.kind == Section::Kind::function ? " function " : "") + label_name(number) + "\n";
        if (!section.stream.empty()) text_ += data_text(fmt::format("sdata stream{} = w", number), section.stream);
        write_lines(section.body);
        switch (section.kind) {
            case Section::Kind::function: text_ += " return 0\nend\n"; break;
            case Section::Kind::subroutine: text_ += " return\n"; break;
            case Section::Kind::main:
                text_ += program_.is_main(number + 1) ? " goto " + destination(number + 1) + "\n"
                                                      : "finished\n drawscreen\n goto finished\n";
        }
    }

    void write_lines(const Block& block) {
        for (const Statement& statement : block) {
            if (statement.kind == Statement::Kind::label) {
                text_ += label_name(statement.labels[0]) + "\n";
            } else if (statement.kind == Statement::Kind::loop) {
                write_loop(statement);
            } else if (statement.kind != Statement::Kind::nothing) {
                text_ += " " + statement_text(statement) + "\n";
            }
        }
    }

    void write_loop(const Statement& loop) {
        const std::vector<Expr>& values = loop.values;
        text_ += fmt::format(" for {} = {} to {}", text_of(values[0]), text_of(values[1]), text_of(values[2]));
        if (values.size() > 3) text_ += " step " + text_of(values[3]);
        text_ += loop.is_short_form ? " : y = y\n" : "\n";
        write_lines(loop.body);
        text_ += " next\n";
    }

    std::string destination(int label) const {
        if (program_.has_automatic_banks || label >= first_local_label || program_.section(label).bank == bank_)
            return label_name(label);
        return fmt::format("{} bank{}", label_name(label), program_.section(label).bank);
    }

    std::string one_line(const Block& block) const {
        std::string text;
        for (const Statement& statement : block) {
            if (statement.kind != Statement::Kind::nothing)
                text += (text.empty() ? "" : " : ") + statement_text(statement);
        }
        return text;
    }

    std::string choice_text(const Statement& choice) const {
        std::string body = one_line(choice.body);
        if (body.empty()) body = "y = y";
        if (choice.is_short_form && body.starts_with("goto L") && body.find(':') == std::string::npos) body.erase(0, 5);
        const std::string otherwise = one_line(choice.otherwise);
        return fmt::format("if {} then {}{}{}", text_of(choice.values[0]), body, otherwise.empty() ? "" : " else ",
                           otherwise);
    }

    std::string jump_text(const Statement& jump) const {
        const std::string word = jump.kind == Statement::Kind::gosub ? "gosub" : "goto";
        if (jump.values.empty()) return word + " " + destination(jump.labels[0]);
        std::string text = fmt::format("on {} {}", text_of(jump.values[0]), word);
        for (const int label : jump.labels) text += " " + label_name(label);
        return text;
    }

    std::string statement_text(const Statement& statement) const {
        using enum Statement::Kind;
        const std::vector<Expr>& values = statement.values;
        switch (statement.kind) {
            case assign: return place_text(values[0]) + " = " + text_of(values[1]);
            case assign_decimal: return "dec " + place_text(values[0]) + " = " + text_of(values[1]);
            case assign_in_assembly: return assembly_text(values[0], values[1]);
            case increment: return text_of(values[0]) + "++";
            case decrement: return text_of(values[0]) + "--";
            case set_score:
            case add_to_score: return score_text(statement);
            case rerand: return "rerand";
            case drawscreen: return "drawscreen";
            case choice: return choice_text(statement);
            case go_to:
            case gosub: return jump_text(statement);
            case go_to_in_assembly: return "asm\n ldx #7\n txa\n jmp ." + label_name(statement.labels[0]) + "\nend";
            case pop_and_go_to: return "pop : goto " + destination(statement.labels[0]);
            case pop_and_return: return "pop : return";
            case return_this_bank: return "return thisbank";
            case return_other_bank: return "return otherbank";
            default: return values.empty() ? "return" : "return " + text_of(values[0]);
        }
    }

    const Program& program_;
    std::string text_;
    int bank_ = 1;
};

}  // namespace

std::string source_text(const Program& program) { return Writer(program).write(); }

std::string cell_name(int cell) {
    if (cell < 0x80) return fmt::format("r{:03}", cell);
    if (cell >= cell::aux1) return fmt::format("aux{}", cell - cell::aux1 + 1);
    if (cell >= cell::letter('a')) return fmt::format("{:c}", 'a' + cell - cell::letter('a'));
    if (cell >= cell::var0) return fmt::format("var{}", cell - cell::var0);
    if (cell == cell::rand) return "rand";
    if (cell >= cell::temp1) return fmt::format("temp{}", cell - cell::temp1 + 1);
    return fmt::format("score[{}]", cell - cell::score);
}

}  // namespace woodgrain::proof
