// `--trace`: chosen values at the end of each frame, as CSV on stdout.
#pragma once

#include <string>
#include <vector>

#include "tools/regress/probe.h"

namespace woodgrain::cli {

class Trace {
public:
    // Each of `lists` is such as "a,player0x". Prints the heading. Throws InputError.
    Trace(const std::vector<std::string>& lists, const tools::GameSymbols& symbols, emu::Tv tv);

    void print_row(const emu::Console& console) const;

private:
    std::vector<tools::Probe> columns_;
};

}  // namespace woodgrain::cli
