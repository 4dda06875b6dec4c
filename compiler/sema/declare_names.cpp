// A dim or const may stand anywhere and use any other, so each is worked out when it is first needed.
#include "compiler/sema/declare_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/kernel_names.h"
#include "compiler/syntax/walk.h"
#include "support/scoped_push.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

void collect_names(const Expr& expr, WordSet& names) {
    if (expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::call) names.insert(expr.text);
    for (const Expr& operand : expr.operands) collect_names(operand, names);
}

WordSet names_in_expressions(Statements& statements) {
    WordSet names;
    for_each_statement(statements, [&](Statement& statement) {
        for_each_expression(statement, [&](const Expr& expr, ExprRole /*role*/) { collect_names(expr, names); });
    });
    return names;
}

class NameDeclarer {
public:
    explicit NameDeclarer(Analysis& analysis)
        : analysis_(analysis), symbols_(analysis.symbols), messages_(analysis.messages) {}

    void declare() {
        each_statement([&](const Statement& statement) { declare_in_rom(statement); });
        declare_assembly_names(analysis_, definitions_, used_);
        each_statement([&](const Statement& statement) { declare_pool(statement); });
        each_statement([&](const Statement& statement) {
            if (const auto* define = statement.as<ast::Define>()) {
                resolve(*define);
                check_use(*define);
            }
            const auto* data = statement.as<ast::Data>();
            if (data != nullptr && data->pointer) declare(data->name, {.operand = evaluate(*data->pointer)});
        });
    }

private:
    template <typename Visit>
    void each_statement(const Visit& visit) {
        for_each_statement(analysis_.syntax,
                           [&](const Statement& statement) { messages_.attempt([&] { visit(statement); }); });
    }

    void declare_in_rom(const Statement& statement) {
        if (const auto* bank = statement.as<ast::Bank>()) bank_ = std::max(bank_, Bank{bank->number});
        if (const auto* function = statement.as<ast::Function>())
            add(function->name, {.kind = SymbolKind::function, .bank = bank_});
        const auto* data = statement.as<ast::Data>();
        if (data == nullptr) return;
        const int length = static_cast<int>(data->entries.size());
        if (data->pointer)
            return add({data->name.text + "_begin", data->name.span},
                       {.kind = SymbolKind::table, .bank = bank_, .length = length});
        add(data->name, {.kind = SymbolKind::table, .bank = bank_, .length = length});
        declare({data->name.text + "_length", data->name.span},
                {.kind = SymbolKind::constant, .operand = Operand::number(length)});
    }

    void declare_pool(const Statement& statement) {
        if (const auto* range = statement.as<ast::AutodimRange>())
            analysis_.memory.set_pool(known(range->first), known(range->last));
        const auto* autodim = statement.as<ast::Autodim>();
        if (autodim == nullptr) return;
        const Word& name = autodim->name;
        const std::string type = to_lower(autodim->type.text);
        if (type != "byte" && type != "4.4" && type != "8.8") {
            throw InputError(autodim->type.span,
                             fmt::format("autodim makes a `byte`, `4.4` or `8.8`, not `{}`", autodim->type.text));
        }
        const int first = analysis_.memory.next_in_pool().value_or(0);
        const int count = autodim->count ? std::clamp(known(*autodim->count), 0, 0x1000) : 1;
        const SymbolKind kind = type == "byte"  ? SymbolKind::variable
                                : type == "4.4" ? SymbolKind::fixed_4_4
                                                : SymbolKind::fixed_8_8;
        declare(name, {.kind = kind,
                       .operand = Operand::hex(first),
                       .fraction = Operand::hex(first + count).named(name.text + "_lo")});
        if (kind == SymbolKind::fixed_8_8) {
            declare({name.text + "_hi", name.span}, {.operand = Operand::hex(first)});
            declare({name.text + "_lo", name.span}, {.operand = Operand::hex(first + count)});
        }
        if (count == 0) throw InputError(autodim->count->span, "the count must be at least 1");
        analysis_.memory.take_from_pool(name, count * (kind == SymbolKind::fixed_8_8 ? 2 : 1));
    }

