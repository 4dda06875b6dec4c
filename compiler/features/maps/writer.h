// Shorthand for writing the maps' 6502 routines.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler::maps {

using enum isa::Mnemonic;

struct Writer {
    explicit Writer(Context& shared) : context(shared), out(shared.out) {}

    void operator()(isa::Mnemonic mnemonic, Argument argument = {}) const { out.emit(mnemonic, std::move(argument)); }
    // With a number, of which only the low byte counts.
    void operator()(isa::Mnemonic mnemonic, int number) const { out.emit(mnemonic, immediate(number & 0xFF)); }
    void repeat(int times, isa::Mnemonic mnemonic) const {
        for (int i = 0; i < times; ++i) out.emit(mnemonic);
    }

    // Code that the branch jumps over.
    template <typename Body>
    void skip_on(isa::Mnemonic branch, const Body& body) const {
        const ir::BlockId after = out.new_block();
        out.branch(branch, after);
        body();
        out.place(after);
    }

    // The routine in that bank, which `write` writes on its first use, up to its last `rts`.
    ir::BlockId routine(const std::string& name, Bank bank, const std::function<void()>& write) const {
        const Bank callers = out.bank();
        out.enter_bank(bank);
        const ir::BlockId entry = out.routine(name, [&] {
            write();
            if (out.is_open()) out.leave();
        });
        out.enter_bank(callers);
        return entry;
    }

    Argument temp(int number) const { return at(context.address("temp" + std::to_string(number))); }

    Context& context;
    Emitter& out;
};

}  // namespace woodgrain::compiler::maps
