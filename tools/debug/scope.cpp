#include "tools/debug/scope.h"

#include "support/text.h"

namespace woodgrain::tools {
namespace {

// An operand with the text that it points into.
class TypedOperand {
public:
    explicit TypedOperand(std::string_view text)
        : file_("", printable(text, "\t")), line_(file_, 1), operand_(read_operand(line_)) {}
    TypedOperand(const TypedOperand&) = delete;
    TypedOperand& operator=(const TypedOperand&) = delete;

    bool is_whole_text() { return line_.at_end(); }
    const Operand& alone() {
        line_.require_end();
        return operand_;
    }

private:
    SourceFile file_;
    LineScanner line_;
    Operand operand_;
};

// An array's own entry does not say so, but its elements do.
bool names_local(const GameSymbols& symbols, const std::string& name) {
    auto found = symbols.find(name);
    if (found != symbols.end() && found->second.length > 0) found = symbols.find(name + "[0]");
    return found != symbols.end() && found->second.is_local;
}

}  // namespace

Scope::Scope(const GameSymbols& symbols, emu::Tv tv, std::string routine)
    : symbols_(symbols), tv_(tv), routine_(std::move(routine)) {
    if (routine_.empty()) return;
    const std::string prefix = routine_ + ".";
    for (const auto& [name, symbol] : symbols) {
        if (name.starts_with(prefix) && names_local(symbols, name)) symbols_[name.substr(prefix.size())] = symbol;
    }
}

bool Scope::is_value(std::string_view text) {
    return !trim(text).starts_with('(') && !trim(text).starts_with('!') && TypedOperand(text).is_whole_text();
}

Scope::Value Scope::value(std::string_view text) const {
    TypedOperand typed(text);
    const Operand& operand = typed.alone();
    const auto* name = std::get_if<Operand::Name>(&operand.base);
    if (name == nullptr) return {resolver().place(operand)};

    const std::string first(name->name.text());
    Value value{resolver().value(operand)};
    if (name->member) {
        if (names_local(symbols_, first + "." + std::string(name->member->text()))) value.routine = first;
    } else if (names_local(symbols_, first)) {
        value.routine = routine_;
    }
    return value;
}

Condition Scope::condition(std::string_view text) const { return parse_condition(text, resolver()); }

std::vector<Poke> Scope::assignment(std::string_view variable, std::string_view number) const {
    TypedOperand left(variable);
    TypedOperand right(number);
    return pokes_of(left.alone(), right.alone(), resolver());
}

}  // namespace woodgrain::tools
