#include "compiler/codegen/long_scratch.h"

#include <algorithm>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

bool is_programs_own(const Argument& byte) { return !byte.operand.is_borrowed; }

// Stores A in `byte`, and leaves that byte's old value in A. Their exclusive or holds both, so one push is enough.
void exchange_with_a(Emitter& out, const Argument& byte) {
    out.emit(eor, byte);
    out.emit(pha);
    out.emit(eor, byte);
    out.emit(sta, byte);
    out.emit(pla);
    out.emit(eor, byte);
}

void write_sparing_call(Emitter& out, const std::vector<Argument>& bytes, const std::vector<ir::BlockId>& routines,
                        InA in_a) {
    const bool exchanges = in_a == InA::second_scratch_byte && is_programs_own(bytes[1]);
    exchanges ? exchange_with_a(out, bytes[1]) : out.emit(sta, bytes[in_a == InA::argument ? 0 : 1]);
    for (const Argument& byte : {bytes[1], bytes[2]}) {
        if (!is_programs_own(byte)) continue;
        if (!exchanges || byte != bytes[1]) out.emit(lda, byte);
        out.emit(pha);
    }
    if (in_a == InA::argument) out.emit(lda, bytes[0]);
    for (const ir::BlockId routine : routines) out.call(routine);
    out.emit(sta, bytes[0]);
    for (const Argument& byte : {bytes[2], bytes[1]}) {
        if (!is_programs_own(byte)) continue;
        out.emit(pla);
        out.emit(sta, byte);
    }
    out.emit(lda, bytes[0]);
    out.leave(true);
}

}  // namespace

std::vector<Argument> long_scratch(Context& context) {
    std::vector<Argument> bytes;
    for (const Operand& byte : context.out.program().scratch) bytes.push_back(at(byte));
    for (const bool is_named : {false, true}) {
        for (const char* name : {"temp6", "temp5", "temp4"}) {
            Argument temp = at(context.address(name));
            temp.operand.is_borrowed = !is_named;
            if (bytes.size() < 3 && context.checked.uses(name) == is_named && std::ranges::count(bytes, temp) == 0)
                bytes.push_back(temp);
        }
    }
    return bytes;
}

void call_with_long_scratch(Context& context, const std::vector<ir::BlockId>& routines, InA in_a) {
    Emitter& out = context.out;
    const std::vector<Argument> bytes = long_scratch(context);
    if (std::ranges::none_of(bytes, is_programs_own)) {
        if (in_a == InA::second_scratch_byte) out.emit(sta, bytes[1]);
        for (const ir::BlockId routine : routines) out.call(routine);
        return;
    }
    std::string name = "wg_sparing_temps";
    for (const ir::BlockId routine : routines) name += out.program()[routine].names.front().substr(2);
    out.call(out.routine(name, [&] { write_sparing_call(out, bytes, routines, in_a); }));
}

}  // namespace woodgrain::compiler
