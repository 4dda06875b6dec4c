#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/driver/statement_map.h"
#include "compiler/link/linker.h"

namespace woodgrain::compiler {

struct DebugInfo {
    StatementMap statements;
    ir::MergedOrigins origins;
    std::vector<std::vector<ir::Limit>> checks;  // as mark_checks() gives them
};

// Moves the ROM and its texts into the result, with the maps that debuggers, tests and the profiler use.
void describe_image(link::Image& image, const CheckedProgram& checked, DebugInfo debug, Result& result);

}  // namespace woodgrain::compiler
