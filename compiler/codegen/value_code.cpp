// Values are worked out in A. A second one waits in a scratch byte, or on the stack while that is in use.
#include "compiler/codegen/value_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/arithmetic_code.h"
#include "compiler/codegen/context.h"
#include "compiler/codegen/pair_code.h"
#include "compiler/codegen/pair_routines.h"
#include "compiler/codegen/points_code.h"
#include "compiler/sema/shown_colour.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

bool is_console_ram(const Value& place) { return !place.operand.value || (*place.operand.value & 0x1280) == 0x0080; }

}  // namespace

ValueCode::ValueCode(Context& context) : context_(context), out_(context.out) {}

Argument ValueCode::argument_for(const Value& simple) {
    if (simple.kind == Value::Kind::constant) return immediate(simple.operand);
    if (simple.kind == Value::Kind::load) return at(simple.operand);
    load_x(simple.parts[0]);
    if (!simple.helper) return at_x(simple.operand);
    const Helper& helper = *simple.helper;
    return at_x(out_.add_lookup_table(helper.name, helper.table).plus(helper.offset));
}

bool ValueCode::uses_scratch(const Value& value) {
    return value.contains([](const Value& part) {
        if (part.kind == Value::Kind::call || part.kind == Value::Kind::playfield_test ||
            part.kind == Value::Kind::virtual_collision || part.kind == Value::Kind::signed_division ||
            part.kind == Value::Kind::pair_arithmetic || part.kind == Value::Kind::pair_comparison ||
            part.kind == Value::Kind::score_order || part.kind == Value::Kind::routine)
            return true;
        if (part.kind != Value::Kind::arithmetic && part.kind != Value::Kind::comparison) return false;
        if (is_scaling(part.op)) return !is_shift(part);
        if (part.kind == Value::Kind::comparison) return true;
        const Value& right = part.parts[1];
        const bool is_swapped =
            part.parts[0].is_plain() && !part.has_effects() && !part.is_decimal && right.kind != Value::Kind::bit_mask;
        return !right.is_simple() && !is_swapped;
    });
}

bool ValueCode::are_independent(const Value& a, const Value& b) const {
    const auto may_disturb = [&](const Value& actor, const Value& other) {
        if (other.kind == Value::Kind::constant || !actor.has_effects()) return false;
        const bool only_steps_rand = !actor.contains([](const Value& part) {
            return part.parts.empty() ? part.kind != Value::Kind::random && part.has_effects()
                                      : part.kind != Value::Kind::arithmetic || part.op == Operator::wide_multiply ||
                                            part.op == Operator::wide_divide;
        });
        if (!only_steps_rand || other.has_effects()) return true;
        const Symbol* second_byte = context_.checked.symbols.find("rand16");
        return other.contains([&](const Value& part) {
            return part.kind == Value::Kind::load && (part.operand == context_.address("rand") ||
                                                      (second_byte != nullptr && part.operand == second_byte->operand));
        });
    };
    return !may_disturb(a, b) && !may_disturb(b, a);
}

Argument ValueCode::load_pair(const Value& left, const Value& right) {
    if (right.is_simple()) {
        load_a(left);
        return argument_for(right);
    }
    if (right.kind == Value::Kind::bit_mask && left.is_plain() && are_independent(left, right)) {
        Argument mask = bit_mask_argument(context_, right);
        load_a(left);
        return mask;
    }
    Argument scratch = at(out_.program().scratch[0]);
    if (!uses_scratch(left) && are_independent(left, right)) {
        load_a(right);
        out_.emit(sta, scratch);
        load_a(left);
    } else {
        load_a(left);
        out_.emit(pha);
        load_a(right);
        out_.emit(sta, scratch);
        out_.emit(pla);
    }
    return scratch;
}

void ValueCode::load_a(const Value& value) {
    switch (value.kind) {
        case Value::Kind::constant:
        case Value::Kind::load:
        case Value::Kind::indexed: return out_.emit(lda, argument_for(value));
        case Value::Kind::arithmetic: return load_arithmetic(value);
        case Value::Kind::signed_division: return load_signed_quotient(context_, value);
        case Value::Kind::high_byte:
        case Value::Kind::low_byte: return PairCode(context_).load_byte(value);
        case Value::Kind::score_order: return load_score_order(context_, value);
        case Value::Kind::bit_mask: return out_.emit(lda, bit_mask_argument(context_, value));
        case Value::Kind::choice: return load_choice(value);
        case Value::Kind::random: return step_rand(context_);
        case Value::Kind::stream: return load_from_stream(value.operand);
        case Value::Kind::call: return call_function(value);
        case Value::Kind::routine:
            load_arguments(value.parts);
            return out_.call(out_.routine(value.helper->name, [&] { value.helper->write_routine(context_); }));
        default: return load_choice(Value::as_number(value));
    }
}

void ValueCode::load_x(const Value& value) {
    if (value.is_plain()) return out_.emit(ldx, argument_for(value));
    load_a(value);
    out_.emit(tax);
}

void ValueCode::load_arithmetic(const Value& value) {
    if (is_scaling(value.op)) return load_scaled(context_, value);
    const Value& left = value.parts[0];
    const Value& right = value.parts[1];
    const bool is_swapped =
        left.is_simple() && !right.is_simple() && right.kind != Value::Kind::bit_mask && are_independent(left, right);
    if (is_swapped && value.is_arithmetic(Operator::subtract)) {
        // left - right is left + ~right + 1.
        load_a(right);
        out_.emit(eor, immediate(Operand::hex(0xFF)));
        out_.emit(sec);
        return out_.emit(adc, argument_for(left));
    }
    const Argument operand =
        is_swapped && value.op != Operator::subtract ? load_pair(right, left) : load_pair(left, right);
    if (value.is_decimal) out_.emit(sed);
    start_chain(out_, value.op, operand);
    if (value.is_decimal) out_.emit(cld);
}

