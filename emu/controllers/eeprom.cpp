#include "emu/controllers/eeprom.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace woodgrain::emu {

namespace {

constexpr int data_pulses = 8;
constexpr std::uint8_t write_command = 0xA0;
constexpr std::uint8_t read_command = 0xA1;

}  // namespace

Eeprom::Eeprom(std::span<const std::uint8_t> contents) {
    const auto memory = std::make_shared<Memory>();
    memory->fill(erased);
    std::ranges::copy(contents.first(std::min(contents.size(), savekey_size)), memory->begin());
    memory_ = memory;
}

// When both lines change at once the clock counts as first, which common drivers rely on.
void Eeprom::drive(bool clock, bool data, Cycles now) {
    if (std::exchange(clock_, clock) != clock && phase_ != Phase::idle) {
        if (clock) {
            ++pulses_;
        } else {
            clock_falls();
        }
    }
    if (std::exchange(data_, data) == data || !clock || pulls_data_low_) return;
    data ? stop(now) : start(now);
}

// While it is writing, the chip ignores the bus.
void Eeprom::start(Cycles now) {
    phase_ = now < busy_until_ ? Phase::idle : Phase::command;
    pulses_ = 0;
    buffered_.reset();
}

void Eeprom::stop(Cycles now) {
    // The stop's own rise of the clock is the only one that may follow the last byte.
    const bool writes = phase_ == Phase::writing && pulses_ <= 1 && buffered_.any();
    phase_ = Phase::idle;
    if (!writes) return;
    const auto memory = std::make_shared<Memory>(*memory_);
    for (std::size_t offset = 0; offset < page_size; ++offset) {
        if (buffered_[offset]) (*memory)[address_ - address_ % page_size + offset] = page_buffer_[offset];
    }
    before_write_ = std::exchange(memory_, memory);
    busy_until_ = now + write_time;
}

void Eeprom::clock_falls() {
    if (pulses_ == 0) return;
    if (pulses_ > data_pulses) {
        const bool is_acknowledged = std::exchange(pulls_data_low_, false) || !data_;
        pulses_ = 0;
        if (!is_acknowledged) phase_ = Phase::idle;
        if (phase_ != Phase::reading) return;
        shifter_ = (*memory_)[address_];
        address_ = (address_ + 1) % savekey_size;
    } else {
        shifter_ = static_cast<std::uint8_t>(shifter_ << 1 | (data_ ? 1 : 0));
    }
    if (phase_ == Phase::reading) {
        pulls_data_low_ = pulses_ < data_pulses && (shifter_ & 0x80) == 0;
    } else if (pulses_ == data_pulses) {
        pulls_data_low_ = accept(shifter_);
    }
}

bool Eeprom::accept(std::uint8_t byte) {
    switch (phase_) {
        case Phase::command:
            phase_ = byte == write_command ? Phase::address_high : byte == read_command ? Phase::reading : Phase::idle;
            break;
        case Phase::address_high:
            address_ = (std::size_t{byte} << 8) % savekey_size;
            phase_ = Phase::address_low;
            break;
        case Phase::address_low:
            address_ |= byte;
            phase_ = Phase::writing;
            break;
        default: {
            // Only the address within the page counts on, so a long write wraps round.
            const std::size_t offset = address_ % page_size;
            page_buffer_[offset] = byte;
            buffered_.set(offset);
            address_ = address_ - offset + (offset + 1) % page_size;
        }
    }
    return phase_ != Phase::idle;
}

// The data sheet promises nothing here. The changed bytes are taken to go one at a time, each erased first.
Eeprom Eeprom::after_power_cut(Cycles now) const {
    if (now >= busy_until_) return Eeprom(*memory_);
    std::vector<std::size_t> changed;
    for (std::size_t at = 0; at < savekey_size; ++at) {
        if ((*memory_)[at] != (*before_write_)[at]) changed.push_back(at);
    }
    const std::int64_t elapsed = (write_time - (busy_until_ - now)).count;
    const auto done = static_cast<std::size_t>(elapsed * std::ssize(changed) / write_time.count);
    std::vector<std::uint8_t> torn(before_write_->begin(), before_write_->end());
    for (std::size_t i = 0; i < changed.size() && i <= done; ++i)
        torn[changed[i]] = i < done ? (*memory_)[changed[i]] : erased;
    return Eeprom(torn);
}

}  // namespace woodgrain::emu
