// Each check names one way in which batari Basic 1.9 builds a line to something that the line does not say.
// A line gets only the first that it meets, so the checks of whole statements come before those of their parts.
#include "compiler/sema/differences.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "compiler/sema/kernel_names.h"
#include "compiler/sema/number_formats.h"
#include "compiler/syntax/walk.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::optional<int> as_octal(std::string_view digits) {
    if (digits.size() < 2 || digits[0] != '0' || digits.find_first_not_of("01234567") != std::string::npos)
        return std::nullopt;
    int value = 0;
    for (const char digit : digits) value = value * 8 + (digit - '0');
    return value;
}

// It multiplies by a product of 2, 3, 5, 7 and 9 in steps, and its step for 9 multiplies by 11.
std::optional<int> factor_in_steps(int factor) {
    int result = 1;
    for (const int step : {9, 7, 5, 3, 2}) {
        for (; factor > 0 && factor % step == 0; factor /= step) result *= step == 9 ? 11 : step;
    }
    return factor == 1 ? std::optional(result) : std::nullopt;
}

class DifferenceFinder {
public:
    explicit DifferenceFinder(const Analysis& analysis) : analysis_(analysis), symbols_(analysis.symbols) {}

    void check(const Statement& statement) {
        assigned_ = nullptr;
        is_score_sum_ = is_stored_in_fixed_point_ = false;
        std::visit([&](const auto& content) { this->check_statement(content); }, statement.content);
        for_each_expression(statement, [&](const Expr& expr, ExprRole role) {
            if (!is_score_sum_) check_numbers(expr);
            if (role == ExprRole::read && !is_score_sum_) check_value(expr);
            const bool is_place = role == ExprRole::written || role == ExprRole::stepped;
            if (is_place && expr.kind == Expr::Kind::index) check_value(expr.operands[1]);
        });
        note_constant_store(statement);
    }

private:
    void note_constant_store(const Statement& statement) {
        const auto* assignment = statement.as<ast::Assign>();
        const auto address = assignment != nullptr ? address_of(assignment->target) : std::nullopt;
        if (!address) return just_stored_.clear();
        just_stored_[*address] = constant(assignment->value);
    }

    std::optional<int> address_of(const Expr& expr) const {
        const Symbol* variable = expr.kind == Expr::Kind::name ? variable_in(expr, symbols_) : nullptr;
        return variable != nullptr ? variable->operand.value : std::nullopt;
    }

    // A constant, or a variable that has just been given one.
    std::optional<int> present_value(const Expr& expr) const {
        if (const auto number = constant(expr)) return number;
        const auto stored = just_stored_.find(address_of(expr).value_or(-1));
        return stored != just_stored_.end() ? stored->second : std::nullopt;
    }

    void differs(const Expr& at, std::string_view here, std::string_view there) const {
        analysis_.messages.differs_from_bb(at.span, here, there);
    }

    Formats formats(const Expr& expr) const { return formats_of(expr, symbols_); }
    std::optional<int> constant(const Expr& expr) const { return exact_constant(expr, symbols_); }
    bool is_negative(const Expr& expr) const { return constant(expr).value_or(0) < 0; }
    bool is_named(const Expr& expr, std::string_view name) const {
        return expr.kind == Expr::Kind::name && expr.symbol != SymbolId::none && symbols_[expr.symbol].name == name;
    }

    template <typename OtherStatement>
    void check_statement(const OtherStatement& /*statement*/) const {}

    void check_statement(const ast::Assign& assignment) {
        const Expr& target = assignment.target;
        const Expr& value = assignment.value;
        if (target.kind != Expr::Kind::bit) assigned_ = &value;
        is_score_sum_ = is_named(target, "score");
        if (is_score_sum_) return check_score_sum(value);
        if (is_named(target, "rand") && analysis_.target.kernel->facts.has_hardware_rand)
            differs(target, "this restarts the random numbers", "it leaves them as they were");
        is_stored_in_fixed_point_ = formats(target).is_fixed_point();
        if (is_stored_in_fixed_point_) check_fixed_point_store(target, value);
        if (formats(target).has_8_8) check_whole_parts(value);
        check_element_step(target, value);
        check_name_like_rand(value);
    }

