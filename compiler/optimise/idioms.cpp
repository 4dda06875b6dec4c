#include "compiler/optimise/idioms.h"

#include <algorithm>

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

using Found = std::optional<Replacement>;

constexpr Parts nz = Parts::zero_and_sign;

Found replace(std::size_t count, std::vector<Op> ops) { return Replacement{count, std::move(ops)}; }

bool is_variable(const Op& op) { return op.place == Place::cell || op.place == Place::array; }

bool is_repeatable(const Op& op) { return op.place != Place::none && op.only_writes_parts(); }

bool allows(Mnemonic mnemonic, const Op& operand) { return isa::find_opcode(mnemonic, operand.mode).has_value(); }

bool is_shift(const Op& op) { return op.is(asl, Place::none) || op.is(lsr, Place::none); }

bool sets_carry(const Op& op) { return op.is(clc) || op.is(sec); }

// Whatever it would change has that value already, or is not needed.
Found drop_needless(const Site& site) {
    const Op& op = site[0];
    if (op.only_writes_parts() && site.may_spoil(0, site.known.changed_by(op))) return replace(1, {});
    const Parts stored = stored_register(op);
    if (stored != Parts::none && op.place == Place::cell && site.known.holds(stored, op)) return replace(1, {});
    return std::nullopt;
}

// lda b : clc : adc a, with a in A, is clc : adc b.
Found turn_round(const Site& site) {
    if (!site[0].is(lda) || !is_repeatable(site[0]) || site.known.holds(Parts::a, site[0])) return std::nullopt;
    const std::size_t at = sets_carry(site[1]) ? 2 : 1;
    const Op& use = site[at];
    if (!is_repeatable(use) || !site.known.holds(Parts::a, use)) return std::nullopt;
    const bool tests_equality = use.is(cmp) && site.only_decides_branch(at, Parts::a) &&
                                (site.exit.condition == beq || site.exit.condition == bne);
    if (!use.is(adc) && !use.is(and_) && !use.is(ora) && !use.is(eor) && !tests_equality) return std::nullopt;
    return at == 2 ? replace(3, {site[1], site[0].as(use.mnemonic)}) : replace(2, {site[0].as(use.mnemonic)});
}

// Stores and compares a value from the index register that has it, instead of loading A.
Found use_index_register(const Site& site) {
    constexpr std::size_t longest_run = 8;
    if (!site[0].is(lda) && !site[0].is(txa) && !site[0].is(tya)) return std::nullopt;
    const auto has_it = [&](Parts one) {
        return site[0].is(lda) ? site.known.holds(one, site[0]) : site[0].behaviour().reads == one;
    };
    const Parts source = has_it(Parts::x) ? Parts::x : Parts::y;
    if (!has_it(source) || !site.may_spoil(0, nz)) return std::nullopt;
    std::vector<Op> ops;
    for (std::size_t i = 1; i < longest_run && (site[i].is(sta) || site[i].is(cmp)); ++i) {
        const Mnemonic mnemonic = site[i].is(sta) ? mnemonics_for(source).store : mnemonics_for(source).compare;
        if (!allows(mnemonic, site[i])) break;
        ops.push_back(site[i].as(mnemonic));
        if (site.may_spoil(i, Parts::a)) return replace(i + 1, std::move(ops));
    }
    return std::nullopt;
}

// lda v : tax, and the like.
Found load_directly(const Site& site) {
    const Op& load = site[0];
    if (load.is(lda) && (site[1].is(tax) || site[1].is(tay)) && site.may_spoil(1, Parts::a)) {
        const Mnemonic direct = site[1].is(tax) ? ldx : ldy;
        if (allows(direct, load)) return replace(2, {load.as(direct)});
    }
    const bool is_loaded_again = is_repeatable(load) && site[1].has_operand_of(load);
    const bool fills_both = (load.is(lda) && (site[1].is(tax) || (site[1].is(ldx) && is_loaded_again))) ||
                            (load.is(ldx) && (site[1].is(txa) || (site[1].is(lda) && is_loaded_again)));
    if (fills_both && load.place == Place::cell && !site.known.holds(Parts::a, load) &&
        !site.known.holds(Parts::x, load))
        return replace(2, {load.as(lax)});
    return std::nullopt;
}

// Adding 1 or 2 to a variable, or setting it to the next number.
Found step_in_place(const Site& site) {
    const Op& load = site[0];
    if (load.is(lda, Place::number) && site[1].is(sta, Place::cell) && site.may_spoil(1, Parts::a)) {
        const Range old = site.known.range_of(site[1]);
        const int step = (load.key - old.low) & 0xFF;
        if (old.is_known() && (step == 1 || step == 0xFF)) return replace(2, {site[1].as(step == 1 ? inc : dec)});
    }
    if (!load.is(lda) || !is_variable(load) || !allows(inc, load) || !site.known.is_binary()) return std::nullopt;
    const std::size_t at = sets_carry(site[1]) ? 2 : 1;
    const Range carry = at == 2 ? Range::only(site[1].is(sec) ? 1 : 0) : site.known.carry();
    const Op& sum = site[at];
    const Op& store = site[at + 1];
    const bool is_sum = (sum.is(adc) || sum.is(sbc)) && sum.place == Place::number && carry.is_known();
    if (!is_sum || !store.is(sta) || !store.has_operand_of(load) ||
        !site.may_spoil(at + 1, Parts::a | Parts::carry | Parts::overflow))
        return std::nullopt;
    const int step = sum.is(adc) ? sum.key + carry.low : carry.low - 1 - sum.key;
    if (std::abs(step) != 1 && std::abs(step) != 2) return std::nullopt;
    return replace(at + 2, std::vector<Op>(static_cast<std::size_t>(std::abs(step)), store.as(step > 0 ? inc : dec)));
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

// dec v : lda v : cmp #n is lda #n : dcp v, and inc has isb. Both subtract the other way round.
Found step_and_compare(const Site& site) {
    const Op& step = site[0];
    const Op& test = site[2];
    if ((!step.is(inc) && !step.is(dec)) || step.place != Place::cell || !site[1].is(lda) ||
        !site[1].has_operand_of(step))
        return std::nullopt;
    if (!test.is(cmp, Place::number) || !site.only_decides_branch(2, Parts::a) || !site.known.is_binary())
        return std::nullopt;
    const Mnemonic condition = site.exit.condition;
    const bool tests_order = condition == bcc || condition == bcs;
    if ((!tests_order && condition != beq && condition != bne) || (tests_order && test.key == 0)) return std::nullopt;
    const bool borrows = step.is(inc) && site.known.carry().is(0) && (tests_order || test.key != 0xFF);
    std::vector<Op> ops{test.with_number(lda, test.key - (tests_order ? 1 : 0) + (borrows ? 1 : 0))};
    if (step.is(inc) && !borrows) ops.push_back(step.implied(sec));
    ops.push_back(step.as(step.is(inc) ? isb : dcp));
    if (tests_order) site.exit.condition = ir::opposite(condition);
    return replace(3, std::move(ops));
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

std::optional<Replacement> find_idiom(const Site& site) {
    for (const auto idiom :
         {drop_needless, turn_round, use_index_register, load_directly, step_in_place, count_in_register, absorb_carry,
          join_masks, step_and_compare, load_from_register, use_constant}) {
        if (Found found = idiom(site)) return found;
    }
    return std::nullopt;
}

}  // namespace woodgrain::compiler::opt
