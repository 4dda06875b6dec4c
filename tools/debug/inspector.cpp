#include "tools/debug/inspector.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

std::string type_of(const Probe& probe) {
    switch (probe.kind) {
        case Probe::Kind::constant: return "const";
        case Probe::Kind::bit: return "bit";
        case Probe::Kind::word: return "word";
        case Probe::Kind::fixed_point: return probe.fraction == probe.address ? "4.4" : "8.8";
        case Probe::Kind::score: return "score";
        case Probe::Kind::byte: return probe.is_signed ? "signed" : "byte";
        default: return "";
    }
}

// Rather than a register of the console's or of DPC+, most of which can't be read back.
bool is_in_ram(std::int64_t address, const emu::Console& console) {
    return (address & 0x1280) == 0x0080 || ((address & 0x1F00) == 0x1000 && console.cartridge_name().ends_with("SC"));
}

// A byte is as often a colour or eight flags as a number.
std::string with_other_radixes(int byte) { return fmt::format("{0} (${0:02X}, %{0:08b})", byte); }

Reading plain_reading(std::string name, std::string value) {
    return {.name = std::move(name), .value = std::move(value)};
}

// Puts `bat[2].x` under `bat`, and there under `[2]`. The reading's name is what is left of its path.
void add_to_tree(std::vector<Reading>& readings, Reading leaf) {
    const std::size_t end = leaf.name.find_first_of(".[", 1);
    if (end == std::string::npos) return readings.push_back(std::move(leaf));
    const std::string name = leaf.name.substr(0, end);
    auto group = std::ranges::find(readings, name, &Reading::name);
    if (group == readings.end()) {
        const std::size_t rest = leaf.name.size() - end;
        group = readings.insert(group, {name, leaf.expression.substr(0, leaf.expression.size() - rest)});
    }
    leaf.name.erase(0, leaf.name[end] == '.' ? end + 1 : end);
    add_to_tree(group->parts, std::move(leaf));
}

// Orders elements by number, and gives each group a summary for a value.
void finish_tree(std::vector<Reading>& readings) {
    constexpr std::size_t most_shown = 8;
    for (Reading& group : readings) {
        if (group.parts.empty()) continue;
        finish_tree(group.parts);
        const bool is_array = group.parts.front().name.starts_with('[');
        if (is_array) std::ranges::stable_sort(group.parts, {}, [](const Reading& part) { return part.name.size(); });
        if (!group.value.empty()) continue;
        for (std::size_t i = 0; i < std::min(group.parts.size(), most_shown); ++i) {
            const Reading& part = group.parts[i];
            group.value += (i > 0 ? ", " : "") + (is_array ? "" : part.name + " = ") +
                           (part.parts.empty() ? part.value.substr(0, part.value.find(' ')) : "{...}");
        }
        group.value = fmt::format("{{{}{}}}", group.value, group.parts.size() > most_shown ? ", ..." : "");
    }
}

const Reading* find_group(const std::vector<Reading>& readings, std::string_view expression) {
    for (const Reading& reading : readings) {
        if (reading.expression == expression && !reading.parts.empty()) return &reading;
        if (const Reading* found = find_group(reading.parts, expression)) return found;
    }
    return nullptr;
}

}  // namespace

Inspector::Inspector(const Debugger& debugger, std::string routine)
    : debugger_(debugger), routine_(std::move(routine)), scope_(debugger.scope_of(routine_)) {}

std::vector<Reading> Inspector::locals() const {
    const std::string prefix = routine_ + ".";
    std::vector<std::string> names;
    for (const auto& [name, symbol] : debugger_.play().game.symbols) {
        if (symbol.is_local && name.starts_with(prefix)) names.push_back(name);
    }
    return read_all(names, prefix.size());
}

std::vector<Reading> Inspector::globals() const {
    // A local may hide one of them.
    if (!routine_.empty()) return Inspector(debugger_, "").globals();
    std::vector<std::string> names;
    for (const auto& [name, symbol] : debugger_.play().game.symbols) {
        const bool is_declared = symbol.type != GameSymbol::Type::none || symbol.readout.read;
        const bool is_named = (symbol.is_used || name == "score") && is_in_ram(symbol.value, debugger_.console());
        if ((is_declared || is_named) && !symbol.is_local && symbol.length == 0) names.push_back(name);
    }
    return read_all(names, 0);
}

std::vector<Reading> Inspector::read_all(const std::vector<std::string>& names, std::size_t prefix_length) const {
    std::vector<Reading> readings;
    for (const std::string& name : names) {
        try {
            Reading reading = read(name);
            reading.name.erase(0, prefix_length);
            add_to_tree(readings, std::move(reading));
        } catch (const InputError&) {
            continue;  // Not every name of the kernel's can be read.
        }
    }
    finish_tree(readings);
    return readings;
}

