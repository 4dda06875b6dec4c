#include "emu/cart/hotspot_boards.h"

#include <utility>

namespace woodgrain::emu {

E0Cartridge::E0Cartridge(RomImage rom) : SlicedCartridge(std::move(rom), bank_size, 0) { listen_from(first_hotspot); }

void E0Cartridge::touch(Address address) {
    const int hotspot = address - first_hotspot;
    if (hotspot >= 0 && hotspot < switched_slices * bank_count())
        select(hotspot / bank_count(), hotspot % bank_count());
}

void E0Cartridge::choose_banks(std::mt19937_64& dice) {
    for (int slice = 0; slice < switched_slices; ++slice) select(slice, roll(dice, bank_count()));
}

void E0Cartridge::select(int slice, int bank) {
    show_rom(static_cast<Address>(window_start + static_cast<std::size_t>(slice) * bank_size), bank);
}

E7Cartridge::E7Cartridge(RomImage rom)
    : SlicedCartridge(std::move(rom), window_size / 2, large_ram_size + ram_pages * ram_page_size) {
    listen_from(first_hotspot);
    select_bank(0);
    select_ram_page(0);
}

void E7Cartridge::touch(Address address) {
    if (address < first_hotspot || address >= first_page_hotspot + ram_pages) return;
    // A smaller ROM's hotspots also end at $1FE7. The 12K board repeats its first two below them.
    const int bank = address - first_page_hotspot + bank_count();
    if (address >= first_page_hotspot) {
        select_ram_page(address - first_page_hotspot);
    } else if (bank >= 0) {
        select_bank(bank);
    } else if (bank_count() == 6) {
        select_bank(bank + 2);
    }
}

void E7Cartridge::choose_banks(std::mt19937_64& dice) {
    select_bank(roll(dice, bank_count()));
    select_ram_page(roll(dice, ram_pages));
}

void E7Cartridge::select_bank(int bank) {
    if (bank == bank_count() - 1) {
        show_ram(0x1000, 0x1400, 0, large_ram_size);
    } else {
        show_rom(window_start, bank);
    }
}

void E7Cartridge::select_ram_page(int page) {
    show_ram(0x1800, 0x1900, large_ram_size + static_cast<std::size_t>(page) * ram_page_size, ram_page_size);
}

FaCartridge::FaCartridge(RomImage rom) : SlicedCartridge(std::move(rom), window_size, ram_size) {
    listen_from(first_hotspot);
    select(bank_count() - 1);
}

void FaCartridge::touch(Address address) {
    if (const int bank = address - first_hotspot; bank >= 0 && bank < bank_count()) select(bank);
}

void FaCartridge::select(int bank) {
    show_rom(window_start, bank);
    show_ram(0x1000, 0x1100, 0, ram_size);
}

F0Cartridge::F0Cartridge(RomImage rom) : SlicedCartridge(std::move(rom), window_size, 0) { listen_from(hotspot); }

void F0Cartridge::touch(Address address) {
    if (address == hotspot) show_rom(window_start, (bank_at(window_start) + 1) % bank_count());
}

}  // namespace woodgrain::emu
