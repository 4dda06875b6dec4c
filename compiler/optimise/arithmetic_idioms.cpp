// Sums, masks and comparisons.
#include <algorithm>
#include <cstdlib>

#include "compiler/optimise/idioms.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// lda b : clc : adc a, with a in a register, is clc : adc b.
Found turn_round(const Site& site) {
    const Op& load = site[0];
    if (!load.is(lda) || !is_repeatable(load) || site.known.holds(Parts::a, load)) return std::nullopt;
    const std::size_t at = sets_carry(site[1]) ? 2 : 1;
    const Op& use = site[at];
    const Parts holder = is_repeatable(use) ? site.known.holder_of(use) : Parts::none;
    if (holder == Parts::none) return std::nullopt;
    const bool tests_equality = use.is(cmp) && site.only_decides_branch(at, Parts::a) &&
                                (site.exit.condition == beq || site.exit.condition == bne);
    if (!use.is(adc) && !use.is(and_) && !use.is(ora) && !use.is(eor) && !tests_equality) return std::nullopt;
    std::vector<Op> ops;
    if (holder != Parts::a) {
        if (use.place == Place::number || site.known.holder_of(load) != Parts::none) return std::nullopt;
        ops.push_back(load.implied(holder == Parts::x ? txa : tya));
    }
    if (at == 2) ops.push_back(site[1]);
    ops.push_back(load.as(use.mnemonic));
    return replace(at + 1, std::move(ops));
}

// Adding 1 or 2 to a variable, or setting it to the next number.
Found step_in_place(const Site& site) {
    const Op& load = site[0];
    if (load.is(lda, Place::number) && site[1].is(sta, Place::cell) && site.may_spoil(1, Parts::a)) {
        const Range old = site.known.range_of(site[1]);
        const int step = (load.key - old.low) & 0xFF;
        if (old.is_known() && (step == 1 || step == 0xFF)) return replace(2, {site[1].as(step == 1 ? inc : dec)});
    }
    if (!load.is(lda) || !(load.place == Place::cell || load.place == Place::array) || !allows(inc, load) ||
        !site.known.is_binary())
        return std::nullopt;
    const auto sum = site.constant_sum_at(1);
    if (!sum || std::abs(sum->amount) > 2 || sum->amount == 0) return std::nullopt;
    const Op& store = site[sum->last + 1];
    if (!store.is(sta) || !store.has_operand_of(load) || !site.may_spoil(sum->last + 1, Parts::a | carry_and_overflow))
        return std::nullopt;
    return replace(sum->last + 2, std::vector<Op>(static_cast<std::size_t>(std::abs(sum->amount)),
                                                  store.as(sum->amount > 0 ? inc : dec)));
}

// Setting bit 0 where it is known to be clear is adding 1, and the other way round.
Found turn_low_bit(const Site& site) {
    const Op& mask = site[0];
    const Op& store = site[1];
    if (mask.place != Place::number || !store.is(sta, Place::cell) || !site.known.holds(Parts::a, store) ||
        !site.may_spoil(1, Parts::a))
        return std::nullopt;
    const Range low_bit = site.known.value_of(store).bits.flag(1);
    if (mask.is(ora) && mask.key == 0x01 && low_bit.is(0)) return replace(2, {store.as(inc)});
    return mask.is(and_) && mask.key == 0xFE && low_bit.is(1) ? replace(2, {store.as(dec)}) : std::nullopt;
}

// A loop's counter that is in X or Y is counted there.
Found count_in_register(const Site& site) {
    const Parts counter = compared_register(site[0]);
    if (counter != Parts::x && counter != Parts::y) return std::nullopt;
    const bool counts_up =
        site[0].place == Place::number && site[1].is(inc, Place::cell) && site.known.holds(counter, site[1]);
    if (!counts_up || site[0].key == 0xFF || site.known.range_of(counter).high == 0xFF ||
        !site.may_spoil(1, counter | nz))
        return std::nullopt;
    const RegisterMnemonics uses = mnemonics_for(counter);
    return replace(2, {site[1].implied(counter == Parts::x ? inx : iny), site[1].as(uses.store),
                       site[0].with_number(uses.compare, site[0].key + 1)});
}

