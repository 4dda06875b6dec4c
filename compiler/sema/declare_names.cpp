// A dim or const may stand anywhere and use any other, so each is worked out when it is first needed.
#include "compiler/sema/declare_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/assembler/assembler.h"
#include "compiler/syntax/parse_expression.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::size_t longest_definition_chain = 200;

// The two sides of `a.b`.
std::optional<std::pair<Expr, Expr>> split_pair(const Expr& value) {
    const std::size_t point = value.kind == Expr::Kind::name ? value.text.find('.', 1) : std::string::npos;
    if (point == std::string::npos) return std::nullopt;
    const auto side = [&](std::string_view text) {
        Tokens tokens = tokenise(text, value.span);
        for (Token& token : tokens) token.span = value.span;
        Cursor cursor(std::move(tokens), value.span);
        return parse_constant(cursor);
    };
    return std::pair(side(std::string_view(value.text).substr(0, point)),
                     side(std::string_view(value.text).substr(point + 1)));
}

class NameDeclarer {
public:
    NameDeclarer(CheckedProgram& checked, const WordUses& uses, Messages& messages)
        : checked_(checked), symbols_(checked.symbols), uses_(uses), messages_(messages) {}

    void declare() {
        each_statement([&](const Statement& statement) {
            if (const auto* define = statement.as<ast::Define>()) definitions_.emplace(define->name.text, define);
        });
        read_header();
        each_statement([&](const Statement& statement) { declare_in_rom(statement); });
        declare_assembly_names();
        each_statement([&](const Statement& statement) { declare_pool(statement); });
        each_statement([&](const Statement& statement) {
            if (const auto* define = statement.as<ast::Define>()) resolve(*define);
            const auto* data = statement.as<ast::Data>();
            if (data != nullptr && data->pointer) declare(data->name, {.operand = evaluate(*data->pointer)});
        });
    }

private:
    template <typename Visit>
    void each_statement(const Visit& visit) {
        for_each_statement(checked_.statements,
                           [&](const Statement& statement) { messages_.attempt([&] { visit(statement); }); });
    }

    // The RAM map depends on the switches, and on constants such as pfres.
    void read_header() {
        std::string text = " processor 6502\nBATARI_HEADERS = 1\n";
        for (const auto& [name, setting] : checked_.target.switches)
            text += fmt::format("{} = {}\n", name, setting.value);
        WordSet given;
        for (const auto& [name, define] : definitions_) {
            const auto value = plain_value(define->value, 0);
            if (!value || stock_names().contains(name) || checked_.target.has(name)) continue;
            text += fmt::format("{} = {}\n", name, *value);
            given.insert(name);
        }
        const int first_line = static_cast<int>(std::count(text.begin(), text.end(), '\n')) + 1;
        for (const TextLine& line : checked_.runtime.header) text += line.text + "\n";
        const assembler::Result header = assembler::assemble(SourceFile("header", std::move(text)), {});
        for (const assembler::Symbol& symbol : header.symbols) {
            if (is_digit(symbol.name[0]) || given.contains(symbol.name)) continue;
            const bool is_switch = checked_.target.has(symbol.name);
            symbols_.add(symbol.name, {.kind = is_switch ? SymbolKind::constant : SymbolKind::variable,
                                       .operand = {.value = static_cast<int>(symbol.value)}});
        }
        for (const assembler::Problem& problem : header.problems) {
            const auto index = static_cast<std::size_t>(problem.main_line - first_line);
            const bool is_placed = index < checked_.runtime.header.size();
            if (symbols_.find("temp1") == nullptr)
                messages_.error(is_placed ? checked_.runtime.header[index].span : Span{}, problem.diagnostic.message);
        }
    }

    // The value of an expression that needs only numbers and other such constants.
    std::optional<int> plain_value(const Expr& expr, std::size_t depth) {
        if (expr.kind == Expr::Kind::name) {
            const auto found = definitions_.find(expr.text);
            if (found == definitions_.end() || depth > longest_definition_chain) return std::nullopt;
            const auto [known, is_new] = plain_values_.emplace(expr.text, std::nullopt);
            if (is_new) known->second = plain_value(found->second->value, depth + 1);
            return known->second;
        }
        Expr plain{.kind = expr.kind, .value = expr.value, .op = expr.op};
        for (const Expr& operand : expr.operands) {
            const auto value = plain_value(operand, depth + 1);
            if (!value) return std::nullopt;
            plain.operands.push_back({.value = *value});
        }
        try {
            return symbols_.evaluate(plain).value;
        } catch (const InputError&) {
            return std::nullopt;  // It is reported when the definition itself is worked out.
        }
    }

