#include "compiler/ir/assembly_habits.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "compiler/isa/opcodes.h"
#include "compiler/targets/assembly_files.h"

namespace woodgrain::compiler::ir {

AssemblyHabits read_assembly(std::span<const TextLine> lines) {
    using enum isa::Mnemonic;
    AssemblyHabits habits;
    int pushed = 0;
    bool saves_pointer = false;
    std::set<std::string> labels;
    std::vector<std::string> branch_targets;
    for (const TextLine& line : lines) {
        const AssemblyFields fields = split_assembly(line.text);
        if (!fields.label.empty()) labels.emplace(fields.label);
        const isa::Mnemonic mnemonic = isa::find_mnemonic(fields.operation).value_or(nop);
        if (mnemonic == pha || mnemonic == php) ++pushed;
        if (mnemonic == pla || mnemonic == plp) --pushed;
        if (mnemonic == tsx) saves_pointer = true;
        if (mnemonic == txs && !saves_pointer) habits.unbalances_stack = true;
        if (mnemonic == sed || mnemonic == cld) habits.leaves_decimal = mnemonic == sed;
        if (isa::find_opcode(mnemonic, isa::Mode::relative)) branch_targets.emplace_back(fields.arguments);
    }
    habits.unbalances_stack = habits.unbalances_stack || pushed != 0;
    habits.branches_out = std::any_of(branch_targets.begin(), branch_targets.end(),
                                      [&](const std::string& target) { return !labels.contains(target); });
    return habits;
}

}  // namespace woodgrain::compiler::ir
