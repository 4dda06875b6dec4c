#include "compiler/driver/choose_size.h"

#include <algorithm>
#include <utility>

#include "compiler/driver/back_end.h"
#include "compiler/driver/language.h"

namespace woodgrain::compiler {
namespace {

struct Trial {
    Result result;
    bool has_choice = false;
    RomSize size;
    int excess = 0;
    std::size_t mistakes = 0;  // not counting a lack of ROM
};

Trial build_at(RomSize size, const std::string& path, const Options& options) {
    Trial trial{.size = size};
    Messages messages;
    messages.attempt([&] {
        const auto analysis = analyse_file(path, options, messages, size);
        const Target& target = analysis->target;
        trial.has_choice = target.has_automatic_size && !target.cartridge.driver;
        if (trial.has_choice) trial.size.kilobytes = static_cast<int>(target.cartridge.rom_size() / 1024);
        trial.excess = run_back_end(*analysis, options, trial.result);
    });
    trial.mistakes = trial.excess > 0 ? 0 : messages.error_count();
    trial.result.diagnostics = messages.sorted();
    return trial;
}

}  // namespace

Result build_at_best_size(const std::string& path, const Options& options) {
    constexpr int smallest = 2;
    constexpr int smallest_with_superchip = 8;
    Trial best = build_at({smallest, false}, path, options);
    if (!best.has_choice) return std::move(best.result);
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
    return std::move(best.result);
}

}  // namespace woodgrain::compiler
