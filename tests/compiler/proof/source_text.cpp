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

std::string list_text(const std::vector<Expr>& values) {
    std::string text;
    for (const Expr& value : values) text += (text.empty() ? "" : ", ") + text_of(value);
    return text;
}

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
        case entry:
        case var:
            return expr.parts.empty() ? expr.spelling : fmt::format("{}[{}]", expr.spelling, text_of(expr.parts[0]));
        case bit: return fmt::format("{}{{{}}}", text_of(expr.parts[0]), text_of(expr.parts[1]));
        case binary: return binary_text(expr, least_level);
        case negate: return "(-" + text_of(expr.parts[0], operand_level) + ")";
        case inverse: {
            const std::string text = "!" + text_of(expr.parts[0], bitwise_level);
            return least_level >= comparison_level ? "(" + text + ")" : text;
        }
        case call: return fmt::format("S{}({})", expr.number, list_text(expr.parts));
        default: return expr.spelling;
    }
}

std::string label_name(int label) { return fmt::format("{}{}", label < first_local_label ? 'S' : 'L', label); }

std::string data_text(const std::string& heading, const std::vector<std::uint8_t>& bytes) {
    std::string text = " " + heading + "\n";
    for (std::size_t i = 0; i < bytes.size(); ++i) text += (i == 0 ? " " : ", ") + std::to_string(bytes[i]);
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

std::string type_text(Type type) {
    constexpr std::array texts{"", " as signed", " as bit", " as word", " as 4.4", " as 8.8"};
    return texts[static_cast<std::size_t>(type)];
}

std::string declaration_text(const Variable& variable) {
    std::string text =
        variable.name + (variable.length > 0 ? fmt::format("[{}]", variable.length) : "") + type_text(variable.type);
    if (variable.first_values.empty()) return text;
    const std::string values = list_text(variable.first_values);
    return text + " = " + (variable.first_values.size() > 1 ? "{" + values + "}" : values);
}

std::string case_text(const Statement& one_case) {
    std::string text;
    for (const Expr& test : one_case.values) {
        text += text.empty() ? "" : ", ";
        if (test.op != Op::both && test.op != Op::equal) text += fmt::format("is {} ", spelling_of(test.op).text);
        text += text_of(test.parts[0]) + (test.op == Op::both ? " to " + text_of(test.parts[1]) : "");
    }
    return "case " + (text.empty() ? "else" : text);
}

class Writer {
public:
    explicit Writer(const Program& program) : program_(program) {}

    std::string write() {
        write_settings();
        for (const std::string& declaration : program_.declarations) text_ += " " + declaration + "\n";
        // A name keeps its byte from the compiler, whichever statements are left.
        for (const int cell : program_.own_cells) text_ += fmt::format(" dim own_{0} = {0}\n", cell_name(cell));
        write_variables(Variable::global);
        if (program_.section(0).bank != 1) text_ += " goto " + destination(0) + "\n";
        for (const auto& [bank, entries] : program_.tables) {
            bank_ = bank;
            if (bank > 1 && !program_.has_automatic_banks) text_ += fmt::format(" bank {}\n", bank);
            for (int number = 0; number < program_.section_count(); ++number) {
                if (program_.section(number).bank == bank) write_section(number);
            }
            constexpr std::size_t most_of_a_bank = 2400;
            std::vector<std::uint8_t> table = entries;
            if (program_.has_long_tables) table.resize(most_of_a_bank);
            text_ += data_text(fmt::format("data table{}", bank), table);
        }
        return text_;
    }

private:
    void write_settings() {
        if (program_.kernel == Kernel::multisprite) text_ += " set kernel multisprite\n";
        if (program_.kernel == Kernel::dpc_plus) {
            text_ += " set kernel DPC+\n";
        } else if (program_.has_automatic_size) {
            text_ += " set romsize auto\n";
        } else if (program_.banks > 1) {
            text_ += fmt::format(" set romsize {}k{}\n", 4 * program_.banks, program_.has_superchip ? "SC" : "");
        }
    }

    void write_variables(int section) {
        for (const Variable& variable : program_.variables) {
            if (variable.section == section && !variable.is_parameter)
                text_ += " var " + declaration_text(variable) + "\n";
        }
    }

    std::string heading(int number) const {
        const Section& section = program_.section(number);
        if (!section.is_routine())
            return (section.kind == Section::Kind::function ? " function " : "") + label_name(number);
        std::string parameters;
        for (const Variable& variable : program_.variables) {
            if (variable.section == number && variable.is_parameter)
                parameters += (parameters.empty() ? "" : ", ") + declaration_text(variable);
        }
        return fmt::format(" {} {}({}){}", section.kind == Section::Kind::sub ? "sub" : "function", label_name(number),
                           parameters, type_text(section.result));
    }

    void write_section(int number) {
        const Section& section = program_.section(number);
        text_ += heading(number) + "\n";
        write_variables(number);
        if (!section.stream.empty()) text_ += data_text(fmt::format("sdata stream{} = w", number), section.stream);
        write_lines(section.body);
        switch (section.kind) {
            case Section::Kind::function: text_ += "end\n"; break;
            case Section::Kind::typed_function: text_ += " end function\n"; break;
            case Section::Kind::sub: text_ += " endsub\n"; break;
            case Section::Kind::subroutine: text_ += " return\n"; break;
            case Section::Kind::main:
                text_ += program_.is_main(number + 1) ? " goto " + destination(number + 1) + "\n"
                                                      : "finished\n drawscreen\n goto finished\n";
        }
    }

    void write_lines(const Block& block) {
        using Kind = Statement::Kind;
        for (const Statement& statement : block) {
            switch (statement.kind) {
                case Kind::nothing: break;
                case Kind::label: text_ += label_name(statement.labels[0]) + "\n"; break;
                case Kind::loop: write_loop(statement); break;
                case Kind::block_if: write_block_if(statement, "if"); break;
                case Kind::while_loop:
                case Kind::do_loop: write_repeat(statement); break;
                case Kind::select: write_select(statement); break;
                default: text_ += " " + statement_text(statement) + "\n";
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

    void write_block_if(const Statement& choice, const char* word) {
        text_ += fmt::format(" {} {} then\n", word, text_of(choice.values[0]));
        write_lines(choice.body);
        if (choice.is_short_form && choice.otherwise.size() == 1 &&
            choice.otherwise[0].kind == Statement::Kind::block_if)
            return write_block_if(choice.otherwise[0], "elseif");
        if (!choice.otherwise.empty()) text_ += " else\n";
        write_lines(choice.otherwise);
        text_ += choice.is_short_form ? " endif\n" : " end if\n";
    }

    void write_repeat(const Statement& loop) {
        const bool is_do = loop.kind == Statement::Kind::do_loop;
        const std::string test =
            loop.values.empty() ? "" : (loop.is_until ? " until " : " while ") + text_of(loop.values[0]);
        text_ += (is_do ? " do" : "") + (loop.tests_last ? "" : test) + "\n";
        write_lines(loop.body);
        text_ += (is_do ? " loop" : " wend") + (loop.tests_last ? test : "") + "\n";
    }

    void write_select(const Statement& select) {
        text_ += (select.is_short_form ? " select " : " select case ") + text_of(select.values[0]) + "\n";
        for (const Statement& one_case : select.body) {
            text_ += " " + case_text(one_case) + "\n";
            write_lines(one_case.body);
        }
        text_ += select.is_short_form ? " endselect\n" : " end select\n";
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
            case assign: return text_of(values[0]) + " = " + text_of(values[1]);
            case assign_decimal: return "dec " + text_of(values[0]) + " = " + text_of(values[1]);
            case assign_in_assembly: return assembly_text(values[0], values[1]);
            case increment: return text_of(values[0]) + "++";
            case decrement: return text_of(values[0]) + "--";
            case set_score:
            case add_to_score: return score_text(statement);
            case multiply_score: return "score = score * " + text_of(values[0], operand_level);
            case rerand: return "rerand";
            case flip_block: return "pfpixel 3 7 flip";
            case exit_for: return "exit for";
            case exit_while: return "exit while";
            case exit_do: return "exit do";
            case call: return "call " + text_of(values[0]);
            case drawscreen: return "drawscreen";
            case choice: return choice_text(statement);
            case go_to:
            case gosub: return jump_text(statement);
            case go_to_in_assembly: return "asm\n ldx #7\n txa\n jmp ." + label_name(statement.labels[0]) + "\nend";
            case pop_and_go_to: return "pop : goto " + destination(statement.labels[0]);
            case pop_and_return: return "pop : return";
            case return_this_bank: return "return thisbank";
            case return_other_bank: return "return otherbank";
            default:
                return !values.empty()           ? "return " + text_of(values[0])
                       : statement.is_short_form ? "exit sub"
                                                 : "return";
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