    void check_statement(const ast::Define& define) const {
        if (define.name.text != "font" || analysis_.runtime.replaces("score_graphics.asm")) return;
        const Expr& font = define.value;
        if (font.text != "custom" && std::ranges::count(font_names(analysis_.runtime), font.text) > 0)
            differs(font, fmt::format("`{}` is woodgrain's own drawing", font.text), "its digits have other shapes");
    }

    void check_statement(const ast::Step& step) const {
        if (is_named(step.target, "score"))
            differs(step.target, "this changes the score by 1", "it changes its first two digits");
    }

    void check_statement(const ast::If& choice) const {
        for (const ast::If::Clause& clause : choice.clauses) check_test(clause.condition);
        const auto is_bare_label = [](const Statements& part) {
            const auto* jump = part.size() == 1 ? part[0].as<ast::Jump>() : nullptr;
            return jump != nullptr && part[0].span == jump->to.label.span;
        };
        const Statements& body = choice.clauses.back().body;
        if (is_bare_label(body) && !choice.elses.empty() && !is_bare_label(choice.elses[0]))
            analysis_.messages.differs_from_bb(body[0].span, "this jumps when the test holds",
                                               "what follows `else` runs then");
    }

    void check_statement(const ast::OnJump& jump) const {
        if (constant(jump.selector) >= std::ssize(jump.choices))
            differs(jump.selector, "this is past the list, so the program goes on", "it jumps to a wild address");
    }

    void check_statement(const ast::Return& statement) const {
        if (statement.value) check_one_term(*statement.value, "`return`");
    }

    void check_statement(const ast::Command& command) const {
        using enum ast::Command::Kind;
        if (command.kind != pfpixel && command.kind != pfhline && command.kind != pfvline && command.kind != pfclear)
            return;
        for (const Expr& argument : command.arguments) check_one_term(argument, fmt::format("`{}`", command.name.text));
    }

    // It reads one word there, and takes the operator and what follows for something else.
    void check_one_term(const Expr& value, std::string_view taker) const {
        if (value.kind == Expr::Kind::binary)
            differs(value, fmt::format("{} takes all of `{}`", taker, value.span.text()),
                    "it takes only the first term");
    }

    void check_statement(const ast::For& loop) const {
        const auto is_whole_number = [&](const Expr& part) { return !formats(part).is_fixed_point(); };
        const Formats counter = formats(loop.counter);
        if (counter.has_4_4 || (counter.has_8_8 && !(is_whole_number(loop.start) && is_whole_number(loop.limit) &&
                                                     (!loop.step || is_whole_number(*loop.step)))))
            differs(loop.counter, "this counts with its fraction", "it counts in one raw byte");
        for (const Expr* part : {&loop.start, &loop.limit, loop.step ? &*loop.step : nullptr}) {
            if (part != nullptr) check_one_term(*part, "the loop");
        }
        if (loop.step) check_count_down(loop, *loop.step);
        if (!loop.step || (loop.step->kind != Expr::Kind::name && loop.step->kind != Expr::Kind::index)) return;
        const bool has_written_limit = loop.limit.kind == Expr::Kind::number;
        const auto step = constant(*loop.step);
        if (step && ((*step & 0x80) != 0) != has_written_limit) return;
        differs(*loop.step, "the loop visits its limit",
                has_written_limit ? "it stops short when this step counts down"
                                  : "it stops short when this step counts up");
    }

    // It sees the counter pass 0 only where the limit is a constant.
    void check_count_down(const ast::For& loop, const Expr& step) const {
        const auto limit = present_value(loop.limit);
        const int stride = step.kind == Expr::Kind::negate ? -constant(step).value_or(0) : 0;
        if (!limit || *limit < 0 || stride <= 0 || constant(loop.limit)) return;
        const auto start = present_value(loop.start);
        const bool passes_zero = limit == 0 || (start >= limit && *limit + (*start - *limit) % stride < stride);
        if (passes_zero)
            differs(loop.limit, fmt::format("the loop ends at {}", *limit), "it goes on below 0, from the top again");
    }

    // A macro's text is built before its arguments are known, so the number goes in as one byte of two digits.
    void check_points_for_macro(const Expr& amount) const {
        const auto points = exact_constant(amount, symbols_, HexNumbers::packed);
        if (points && fmt::format("{}", *points) != fmt::format("{:X}", amount.value))
            differs(amount, fmt::format("this is worth {} points", *points),
                    fmt::format("a macro takes its byte, ${:02X}, for the digits", amount.value));
    }

