#include "compiler/driver/choose_size.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/driver/back_end.h"
#include "compiler/driver/language.h"

namespace woodgrain::compiler {
namespace {

constexpr int all_the_code = 100;  // per cent

struct Trial {
    Result result;
    bool has_choice = false;
    RomSize size;
    int excess = 0;
    std::size_t mistakes = 0;  // not counting a lack of ROM
};

Trial build_once(RomSize size, const std::string& path, const Options& options, int slow_percent) {
    Trial trial{.size = size};
    Messages messages;
    messages.attempt([&] {
        const auto analysis = analyse_file(path, options, messages, size);
        const Target& target = analysis->target;
        trial.has_choice = target.has_automatic_size && !target.cartridge.driver;
        if (trial.has_choice) trial.size.kilobytes = static_cast<int>(target.cartridge.rom_size() / 1024);
        trial.excess = run_back_end(*analysis, options, slow_percent, trial.result);
    });
    trial.mistakes = trial.excess > 0 ? 0 : messages.error_count();
    trial.result.diagnostics = messages.sorted();
    return trial;
}

int room_left(const Trial& trial) {
    int bytes = -trial.excess;
    for (const FreeSpace& space : trial.result.free_space) bytes += space.bytes;
    return bytes;
}

// X and Y can hold values that are loaded often, or else tell shared subroutines what differs. Only trying shows which
// saves more.
Trial build_for_size(RomSize size, const std::string& path, const Options& options) {
    Trial cached = build_once(size, path, options, all_the_code);
    if (cached.mistakes > 0 || !options.optimises) return cached;
    Options without_cache = options;
    without_cache.disabled_passes.emplace_back("cache_loads");
    Trial uncached = build_once(size, path, without_cache, all_the_code);
    return uncached.mistakes == 0 && room_left(uncached) > room_left(cached) ? std::move(uncached) : std::move(cached);
}

Trial build_at(RomSize size, const std::string& path, const Options& options) {
    return options.favours_size ? build_for_size(size, path, options) : build_once(size, path, options, 0);
}

Trial build_in_smallest_rom(const std::string& path, const Options& options) {
    constexpr int smallest = 2;
    constexpr int smallest_with_superchip = 8;
    Trial best = build_at({smallest, false}, path, options);
    if (!best.has_choice) return best;
    // Assembly may count on a whole bank's addresses.
    if (best.mistakes > 0 && best.size.kilobytes == smallest) best = build_at({2 * smallest, false}, path, options);
    // RAM is needed if having it mends a mistake: too many variables, a tall playfield, or a name such as w000.
    if (best.mistakes > 0) {
        Trial with_ram = build_at({std::max(best.size.kilobytes, smallest_with_superchip), true}, path, options);
        if (with_ram.mistakes <= best.mistakes) best = std::move(with_ram);
    }
    while (best.excess > 0 && best.size.kilobytes < RomSize{}.kilobytes) {
        // Sizes that are plainly too small are passed over.
        RomSize larger{2 * best.size.kilobytes, best.size.has_superchip};
        while (larger.kilobytes * 1024 < best.excess && larger.kilobytes < RomSize{}.kilobytes) larger.kilobytes *= 2;
        best = build_at(larger, path, options);
    }
    return best;
}

Diagnostic tell_of_slowing(const std::string& path, int excess, int percent) {
    return {
        .severity = Severity::warning,
        .message = fmt::format("the program was {} byte{} too large, so {} was made smaller and slower", excess,
                               excess == 1 ? "" : "s",
                               percent == all_the_code ? std::string("all of its code")
                                                       : fmt::format("the {}% of its code that runs least", percent)),
        .hint = "check its frames with `woodgrain profile`; `-Os` does this to all the code, with no warning",
        .file = path};
}

// Slows as little of the code as will make it fit. If nothing will, the error tells what is over even so.
Trial squeeze(Trial too_large, const std::string& path, const Options& options) {
    Trial best = build_for_size(too_large.size, path, options);
    if (!best.result.succeeded)
        return best.excess > 0 && best.excess < too_large.excess ? std::move(best) : std::move(too_large);
    int percent = all_the_code;
    for (const int fewer : {10, 25, 50, 75}) {
        Trial trial = build_once(too_large.size, path, options, fewer);
        if (!trial.result.succeeded) continue;
        best = std::move(trial);
        percent = fewer;
        break;
    }
    best.result.diagnostics.push_back(tell_of_slowing(path, too_large.excess, percent));
    return best;
}

}  // namespace

Result build_at_best_size(const std::string& path, const Options& options) {
    Trial trial = build_in_smallest_rom(path, options);
    // What is over by more than the largest ROM is past help.
    const bool may_yet_fit = trial.excess > 0 && trial.excess < RomSize{}.kilobytes * 1024;
    if (may_yet_fit && options.optimises && !options.favours_size) trial = squeeze(std::move(trial), path, options);
    return std::move(trial.result);
}

}  // namespace woodgrain::compiler
