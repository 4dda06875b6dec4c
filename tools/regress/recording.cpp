#include "tools/regress/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/text.h"
#include "tools/input/script_text.h"
#include "tools/regress/probe.h"

namespace woodgrain::tools {
namespace {

bool needs_quotes(const std::string& path) {
    return path.find('#') != std::string::npos || trim(path) != path || path.starts_with('"');
}

std::string quoted_path(const std::string& path) { return needs_quotes(path) ? '"' + path + '"' : path; }

std::string poke_lines(const std::string& frames, const Poke& poke) {
    if (poke.mask == 0xFF) return fmt::format("{} set ${:02X} = {}\n", frames, poke.address, poke.value);
    std::string text;
    for (int bit = 0; bit < 8; ++bit) {
        if (((poke.mask >> bit) & 1) == 0) continue;
        text += fmt::format("{} set ${:02X}{{{}}} = {}\n", frames, poke.address, bit, (poke.value >> bit) & 1);
    }
    return text;
}

bool can_be_tested(std::string_view name, const GameSymbol& symbol) {
    // The cartridge's first 128 bytes are write ports and DPC+ registers; a Superchip is read at the next 128.
    const bool is_memory = (symbol.value >= 0x80 && symbol.value <= 0xFF) || (symbol.value & 0x1F80) == 0x1080;
    if (symbol.type != GameSymbol::Type::none || symbol.length > 0) return symbol.length == 0 && !symbol.is_local;
    return is_memory && symbol.kind != GameSymbol::Kind::constant && !is_digit(name.front()) &&
           std::ranges::all_of(name, is_word_character) && !equals_ignoring_case(name, "scanlines");
}

// The compiler has its own uses for temp1 to temp7.
bool is_temporary(std::string_view name) { return name.size() == 5 && name.starts_with("temp") && is_digit(name[4]); }

// Only a number with a point is compared with the fraction.
std::string recorded_value(const GameSymbol& symbol, const emu::Console& console) {
    const std::string number = fmt::format("{}", probe_of(symbol).read(console));
    return symbol.fraction && number.find('.') == std::string::npos ? number + ".0" : number;
}

// Games also put letters and blanks in the score, which then is no number.
std::string score_lines(emu::Address address, const emu::Console& console) {
    std::string bytes;
    bool is_decimal = true;
    for (int index = 0; index < score_bytes; ++index) {
        const std::uint8_t digits = console.peek(static_cast<emu::Address>(address + index));
        is_decimal = is_decimal && digits / 16 < 10 && digits % 16 < 10;
        bytes += fmt::format("{} expect score[{}] = ${:02X}\n", console.frame_number(), index, digits);
    }
    if (!is_decimal) return bytes;
    return fmt::format("{} expect score = {}\n", console.frame_number(),
                       Probe{Probe::Kind::score, address}.read(console));
}

// The variables that the program names, each byte once. A ROM does not tell which those are, so there it is the
// letters that are not zero.
std::string expectation_lines(const GameSymbols& symbols, const emu::Console& console) {
    std::string text;
    std::set<std::pair<std::int64_t, int>> named;  // with the number of a bit
    if (const auto score = symbols.find("score"); score != symbols.end() &&
                                                  score->second.type == GameSymbol::Type::none &&
                                                  can_be_tested("score", score->second)) {
        text = score_lines(static_cast<emu::Address>(score->second.value), console);
        named.emplace(score->second.value, 0);
    }
    for (const auto& [name, symbol] : symbols) {
        if (!can_be_tested(name, symbol)) continue;
        const std::string value = recorded_value(symbol, console);
        const bool is_letter_variable =
            symbol.kind == GameSymbol::Kind::unknown && name.size() == 1 && name[0] >= 'a' && name[0] <= 'z';
        const bool is_wanted = is_letter_variable ? value != "0" : symbol.is_used && !is_temporary(name);
        if (is_wanted && named.emplace(symbol.value, symbol.bit).second) {
            text += fmt::format("{} expect {} = {}\n", console.frame_number(), name, value);
        }
    }
    return text;
}

}  // namespace

std::string setting_lines(const Recording::Setting& setting) {
    std::string text = fmt::format("game {}\n", quoted_path(setting.game));
    for (const std::string& folder : setting.include_folders) text += fmt::format("include {}\n", quoted_path(folder));
    for (const std::string& definition : setting.definitions) text += fmt::format("define {}\n", definition);
    const emu::ConsoleOptions& console = setting.console;
    if (console.tv) text += fmt::format("tv {}\n", emu::name_of(*console.tv));
    if (!setting.converted_tv.empty()) text += fmt::format("convert {}\n", setting.converted_tv);
    for (std::size_t port = 0; port < console.ports.size(); ++port) {
        if (const std::optional<emu::Controller> plugged = console.ports[port])
            text += fmt::format("port{} {}\n", port, emu::name_of(*plugged));
    }
    if (!console.cartridge.empty()) text += fmt::format("cart {}\n", console.cartridge);
    if (console.seed) text += fmt::format("seed {}\n", *console.seed);
    return text;
}

std::string script_lines(const InputScript& script) {
    std::multimap<FrameNumber, std::string> lines;
    for (const FrameNumber frame : script.power_cycles) lines.emplace(frame, fmt::format("{} power\n", frame));
    for (const auto& [frame, held] : script.controls) {
        std::string line = fmt::format("{} {}", frame, format_controls(held));
        for (auto [later, end] = script.later_controls.equal_range(frame); later != end; ++later) {
            line += " then " + format_controls(later->second);
        }
        lines.emplace(frame, line + '\n');
    }
    for (const auto& [frame, poke] : script.pokes) lines.emplace(frame, poke_lines(std::to_string(frame), poke));
    for (const auto& [first, last, poke] : script.held_pokes)
        lines.emplace(first, poke_lines(fmt::format("{}..{}", first, last), poke));
    std::string text;
    for (const auto& [frame, line] : lines) text += line;
    return text;
}

bool test_can_name(const std::string& path) {
    const char* unspellable = needs_quotes(path) ? "\n\\\"" : "\n\\";
    return path.find_first_of(unspellable) == std::string::npos && decode_text(path) == path && !looks_binary(path);
}

void Recording::add_frame(const emu::Console& console) {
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
                                 const emu::Console& console) const {
    const std::string inputs = script_lines(script.played_by(console));
    return fmt::format(
        "# A recorded play. Keep the checks that matter, and add your own.\n{}{}\n{}{}{}{} snapshot {}\n",
        setting_lines(setting), scanline_checks(), inputs, inputs.empty() ? "" : "\n",
        expectation_lines(symbols, console), console.frame_number(), snapshot_name);
}

}  // namespace woodgrain::tools
