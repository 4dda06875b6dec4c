#include "compiler/link/far_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/link/returns.h"
#include "support/text.h"

namespace woodgrain::compiler::link {

using enum isa::Mnemonic;

namespace {

ir::Instruction machine(isa::Mnemonic mnemonic, Argument argument = {}, ir::Origin source = {}) {
    return {.mnemonic = mnemonic, .argument = std::move(argument), .source = source};
}

class FarCallLowering {
public:
    FarCallLowering(ir::Program& program, const CheckedProgram& checked)
        : program_(program),
          cartridge_(checked.target.cartridge),
          avoids_local_labels_(assembly_splits_local_labels(checked)),
          restart_spares_cartridge_ram_((cartridge_.has_superchip && !checked.runtime.replaces("startup.asm")) ||
                                        checked.target.has("wg_waveforms_unused")) {}

    std::vector<Gate> lower() {
        const std::vector<bool> reachable = ir::find_reachable(program_);
        plan_ = plan_returns(program_, reachable, cartridge_);
        const std::vector<ir::BlockId> order = std::exchange(program_.order, {});
        for (const ir::BlockId id : order) {
            program_.order.push_back(id);
            if (!reachable[static_cast<std::size_t>(id)]) continue;
            lower_calls(id);
            lower_exit(id);
        }
        const auto is_game = [&](ir::BlockId id) {
            return std::count(program_[id].names.begin(), program_[id].names.end(), "game") > 0;
        };
        const ir::BlockId entry =
            add_at_end({.names = {"wg_enter_game"}, .bank = cartridge_.kernel_bank, .is_entry = true});
        const ir::BlockId way =
            way_to(*std::find_if(order.begin(), order.end(), is_game), cartridge_.kernel_bank, at_end_);
        program_[entry].exit = jump_to(way);
        program_.order.insert(program_.order.end(), at_end_.begin(), at_end_.end());
        return std::move(gates_);
    }

private:
    static ir::Exit jump_to(ir::BlockId id, ir::Origin source = {}) {
        return {.kind = ir::Exit::Kind::jump, .next = id, .source = source};
    }

    ir::BlockId add_at_end(ir::Block block) { return at_end_.emplace_back(program_.add(std::move(block))); }

    ir::BlockId outside(const std::string& name) {
        const auto [entry, is_new] = outside_.try_emplace(name);
        if (is_new) entry->second = program_.add({.home = ir::Block::Home::assembly, .names = {name}});
        return entry->second;
    }

    ir::BlockId gate_to(const std::string& routine, Bank from) {
        if (from == cartridge_.kernel_bank) return outside(routine);
        auto gate =
            std::find_if(gates_.begin(), gates_.end(), [&](const Gate& known) { return known.routine == routine; });
        if (gate == gates_.end()) gate = gates_.insert(gate, {routine});
        gate->users.insert(from);
        return outside(gate->name());
    }

    // What to jump to in bank `from`. A new stub is placed at the end of `order`.
    ir::BlockId way_to(ir::BlockId target, Bank from, std::vector<ir::BlockId>& order) {
        const Bank bank = program_[target].bank;
        if (bank == from) return target;
        if (program_[target].home == ir::Block::Home::kernel && bank == cartridge_.kernel_bank)
            return gate_to(std::string(program_[target].names[0]), from);
        const auto [stub, is_new] = stubs_.try_emplace({target, from});
        if (!is_new) return stub->second;
        // It must stay, though only this operand names it now.
        program_[target].is_entry = true;
        const std::string label = label_of(program_, target, avoids_local_labels_);
        const Operand address = Operand::label(label).plus(-1);
        const ir::Exit exit = jump_to(outside("wg_far_jump"));
        stub->second = program_.add(
            {.names = {fmt::format("wg_bank{}_to_{}", number_of(from), label.substr(label.starts_with('.') ? 1 : 0))},
             .bank = from,
             .code = {machine(lda, immediate(address.high_byte())), machine(ldy, immediate(address.low_byte())),
                      machine(ldx, immediate(number_of(bank) - 1))},
             .exit = exit});
        if (!stub_names_.insert(program_[stub->second].names[0]).second) program_[stub->second].names.clear();
        return order.emplace_back(stub->second);
    }

    void lower_calls(ir::BlockId id) {
        const Bank bank = program_[id].bank;
        std::vector<ir::Instruction> code;
        for (ir::Instruction& instruction : std::exchange(program_[id].code, {})) {
            if (instruction.kind == ir::Instruction::Kind::call) {
                const ir::BlockId callee = instruction.callee;
                const bool is_far = program_[callee].bank != bank;
                // The last bank's addresses start with its own number.
                const bool is_tagged = !cartridge_.addresses_tell_banks && bank != cartridge_.kernel_bank &&
                                       (is_far || program_[callee].home == ir::Block::Home::kernel ||
                                        plan_.needs_bank_tag[static_cast<std::size_t>(callee)]);
                instruction.callee = way_to(callee, bank, at_end_);
                if (is_tagged)
                    push_tagged_return(code, instruction, bank,
                                       !is_far || program_[callee].home == ir::Block::Home::kernel);
            }
            code.push_back(std::move(instruction));
        }
        program_[id].code = std::move(code);
    }

