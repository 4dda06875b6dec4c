#include "compiler/features/animation/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {

std::vector<Visit> visits_of_pass(const Animation& animation, int pass) {
    const bool is_backwards = animation.reverses != (animation.bounces && pass % 2 == 1);
    const auto count = static_cast<int>(animation.steps.size());
    const bool skips_turning_step = animation.bounces && pass > 0 && count > 1;
    std::vector<Visit> visits;
    for (int entered = pass == 0 ? animation.skipped_steps : skips_turning_step ? 1 : 0; entered < count; ++entered)
        visits.push_back({is_backwards ? count - 1 - entered : entered, is_backwards});
    return visits;
}

std::span<const std::string_view> property_names() {
    static constexpr std::array<std::string_view, 7> names{"playing", "animation", "step", "picture",
                                                           "flipx",   "flipy",     "speed"};
    return names;
}

bool is_property(std::string_view name) {
    return std::ranges::any_of(property_names(),
                               [&](std::string_view known) { return equals_ignoring_case(known, name); });
}

void fail_unknown(std::string_view kind, const Word& name, const std::vector<std::string_view>& known) {
    throw InputError::unknown_name(name.text, name.span, fmt::format("there is no {} `{}`", kind, name.text),
                                   did_you_mean(nearest_word(name.text, known)));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace woodgrain::compiler::animation