    // It knows `score = NUMBER` and `score = score ± NUMBER`, or a variable in place of the second number.
    void check_score_sum(const Expr& value) const {
        const auto is_decimal = [](const Expr& term) {
            return term.kind == Expr::Kind::number && is_digit(term.text[0]);
        };
        if (is_decimal(value)) return;
        if (is_named(value, "rand"))
            return differs(value, "this sets the score to that many points", "it sets its first two digits");
        if (!is_sum(value) || is_calculation(value.operands[0]) || is_calculation(value.operands[1]))
            return differs(value, fmt::format("this sets the score to `{}`", value.span.text()),
                           "it gets digits that have nothing to do with that");
        if (!is_named(value.operands[0], "score"))
            return differs(value, "this sets the score",
                           "the first term stands for `score`, so it changes the score instead");
        const Expr& amount = value.operands[1];
        const bool is_macro_argument = amount.span.line() != value.operands[0].span.line();
        if (is_macro_argument && amount.kind == Expr::Kind::number) return check_points_for_macro(amount);
        const bool is_variable = amount.kind == Expr::Kind::name && !constant(amount);
        if (is_decimal(amount) || (is_variable && !is_named(amount, "rand") && !is_named(amount, "score"))) return;
        const auto points = exact_constant(amount, symbols_, HexNumbers::packed);
        differs(amount, points ? fmt::format("this is worth {} points", *points) : "the score changes by this value",
                amount.kind == Expr::Kind::number ? "it spoils the middle digits" : "it changes by another byte");
    }

    void check_fixed_point_store(const Expr& target, const Expr& value) const {
        const bool is_8_8 = formats(target).has_8_8;
        if (target.kind == Expr::Kind::index)
            return differs(target, "this element gets a whole part and a fraction", "it is one plain byte");
        if (is_8_8 && value.kind == Expr::Kind::negate && value.operands[0].kind == Expr::Kind::name)
            return differs(value, "this is the opposite, with its fraction",
                           "it is taken from whatever was worked out last");
        if (value.kind == Expr::Kind::index && constant(value.operands[1]) != 0)
            return differs(value, "this reads that element", "the index is lost");
        if (!is_8_8 && formats(value).has_8_8)
            return differs(value, "the 8.8 value keeps its sixteenths here", "its fraction is lost");
        if (value.kind != Expr::Kind::binary || is_bitwise(value)) return;
        const Expr& left = value.operands[0];
        const Expr& right = value.operands[1];
        const auto is_fixed_or_zero = [&](const Expr& term) {
            return formats(term).is_fixed_point() || (!is_8_8 && constant(term) == 0);
        };
        const bool moves_by_one = is_sum(value) && left.is_name(target.text) && right.text == "1";
        const bool has_two_terms = !is_calculation(left) && !is_calculation(right);
        // A 4.4 value on the left is widened only where it can change places with the right side.
        if (is_8_8 && formats(left).has_4_4 && (formats(right).has_4_4 || value.op != Operator::add))
            return differs(value, "this is worked out in 8.8", "the 4.4 value's raw byte counts as a whole number");
        if (moves_by_one || (is_sum(value) && has_two_terms && is_fixed_or_zero(left) && is_fixed_or_zero(right)))
            return;
        if (is_8_8) return differs(value, "this is worked out in 8.8", "the fraction, or the first term, is lost");
        if (is_sum(value) && !(is_fixed_or_zero(left) && is_fixed_or_zero(right)))
            return differs(value, "a whole number counts units here", "it counts sixteenths");
        if (value.op == Operator::divide)
            differs(value, "a negative value stays negative here", "it is divided as 128 to 255 sixteenths");
    }

    // The assembler gets the whole part of an 8.8 number as it is written.
    void check_whole_parts(const Expr& expr) const {
        if (is_sum(expr)) {
            for (const Expr& term : expr.operands) check_whole_parts(term);
        }
        if (expr.kind != Expr::Kind::fraction) return;
        const auto octal = as_octal(std::string_view(expr.text).substr(0, expr.text.find('.')));
        if (octal && octal != static_cast<int>(expr.fraction))
            differs(expr, fmt::format("`{}` is {}", expr.text, expr.fraction),
                    fmt::format("its whole part is octal, and so {}", *octal));
    }

