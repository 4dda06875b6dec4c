#include "emu/console/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <utility>

#include "emu/console/run_cpu.h"

namespace woodgrain::emu {

namespace {

constexpr std::uint8_t power_on_timer_count = 77;
constexpr Address reset_vector = 0xFFFC;

int switch_pins(const Switches& switches) {
    constexpr int unused_pins = 0x34;
    return unused_pins | (switches.reset ? 0 : 0x01) | (switches.select ? 0 : 0x02) |
           (switches.black_and_white ? 0 : 0x08) | (switches.left_difficulty_a ? 0x40 : 0) |
           (switches.right_difficulty_a ? 0x80 : 0);
}

}  // namespace

Machine::Machine(std::unique_ptr<Cartridge> cartridge, Tv tv, const ConsoleOptions& options)
    : tv_(tv),
      charges_arm_time_(options.charge_arm_time),
      board_(std::move(cartridge),
             {.format = tv == Tv::pal ? tia::pal_format : tia::ntsc_format,
              .reference = options.tia == TiaModel::reference,
              .sound = options.sound},
             power_on_timer_count) {
    board_.cartridge->set_tv(tv);
    board_.notes_faults = options.trap_bus_faults;
    if (options.seed) randomise(*options.seed);
    for (std::size_t port = 0; port < board_.ports.size(); ++port)
        board_.ports[port] = Port(options.ports[port].value_or(Controller::joystick), options.savekey_contents);
    set_controls({});
    // Time starts with the first instruction, so the reset vector's two reads come before it.
    board_.now = Cycles{-2};
    const std::uint8_t low = board_.read(reset_vector);
    cpu_.pc = static_cast<Address>(low | board_.read(reset_vector + 1) << 8);
}

std::unique_ptr<Machine> Machine::switch_on(const std::shared_ptr<const Machine>& unused) {
    auto machine = std::make_unique<Machine>(*unused);
    machine->unused_ = unused;
    return machine;
}

std::unique_ptr<Machine> Machine::after_power_cycle() const {
    std::unique_ptr<Machine> machine = switch_on(unused_);
    machine->frames_before_power_on_ = frames_ended();
    for (std::size_t port = 0; port < board_.ports.size(); ++port)
        machine->board_.ports[port].keep_savekey_of(board_.ports[port], board_.now);
    return machine;
}

std::int64_t Machine::frames_ended() const {
    return frames_before_power_on_ + std::max<std::int64_t>(screen().frames_begun() - 1, 0);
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
    for (std::size_t port = 0; port < board_.ports.size(); ++port)
        board_.ports[port].hold(controls.joysticks[port], controls.keypads[port]);
    board_.switch_pins = low_byte(switch_pins(controls.switches));
    board_.sense_ports();
    for (std::size_t i = 0; i < controls.paddles.size(); ++i) board_.tia.set_paddle(i, controls.paddles[i], board_.now);
}

// Calls `run` until `is_done`, or the time limit.
template <class Condition, class Action>
bool Machine::run_until(Condition is_done, Cycles limit, Action run) {
    while (!breakdown_ && !is_done()) {
        if (board_.now >= limit) return false;
        board_.deadline = limit;
        try {
            const std::int64_t frames = screen().frames_begun();
            run();
            if (screen().frames_begun() != frames) board_.end_frame();
        } catch (const CartridgeFault& fault) {
            cpu_.pc = board_.instruction;
            breakdown_ =
                error_here(EmulationError::Kind::cartridge_fault, fmt::format("{}, called from", fault.what()));
        }
        if (board_.jammed) {
            breakdown_ = error_here(EmulationError::Kind::jam,
                                    fmt::format("the CPU jammed on opcode ${:02X} at", board_.data_bus));
        }
        if (const std::optional<BusFault> fault = std::exchange(board_.fault, std::nullopt)) {
            throw error_at(fault->instruction, fault->bank, EmulationError::Kind::bus_fault, describe(*fault));
        }
    }
    if (breakdown_) throw EmulationError(*breakdown_);
    return true;
}

bool Machine::run_to_frame_start(Cycles limit, InstructionObserver* observer) {
    board_.skips_timer_loops = observer == nullptr;
    const std::int64_t frames = screen().frames_begun();
    return run_until([&] { return screen().frames_begun() != frames; }, limit,
                     [&] { observer != nullptr ? step(observer) : run_until_stopped(); });
}

bool Machine::run_to_address(Address address, std::optional<int> bank, Cycles limit, InstructionObserver* observer) {
    board_.skips_timer_loops = false;
    return run_until([&] { return on_pins(cpu_.pc) == on_pins(address) && (!bank || *bank == this->bank()); }, limit,
                     [&] { step(observer); });
}

void Machine::run_until_stopped() {
    run_to_deadline(cpu_, board_);
    finish_call();
}

void Machine::step(InstructionObserver* observer) {
    if (observer == nullptr) {
        run_instruction(cpu_, board_);
        finish_call();
        return;
    }
    ExecutedInstruction instruction{.bank = bank(), .address = cpu_.pc, .start = board_.now};
    const std::uint64_t arm_cycles = board_.cartridge->arm_cycles();
    board_.written.reset();
    instruction.opcode = run_instruction(cpu_, board_);
    instruction.written = board_.written;
    finish_call();
    instruction.cycles = board_.now - instruction.start;
    instruction.stack_pointer = cpu_.s;
    instruction.arm_cycles = board_.cartridge->arm_cycles() - arm_cycles;
    observer->executed(instruction);
}

// The cartridge sees only 13 address lines, so its JMP back clears the top three bits of the PC.
void Machine::finish_call() {
    const std::optional<Cycles> duration = board_.cartridge->take_call();
    if (!duration) return;
    cpu_.pc = on_pins(cpu_.pc);
    if (charges_arm_time_) board_.now += *duration;
}

EmulationError Machine::error_here(EmulationError::Kind kind, const std::string& what) const {
    return error_at(cpu_.pc, bank(), kind, what);
}

EmulationError Machine::error_at(Address address, int bank, EmulationError::Kind kind, const std::string& what) const {
    std::string message = fmt::format("{} ${:04X}", what, address);
    // People count banks from 1, as batari Basic does.
    if (board_.cartridge->bank_count() > 1 && is_cartridge(address)) message += fmt::format(" in bank {}", bank + 1);
    return {kind, address, bank, message};
}

}  // namespace woodgrain::emu
