// The end of every bank: gates into the kernel, the switching code, the hotspots and the vectors.
//
// A bank changes under the running code, so the next instruction must wait at the same address in the new one.
// A gate is a read of the kernel bank's hotspot, and three bytes on, in that bank, a jump to the routine. Each
// bank holds only one half, so gates overlap and cost three bytes. Trampolines lie below the gates, and are split in
// the same way.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "compiler/link/assembly_writer.h"
#include "compiler/targets/cartridges/switching.h"

namespace woodgrain::compiler::link {

struct Gate {
    std::string routine;
    std::set<Bank> users;

    std::string name() const { return "wg_far_" + routine; }
};

struct SwitchingNeeds {
    bool serves_assembly = false;  // BS_jsr is there, and BS_return keeps X and Y as well as A
    bool has_own_footer = false;   // the program's file supplies the last bank's vectors
};

class BankEnds {
public:
    BankEnds(const Cartridge& cartridge, std::vector<Gate> gates, const std::vector<ir::Trampoline>& trampolines,
             SwitchingNeeds needs);

    // The offset at which a bank's end begins.
    int start(Bank bank) const { return starts_[index_of(bank)]; }
    std::vector<ir::Equate> equates() const;

    void write(AssemblyWriter& out, const BankLayout& bank) const;

private:
    void place_gates(bool serves_assembly);
    int gate_offset(std::size_t number) const;
    int start_of_gates(Bank bank) const;
    void write_trampoline(AssemblyWriter& out, const BankLayout& bank, std::size_t number) const;

    const Cartridge& cartridge_;
    std::vector<Gate> gates_;  // the first is taken at power-on
    const std::vector<ir::Trampoline>& trampolines_;
    std::vector<int> trampoline_offsets_;
    std::vector<int> starts_;  // by bank
    bool has_own_footer_;
    std::vector<SwitchingInstruction> switching_;
    int switching_offset_ = 0;
};

}  // namespace woodgrain::compiler::link
