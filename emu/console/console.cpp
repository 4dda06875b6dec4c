#include "emu/console/console.h"

#include <fmt/core.h>

#include "emu/cart/load_cartridge.h"
#include "emu/console/detect_tv.h"
#include "emu/console/machine.h"
#include "emu/controllers/detect_controller.h"

namespace woodgrain::emu {

namespace {

static_assert(frame_width == tia::line_pixels && frame_height(Tv::ntsc) == tia::ntsc_format.rows &&
              frame_height(Tv::pal) == tia::pal_format.rows);

Cycles ten_seconds_on(const Machine& machine) {
    return machine.board().now + Cycles{std::int64_t{10} * cycles_per_second(machine.tv())};
}

void run_to_frame_start(Machine& machine, InstructionObserver* observer) {
    if (machine.run_to_frame_start(ten_seconds_on(machine), observer)) return;
    throw machine.error_here(EmulationError::Kind::no_frame, "no frame in ten seconds of console time: the CPU is at");
}

}  // namespace

Console::Console(std::span<const std::uint8_t> rom, const ConsoleOptions& options) {
    std::unique_ptr<Cartridge> cartridge = load_cartridge(rom, options.cartridge);
    const Tv tv = options.tv ? *options.tv : detect_tv(*cartridge);
    ConsoleOptions plugged = options;
    for (std::size_t port = 0; port < plugged.ports.size(); ++port) {
        if (plugged.ports[port]) continue;
        if (const Controller found = detect_controller(rom, port); found != Controller::savekey)
            plugged.ports[port] = found;
    }
    machine_ = Machine::switch_on(std::make_shared<const Machine>(std::move(cartridge), tv, plugged));
}

Console::Console(Console&&) noexcept = default;
Console& Console::operator=(Console&&) noexcept = default;
Console::~Console() = default;

Tv Console::tv() const { return machine_->tv(); }
std::string_view Console::cartridge_name() const { return machine_->board().cartridge->name(); }
int Console::bank_count() const { return machine_->board().cartridge->bank_count(); }

Controller Console::controller(std::size_t port) const { return machine_->board().ports.at(port).controller(); }

std::span<const std::uint8_t> Console::savekey_contents() const {
    for (const Port& port : machine_->board().ports) {
        if (const std::optional<Eeprom>& chip = port.eeprom()) return chip->contents();
    }
    return {};
}

void Console::set_controls(const Controls& controls) { machine_->set_controls(controls); }
void Console::power_cycle() {
    machine_ = machine_->after_power_cycle();
    set_painting(paints_);
}

void Console::run_frame() {
    run_to_first_frame();
    run_to_frame_start(*machine_, observer_);
}

void Console::run_to_first_frame() {
    if (!is_past_start_up()) run_to_frame_start(*machine_, observer_);
}

bool Console::run_to_next_frame(Cycles most) { return machine_->run_to_frame_start(cycles() + most, observer_); }

void Console::run_until(Address address, std::optional<int> bank) {
    if (machine_->run_to_address(address, bank, ten_seconds_on(*machine_), observer_)) return;
    throw machine_->error_here(
        EmulationError::Kind::never_reached,
        fmt::format("${:04X} was not reached in ten seconds of console time: the CPU is at", address));
}

bool Console::is_past_start_up() const { return machine_->screen().frames_begun() > 0; }
std::int64_t Console::frame_number() const { return machine_->frames_ended(); }
std::span<const std::uint8_t> Console::pixels() const { return machine_->screen().pixels(); }
int Console::scanlines() const { return machine_->screen().last_frame_lines(); }
std::span<const std::int16_t> Console::audio() const { return machine_->board().tia.last_frame_audio(); }

std::span<const std::uint8_t, 128> Console::ram() const { return machine_->board().ram; }

CpuRegisters Console::registers() const {
    const Alu& cpu = machine_->cpu();
    return {.pc = cpu.pc, .a = cpu.a, .x = cpu.x, .y = cpu.y, .s = cpu.s, .p = cpu.status()};
}

int Console::bank() const { return machine_->bank(); }
Cycles Console::cycles() const { return machine_->board().now; }
std::uint64_t Console::arm_cycles() const { return machine_->board().cartridge->arm_cycles(); }

std::uint8_t Console::peek(Address address) const { return machine_->board().peek(address); }
std::uint8_t Console::last_written(Address tia_register) const {
    return machine_->board().tia.last_written(tia::Tia::register_at(tia_register));
}
void Console::poke(Address address, std::uint8_t value) { machine_->board().poke(address, value); }

SavedState Console::save() const {
    SavedState state;
    state.machine_ = std::make_shared<const Machine>(*machine_);
    state.bookmark_ = bookmark_;
    return state;
}

void Console::restore(const SavedState& state) {
    if (!state.machine_) throw std::invalid_argument("this state was never saved");
    machine_ = std::make_unique<Machine>(*state.machine_);
    bookmark_ = state.bookmark_;
    set_painting(paints_);
}

void Console::set_painting(bool paints) {
    paints_ = paints;
    machine_->board().tia.set_painting(paints);
}

void Console::observe(InstructionObserver* observer) { observer_ = observer; }

}  // namespace woodgrain::emu
