// Sums, masks and comparisons.
#include <algorithm>
#include <cstdlib>

#include "compiler/optimise/peephole/idioms.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// lda b : clc : adc a, with a in a register, is clc : adc b.
Found commute_operands(const Window& window) {
    const Op& load = window[0];
    if (!load.is(lda) || !is_repeatable(load) || window.known.holds(Registers::a, load)) return std::nullopt;
    const std::size_t at = sets_carry(window[1]) ? 2 : 1;
    const Op& use = window[at];
    const Registers holder = is_repeatable(use) ? window.known.holder_of(use) : Registers::none;
    if (holder == Registers::none) return std::nullopt;
    const bool tests_equality = use.is(cmp) && window.only_decides_branch(at, Registers::a) &&
                                (window.exit.condition == beq || window.exit.condition == bne);
    if (!use.is(adc) && !use.is(and_) && !use.is(ora) && !use.is(eor) && !tests_equality) return std::nullopt;
    std::vector<Op> ops;
    if (holder != Registers::a) {
        if (use.place == Place::number || window.known.holder_of(load) != Registers::none) return std::nullopt;
        ops.push_back(load.implied(holder == Registers::x ? txa : tya));
    }
    if (at == 2) ops.push_back(window[1]);
    ops.push_back(load.as(use.mnemonic));
    return replace(at + 1, std::move(ops));
}

// Adding 1 or 2 to a variable, or setting it to the next number.
Found step_in_place(const Window& window) {
    const Op& load = window[0];
    if (load.is(lda, Place::number) && window[1].is(sta, Place::cell) && window.may_clobber(1, Registers::a)) {
        const Range old = window.known.range_of(window[1]);
        const int step = (load.key - old.low) & 0xFF;
        if (old.is_known() && (step == 1 || step == 0xFF)) return replace(2, {window[1].as(step == 1 ? inc : dec)});
    }
    if (!load.is(lda) || !(load.place == Place::cell || load.place == Place::array) || !allows(inc, load) ||
        !window.known.is_binary())
        return std::nullopt;
    const auto sum = window.constant_sum_at(1);
    if (!sum || std::abs(sum->amount) > 2 || sum->amount == 0) return std::nullopt;
    const Op& store = window[sum->last + 1];
    if (!store.is(sta) || !store.has_operand_of(load) ||
        !window.may_clobber(sum->last + 1, Registers::a | carry_and_overflow))
        return std::nullopt;
    return replace(sum->last + 2, std::vector<Op>(static_cast<std::size_t>(std::abs(sum->amount)),
                                                  store.as(sum->amount > 0 ? inc : dec)));
}

// Setting bit 0 where it is known to be clear is adding 1, and the other way round.
Found toggle_low_bit(const Window& window) {
    const Op& mask = window[0];
    const Op& store = window[1];
    if (mask.place != Place::number || !store.is(sta, Place::cell) || !window.known.holds(Registers::a, store) ||
        !window.may_clobber(1, Registers::a))
        return std::nullopt;
    const Range low_bit = window.known.value_of(store).bits.flag(1);
    if (mask.is(ora) && mask.key == 0x01 && low_bit.is(0)) return replace(2, {store.as(inc)});
    return mask.is(and_) && mask.key == 0xFE && low_bit.is(1) ? replace(2, {store.as(dec)}) : std::nullopt;
}

// adc adds the carry too, and sbc takes away its opposite. So where the carry is known to be set, clc : adc #n is
// adc #n-1, and where it is known to be clear, sec : sbc #n is sbc #n-1. The carry comes out the same.
Found absorb_carry(const Window& window) {
    const bool is_wrong =
        window[0].is(clc) ? window.known.carry().is(1) : window[0].is(sec) && window.known.carry().is(0);
    const Op& sum = window[1];
    if (!is_wrong || !sum.is(window[0].is(clc) ? adc : sbc, Place::number) || sum.key == 0) return std::nullopt;
    if (!window.known.is_binary() || !window.may_clobber(1, Registers::overflow)) return std::nullopt;
    return replace(2, {sum.with_number(sum.mnemonic, sum.key - 1)});
}

// Two masks in a row are one.
Found join_masks(const Window& window) {
    const Op& first = window[0];
    const Op& second = window[1];
    if (first.place != Place::number || !second.is(first.mnemonic, Place::number)) return std::nullopt;
    if (first.is(and_)) return replace(2, {first.with_number(and_, first.key & second.key)});
    if (first.is(ora)) return replace(2, {first.with_number(ora, first.key | second.key)});
    return first.is(eor) ? replace(2, {first.with_number(eor, first.key ^ second.key)}) : std::nullopt;
}

