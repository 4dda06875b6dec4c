#include "compiler/sema/scopes.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/analysis.h"
#include "compiler/sema/kernel_names.h"
#include "compiler/syntax/walk.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::string_view hiding_prefix = "var.";

using NewNames = std::map<std::string, std::string>;

DeclaredVar add_variable(Analysis& analysis, const Word& name, ast::Type type, const ast::Var* declaration) {
    const SymbolKind kind = type == ast::Type::fixed_8_8   ? SymbolKind::fixed_8_8
                            : type == ast::Type::fixed_4_4 ? SymbolKind::fixed_4_4
                                                           : SymbolKind::variable;
    const Operand unplaced = Operand::external(name.text);
    Symbol symbol{.kind = kind, .operand = unplaced, .source = name.span};
    symbol.is_var = true;
    symbol.type = type;
    symbol.length = declaration != nullptr && declaration->length ? 1 : 0;
    if (type == ast::Type::word) symbol.high = unplaced.plus(1);
    if (kind != SymbolKind::variable) symbol.fraction = unplaced.plus(kind == SymbolKind::fixed_8_8 ? 1 : 0);
    return {analysis.symbols.add(name.text, std::move(symbol)).id, declaration};
}

void rename_in(Expr& expr, const NewNames& locals, const NewNames& globals) {
    // A collision's objects are no variables.
    if (expr.kind == Expr::Kind::call && equals_ignoring_case(expr.text, "collision")) return;
    for (Expr& operand : expr.operands) rename_in(operand, locals, globals);
    if (expr.kind != Expr::Kind::name) return;
    if (const auto local = locals.find(expr.text); local != locals.end()) {
        expr.text = local->second;
    } else if (const auto global = globals.find(expr.text); global != globals.end()) {
        expr.text = global->second;
    }
}

class VariableDeclarer {
public:
    explicit VariableDeclarer(Analysis& analysis) : analysis_(analysis), scopes_(analysis.scopes) {}

    void declare() {
        each_statement([&](Statement& statement) { note_kernel_use(statement); });
        each_statement([&](Statement& statement) { declare_in(statement); });
        if (new_names_.empty()) return;
        each_statement([&](Statement& statement) { rename(statement); });
    }

private:
    // `scope_` is the name of the routine that the statement is in, or "".
    template <typename Visit>
    void each_statement(const Visit& visit) {
        scope_.clear();
        for_each_statement(analysis_.syntax, [&](Statement& statement) {
            if (const auto* routine = statement.as<ast::Routine>()) scope_ = routine->name.text;
            if (const auto* function = statement.as<ast::Function>()) scope_ = function->name.text;
            analysis_.messages.attempt([&] { visit(statement); });
            const auto* end = statement.as<ast::BlockEnd>();
            if (statement.as<ast::Bank>() != nullptr || (end != nullptr && end->kind >= ast::BlockKind::sub))
                scope_.clear();
        });
    }

    // A picture uses its sprite's variables without naming them, and colouring the score shows that it is drawn.
    void note_kernel_use(const Statement& statement) {
        const auto* picture = statement.as<ast::Picture>();
        if (picture != nullptr && picture->kind == ast::Picture::Kind::lives) in_use_.emplace("lives", statement.span);
        if (picture != nullptr && picture->kind == ast::Picture::Kind::player) {
            for (int player = picture->first_player; player <= picture->last_player; ++player) {
                for (const char* part : {"x", "y", "height"})
                    in_use_.emplace(fmt::format("player{}{}", player, part), statement.span);
            }
        }
        const auto* assignment = statement.as<ast::Assign>();
        if (assignment != nullptr && assignment->target.is_name("scorecolor")) in_use_.emplace("score", statement.span);
        if (assignment != nullptr && assignment->target.is_name("lifecolor")) in_use_.emplace("lives", statement.span);
    }

    void declare_in(Statement& statement) {
        if (const auto* function = statement.as<ast::Function>())
            scopes_.routines.try_emplace(scope_, Routine{.name = function->name, .frame = {&statement}});
        if (auto* routine = std::get_if<ast::Routine>(&statement.content)) declare_routine(*routine, statement);
        if (auto* var = std::get_if<ast::Var>(&statement.content))
            scope_.empty() ? declare_global(*var) : declare_local(*var);
    }

