// Tells which statement is running. Where the optimiser has made one instruction serve several, it is the one that
// the last statement leads to in the program as it is written.
#pragma once

#include <array>
#include <map>

#include "tools/profile/code_map.h"

namespace woodgrain::tools {

class StatementTracker {
public:
    explicit StatementTracker(const CodeMap& map);

    // Call it for each of the program's own instructions, with the stack pointer as it was before. Gives the statement.
    std::uint32_t follow(std::uint32_t origins, std::uint8_t stack_pointer);
    // The same, for a caller that knows which statement ran last.
    std::uint32_t after(std::optional<std::uint32_t> previous, std::uint32_t origins);

private:
    std::uint32_t choose(std::uint32_t previous, const CodeMap::Origins& origins) const;

    const CodeMap& map_;
    std::vector<std::size_t> fewest_sharers_;  // by statement, over all its instructions
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> chosen_;
    std::array<std::optional<std::uint32_t>, 0x100> last_by_stack_pointer_;
    std::uint8_t stack_pointer_ = 0xFF;
};

}  // namespace woodgrain::tools
