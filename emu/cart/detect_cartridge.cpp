#include "emu/cart/detect_cartridge.h"

#include <algorithm>
#include <array>

#include "emu/cart/rom_marks.h"

namespace woodgrain::emu {

namespace {

// The sizes that tell something, as a set.
enum SizeClass : unsigned {
    under_2k = 1U << 0,
    k2 = 1U << 1,
    k4 = 1U << 2,
    k8 = 1U << 3,
    k8_and_3 = 1U << 4,
    k10 = 1U << 5,
    k12 = 1U << 6,
    k16 = 1U << 7,
    k24_or_28 = 1U << 8,
    k29 = 1U << 9,
    k32 = 1U << 10,
    k60 = 1U << 11,
    k64 = 1U << 12,
    k128 = 1U << 13,
    k256 = 1U << 14,
    k512 = 1U << 15,
    tape_loads = 1U << 16,
    unusual = 1U << 17,
    large = k128 | k256 | k512,
    any_size = ~0U,
};

SizeClass size_class_of(std::size_t size) {
    constexpr std::size_t supercharger_load = 8448;
    if (size % supercharger_load == 0) return tape_loads;

    struct Range {
        SizeClass size_class;
        std::size_t least;
        std::size_t most = least;
    };
    // clang-format off
    static constexpr auto ranges = std::to_array<Range>({
        {under_2k, 1, 2_k - 1}, {k2, 2_k}, {k4, 4_k}, {tape_loads, 6_k}, {k8, 8_k}, {k8_and_3, 8_k + 3},
        {k10, 10_k, 10_k + 256}, {k12, 12_k}, {k16, 16_k}, {k24_or_28, 24_k}, {k24_or_28, 28_k}, {k29, 29_k},
        {k32, 32_k}, {k60, 60_k}, {k64, 64_k}, {k128, 128_k}, {k256, 256_k}, {k512, 512_k},
    });
    // clang-format on
    const auto range =
        std::ranges::find_if(ranges, [&](Range each) { return each.least <= size && size <= each.most; });
    return range == ranges.end() ? unusual : range->size_class;
}

struct Guess {
    std::string_view type;
    unsigned sizes;
    std::array<Mark, 2> needs{};
    Mark unless = Mark::none;

    bool fits(RomBytes rom) const {
        return std::ranges::all_of(needs, [&](Mark mark) { return mark == Mark::none || has_mark(rom, mark); }) &&
               !has_mark(rom, unless);
    }
};

// The first row that fits wins. Which type outranks which is as Stella 6.7 decides, so that the two agree.
constexpr auto guesses = std::to_array<Guess>({
    // Boards that write their name in the ROM.
    {"3E+", any_size, {Mark::name_3e_plus}},
    {"MDM", any_size, {Mark::name_mdm}},
    {"MVC", any_size, {Mark::name_mvc}},
    {"CTY", k32 | k60, {Mark::name_cty}},
    {"CDF", k32, {Mark::name_cdf}},
    {"DPC+", k32, {Mark::name_dpc_plus}},

    // The ROM's layout.
    {"F8SC", k8, {Mark::superchip_gaps}},
    {"F6SC", k16, {Mark::superchip_gaps}},
    {"F4SC", k32, {Mark::superchip_gaps}},
    {"CV", k2 | k4, {Mark::code_cv}},
    {"2K", k4, {Mark::equal_halves}},
    {"4K", k8, {Mark::equal_halves}},
    {"4KSC", k4, {Mark::blank_first_page, Mark::name_4ksc}},

    // Boards that outrank Tigervision's family, whose two-byte signs turn up by chance.
    {"E0", k8, {Mark::code_e0}},
    {"E7", k12 | k16, {Mark::code_e7}},
    {"FC", k4 | k16, {Mark::code_fc}},
    {"TVBOY", k512, {Mark::code_tv_boy}},
    {"3EX", k8 | k16 | k32 | k64 | large | unusual, {Mark::name_3ex}},
    {"CDF", k64, {Mark::name_cdf}},
    {"3E", k8 | k16 | k32 | k64 | large | unusual, {Mark::code_3f, Mark::code_3e}},
    {"DF", k128, {Mark::name_df}},
    {"DFSC", k128, {Mark::name_dfsc}},
    {"BF", k256, {Mark::name_bf}},
    {"BFSC", k256, {Mark::name_bfsc}},
    {"3F", k8 | k32 | k64 | large | unusual, {Mark::code_3f}},

    // The other boards.
    {"UA", k8, {Mark::code_ua}},
    {"0FA0", k8, {Mark::code_0fa0}},
    {"FE", k8, {Mark::code_fe}, Mark::code_f8},
    {"0840", k8, {Mark::code_0840}},
    {"E7", k8, {Mark::code_e7_8k}},
    {"WD", k8, {Mark::code_wd}},
    {"BUS", k32, {Mark::name_bus}},
    {"FA2", k29, {Mark::arm_loader}},
    {"FA2", k32, {Mark::empty_last_3k}},
    {"FC", k8 | k32, {Mark::code_fc}},
    {"CDF", large, {Mark::name_cdf}},
    {"4A50", k64 | k128, {Mark::name_4a50}},
    {"4A50", k64 | k128, {Mark::start_4a50}},
    {"EF", k64, {Mark::name_ef}},
    {"EFSC", k64, {Mark::name_efsc}},
    {"EFSC", k64, {Mark::code_ef, Mark::superchip_gaps}},
    {"EF", k64, {Mark::code_ef}},
    {"X07", k64, {Mark::code_x07}},

    // With no mark, the commonest board of the size.
    {"2K", under_2k | k2},
    {"4K", k4},
    {"F8", k8},
    {"WDSW", k8_and_3},
    {"DPC", k10},
    {"FA", k12},
    {"F6", k16},
    {"FA2", k24_or_28},
    {"DPC+", k29},
    {"F4", k32},
    {"F0", k64},
    {"SB", k128 | k256},
    {"AR", tape_loads},
});

}  // namespace

std::string_view detect_cartridge(std::span<const std::uint8_t> rom) {
    if (rom.empty()) return {};
    const SizeClass size = size_class_of(rom.size());
    const auto guess =
        std::ranges::find_if(guesses, [&](const Guess& each) { return (each.sizes & size) != 0 && each.fits(rom); });
    return guess == guesses.end() ? std::string_view{} : guess->type;
}

}  // namespace woodgrain::emu
