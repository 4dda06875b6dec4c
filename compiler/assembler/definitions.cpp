#include "compiler/assembler/definitions.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::assembler {
namespace {

std::string quote_with_single_blanks(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (!is_blank(c) || quoted.back() != ' ') quoted += is_blank(c) ? ' ' : c;
    }
    return quoted + '"';
}

// `name,"text",number` spells one name.
bool is_joined_name(std::string_view text) {
    const std::size_t end = text.find_first_of("\" \t,");
    return end != std::string_view::npos && text[end] == ',';
}

}  // namespace

void Definitions::define_label(const Statement& statement) {
    if (statement.text(statement.label) == ".") return;  // batari Basic writes this for a line with no label
    const std::optional<SymbolId> id = find_label(statement);
    if (!id) return;
    if (!work_.symbols.is_local(*id)) work_.symbols.open_dollar_scope();
    const Value address = work_.segments.current().address();
    const SymbolEntry& entry = work_.symbols[*id];
    if (entry.value.is_known() && address.is_known()) {
        settle(*id, address, statement);
    } else if (entry.was_read) {
        work_.needs_another_pass = true;
    }
    work_.symbols.define(*id, SymbolKind::label, address, statement);
}

// Unlike a label, a constant asks for no further pass just because `ifconst` looked for it too early.
void Definitions::constant(Statement& statement) {
    const std::optional<SymbolId> id = find_assigned(statement);
    const std::optional<Value> value = id ? first_value(statement, *id) : std::nullopt;
    if (!id || !value) return;
    if (work_.symbols[*id].value.is_known() && work_.need(*value)) settle(*id, *value, statement);
    work_.symbols.define(*id, SymbolKind::constant, *value, statement);
    work_.listing.show_constant(value->number);
}

void Definitions::variable(Statement& statement) {
    const std::optional<SymbolId> id = find_assigned(statement);
    Statement* expression = id ? assigned_expression(statement) : nullptr;
    if (!id || expression == nullptr) return;
    if (const auto value = first_value(*expression, *id)) {
        work_.symbols.define(*id, SymbolKind::variable, *value, statement);
    }
}

void Definitions::formula(Statement& statement) {
    const std::optional<SymbolId> id = find_assigned(statement);
    if (!id) return;
    evaluator_.compile(statement);
    work_.symbols.define(*id, SymbolKind::formula, {.text = work_.intern(statement.text(statement.operand))},
                         statement);
}

void Definitions::hide(const Statement& statement) {
    if (statement.label_id != TextId::none) work_.symbols[work_.symbols.find(statement.label_id)].was_hidden = true;
}

std::optional<SymbolId> Definitions::find_label(const Statement& statement) {
    if (statement.label_id != TextId::none) return work_.symbols.find(statement.label_id);
    const std::optional<std::string> name = join_name(statement, statement.text(statement.label));
    if (!name || name->empty()) return std::nullopt;
    return work_.symbols.find(work_.intern(*name));
}

std::optional<SymbolId> Definitions::find_assigned(const Statement& statement) {
    if (!statement.label.empty()) return find_label(statement);
    work_.fail(statement.name, fmt::format("`{}` needs a name before it", statement.text(statement.name)),
               "a name that is being defined starts in the first column");
    return std::nullopt;
}

// A symbol that moves has misled the lines that read it.
void Definitions::settle(SymbolId id, Value value, const Statement& statement) {
    const SymbolEntry& entry = work_.symbols[id];
    if (entry.value.number == value.number) return;
    work_.needs_another_pass = true;
    if (work_.unsettled_symbol.statement == nullptr) work_.unsettled_symbol = work_.cursor.place(statement.label);
    if (!entry.was_defined) return;
    work_.fail(statement.label, fmt::format("`{}` is already defined", work_.symbols.name_of(id)),
               entry.definition == &statement
                   ? "this line is assembled more than once; in a macro, start the name with `.` to make it local"
                   : fmt::format("{} made it {}", describe_line(*entry.definition, statement),
                                 describe_number(entry.value.number)));
}

std::optional<Value> Definitions::first_value(Statement& statement, SymbolId target) {
    const std::span<const Value> values = evaluator_.evaluate(statement);
    if (!values.empty()) return values[0];
    work_.symbols[target].was_hidden = true;
    return std::nullopt;
}

// `setstr` quotes its operand, `setsym` reads a string as an expression, and `set` can join a name.
Statement* Definitions::assigned_expression(Statement& statement) {
    std::string_view text = statement.text(statement.operand);
    if (statement.operation == Operation::setstr) return &expression_from(statement, quote_with_single_blanks(text));
    if (statement.operation == Operation::setsym) {
        const std::span<const Value> values = evaluator_.evaluate(statement);
        if (values.empty() || !values[0].is_known()) return nullptr;
        if (!values[0].is_string()) {
            work_.fail(statement.operand, "`setsym` needs a string that spells a symbol's name");
            return nullptr;
        }
        text = work_.names.text(values[0].text);
    }
    work_.budget.spend(text.size() / 8);
    if (!is_joined_name(text))
        return statement.operation == Operation::set ? &statement : &expression_from(statement, text);
    const std::optional<std::string> name = join_name(statement, text.substr(0, text.find_first_of(" \t")));
    return name ? &expression_from(statement, *name) : nullptr;
}

// The first part stands as written, a quoted one loses its quotes, and any other is evaluated and put in decimal.
std::optional<std::string> Definitions::join_name(const Statement& statement, std::string_view parts) {
    work_.budget.spend(parts.size());
    std::size_t end = std::min(parts.find(','), parts.size());
    std::string name(parts.substr(0, end));
    while (end < parts.size()) {
        const std::size_t begin = end + 1;
        end = std::min(parts.find(',', begin), parts.size());
        const std::string_view part = parts.substr(begin, end - begin);
        if (part.size() >= 2 && part.starts_with('"') && part.ends_with('"')) {
            name += part.substr(1, part.size() - 2);
            continue;
        }
        const std::span<const Value> values = evaluator_.evaluate(expression_from(statement, part));
        if (values.empty() || !values[0].is_known()) return std::nullopt;
        name += std::to_string(static_cast<std::int32_t>(values[0].number));
    }
    return name;
}

Statement& Definitions::expression_from(const Statement& statement, std::string_view text) {
    if (text.size() > longest_statement) {
        throw LimitExceeded(fmt::format("this makes an expression of more than {} characters", longest_statement));
    }
    const TextId id = work_.intern(text);
    const auto [entry, is_new] = made_expressions_.try_emplace({&statement, id});
    if (is_new) {
        work_.budget.spend_memory(2 * sizeof(Statement));
        entry->second = {.characters = work_.names.text(id).data(),
                         .source = statement.source,
                         .length = static_cast<std::uint32_t>(text.size()),
                         .line = statement.line,
                         .operand = {0, static_cast<std::uint16_t>(text.size())}};
    }
    return entry->second;
}

}  // namespace woodgrain::assembler
