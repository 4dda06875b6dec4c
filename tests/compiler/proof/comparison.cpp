#include "tests/compiler/proof/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "compiler/driver/compiler.h"
#include "emu/console/console.h"
#include "tests/compiler/proof/interpreter.h"
#include "tests/compiler/proof/random_program.h"
#include "tests/compiler/proof/source_text.h"

namespace woodgrain::proof {
namespace {

// Notes the accesses to the registers in `port`, and whether a push lands on a variable.
class Watcher : public emu::InstructionObserver {
public:
    Watcher(const emu::Console& console, std::span<const std::uint8_t> rom) : console_(console), rom_(rom) {}

    void executed(const emu::ExecutedInstruction& instruction) override {
        constexpr int jsr = 0x20;
        constexpr int pha = 0x48;
        const int opcode = instruction.opcode;
        if (opcode == jsr || opcode == pha)
            overflowed_stack = overflowed_stack || instruction.stack_pointer < cell::aux1 + 5;
        const bool is_zero_page = (opcode & 0x1C) == 0x04;
        const bool is_absolute = (opcode & 0x1C) == 0x0C;
        if (!is_zero_page && !is_absolute) return;
        const std::size_t offset = static_cast<std::size_t>(instruction.bank) * 0x1000 + (instruction.address & 0xFFFU);
        const int address = rom_[offset + 1] + (is_absolute ? 256 * rom_[offset + 2] : 0);
        if ((opcode & 0xE0) == 0x80) {
            if (address >= port::first_sound && address <= port::last_sound)
                trace.events.push_back(
                    {Event::Kind::write, address, console_.last_written(static_cast<emu::Address>(address))});
        } else if (address == port::joysticks) {
            trace.events.push_back({Event::Kind::read, address});
        } else if (address < 0x80 && address % 16 == port::fire0) {
            trace.events.push_back({Event::Kind::read, port::fire0});
        }
    }

    void note_drawscreen(bool has_superchip) {
        trace.events.push_back({Event::Kind::drawscreen});
        Memory& memory = trace.memories.emplace_back();
        for (std::size_t cell = has_superchip ? 0 : 0x80; cell < memory.size(); ++cell)
            memory[cell] = console_.peek(static_cast<emu::Address>(cell < 0x80 ? 0x1080 + cell : cell));
    }

