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

std::vector<int> Actor::sprites_of_part(std::size_t part) const {
    std::vector<int> chosen;
    for (std::size_t at = part; at < sprites.size(); at += sprites_each()) chosen.push_back(sprites[at]);
    return chosen;
}

bool Actor::hears_of_entry() const { return std::ranges::any_of(handlers, &Handler::follows_entry); }

std::span<const std::string_view> property_names() {
    static constexpr auto names = std::to_array<std::string_view>(
        {"playing", "animation", "step", "picture", "flipx", "flipy", "speed", "x", "y", "shown", "slow", "which"});
    return names;
}

bool is_property(std::string_view name) {
    return std::ranges::any_of(property_names(),
                               [&](std::string_view known) { return equals_ignoring_case(known, name); });
}

bool is_reserved_property(std::string_view name) {
    return is_property(name) && !is_one_of(to_lower(name), {"x", "y", "shown", "slow", "which"});
}

void fail_unknown(std::string_view kind, const Word& name, const std::vector<std::string_view>& known) {
    throw InputError::unknown_name(name.text, name.span, fmt::format("there is no {} `{}`", kind, name.text),
                                   did_you_mean(nearest_word(name.text, known)));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace woodgrain::compiler::animation
