#include "tests/compiler/proof/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/driver/compiler.h"
#include "emu/console/console.h"
#include "tests/compiler/proof/interpreter.h"
#include "tests/compiler/proof/random_program.h"
#include "tests/compiler/proof/source_text.h"

namespace woodgrain::proof {
namespace {

emu::Address address_of(const compiler::Result& built, const std::string& name) {
    const auto symbol = std::ranges::find(built.symbols, name, &compiler::NamedValue::name);
    if (symbol == built.symbols.end()) throw std::runtime_error("the ROM has no " + name);
    return static_cast<emu::Address>(symbol->value);
}

// Notes the accesses to the registers in `port`.
class Watcher : public emu::InstructionObserver {
public:
    Watcher(const emu::Console& console, std::span<const std::uint8_t> rom) : console_(console), rom_(rom) {}

    void executed(const emu::ExecutedInstruction& instruction) override {
        const int opcode = instruction.opcode;
        const bool is_zero_page = (opcode & 0x1C) == 0x04;
        const bool is_absolute = (opcode & 0x1C) == 0x0C;
        if (!is_zero_page && !is_absolute) return;
        const std::size_t offset = static_cast<std::size_t>(instruction.bank) * 0x1000 + (instruction.address & 0xFFFU);
        const int address = rom_[offset + 1] + (is_absolute ? 256 * rom_[offset + 2] : 0);
        if ((opcode & 0xE0) == 0x80) {
            if (address >= port::first_sound && address <= port::last_sound)
                events.push_back(
                    {Event::Kind::write, address, console_.last_written(static_cast<emu::Address>(address))});
        } else if (address == port::joysticks) {
            events.push_back({Event::Kind::read, address});
        } else if (address < 0x80 && address % 16 == port::fire0) {
            events.push_back({Event::Kind::read, port::fire0});
        }
    }

