#include "emu/cart/detect_cartridge.h"

#include <algorithm>
#include <initializer_list>

namespace woodgrain::emu {

namespace {

using namespace std::string_view_literals;

constexpr std::size_t kilobyte = 1024;

// The ROM as a string, for the sake of `find`.
class RomText {
public:
    explicit RomText(std::span<const std::uint8_t> rom)
        : text_(reinterpret_cast<const char*>(rom.data()), rom.size()) {}

    std::size_t size() const { return text_.size(); }
    std::size_t byte(std::size_t offset) const {
        return offset < size() ? static_cast<std::uint8_t>(text_[offset]) : 0;
    }
    RomText first(std::size_t count) const { return RomText(text_.substr(0, count)); }
    RomText last(std::size_t count) const { return RomText(text_.substr(size() - count)); }
    bool is_all(std::size_t byte) const { return text_.find_first_not_of(static_cast<char>(byte)) == text_.npos; }
    bool repeats(std::size_t offset, std::size_t length) const {
        return text_.substr(offset, length) == text_.substr(offset + length, length);
    }

    // Stella counts neither a match that ends on the last byte, nor one that starts right after another.
    bool has(std::string_view pattern, int times = 1) const {
        const std::string_view searched = text_.substr(0, size() - 1);
        for (std::size_t from = 0; times > 0; --times) {
            const std::size_t found = searched.find(pattern, from);
            if (found == searched.npos) return false;
            from = found + pattern.size() + 1;
        }
        return true;
    }
    bool has_any(std::initializer_list<std::string_view> patterns, int times = 1) const {
        return std::ranges::any_of(patterns, [&](std::string_view pattern) { return has(pattern, times); });
    }

private:
    explicit RomText(std::string_view text) : text_(text) {}

