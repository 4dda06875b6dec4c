// Explains a name that nothing defines.
#pragma once

#include <set>

#include "compiler/syntax/expr.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler {

// What else, beside a variable or a constant, the author may have had in mind.
struct NameContext {
    std::string_view kernel;
    std::vector<Word> defs;
    std::set<std::string> labels;
};

InputError unknown_name_error(const Word& name, std::vector<std::string_view> known, const NameContext& context);

}  // namespace woodgrain::compiler
