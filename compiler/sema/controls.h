// The register bits behind joy0up, switchreset, collision(…) and the like.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

struct RegisterBit {
    std::string_view name;
    int address = 0;
    int mask = 0;
};

// The bit is clear while the control is held.
std::optional<RegisterBit> control_bit(std::string_view name);
std::vector<std::string_view> control_names();
// Of the controllers other than joysticks, which a feature reads. control_names() has them too.
const std::vector<std::string>& further_control_names();

// The bit is set once the two have met. Throws InputError if the TIA has no such pair.
RegisterBit collision_bit(const Word& first, const Word& second);
// Whether it is one of the six things that the console draws.
bool is_collision_object(std::string_view name);

}  // namespace woodgrain::compiler