    std::string_view text_;
};

// A Superchip hides the first 256 bytes of each bank, which builders fill with the same 128 bytes twice.
bool leaves_room_for_superchip(RomText rom) {
    for (std::size_t bank = 0; bank < rom.size(); bank += 4 * kilobyte) {
        if (!rom.repeats(bank, 128)) return false;
    }
    return true;
}

// Most patterns are an instruction that touches one of the board's hotspots: 8D is STA, AD LDA, 2C BIT and 0C NOP.

bool suggests_e0(RomText rom) {
    return rom.has_any({"\x8D\xE0\x1F", "\x8D\xE0\x5F", "\x8D\xE9\xFF", "\x0C\xE0\x1F", "\xAD\xE0\x1F", "\xAD\xE9\xFF",
                        "\xAD\xED\xFF", "\xAD\xF3\xBF"});
}

bool suggests_e7(RomText rom) {
    if (rom.size() == 8 * kilobyte) return rom.has_any({"\xAD\xE4\xFF", "\xAD\xE5\xFF", "\xAD\xE6\xFF"});
    return rom.has_any({"\xAD\xE2\xFF", "\xAD\xE5\xFF", "\xAD\xE5\x1F", "\xAD\xE7\x1F", "\x0C\xE7\x1F", "\x8D\xE7\xFF",
                        "\x8D\xE7\x1F"});
}

bool suggests_ef(RomText rom) { return rom.has_any({"\x0C\xE0\xFF", "\xAD\xE0\xFF", "\x0C\xE0\x1F", "\xAD\xE0\x1F"}); }

bool suggests_ua(RomText rom) {
    return rom.has_any(
        {"\x8D\x40\x02", "\xAD\x40\x02", "\xBD\x1F\x02", "\x2C\xC0\x02", "\x8D\xC0\x02", "\xAD\xC0\x02"});
}

// FE has no hotspot to look for, so these are calls that its few games make.
bool suggests_fe(RomText rom) {
    const bool switches_like_f8 = rom.has_any({"\x8D\xF9\x1F", "\x8D\xF9\xFF"}, 2);
    return !switches_like_f8 && rom.has_any({"\x20\x00\xD0\xC6\xC5"sv, "\x20\xC3\xF8\xA5\x82", "\xD0\xFB\x20\x73\xFE",
                                             "\x20\x00\xF0\x84\xD6"sv});
}

bool suggests_3f(RomText rom) { return rom.has("\x85\x3F", 2); }
bool suggests_3e(RomText rom) { return suggests_3f(rom) && rom.has("\x85\x3E"); }
bool suggests_3ex(RomText rom) { return rom.has("3EX", 2); }
bool suggests_cdf(RomText rom) { return rom.has("CDF", 3) || rom.has("PLUSCDFJ"); }
bool suggests_cv(RomText rom) { return rom.has_any({"\x9D\xFF\xF3", "\x99\x00\xF4"sv}); }
bool suggests_0fa0(RomText rom) {
    return rom.has_any({"\x2C\xC0\x0F", "\x8D\xC0\x0F", "\xAD\xC0\x0F", "\x2C\xC0\xEF"});
}

bool suggests_0840(RomText rom) {
    return rom.has_any({"\xAD\x00\x08"sv, "\xAD\x40\x08", "\x2C\x00\x08"sv, "\x0C\x00\x08\x4C"sv, "\x0C\xFF\x0F\x4C"},
                       2);
}

bool suggests_fc(RomText rom) {
    return rom.has_any({"\x8D\xF8\x1F\x4A\x4A\x8D", "\x8D\xF8\xFF\x8D\xFC\xFF", "\x8C\xF9\xFF\xAD\xFC\xFF"});
}

bool suggests_x07(RomText rom) {
    return rom.has_any(
        {"\xAD\x0D\x08", "\xAD\x1D\x08", "\xAD\x2D\x08", "\x0C\x0D\x08", "\x0C\x1D\x08", "\x0C\x2D\x08"});
}

// Some boards are named by the two bytes of the NMI vector, which the 6507 never uses.
bool is_signed(RomText rom, std::size_t low, std::size_t high) {
    return rom.byte(rom.size() - 6) == low && rom.byte(rom.size() - 5) == high;
}

// Signed, or starts in the last page with a NOP that reads $6Exx or $6Fxx.
bool suggests_4a50(RomText rom) {
    const std::size_t start = rom.byte(0xFFFD) * 256 + rom.byte(0xFFFC);
    return is_signed(rom, 0x50, 0x4A) ||
           ((start & 0x1F00) == 0x1F00 && rom.byte(start) == 0x0C && (rom.byte(start + 2) & 0xFE) == 0x6E);
}

struct Clue {
    std::string_view type;
    bool found;
};

std::string_view first_found(std::initializer_list<Clue> clues, std::string_view otherwise) {
    const auto clue = std::ranges::find_if(clues, &Clue::found);
    return clue == clues.end() ? otherwise : clue->type;
}

std::string_view detect_4k(RomText rom) {
    return first_found({{"CV", suggests_cv(rom)},
                        {"2K", rom.repeats(0, 2 * kilobyte)},
                        {"4KSC", rom.first(256).is_all(rom.byte(0)) && is_signed(rom, 'S', 'C')},
                        {"FC", suggests_fc(rom)}},
                       "4K");
}

std::string_view detect_8k(RomText rom) {
    return first_found({{"F8SC", leaves_room_for_superchip(rom)},
                        {"4K", rom.repeats(0, 4 * kilobyte)},
                        {"E0", suggests_e0(rom)},
                        {"3EX", suggests_3ex(rom)},
                        {"3E", suggests_3e(rom)},
                        {"3F", suggests_3f(rom)},
                        {"UA", suggests_ua(rom)},
                        {"0FA0", suggests_0fa0(rom)},
                        {"FE", suggests_fe(rom)},
                        {"0840", suggests_0840(rom)},
                        {"E7", suggests_e7(rom)},
                        {"WD", rom.has("\xA5\x39\x4C")},
                        {"FC", suggests_fc(rom)}},
                       "F8");
}

std::string_view detect_16k(RomText rom) {
    return first_found({{"F6SC", leaves_room_for_superchip(rom)},
                        {"E7", suggests_e7(rom)},
                        {"FC", suggests_fc(rom)},
                        {"3EX", suggests_3ex(rom)},
                        {"3E", suggests_3e(rom)}},
                       "F6");
}

// FA2 opens with 1K of ARM code, which names the microcontroller's registers.
std::string_view detect_29k(RomText rom) {
    return rom.first(kilobyte).has_any({"\xA0\xC1\x1F\xE0", "\x00\x80\x02\xE0"sv}) ? "FA2" : "DPC+";
}

std::string_view detect_32k(RomText rom) {
    return first_found({{"CTY", rom.has("LENIN")},
                        {"CDF", suggests_cdf(rom)},
                        {"DPC+", rom.has("DPC+", 2)},
                        {"F4SC", leaves_room_for_superchip(rom)},
                        {"3EX", suggests_3ex(rom)},
                        {"3E", suggests_3e(rom)},
                        {"3F", suggests_3f(rom)},
                        {"BUS", rom.has("BUS", 2)},
                        {"FA2", rom.last(3 * kilobyte).is_all(0)},
                        {"FC", suggests_fc(rom)}},
                       "F4");
}

std::string_view detect_64k(RomText rom) {
    return first_found({{"3EX", suggests_3ex(rom)},
                        {"CDF", suggests_cdf(rom)},
                        {"3E", suggests_3e(rom)},
                        {"3F", suggests_3f(rom)},
                        {"4A50", suggests_4a50(rom)},
                        {"EF", rom.last(8).has("EFEF")},
                        {"EFSC", rom.last(8).has("EFSC")},
                        {leaves_room_for_superchip(rom) ? "EFSC" : "EF", suggests_ef(rom)},
                        {"X07", suggests_x07(rom)}},
                       "F0");
}

std::string_view detect_other_size(RomText rom) {
    const bool is_128k = rom.size() == 128 * kilobyte;
    const bool is_256k = rom.size() == 256 * kilobyte;
    const bool is_512k = rom.size() == 512 * kilobyte;
    return first_found({{"TVBOY", is_512k && rom.has("\x91\x82\x6C\xFC\xFF")},
                        {"3EX", suggests_3ex(rom)},
                        {"3E", suggests_3e(rom)},
                        {"DF", is_128k && rom.last(8).has("DFDF")},
                        {"DFSC", is_128k && rom.last(8).has("DFSC")},
                        {"BF", is_256k && rom.last(8).has("BFBF")},
                        {"BFSC", is_256k && rom.last(8).has("BFSC")},
                        {"3F", suggests_3f(rom)},
                        {"CDF", (is_128k || is_256k || is_512k) && suggests_cdf(rom)},
                        {"4A50", is_128k && suggests_4a50(rom)},
                        {"SB", is_128k || is_256k}},
                       "");
}

std::string_view detect_by_size(RomText rom) {
    constexpr std::size_t supercharger_load = 8448;
    if (rom.size() % supercharger_load == 0 || rom.size() == 6 * kilobyte) return "AR";
    if (rom.size() < 2 * kilobyte) return "2K";
    if (rom.size() >= 10 * kilobyte && rom.size() <= 10 * kilobyte + 256) return "DPC";
    switch (rom.size()) {
        case 2 * kilobyte: return suggests_cv(rom) ? "CV" : "2K";
        case 4 * kilobyte: return detect_4k(rom);
        case 8 * kilobyte: return detect_8k(rom);
        case 8 * kilobyte + 3: return "WDSW";
        case 12 * kilobyte: return suggests_e7(rom) ? "E7" : "FA";
        case 16 * kilobyte: return detect_16k(rom);
        case 24 * kilobyte:
        case 28 * kilobyte: return "FA2";
        case 29 * kilobyte: return detect_29k(rom);
        case 32 * kilobyte: return detect_32k(rom);
        case 60 * kilobyte: return rom.has("LENIN") ? "CTY" : "";
        case 64 * kilobyte: return detect_64k(rom);
        default: return detect_other_size(rom);
    }
}

}  // namespace

std::string_view detect_cartridge(std::span<const std::uint8_t> rom) {
    if (rom.empty()) return {};
    const RomText text(rom);
    return first_found({{"3E+", text.has("TJ3E")},
                        {"MDM", text.first(8 * kilobyte).has("MDMC")},
                        {"MVC", text.first(5).has("MVC\0"sv)}},
                       detect_by_size(text));
}

}  // namespace woodgrain::emu
