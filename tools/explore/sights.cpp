#include "tools/explore/sights.h"

#include <algorithm>
#include <bit>
#include <set>

namespace woodgrain::tools {
namespace {

constexpr Sight repeat_classes = 16;
constexpr Sight spare_time_classes = 256;
constexpr std::int64_t cycles_in_class = 32;
constexpr Sight byte_values = 256;

// Small counts tell how far a condition got, and large ones roughly how long a loop was.
Sight repeat_class(std::uint32_t instructions) {
    const Sight magnitude = 4 + static_cast<Sight>(std::bit_width(instructions));
    return instructions < 8 ? instructions : std::min(magnitude, repeat_classes - 1);
}

std::vector<emu::Address> telling_bytes(const Game& game, const emu::Console& console) {
    std::set<emu::Address> bytes;
    for (emu::Address address = 0x80; address <= 0xFF; ++address) {
        bytes.insert(address);
        if (console.cartridge_name().ends_with("SC")) bytes.insert(address | 0x1000);
    }
    for (const auto& [name, symbol] : game.symbols) {
        const auto address = static_cast<emu::Address>(symbol.value);
        if (symbol.type != GameSymbol::Type::none && (address & 0x1F00) != 0x1000) bytes.insert(address);
    }
    // These are forever new, and say nothing.
    for (const char* name : {"rand", "rand16", "temp1", "temp2", "temp3", "temp4", "temp5", "temp6"}) {
        if (const auto found = game.symbols.find(name); found != game.symbols.end())
            bytes.erase(static_cast<emu::Address>(found->second.value));
    }
    return {bytes.begin(), bytes.end()};
}

}  // namespace

SightCollector::SightCollector(const Game& game, const emu::Console& console)
    : map_(game.code), console_(console), bytes_(telling_bytes(game, console)), instructions_(map_.origins.size()) {
    const auto origins = static_cast<Sight>(map_.origins.size());
    starts_ = {0, origins, origins * (1 + repeat_classes), origins * (1 + repeat_classes) + spare_time_classes};
    while (subject_count() < first_byte + bytes_.size()) starts_.push_back(starts_.back() + byte_values);
}

void SightCollector::executed(const emu::ExecutedInstruction& instruction) {
    const auto origins = map_.origins_of(instruction.bank, instruction.address);
    if (!origins) return;
    if (instructions_[*origins]++ == 0) origins_run_.push_back(*origins);
    program_ended_ = instruction.start;
}

void SightCollector::start_frame() {
    for (const std::uint32_t origins : origins_run_) instructions_[origins] = 0;
    origins_run_.clear();
    program_ended_.reset();
}

const std::vector<Sight>& SightCollector::sights() {
    sights_.clear();
    for (const std::uint32_t origins : origins_run_) {
        sights_.push_back(starts_[code] + origins);
        sights_.push_back(starts_[repeats] + origins * repeat_classes + repeat_class(instructions_[origins]));
    }
    if (program_ended_) {
        // From `drawscreen` to the end of the frame, the kernel only waits.
        const std::int64_t spare = (console_.cycles() - *program_ended_).count / cycles_in_class;
        sights_.push_back(starts_[spare_time] +
                          static_cast<Sight>(std::min<std::int64_t>(spare, spare_time_classes - 1)));
    }
    for (std::size_t byte = 0; byte < bytes_.size(); ++byte)
        sights_.push_back(starts_[first_byte + byte] + console_.peek(bytes_[byte]));
    return sights_;
}

std::size_t SightCollector::subject_of(Sight sight) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts_, sight) - starts_.begin()) - 1;
}

}  // namespace woodgrain::tools
