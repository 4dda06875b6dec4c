#include "compiler/features/animation/actor_symbols.h"

#include <algorithm>

#include "compiler/features/animation/engine/properties.h"
#include "compiler/features/animation/sprite_places.h"

namespace woodgrain::compiler::animation {
namespace {

// Stands for the member's index, which has no address.
Value any_member() { return Value::load(Operand::external("member")); }

// For the kinds of value that properties are made of.
int evaluate(const Value& value, int member, const Peek& peek) {
    const auto part = [&](std::size_t number) { return evaluate(value.parts[number], member, peek); };
    const auto byte_at = [&](int offset) {
        return peek(static_cast<std::uint16_t>(value.operand.value.value_or(0) + offset));
    };
    switch (value.kind) {
        case Value::Kind::load: return value.operand.value ? byte_at(0) : member;
        case Value::Kind::indexed: {
            if (!value.helper) return byte_at(part(0));
            // A program may have put anything in an actor's bytes.
            const int row = part(0) + value.helper->offset;
            return row >= 0 && row < std::ssize(value.helper->table) ? value.helper->table[row].value.value_or(0) : 0;
        }
        case Value::Kind::arithmetic:
            return Value::arithmetic(value.op, Value::constant(part(0)), Value::constant(part(1))).known().value_or(0);
        case Value::Kind::comparison:
            return Value::comparison(value.op, Value::constant(part(0)), Value::constant(part(1))).known().value_or(0);
        case Value::Kind::logical:
            return value.op == Operator::both ? part(0) != 0 && part(1) != 0 : part(0) != 0 || part(1) != 0;
        case Value::Kind::inverse: return part(0) == 0;
        case Value::Kind::choice: return part(part(0) != 0 ? 1 : 2);
        default: return value.known().value_or(0);
    }
}

std::vector<PropertyName> readable_names(const Plan& plan, std::size_t actor) {
    const auto is_past_a_byte = [&](std::size_t number) {
        return plan.library.sheets[plan.library.animations[number].sheet].pictures.size() > 0x100;
    };
    std::vector<PropertyName> names;
    for (const std::string& mark : plan.library.marks) names.push_back({actor, mark, true});
    for (const std::string_view property : property_names()) {
        if (property == "which" ||
            (property == "picture" && std::ranges::any_of(plan.usage.animations, is_past_a_byte)))
            continue;
        names.push_back({actor, std::string(property)});
    }
    return names;
}

// A frame ends inside the kernel, while a hidden actor's sprites are parked.
Value unparked_y(const Plan& plan, const StateQueries& queries, const Member& member) {
    const Value y = place_of(plan, member, Axis::y);
    std::vector<int> parked = plan.library.actors[member.actor].sprites_of_part(0);
    for (int& sprite : parked) sprite = parked_y(plan.rules, sprite);
    const Value is_parked = Value::logical(Operator::both, queries.is_hidden(member),
                                           Value::comparison(Operator::equal, y, by_member("", parked, member.index)));
    return Value::choice(is_parked, Value::indexed(plan.states[member.actor].parked[0].saved, member.index), y);
}

}  // namespace

void name_actor_bytes(const Plan& plan, ir::Program& program) {
    for (const std::size_t actor : plan.cast) {
        const Actor& declared = plan.library.actors[actor];
        const auto limit_index = [&](std::string_view row) {
            if (!declared.is_array) return;
            program.checks.indexes.emplace(
                row, ir::Limit{.most = declared.count - 1,
                               .message = fmt::format("`{}` has no actor {{}}", declared.name.text),
                               .hint = fmt::format("its actors are 0 to {}", declared.count - 1)});
        };
        const auto define = [&](const Operand& place) {
            program.equates.push_back({place.text(), Operand::hex(place.value.value_or(0)), declared.name.span});
            limit_index(place.name());
        };
        for (const auto& [field, place] : plan.states[actor].fields) define(place);
        for (const ParkedByte& byte : plan.states[actor].parked) define(byte.saved);
        if (!declared.is_array || declared.takes_turns()) continue;
        for (const Axis axis : {Axis::x, Axis::y}) {
            const Value place = place_of(plan, {actor, any_member()}, axis);
            place.parts[0].helper ? limit_index(place.parts[0].helper->name) : define(place.operand);
        }
    }
}

Readouts list_readouts(const Plan& plan) {
    Readouts readouts;
    StateQueries queries(plan, false);
    for (const std::size_t actor : plan.cast) {
        const Actor& declared = plan.library.actors[actor];
        const Member anyone{actor, any_member()};
        for (const PropertyName& name : readable_names(plan, actor)) {
            const bool may_be_parked = !name.is_mark && name.property == "y" && !plan.states[actor].parked.empty();
            const auto formula = std::make_shared<const Value>(
                may_be_parked ? unparked_y(plan, queries, anyone) : read_property(plan, queries, anyone, name, {}));
            for (int member = 0; member < declared.count; ++member) {
                Readout readout{[formula, member](const Peek& peek) { return evaluate(*formula, member, peek); }};
                const std::optional<Value> byte = byte_of_property(plan, {actor, Value::constant(member)}, name);
                if (byte && !byte->known())
                    readout.address = static_cast<std::uint16_t>(byte->operand.value.value_or(0));
                const std::string index = declared.is_array ? fmt::format("[{}]", member) : "";
                readouts.emplace(fmt::format("{}{}.{}", declared.name.text, index, name.property), std::move(readout));
            }
        }
    }
    return readouts;
}

}  // namespace woodgrain::compiler::animation
