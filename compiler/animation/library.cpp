#include "compiler/animation/library.h"

#include <fmt/core.h>

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {

void fail_unknown(std::string_view kind, const Word& name, const std::vector<std::string_view>& known) {
    throw InputError(name.span, fmt::format("there is no {} `{}`", kind, name.text),
                     did_you_mean(nearest_word(name.text, known)));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace woodgrain::compiler::animation
