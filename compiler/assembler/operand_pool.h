// Operands compiled to steps for a stack machine, so that a pass after the first reads no text.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/assembler/statement.h"
#include "compiler/assembler/value.h"
#include "support/diagnostics.h"

namespace woodgrain::assembler {

struct Step {
    enum class Kind : std::uint8_t { number, string, symbol, address, dv_item, checksum, operation, decimal };

    std::int64_t number = 0;  // or the TextId of a string or a symbol
    Field field;
    Kind kind = Kind::number;
    Operator op = Operator::add;

    TextId text() const { return static_cast<TextId>(number); }
};

// A fault in an operand's text. It is reported only if the statement runs.
struct Remark {
    Field field;
    std::string message;
    std::string hint;
    std::string_view warning_name;  // empty for an error

    bool is_error() const { return warning_name.empty(); }
};

// The symbols that an operand names, as views into it. It need not compile: it may be a macro's arguments.
std::vector<std::string_view> symbols_in(std::string_view operand);

class OperandPool {
public:
    explicit OperandPool(Interner& names) : names_(names) {}

    void reserve(std::size_t steps) { steps_.reserve(steps); }

    // The steps leave one value for each item of a comma-separated list, and at least one. After an error there are
    // none.
    Operand compile(const Statement& statement);

    std::span<const Step> steps(const Operand& operand) const {
        return std::span(steps_).subspan(operand.first_step, operand.step_count);
    }
    const Remark* remark(const Operand& operand) const {
        return operand.remark == 0 ? nullptr : &remarks_[operand.remark - 1];
    }

private:
    friend class OperandParser;

    // An operator that waits for its right side, or an open bracket.
    struct Pending {
        Field field;
        Operator op = Operator::add;
        int precedence = 0;
    };

    Interner& names_;
    std::vector<Step> steps_;
    std::vector<Remark> remarks_;
    std::vector<Pending> pending_;
};

}  // namespace woodgrain::assembler
