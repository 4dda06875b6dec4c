#include "emu/console/machine.h"

#include <fmt/core.h>

#include <random>

#include "emu/console/direct_bus.h"
#include "emu/console/run_cpu.h"

namespace woodgrain::emu {

namespace {

constexpr std::uint8_t power_on_timer_count = 77;
constexpr Address reset_vector = 0xFFFC;

// A joystick's four pins on port A, which go low when it is pushed.
int joystick_pins(const Joystick& stick) {
    return (stick.up ? 0 : 1) | (stick.down ? 0 : 2) | (stick.left ? 0 : 4) | (stick.right ? 0 : 8);
}

int switch_pins(const Switches& switches) {
    constexpr int unused_pins = 0x34;
    return unused_pins | (switches.reset ? 0 : 0x01) | (switches.select ? 0 : 0x02) |
           (switches.black_and_white ? 0 : 0x08) | (switches.left_difficulty_a ? 0x40 : 0) |
           (switches.right_difficulty_a ? 0x80 : 0);
}

}  // namespace

Machine::Machine(std::unique_ptr<Cartridge> cartridge, Tv tv, const ConsoleOptions& options)
    : tv_(tv),
      board_(std::move(cartridge),
             {.format = tv == Tv::pal ? tia::pal_format : tia::ntsc_format,
              .reference = options.tia == TiaModel::reference,
              .sound = options.sound},
             power_on_timer_count) {
    board_.cartridge->set_tv(tv);
    if (options.seed) randomise(*options.seed);
    set_controls({});
    // Time starts with the first instruction, so the reset vector's two reads come before it.
    board_.now = Cycles{-2};
    const std::uint8_t low = board_.read(reset_vector);
    cpu_.pc = static_cast<Address>(low | board_.read(reset_vector + 1) << 8);
}

void Machine::randomise(std::uint64_t seed) {
    // The engine's output is fixed by the standard, where a distribution's is not.
    std::mt19937_64 dice(seed);
    const auto roll = [&] { return static_cast<std::uint8_t>(dice()); };
    for (std::uint8_t& byte : board_.ram) byte = roll();
    for (std::uint8_t* reg : {&cpu_.a, &cpu_.x, &cpu_.y, &cpu_.s}) *reg = roll();
    cpu_.set_status(roll());
    board_.riot = Riot(roll());
    board_.cartridge->randomise(dice());
}

int Machine::bank() const { return is_cartridge(cpu_.pc) ? board_.cartridge->bank_at(on_pins(cpu_.pc)) : 0; }

void Machine::set_controls(const Controls& controls) {
    const auto& [left, right] = controls.joysticks;
    board_.riot.set_pins(low_byte(joystick_pins(left) << 4 | joystick_pins(right)),
                         low_byte(switch_pins(controls.switches)));
    board_.tia.set_button(0, left.fire);
    board_.tia.set_button(1, right.fire);
    for (std::size_t i = 0; i < controls.paddles.size(); ++i) board_.tia.set_paddle(i, controls.paddles[i], board_.now);
}

bool Machine::run_to_frame_start(Cycles limit, InstructionObserver* observer) {
    check_health();
    board_.skips_timer_loops = observer == nullptr;
    for (const std::int64_t frames = screen().frames_begun(); screen().frames_begun() == frames;) {
        if (board_.now >= limit) return false;
        board_.deadline = limit;
        if (observer != nullptr) {
            step(observer);
        } else {
            run_until_stopped();
        }
        check_health();
    }
    return true;
}

bool Machine::run_to_address(Address address, std::optional<int> bank, Cycles limit, InstructionObserver* observer) {
    check_health();
    board_.skips_timer_loops = false;
    while (on_pins(cpu_.pc) != on_pins(address) || (bank && *bank != this->bank())) {
        if (board_.now >= limit) return false;
        step(observer);
        check_health();
    }
    return true;
}

void Machine::run_until_stopped() {
    const Cartridge::PageMap& pages = board_.cartridge->pages();
    while (board_.now < board_.deadline) {
        if (board_.allows_direct_bus() && direct_code(pages, cpu_.pc) != nullptr) {
            run_directly(cpu_, board_);
        } else {
            execute_one();
        }
    }
}

void Machine::step(InstructionObserver* observer) {
    if (observer == nullptr) return execute_one();
    ExecutedInstruction instruction{
        .bank = bank(), .address = cpu_.pc, .opcode = board_.peek(cpu_.pc), .start = board_.now};
    const std::uint64_t arm_cycles = board_.cartridge->arm_cycles();
    execute_one();
    instruction.cycles = board_.now - instruction.start;
    instruction.stack_pointer = cpu_.s;
    instruction.arm_cycles = board_.cartridge->arm_cycles() - arm_cycles;
    observer->executed(instruction);
}

void Machine::execute_one() {
    try {
        run_instruction(cpu_, board_);
    } catch (const CartridgeFault& fault) {
        breakdown_ = error_here(EmulationError::Kind::cartridge_fault, fmt::format("{}, called from", fault.what()));
        board_.stop();
    }
}

void Machine::check_health() {
    if (board_.jammed && !breakdown_) {
        breakdown_ = error_here(EmulationError::Kind::jam,
                                fmt::format("the CPU jammed on opcode ${:02X} at", board_.peek(cpu_.pc)));
    }
    if (breakdown_) throw EmulationError(*breakdown_);
}

EmulationError Machine::error_here(EmulationError::Kind kind, const std::string& what) const {
    std::string message = fmt::format("{} ${:04X}", what, cpu_.pc);
    // People count banks from 1, as batari Basic does.
    if (board_.cartridge->bank_count() > 1 && is_cartridge(cpu_.pc)) message += fmt::format(" in bank {}", bank() + 1);
    return {kind, cpu_.pc, bank(), message};
}

}  // namespace woodgrain::emu