    void check_element_step(const Expr& target, const Expr& value) const {
        if (target.kind != Expr::Kind::index || !is_sum(value) || value.operands[1].text != "1") return;
        const Expr& source = value.operands[0];
        if (source.kind == Expr::Kind::index && source.operands[0].text == target.operands[0].text &&
            source.operands[1].text != target.operands[1].text)
            differs(source, fmt::format("this reads `{}`", source.span.text()),
                    fmt::format("it reads `{}`", target.span.text()));
    }

    void check_name_like_rand(const Expr& expr) const {
        const bool is_like_rand = expr.kind == Expr::Kind::name && expr.text.starts_with("rand") &&
                                  expr.text != "rand" && expr.text != "rand16";
        if (is_like_rand)
            differs(expr, fmt::format("this reads `{}`", expr.text),
                    "a name that starts with `rand` gives a random number");
    }

    void check_test(const Expr& test) const {
        if (test.is_binary(Operator::both) || test.is_binary(Operator::either)) {
            for (const Expr& part : test.operands) check_test(part);
        } else if (test.kind == Expr::Kind::invert) {
            const Expr& operand = test.operands[0];
            if (operand.kind == Expr::Kind::binary && is_comparison(operand.op))
                differs(test, "`!` negates this comparison", "the `!` is dropped");
            check_test(operand);
        } else if (test.kind == Expr::Kind::binary && is_comparison(test.op)) {
            check_comparison(test);
        } else if (is_named(test, "score")) {
            differs(test, "this tests all six digits of `score`", "it tests only the first two");
        } else if (test.is_binary(Operator::bit_and) && !test.is_bracketed) {
            check_rand(test.operands[0]);
        }
    }

    void check_comparison(const Expr& test) const {
        const Expr& left = test.operands[0];
        const Expr& right = test.operands[1];
        const bool is_order = test.op != Operator::equal && test.op != Operator::not_equal;
        if (test.is_bracketed && (test.op == Operator::greater || test.op == Operator::less_equal)) {
            const bool is_greater = test.op == Operator::greater;
            differs(test, fmt::format("this tests `{}`", is_greater ? ">" : "<="),
                    fmt::format("in brackets it tests `{}`", is_greater ? ">=" : "<"));
        }
        if (is_named(left, "score") || is_named(right, "score"))
            differs(test, "this compares all six digits of `score`", "it compares only the first two");
        const bool are_4_4_names =
            formats(left).has_4_4 && formats(right).has_4_4 && !is_calculation(left) && !is_calculation(right);
        if (are_4_4_names && is_order)
            differs(test, "a negative 4.4 value is less than a positive one here", "it is greater");
        if (!are_4_4_names && compares_fractions(test, symbols_))
            differs(test, "this compares the fractions too", "it compares one byte of each side");
        if (const Expr& number = is_negative(left) ? left : right; is_order && is_negative(number)) {
            differs(test, fmt::format("this compares with {}, and so with signs", *constant(number)),
                    fmt::format("it compares with {}", *constant(number) & 0xFF));
        }
        if (const auto a = constant(left), b = constant(right);
            a && b && apply_operator(test.op, *a, *b) != apply_operator(test.op, *a & 0xFF, *b & 0xFF))
            differs(test, "these constants are compared as they are", "they are cut to bytes first");
    }

    void check_rand(const Expr& expr) const {
        if (is_named(expr, "rand") && !analysis_.target.kernel->facts.has_hardware_rand)
            differs(expr, "this `rand` is a new number", "it repeats the last one");
    }

    void check_numbers(const Expr& expr) const {
        for (const Expr& operand : expr.operands) check_numbers(operand);
        const auto octal = expr.kind == Expr::Kind::number ? as_octal(expr.text) : std::nullopt;
        if (octal && octal != expr.value)
            differs(expr, fmt::format("`{}` is {}", expr.text, expr.value),
                    fmt::format("it is octal, and so {}", *octal));
    }

    int byte_by_byte(const Expr& expr) const {
        if (expr.kind == Expr::Kind::negate) return -byte_by_byte(expr.operands[0]) & 0xFF;
        if (expr.kind != Expr::Kind::binary) return constant(expr).value_or(0) & 0xFF;
        // A minus sign in front takes the whole product.
        const Expr& left = expr.operands[0];
        const bool is_negated = expr.op == Operator::divide && left.kind == Expr::Kind::negate && !left.is_bracketed;
        const std::int64_t result =
            apply_operator(expr.op, byte_by_byte(is_negated ? left.operands[0] : left), byte_by_byte(expr.operands[1]));
        return static_cast<int>((is_negated ? -result : result) & 0xFF);
    }