// Whether the next thing to happen to the register, in this block or the one that it jumps to, is that load.
bool is_loaded_next(const Window& window, Registers index, const Op& cell) {
    const auto sets_it = [&](const Op& op) {
        return op.kind != Op::Kind::machine || overlap(op.behaviour().writes, index);
    };
    std::span<const Op> ops = window.ops;
    if (std::none_of(ops.begin(), ops.end(), sets_it) && window.exit.kind == ExitKind::jump)
        ops = window.graph.ops(window.exit.next);
    const auto load = std::find_if(ops.begin(), ops.end(), sets_it);
    return load != ops.end() && load->does_the_same_as(cell.as(mnemonics_for(index).load));
}

// inc v, with v in X and soon wanted there again, is inx : stx v.
Found step_index(const Window& window) {
    const Op& step = window[0];
    if (!step.is(inc, Place::cell) && !step.is(dec, Place::cell)) return std::nullopt;
    const Registers index = window.known.holds(Registers::x, step) ? Registers::x : Registers::y;
    const bool is_loaded_at_once = window[1].does_the_same_as(step.as(mnemonics_for(index).load));
    if (!window.known.holds(index, step) ||
        !(is_loaded_at_once || (window.may_clobber(0, index) && is_loaded_next(window, index, step))))
        return std::nullopt;
    const Mnemonic in_register = index == Registers::x ? (step.is(inc) ? inx : dex) : (step.is(inc) ? iny : dey);
    return replace(is_loaded_at_once ? 2 : 1, {step.implied(in_register), step.as(mnemonics_for(index).store)});
}

// lda b : cmp a, with a in A, asks whether A is greater than b. clc : sbc b works out A - b - 1, which leaves the carry
// set just then. If A is known to be at least b already, it is enough to ask whether they differ.
Found swap_comparison(const Window& window) {
    const Op& load = window[0];
    if (!load.is(lda) || !window[1].is(cmp) || !window.only_decides_branch(1, Registers::a) ||
        flag_tested_by(window.exit.condition) != Registers::carry)
        return std::nullopt;
    if (!is_repeatable(load) || !window.known.holds(Registers::a, window[1]) || !window.known.is_binary())
        return std::nullopt;
    if (window.known.has_compared(Registers::a, load) && window.known.carry().is(1)) {
        window.exit.condition = window.exit.condition == bcc ? bne : beq;
        return replace(2, {load.as(cmp)});
    }
    window.exit.condition = ir::opposite(window.exit.condition);
    return replace(2, {load.implied(clc), load.as(sbc)});
}

// To keep v within a limit, load the limit and compare it with v: it is then at hand for the store.
Found compare_from_limit(const Window& window) {
    const Op& load = window[0];
    const Op& test = window[1];
    if (!load.is(lda) || !test.is(cmp) || !is_repeatable(load) || !is_repeatable(test) ||
        !window.only_decides_branch(1, Registers::a) || flag_tested_by(window.exit.condition) != Registers::carry ||
        window.known.holder_of(load) != Registers::none)
        return std::nullopt;
    for (const auto& [way, other] :
         {std::pair(window.exit.taken, window.exit.next), std::pair(window.exit.next, window.exit.taken)}) {
        const std::vector<Op>& ops = window.graph.ops(way);
        if (ops.empty() || !ops[0].is(lda) || ops[0].mode != test.mode) continue;
        const bool asks_the_same =
            ops[0].place == Place::number && test.place == Place::number && ops[0].key + 1 == test.key;
        // Otherwise the answer changes where the two are equal, and there the store changes nothing.
        const bool only_copies = ops.size() == 2 && ops[0].has_operand_of(test) &&
                                 ops[1].does_the_same_as(load.as(sta)) &&
                                 window.graph[way].exit.kind == ExitKind::jump && window.graph[way].exit.next == other;
        if (!asks_the_same && !only_copies) continue;
        window.exit.condition = ir::opposite(window.exit.condition);
        return replace(2, {asks_the_same ? test.with_number(lda, ops[0].key) : test.as(lda), load.as(cmp)});
    }
    return std::nullopt;
}

}  // namespace

std::optional<ConstantSum> Window::constant_sum_at(std::size_t i) const {
    const Range carry = sets_carry((*this)[i]) ? Range::only((*this)[i].is(sec) ? 1 : 0) : known.carry();
    const std::size_t last = sets_carry((*this)[i]) ? i + 1 : i;
    const Op& sum = (*this)[last];
    if ((!sum.is(adc) && !sum.is(sbc)) || sum.place != Place::number || !carry.is_known() || !known.is_binary())
        return std::nullopt;
    // sbc takes away one more unless the carry is set.
    const int amount = sum.is(adc) ? sum.key + carry.low : carry.low - 1 - sum.key;
    return ConstantSum{.last = last, .amount = ((amount + 0x80) & 0xFF) - 0x80};
}

std::vector<Idiom> arithmetic_idioms() {
    return {
        {"commute_operands", commute_operands}, {"step_in_place", step_in_place},
        {"toggle_low_bit", toggle_low_bit},     {"step_index", step_index},
        {"absorb_carry", absorb_carry},         {"join_masks", join_masks},
        {"swap_comparison", swap_comparison},   {"compare_from_limit", compare_from_limit},
    };
}

}  // namespace woodgrain::compiler::opt
