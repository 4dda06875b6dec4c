// Third-party boards that switch on accesses outside their window, which the console's own chips answer:
// 3F, 3E, 3E+, UA, 0840, SB and FE. Real boards start in any state; without a seed, each starts as it does in Stella.
#pragma once

#include "emu/cart/sliced_cartridge.h"

namespace woodgrain::emu {

class SnoopingCartridge : public SlicedCartridge {
public:
    bool watches_low_addresses() const final { return true; }

protected:
    SnoopingCartridge(RomImage rom, std::size_t bank_size, std::size_t ram_size);

private:
    void choose_banks(std::mt19937_64& dice) override { show_rom(window_start, roll(dice, bank_count())); }
};

// Tigervision, up to 512K. A write below $40 chooses the first 2K, so games reach the TIA at $40. The last 2K is fixed.
class Tigervision3fCartridge final : public SnoopingCartridge {
public:
    explicit Tigervision3fCartridge(RomImage rom);
    std::string_view name() const override { return "3F"; }
    void watch(Address address, std::uint8_t value, bool is_write) override;

private:
    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<Tigervision3fCartridge>(*this); }
};

// 3F with 32K of RAM. Only $3F chooses ROM; $3E chooses 1K of RAM, which is read at $1000 and written at $1400.
class Tigervision3eCartridge final : public SnoopingCartridge {
public:
    explicit Tigervision3eCartridge(RomImage rom);
    std::string_view name() const override { return "3E"; }
    void watch(Address address, std::uint8_t value, bool is_write) override;

private:
    static constexpr std::size_t ram_bank_size = 0x400;
    static constexpr std::size_t ram_banks = 32;

    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<Tigervision3eCartridge>(*this); }
    void select_ram(int bank);
};

// Four 1K slices, of up to 64K of ROM and 32K of RAM. The top two bits written to $3F or $3E name a slice, and the rest
// choose 1K of ROM for it, or 512 bytes of RAM: read in its first half, written in its second. Bank 0 starts the game.
class ThreeEPlusCartridge final : public SnoopingCartridge {
public:
    static constexpr std::size_t bank_size = 0x400;

    explicit ThreeEPlusCartridge(RomImage rom);
    std::string_view name() const override { return "3E+"; }
    void watch(Address address, std::uint8_t value, bool is_write) override;

private:
    static constexpr int slices = 4;
    static constexpr int ram_banks = 64;
    static constexpr std::size_t ram_bank_size = bank_size / 2;

    static Address start_of(int slice) {
        return static_cast<Address>(window_start + static_cast<std::size_t>(slice) * bank_size);
    }
    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<ThreeEPlusCartridge>(*this); }
    void choose_banks(std::mt19937_64& dice) override;
    void select_ram(int slice, int bank);
};

// EconoBanking, 8K. Any access from $0800 to $0FFF chooses a 4K bank by its address line 6.
class EconoCartridge final : public SnoopingCartridge {
public:
    explicit EconoCartridge(RomImage rom);
    std::string_view name() const override { return "0840"; }
    void watch(Address address, std::uint8_t value, bool is_write) override;

private:
    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<EconoCartridge>(*this); }
};

// SuperBanking, 128K or 256K. Any access from $0800 to $0FFF chooses a 4K bank by its low address lines.
class SuperBankCartridge final : public SnoopingCartridge {
public:
    explicit SuperBankCartridge(RomImage rom);
    std::string_view name() const override { return "SB"; }
    void watch(Address address, std::uint8_t value, bool is_write) override;

private:
    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<SuperBankCartridge>(*this); }
};

// UA Limited, 8K. $0220 and $0240, with their mirrors, choose a 4K bank.
class UaCartridge final : public SnoopingCartridge {
public:
    explicit UaCartridge(RomImage rom);
    std::string_view name() const override { return "UA"; }
    void watch(Address address, std::uint8_t value, bool is_write) override;

private:
    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<UaCartridge>(*this); }
};

// Activision, 8K. The byte that follows an access to $01FE chooses a 4K bank by its bit 5. With an empty stack, that
// byte is the high half of where JSR or RTS is going, so code at $F000 is in the first bank, and at $D000 the second.
class FeCartridge final : public SnoopingCartridge {
public:
    explicit FeCartridge(RomImage rom);
    std::string_view name() const override { return "FE"; }
    std::uint8_t read(Address address, std::uint8_t data_bus, Cycles now) override;
    void write(Address address, std::uint8_t value, Cycles now) override;
    void watch(Address address, std::uint8_t value, bool is_write) override;

private:
    std::unique_ptr<Cartridge> clone() const override { return std::make_unique<FeCartridge>(*this); }

    bool awaits_byte_ = false;
};

}  // namespace woodgrain::emu