    void declare_in_rom(const Statement& statement) {
        if (const auto* bank = statement.as<ast::Bank>()) bank_ = Bank{bank->number};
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

    // Macros can make labels, so any word of the program's assembly may be one; the assembler has the last word.
    void declare_assembly_names() {
        const auto add_if_used = [&](const std::string& name) {
            if (!uses_.all.contains(name) || symbols_.find(name) != nullptr || definitions_.contains(name)) return;
            symbols_.add(name, {.kind = SymbolKind::assembly, .operand = {.is_external = true}});
        };
        for (const std::string& word : checked_.assembly_words) add_if_used(word);
        for (const auto& [label, info] : checked_.labels) add_if_used("." + label);
        int playfield_count = 0;
        each_statement([&](const Statement& statement) {
            if (statement.as<ast::Playfield>() == nullptr || checked_.target.kernel->kind != KernelKind::multisprite)
                return;
            for (const int column : {1, 2}) add_if_used(fmt::format("PF{}_data{}", column, playfield_count));
            ++playfield_count;
        });
        for (const AssemblyFile& library : checked_.runtime.libraries) {
            for (const TextLine& line : library.lines) {
                if (!line.text.empty() && !is_blank(line.text[0]) && line.text[0] != ';')
                    add_if_used(std::string(split_assembly(line.text).label));
            }
        }
    }

    void declare_pool(const Statement& statement) {
        if (const auto* range = statement.as<ast::AutodimRange>())
            checked_.autodim_pool = {known(range->first), known(range->last)};
        const auto* autodim = statement.as<ast::Autodim>();
        if (autodim == nullptr) return;
        const Word& name = autodim->name;
        const std::string type = to_lower(autodim->type.text);
        if (type != "byte" && type != "4.4" && type != "8.8") {
            throw InputError(autodim->type.span,
                             fmt::format("autodim makes a `byte`, `4.4` or `8.8`, not `{}`", autodim->type.text));
        }
        const int first = checked_.autodim_pool ? checked_.autodim_pool->next : 0;
        const int count = autodim->count ? std::clamp(known(*autodim->count), 0, 0x1000) : 1;
        const SymbolKind kind = type == "byte"  ? SymbolKind::variable
                                : type == "4.4" ? SymbolKind::fixed_4_4
                                                : SymbolKind::fixed_8_8;
        declare(name, {.kind = kind, .operand = Operand::hex(first), .fraction = {name.text + "_lo", first + count}});
        if (kind == SymbolKind::fixed_8_8) {
            declare({name.text + "_hi", name.span}, {.operand = Operand::hex(first)});
            declare({name.text + "_lo", name.span}, {.operand = Operand::hex(first + count)});
        }
        if (!checked_.autodim_pool)
            throw InputError(name.span, "`autodim` has no bytes to give out",
                             "first name them, as in `autodim init a z`");
        if (count == 0) throw InputError(autodim->count->span, "the count must be at least 1");
        CheckedProgram::Pool& pool = *checked_.autodim_pool;
        pool.next += count * (kind == SymbolKind::fixed_8_8 ? 2 : 1);
        for (int address = std::max(first, 0); address < std::min(pool.next, 0x100); ++address)
            checked_.named_ram.set(static_cast<std::size_t>(address));
        if (pool.next > pool.last + 1) {
            throw InputError(name.span, fmt::format("`{}` runs {} bytes past the end of the autodim range", name.text,
                                                    pool.next - pool.last - 1));
        }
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
        resolving_.push_back(&define);
        const bool is_sound = messages_.attempt([&] { declare(name, symbol_for(define)); });
        resolving_.pop_back();
        // So that each use is not another error.
        if (is_sound) return;
        faulty_.insert(&define);
        if (symbols_.find(name.text) == nullptr) symbols_.add(name.text, {.operand = {.is_external = true}});
    }

    Symbol symbol_for(const ast::Define& define) {
        if (define.is_constant) {
            return {.kind = SymbolKind::constant,
                    .operand = evaluate(define.value),
                    .is_hex = define.value.text.starts_with('$')};
        }
        if (const auto pair = split_pair(define.value)) {
            const Operand whole = evaluate(pair->first);
            const Operand fraction = evaluate(pair->second);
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
        symbol.definition = !value.value ? value.text
                            : is_address ? Operand::hex(*value.value).text
                                         : std::to_string(*value.value);
        const Symbol* old = symbols_.find(name.text);
        const bool repeats =
            old != nullptr && (value.value ? old->operand.value == value.value : old->definition == symbol.definition);
        if (!repeats) {
            add(name, symbol);
            checked_.declared.push_back(name.text);
        } else if (symbol.kind != SymbolKind::variable || old->kind == SymbolKind::constant) {
            symbol.definition = old->definition;
            symbol.source = old->source;
            symbol.is_hex = symbol.is_hex || old->is_hex;
            symbols_.add(name.text, std::move(symbol));
        }
    }

    void add(const Word& name, Symbol symbol) {
        const Symbol* old = symbols_.find(name.text);
        if (old != nullptr && old->source.file != nullptr) {
            throw InputError(name.span,
                             fmt::format("`{}` is already defined, on line {}", name.text, old->source.line()));
        }
        if (old != nullptr && old->kind != SymbolKind::assembly) {
            throw InputError(name.span,
                             fmt::format("`{}` is already one of the kernel's or the console's names", name.text),
                             "choose another name");
        }
        symbol.source = name.span;
        symbols_.add(name.text, std::move(symbol));
    }

    CheckedProgram& checked_;
    Symbols& symbols_;
    const WordUses& uses_;
    Messages& messages_;
    std::map<std::string, const ast::Define*> definitions_;
    std::map<std::string, std::optional<int>> plain_values_;
    std::vector<const ast::Define*> resolving_;
    std::set<const ast::Define*> faulty_;
    Bank bank_{1};
};

}  // namespace

void declare_names(CheckedProgram& checked, const WordUses& uses, Messages& messages) {
    NameDeclarer(checked, uses, messages).declare();
}

}  // namespace woodgrain::compiler
