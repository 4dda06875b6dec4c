// Third-party boards that switch when the CPU reads or writes a hotspot in the window: E0, E7, FA and F0.
// Real boards start in any state; without a seed, each starts as it does in Stella.
#pragma once

#include "emu/cart/sliced_cartridge.h"

namespace woodgrain::emu {

// Parker Brothers, 8K. $1FE0, $1FE8 and $1FF0, plus a bank, fill the first three 1K slices. The last is fixed.
class E0Cartridge final : public SlicedCartridge {
public:
    explicit E0Cartridge(RomImage rom);
    std::string_view name() const override { return "E0"; }

private:
    static constexpr Address first_hotspot = 0x1FE0;
    static constexpr std::size_t bank_size = 0x400;
    static constexpr int switched_slices = 3;

    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<E0Cartridge>(*this); }
    void touch(Address address) override;
    void choose_banks(std::mt19937_64& dice) override;
    void select(int slice, int bank);
};

// M Network, 8, 12 or 16K. Hotspots up to $1FE7 choose the first 2K, and the last of them puts 1K of RAM there.
// $1FE8-$1FEB choose one of four 256-byte pages of RAM for $1800. The last 1.5K is fixed.
class E7Cartridge final : public SlicedCartridge {
public:
    explicit E7Cartridge(RomImage rom);
    std::string_view name() const override { return "E7"; }

private:
    static constexpr Address first_hotspot = 0x1FE0;
    static constexpr Address first_page_hotspot = 0x1FE8;
    static constexpr std::size_t large_ram_size = 0x400;
    static constexpr std::size_t ram_page_size = 0x100;
    static constexpr int ram_pages = 4;

    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<E7Cartridge>(*this); }
    void touch(Address address) override;
    void choose_banks(std::mt19937_64& dice) override;
    void select_bank(int bank);
    void select_ram_page(int page);
};

// CBS RAM Plus, 12K. $1FF8-$1FFA choose a 4K bank. 256 bytes of RAM are written at $1000 and read at $1100.
class FaCartridge final : public SlicedCartridge {
public:
    explicit FaCartridge(RomImage rom);
    std::string_view name() const override { return "FA"; }

private:
    static constexpr Address first_hotspot = 0x1FF8;
    static constexpr std::size_t ram_size = 0x100;

    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<FaCartridge>(*this); }
    void touch(Address address) override;
    void choose_banks(std::mt19937_64& dice) override { select(roll(dice, bank_count())); }
    void select(int bank);
};

// Dynacom Megaboy, 64K. $1FF0 moves on to the next 4K bank.
class F0Cartridge final : public SlicedCartridge {
public:
    explicit F0Cartridge(RomImage rom);
    std::string_view name() const override { return "F0"; }

private:
    static constexpr Address hotspot = 0x1FF0;

    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<F0Cartridge>(*this); }
    void touch(Address address) override;
    void choose_banks(std::mt19937_64& dice) override { show_rom(window_start, roll(dice, bank_count())); }
};

}  // namespace woodgrain::emu
