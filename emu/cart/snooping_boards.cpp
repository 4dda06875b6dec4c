#include "emu/cart/snooping_boards.h"

#include <utility>

namespace woodgrain::emu {

SnoopingCartridge::SnoopingCartridge(RomImage rom, std::size_t bank_size, std::size_t ram_size)
    : SlicedCartridge(std::move(rom), bank_size, ram_size) {
    show_rom(window_start, 0);
}

Tigervision3fCartridge::Tigervision3fCartridge(RomImage rom) : SnoopingCartridge(std::move(rom), window_size / 2, 0) {}

void Tigervision3fCartridge::watch(Address address, std::uint8_t value, bool is_write) {
    if (is_write && address < 0x40) show_rom(window_start, value % bank_count());
}

Tigervision3eCartridge::Tigervision3eCartridge(RomImage rom)
    : SnoopingCartridge(std::move(rom), window_size / 2, ram_banks * ram_bank_size) {}

void Tigervision3eCartridge::watch(Address address, std::uint8_t value, bool is_write) {
    if (!is_write) return;
    if (address == 0x3E) {
        select_ram(value);
    } else if (address == 0x3F && value < bank_count()) {
        show_rom(window_start, value);
    } else if (address == 0x3F) {
        select_ram(value - bank_count());  // Stella numbers the RAM banks on from the last of the ROM's.
    }
}

void Tigervision3eCartridge::select_ram(int bank) {
    show_ram(0x1400, 0x1000, static_cast<std::size_t>(bank) % ram_banks * ram_bank_size, ram_bank_size);
}

ThreeEPlusCartridge::ThreeEPlusCartridge(RomImage rom)
    : SnoopingCartridge(std::move(rom), bank_size, ram_banks * ram_bank_size) {
    for (int slice = 0; slice < slices; ++slice) show_rom(start_of(slice), 0);
}

void ThreeEPlusCartridge::watch(Address address, std::uint8_t value, bool is_write) {
    if (!is_write) return;
    const int slice = value / ram_banks;
    const int bank = value % ram_banks;
    if (address == 0x3E) {
        select_ram(slice, bank);
    } else if (address == 0x3F && bank < bank_count()) {
        show_rom(start_of(slice), bank);
    } else if (address == 0x3F) {
        select_ram(slice, bank - bank_count());  // as on 3E
    }
}

void ThreeEPlusCartridge::choose_banks(std::mt19937_64& dice) {
    for (int slice = 0; slice < slices - 1; ++slice) show_rom(start_of(slice), roll(dice, bank_count()));
}

void ThreeEPlusCartridge::select_ram(int slice, int bank) {
    show_ram(static_cast<Address>(start_of(slice) + ram_bank_size), start_of(slice),
             static_cast<std::size_t>(bank) * ram_bank_size, ram_bank_size);
}

EconoCartridge::EconoCartridge(RomImage rom) : SnoopingCartridge(std::move(rom), window_size, 0) {}

void EconoCartridge::watch(Address address, std::uint8_t /*value*/, bool /*is_write*/) {
    if (address >= 0x0800) show_rom(window_start, address >> 6 & 1);
}

SuperBankCartridge::SuperBankCartridge(RomImage rom) : SnoopingCartridge(std::move(rom), window_size, 0) {
    show_rom(window_start, bank_count() - 1);
}

void SuperBankCartridge::watch(Address address, std::uint8_t /*value*/, bool /*is_write*/) {
    if (address >= 0x0800) show_rom(window_start, address % bank_count());
}

UaCartridge::UaCartridge(RomImage rom) : SnoopingCartridge(std::move(rom), window_size, 0) {}

void UaCartridge::watch(Address address, std::uint8_t /*value*/, bool /*is_write*/) {
    constexpr Address decoded_lines = 0x0260;
    if ((address & decoded_lines) == 0x0220) show_rom(window_start, 0);
    if ((address & decoded_lines) == 0x0240) show_rom(window_start, 1);
}

FeCartridge::FeCartridge(RomImage rom) : SnoopingCartridge(std::move(rom), window_size, 0) {}

std::uint8_t FeCartridge::read(Address address, std::uint8_t /*data_bus*/, Cycles /*now*/) {
    const std::uint8_t value = peek(address);
    watch(address, value, false);
    return value;
}

void FeCartridge::write(Address address, std::uint8_t value, Cycles /*now*/) { watch(address, value, true); }

void FeCartridge::watch(Address address, std::uint8_t value, bool /*is_write*/) {
    if (std::exchange(awaits_byte_, false)) {
        show_rom(window_start, (value & 0x20) != 0 ? 0 : 1);
        stop_listening();
    } else if (address == 0x01FE) {
        awaits_byte_ = true;
        listen_from(window_start);
    }
}

}  // namespace woodgrain::emu
