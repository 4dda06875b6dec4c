#include "tools/profile/frame_meter.h"

#include <algorithm>
#include <utility>

namespace woodgrain::tools {
namespace {

constexpr std::uint8_t rts_opcode = 0x60;
constexpr int longest_waiting_loop = 4;  // in instructions
// A wait that starts later than this after the program has finished is part of the picture.
constexpr emu::Cycles latest_wait{3000};

// Whether it reads INTIM or TIMINT by absolute address.
bool reads_timer(const emu::ExecutedInstruction& instruction, const emu::Console& console) {
    if ((instruction.opcode & 0x1C) != 0x0C) return false;
    const auto operand = [&](int offset) {
        return console.peek(static_cast<emu::Address>((instruction.address + offset) & 0x1FFF));
    };
    return (operand(1) & 0xFE) == 0x84 && operand(2) == 0x02;
}

}  // namespace

FrameMeter::FrameMeter(emu::Console& console, const CodeMap& map)
    : console_(console), map_(map), statements_(map), line_cycles_(map.lines.size()) {
    console.observe(this);
}

FrameCost FrameMeter::measure_frame(const InputScript& script) {
    play_start_up(console_, script);
    start_frame();
    const bool began_in_kernel = owner_ == Owner::kernel;
    play_frame(console_, script);
    cost_.frame = console_.frame_number();
    cost_.scanlines = console_.scanlines();
    cost_.drawn_by_kernel = began_in_kernel && owner_ == Owner::kernel;
    for (LineCost& line : cost_.lines) line.cycles = line_cycles_[line.line];
    std::ranges::stable_sort(cost_.lines, std::greater(), &LineCost::cycles);
    return cost_;
}

void FrameMeter::start_frame() {
    for (const LineCost& line : cost_.lines) line_cycles_[line.line] = {};
    cost_ = {};
    last_period_ = nullptr;
}

void FrameMeter::executed(const emu::ExecutedInstruction& instruction) {
    const CodePlace place(instruction.bank, instruction.address);
    const bool is_in_cartridge = (instruction.address & 0x1000) != 0;
    const std::optional<std::uint32_t> origins = is_in_cartridge ? map_.origins_at(place) : std::nullopt;
    if (is_in_cartridge) change_owner(place, origins.has_value());
    if (origins) line_ = map_.statements[statements_.follow(*origins, stack_pointer_)].line;

    if (owner_ == Owner::kernel) {
        time_waiting(instruction);
    } else if (owner_ != Owner::minikernel) {
        charge(instruction);
    }
    stack_pointer_ = instruction.stack_pointer;
    const bool was_called_by_kernel = owner_ == Owner::vblank || owner_ == Owner::minikernel;
    if (was_called_by_kernel && instruction.opcode == rts_opcode && stack_pointer_ > called_with_stack_)
        owner_ = Owner::kernel;
}

void FrameMeter::change_owner(CodePlace place, bool is_program) {
    if (place == map_.drawscreen || (!is_program && std::ranges::count(map_.screens, place) > 0)) {
        owner_ = Owner::kernel;
    } else if (owner_ == Owner::kernel && (place == map_.vblank || place == map_.minikernel)) {
        owner_ = place == map_.vblank ? Owner::vblank : Owner::minikernel;
        called_with_stack_ = stack_pointer_;
    } else if (owner_ == Owner::kernel && is_program) {
        owner_ = Owner::main;
    }
}

void FrameMeter::charge(const emu::ExecutedInstruction& instruction) {
    last_period_ = owner_ == Owner::vblank ? &cost_.vblank : &cost_.main;
    last_period_->used += instruction.cycles;
    last_period_end_ = instruction.start + instruction.cycles;
    if (line_ >= line_cycles_.size()) return;
    if (line_cycles_[line_] == emu::Cycles{}) cost_.lines.push_back({line_});
    line_cycles_[line_] += instruction.cycles;
}

void FrameMeter::time_waiting(const emu::ExecutedInstruction& instruction) {
    if (last_period_ == nullptr) return;
    if (instruction.start - last_period_end_ - last_period_->spare > latest_wait) {
        last_period_ = nullptr;
        return;
    }
    ++instructions_since_poll_;
    if (!reads_timer(instruction, console_)) return;
    const bool is_looping = instruction.address == last_poll_.address && last_poll_.start >= last_period_end_ &&
                            instructions_since_poll_ <= longest_waiting_loop;
    if (is_looping) last_period_->spare += instruction.start - last_poll_.start;
    last_poll_ = instruction;
    instructions_since_poll_ = 0;
}

}  // namespace woodgrain::tools
