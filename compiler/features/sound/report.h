#pragma once

#include "compiler/features/sound/layout.h"

namespace woodgrain::compiler::sound {

// Sound's part of `--report`: what each sound and tune costs, and the notes that are far out of tune.
std::string describe_costs(const Catalogue& catalogue, const Layout& layout);

}  // namespace woodgrain::compiler::sound