    void check_value(const Expr& expr) const {
        if (expr.kind == Expr::Kind::value_of || expr.kind == Expr::Kind::low_byte ||
            expr.kind == Expr::Kind::high_byte)
            return;
        if (&expr != assigned_) check_rand(expr);
        if (const auto exact = expr.kind == Expr::Kind::binary ? constant(expr) : std::nullopt;
            exact && (*exact & 0xFF) != byte_by_byte(expr)) {
            return differs(expr, fmt::format("`{}` is {}", expr.span.text(), *exact),
                           fmt::format("each step is cut to a byte, which gives {}", byte_by_byte(expr)));
        }
        const bool is_operation = expr.kind == Expr::Kind::binary && is_calculation(expr);
        if (is_operation) check_operation(expr);
        if (expr.kind == Expr::Kind::index && formats(expr).has_4_4 && &expr == assigned_)
            differs(expr, "this element is a 4.4 value", "it is a plain byte");
        if (expr.kind == Expr::Kind::index) check_index(expr.operands[1]);
        for (const Expr& operand : expr.operands) {
            if (expr.kind == Expr::Kind::call) check_argument(expr, operand);
            const bool steps = is_operation && &operand == expr.operands.data() && is_named(operand, "rand");
            if (!steps) check_value(operand);
        }
    }

    void check_index(const Expr& index) const {
        if (index.kind == Expr::Kind::binary || index.kind == Expr::Kind::index)
            differs(index, fmt::format("the index is all of `{}`", index.span.text()), "it is only one name or number");
    }

    void check_argument(const Expr& call, const Expr& argument) const {
        check_one_term(argument, fmt::format("`{}`", call.text));
        const bool is_row = equals_ignoring_case(call.text, "pfread") && &argument != call.operands.data();
        if (argument.kind == Expr::Kind::index && !is_row)
            differs(argument, fmt::format("`{}` gets this element", call.text), "the index is lost");
    }

    void check_operation(const Expr& expr) const {
        const Expr& left = expr.operands[0];
        const Expr& right = expr.operands[1];
        check_name_like_rand(left);
        if (left.kind == Expr::Kind::call || right.kind == Expr::Kind::call)
            differs(expr, "this works with the function's result",
                    "a call must be all of the right side, and the rest is lost");
        if (right.kind == Expr::Kind::negate && !right.is_bracketed)
            differs(expr, fmt::format("this works with `{}`", right.span.text()), "two signs in a row lose a term");
        if (expr.op == Operator::divide &&
            (is_negative(right) || (is_negative(left) && left.kind != Expr::Kind::negate)))
            differs(expr, "this divides with signs", "a negative number is taken from 256 first");
        const int number = right.kind == Expr::Kind::number                                   ? right.value
                           : expr.op == Operator::multiply && left.kind == Expr::Kind::number ? left.value
                                                                                              : 0;
        const bool is_power_of_two = std::has_single_bit(static_cast<unsigned>(number));
        if (expr.op == Operator::wide_divide && number > 2 && is_power_of_two)
            differs(expr, "`temp1` gets the remainder", "it gets the remainder's bits in reverse order");
        const auto factor = expr.op == Operator::multiply || expr.op == Operator::wide_multiply
                                ? factor_in_steps(number)
                                : std::nullopt;
        if (factor && factor != number)
            differs(expr, fmt::format("this multiplies by {}", number), fmt::format("it multiplies by {}", *factor));
        if (factor && !is_power_of_two && (left.kind == Expr::Kind::index || right.kind == Expr::Kind::index))
            differs(expr, "this multiplies the element", "it mixes in the table's first entry");
        if (formats(expr).has_4_4 && !is_stored_in_fixed_point_)
            differs(expr, "a 4.4 value counts units here", "it is its raw byte, which counts sixteenths");
    }

    const Analysis& analysis_;
    const Symbols& symbols_;
    const Expr* assigned_ = nullptr;                 // an assignment's whole right side
    std::map<int, std::optional<int>> just_stored_;  // by address, in the assignments straight before the statement
    bool is_score_sum_ = false;
    bool is_stored_in_fixed_point_ = false;
};

}  // namespace

void note_differences(const Analysis& analysis) {
    DifferenceFinder finder(analysis);
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        analysis.messages.attempt([&] { finder.check(statement); });
    });
}

}  // namespace woodgrain::compiler
