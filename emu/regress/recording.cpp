#include "emu/regress/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "emu/input/script_text.h"
#include "emu/regress/probe.h"
#include "support/text.h"

namespace woodgrain::emu {
namespace {

std::string quoted_path(const std::string& path) {
    const bool is_plain = path.find('#') == std::string::npos && trim(path) == path;
    return is_plain ? path : '"' + path + '"';
}

std::string setting_lines(const Recording::Setting& setting) {
    std::string text = fmt::format("game {}\n", quoted_path(setting.game));
    for (const std::string& folder : setting.include_folders) text += fmt::format("include {}\n", quoted_path(folder));
    const ConsoleOptions& console = setting.console;
    if (console.tv) text += console.tv == Tv::pal ? "tv pal\n" : "tv ntsc\n";
    if (!console.cartridge.empty()) text += fmt::format("cart {}\n", console.cartridge);
    if (console.seed) text += fmt::format("seed {}\n", *console.seed);
    return text;
}

std::string poke_lines(FrameNumber frame, const Poke& poke) {
    if (poke.mask == 0xFF) return fmt::format("{} set ${:02X} = {}\n", frame, poke.address, poke.value);
    std::string text;
    for (int bit = 0; bit < 8; ++bit) {
        if (((poke.mask >> bit) & 1) == 0) continue;
        text += fmt::format("{} set ${:02X}{{{}}} = {}\n", frame, poke.address, bit, (poke.value >> bit) & 1);
    }
    return text;
}

std::string script_lines(const InputScript& script) {
    std::multimap<FrameNumber, std::string> lines;
    for (const auto& [frame, held] : script.controls) {
        lines.emplace(frame, fmt::format("{} {}\n", frame, format_controls(held)));
    }
    for (const auto& [frame, poke] : script.pokes) lines.emplace(frame, poke_lines(frame, poke));
    std::string text;
    for (const auto& [frame, line] : lines) text += line;
    return text;
}

bool can_be_tested(std::string_view name, const GameSymbol& symbol) {
    const bool is_memory = (symbol.value >= 0x80 && symbol.value <= 0xFF) || (symbol.value & 0x1F00) == 0x1000;
    return is_memory && symbol.kind != GameSymbol::Kind::constant && !is_digit(name.front()) &&
           std::ranges::all_of(name, is_word_character) && !equals_ignoring_case(name, "scanlines");
}

// The variables that the program names, each byte once. A ROM does not tell which those are, so there it is the
// letters that are not zero. The compiler has its own uses for temp1 to temp7.
std::string expectation_lines(const GameSymbols& symbols, const Console& console) {
    std::string text;
    std::set<std::int64_t> named;
    const auto expect = [&](std::string_view name, const GameSymbol& symbol, Probe::Kind kind) {
        if (!can_be_tested(name, symbol) || !named.insert(symbol.value).second) return;
        const double value = Probe{kind, static_cast<Address>(symbol.value)}.read(console);
        text += fmt::format("{} expect {} = {}\n", console.frame_number(), name, value);
    };
    if (const auto score = symbols.find("score"); score != symbols.end()) {
        if (Probe{Probe::Kind::score, static_cast<Address>(score->second.value)}.read(console) <= 999'999) {
            expect(score->first, score->second, Probe::Kind::score);
        }
    }
    for (const auto& [name, symbol] : symbols) {
        if (symbol.is_used && name != "score" && !name.starts_with("temp")) expect(name, symbol, Probe::Kind::byte);
    }
    for (const auto& [name, symbol] : symbols) {
        const bool is_letter_variable =
            symbol.kind == GameSymbol::Kind::unknown && name.size() == 1 && name[0] >= 'a' && name[0] <= 'z';
        if (is_letter_variable && console.peek(static_cast<Address>(symbol.value)) != 0) {
            expect(name, symbol, Probe::Kind::byte);
        }
    }
    return text;
}

}  // namespace

void Recording::add_frame(const Console& console) {
    ++scanlines_.try_emplace(console.scanlines(), Occurrences{console.frame_number()}).first->second.count;
}

std::string Recording::scanline_checks() const {
    const int usual =
        std::ranges::max_element(scanlines_, {}, [](const auto& entry) { return entry.second.count; })->first;
    if (scanlines_.size() == 1) return fmt::format("always scanlines = {}\n", usual);
    const auto& [lines, frames] = scanlines_.rbegin()->first != usual ? *scanlines_.rbegin() : *scanlines_.begin();
    return fmt::format(
        "# The picture was not steady: most frames had {} scanlines, but frame {} had {}.\n"
        "always scanlines >= {}\nalways scanlines <= {}\n",
        usual, frames.first, lines, scanlines_.begin()->first, scanlines_.rbegin()->first);
}

std::string Recording::test_text(const Setting& setting, const InputScript& script, const GameSymbols& symbols,
                                 const Console& console) const {
    InputScript played = script;
    played.forget_after(console.frame_number());
    const std::string inputs = script_lines(played);
    return fmt::format(
        "# A recorded play. Keep the checks that matter, and add your own.\n{}{}\n{}{}{}{} snapshot {}\n",
        setting_lines(setting), scanline_checks(), inputs, inputs.empty() ? "" : "\n",
        expectation_lines(symbols, console), console.frame_number(), snapshot_name);
}

}  // namespace woodgrain::emu
