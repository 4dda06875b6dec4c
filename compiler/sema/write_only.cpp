#include "compiler/sema/write_only.h"

#include <fmt/core.h>

#include <map>

#include "compiler/syntax/walk.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// `COLUP` for `COLUP0` and `COLUP1`.
std::string_view family_of(const Symbol& hardware) {
    return std::string_view(hardware.name).substr(0, hardware.name.find_last_not_of("012") + 1);
}

// These heed one bit, so it does not matter what the others are set to.
bool heeds_one_bit(const Symbol& hardware) {
    return is_one_of(family_of(hardware), {"VSYNC", "REFP", "ENAM", "ENABL", "VDELP", "VDELBL", "RESMP"});
}

// By name, since the TIA's registers that can be read share their addresses with those that are written.
bool is_write_only(const Symbol& hardware, const Target& target) {
    const int address = hardware.operand.value.value_or(0x80);
    const bool starts_timer = address >= 0x294 && address <= 0x297;
    const bool sets_up_dpc = target.cartridge.name == "DPC+" && address >= 0x1028 && address <= 0x107F;
    if (address >= 0x80) return starts_timer || sets_up_dpc;
    return heeds_one_bit(hardware) ||
           is_one_of(family_of(hardware), {"VBLANK", "WSYNC", "RSYNC", "NUSIZ", "COLUP", "COLUPF", "COLUBK", "CTRLPF",
                                           "PF",     "RESP",  "RESM",  "RESBL", "AUDC",  "AUDF",   "AUDV",   "GRP",
                                           "HMP",    "HMM",   "HMBL",  "HMOVE", "HMCLR", "CXCLR"});
}

class WriteOnlyChecker {
public:
    explicit WriteOnlyChecker(const Analysis& analysis) : analysis_(analysis) {
        for_each_statement(analysis.syntax, [&](const Statement& statement) {
            const auto* dim = statement.as<ast::Define>();
            if (dim != nullptr && !dim->is_constant && dim->value.kind == Expr::Kind::name)
                aliases_.emplace(dim->name.text, dim->value.text);
        });
    }

    void check(const Statement& statement) const {
        const auto* assignment = statement.as<ast::Assign>();
        const Expr* masked = assignment != nullptr ? masked_size(*assignment) : nullptr;
        if (masked != nullptr) warn_of_masked_size(*masked);
        for_each_expression(statement, [&](const Expr& expr, ExprRole role) {
            if (role == ExprRole::written) check_store(expr);
            if (role == ExprRole::read || role == ExprRole::stepped) check_read(expr, masked);
        });
    }

private:
    // The write-only register that this names, through any chain of dims.
    const Symbol* register_of(const Expr& expr) const {
        if (expr.kind != Expr::Kind::name || expr.symbol == SymbolId::none) return nullptr;
        const Symbol* symbol = &analysis_.symbols[expr.symbol];
        // A dim that leads back to itself has no address, so this ends.
        while (symbol != nullptr && symbol->source.file != nullptr && symbol->operand.value) {
            const auto alias = aliases_.find(symbol->name);
            const Symbol* next = alias != aliases_.end() ? analysis_.symbols.find(alias->second) : nullptr;
            symbol = next != symbol ? next : nullptr;
        }
        const bool is_built_in = symbol != nullptr && symbol->source.file == nullptr;
        return is_built_in && is_write_only(*symbol, analysis_.target) ? symbol : nullptr;
    }

    // Published games write `NUSIZ0 = NUSIZ0 | $30`, after the pattern of `NUSIZ2`, which is in RAM.
    const Expr* masked_size(const ast::Assign& assignment) const {
        const Expr& value = assignment.value;
        if (!value.is_binary(Operator::bit_and) && !value.is_binary(Operator::bit_or)) return nullptr;
        const Symbol* hardware = register_of(assignment.target);
        if (hardware == nullptr || family_of(*hardware) != "NUSIZ") return nullptr;
        return register_of(value.operands[0]) == hardware ? value.operands.data() : nullptr;
    }

    void warn_of_masked_size(const Expr& name) const {
        analysis_.messages.warn(
            Warning::write_only, name.span,
            fmt::format("`{}` can be set, but not read back, so its other bits are lost", name.text),
            "keep its value in a variable");
    }

    void check_store(const Expr& place) const {
        if (place.kind == Expr::Kind::index) check_read(place.operands[1], nullptr);
        if (place.kind != Expr::Kind::bit) return;
        // Setting one bit reads the other seven.
        const Symbol* hardware = register_of(place.operands[0]);
        check_read(hardware != nullptr && heeds_one_bit(*hardware) ? place.operands[1] : place, nullptr);
    }

    void check_read(const Expr& expr, const Expr* excused) const {
        const bool takes_address = expr.kind == Expr::Kind::value_of || expr.kind == Expr::Kind::low_byte ||
                                   expr.kind == Expr::Kind::high_byte;
        if (takes_address || &expr == excused) return;
        for (const Expr& operand : expr.operands) check_read(operand, excused);
        if (register_of(expr) == nullptr) return;
        throw InputError(expr.span, fmt::format("`{}` can be set, but not read back", expr.text),
                         fmt::format("keep its value in a variable, and copy that: `{} = a`", expr.text));
    }

    const Analysis& analysis_;
    std::map<std::string, std::string> aliases_;
};

}  // namespace

void refuse_write_only_reads(const Analysis& analysis) {
    const WriteOnlyChecker checker(analysis);
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        analysis.messages.attempt([&] { checker.check(statement); });
    });
}

}  // namespace woodgrain::compiler
