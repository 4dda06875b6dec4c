// What the third-party boards share. Each shows slices of its ROM and RAM in the window, and differs from the others
// only in where the slices lie and in what moves them.
#pragma once

#include <random>

#include "emu/cart/cartridge.h"

namespace woodgrain::emu {

class SlicedCartridge : public Cartridge {
public:
    std::uint8_t read(Address address, std::uint8_t data_bus, Cycles now) override;
    void write(Address address, std::uint8_t value, Cycles now) override;
    ReadEffect effect_of_read(Address address) const final;
    std::uint8_t peek(Address address) const final;
    void poke(Address address, std::uint8_t value) final;
    int bank_count() const final { return static_cast<int>(rom_->size() / bank_size_); }
    // RAM counts as bank 0.
    int bank_at(Address address) const final;
    void randomise(std::uint64_t seed) final;

protected:
    // The window starts with the ROM's last 4K in it.
    SlicedCartridge(RomImage rom, std::size_t bank_size, std::size_t ram_size);

    // Called for each access to the window that the bus hands over, before the byte is read or written.
    virtual void touch(Address /*address*/) {}
    // Puts the board in any state that it could have at power-on.
    virtual void choose_banks(std::mt19937_64& dice) = 0;

    // Each of these lays a slice over whatever was there. Addresses and sizes are multiples of 256.
    void show_rom(Address start, int bank);
    void show_ram(Address write_port, Address read_port, std::size_t ram_offset, std::size_t size);
    // Has `touch` called for every read from this address's page on.
    void listen_from(Address first);
    // Has it called for none.
    void stop_listening();

    static int roll(std::mt19937_64& dice, int sides) {
        return static_cast<int>(dice() % static_cast<unsigned>(sides));
    }

private:
    static constexpr std::size_t slot_size = 256;
    static constexpr Address window_end = window_start + window_size;

    enum class Content { rom, ram_read_port, ram_write_port };
    struct Slot {
        Content content = Content::rom;
        std::size_t offset = 0;  // in the ROM or the RAM
    };

    void map_pages() final;
    void show(Address start, std::size_t size, Content content, std::size_t offset);
    void map_slot(Address start);
    // The content at an address, with that very byte's offset.
    Slot locate(Address address) const;

    RomImage rom_;
    std::size_t bank_size_;
    std::vector<std::uint8_t> ram_;
    std::array<Slot, window_size / slot_size> slots_{};
    Address first_heard_ = window_end;
};

}  // namespace woodgrain::emu
