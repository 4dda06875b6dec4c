#include "compiler/sema/nonsense.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/unknown_names.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr int first_ram_address = 0x80;

bool has_only_constants(const Expr& expr, const Symbols& symbols) {
    if (expr.kind == Expr::Kind::fraction) return false;
    if (expr.kind == Expr::Kind::name) {
        const Symbol* symbol = expr.symbol != SymbolId::none ? &symbols[expr.symbol] : symbols.find(expr.text);
        return symbol != nullptr && symbol->kind == SymbolKind::constant;
    }
    return std::ranges::all_of(expr.operands, [&](const Expr& part) { return has_only_constants(part, symbols); });
}

bool has_fraction(ast::Type type) { return type == ast::Type::fixed_8_8 || type == ast::Type::fixed_4_4; }

bool is_logical(const Expr& expr) { return expr.is_binary(Operator::both) || expr.is_binary(Operator::either); }

bool is_test(const Expr& expr) {
    return is_logical(expr) || expr.kind == Expr::Kind::invert ||
           (expr.kind == Expr::Kind::binary && is_comparison(expr.op));
}

// One that a def has pasted in has a name, and is a switch such as `cheats`.
bool is_bare_number(const Expr& expr) {
    return expr.kind == Expr::Kind::number && expr.span.text().find(expr.text) <= 1 && !is_letter(expr.span.text()[0]);
}

// In the sum itself: the tests, indexes and arguments within it are values of their own.
const Expr* find_fraction(const Expr& expr) {
    if (expr.kind == Expr::Kind::fraction) return expr.fraction != static_cast<int>(expr.fraction) ? &expr : nullptr;
    if (is_test(expr) || expr.kind == Expr::Kind::index || expr.kind == Expr::Kind::call) return nullptr;
    for (const Expr& operand : expr.operands) {
        if (const Expr* fraction = find_fraction(operand)) return fraction;
    }
    return nullptr;
}

const Expr& name_in(const Expr& place) {
    return place.kind == Expr::Kind::index || place.kind == Expr::Kind::bit ? name_in(place.operands[0]) : place;
}

class NonsenseFinder {
public:
    explicit NonsenseFinder(const Analysis& analysis) : analysis_(analysis), symbols_(analysis.symbols) {
        for_each_statement(analysis.syntax, [&](const Statement& statement) {
            const auto* dim = statement.as<ast::Define>();
            if (dim == nullptr || dim->is_constant || dim->fraction) return;
            const auto address = constant_of(dim->value, symbols_);
            if (address && *address < first_ram_address) dims_of_numbers_.emplace(dim->name.text, dim);
        });
    }

    template <typename OtherStatement>
    void operator()(const OtherStatement& /*statement*/) const {}

    void operator()(const ast::Assign& assignment) const {
        const Expr& target = assignment.target;
        const Expr& value = assignment.value;
        check_store(target);
        if (target.kind != Expr::Kind::name) check_value(target);
        const Symbol* variable = symbol_of(name_in(target));
        const bool is_bit = target.kind == Expr::Kind::bit || (variable != nullptr && variable->type == ast::Type::bit);
        check_value(value, is_bit ? Use::test : Use::number);
        if (is_bit) return;
        if (holds_whole_numbers(target)) check_whole(value, fmt::format("`{}` holds", name_in(target).text));
        if (value.is_binary(Operator::equal) && !value.is_bracketed) {
            throw InputError(
                value.span, fmt::format("a second `=` can't set `{}` too", value.operands[0].span.text()),
                fmt::format("write two statements; or to compare, put brackets round it: `({})`", value.span.text()));
        }
    }

    void operator()(const ast::Step& step) const {
        check_store(step.target);
        check_value(step.target);
    }

    void operator()(const ast::If& choice) const {
        for (const ast::If::Clause& clause : choice.clauses) check_value(clause.condition, Use::test);
    }

    void operator()(const ast::BlockStart& start) const {
        if (start.value) check_value(*start.value, Use::test);
    }

    void operator()(const ast::BlockArm& arm) const {
        if (arm.condition) check_value(*arm.condition, Use::test);
    }

    void operator()(const ast::BlockEnd& end) const {
        if (end.condition) check_value(*end.condition, Use::test);
    }