    // Does the work of the jsr, with the bank in the address's top four bits.
    void push_tagged_return(std::vector<ir::Instruction>& code, ir::Instruction& call, Bank bank, bool keeps_a) const {
        const Argument scratch = at(program_.scratch[0]);
        const auto add = [&](isa::Mnemonic mnemonic, Argument argument) {
            code.push_back(machine(mnemonic, std::move(argument), call.source));
        };
        if (keeps_a) add(sta, scratch);
        const std::size_t high = code.size();
        add(lda, immediate(0));
        add(pha, {});
        const std::size_t low = code.size();
        add(lda, immediate(0));
        add(pha, {});
        if (keeps_a) add(lda, scratch);
        // As jsr does, it pushes the address of the call's last byte.
        const auto last_byte_from = [&](std::size_t index) {
            int distance = call.size() - 1;
            for (; index < code.size(); ++index) distance += code[index].size();
            return Operand::here().plus(distance);
        };
        const Operand page = Operand::formula("&", {last_byte_from(high).high_byte(), Operand::hex(0x0F)});
        code[high].argument = immediate(Operand::formula("|", {page, Operand::hex((number_of(bank) - 1) << 4)}));
        code[low].argument = immediate(last_byte_from(low).low_byte());
        call.mnemonic = jmp;
    }

    void lower_exit(ir::BlockId id) {
        const ir::Exit exit = program_[id].exit;
        const Bank bank = program_[id].bank;
        std::optional<ir::BlockId> next;
        if (exit.kind == ir::Exit::Kind::jump) next = way_to(exit.next, bank, program_.order);
        if (exit.kind == ir::Exit::Kind::restart && restart_spares_cartridge_ram_) next = gate_to("wg_restart", bank);
        const Distance distance = plan_.returns[static_cast<std::size_t>(id)];
        if (exit.kind == ir::Exit::Kind::leave && distance != Distance::near) {
            const bool checks_first =
                distance == Distance::either && !exit.returns_value && cartridge_.addresses_tell_banks;
            next = checks_first ? checked_return(bank) : outside("BS_return");
        }
        if (next) program_[id].exit = jump_to(*next, exit.source);
    }

    // Quicker than BS_return when the caller is in the same bank.
    ir::BlockId checked_return(Bank bank) {
        const auto [entry, is_new] = checked_returns_.try_emplace(bank);
        if (!is_new) return entry->second;
        const ir::BlockId test =
            add_at_end({.names = {fmt::format("wg_bank{}_return", number_of(bank))},
                        .bank = bank,
                        .code = {machine(tsx), machine(lda, at_x(Operand::number(2))),
                                 machine(eor, immediate(Operand::hex(cartridge_[bank].address >> 8))),
                                 machine(cmp, immediate(Operand::hex(0x20)))}});
        const ir::BlockId near = add_at_end({.bank = bank, .exit = {.kind = ir::Exit::Kind::leave}});
        const ir::Exit far_exit = jump_to(outside("BS_return"));
        const ir::BlockId far = add_at_end({.bank = bank, .exit = far_exit});
        program_[test].exit = {.kind = ir::Exit::Kind::branch, .next = near, .taken = far, .condition = bcs};
        return entry->second = test;
    }

    ir::Program& program_;
    const Cartridge& cartridge_;
    bool avoids_local_labels_;
    bool restart_spares_cartridge_ram_;  // which `start` clears, so `reboot` enters after that
    ReturnPlan plan_;
    std::vector<Gate> gates_;
    std::vector<ir::BlockId> at_end_;
    std::map<std::string, ir::BlockId> outside_;
    std::map<std::pair<ir::BlockId, Bank>, ir::BlockId> stubs_;
    WordSet stub_names_;
    std::map<Bank, ir::BlockId> checked_returns_;
};

}  // namespace

std::vector<Gate> lower_far_calls(ir::Program& program, const CheckedProgram& checked) {
    if (!checked.target.cartridge.has_banks()) return {};
    return FarCallLowering(program, checked).lower();
}

std::string label_of(const ir::Program& program, ir::BlockId id, bool avoids_local_labels) {
    const ir::Block& block = program[id];
    for (const std::string& name : block.names) {
        if (!avoids_local_labels || !name.starts_with('.') || block.home != ir::Block::Home::program) return name;
    }
    return fmt::format("wg_L{}", static_cast<std::uint32_t>(id));
}

bool assembly_splits_local_labels(const CheckedProgram& checked) { return checked.assembly_has_subroutine; }

}  // namespace woodgrain::compiler::link
