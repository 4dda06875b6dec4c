// The statements that give symbols their values: labels, `equ`, `set`, `eqm` and their kin.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "compiler/assembler/evaluator.h"

namespace woodgrain::assembler {

class Definitions {
public:
    Definitions(Workspace& work, Evaluator& evaluator) : work_(work), evaluator_(evaluator) {}

    // Gives the statement's label, if it has one, the current address.
    void label(const Statement& statement) {
        work_.listing.show_origin(work_.segments.current());
        if (!statement.label.empty()) define_label(statement);
    }
    void constant(Statement& statement);
    void variable(Statement& statement);
    void formula(Statement& statement);

    // The label's definition is not being assembled because of an error, so its uses are no further errors.
    void hide(const Statement& statement);

private:
    void define_label(const Statement& statement);
    std::optional<SymbolId> find_label(const Statement& statement);
    std::optional<SymbolId> find_assigned(const Statement& statement);
    void settle(SymbolId id, Value value, const Statement& statement);
    std::optional<Value> first_value(Statement& statement, SymbolId target);
    Statement* assigned_expression(Statement& statement);
    std::optional<std::string> join_name(const Statement& statement, std::string_view parts);
    Statement& expression_from(const Statement& statement, std::string_view text);

    Workspace& work_;
    Evaluator& evaluator_;
    std::map<std::pair<const Statement*, TextId>, Statement> made_expressions_;
};

}  // namespace woodgrain::assembler