    Trace trace;
    bool overflowed_stack = false;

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

// Empty if there is none.
std::string first_difference(const Trace& expected, const Trace& actual) {
    if (expected.events != actual.events) {
        const auto index = static_cast<std::size_t>(std::ranges::mismatch(expected.events, actual.events).in1 -
                                                    expected.events.begin());
        return fmt::format("event {} is {}, not {}", index + 1, describe(actual.events, index),
                           describe(expected.events, index));
    }
    for (std::size_t frame = 0; frame < expected.memories.size(); ++frame) {
        for (std::size_t cell = 0; cell < Memory().size(); ++cell) {
            const auto& wanted = expected.memories[frame][cell];
            const auto& found = actual.memories[frame][cell];
            if (!wanted || wanted == found) continue;
            return fmt::format("at drawscreen {}, {} is {}, not {}", frame + 1, cell_name(static_cast<int>(cell)),
                               found.value_or(0), *wanted);
        }
    }
    return "";
}

emu::Address address_of(const compiler::Result& built, const std::string& name) {
    const auto symbol = std::ranges::find(built.symbols, name, &compiler::NamedValue::name);
    if (symbol == built.symbols.end()) throw std::runtime_error("the ROM has no " + name);
    return static_cast<emu::Address>(symbol->value);
}

struct Run {
    std::string difference;
    bool overflowed_stack = false;
};

Run run_rom(const Program& program, const compiler::Result& built, const Trace& expected) {
    emu::ConsoleOptions options;
    options.tv = emu::Tv::ntsc;
    options.cartridge = built.cartridge;
    emu::Console console(built.rom, options);
    emu::Controls controls;
    controls.joysticks[0] = {.up = program.holds_up_and_fire, .fire = program.holds_up_and_fire};
    console.set_controls(controls);
    Watcher watcher(console, built.rom);
    const emu::Address kernel = address_of(built, "drawscreen");
    try {
        console.run_until(address_of(built, "game"), 0);  // Start-up clears RAM by pushing.
        console.observe(&watcher);
        for (std::size_t frame = 0; frame < expected.memories.size(); ++frame) {
            if (frame == 1) console.run_to_first_frame();
            if (frame > 1) console.run_frame();
            console.run_until(kernel, program.banks - 1);
            watcher.note_drawscreen(program.has_superchip);
        }
    } catch (const emu::EmulationError& error) {
        return {error.what(), watcher.overflowed_stack};
    }
    return {first_difference(expected, watcher.trace), watcher.overflowed_stack};
}

// A byte that the program never reaches may be scratch, or hold the copy of a temp. The report names it.
Trace without_taken_bytes(Trace expected, const compiler::Result& built) {
    std::istringstream report(built.report);
    for (std::string line; std::getline(report, line);) {
        const std::size_t purpose = std::min(line.find("  a copy of "), line.find("  scratch"));
        if (purpose == std::string::npos) continue;
        const std::size_t name = line.rfind(' ', purpose - 1) + 1;
        const emu::Address address = address_of(built, line.substr(name, purpose - name));
        for (Memory& memory : expected.memories) memory[address > 0xFF ? address % 0x80 : address].reset();
    }
    return expected;
}

// The interpreter sees only what runs. A lost temp may be read where nothing does, and be refused there for want of
// RAM. That read becomes one of `a`, so that the comparison fails if it does run after all.
std::optional<std::string> without_lost_read(std::string source, const Diagnostic& error) {
    if (error.message.find("` is read after ") == std::string::npos) return std::nullopt;
    const std::string temp = error.message.substr(1, error.message.find('`', 1) - 1);
    std::size_t at = 0;
    for (int line = 1; line < error.line; ++line) at = source.find('\n', at) + 1;
    at = source.find(temp, at + static_cast<std::size_t>(error.column) - 1);
    return at != std::string::npos ? std::optional(source.replace(at, temp.size(), "a")) : std::nullopt;
}

Run build_and_run(const Program& program, const std::string& source, const Trace& expected, compiler::Options options) {
    options.verifies_ir = options.wants_report = true;
    options.read_file = [&](const std::string& path) {
        return path == "random.bas" ? std::optional(source) : std::nullopt;
    };
    const compiler::Result built = compiler::compile("random.bas", options);
    if (built.succeeded) {
        // The interpreter knows nothing of the bytes that deep calls take.
        if (built.report.find("return addresses") != std::string::npos) return {"", true};
        return run_rom(program, built, without_taken_bytes(expected, built));
    }
    const Diagnostic& error = *std::ranges::find(built.diagnostics, Severity::error, &Diagnostic::severity);
    if (const auto mended = without_lost_read(source, error)) return build_and_run(program, *mended, expected, options);
    return {render(error), error.message.find("more than the stack has") != std::string::npos};
}

}  // namespace

Verdict compare_builds(const Program& program, const std::vector<std::string>& disabled_passes) {
    const auto meaning = interpret(program);
    const auto* expected = std::get_if<Trace>(&meaning);
    if (expected == nullptr) return {Verdict::Kind::has_no_meaning};
    const std::string source = source_text(program);
    const Run plain = build_and_run(program, source, *expected, {.optimises = false});
    if (plain.overflowed_stack) return {Verdict::Kind::needs_more_stack};
    if (!plain.difference.empty()) return {Verdict::Kind::plain_build_differs, plain.difference};
    const Run optimised = build_and_run(program, source, *expected, {.disabled_passes = disabled_passes});
    if (optimised.overflowed_stack) return {Verdict::Kind::optimised_build_differs, "the stack reaches the variables"};
    if (!optimised.difference.empty()) return {Verdict::Kind::optimised_build_differs, optimised.difference};
    return {};
}

Program shrunk(Program program) {
    const Verdict::Kind wanted = compare_builds(program).kind;
    for (bool is_smaller = true; is_smaller;) {
        is_smaller = false;
        std::vector<Statement*> statements = removable_statements(program);
        // From the end, so that a value's readers go before the statement that sets it.
        std::reverse(statements.begin(), statements.end());
        for (Statement* statement : statements) {
            const Statement::Kind kind = std::exchange(statement->kind, Statement::Kind::nothing);
            if (compare_builds(program).kind == wanted) {
                is_smaller = true;
            } else {
                statement->kind = kind;
            }
        }
    }
    return program;
}

}  // namespace woodgrain::proof
