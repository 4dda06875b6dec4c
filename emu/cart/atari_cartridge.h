// Atari's own boards and their larger relatives: 2K, 4K, F8, F6, F4, EF, DF and BF. Touching one of a run of hotspots
// near the top of the window selects a 4K bank. A Superchip adds 128 bytes of RAM, written at $1000 and read at $1080.
#pragma once

#include "emu/cart/cartridge.h"

namespace woodgrain::emu {

enum class Superchip { absent, fitted };

class AtariCartridge final : public Cartridge {
public:
    // The size chooses the board, and must be a power of two from 2K to 256K, or it throws std::invalid_argument.
    AtariCartridge(RomImage rom, Superchip superchip);

    std::string_view name() const override;
    std::uint8_t read(Address address, std::uint8_t data_bus, Cycles now) override;
    void write(Address address, std::uint8_t value, Cycles now) override;
    ReadEffect effect_of_read(Address address) const override;
    std::uint8_t peek(Address address) const override;
    void poke(Address address, std::uint8_t value) override;
    int bank_count() const override;
    int bank_at(Address /*address*/) const override { return bank_; }
    void randomise(std::uint64_t seed) override;

private:
    struct Board;
    static const Board& board_for(std::size_t rom_size);

    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<AtariCartridge>(*this); }
    void map_pages() override;
    bool switch_bank(Address address);
    bool is_ram_port(Address address) const;

    RomImage rom_;
    const Board* board_;
    Superchip superchip_;
    int bank_;
    std::array<std::uint8_t, 128> ram_{};
};

}  // namespace woodgrain::emu
