#include "emu/cart/dpc_plus_cartridge.h"

#include <algorithm>

#include "emu/arm/arm_fault.h"

namespace woodgrain::emu {

namespace {

namespace dpc {

// Registers come in rows of eight, most with one for each fetcher. Those up to `fractional_low` are read.
enum class Row : unsigned {
    generators,
    data,
    windowed_data,
    fractional_data,
    flags,
    fractional_low,
    fractional_high,
    fractional_step,
    top,
    bottom,
    low,
    control,
    push,
    high,
    generator_settings,
    write,
};

constexpr unsigned row_size = 8;
constexpr Row row_of(unsigned offset) { return Row{offset / row_size}; }

// Offsets in the window.
constexpr unsigned random_next = 0x00;
constexpr unsigned random_prior = 0x01;
constexpr unsigned amplitude = 0x05;
constexpr unsigned first_written_register = 0x28;
constexpr unsigned fast_fetch = 0x58;
constexpr unsigned parameter = 0x59;
constexpr unsigned call_function = 0x5A;
constexpr unsigned first_waveform = 0x5D;
constexpr unsigned random_reset = 0x70;
constexpr unsigned first_random_byte = 0x71;
constexpr unsigned first_note = 0x75;
constexpr unsigned registers_end = 0x80;

constexpr unsigned fetchers_with_flags = 4;
constexpr Address first_hotspot = 0x1FF6;
constexpr std::size_t display_in_flash = 0x6C00;
constexpr std::size_t display_in_ram = harmony::driver_size;
constexpr std::size_t frequencies_in_ram = display_in_ram + dpc_display_size;

enum class Function : std::uint8_t { reset_parameters, copy_rom, fill, arm_with_music = 254, arm = 255 };

// How often a clock of `hertz` has ticked by `now`. The NTSC rate is the one that Stella's music runs by, eight parts
// in a million above the console's, so that the two emulators give a program the same samples.
std::int64_t ticks_by(Cycles now, std::int64_t hertz, Tv tv) {
    const std::int64_t three_seconds = tv == Tv::ntsc ? 3'579'575 : 3 * cycles_per_second(tv);
    return now.count / three_seconds * 3 * hertz + now.count % three_seconds * 3 * hertz / three_seconds;
}

// The CPU takes NOPs, at least one, for as long as the ARM works; then the JMP.
Cycles length_of_call(ArmCycles work, Tv tv) {
    constexpr std::int64_t nop = 2;
    constexpr std::int64_t jmp = 3;
    const std::int64_t nops = work.count * cycles_per_second(tv) / (arm_cycles_per_second.count * nop) + 1;
    return {nops * nop + jmp};
}

}  // namespace dpc

}  // namespace

DpcPlusCartridge::DpcPlusCartridge(Flash::Bytes flash, FractionOnLowWrite fraction_rule)
    : fraction_rule_(fraction_rule), harmony_(flash) {
    std::ranges::copy(flash.subspan(dpc::display_in_flash), harmony_.ram().begin() + dpc::display_in_ram);
    set_register_count(dpc::first_written_register);
    DpcPlusCartridge::map_pages();
}

std::uint8_t DpcPlusCartridge::read(Address address, std::uint8_t /*data_bus*/, Cycles now) {
    const unsigned offset = address % window_size;
    // The fetchers come first, as they are read many times on each scanline.
    const dpc::Row row = dpc::row_of(offset);
    if (row == dpc::Row::data) return take(fetchers_[offset % dpc::row_size]);
    if (row == dpc::Row::fractional_data) return take(fractional_fetchers_[offset % dpc::row_size]);
    return read_otherwise(address, now);
}

template <class Fetcher>
std::uint8_t DpcPlusCartridge::take(Fetcher& fetcher) {
    const std::uint8_t value = display()[fetcher.position()];
    fetcher.advance();
    return value;
}

std::uint8_t DpcPlusCartridge::read_otherwise(Address address, Cycles now) {
    const unsigned offset = address % window_size;
    if (offset >= dpc::first_written_register) {
        // The driver has put the old bank's byte on the bus by the time that it sees a hotspot.
        const std::uint8_t value = bank_bytes()[offset];
        switch_bank(address);
        return value;
    }
    if (offset == dpc::amplitude) music_.advance_to(dpc::ticks_by(now, DpcMusic::ticks_per_second, tv_));
    const std::uint8_t value = register_value(offset);
    if (dpc::row_of(offset) == dpc::Row::windowed_data) fetchers_[offset % dpc::row_size].advance();
    if (offset == dpc::random_next) random_ = random_.next();
    if (offset == dpc::random_prior) random_ = random_.prior();
    return value;
}

void DpcPlusCartridge::write(Address address, std::uint8_t value, Cycles now) {
    const unsigned offset = address % window_size;
    if (offset == dpc::call_function) {
        call_function(value, now);
    } else if (offset < dpc::registers_end) {
        write_register(offset, value);
    } else {
        switch_bank(address);
    }
}

ReadEffect DpcPlusCartridge::effect_of_read(Address address) const {
    const unsigned offset = address % window_size;
    const dpc::Row row = dpc::row_of(offset);
    const bool steps = offset <= dpc::random_prior || (row >= dpc::Row::data && row <= dpc::Row::fractional_data);
    return steps ? ReadEffect::steps_register : ReadEffect::none;
}

std::uint8_t DpcPlusCartridge::peek(Address address) const {
    const unsigned offset = address % window_size;
    return offset < dpc::first_written_register ? register_value(offset) : bank_bytes()[offset];
}

void DpcPlusCartridge::poke(Address address, std::uint8_t value) {
    if (const unsigned offset = address % window_size; offset < dpc::registers_end) write_register(offset, value);
}

void DpcPlusCartridge::map_pages() {
    map(window_start, bank_bytes());
    unmap(window_start, window_start + dpc::first_written_register - 1);
    unmap(dpc::first_hotspot, dpc::first_hotspot + banks - 1);
}

void DpcPlusCartridge::switch_bank(Address address) {
    const int bank = address - dpc::first_hotspot;
    if (bank >= 0 && bank < banks && std::exchange(bank_, bank) != bank) map_pages();
}

std::span<const std::uint8_t> DpcPlusCartridge::bank_bytes() const {
    return harmony_.flash().subspan(harmony::driver_size + static_cast<std::size_t>(bank_) * window_size, window_size);
}

std::span<std::uint8_t, dpc_display_size> DpcPlusCartridge::display() {
    return harmony_.ram().subspan<dpc::display_in_ram, dpc_display_size>();
}

std::span<const std::uint8_t, dpc_display_size> DpcPlusCartridge::display() const {
    return harmony_.ram().subspan<dpc::display_in_ram, dpc_display_size>();
}

inline std::uint8_t DpcPlusCartridge::register_value(unsigned offset) const {
    const unsigned index = offset % dpc::row_size;
    const DataFetcher& fetcher = fetchers_[index];
    switch (dpc::row_of(offset)) {
        case dpc::Row::data: return display()[fetcher.position()];
        case dpc::Row::windowed_data: return fetcher.is_in_window() ? display()[fetcher.position()] : 0;
        case dpc::Row::fractional_data: return display()[fractional_fetchers_[index].position()];
        case dpc::Row::flags: return index < dpc::fetchers_with_flags && fetcher.is_in_window() ? 0xFF : 0;
        default: return generator_value(offset);
    }
}

std::uint8_t DpcPlusCartridge::generator_value(unsigned offset) const {
    if (offset == dpc::random_next) return random_.next().byte(0);
    if (offset == dpc::random_prior) return random_.prior().byte(0);
    if (offset < dpc::amplitude) return random_.byte(offset - dpc::random_prior);
    return offset == dpc::amplitude ? music_.amplitude(display()) : 0;
}

void DpcPlusCartridge::write_register(unsigned offset, std::uint8_t value) {
    DataFetcher& fetcher = fetchers_[offset % dpc::row_size];
    FractionalFetcher& fractional = fractional_fetchers_[offset % dpc::row_size];
    switch (dpc::row_of(offset)) {
        case dpc::Row::fractional_low: fractional.set_low(value, fraction_rule_); break;
        case dpc::Row::fractional_high: fractional.set_high(value); break;
        case dpc::Row::fractional_step: fractional.set_step(value); break;
        case dpc::Row::top: fetcher.set_top(value); break;
        case dpc::Row::bottom: fetcher.set_bottom(value); break;
        case dpc::Row::low: fetcher.set_low(value); break;
        case dpc::Row::high: fetcher.set_high(value); break;
        case dpc::Row::control: write_control(offset, value); break;
        case dpc::Row::generator_settings: write_generator(offset, value); break;
        case dpc::Row::push:
            fetcher.retreat();
            display()[fetcher.position()] = value;
            break;
        case dpc::Row::write:
            display()[fetcher.position()] = value;
            fetcher.advance();
            break;
        default: break;
    }
}

void DpcPlusCartridge::write_control(unsigned offset, std::uint8_t value) {
    if (offset == dpc::fast_fetch) {
        set_fast_fetch_limit(value == 0 ? dpc::first_written_register : 0);
    } else if (offset == dpc::parameter) {
        if (parameter_count_ < parameters_.size()) parameters_[parameter_count_++] = value;
    } else if (offset >= dpc::first_waveform) {
        music_.set_waveform(offset - dpc::first_waveform, value);
    }
}

void DpcPlusCartridge::write_generator(unsigned offset, std::uint8_t value) {
    if (offset == dpc::random_reset) {
        random_ = {};
    } else if (offset < dpc::first_note) {
        random_.set_byte(offset - dpc::first_random_byte, value);
    } else {
        const std::uint8_t* entry = &harmony_.ram()[dpc::frequencies_in_ram + value * sizeof(std::uint32_t)];
        music_.set_pitch(offset - dpc::first_note, read_little_endian<std::uint32_t>(entry));
    }
}

// The parameters are a source (an offset from the first bank, low byte first, or a value), a fetcher and a length.
void DpcPlusCartridge::call_function(std::uint8_t function, Cycles now) {
    switch (dpc::Function{function}) {
        case dpc::Function::reset_parameters: parameter_count_ = 0; break;
        case dpc::Function::copy_rom: {
            std::size_t source = harmony::driver_size + read_little_endian<std::uint16_t>(parameters_.data());
            for (std::uint8_t& byte : copy_destination()) byte = harmony_.flash()[source++ % harmony::flash_size];
            parameter_count_ = 0;
            begin_call(dpc::length_of_call({}, tv_));
            break;
        }
        case dpc::Function::fill:
            std::ranges::fill(copy_destination(), parameters_[0]);
            parameter_count_ = 0;
            begin_call(dpc::length_of_call({}, tv_));
            break;
        case dpc::Function::arm_with_music:
        case dpc::Function::arm: call_arm(now); break;
    }
}

// The fetcher stays where it is. A copy that passes the end of display RAM goes on into the frequency table.
std::span<std::uint8_t> DpcPlusCartridge::copy_destination() {
    const DataFetcher& fetcher = fetchers_[parameters_[2] % fetchers_.size()];
    return harmony_.ram().subspan(dpc::display_in_ram + fetcher.position(), parameters_[3]);
}

void DpcPlusCartridge::call_arm(Cycles now) {
    try {
        const ArmCycles work = harmony_.call({dpc::ticks_by(now, arm_cycles_per_second.count, tv_)});
        begin_call(dpc::length_of_call(work, tv_));
    } catch (const ArmFault& fault) {
        throw CartridgeFault(fault.what());
    }
}

}  // namespace woodgrain::emu
