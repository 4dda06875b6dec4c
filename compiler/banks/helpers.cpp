#include "compiler/banks/helpers.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace woodgrain::compiler::banks {
namespace {

using opt::Registers;

bool is_compilers(const ir::Block& block) { return block.source.file == nullptr; }

class HelperFinder {
public:
    HelperFinder(const ir::Program& program, const RegisterUse& registers) : program_(program), registers_(registers) {}

    std::optional<Helper> helper_at(ir::BlockId entry) const {
        constexpr int longest_short_routine = 64;
        if (program_[entry].home != ir::Block::Home::program) return std::nullopt;
        if (gives_registers(entry)) return gather(entry, true);
        if (is_compilers(program_[entry])) {
            Helper whole = gather(entry, true, longest_short_routine);
            if (whole.can_be_copied) return whole;
        }
        return registers_.takes_registers(entry) ? std::optional(gather(entry, false)) : std::nullopt;
    }

private:
    // A far return keeps A, and sets Z and N from it, which is all that a function gives.
    bool gives_registers(ir::BlockId entry) const {
        const Registers kept =
            is_compilers(program_[entry]) ? Registers::none : Registers::a | Registers::zero_and_sign;
        return !includes(kept, registers_.needed_after(entry));
    }

    // Gives up at `most_bytes`.
    Helper gather(ir::BlockId entry, bool is_whole, std::optional<int> most_bytes = std::nullopt) const {
        Helper helper;
        std::set<std::pair<ir::BlockId, bool>> seen;
        int bytes = 0;
        for (std::vector<std::pair<ir::BlockId, bool>> pending{{entry, is_whole}}; !pending.empty();) {
            const ir::BlockId id = pending.back().first;
            const bool takes_all = pending.back().second;
            pending.pop_back();
            const ir::Block& block = program_[id];
            if (block.home != ir::Block::Home::program || !seen.emplace(id, takes_all).second) continue;
            helper.blocks.insert(id);
            if (ir::holds_assembly(block) || (takes_all && !is_compilers(block))) helper.can_be_copied = false;
            for (const ir::Instruction& instruction : block.code) {
                bytes += instruction.size();
                if (instruction.kind != ir::Instruction::Kind::call) continue;
                const bool needs_all = takes_all || gives_registers(instruction.callee);
                if (needs_all || registers_.takes_registers(instruction.callee))
                    pending.emplace_back(instruction.callee, needs_all);
            }
            ir::for_each_successor(block.exit, [&](ir::BlockId next) {
                if (takes_all || registers_.must_stay_near(id, next)) pending.emplace_back(next, takes_all);
            });
            if (most_bytes && (bytes > *most_bytes || !helper.can_be_copied)) return {.can_be_copied = false};
        }
        return helper;
    }

    const ir::Program& program_;
    const RegisterUse& registers_;
};

}  // namespace

Helpers find_helpers(const ir::Program& program, const RegisterUse& registers) {
    const HelperFinder finder(program, registers);
    std::set<ir::BlockId> seen;
    Helpers helpers;
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind != ir::Instruction::Kind::call || !seen.insert(instruction.callee).second) continue;
            if (auto helper = finder.helper_at(instruction.callee)) helpers[instruction.callee] = std::move(*helper);
        }
    }
    return helpers;
}

void copy_helpers_to_callers(ir::Program& program, const Helpers& helpers, std::vector<bool> is_placed) {
    const std::vector<ir::Block> originals = program.blocks;
    std::map<Bank, std::map<ir::BlockId, ir::BlockId>> versions;
    std::vector<ir::BlockId> callers = program.order;
    std::erase_if(callers, [&](ir::BlockId id) { return !is_placed[index_of(id)]; });

    const auto version_of = [&](ir::BlockId id, Bank bank) {
        ir::BlockId version = id;
        if (is_placed[index_of(id)]) {
            ir::Block copy = originals[index_of(id)];
            copy.is_entry = false;
            copy.names.resize(std::min<std::size_t>(copy.names.size(), is_compilers(copy) ? 1 : 0));
            for (std::string& name : copy.names) name += fmt::format("_in_bank{}", number_of(bank));
            version = program.order.emplace_back(program.add(std::move(copy)));
        }
        is_placed[index_of(id)] = true;
        program[version].bank = bank;
        return callers.emplace_back(version);
    };
    for (std::size_t i = 0; i < callers.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows
        const ir::BlockId caller = callers[i];
        const Bank bank = program[caller].bank;
        std::map<ir::BlockId, ir::BlockId>& here = versions[bank];
        // NOLINTNEXTLINE(modernize-loop-convert): copying a helper moves the blocks
        for (std::size_t at = 0; at < program[caller].code.size(); ++at) {
            const ir::BlockId callee = program[caller].code[at].callee;
            if (program[caller].code[at].kind != ir::Instruction::Kind::call) continue;
            if (const auto helper = helpers.find(callee); helper != helpers.end() && helper->second.can_be_copied) {
                for (const ir::BlockId id : helper->second.blocks) {
                    if (!here.contains(id)) here[id] = version_of(id, bank);
                }
            }
            if (here.contains(callee)) program[caller].code[at].callee = here[callee];
        }
    }
    for (const auto& in_bank : versions) {
        const std::map<ir::BlockId, ir::BlockId>& here = in_bank.second;
        for (const auto& [original, version] : here) {
            ir::for_each_successor(program[version].exit, [&](ir::BlockId& next) {
                if (const auto found = here.find(next); found != here.end()) next = found->second;
            });
        }
    }
}

}  // namespace woodgrain::compiler::banks
