// The code that reads each controller, and the meaning of the byte that it keeps.
#pragma once

#include <string_view>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler::controllers {

Value is_fire_held(int port);
Value is_second_button_held(int port);

// Its byte is the row that is selected, times 4, plus the column that is down, from 1.
void scan_keypad(Context& context, int port, const Operand& state);
Value is_any_key_down(const Operand& state);
// Keys are numbered 0 to 9, 10 for star and 11 for hash.
inline constexpr int star_key = 10;
inline constexpr int hash_key = 11;
Value is_key_down(const Operand& state, int key);
// 255 for none.
Value key_down(const Operand& state);

// Its byte is the wheel's two pins as they were a frame ago, times 4, plus those pins now.
void follow_wheel(Context& context, int port, const Operand& state);
Value has_turned(const Operand& state, bool is_clockwise);

}  // namespace woodgrain::compiler::controllers