    int known(const Expr& expr) {
        const Operand operand = evaluate(expr);
        if (!operand.value) throw InputError(expr.span, "this must be a variable or a number");
        return *operand.value;
    }

    Operand evaluate(const Expr& expr) {
        resolve_names_in(expr);
        return symbols_.evaluate(expr);
    }

    void resolve_names_in(const Expr& expr) {
        for (const Expr& operand : expr.operands) resolve_names_in(operand);
        const auto found = expr.kind == Expr::Kind::name ? definitions_.find(expr.text) : definitions_.end();
        if (found != definitions_.end() && symbols_.find(expr.text) == nullptr) resolve(*found->second);
    }

    void resolve(const ast::Define& define) {
        const Word& name = define.name;
        if (faulty_.contains(&define)) return;
        if (std::find(resolving_.begin(), resolving_.end(), &define) != resolving_.end()) {
            throw InputError(name.span, fmt::format("`{}` is defined in terms of itself", name.text));
        }
        if (resolving_.size() >= longest_definition_chain) {
            throw InputError(name.span, fmt::format("`{}` ends a chain of more than {} definitions", name.text,
                                                    longest_definition_chain));
        }
        if (is_harmlessly_unknown(define)) return;
        const ScopedPush resolving(resolving_, &define);
        try {
            declare(name, symbol_for(define));
        } catch (const InputError& error) {
            faulty_.insert(&define);
            report(define, error.diagnostic());
            // So that each use is not another error.
            if (symbols_.find(name.text) == nullptr) symbols_.add(name.text, {.operand = Operand::external()});
        }
    }

    bool is_switch(const std::string& name) const { return std::ranges::binary_search(switches_, name); }
    bool is_used(const std::string& name) const {
        return used_.contains(name) || analysis_.assembly_words.contains(name);
    }

    const Expr* find_unknown_name(const Expr& expr) const {
        for (const Expr& operand : expr.operands) {
            if (const Expr* unknown = find_unknown_name(operand)) return unknown;
        }
        const bool is_unknown =
            expr.kind == Expr::Kind::name && symbols_.find(expr.text) == nullptr && !definitions_.contains(expr.text);
        return is_unknown ? &expr : nullptr;
    }

    // batari Basic's assembler lets a name go without a value if nothing needs it.
    bool is_harmlessly_unknown(const ast::Define& define) {
        const std::string& name = define.name.text;
        if (define.fraction || is_used(name) || is_switch(name) || symbols_.find(name) != nullptr) return false;
        const Expr* unknown = find_unknown_name(define.value);
        if (unknown == nullptr) return false;
        messages_.warn(Warning::slip, unknown->span,
                       fmt::format("there is no variable or constant `{}`", unknown->text),
                       fmt::format("nothing uses `{}`, so this does no harm", name));
        return true;
    }

    void report(const ast::Define& define, Diagnostic error) {
        const std::string& name = define.name.text;
        const std::string& unknown = error.unknown_name;
        if (unknown.empty()) return messages_.add(std::move(error));
        if (name == "font") {
            const std::vector<std::string_view> fonts = font_names(analysis_.runtime);
            error.message = fmt::format("there is no font `{}`", unknown);
            error.hint = suggest_choice(unknown, fonts);
        } else if (symbols_.find(name) != nullptr) {
            error.hint = fmt::format("the new name comes first: `{} = {}`", unknown, name);
        }
        messages_.add(std::move(error));
    }

