#include "compiler/codegen/port_code.h"

namespace woodgrain::compiler {

Bank bank_with_room(const Target& target, Bank wanted) {
    const bool is_full = target.kernel->facts.fills_its_bank && wanted == target.cartridge.kernel_bank;
    return is_full && !target.has_automatic_banks ? Bank{number_of(wanted) + 1} : wanted;
}

void add_controller_mark(Context& context, Bank bank, const std::string& name, const std::vector<int>& bytes) {
    ir::Table mark{.name = name + "_mark",
                   .bank = bank_with_room(context.target, bank),
                   .placement = ir::Table::Placement::anywhere};
    for (const int byte : bytes) mark.bytes.push_back(Operand::hex(byte));
    context.out.add_table(std::move(mark));
}

}  // namespace woodgrain::compiler