    void operator()(const ast::For& loop) const {
        check_store(loop.counter);
        check_value(loop.counter);
        for (const Expr* part : {&loop.start, &loop.limit, loop.step ? &*loop.step : nullptr}) {
            if (part == nullptr) continue;
            check_value(*part);
            if (holds_whole_numbers(loop.counter)) check_whole(*part, fmt::format("`{}` holds", loop.counter.text));
        }
    }

    void operator()(const ast::OnJump& jump) const {
        check_value(jump.selector);
        check_whole(jump.selector, "`on` takes");
    }

    void operator()(const ast::Var& var) const {
        for (const Expr& value : var.values) {
            check_value(value);
            if (!has_fraction(var.type)) check_whole(value, "this variable holds");
        }
    }

    void operator()(const ast::ActorCommand& command) const {
        const auto check_number = [this](const auto& number, std::string_view taker) {
            if (!number) return;
            check_value(*number);
            check_whole(*number, taker);
        };
        check_number(command.index, "an index takes");
        check_number(command.passes.times, "`times` takes");
        check_number(command.from, "`from` takes");
        check_number(command.speed, "`speed` takes");
    }

    void operator()(const ast::Call& call) const { check_value(call.call); }
    void operator()(const ast::Function& /*function*/) { returns_fraction_ = false; }
    void operator()(const ast::Routine& routine) {
        returns_fraction_ = routine.result && has_fraction(*routine.result);
    }

    void operator()(const ast::Return& statement) const {
        if (!statement.value) return;
        check_value(*statement.value);
        if (!returns_fraction_) check_whole(*statement.value, "`return` gives");
    }

    void operator()(const ast::Command& command) const {
        using enum ast::Command::Kind;
        const std::vector<Expr>& arguments = command.arguments;
        for (const Expr& argument : arguments) {
            command.kind == pull ? check_store(argument) : check_value(argument);
            check_whole(argument, fmt::format("`{}` takes", command.name.text));
        }
        if (command.kind == pfpixel || command.kind == pfhline || command.kind == pfvline)
            check_block(arguments[0], arguments[1]);
        if (command.kind == pfhline) check_block(arguments[2], arguments[1]);
        if (command.kind == pfvline) check_block(arguments[0], arguments[2]);
    }

private:
    enum class Use { number, test };

    const Symbol* symbol_of(const Expr& expr) const {
        return expr.kind == Expr::Kind::name && expr.symbol != SymbolId::none ? &symbols_[expr.symbol] : nullptr;
    }

    // Such as `hero.x` or `bat[i].y`.
    bool is_property(const Expr& place) const {
        if (place.kind == Expr::Kind::member) return true;
        return place.kind == Expr::Kind::name && place.symbol == SymbolId::none &&
               find_object(place.text.substr(0, place.text.rfind('.')), symbols_) != nullptr;
    }

    bool holds_whole_numbers(const Expr& place) const {
        if (is_property(place)) return true;
        const Symbol* symbol = symbol_of(name_in(place));
        return symbol != nullptr && (symbol->kind == SymbolKind::variable || symbol->kind == SymbolKind::table);
    }

    static void check_whole(const Expr& value, std::string_view taker) {
        const Expr* fraction = find_fraction(value);
        if (fraction == nullptr) return;
        throw InputError(fraction->span,
                         fmt::format("{} whole numbers, so the fraction of {} would be lost", taker, fraction->text),
                         "write a whole number, or use a variable with a fraction: `var name as 8.8`");
    }

    void check_store(const Expr& place) const {
        const Expr& name = name_in(place);
        const Symbol* symbol = symbol_of(name);
        if (symbol == nullptr) return;
        const bool names_table = symbol->kind == SymbolKind::constant && place.kind == Expr::Kind::index &&
                                 !symbol->operand.value && !symbol->operand.is_external;
        if (symbol->kind != SymbolKind::table && !names_table) return;
        throw InputError(name.span, fmt::format("`{}` is a table in ROM, so it can't be changed", name.text),
                         "keep what changes in variables; after `dim list = a`, `list[1]` is `b`");
    }