std::vector<Reading> Inspector::timing() const {
    const History& history = debugger_.history();
    const std::int64_t cycles = history.cycles_into_frame().count;
    return {plain_reading("frame", std::to_string(history.now().frame)),
            plain_reading("scanline", std::to_string(cycles / emu::cycles_per_scanline.count)),
            plain_reading("cycles used", std::to_string(history.stack().cycles_used().count)),
            plain_reading("cycles into the frame", std::to_string(cycles))};
}

std::vector<Reading> Inspector::tia() const {
    static constexpr auto registers = std::to_array<const char*>(
        {"COLUP0", "COLUP1", "COLUPF", "COLUBK", "NUSIZ0", "NUSIZ1", "REFP0",  "REFP1",  "CTRLPF", "PF0",
         "PF1",    "PF2",    "GRP0",   "GRP1",   "ENAM0",  "ENAM1",  "ENABL",  "HMP0",   "HMP1",   "HMM0",
         "HMM1",   "HMBL",   "VDELP0", "VDELP1", "VDELBL", "RESMP0", "RESMP1", "VSYNC",  "VBLANK", "AUDC0",
         "AUDF0",  "AUDV0",  "AUDC1",  "AUDF1",  "AUDV1",  "CXM0P",  "CXM1P",  "CXP0FB", "CXP1FB", "CXM0FB",
         "CXM1FB", "CXBLPF", "CXPPMM", "INPT0",  "INPT1",  "INPT2",  "INPT3",  "INPT4",  "INPT5"});
    return read_all({registers.begin(), registers.end()}, 0);
}

std::vector<Reading> Inspector::cpu() const {
    const emu::CpuRegisters cpu = debugger_.console().registers();
    std::string flags = "nv--dizc";
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if ((cpu.p & (0x80 >> i)) != 0 && is_letter(flags[i])) flags[i] = static_cast<char>(flags[i] - 'a' + 'A');
    }
    return {plain_reading("A", with_other_radixes(cpu.a)),
            plain_reading("X", with_other_radixes(cpu.x)),
            plain_reading("Y", with_other_radixes(cpu.y)),
            plain_reading("S", with_other_radixes(cpu.s)),
            plain_reading("flags", flags),
            plain_reading("PC", fmt::format("${:04X}", cpu.pc)),
            plain_reading("bank", std::to_string(debugger_.console().bank() + 1))};
}

Reading Inspector::evaluate(std::string_view text) const {
    const std::string name = with_indexes_read(trim(text));
    const std::vector<Reading> own = locals();
    if (const Reading* group = find_group(own, routine_ + "." + name)) return *group;
    if (std::ranges::count(own, name, &Reading::name) == 0) {
        for (const std::vector<Reading>& readings : {own, globals()}) {
            if (const Reading* group = find_group(readings, name)) return *group;
        }
    }
    if (Scope::is_value(name)) return read(name);
    return plain_reading(name, scope_.condition(name).holds(debugger_.console()) ? "1 (true)" : "0 (false)");
}

// Makes `hp[2]` of `hp[i]`, which is how the program spells it, and so what an editor asks for on a hover.
std::string Inspector::with_indexes_read(std::string_view text) const {
    std::string plain;
    for (std::size_t close = text.find(']'); close != std::string_view::npos; close = text.find(']')) {
        const std::size_t open = text.rfind('[', close);
        if (open == std::string_view::npos) break;
        std::string index(trim(text.substr(open + 1, close - open - 1)));
        const bool is_name = !index.empty() && (is_letter(index[0]) || index[0] == '_');
        if (is_name) index = format_value(live_value(index).probe.read(debugger_.console()), Radix::decimal);
        plain += fmt::format("{}[{}]", text.substr(0, open), index);
        text.remove_prefix(close + 1);
    }
    return plain.append(text);
}

Scope::Value Inspector::live_value(std::string_view text) const {
    Scope::Value value = scope_.value(text);
    if (!value.routine.empty() && std::ranges::count(debugger_.stack(), value.routine, &StackFrame::routine) == 0)
        throw InputError(
            {.message = fmt::format("`{}` has no value now, as `{}` is not running", text, value.routine)});
    return value;
}

Reading Inspector::read(std::string_view text) const {
    const auto [probe, routine] = live_value(text);
    const double number = probe.read(debugger_.console());
    const std::string type = type_of(probe);
    const bool lacks_routine = !routine.empty() && text.find('.') == std::string_view::npos;
    return {std::string(text), (lacks_routine ? routine + "." : "") + std::string(text),
            type == "byte" ? with_other_radixes(static_cast<int>(number)) : format_value(number, Radix::decimal), type};
}

std::vector<Poke> Inspector::assignment(std::string_view variable, std::string_view number) const {
    const std::string name = with_indexes_read(variable);
    live_value(name);
    // An editor offers the value as it was shown, and the user may change only its start.
    return scope_.assignment(name, number.substr(0, number.find(" (")));
}

}  // namespace woodgrain::tools