// With the carry known to be the wrong way, the number makes up for it.
Found absorb_carry(const Site& site) {
    const bool is_wrong = site[0].is(clc) ? site.known.carry().is(1) : site[0].is(sec) && site.known.carry().is(0);
    const Op& sum = site[1];
    if (!is_wrong || !sum.is(site[0].is(clc) ? adc : sbc, Place::number) || sum.key == 0) return std::nullopt;
    if (!site.known.is_binary() || !site.may_spoil(1, Parts::overflow)) return std::nullopt;
    return replace(2, {sum.with_number(sum.mnemonic, sum.key - 1)});
}

// Two masks in a row are one.
Found join_masks(const Site& site) {
    const Op& first = site[0];
    const Op& second = site[1];
    if (first.place != Place::number || !second.is(first.mnemonic, Place::number)) return std::nullopt;
    if (first.is(and_)) return replace(2, {first.with_number(and_, first.key & second.key)});
    if (first.is(ora)) return replace(2, {first.with_number(ora, first.key | second.key)});
    return first.is(eor) ? replace(2, {first.with_number(eor, first.key ^ second.key)}) : std::nullopt;
}

// Whether the next thing to happen to the register, in this block or the one that it jumps to, is that load.
bool is_loaded_next(const Site& site, Parts index, const Op& cell) {
    const auto sets_it = [&](const Op& op) {
        return op.kind != Op::Kind::machine || overlap(op.behaviour().writes, index);
    };
    std::span<const Op> ops = site.ops;
    if (std::none_of(ops.begin(), ops.end(), sets_it) && site.exit.kind == ExitKind::jump)
        ops = site.graph.ops(site.exit.next);
    const auto load = std::find_if(ops.begin(), ops.end(), sets_it);
    return load != ops.end() && load->does_the_same_as(cell.as(mnemonics_for(index).load));
}

// inc v, with v in X and soon wanted there again, is inx : stx v.
Found step_index(const Site& site) {
    const Op& step = site[0];
    if (!step.is(inc, Place::cell) && !step.is(dec, Place::cell)) return std::nullopt;
    const Parts index = site.known.holds(Parts::x, step) ? Parts::x : Parts::y;
    const bool is_loaded_at_once = site[1].does_the_same_as(step.as(mnemonics_for(index).load));
    if (!site.known.holds(index, step) ||
        !(is_loaded_at_once || (site.may_spoil(0, index) && is_loaded_next(site, index, step))))
        return std::nullopt;
    const Mnemonic in_register = index == Parts::x ? (step.is(inc) ? inx : dex) : (step.is(inc) ? iny : dey);
    return replace(is_loaded_at_once ? 2 : 1, {step.implied(in_register), step.as(mnemonics_for(index).store)});
}

// Adding or taking 1 after another sum, or after doubling, is left to the carry.
Found add_one_by_carry(const Site& site) {
    const bool doubles = site[0].is(asl, Place::none);
    const bool adds = site[0].is(clc) && site[1].is(adc);
    const bool subtracts = site[0].is(sec) && site[1].is(sbc);
    const std::size_t at = doubles ? 1 : 2;
    const auto sum = (doubles || adds || subtracts) && sets_carry(site[at]) ? site.constant_sum_at(at) : std::nullopt;
    if (!sum || sum->amount != (subtracts ? -1 : 1) || !site.may_spoil(sum->last, carry_and_overflow))
        return std::nullopt;
    return replace(sum->last + 1, {site[0].implied(subtracts ? clc : sec), doubles ? site[0].implied(rol) : site[1]});
}

