// What a program leaves of the DPC+ chip, and what the kernel makes of that.
#pragma once

#include <string_view>

namespace woodgrain::compiler {

struct Analysis;

// The switch of a program that reaches the fetchers and the ARM only through statements. One fetcher then stays on the
// page where requests go, and the helper needs only the parts that those statements ask for.
constexpr std::string_view statements_own_chip = "wg_statements_own_chip";

// Sets that switch, and gives the room of unused sound tables to the graphics bank.
void fit_dpc_plus_to(Analysis& program);

}  // namespace woodgrain::compiler
