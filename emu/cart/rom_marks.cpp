#include "emu/cart/rom_marks.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>

#include "support/disk.h"

namespace woodgrain::emu {

namespace {

using namespace std::string_view_literals;

// Where a signature counts. Negative offsets are from the end. As in Stella, the file's last byte is never searched.
struct Region {
    std::ptrdiff_t begin = 0;
    std::ptrdiff_t end = -1;

    std::string_view of(RomBytes rom) const {
        const std::ptrdiff_t size = std::ssize(rom);
        const auto place = [&](std::ptrdiff_t offset) {
            return static_cast<std::size_t>(
                std::clamp<std::ptrdiff_t>(offset < 0 ? size + offset : offset, 0, size - 1));
        };
        return as_text(rom).substr(0, place(end)).substr(place(begin));
    }
};

constexpr Region among_vectors{-8, -1};
constexpr Region nmi_vector{-6, -4};  // which the 6507 never uses

struct Signature {
    Mark mark;
    std::array<std::string_view, 8> spellings;  // any one will do
    int times = 1;
    Region region{};
};

// These bytes were collected by the Stella team, who credit the MESS project for CV, E0, E7 and FE, RevEng for the
// names among the vectors, and Thomas Jentzsch for the ARM loader. In code, 8D is STA, AD LDA, 2C BIT and 0C NOP.
constexpr auto signatures = std::to_array<Signature>({
    {Mark::name_3e_plus, {"TJ3E"}},
    {Mark::name_3ex, {"3EX"}, 2},
    {Mark::name_4a50, {"\x50\x4A"}, 1, nmi_vector},
    {Mark::name_4ksc, {"SC"}, 1, nmi_vector},
    {Mark::name_bf, {"BFBF"}, 1, among_vectors},
    {Mark::name_bfsc, {"BFSC"}, 1, among_vectors},
    {Mark::name_bus, {"BUS"}, 2},
    {Mark::name_cdf, {"CDF"}, 3},
    {Mark::name_cdf, {"PLUSCDFJ"}},
    {Mark::name_cty, {"LENIN"}},
    {Mark::name_df, {"DFDF"}, 1, among_vectors},
    {Mark::name_dfsc, {"DFSC"}, 1, among_vectors},
    {Mark::name_dpc_plus, {"DPC+"}, 2},
    {Mark::name_ef, {"EFEF"}, 1, among_vectors},
    {Mark::name_efsc, {"EFSC"}, 1, among_vectors},
    {Mark::name_mdm, {"MDMC"}, 1, {0, 8191}},
    {Mark::name_mvc, {"MVC\0"sv}, 1, {0, 4}},
    {Mark::code_0840,
     {"\xAD\x00\x08"sv, "\xAD\x40\x08", "\x2C\x00\x08"sv, "\x0C\x00\x08\x4C"sv, "\x0C\xFF\x0F\x4C"},
     2},
    {Mark::code_0fa0, {"\x2C\xC0\x0F", "\x2C\xC0\xEF", "\x8D\xC0\x0F", "\xAD\xC0\x0F"}},
    {Mark::code_3e, {"\x85\x3E"}},
    {Mark::code_3f, {"\x85\x3F"}, 2},
    {Mark::code_cv, {"\x99\x00\xF4"sv, "\x9D\xFF\xF3"}},
    {Mark::code_e0,
     {"\x0C\xE0\x1F", "\x8D\xE0\x1F", "\x8D\xE0\x5F", "\x8D\xE9\xFF", "\xAD\xE0\x1F", "\xAD\xE9\xFF", "\xAD\xED\xFF",
      "\xAD\xF3\xBF"}},
    {Mark::code_e7,
     {"\x0C\xE7\x1F", "\x8D\xE7\x1F", "\x8D\xE7\xFF", "\xAD\xE2\xFF", "\xAD\xE5\x1F", "\xAD\xE5\xFF", "\xAD\xE7\x1F"}},
    {Mark::code_e7_8k, {"\xAD\xE4\xFF", "\xAD\xE5\xFF", "\xAD\xE6\xFF"}},
    {Mark::code_ef, {"\x0C\xE0\x1F", "\x0C\xE0\xFF", "\xAD\xE0\x1F", "\xAD\xE0\xFF"}},
    {Mark::code_f8, {"\x8D\xF9\x1F", "\x8D\xF9\xFF"}, 2},
    {Mark::code_fc, {"\x8C\xF9\xFF\xAD\xFC\xFF", "\x8D\xF8\x1F\x4A\x4A\x8D", "\x8D\xF8\xFF\x8D\xFC\xFF"}},
    // FE has no hotspot to look for, so these are calls that its few games make.
    {Mark::code_fe,
     {"\x20\x00\xD0\xC6\xC5"sv, "\x20\x00\xF0\x84\xD6"sv, "\x20\xC3\xF8\xA5\x82", "\xD0\xFB\x20\x73\xFE"}},
    {Mark::code_tv_boy, {"\x91\x82\x6C\xFC\xFF"}},
    {Mark::code_ua, {"\x2C\xC0\x02", "\x8D\x40\x02", "\x8D\xC0\x02", "\xAD\x40\x02", "\xAD\xC0\x02", "\xBD\x1F\x02"}},
    {Mark::code_wd, {"\xA5\x39\x4C"}},
    {Mark::code_x07, {"\x0C\x0D\x08", "\x0C\x1D\x08", "\x0C\x2D\x08", "\xAD\x0D\x08", "\xAD\x1D\x08", "\xAD\x2D\x08"}},
    {Mark::arm_loader, {"\x00\x80\x02\xE0"sv, "\xA0\xC1\x1F\xE0"}, 1, {0, 1023}},
});

// Repeats count only if a byte lies between them, as in Stella.
bool occurs(std::string_view bytes, int times, std::string_view text) {
    const std::size_t at = text.find(bytes);
    if (bytes.empty() || at == std::string_view::npos) return false;
    return times == 1 || occurs(bytes, times - 1, text.substr(std::min(at + bytes.size() + 1, text.size())));
}

bool has_equal_halves(RomBytes bytes) {
    return std::ranges::equal(bytes.first(bytes.size() / 2), bytes.subspan(bytes.size() / 2));
}

bool is_uniform(RomBytes bytes) { return std::ranges::adjacent_find(bytes, std::not_equal_to{}) == bytes.end(); }

// A Superchip's two ports hide the first page of every bank, and a dump shows the same RAM in both.
bool has_superchip_gaps(RomBytes rom) {
    return rom.size() < 4_k || (has_equal_halves(rom.first(256)) && has_superchip_gaps(rom.subspan(4_k)));
}

// Such a game starts in the last page of the first 64K, with a NOP that reads $6Exx or $6Fxx.
bool starts_like_4a50(RomBytes rom) {
    if (rom.size() < 64_k) return false;
    const RomBytes code = rom.subspan(std::size_t{rom[0xFFFD]} << 8 | rom[0xFFFC]);
    return rom[0xFFFD] % 0x20 == 0x1F && code.size() >= 3 && code[0] == 0x0C && (code[2] == 0x6E || code[2] == 0x6F);
}

}  // namespace

bool has_mark(RomBytes rom, Mark mark) {
    if (rom.empty()) return false;
    switch (mark) {
        case Mark::superchip_gaps: return rom.size() >= 4_k && has_superchip_gaps(rom);
        case Mark::equal_halves: return has_equal_halves(rom);
        case Mark::blank_first_page: return rom.size() >= 256 && is_uniform(rom.first(256));
        case Mark::empty_last_3k: return rom.size() >= 3_k && rom.back() == 0 && is_uniform(rom.last(3_k));
        case Mark::start_4a50: return starts_like_4a50(rom);
        default: break;
    }
    return std::ranges::any_of(signatures, [&](const Signature& signature) {
        return signature.mark == mark && std::ranges::any_of(signature.spellings, [&](std::string_view bytes) {
                   return occurs(bytes, signature.times, signature.region.of(rom));
               });
    });
}

}  // namespace woodgrain::emu