// A sum in which no bit can carry.
Found add_by_or(const Site& site) {
    const bool has_no_overlap = site[1].is(adc) && (site.known.value_of(Parts::a).bits.possible() &
                                                    site.known.value_of(site[1]).bits.possible()) == 0;
    if (!site[0].is(clc) || !has_no_overlap || !site.known.is_binary() || !site.may_spoil(1, carry_and_overflow))
        return std::nullopt;
    return replace(2, {site[1].as(ora)});
}

// lda b : cmp a, with a in A, asks whether A is greater than b.
Found compare_other_way(const Site& site) {
    const Op& load = site[0];
    if (!load.is(lda) || !site[1].is(cmp) || !site.only_decides_branch(1, Parts::a) ||
        flag_tested_by(site.exit.condition) != Parts::carry)
        return std::nullopt;
    if (!is_repeatable(load) || !site.known.holds(Parts::a, site[1]) || !site.known.is_binary()) return std::nullopt;
    if (site.known.has_compared(Parts::a, load) && site.known.carry().is(1)) {
        site.exit.condition = site.exit.condition == bcc ? bne : beq;
        return replace(2, {load.as(cmp)});
    }
    site.exit.condition = ir::opposite(site.exit.condition);
    return replace(2, {load.implied(clc), load.as(sbc)});
}

// To keep v within a limit, load the limit and compare it with v: it is then at hand for the store.
Found compare_from_limit(const Site& site) {
    const Op& load = site[0];
    const Op& test = site[1];
    if (!load.is(lda) || !test.is(cmp) || !is_repeatable(load) || !is_repeatable(test) ||
        !site.only_decides_branch(1, Parts::a) || flag_tested_by(site.exit.condition) != Parts::carry ||
        site.known.holder_of(load) != Parts::none)
        return std::nullopt;
    for (const auto& [way, other] :
         {std::pair(site.exit.taken, site.exit.next), std::pair(site.exit.next, site.exit.taken)}) {
        const std::vector<Op>& ops = site.graph.ops(way);
        if (ops.empty() || !ops[0].is(lda) || ops[0].mode != test.mode) continue;
        const bool asks_the_same =
            ops[0].place == Place::number && test.place == Place::number && ops[0].key + 1 == test.key;
        // Otherwise the answer changes where the two are equal, and there the store changes nothing.
        const bool only_copies = ops.size() == 2 && ops[0].has_operand_of(test) &&
                                 ops[1].does_the_same_as(load.as(sta)) && site.graph[way].exit.kind == ExitKind::jump &&
                                 site.graph[way].exit.next == other;
        if (!asks_the_same && !only_copies) continue;
        site.exit.condition = ir::opposite(site.exit.condition);
        return replace(2, {asks_the_same ? test.with_number(lda, ops[0].key) : test.as(lda), load.as(cmp)});
    }
    return std::nullopt;
}

}  // namespace

std::optional<ConstantSum> Site::constant_sum_at(std::size_t i) const {
    const Range carry = sets_carry((*this)[i]) ? Range::only((*this)[i].is(sec) ? 1 : 0) : known.carry();
    const std::size_t last = sets_carry((*this)[i]) ? i + 1 : i;
    const Op& sum = (*this)[last];
    if ((!sum.is(adc) && !sum.is(sbc)) || sum.place != Place::number || !carry.is_known() || !known.is_binary())
        return std::nullopt;
    const int amount = sum.is(adc) ? sum.key + carry.low : carry.low - 1 - sum.key;
    return ConstantSum{.last = last, .amount = ((amount + 0x80) & 0xFF) - 0x80};
}

Found find_arithmetic_idiom(const Site& site) {
    return first_of(site, {turn_round, step_in_place, turn_low_bit, count_in_register, step_index, add_one_by_carry,
                           absorb_carry, add_by_or, join_masks, compare_other_way, compare_from_limit});
}

}  // namespace woodgrain::compiler::opt
