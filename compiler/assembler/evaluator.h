// Runs compiled operands against the symbols as they stand at this point of the pass.
#pragma once

#include <span>
#include <vector>

#include "compiler/assembler/operand_pool.h"
#include "compiler/assembler/workspace.h"

namespace woodgrain::assembler {

class Evaluator {
public:
    // `ifconst` only asks whether there is a value, so it is not the use at which an undefined name is reported.
    enum class Purpose : std::uint8_t { use, probe };

    explicit Evaluator(Workspace& work) : work_(work), operands_(work.names) {}

    void reserve(std::size_t steps) { operands_.reserve(steps); }

    // One value for each item of the operand, valid until the next call. None if its text is faulty.
    std::span<const Value> evaluate(Statement& statement, Purpose purpose = Purpose::use);

    // Returns what is wrong with the operand's text, if anything.
    const Remark* compile(Statement& statement);

    // Evaluates an `eqm` symbol with `..` standing for `item`.
    Value apply_formula(SymbolId formula, Value item);

private:
    bool accept(const Statement& statement, const Remark* remark);
    void run(const Statement& statement);
    Value read_symbol(const Statement& statement, const Step& step);
    Value read_formula(SymbolId id);
    void operate(const Statement& statement, const Step& step);
    Place place_in(const Statement& statement, Field field) const;

    Workspace& work_;
    OperandPool operands_;
    std::vector<Value> stack_;
    Value dv_item_;
    Purpose purpose_ = Purpose::use;
    int formula_depth_ = 0;
};

}  // namespace woodgrain::assembler
