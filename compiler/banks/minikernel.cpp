#include "compiler/banks/minikernel.h"

#include <fmt/core.h>

#include "compiler/banks/assembly_ties.h"
#include "compiler/banks/disjoint_sets.h"
#include "compiler/banks/moves.h"

namespace woodgrain::compiler::banks {

void move_minikernel_to_kernel(ir::Program& program, const CheckedProgram& checked, Messages& messages) {
    const Bank kernel_bank = checked.target.cartridge.kernel_bank;
    const RomNames names(program, checked);
    const AssemblyLabel* minikernel = names.label("minikernel", kernel_bank);
    if (minikernel == nullptr || !minikernel->block || names.bank_of(*minikernel) == kernel_bank) return;
    const Bank written = names.bank_of(*minikernel);
    messages.differs_from_bb(program[*minikernel->block].code.front().source,
                             fmt::format("this minikernel goes in bank {}, with the kernel", number_of(kernel_bank)),
                             fmt::format("leaves it in bank {}, and runs other bytes", number_of(written)));

    const Nodes nodes(program);
    DisjointSets groups(nodes.count());
    // A macro must come before its uses, and banks are written in their order.
    for (const auto& [first, second] : find_assembly_ties(program, names, kernel_bank < written)) {
        if (nodes.bank(program, first) == written && nodes.bank(program, second) == written) groups.join(first, second);
    }
    const std::size_t group = groups.find(index_of(*minikernel->block));
    for (std::size_t node = 0; node < nodes.count(); ++node) {
        if (groups.find(node) == group) nodes.bank(program, node) = kernel_bank;
    }
    locate_assembly_labels(program, names);
    keep_branches_in_their_banks(program);
}

}  // namespace woodgrain::compiler::banks
