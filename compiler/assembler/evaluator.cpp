#include "compiler/assembler/evaluator.h"

#include <fmt/core.h>

#include <string>

namespace woodgrain::assembler {

std::span<const Value> Evaluator::evaluate(Statement& statement, Purpose purpose) {
    purpose_ = purpose;
    stack_.clear();
    if (accept(statement, compile(statement))) run(statement);
    return stack_;
}

const Remark* Evaluator::compile(Statement& statement) {
    if (!statement.compiled.is_compiled) {
        statement.compiled = operands_.compile(statement);
        work_.budget.spend_memory(statement.compiled.step_count * sizeof(Step) +
                                  statement.text(statement.operand).size());
        if (statement.compiled.remark != 0) work_.budget.spend_memory(2 * sizeof(Remark));
    }
    return operands_.remark(statement.compiled);
}

bool Evaluator::accept(const Statement& statement, const Remark* remark) {
    if (remark == nullptr) return true;
    work_.budget.spend(steps_per_fault + remark->message.size());
    if (!work_.cursor.is_assembling()) return !remark->is_error();
    const Place place = place_in(statement, remark->field);
    if (remark->is_error()) {
        work_.log.add(FaultKind::certain, place, remark->message, remark->hint);
    } else {
        work_.log.warn(remark->warning_name, place, remark->message, remark->hint);
    }
    return !remark->is_error();
}

Value Evaluator::apply_formula(SymbolId formula, Value item) {
    dv_item_ = item;
    return read_formula(formula);
}

void Evaluator::run(const Statement& statement) {
    work_.budget.spend(statement.compiled.step_count);
    for (const Step& step : operands_.steps(statement.compiled)) {
        switch (step.kind) {
            case Step::Kind::number: stack_.push_back({step.number}); break;
            case Step::Kind::string: stack_.push_back({number_of(work_.names.text(step.text())), step.text()}); break;
            case Step::Kind::symbol: stack_.push_back(read_symbol(statement, step)); break;
            case Step::Kind::address: stack_.push_back(work_.segments.current().address()); break;
            case Step::Kind::dv_item: stack_.push_back(dv_item_); break;
            case Step::Kind::checksum: stack_.push_back({work_.image.checksum()}); break;
            case Step::Kind::operation: operate(statement, step); break;
            case Step::Kind::decimal:
                if (stack_.back().is_known()) stack_.back().text = work_.intern(std::to_string(stack_.back().number));
                break;
        }
    }
}

Value Evaluator::read_symbol(const Statement& statement, const Step& step) {
    const SymbolId id = work_.symbols.find(step.text());
    SymbolEntry& entry = work_.symbols[id];
    entry.was_read = entry.is_referenced = true;
    if (entry.kind == SymbolKind::formula) return read_formula(id);
    if (!entry.value.is_known()) {
        if (purpose_ == Purpose::use) work_.missing.note_use(id, place_in(statement, step.field));
        return {.number = entry.value.number, .missing = id};
    }
    if (entry.value.is_string()) return {number_of(work_.names.text(entry.value.text)), entry.value.text};
    return entry.value;
}

Value Evaluator::read_formula(SymbolId id) {
    const Statement& definition = *work_.symbols[id].definition;
    if (!accept(definition, operands_.remark(definition.compiled))) return {};
    if (++formula_depth_ > deepest_formulas) {
        throw LimitExceeded(fmt::format("the `eqm` symbol `{}` is defined in terms of itself, or more than {} deep",
                                        work_.symbols.name_of(id), deepest_formulas));
    }
    const std::size_t base = stack_.size();
    run(definition);
    const Value value = stack_[base];
    stack_.resize(base);
    --formula_depth_;
    return value;
}

void Evaluator::operate(const Statement& statement, const Step& step) {
    const Value right = stack_.back();
    if (is_unary(step.op)) {
        stack_.back() = apply(step.op, right);
        return;
    }
    stack_.pop_back();
    stack_.back() = apply(step.op, stack_.back(), right);
    const bool divides = step.op == Operator::divide || step.op == Operator::remainder;
    if (divides && right.number == 0 && stack_.back().is_known() && work_.cursor.is_assembling()) {
        work_.budget.spend(steps_per_fault);
        work_.log.add(FaultKind::certain, place_in(statement, step.field), "division by zero");
    }
}

Place Evaluator::place_in(const Statement& statement, Field field) const {
    const Cursor& cursor = work_.cursor;
    return {&statement, formula_depth_ == 0 ? cursor.macro_call : nullptr, field, cursor.main_line};
}

}  // namespace woodgrain::assembler