    void check_value(const Expr& expr, Use use = Use::number) const {
        switch (expr.kind) {
            case Expr::Kind::value_of:
            case Expr::Kind::low_byte:
            case Expr::Kind::high_byte: return;
            case Expr::Kind::name: return check_variable(expr);
            case Expr::Kind::index: return check_element(expr.operands[0], expr.operands[1]);
            case Expr::Kind::bit: check_whole(expr.operands[1], "bits have"); break;
            case Expr::Kind::call: check_call(expr); break;
            case Expr::Kind::binary: check_operation(expr, use); break;
            default: break;
        }
        for (const Expr& operand : expr.operands)
            check_value(operand, is_logical(expr) || expr.kind == Expr::Kind::invert ? use : Use::number);
    }

    void check_variable(const Expr& name) const {
        const auto found = dims_of_numbers_.find(name.text);
        if (found == dims_of_numbers_.end()) return;
        const Expr& address = found->second->value;
        throw InputError(
            name.span,
            fmt::format("`{}` is not a variable: line {} puts it at the address {}, in the TIA, and gives it no value",
                        name.text, address.span.line(), address.span.text()),
            fmt::format("write `dim {0} = a` and then `{0} = {1}`; or, if it never changes, `const {0} = {1}`",
                        name.text, address.span.text()));
    }

    // With `noinlinedata`, batari Basic lays tables end to end, and programs read on from one into the next.
    void check_element(const Expr& base, const Expr& index) const {
        if (base.kind == Expr::Kind::name) check_variable(base);
        check_value(index);
        check_whole(index, "an index takes");
        const Symbol* table = symbol_of(base);
        if (table == nullptr || !table->bank || analysis_.target.data_is_out_of_line) return;
        const auto number = constant_of(index, symbols_);
        if (table->kind != SymbolKind::table || !number || (*number & 0xFF) < table->length) return;
        throw InputError(
            index.span, fmt::format("`{}` has no entry {}", base.text, *number),
            table->length == 0 ? "it is empty" : fmt::format("its entries are 0 to {}", table->length - 1));
    }

    void check_call(const Expr& call) const {
        const Routine* callee = analysis_.scopes.callee(call);
        const ast::Routine* header = callee != nullptr ? callee->header : nullptr;
        for (std::size_t i = 0; i < call.operands.size(); ++i) {
            if (header != nullptr && (i >= header->parameters.size() || has_fraction(header->parameters[i].type)))
                continue;
            check_whole(call.operands[i], fmt::format("`{}` takes", call.text));
        }
        if (equals_ignoring_case(call.text, "pfread") && call.operands.size() == 2)
            check_block(call.operands[0], call.operands[1]);
    }

    void check_operation(const Expr& test, Use use) const {
        const auto number = std::ranges::find_if(test.operands, is_bare_number);
        if (!is_logical(test) || number == test.operands.end()) return;
        // `b = 1 && c = 2` was meant as two statements, and the resolver says so.
        if (use == Use::number && test.op == Operator::both && test.operands[1].is_binary(Operator::equal)) return;
        const char sign = test.op == Operator::both ? '&' : '|';
        throw InputError(
            number->span,
            fmt::format("`{0}` is a whole test beside `{1}{1}`, and never changes", number->span.text(), sign),
            fmt::format("give each side its own comparison, as in `x = 1 {0}{0} y = 2`; for bits, write `{0}`", sign));
    }

    void check_block(const Expr& column, const Expr& row) const {
        const PlayfieldSize size = analysis_.target.kernel->playfield_size(analysis_);
        const auto check = [&](const Expr& expr, std::string_view what, int count) {
            const auto number = constant_of(expr, symbols_);
            if (!number || (*number & 0xFF) < count) return;
            throw InputError(expr.span, fmt::format("the playfield has no {} {}", what, *number),
                             fmt::format("its {}s are 0 to {}", what, count - 1));
        };
        check(column, "column", size.columns);
        check(row, "row", size.rows);
    }

    const Analysis& analysis_;
    const Symbols& symbols_;
    std::map<std::string, const ast::Define*> dims_of_numbers_;
    bool returns_fraction_ = false;
};

}  // namespace

std::optional<int> constant_of(const Expr& expr, const Symbols& symbols) {
    if (!has_only_constants(expr, symbols)) return std::nullopt;
    try {
        return symbols.evaluate(expr).value;
    } catch (const InputError&) {
        return std::nullopt;  // If it is a mistake, that is reported when its statement is bound.
    }
}

void refuse_nonsense(const Analysis& analysis) {
    NonsenseFinder finder(analysis);
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        analysis.messages.attempt([&] { std::visit(finder, statement.content); });
    });
}

}  // namespace woodgrain::compiler
