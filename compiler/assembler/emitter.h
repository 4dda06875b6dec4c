// The statements that make bytes, or say where bytes go.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/assembler/addressing.h"
#include "compiler/assembler/evaluator.h"

namespace woodgrain::assembler {

class Emitter {
public:
    Emitter(Workspace& work, Evaluator& evaluator) : work_(work), evaluator_(evaluator) {}

    void choose_6502();
    void instruction(Statement& statement);
    void data(Statement& statement);
    // `dv`, whose items, in `items`, each pass through a formula.
    void mapped_data(const Statement& statement, Statement& items, SymbolId formula);
    void space(Statement& statement);
    void hex(const Statement& statement);
    void align(Statement& statement);
    void origin(Statement& statement);
    void relocated_origin(Statement& statement);

    void emit(std::span<const std::uint8_t> bytes);

private:
    enum class ByteOrder : std::uint8_t { unchosen, assumed_high_first, low_first };

    void explain(Statement& statement, const Addressing& addressing, Value operand);
    std::uint8_t branch_offset(const Statement& statement, Value target);
    void add_items(const Statement& statement, std::span<const Value> items, SymbolId formula);
    void check_range(const Statement& statement, std::int64_t number, Suffix size);
    void check_byte_order(const Statement& statement);
    void add_number(std::int64_t number, Suffix size);
    void fill(std::int64_t count, std::int64_t number, Suffix size);
    void check_room(std::int64_t size) const;
    LineExtent extent_at(const Segment& segment, std::size_t size) const;
    void note_extent(const Segment& segment, std::size_t size);

    Workspace& work_;
    Evaluator& evaluator_;
    std::vector<std::uint8_t> bytes_;
    ByteOrder byte_order_ = ByteOrder::unchosen;
};

}  // namespace woodgrain::assembler
