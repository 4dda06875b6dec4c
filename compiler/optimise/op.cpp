#include "compiler/optimise/op.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

constexpr Behaviour behaviour_of(Mnemonic mnemonic) {
    constexpr Registers none = Registers::none;
    constexpr Registers a = Registers::a;
    constexpr Registers x = Registers::x;
    constexpr Registers y = Registers::y;
    constexpr Registers nz = Registers::zero_and_sign;
    constexpr Registers c = Registers::carry;
    switch (mnemonic) {
        case lda: return {none, a | nz, true};
        case ldx: return {none, x | nz, true};
        case ldy: return {none, y | nz, true};
        case lax: return {none, a | x | nz, true};
        case sta: return {a, none, false, true};
        case stx: return {x, none, false, true};
        case sty: return {y, none, false, true};
        case adc:
        case sbc: return {a | c, a | Registers::flags, true};
        case and_:
        case ora:
        case eor: return {a, a | nz, true};
        case cmp: return {a, nz | c, true};
        case cpx: return {x, nz | c, true};
        case cpy: return {y, nz | c, true};
        case sax: return {a | x, none, false, true};
        case bit: return {none, nz | Registers::overflow, true};  // only its N and V are ever tested
        case inc:
        case dec: return {none, nz, true, true};
        case asl:
        case lsr: return {none, nz | c, true, true};
        case rol:
        case ror: return {c, nz | c, true, true};
        case anc:
        case asr: return {a, a | nz | c, true};
        case sbx: return {a | x, x | nz | c, true};
        case dcp: return {a, nz | c, true, true};
        case isb: return {a | c, a | Registers::flags, true, true};
        case inx:
        case dex: return {x, x | nz};
        case iny:
        case dey: return {y, y | nz};
        case tax: return {a, x | nz};
        case tay: return {a, y | nz};
        case txa: return {x, a | nz};
        case tya: return {y, a | nz};
        case clc:
        case sec: return {none, c};
        case pha: return {.reads = a, .is_pinned = true};
        case pla: return {.writes = a | nz, .is_pinned = true};
        case sed:
        case cld:
        case nop: return {.is_pinned = true};
        default: return {Registers::all, Registers::all, true, true, true};
    }
}

constexpr auto behaviours = [] {
    std::array<Behaviour, isa::mnemonic_count> table;
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = behaviour_of(static_cast<Mnemonic>(i));
    return table;
}();

Registers register_among(const Op& op, Mnemonic for_a, Mnemonic for_x, Mnemonic for_y) {
    if (op.is(for_a)) return Registers::a;
    if (op.is(for_x)) return Registers::x;
    return op.is(for_y) ? Registers::y : Registers::none;
}

}  // namespace

Op Op::as(Mnemonic other) const {
    Op op = *this;
    op.mnemonic = other;
    return op;
}

Registers Op::index_register() const {
    if (mode == Mode::zero_page_x || mode == Mode::absolute_x || mode == Mode::indirect_x) return Registers::x;
    return mode == Mode::zero_page_y || mode == Mode::absolute_y || mode == Mode::indirect_y ? Registers::y
                                                                                             : Registers::none;
}

Behaviour Op::behaviour() const {
    Behaviour result = behaviours[static_cast<std::size_t>(mnemonic)];
    if (mode != Mode::implied) {
        result.reads |= index_register();
    } else if (result.stores) {
        result = {.reads = result.reads | Registers::a,
                  .writes = result.writes | Registers::a,
                  .is_pinned = result.is_pinned};
    }
    return result;
}

Cells Op::cells_for(Range indexes) const {
    if (place == Place::cell) return Cells::only(key);
    if (place == Place::array && key + indexes.high <= 0xFF)
        return Cells::between(key + indexes.low, key + indexes.high);
    return place == Place::array || place == Place::anywhere ? Cells::all() : Cells();
}

bool Op::only_writes_registers() const {
    if (kind != Kind::machine || place == Place::hardware || place == Place::anywhere) return false;
    const Behaviour does = behaviour();
    return !does.stores && !does.is_pinned;
}

// WSYNC, RSYNC, the position resets and HMOVE.
bool Op::is_strobe() const {
    const bool is_timed = key == 0x02 || key == 0x03 || (key >= 0x10 && key <= 0x14) || key == 0x2A;
    return place == Place::hardware && is_timed && behaviour().stores;
}

int Op::cycles() const {
    const auto opcode = kind == Kind::machine ? isa::find_opcode(mnemonic, mode) : std::nullopt;
    return opcode ? opcode->cycles : 0;
}

RegisterMnemonics mnemonics_for(Registers one_register) {
    if (one_register == Registers::a) return {lda, sta, cmp};
    return one_register == Registers::x ? RegisterMnemonics{ldx, stx, cpx} : RegisterMnemonics{ldy, sty, cpy};
}

Registers loaded_register(const Op& op) { return register_among(op, lda, ldx, ldy); }
Registers stored_register(const Op& op) { return register_among(op, sta, stx, sty); }
Registers compared_register(const Op& op) { return register_among(op, cmp, cpx, cpy); }
bool is_transfer(const Op& op) { return op.is(tax) || op.is(tay) || op.is(txa) || op.is(tya); }

bool assigns_constant(std::span<const Op> ops) {
    if (ops.size() < 2 || !ops[0].is(lda) || ops[0].mode != Mode::immediate) return false;
    return ops[1].is(sta, Place::cell) || ops[1].is(sta, Place::hardware);
}

Registers flag_tested_by(Mnemonic branch) {
    if (branch == bcc || branch == bcs) return Registers::carry;
    return branch == bvc || branch == bvs ? Registers::overflow : Registers::zero_and_sign;
}

}  // namespace woodgrain::compiler::opt
