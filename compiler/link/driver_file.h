// Finds the real driver of a cartridge that has one, where its author keeps it.
#pragma once

#include "compiler/link/linker.h"

namespace woodgrain::compiler::link {

struct ChosenDriver {
    std::string bytes;
    std::string remark;  // says which it is
};

// The one that was given; or else the first among the included files' folders and the options' other places; or else
// filler. Throws InputError if what it finds is not a driver.
ChosenDriver choose_driver(const Driver& driver, const LinkOptions& options);

}  // namespace woodgrain::compiler::link