    void declare_routine(ast::Routine& header, const Statement& statement) {
        const Word& name = header.name;
        if (name.text.empty()) return;
        const auto [entry, is_new] = scopes_.routines.try_emplace(scope_, Routine{name, &header, {&statement}});
        if (!is_new) {
            throw InputError(name.span, fmt::format("`{}` is already defined, on {}", name.text,
                                                    line_name(entry->second.name.span, name.span)));
        }
        for (ast::Var& parameter : header.parameters) {
            if (!analysis_.messages.attempt([&] { declare_local(parameter); })) header.is_faulty = true;
        }
        if (header.result && header.result != ast::Type::byte && header.result != ast::Type::bit) {
            entry->second.frame.variables.push_back(add_hidden_variable(analysis_, *header.result, name.span));
            entry->second.result = entry->second.frame.variables.back().symbol;
        }
        if (header.result && is_one_of(to_lower(name.text), {"collision", "pfread", "sread"}))
            throw InputError(name.span, fmt::format("`{}` is a function already", name.text), "choose another name");
        if (scopes_.routines.size() == Scopes::most_routines + 1)
            throw InputError(name.span, fmt::format("a program can have at most {} routines", Scopes::most_routines));
    }

    void declare_local(ast::Var& var) {
        const std::string name = var.name.text;
        NewNames& names = new_names_[scope_];
        const std::string new_name = fmt::format("{}.{}", scope_, name);
        if (!names.emplace(name, new_name).second) {
            throw InputError(var.name.span,
                             fmt::format("`{}` is already defined, on {}", name,
                                         line_name(analysis_.symbols.get(new_name, {}).source, var.name.span)));
        }
        if (var.length) names.emplace(name + "_length", new_name + "_length");
        var.name.text = new_name;
        scopes_.routines.at(scope_).frame.variables.push_back(add_variable(analysis_, var.name, var.type, &var));
        analysis_.symbols[scopes_.routines.at(scope_).frame.variables.back().symbol].is_local = true;
    }

    void declare_global(ast::Var& var) {
        const Word name = var.name;
        const Symbol* old = analysis_.symbols.find(name.text);
        if (name.text.size() == 1 && is_letter(name.text[0])) {
            throw InputError(name.span, fmt::format("`{}` is a variable already, as each letter is", name.text),
                             "choose a longer name, or use the letter without `var`");
        }
        const bool is_kernels = old != nullptr ? old->source.file == nullptr
                                               : is_kernel_label(analysis_.runtime, name.text) ||
                                                     std::ranges::binary_search(switches_, name.text);
        if (is_kernels) var.name.text = new_names_[""][name.text] = std::string(hiding_prefix) + name.text;
        if (const Symbol* first = analysis_.symbols.find(var.name.text)) {
            throw InputError(name.span, fmt::format("`{}` is already defined, on {}", name.text,
                                                    line_name(first->source, name.span)));
        }
        scopes_.globals.push_back(add_variable(analysis_, var.name, var.type, &var));
        if (is_kernels) check_kernel_name_is_idle(name, old);
    }

    void check_kernel_name_is_idle(const Word& name, const Symbol* kernels) const {
        const int address = kernels != nullptr ? kernels->operand.value.value_or(0) : 0;
        const bool is_register = kernels != nullptr && !MemoryModel::is_ram(address) && address < 0x300 &&
                                 to_lower(name.text[0]) != name.text[0];
        if (is_register)
            throw InputError(name.span, fmt::format("`{}` is one of the console's registers", name.text),
                             "choose another name");
        if (const auto use = in_use_.find(name.text); use != in_use_.end()) {
            throw InputError(
                name.span,
                fmt::format("`{}` is the kernel's, and {} uses it", name.text, line_name(use->second, name.span)),
                "choose another name");
        }
        if (analysis_.assembly_words.contains(name.text)) {
            throw InputError(name.span,
                             fmt::format("`{}` is the kernel's, and the program's assembly uses it", name.text),
                             "choose another name");
        }
    }

    // The assembler knows no scopes, so there `left` would be some outer name.
    void check_assembly(const Statement& statement) {
        const auto block = analysis_.assembly_blocks.find(&statement);
        if (scope_.empty() || block == analysis_.assembly_blocks.end()) return;
        for (const assembler::Reference& reference : block->second.references) {
            const auto local = new_names_[scope_].find(reference.name);
            if (local == new_names_[scope_].end()) continue;
            throw InputError(reference.span,
                             fmt::format("in assembly, the local `{}` needs its routine's name", local->first),
                             fmt::format("write `{}`", local->second));
        }
    }

