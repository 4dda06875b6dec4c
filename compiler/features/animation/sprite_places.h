// Where an actor's sprites keep their places, as values that work for any member of an array.
#pragma once

#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

// Patterns, as for SpriteCode.
constexpr std::string_view sprite_x = "player{}x";
constexpr std::string_view sprite_y = "player{}y";
constexpr std::string_view sprite_height = "player{}height";

enum class Axis { x, y };

// The member's entry in `values`. It takes a table, called `name`, only if they are neither alike nor in a row.
Value by_member(const std::string& name, std::span<const int> values, const Value& index);

// That variable of the sprite that shows this part of the member. The actor must not take turns.
Value sprite_variable(const Plan& plan, const Member& member, std::string_view pattern, std::size_t part = 0);

// `.x` or `.y`, to read or to assign to.
Value place_of(const Plan& plan, const Member& member, Axis axis);

// What a sprite's coordinate must be over player0's, for the same place on screen.
int screen_bias(const SpriteRules& rules, int sprite, Axis axis);
// The same for a member's place. Those that take turns count as their first sprite does.
Value screen_bias(const Plan& plan, const Member& member, Axis axis);

// The y that puts a sprite off the screen.
int parked_y(const SpriteRules& rules, int sprite);
// Whether a picture would reach from there past 255, and show at the top. Then the sprite's height must be cut too.
bool is_too_tall_to_park(const Plan& plan);

}  // namespace woodgrain::compiler::animation
