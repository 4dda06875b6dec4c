#include "compiler/optimise/idioms.h"

#include <algorithm>

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

bool is_shift(const Op& op) { return op.is(asl, Place::none) || op.is(lsr, Place::none); }

// Whatever it would change has that value already, or is not needed.
Found drop_needless(const Site& site) {
    const Op& op = site[0];
    if (op.only_writes_parts() && site.may_spoil(0, site.known.changed_by(op))) return replace(1, {});
    if (op.is(sed) && site.known.is_decimal()) return replace(1, {});
    const Parts stored = stored_register(op);
    if (stored == Parts::none || op.place != Place::cell) return std::nullopt;
    // The store that starts a counter is what ties it to X, even if it has that value already.
    const bool is_there = stored == Parts::a ? site.known.holds(stored, op) : site.known.cells_in(stored).has(op.key);
    return is_there ? replace(1, {}) : std::nullopt;
}

// Stores and compares a value from the index register that has it, instead of from A.
Found use_index_register(const Site& site) {
    if (!site[0].is(lda) && !site[0].is(txa) && !site[0].is(tya)) return std::nullopt;
    const auto has_it = [&](Parts one) {
        return site[0].is(lda) ? site.known.holds(one, site[0]) : site[0].behaviour().reads == one;
    };
    const Parts source = has_it(Parts::x) ? Parts::x : Parts::y;
    if (!has_it(source) || !site.may_spoil(0, nz)) return std::nullopt;
    const std::vector<Op> ops = site.uses_of_a_from(1, source);
    return ops.empty() ? std::nullopt : replace(ops.size() + 1, ops);
}

// lda v : tax, and the like.
Found load_directly(const Site& site) {
    const Op& load = site[0];
    if (load.is(lda) && (site[1].is(tax) || site[1].is(tay)) && allows(site[1].is(tax) ? ldx : ldy, load)) {
        const Parts index = site[1].is(tax) ? Parts::x : Parts::y;
        std::vector<Op> ops = site.may_spoil(1, Parts::a) ? std::vector<Op>() : site.uses_of_a_from(2, index);
        ops.insert(ops.begin(), load.as(mnemonics_for(index).load));
        if (site.may_spoil(ops.size(), Parts::a)) return replace(ops.size() + 1, ops);
    }
    const bool is_loaded_again = is_repeatable(load) && site[1].has_operand_of(load);
    const bool fills_both = (load.is(lda) && (site[1].is(tax) || (site[1].is(ldx) && is_loaded_again))) ||
                            (load.is(ldx) && (site[1].is(txa) || (site[1].is(lda) && is_loaded_again)));
    if (fills_both && load.place == Place::cell && !site.known.holds(Parts::a, load) &&
        !site.known.holds(Parts::x, load))
        return replace(2, {load.as(lax)});
    return std::nullopt;
}

// An index that is in A is copied before A is loaded.
Found copy_index_first(const Site& site) {
    const Op& load = site[0];
    const Parts index = loaded_register(site[1]);
    if (!load.is(lda) || !overlap(index, Parts::x | Parts::y) || load.index_register() == index ||
        site[1].place != Place::cell || !site.known.holds(Parts::a, site[1]) || site.known.holds(index, site[1]) ||
        !site.may_spoil(1, nz))
        return std::nullopt;
    return replace(2, {site[1].implied(index == Parts::x ? tax : tay), load});
}

// A load that one byte can do.
Found load_from_register(const Site& site) {
    const Op& load = site[0];
    const Parts target = loaded_register(load);
    if (target == Parts::none) return std::nullopt;
    if (target != Parts::a && site.known.holds(Parts::a, load))
        return replace(1, {load.implied(target == Parts::x ? tax : tay)});
    if (target == Parts::a && site.known.holds(Parts::x, load)) return replace(1, {load.implied(txa)});
    if (target == Parts::a && site.known.holds(Parts::y, load)) return replace(1, {load.implied(tya)});
    const Range old = site.known.range_of(target);
    if (load.place != Place::number || !old.is_known()) return std::nullopt;
    if (target == Parts::a) {
        if (!site.may_spoil(0, Parts::carry) || is_shift(site[1])) return std::nullopt;
        if (load.key == (old.low * 2 & 0xFF)) return replace(1, {load.implied(asl)});
        return load.key == old.low / 2 ? replace(1, {load.implied(lsr)}) : std::nullopt;
    }
    if (load.key == ((old.low + 1) & 0xFF)) return replace(1, {load.implied(target == Parts::x ? inx : iny)});
    return load.key == ((old.low - 1) & 0xFF) ? replace(1, {load.implied(target == Parts::x ? dex : dey)})
                                              : std::nullopt;
}

// A result, an operand or an index whose value is known.
Found use_constant(const Site& site) {
    const Op& op = site[0];
    const bool is_sum = op.is(adc) || op.is(sbc);
    const bool is_calculated = is_sum || op.is(and_) || op.is(ora) || op.is(eor) || (is_shift(op) && is_shift(site[1]));
    if (is_calculated && op.only_writes_parts() && site.known.result_of(op).is_known() &&
        site.may_spoil(0, op.behaviour().writes - Parts::a - nz)) {
        return replace(1, {op.with_number(lda, site.known.result_of(op).low)});
    }
    if (op.place == Place::cell && site.known.range_of(op).is_known() && op.only_writes_parts() &&
        isa::find_opcode(op.mnemonic, Mode::immediate)) {
        return replace(1, {op.with_number(op.mnemonic, site.known.range_of(op).low)});
    }
    const bool is_indexed = (op.place == Place::array || op.place == Place::rom) && op.index_register() != Parts::none;
    if (!is_indexed || !op.index.is_known() || (op.place == Place::array && op.key + op.index.low > last_cell))
        return std::nullopt;
    return replace(1, {site.graph.element_of(op, op.index.low)});
}

}  // namespace

const Op& Site::operator[](std::size_t i) const {
    static const Op nothing;
    return i < ops.size() ? ops[i] : nothing;
}

bool Site::only_decides_branch(std::size_t i, Parts registers) const {
    return i + 1 == ops.size() && exit.kind == ExitKind::branch && includes(free_after_exit, registers | Parts::flags);
}

std::vector<Op> Site::uses_of_a_from(std::size_t first, Parts index_register) const {
    constexpr std::size_t longest_run = 8;
    const RegisterMnemonics instead = mnemonics_for(index_register);
    std::vector<Op> uses;
    for (std::size_t i = first; i < first + longest_run && ((*this)[i].is(sta) || (*this)[i].is(cmp)); ++i) {
        uses.push_back(ops[i].as(ops[i].is(sta) ? instead.store : instead.compare));
        if (!allows(uses.back().mnemonic, ops[i]) || ops[i].index_register() != Parts::none) break;
        if (may_spoil(i, Parts::a)) return uses;
    }
    return {};
}

Found find_idiom(const Site& site) {
    return first_of(site, {drop_needless, use_index_register, load_directly, copy_index_first, find_arithmetic_idiom,
                           load_from_register, use_constant});
}

}  // namespace woodgrain::compiler::opt
