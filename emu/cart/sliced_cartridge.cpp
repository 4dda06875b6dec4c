#include "emu/cart/sliced_cartridge.h"

#include <algorithm>
#include <utility>

namespace woodgrain::emu {

SlicedCartridge::SlicedCartridge(RomImage rom, std::size_t bank_size, std::size_t ram_size)
    : rom_(std::move(rom)), bank_size_(bank_size), ram_(ram_size) {
    show(window_start, window_size, Content::rom, rom_->size() - window_size);
}

std::uint8_t SlicedCartridge::read(Address address, std::uint8_t data_bus, Cycles now) {
    // The cartridge port has no read/write line, so reading a write port stores whatever the bus holds.
    SlicedCartridge::write(address, data_bus, now);
    return peek(address);
}

void SlicedCartridge::write(Address address, std::uint8_t value, Cycles /*now*/) {
    touch(address);
    if (const Slot slot = locate(address); slot.content == Content::ram_write_port) ram_[slot.offset] = value;
}

ReadEffect SlicedCartridge::effect_of_read(Address address) const {
    return locate(address).content == Content::ram_write_port ? ReadEffect::overwrites_ram : ReadEffect::none;
}

std::uint8_t SlicedCartridge::peek(Address address) const {
    const Slot slot = locate(address);
    return slot.content == Content::rom ? (*rom_)[slot.offset] : ram_[slot.offset];
}

void SlicedCartridge::poke(Address address, std::uint8_t value) {
    if (const Slot slot = locate(address); slot.content != Content::rom) ram_[slot.offset] = value;
}

int SlicedCartridge::bank_at(Address address) const {
    const Slot slot = locate(address);
    return slot.content == Content::rom ? static_cast<int>(slot.offset / bank_size_) : 0;
}

void SlicedCartridge::randomise(std::uint64_t seed) {
    std::mt19937_64 dice(seed);
    choose_banks(dice);
    for (std::uint8_t& byte : ram_) byte = static_cast<std::uint8_t>(dice());
}

void SlicedCartridge::show_rom(Address start, int bank) {
    show(start, bank_size_, Content::rom, static_cast<std::size_t>(bank) * bank_size_);
}

void SlicedCartridge::show_ram(Address write_port, Address read_port, std::size_t ram_offset, std::size_t size) {
    show(write_port, size, Content::ram_write_port, ram_offset);
    show(read_port, size, Content::ram_read_port, ram_offset);
}

void SlicedCartridge::listen_from(Address first) {
    first_heard_ = first;
    map_pages();
}

void SlicedCartridge::stop_listening() { listen_from(window_end); }

void SlicedCartridge::map_pages() {
    for (Address start = window_start; start < window_end; start += slot_size) map_slot(start);
}

void SlicedCartridge::show(Address start, std::size_t size, Content content, std::size_t offset) {
    for (std::size_t done = 0; done < size; done += slot_size) {
        const auto address = static_cast<Address>(start + done);
        slots_[address % window_size / slot_size] = {content, offset + done};
        map_slot(address);
    }
}

void SlicedCartridge::map_slot(Address start) {
    const Slot slot = locate(start);
    const auto last = static_cast<Address>(start + slot_size - 1);
    switch (slot.content) {
        case Content::rom: map(start, std::span(*rom_).subspan(slot.offset, slot_size)); break;
        case Content::ram_read_port: map(start, std::span(ram_).subspan(slot.offset, slot_size)); break;
        case Content::ram_write_port: unmap(start, last); break;
    }
    if (last >= first_heard_) unmap(std::max(start, first_heard_), last);
}

SlicedCartridge::Slot SlicedCartridge::locate(Address address) const {
    const Slot& slot = slots_[address % window_size / slot_size];
    return {slot.content, slot.offset + address % slot_size};
}

}  // namespace woodgrain::emu
