// `set savekey`, `save`, `load` and `savekey`, as the rest of the compiler sees them.
//
// statements -> Transfers of Cells -> the Record's layout -> RecordCode, which talks to the chip through the Bus
#pragma once

#include "compiler/features/saves/record.h"
#include "compiler/ir/program.h"
#include "compiler/sema/feature.h"

namespace woodgrain::compiler::saves {

class Saves final : public Feature {
public:
    void check(Analysis& analysis) override;
    void allocate(Analysis& analysis) override;

    std::optional<bound::Extension> bind(const Statement& statement, Resolver& resolver) override;
    bool owns(const Expr& expr) const override;
    Value value(const Expr& expr, Resolver& resolver) override;

    void start_code(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;

private:
    void read_address(const ast::Set& set, const Symbols& symbols);
    void warn_of_unsaved(Messages& messages) const;
    void write_transfer(Context& context, std::size_t number) const;

    std::optional<Span> setting_;
    int address_ = 0;
    std::optional<Span> first_use_;
    std::optional<Bank> bank_;  // of the first use; all the routines go there
    Operand is_present_ = Operand::external();
    std::vector<Transfer> transfers_;
    std::optional<Record> record_;
    ir::BlockId open_{};
    std::vector<ir::BlockId> routines_;  // by transfer
};

}  // namespace woodgrain::compiler::saves
