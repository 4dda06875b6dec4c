#include "compiler/optimise/peephole/idioms.h"

#include <algorithm>
#include <iterator>

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

bool is_shift(const Op& op) { return op.is(asl, Place::none) || op.is(lsr, Place::none); }

// Whatever it would change has that value already, or is not needed.
Found drop_needless(const Window& window) {
    const Op& op = window[0];
    if (op.only_writes_registers() && window.may_clobber(0, window.known.changed_by(op))) return replace(1, {});
    if (op.is(sed) && window.known.is_decimal()) return replace(1, {});
    const Registers stored = stored_register(op);
    if (stored == Registers::none || op.place != Place::cell) return std::nullopt;
    // The store that starts a counter is what ties it to X, even if it has that value already.
    const bool is_there =
        stored == Registers::a ? window.known.holds(stored, op) : window.known.cells_in(stored).has(op.key);
    return is_there ? replace(1, {}) : std::nullopt;
}

// Stores and compares a value from the index register that has it, instead of from A.
Found use_index_register(const Window& window) {
    if (!window[0].is(lda) && !window[0].is(txa) && !window[0].is(tya)) return std::nullopt;
    const auto has_it = [&](Registers one) {
        return window[0].is(lda) ? window.known.holds(one, window[0]) : window[0].behaviour().reads == one;
    };
    const Registers source = has_it(Registers::x) ? Registers::x : Registers::y;
    if (!has_it(source) || !window.may_clobber(0, nz)) return std::nullopt;
    const std::vector<Op> ops = window.uses_of_a_from(1, source);
    return ops.empty() ? std::nullopt : replace(ops.size() + 1, ops);
}

// lda v : tax, and the like.
Found load_directly(const Window& window) {
    const Op& load = window[0];
    if (load.is(lda) && (window[1].is(tax) || window[1].is(tay)) && allows(window[1].is(tax) ? ldx : ldy, load)) {
        const Registers index = window[1].is(tax) ? Registers::x : Registers::y;
        std::vector<Op> ops = window.may_clobber(1, Registers::a) ? std::vector<Op>() : window.uses_of_a_from(2, index);
        ops.insert(ops.begin(), load.as(mnemonics_for(index).load));
        if (window.may_clobber(ops.size(), Registers::a)) return replace(ops.size() + 1, ops);
    }
    const bool is_loaded_again = is_repeatable(load) && window[1].has_operand_of(load);
    const bool fills_both = (load.is(lda) && (window[1].is(tax) || (window[1].is(ldx) && is_loaded_again))) ||
                            (load.is(ldx) && (window[1].is(txa) || (window[1].is(lda) && is_loaded_again)));
    if (fills_both && load.place == Place::cell && !window.known.holds(Registers::a, load) &&
        !window.known.holds(Registers::x, load))
        return replace(2, {load.as(lax)});
    return std::nullopt;
}

// A load that one byte can do.
Found load_from_register(const Window& window) {
    const Op& load = window[0];
    const Registers target = loaded_register(load);
    if (target == Registers::none) return std::nullopt;
    if (target != Registers::a && window.known.holds(Registers::a, load))
        return replace(1, {load.implied(target == Registers::x ? tax : tay)});
    if (target == Registers::a && window.known.holds(Registers::x, load)) return replace(1, {load.implied(txa)});
    if (target == Registers::a && window.known.holds(Registers::y, load)) return replace(1, {load.implied(tya)});
    const Range old = window.known.range_of(target);
    if (load.place != Place::number || !old.is_known()) return std::nullopt;
    if (target == Registers::a) {
        if (!window.may_clobber(0, Registers::carry) || is_shift(window[1])) return std::nullopt;
        if (load.key == (old.low * 2 & 0xFF)) return replace(1, {load.implied(asl)});
        return load.key == old.low / 2 ? replace(1, {load.implied(lsr)}) : std::nullopt;
    }
    if (load.key == ((old.low + 1) & 0xFF)) return replace(1, {load.implied(target == Registers::x ? inx : iny)});
    return load.key == ((old.low - 1) & 0xFF) ? replace(1, {load.implied(target == Registers::x ? dex : dey)})
                                              : std::nullopt;
}

// A result, an operand or an index whose value is known.
Found use_constant(const Window& window) {
    const Op& op = window[0];
    const bool is_sum = op.is(adc) || op.is(sbc);
    const bool is_calculated =
        is_sum || op.is(and_) || op.is(ora) || op.is(eor) || (is_shift(op) && is_shift(window[1]));
    if (is_calculated && op.only_writes_registers() && window.known.result_of(op).is_known() &&
        window.may_clobber(0, op.behaviour().writes - Registers::a - nz)) {
        return replace(1, {op.with_number(lda, window.known.result_of(op).low)});
    }
    if (op.place == Place::cell && window.known.range_of(op).is_known() && op.only_writes_registers() &&
        isa::find_opcode(op.mnemonic, Mode::immediate)) {
        return replace(1, {op.with_number(op.mnemonic, window.known.range_of(op).low)});
    }
    const bool is_indexed =
        (op.place == Place::array || op.place == Place::rom) && op.index_register() != Registers::none;
    if (!is_indexed || !op.index.is_known() || (op.place == Place::array && op.key + op.index.low > last_cell))
        return std::nullopt;
    return replace(1, {window.graph.element_of(op, op.index.low)});
}

}  // namespace

const Op& Window::operator[](std::size_t i) const {
    static const Op nothing;
    return i < ops.size() ? ops[i] : nothing;
}

bool Window::only_decides_branch(std::size_t i, Registers registers) const {
    return i + 1 == ops.size() && exit.kind == ExitKind::branch &&
           includes(free_after_exit, registers | Registers::flags);
}

std::vector<Op> Window::uses_of_a_from(std::size_t first, Registers index_register) const {
    constexpr std::size_t longest_run = 8;
    const RegisterMnemonics instead = mnemonics_for(index_register);
    std::vector<Op> uses;
    for (std::size_t i = first; i < first + longest_run && ((*this)[i].is(sta) || (*this)[i].is(cmp)); ++i) {
        uses.push_back(ops[i].as(ops[i].is(sta) ? instead.store : instead.compare));
        if (!allows(uses.back().mnemonic, ops[i]) || ops[i].index_register() != Registers::none) break;
        if (may_clobber(i, Registers::a)) return uses;
    }
    return {};
}

std::vector<Idiom> idioms_for(PeepholeLevel level) {
    std::vector<Idiom> idioms{
        {"drop_needless", drop_needless},
        {"use_index_register", use_index_register},
        {"load_directly", load_directly},
    };
    std::ranges::copy(arithmetic_idioms(), std::back_inserter(idioms));
    idioms.push_back({"load_from_register", load_from_register});
    idioms.push_back({"use_constant", use_constant});
    if (level == PeepholeLevel::last) std::ranges::copy(final_idioms(), std::back_inserter(idioms));
    return idioms;
}

}  // namespace woodgrain::compiler::opt
