#pragma once

#include <concepts>
#include <functional>

#include "compiler/codegen/emitter.h"

namespace woodgrain::compiler::sound {

// Columns of bytes, end to end in one table, so that they and the addresses in them always move together.
class Columns {
public:
    explicit Columns(std::string name) : table_{.name = std::move(name), .placement = ir::Table::Placement::anywhere} {}

    // Gives the column's address.
    template <typename Rows, typename Byte>
    Operand add(const Rows& rows, const Byte& byte_of) {
        Operand start = Operand::label(table_.name).plus(static_cast<int>(table_.bytes.size()));
        for (const auto& row : rows) table_.bytes.push_back(as_operand(std::invoke(byte_of, row)));
        return start;
    }

    void place(Emitter& out) {
        table_.bank = out.bank();
        table_.source = out.source();
        out.program().tables.push_back(std::move(table_));
    }

private:
    static Operand as_operand(Operand byte) { return byte; }
    static Operand as_operand(std::integral auto byte) { return Operand::number(static_cast<int>(byte)); }

    ir::Table table_;
};

}  // namespace woodgrain::compiler::sound
