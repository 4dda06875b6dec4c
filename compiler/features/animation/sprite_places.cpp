#include "compiler/features/animation/sprite_places.h"

#include <algorithm>

#include "compiler/features/animation/tables/packed_table.h"

namespace woodgrain::compiler::animation {
namespace {

// Below the screen by this much, a sprite is too far from any that is on it to make that flicker.
constexpr int parking_gap = 8;

}  // namespace

Value by_member(const std::string& name, std::span<const int> values, const Value& index) {
    if (const auto known = index.known()) return Value::constant(values[static_cast<std::size_t>(*known)]);
    const auto rises_by = [&](int rise) {
        return std::ranges::adjacent_find(values, [&](int a, int b) { return b - a != rise; }) == values.end();
    };
    if (rises_by(1)) return Value::arithmetic(Operator::add, index, Value::constant(values[0]));
    if (rises_by(0)) return Value::constant(values[0]);
    return Value::look_up({name, as_operands(values)}, index);
}

Value sprite_variable(const Plan& plan, const Member& member, std::string_view pattern, std::size_t part) {
    const Actor& actor = plan.library.actors[member.actor];
    std::vector<Operand> variables;
    for (const int sprite : actor.sprites_of_part(part))
        variables.push_back(plan.symbols.get(fmt::format(fmt::runtime(pattern), sprite), {}).operand);
    if (const auto known = member.index.known()) return Value::load(variables[static_cast<std::size_t>(*known)]);

    const Operand& lowest = *std::ranges::min_element(variables, {}, &Operand::value);
    std::vector<int> offsets;
    offsets.reserve(variables.size());
    for (const Operand& variable : variables) offsets.push_back(variable.value.value_or(0) - lowest.value.value_or(0));
    const std::string name = fmt::format("wg_actor_{}_{}", actor.name.text, pattern.substr(pattern.find('}') + 1));
    const Value offset = by_member(name + "_offsets", offsets, member.index);
    // Under a name of its own, a row can have its index checked.
    const bool is_own_row = offset == member.index && part == 0 && pattern != sprite_height;
    return Value::indexed(is_own_row ? lowest.named(name) : lowest, offset);
}

Value place_of(const Plan& plan, const Member& member, Axis axis) {
    if (plan.leader().takes_turns()) return plan.field(member, axis == Axis::x ? Field::x : Field::y);
    return sprite_variable(plan, member, axis == Axis::x ? sprite_x : sprite_y);
}

int screen_bias(const SpriteRules& rules, int sprite, Axis axis) {
    return sprite == 0 ? 0 : axis == Axis::x ? rules.virtual_x : rules.virtual_y;
}

Value screen_bias(const Plan& plan, const Member& member, Axis axis) {
    const Actor& actor = plan.library.actors[member.actor];
    if (actor.takes_turns()) return Value::constant(screen_bias(plan.rules, actor.sprites[0], axis));
    std::vector<int> biases;
    for (const int sprite : actor.sprites_of_part(0)) biases.push_back(screen_bias(plan.rules, sprite, axis));
    return by_member(plan.name_for("biases"), biases, member.index);
}

int parked_y(const SpriteRules& rules, int sprite) {
    if (rules.wraps_round) return rules.screen_height + parking_gap;
    return sprite == 0 ? rules.hidden_player0_y : rules.hidden_y;
}

bool is_too_tall_to_park(const Plan& plan) {
    return plan.rules.wraps_round && parked_y(plan.rules, 0) + plan.tallest_picture() > 0xFF;
}

}  // namespace woodgrain::compiler::animation
