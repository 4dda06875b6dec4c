// Idioms that hide what the code does from the others, and so come last. Most use undocumented instructions that
// are stable on every 6507.
#include <algorithm>
#include <cstdlib>

#include "compiler/optimise/peephole/idioms.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// dec v : lda v : cmp #n is lda #n : dcp v, and inc has isb. Both work out n - v, so v >= n becomes "n - 1 >= v is
// false". Unlike dcp, isb takes away one more when the carry is clear: it needs a sec, or else a number one higher.
Found step_and_compare(const Window& window) {
    const Op& step = window[0];
    const Op& test = window[2];
    if ((!step.is(inc) && !step.is(dec)) || step.place != Place::cell || !window[1].is(lda) ||
        !window[1].has_operand_of(step))
        return std::nullopt;
    if (!test.is(cmp, Place::number) || !window.only_decides_branch(2, Registers::a) || !window.known.is_binary())
        return std::nullopt;
    const Mnemonic condition = window.exit.condition;
    const bool tests_order = condition == bcc || condition == bcs;
    if ((!tests_order && condition != beq && condition != bne) || (tests_order && test.key == 0)) return std::nullopt;
    const bool borrows = step.is(inc) && window.known.carry().is(0) && (tests_order || test.key != 0xFF);
    std::vector<Op> ops{test.with_number(lda, test.key - (tests_order ? 1 : 0) + (borrows ? 1 : 0))};
    if (step.is(inc) && !borrows) ops.push_back(step.implied(sec));
    ops.push_back(step.as(step.is(inc) ? isb : dcp));
    if (tests_order) window.exit.condition = ir::opposite(condition);
    return replace(3, std::move(ops));
}

// lax v : sbx #n subtracts in X with no need to set the carry, and inx adds 1.
Found add_in_x(const Window& window) {
    const Op& load = window[0];
    const auto sum = load.is(lda, Place::cell) && sets_carry(window[1]) ? window.constant_sum_at(1) : std::nullopt;
    if (!sum || window.known.carry().is_known() || !window.may_clobber(sum->last, Registers::x | carry_and_overflow))
        return std::nullopt;
    const bool is_one = std::abs(sum->amount) == 1;
    std::vector<Op> ops{load.as(is_one ? ldx : lax),
                        is_one ? load.implied(sum->amount > 0 ? inx : dex) : load.with_number(sbx, -sum->amount)};
    const std::vector<Op> uses = window.uses_of_a_from(sum->last + 1, Registers::x);
    if (uses.empty() && !is_one) return std::nullopt;
    if (uses.empty()) ops.push_back(load.implied(txa));
    ops.insert(ops.end(), uses.begin(), uses.end());
    return replace(sum->last + 1 + uses.size(), std::move(ops));
}

// asr masks and halves, and anc masks and copies bit 7 to the carry.
Found mask_and_shift(const Window& window) {
    const Op& op = window[0];
    if (op.is(and_, Place::number)) {
        if (window[1].is(lsr, Place::none)) return replace(2, {op.as(asr)});
        if (window[1].is(clc) && op.key < 0x80 && !window.known.carry().is(0)) return replace(2, {op.as(anc)});
    } else if (op.is(lsr, Place::none)) {
        if (window[1].is(clc)) return replace(2, {op.with_number(asr, 0xFE)});
        const bool clears_carry = window[2].is(clc);
        if (window[1].is(and_, Place::number) && window.may_clobber(1, Registers::carry))
            return replace(clears_carry ? 3 : 2, {op.with_number(asr, window[1].key * 2)});
    }
    return std::nullopt;
}

// Tests for 1 and for 255 count to zero, and one for less than 2 halves.
Found test_by_stepping(const Window& window) {
    const bool is_loaded = window[0].is(lda, Place::cell) && window[1].is(cmp, Place::number);
    const Op& test = window[is_loaded ? 1 : 0];
    const Registers tested = compared_register(test);
    if (tested == Registers::none || test.place != Place::number) return std::nullopt;
    Mnemonic& condition = window.exit.condition;
    if (!is_loaded && tested == Registers::a && test.key == 2 && window.only_decides_branch(0, Registers::a) &&
        flag_tested_by(condition) == Registers::carry) {
        condition = condition == bcc ? beq : bne;
        return replace(1, {test.implied(lsr)});
    }
    if ((condition != beq && condition != bne) || (test.key != 1 && test.key != 0xFF)) return std::nullopt;
    const auto step_in = [&](Registers index) {
        return test.implied(index == Registers::x ? (test.key == 1 ? dex : inx) : (test.key == 1 ? dey : iny));
    };
    for (const Registers index : {Registers::y, Registers::x}) {
        if (tested == index && window.only_decides_branch(0, index)) return replace(1, {step_in(index)});
        if (is_loaded && window.only_decides_branch(1, Registers::a | index))
            return replace(2, {window[0].as(mnemonics_for(index).load), step_in(index)});
    }
    return std::nullopt;
}

// Two shifts clear the bit at either end of a variable, for two cycles more.
Found clear_end_bit(const Window& window) {
    const Op& load = window[0];
    const bool masks_itself = load.is(lda, Place::cell) && window[1].is(and_, Place::number) && window[2].is(sta) &&
                              window[2].has_operand_of(load);
    if (!masks_itself || window.spare_cycles < 2 || !window.may_clobber(2, Registers::a | Registers::carry))
        return std::nullopt;
    if (window[1].key == 0xFE) return replace(3, {load.as(lsr), load.as(asl)});
    return window[1].key == 0x7F ? replace(3, {load.as(asl), load.as(lsr)}) : std::nullopt;
}

// eor compares too, and leaves the 0 that the way for a match is about to load.
Found compare_by_eor(const Window& window) {
    const Mnemonic condition = window.exit.condition;
    if (!window[0].is(cmp) || !window.only_decides_branch(0, Registers::a) || (condition != beq && condition != bne))
        return std::nullopt;
    const std::vector<Op>& ops = window.graph.ops(condition == beq ? window.exit.taken : window.exit.next);
    const auto load = std::find_if(ops.begin(), ops.end(), [](const Op& op) { return !op.is(inc) && !op.is(dec); });
    return load != ops.end() && load->is(lda, Place::number) && load->key == 0 ? replace(1, {window[0].as(eor)})
                                                                               : std::nullopt;
}

// sax stores X under a mask.
Found store_masked(const Window& window) {
    const bool copies_x = window[0].is(txa) || (window[0].is(lda) && window.known.holds(Registers::x, window[0]));
    if (!copies_x || !window[1].is(and_) || !window[2].is(sta, Place::cell) ||
        !window.may_clobber(2, Registers::a | nz))
        return std::nullopt;
    return replace(3, {window[1].as(lda), window[2].as(sax)});
}

}  // namespace

std::vector<Idiom> final_idioms() {
    return {
        {"step_and_compare", step_and_compare},
        {"test_by_stepping", test_by_stepping},
        {"add_in_x", add_in_x},
        {"mask_and_shift", mask_and_shift},
        {"compare_by_eor", compare_by_eor},
        {"clear_end_bit", clear_end_bit},
        {"store_masked", store_masked},
    };
}

}  // namespace woodgrain::compiler::opt