    void check_use(const ast::Define& define) {
        constexpr std::size_t shortest_switch = 5;
        const Word& name = define.name;
        const Expr& value = define.value;
        if (is_switch(name.text)) return;
        if (name.text == "vertical_reflect" && !is_used(name.text)) {
            throw InputError(name.span, "`vertical_reflect` needs a kernel file that reads it, and there is none",
                             "leave it out, and draw both halves of the playfield");
        }
        if (!is_used(name.text)) {
            const auto meant = std::ranges::find_if(switches_, [&](std::string_view word) {
                return word.size() >= shortest_switch && !is_digit(name.text.back()) &&
                       (is_near_miss(name.text, word) || equals_ignoring_case(name.text, word));
            });
            if (meant != switches_.end())
                messages_.warn(Warning::slip, name.span, fmt::format("nothing uses `{}`", name.text),
                               did_you_mean(*meant));
        } else if (!define.is_constant && !define.fraction && is_digit(value.text[0])) {
            messages_.warn(
                Warning::dim_of_number, value.span,
                fmt::format("this puts `{}` at the address {}, and gives it no value", name.text, value.text),
                "`dim` takes a variable such as `a`; `const` names a number");
        }
    }

    // Even if the program has a variable of that name.
    bool chooses_font(const ast::Define& define) const {
        if (define.name.text != "font" || define.value.kind != Expr::Kind::name) return false;
        const auto own = definitions_.find(define.value.text);
        return own != definitions_.end() && !own->second->is_constant &&
               std::ranges::count(font_names(analysis_.runtime), define.value.text) > 0;
    }

    Symbol symbol_for(const ast::Define& define) {
        if (chooses_font(define))
            return {.kind = SymbolKind::constant, .operand = Operand::external(define.value.text)};
        if (define.is_constant) {
            const Operand value = evaluate(define.value);
            const Symbol* other = define.value.kind == Expr::Kind::name ? symbols_.find(define.value.text) : nullptr;
            return {.kind = SymbolKind::constant,
                    .operand = value,
                    .is_hex = other != nullptr ? other->is_hex : define.value.text.starts_with('$')};
        }
        if (define.fraction) {
            const Operand whole = evaluate(define.value);
            const Operand fraction = evaluate(*define.fraction);
            return {.kind = whole == fraction ? SymbolKind::fixed_4_4 : SymbolKind::fixed_8_8,
                    .operand = whole,
                    .fraction = fraction};
        }
        const Operand address = evaluate(define.value);
        if (address.value && (*address.value < 0 || *address.value > 0x1FFFF)) {
            throw InputError(define.value.span, fmt::format("{} is not an address", *address.value),
                             "for a number, use `const`");
        }
        return {.kind = address.value || address.is_external ? SymbolKind::variable : SymbolKind::table,
                .operand = address};
    }

    // For a name that the assembly must set to its value. Saying the same twice does no harm.
    void declare(const Word& name, Symbol symbol) {
        const Operand& value = symbol.operand;
        const bool is_address = symbol.kind != SymbolKind::constant;
        symbol.definition = !value.value ? value
                            : is_address ? Operand::hex(*value.value)
                                         : Operand::number(*value.value);
        const Symbol* old = symbols_.find(name.text);
        const bool repeats =
            old != nullptr && (value.value ? old->operand.value == value.value : old->definition == symbol.definition);
        if (!repeats) {
            add(name, symbol);
            analysis_.declared.push_back(symbols_.find(name.text)->id);
        } else if (symbol.kind != SymbolKind::variable || old->kind == SymbolKind::constant) {
            symbol.definition = old->definition;
            symbol.source = old->source;
            symbol.is_hex = symbol.is_hex || old->is_hex;
            symbols_.add(name.text, std::move(symbol));
        }
    }

    void add(const Word& name, Symbol symbol) {
        symbols_.check_is_free(name);
        symbol.source = name.span;
        symbols_.add(name.text, std::move(symbol));
    }

    Analysis& analysis_;
    Symbols& symbols_;
    Messages& messages_;
    const std::vector<std::string_view> switches_ = kernel_switches(analysis_.runtime);
    const Definitions definitions_ = find_definitions(analysis_.syntax);
    const WordSet used_ = names_in_expressions(analysis_.syntax);
    std::vector<const ast::Define*> resolving_;
    std::set<const ast::Define*> faulty_;
    Bank bank_{1};
};

}  // namespace

void declare_names(Analysis& analysis) { NameDeclarer(analysis).declare(); }

}  // namespace woodgrain::compiler