    void rename(Statement& statement) {
        check_assembly(statement);
        const NewNames& locals = new_names_[scope_];
        const NewNames& globals = new_names_[""];
        const auto* command = statement.as<ast::Command>();
        const bool has_direction = command != nullptr && command->kind == ast::Command::Kind::pfscroll &&
                                   !analysis_.target.kernel->facts.scroll_directions.empty();
        const auto rename_word = [&](Word& word) {
            Expr name{.kind = Expr::Kind::name, .text = word.text};
            rename_in(name, locals, globals);
            word.text = name.text;
        };
        if (!has_direction)
            for_each_expression(statement, [&](Expr& expr, ExprRole /*role*/) { rename_in(expr, locals, globals); });
        if (auto* simple = std::get_if<ast::Simple>(&statement.content)) rename_word(simple->counter);
        auto* var = std::get_if<ast::Var>(&statement.content);
        auto* define = std::get_if<ast::Define>(&statement.content);
        if (var != nullptr && var->length) rename_in(*var->length, locals, globals);
        if (define != nullptr && follows_array_) rename_word(define->name);
        follows_array_ = var != nullptr && var->length;
    }

    Analysis& analysis_;
    Scopes& scopes_;
    const std::vector<std::string_view> switches_ = kernel_switches(analysis_.runtime);
    std::map<std::string, NewNames> new_names_;  // by scope
    std::map<std::string, Span> in_use_;         // of the kernel's names
    std::string scope_;
    bool follows_array_ = false;
};

void measure_array(Analysis& analysis, const DeclaredVar& var) {
    if (var.declaration == nullptr || !var.declaration->length) return;
    const Expr& expr = *var.declaration->length;
    Symbol& symbol = analysis.symbols[var.symbol];
    symbol.length = Scopes::longest_array;  // so that after a mistake no index is another
    const Symbol* named = expr.kind == Expr::Kind::name ? analysis.symbols.find(expr.text) : nullptr;
    const std::optional<int> length = analysis.symbols.evaluate(expr).value;
    if (!length || (named != nullptr && named->kind != SymbolKind::constant))
        throw InputError(expr.span, "an array's length must be a constant");
    if (*length < 1 || *length > Scopes::longest_array) {
        throw InputError(expr.span, fmt::format("`{}` can have 1 to {} elements, not {}", symbol.source.text(),
                                                Scopes::longest_array, *length));
    }
    symbol.length = *length;
}

}  // namespace

const Routine* Scopes::callee(const Expr& expr) const {
    const auto found = expr.kind == Expr::Kind::call ? routines.find(expr.text) : routines.end();
    return found != routines.end() && found->second.header != nullptr ? &found->second : nullptr;
}

void declare_variables(Analysis& analysis) { VariableDeclarer(analysis).declare(); }

void measure_arrays(Analysis& analysis) {
    const auto measure = [&](const std::vector<DeclaredVar>& variables) {
        for (const DeclaredVar& var : variables) analysis.messages.attempt([&] { measure_array(analysis, var); });
    };
    measure(analysis.scopes.globals);
    for (const auto& [name, routine] : analysis.scopes.routines) measure(routine.frame.variables);
    // `hero.x` can't be both an actor's and a local.
    for (const Symbol& symbol : analysis.symbols.all()) {
        const auto namesake = analysis.scopes.routines.find(symbol.name);
        if (symbol.kind != SymbolKind::object || namesake == analysis.scopes.routines.end()) continue;
        if (namesake->second.frame.variables.empty()) continue;
        analysis.messages.error(namesake->second.name.span,
                                fmt::format("`{}` is already defined, on {}", symbol.name,
                                            line_name(symbol.source, namesake->second.name.span)));
    }
}

DeclaredVar add_hidden_variable(Analysis& analysis, ast::Type type, Span where) {
    return add_variable(analysis, {fmt::format("wg_held{}", analysis.symbols.all().size()), where}, type, nullptr);
}

bool is_hidden_by_var(const Symbol& kernels, const Symbols& symbols) {
    return symbols.find(std::string(hiding_prefix) + kernels.name) != nullptr;
}

std::string public_name(const Symbol& variable) {
    return variable.name.substr(variable.name.starts_with(hiding_prefix) ? hiding_prefix.size() : 0);
}

}  // namespace woodgrain::compiler
