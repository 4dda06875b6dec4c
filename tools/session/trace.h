// Chosen values at the end of each frame, as lines of CSV.
#pragma once

#include <string>
#include <vector>

#include "tools/regress/probe.h"

namespace woodgrain::tools {

class Trace {
public:
    // Each of `lists` is such as "a,player0x". Throws InputError.
    Trace(const std::vector<std::string>& lists, const GameSymbols& symbols, emu::Tv tv);

    const std::string& heading() const { return heading_; }
    std::string row(const emu::Console& console) const;

private:
    std::string heading_ = "frame";
    std::vector<Probe> columns_;
};

}  // namespace woodgrain::tools
