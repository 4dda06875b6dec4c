#include "emu/cart/atari_cartridge.h"

#include <random>
#include <utility>

namespace woodgrain::emu {

namespace {

constexpr Address superchip_read_port = 0x1080;
constexpr Address superchip_end = 0x1100;

}  // namespace

struct AtariCartridge::Board {
    std::size_t rom_size;
    std::string_view name;
    std::string_view superchip_name;
    int hotspots;
    Address first_hotspot;
    int start_bank;  // Hardware starts in any bank; these are Stella's choices.
    int superchip_start_bank;
};

const AtariCartridge::Board& AtariCartridge::board_for(std::size_t rom_size) {
    static constexpr std::array<Board, 8> boards{{
        {0x0800, "2K", "2KSC", 0, 0, 0, 0},
        {0x1000, "4K", "4KSC", 0, 0, 0, 0},
        {0x2000, "F8", "F8SC", 2, 0x1FF8, 1, 1},
        {0x4000, "F6", "F6SC", 4, 0x1FF6, 0, 0},
        {0x8000, "F4", "F4SC", 8, 0x1FF4, 0, 0},
        {0x10000, "EF", "EFSC", 16, 0x1FE0, 1, 15},
        {0x20000, "DF", "DFSC", 32, 0x1FC0, 15, 15},
        {0x40000, "BF", "BFSC", 64, 0x1F80, 1, 15},
    }};
    for (const Board& board : boards) {
        if (board.rom_size == rom_size) return board;
    }
    throw std::invalid_argument("an Atari cartridge holds a power of two from 2K to 256K");
}

AtariCartridge::AtariCartridge(RomImage rom, Superchip superchip)
    : rom_(std::move(rom)),
      board_(&board_for(rom_->size())),
      superchip_(superchip),
      bank_(superchip == Superchip::fitted ? board_->superchip_start_bank : board_->start_bank) {
    AtariCartridge::map_pages();
}

std::string_view AtariCartridge::name() const {
    return superchip_ == Superchip::fitted ? board_->superchip_name : board_->name;
}

int AtariCartridge::bank_count() const { return board_->hotspots == 0 ? 1 : board_->hotspots; }

std::uint8_t AtariCartridge::read(Address address, std::uint8_t data_bus, Cycles /*now*/) {
    switch_bank(address);
    // The cartridge port has no read/write line, so reading the write port stores whatever the bus holds.
    if (effect_of_read(address) == ReadEffect::overwrites_ram) poke(address, data_bus);
    return peek(address);
}

void AtariCartridge::write(Address address, std::uint8_t value, Cycles /*now*/) {
    if (!switch_bank(address) && address < superchip_read_port) poke(address, value);
}

ReadEffect AtariCartridge::effect_of_read(Address address) const {
    return is_ram_port(address) && address < superchip_read_port ? ReadEffect::overwrites_ram : ReadEffect::none;
}

std::uint8_t AtariCartridge::peek(Address address) const {
    if (is_ram_port(address)) return ram_[address % ram_.size()];
    return (*rom_)[(static_cast<std::size_t>(bank_) * window_size + address % window_size) & (rom_->size() - 1)];
}

void AtariCartridge::poke(Address address, std::uint8_t value) {
    if (is_ram_port(address)) ram_[address % ram_.size()] = value;
}

void AtariCartridge::randomise(std::uint64_t seed) {
    std::mt19937_64 dice(seed);
    bank_ = static_cast<int>(dice() % static_cast<unsigned>(bank_count()));
    for (std::uint8_t& byte : ram_) byte = static_cast<std::uint8_t>(dice());
    map_pages();
}

void AtariCartridge::map_pages() {
    const std::span<const std::uint8_t> rom(*rom_);
    if (rom.size() < window_size) {
        map(window_start, rom);
        map(static_cast<Address>(window_start + rom.size()), rom);
    } else {
        map(window_start, rom.subspan(static_cast<std::size_t>(bank_) * window_size, window_size));
    }
    if (board_->hotspots != 0) unmap(board_->first_hotspot, board_->first_hotspot);
    if (superchip_ == Superchip::fitted) {
        unmap(window_start, superchip_read_port - 1);
        map(superchip_read_port, ram_);
    }
}

bool AtariCartridge::switch_bank(Address address) {
    const int bank = address - board_->first_hotspot;
    if (bank < 0 || bank >= board_->hotspots) return false;
    if (std::exchange(bank_, bank) != bank) map_pages();
    return true;
}

bool AtariCartridge::is_ram_port(Address address) const {
    return superchip_ == Superchip::fitted && address < superchip_end;
}

}  // namespace woodgrain::emu
