#include "compiler/link/board_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/disk.h"

namespace woodgrain::compiler::link {
namespace {

using namespace std::string_view_literals;

// Our boards, as a set. Up to 32K, Stella looks for a Superchip before it looks for any board's code.
enum Boards : unsigned {
    rom_2k = 1U << 0,
    rom_4k = 1U << 1,
    f8 = 1U << 2,
    f6 = 1U << 3,
    f4 = 1U << 4,
    ef = 1U << 5,
    f8sc_or_f6sc = 1U << 6,
    f4sc_or_dpc_plus = 1U << 7,
    banked = f8 | f6 | f4 | ef,
    every_board = ~0U,
};

Boards board_of(const Cartridge& cartridge) {
    const std::uint32_t kilobytes = cartridge.rom_size() / 1024;
    if (kilobytes == 64) return ef;
    if (cartridge.has_superchip || cartridge.driver) return kilobytes == 32 ? f4sc_or_dpc_plus : f8sc_or_f6sc;
    return kilobytes == 2 ? rom_2k : kilobytes == 4 ? rom_4k : kilobytes == 8 ? f8 : kilobytes == 16 ? f6 : f4;
}

struct Mark {
    std::string_view board;
    unsigned outranks = 0;
    std::array<std::string_view, 8> spellings;  // any one will do
    std::size_t times = 1;
};

// What Stella 6.7 looks for, as its team collected it. Its 3E also needs the mark of 3F, so only F6 has a row for it.
constexpr auto marks = std::to_array<Mark>({
    {"3E+", every_board, {"TJ3E"}},
    {"MDM", every_board, {"MDMC"}},
    {"CTY", f4 | f4sc_or_dpc_plus, {"LENIN"}},
    {"CDF", f4 | f4sc_or_dpc_plus | ef, {"CDF"}, 3},
    {"CDF", f4 | f4sc_or_dpc_plus | ef, {"PLUSCDFJ"}},
    {"CV", rom_2k | rom_4k, {"\x99\x00\xF4"sv, "\x9D\xFF\xF3"}},
    {"E0",
     f8,
     {"\x0C\xE0\x1F", "\x8D\xE0\x1F", "\x8D\xE0\x5F", "\x8D\xE9\xFF", "\xAD\xE0\x1F", "\xAD\xE9\xFF", "\xAD\xED\xFF",
      "\xAD\xF3\xBF"}},
    {"E7",
     f6,
     {"\x0C\xE7\x1F", "\x8D\xE7\x1F", "\x8D\xE7\xFF", "\xAD\xE2\xFF", "\xAD\xE5\x1F", "\xAD\xE5\xFF", "\xAD\xE7\x1F"}},
    {"FC", rom_4k | f8 | f6 | f4, {"\x8C\xF9\xFF\xAD\xFC\xFF", "\x8D\xF8\x1F\x4A\x4A\x8D", "\x8D\xF8\xFF\x8D\xFC\xFF"}},
    {"3EX", banked, {"3EX"}, 2},
    {"3F", f8 | f4 | ef, {"\x85\x3F"}, 2},
    {"3E", f6, {"\x85\x3F"}, 2},
    {"UA", f8, {"\x2C\xC0\x02", "\x8D\x40\x02", "\x8D\xC0\x02", "\xAD\x40\x02", "\xAD\xC0\x02", "\xBD\x1F\x02"}},
    {"0FA0", f8, {"\x2C\xC0\x0F", "\x2C\xC0\xEF", "\x8D\xC0\x0F", "\xAD\xC0\x0F"}},
    {"FE", f8, {"\x20\x00\xD0\xC6\xC5"sv, "\x20\x00\xF0\x84\xD6"sv, "\x20\xC3\xF8\xA5\x82", "\xD0\xFB\x20\x73\xFE"}},
    {"0840", f8, {"\xAD\x00\x08"sv, "\xAD\x40\x08", "\x2C\x00\x08"sv, "\x0C\x00\x08\x4C"sv, "\x0C\xFF\x0F\x4C"}, 2},
    {"E7", f8, {"\xAD\xE4\xFF", "\xAD\xE5\xFF", "\xAD\xE6\xFF"}},
    {"WD", f8, {"\xA5\x39\x4C"}},
    {"BUS", f4, {"BUS"}, 2},
});

// Repeats count only if a byte lies between them.
std::vector<std::size_t> places_of(std::string_view bytes, std::string_view rom) {
    std::vector<std::size_t> places;
    for (auto at = rom.find(bytes); !bytes.empty() && at != std::string_view::npos;
         at = rom.find(bytes, at + bytes.size() + 1))
        places.push_back(at);
    return places;
}

Span source_of(const Image& image, std::uint32_t origin, std::size_t length) {
    for (const assembler::LineExtent& extent : image.assembled.extents) {
        if (extent.origin >= origin + length || extent.origin + extent.size <= origin) continue;
        const Span source = image.assembly.origin_of(extent.main_line).source;
        if (source.file != nullptr && !source.file->name().starts_with('<')) return source;
    }
    return {};
}

FalseMark locate(std::string_view board, std::string_view bytes, const std::vector<std::size_t>& offsets,
                 const Image& image, const Cartridge& cartridge) {
    constexpr std::size_t most_places = 8;
    FalseMark mark{board, bytes};
    for (const std::size_t offset : offsets) {
        const std::uint32_t origin = image.first_origin + static_cast<std::uint32_t>(offset);
        for (const BankLayout& bank : cartridge.banks) {
            if (origin < bank.origin || origin >= bank.origin + static_cast<std::uint32_t>(bank.size) ||
                mark.places.size() == most_places)
                continue;
            mark.places.push_back(
                {bank.bank, static_cast<int>(origin - bank.origin), source_of(image, origin, bytes.size())});
        }
    }
    return mark;
}

// Every bank opens with the same 128 bytes twice.
bool looks_like_superchip(std::string_view rom, const Cartridge& cartridge) {
    return std::ranges::all_of(cartridge.banks, [&](const BankLayout& bank) {
        const std::string_view page = rom.substr(bank.origin - cartridge.first_origin(), page_size);
        return page.substr(0, page_size / 2) == page.substr(page_size / 2);
    });
}

}  // namespace

std::optional<FalseMark> find_false_mark(const Image& image, const Cartridge& cartridge) {
    constexpr std::size_t searched_for_mdm = 8191;
    const std::string_view rom = as_text(image.assembled.output);
    const Boards board = board_of(cartridge);
    if ((board & (f8 | f6 | f4)) != 0 && looks_like_superchip(rom, cartridge))
        return locate("Superchip", rom.substr(0, 1), {0}, image, cartridge);
    if (const auto places = places_of("DPC+", rom);
        (board & (f4 | f4sc_or_dpc_plus)) != 0 && !cartridge.driver && places.size() >= 2)
        return locate("DPC+", "DPC+", places, image, cartridge);
    for (const Mark& mark : marks) {
        if ((mark.outranks & board) == 0 || (mark.board == "3E" && places_of("\x85\x3E", rom).empty())) continue;
        for (const std::string_view bytes : mark.spellings) {
            const auto places = places_of(bytes, mark.board == "MDM" ? rom.substr(0, searched_for_mdm) : rom);
            if (places.size() >= mark.times) return locate(mark.board, bytes, places, image, cartridge);
        }
    }
    return std::nullopt;
}

void refuse_false_mark(const FalseMark& mark, const Cartridge& cartridge, const std::string& path) {
    std::string bytes;
    for (const char byte : mark.bytes) bytes += fmt::format(" ${:02X}", static_cast<unsigned char>(byte));
    const std::string message = fmt::format("the bytes{} would make Stella take this {} ROM for the {} board", bytes,
                                            cartridge.name, mark.board);
    const std::string hint = "change one of them, or choose another `romsize`";
    for (const MarkPlace& place : mark.places) {
        if (place.source.file != nullptr) throw InputError(place.source, message, hint);
    }
    throw InputError(Diagnostic::about_file(path, message));
}

}  // namespace woodgrain::compiler::link