    std::vector<Event> events;

private:
    const emu::Console& console_;
    std::span<const std::uint8_t> rom_;
};

std::string describe(const std::vector<Event>& events, std::size_t index) {
    if (index >= events.size()) return "nothing";
    const Event& event = events[index];
    if (event.kind == Event::Kind::drawscreen) return "a drawscreen";
    if (event.kind == Event::Kind::read) return fmt::format("a read of ${:02X}", event.address);
    return fmt::format("a write of {} to ${:02X}", event.value, event.address);
}

// In its units, as a test would read it.
int value_of(const compiler::Variable& variable, const emu::Console& console) {
    using enum compiler::NumberFormat;
    const int first = console.peek(variable.address);
    switch (variable.format) {
        case byte: return first;
        case bit: return first >> variable.bit & 1;
        case word: return first + 256 * console.peek(variable.high_address);
        case fixed_8_8: return first * 256 + console.peek(variable.fraction_address);
        default: return static_cast<std::int8_t>(first);
    }
}

// These are empty if there is no difference.
std::string difference_in_memory(const Snapshot& expected, const compiler::Result& built, const emu::Console& console) {
    for (int cell = 0; const auto& wanted : expected.cells) {
        const std::string name = cell_name(cell++);
        if (!wanted) continue;
        const int address =
            name.starts_with("score") ? address_of(built, "score") + cell - 1 - cell::score : address_of(built, name);
        const int found = console.peek(static_cast<emu::Address>(address));
        if (found != *wanted) return fmt::format("{} is {}, not {}", name, found, *wanted);
    }
    for (const auto& [name, wanted] : expected.variables) {
        const auto variable = std::ranges::find(built.variables, name, &compiler::Variable::name);
        if (variable == built.variables.end()) return "there is no " + name;
        const int found = value_of(*variable, console);
        if (found != wanted) return fmt::format("{} is {}, not {}", name, found, wanted);
    }
    return "";
}

std::string difference_in_events(const std::vector<Event>& expected, const std::vector<Event>& actual) {
    const auto index = static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
    if (index == actual.size()) return "";
    return fmt::format("event {} is {}, not {}", index + 1, describe(actual, index), describe(expected, index));
}

std::string difference_in_run(const Program& program, const compiler::Result& built, const Trace& expected) {
    emu::ConsoleOptions options;
    options.tv = emu::Tv::ntsc;
    options.cartridge = built.cartridge;
    options.trap_bus_faults = true;
    emu::Console console(built.rom, options);
    emu::Controls controls;
    controls.joysticks[0] = {.up = program.holds_up_and_fire, .fire = program.holds_up_and_fire};
    console.set_controls(controls);
    const bool is_dpc_plus = program.kernel == Kernel::dpc_plus;
    constexpr std::size_t dpc_driver_size = 0xC00;
    Watcher watcher(console, std::span(built.rom).subspan(is_dpc_plus ? dpc_driver_size : 0));
    try {
        console.run_until(address_of(built, "game"), 0);
        console.observe(&watcher);
        for (std::size_t frame = 0; frame < expected.snapshots.size(); ++frame) {
            if (frame == 1) console.run_to_first_frame();
            if (frame > 1) console.run_frame();
            console.run_until(address_of(built, "drawscreen"), is_dpc_plus ? 0 : console.bank_count() - 1);
            watcher.events.push_back({Event::Kind::drawscreen});
            std::string difference = difference_in_events(expected.events, watcher.events);
            if (difference.empty()) difference = difference_in_memory(expected.snapshots[frame], built, console);
            if (!difference.empty()) return fmt::format("at drawscreen {}, {}", frame + 1, difference);
        }
    } catch (const emu::EmulationError& error) {
        return error.what();
    }
    return "";
}

bool tells_of_no_room(const Diagnostic& diagnostic) {
    constexpr std::array phrases{"no byte of RAM is free", "too full", "more than the stack has", ", and RAM is "};
    return std::ranges::any_of(
        phrases, [&](const char* phrase) { return diagnostic.message.find(phrase) != std::string::npos; });
}

Verdict build_and_run(const Program& program, const Trace& expected, compiler::Options options) {
    const std::string source = source_text(program);
    const Verdict::Kind differs =
        options.optimises ? Verdict::Kind::optimised_build_differs : Verdict::Kind::plain_build_differs;
    options.verifies_ir = true;
    options.read_file = [&](const std::string& path) {
        return path == "random.bas" ? std::optional(source) : std::nullopt;
    };
    try {
        const compiler::Result built = compiler::compile("random.bas", options);
        const auto lack = std::ranges::find_if(built.diagnostics, tells_of_no_room);
        if (lack != built.diagnostics.end()) return {Verdict::Kind::lacks_room, render(*lack)};
        const auto error = std::ranges::find(built.diagnostics, Severity::error, &Diagnostic::severity);
        if (error != built.diagnostics.end()) return {Verdict::Kind::is_refused, render(*error)};
        const std::string difference = difference_in_run(program, built, expected);
        return {difference.empty() ? Verdict::Kind::agrees : differs, difference};
    } catch (const std::exception& fault) {
        return {differs, fault.what()};
    }
}

}  // namespace

Verdict compare_builds(const Program& program, const std::vector<std::string>& disabled_passes) {
    const auto meaning = interpret(program);
    const auto* expected = std::get_if<Trace>(&meaning);
    if (expected == nullptr) return {Verdict::Kind::has_no_meaning};
    Verdict plain = build_and_run(program, *expected, {.optimises = false});
    if (plain.kind != Verdict::Kind::agrees) return plain;
    Verdict optimised = build_and_run(program, *expected, {.disabled_passes = disabled_passes});
    if (optimised.kind == Verdict::Kind::agrees && disabled_passes.empty()) {
        optimised = build_and_run(program, *expected, {.favours_size = true});
        if (optimised.kind != Verdict::Kind::agrees) optimised.difference.insert(0, "with -Os: ");
    }
    // What builds without the optimiser must build with it.
    if (optimised.kind != Verdict::Kind::agrees) optimised.kind = Verdict::Kind::optimised_build_differs;
    return optimised;
}

Program with_more_room(Program program) {
    program.has_automatic_banks = true;
    program.has_automatic_size = program.has_long_tables = false;
    if (program.kernel == Kernel::dpc_plus) return program;
    program.has_superchip = true;
    program.banks = std::max(program.banks, 8);
    return program;
}

// It tries to take out long runs first, since most statements have no part in a fault.
Program shrunk(Program program) {
    const Verdict::Kind wanted = compare_builds(program).kind;
    const auto take_out = [&](std::span<Statement* const> run) {
        std::vector<Statement::Kind> kinds;
        for (Statement* statement : run) kinds.push_back(std::exchange(statement->kind, Statement::Kind::nothing));
        if (compare_builds(program).kind == wanted) return true;
        for (std::size_t i = 0; i < run.size(); ++i) run[i]->kind = kinds[i];
        return false;
    };
    for (std::size_t length = 32; length > 0;) {
        const std::vector<Statement*> statements = removable_statements(program);
        bool is_smaller = false;
        // From the end, so that a value's readers go before the statement that sets it.
        for (std::size_t end = statements.size(); end > 0; end -= std::min(end, length))
            is_smaller = take_out(std::span(statements).first(end).last(std::min(end, length))) || is_smaller;
        if (length > 1 || !is_smaller) length /= 2;
    }
    return program;
}

}  // namespace woodgrain::proof