void ValueCode::load_choice(const Value& value) {
    if (value.kind != Value::Kind::choice) return load_a(value);
    const Value& condition = value.parts[0];
    const ir::BlockId if_true = out_.new_block();
    const ir::BlockId done = out_.new_block();
    if (value.parts[2].known() == 0 && condition.is_arithmetic(Operator::bit_and)) {
        // A failed mask test leaves the 0 that is wanted.
        load_a(condition);
        out_.branch(bne, if_true, done);
    } else {
        const ir::BlockId if_false = out_.new_block();
        branch(condition, if_true, if_false);
        out_.place(if_false);
        load_a(value.parts[2]);
        out_.jump(done);
    }
    out_.place(if_true);
    load_a(value.parts[1]);
    out_.place(done);
}

void ValueCode::load_from_stream(const Operand& pointer) {
    out_.emit(ldy, immediate(0));
    out_.emit(lda, {isa::Mode::indirect_y, pointer});
    out_.emit(inc, at(pointer));
    if (context_.streams_fit_pages) return;
    const ir::BlockId done = out_.new_block();
    out_.branch(bne, done);
    out_.emit(inc, at(pointer.plus(1)));
    out_.place(done);
}

void ValueCode::call_function(const Value& call) {
    if (call.steps) {
        context_.lower_steps(*call.steps);
        if (!call.parts.empty()) load_a(call.parts[0]);
        return;
    }
    load_arguments(call.parts);
    const ir::BlockId entry = context_.function_block(call.function, false);
    const ir::BlockId body = context_.function_block(call.function, true);
    if (std::optional<int>& count = out_.program()[body].argument_count)
        count = std::max(*count, static_cast<int>(call.parts.size()));
    if (out_.program()[entry].bank == out_.bank()) return out_.call(entry);
    out_.emit(sta, at(context_.address("temp1")));
    out_.emit(sty, at(context_.address("temp2")));
    out_.call(body);
}

void ValueCode::load_arguments(std::span<const Value> values) {
    const auto home = [&](std::size_t index) { return context_.address(fmt::format("temp{}", index + 1)); };
    const auto is_overwritten = [&](const Value& part) {
        for (std::size_t i = 2; i < values.size(); ++i) {
            if (part.kind == Value::Kind::load && part.operand == home(i)) return true;
        }
        return false;
    };
    const auto load_y = [&](const Value& simple) { out_.emit(ldy, argument_for(simple)); };
    // What takes more than one instruction is worked out first, in order. The last stays in A, the others on the stack.
    std::vector<std::size_t> worked_out;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto later = values.subspan(i + 1);
        const bool can_wait = values[i].is_simple() && !values[i].contains(is_overwritten) &&
                              std::all_of(later.begin(), later.end(),
                                          [&](const Value& other) { return are_independent(values[i], other); });
        if (can_wait) continue;
        if (!worked_out.empty()) out_.emit(pha);
        load_a(values[i]);
        worked_out.push_back(i);
    }
    const auto waits = [&](std::size_t i) {
        return i < values.size() && std::find(worked_out.begin(), worked_out.end(), i) == worked_out.end();
    };
    for (std::size_t i = 2; i < values.size(); ++i) {
        if (!waits(i)) continue;
        load_y(values[i]);
        out_.emit(sty, at(home(i)));
    }
    for (auto i = worked_out.rbegin(); i != worked_out.rend(); ++i) {
        if (i != worked_out.rbegin()) out_.emit(pla);
        if (*i == 1) out_.emit(tay);
        if (*i > 1) out_.emit(sta, at(home(*i)));
    }
    if (waits(1)) load_y(values[1]);
    if (waits(0)) load_a(values[0]);
}

void ValueCode::step(const Value& place, bool is_up) { out_.emit(is_up ? inc : dec, argument_for(place)); }

void ValueCode::assign(const Value& place, const Value& value) {
    // Part of an index may have been folded into the address.
    const int address =
        place.operand.value.value_or(0) - (place.kind == Value::Kind::indexed ? place.operand.offset() : 0);
    if (context_.checked.converted_places.contains(address)) return store(place, shown_colour(context_.target, value));
    store(place, value);
}

void ValueCode::store(const Value& place, const Value& value) {
    const bool changes_itself =
        value.kind == Value::Kind::arithmetic && !value.is_decimal && value.parts[0] == place && !place.has_effects();
    if (changes_itself && is_console_ram(place)) {
        const int amount = value.parts[1].known().value_or(0);
        const bool is_sum = value.op == Operator::add || value.op == Operator::subtract;
        if (is_sum && (amount == 1 || amount == 0xFF)) return step(place, (value.op == Operator::add) == (amount == 1));
        if (amount == 2 && value.op == Operator::multiply) return out_.emit(asl, argument_for(place));
        if (amount == 2 && value.op == Operator::divide) return out_.emit(lsr, argument_for(place));
    }
    load_a(value);
    if (place.is_simple()) return out_.emit(sta, argument_for(place));
    out_.emit(pha);
    const Argument element = argument_for(place);
    out_.emit(pla);
    out_.emit(sta, element);
}

}  // namespace woodgrain::compiler
