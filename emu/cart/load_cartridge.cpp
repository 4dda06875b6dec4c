#include "emu/cart/load_cartridge.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "emu/cart/atari_cartridge.h"
#include "emu/cart/detect_cartridge.h"
#include "emu/cart/dpc_driver.h"
#include "emu/cart/dpc_plus_cartridge.h"
#include "emu/cart/hotspot_boards.h"
#include "emu/cart/rom_sizes.h"
#include "emu/cart/snooping_boards.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::emu {

namespace {

RomImage image_of(RomBytes rom) { return std::make_shared<const std::vector<std::uint8_t>>(rom.begin(), rom.end()); }

template <typename Board, auto... options>
std::unique_ptr<Cartridge> make_board(RomBytes rom) {
    return std::make_unique<Board>(image_of(rom), options...);
}

// A smaller chip leaves address lines unconnected, so it appears over and over.
std::unique_ptr<Cartridge> make_2k(RomBytes rom) {
    std::array<std::uint8_t, 0x800> mirrored{};
    for (std::size_t i = 0; i < mirrored.size(); ++i) mirrored[i] = rom[i % rom.size()];
    return make_board<AtariCartridge, Superchip::absent>(mirrored);
}

// A 29K file lacks the driver.
std::unique_ptr<Cartridge> make_dpc_plus(RomBytes rom) {
    std::vector<std::uint8_t> flash(harmony::flash_size);
    std::ranges::copy_backward(rom, flash.end());
    const FractionOnLowWrite rule = fraction_rule_of_driver(std::span(flash).first(harmony::driver_size));
    return std::make_unique<DpcPlusCartridge>(Flash::Bytes(flash), rule);
}

// Its vectors are in the first bank, so the file may end anywhere.
std::unique_ptr<Cartridge> make_3e_plus(RomBytes rom) {
    constexpr std::size_t bank = ThreeEPlusCartridge::bank_size;
    std::vector<std::uint8_t> whole_banks(rom.begin(), rom.end());
    whole_banks.resize(std::max((rom.size() + bank - 1) / bank * bank, Cartridge::window_size));
    return make_board<ThreeEPlusCartridge>(whole_banks);
}

struct CartridgeType {
    std::string_view name;
    std::string_view sizes_in_words;
    RomSizes sizes;
    std::unique_ptr<Cartridge> (*make)(RomBytes);
};

constexpr auto make_atari = make_board<AtariCartridge, Superchip::absent>;
constexpr auto make_superchip = make_board<AtariCartridge, Superchip::fitted>;

constexpr auto supported_types = std::to_array<CartridgeType>({
    {"2K", "2K, or a smaller power of two from 32 bytes", {32, 2_k}, make_2k},
    {"4K", "4K", {4_k}, make_atari},
    {"4KSC", "4K", {4_k}, make_superchip},
    {"F8", "8K", {8_k}, make_atari},
    {"F8SC", "8K", {8_k}, make_superchip},
    {"F6", "16K", {16_k}, make_atari},
    {"F6SC", "16K", {16_k}, make_superchip},
    {"F4", "32K", {32_k}, make_atari},
    {"F4SC", "32K", {32_k}, make_superchip},
    {"EF", "64K", {64_k}, make_atari},
    {"EFSC", "64K", {64_k}, make_superchip},
    {"DF", "128K", {128_k}, make_atari},
    {"DFSC", "128K", {128_k}, make_superchip},
    {"BF", "256K", {256_k}, make_atari},
    {"BFSC", "256K", {256_k}, make_superchip},
    {"DPC+", "32K, or 29K without its driver", {29_k, 32_k, 3_k}, make_dpc_plus},
    {"E0", "8K", {8_k}, make_board<E0Cartridge>},
    {"E7", "8K, 12K or 16K", {8_k, 16_k, 4_k}, make_board<E7Cartridge>},
    {"FA", "12K", {12_k, 12_k, 4_k}, make_board<FaCartridge>},
    {"FE", "8K", {8_k}, make_board<FeCartridge>},
    {"3F", "4K to 512K, in steps of 2K", {4_k, 512_k, 2_k}, make_board<Tigervision3fCartridge>},
    {"3E", "4K to 512K, in steps of 2K", {4_k, 512_k, 2_k}, make_board<Tigervision3eCartridge>},
    {"3E+", "1K to 64K", {1_k, 64_k, 1}, make_3e_plus},
    {"F0", "64K", {64_k}, make_board<F0Cartridge>},
    {"UA", "8K", {8_k}, make_board<UaCartridge>},
    {"0840", "8K", {8_k}, make_board<EconoCartridge>},
    {"SB", "128K or 256K", {128_k, 256_k}, make_board<SuperBankCartridge>},
});

// The other types that Stella knows, so that they can be told from misspellings.
constexpr auto unsupported_types = std::to_array<std::string_view>({
    "0FA0", "2IN1", "4IN1", "8IN1", "16IN1", "32IN1", "64IN1", "128IN1", "3EX",   "4A50", "AR", "BUS",  "CDF",
    "CM",   "CTY",  "CV",   "DPC",  "FA2",   "FC",    "MDM",   "MVC",    "TVBOY", "UASW", "WD", "WDSW", "X07",
});

[[noreturn]] void refuse_rom(std::string message) { throw InputError(Diagnostic::about_file({}, std::move(message))); }

const CartridgeType* find_type(std::string_view name) {
    const auto type = std::ranges::find_if(
        supported_types, [&](const CartridgeType& candidate) { return equals_ignoring_case(candidate.name, name); });
    return type == supported_types.end() ? nullptr : &*type;
}

std::string supported_names() {
    std::string names;
    for (const std::string_view name : cartridge_names()) names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
    return names;
}

const CartridgeType& named_type(std::string_view name) {
    if (const CartridgeType* type = find_type(name)) return *type;
    for (const std::string_view other : unsupported_types) {
        if (equals_ignoring_case(other, name)) {
            refuse_rom(fmt::format("{} cartridges are not supported; these are: {}", other, supported_names()));
        }
    }
    refuse_rom(fmt::format("there is no cartridge type `{}`; the types are {}", name, supported_names()));
}

// Detection goes by size, so a file that is a little off one of the usual sizes is first made whole.
std::vector<std::uint8_t> in_usual_size(RomBytes file) {
    const std::string_view as_it_is = detect_cartridge(file);
    const bool is_other_board = !as_it_is.empty() && find_type(as_it_is) == nullptr;
    const bool is_whole = !as_it_is.empty() && file.size() % 1_k == 0;
    std::vector<std::uint8_t> best;
    if (!is_other_board && !is_whole) {
        for (const RomSizes sizes : {RomSizes{32, 512_k}, RomSizes{12_k}, RomSizes{29_k}}) {
            if (auto chip = chip_in(file, sizes); chip && chip->size() > best.size()) best = std::move(*chip);
        }
    }
    if (best.empty()) best.assign(file.begin(), file.end());
    return best;
}

std::unique_ptr<Cartridge> load_detected(RomBytes file) {
    const std::vector<std::uint8_t> rom = in_usual_size(file);
    const std::string_view name = detect_cartridge(rom);
    if (const CartridgeType* type = find_type(name)) {
        if (const auto chip = chip_in(rom, type->sizes)) return type->make(*chip);
    } else if (!name.empty()) {
        refuse_rom(
            fmt::format("this ROM looks like cartridge type {}, which is not supported; if it is another, "
                        "name its type with --cart",
                        name));
    }
    refuse_rom(
        fmt::format("no cartridge is known for this ROM of {} bytes; the usual sizes are 2K (2048 bytes), "
                    "4K, 8K, 16K, 32K and 64K",
                    file.size()));
}

}  // namespace

std::unique_ptr<Cartridge> load_cartridge(std::span<const std::uint8_t> rom, std::string_view name) {
    if (rom.empty()) refuse_rom("the ROM is empty");
    if (name.empty() || equals_ignoring_case(name, "auto")) return load_detected(rom);
    const CartridgeType& type = named_type(name);
    if (const auto chip = chip_in(rom, type.sizes)) return type.make(*chip);
    refuse_rom(fmt::format("this ROM has {} bytes, but cartridge type {} holds {}", rom.size(), type.name,
                           type.sizes_in_words));
}

std::vector<std::string_view> cartridge_names() {
    std::vector<std::string_view> names(supported_types.size());
    std::ranges::transform(supported_types, names.begin(), &CartridgeType::name);
    return names;
}

}  // namespace woodgrain::emu
