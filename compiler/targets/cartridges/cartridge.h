// All that the compiler knows of a board. Each kind has a file here that fills this in, and nothing else tests which
// kind it has. Offsets count from the start of a bank.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace woodgrain::compiler {

// Counted from 1, as in programs.
enum class Bank : int {};
constexpr int number_of(Bank bank) { return static_cast<int>(bank); }
constexpr std::size_t index_of(Bank bank) { return static_cast<std::size_t>(bank) - 1; }

constexpr int page_size = 0x100;
constexpr int bank_size = 0x1000;
constexpr int plus_rom_ports = 0xFF0;  // four of them, which a program that brings its own footer may use

struct BankLayout {
    Bank bank{1};
    std::uint32_t origin = 0;   // for `org`
    std::uint16_t address = 0;  // for `rorg`
    int first_free = 0;         // what lies below is RAM or registers
    int size = bank_size;
    bool holds_code = true;  // DPC+'s graphics bank does not
};

// Bytes by which emulators and flash carts tell the board.
struct Signature {
    Bank bank{1};
    int offset = 0;
    std::string bytes;
    std::string_view purpose;
};

// Code that the cartridge itself runs, which stands before the first bank and is not ours to ship.
struct Driver {
    std::string_view name;
    std::string_view file_name;  // as authors have it
    std::string filler;          // of the same size, with what emulators look for
    std::string_view mark;       // which a real one holds twice
};

struct Cartridge {
    std::string name;  // Stella's
    std::vector<BankLayout> banks;
    Bank kernel_bank{1};
    Bank picture_bank{1};
    bool has_superchip = false;

    std::uint16_t first_hotspot = 0;  // 0 without banks
    // Whether each bank runs in a mirror of its own, so that a return address tells its bank. If not, a caller must
    // write the bank into that address.
    bool addresses_tell_banks = true;
    int read_ports_end = 0;  // in a bank with code, a read below this offset changes something
    int ports_address = 0;   // the mirror in which programs name those ports
    bool has_plus_rom_ports = false;
    std::optional<int> call_port;  // a write to it ends in a jump to the lowest mirror

    std::vector<Signature> signatures;
    std::optional<Driver> driver;
    int trailer_size = 0;  // of what follows the last bank

    bool has_banks() const { return first_hotspot != 0; }
    bool reacts_to_read(int offset) const;
    int code_bank_count() const;
    std::uint32_t first_origin() const;
    std::uint32_t trailer_origin() const;
    std::uint32_t rom_size() const {
        return trailer_origin() - first_origin() + static_cast<std::uint32_t>(trailer_size);
    }
    const BankLayout& operator[](Bank bank) const { return banks[index_of(bank)]; }
};

// 2K or 4K, with no banks.
Cartridge plain_cartridge(int kilobytes);
// F8, F6, F4 or EF, for 8K to 64K.
Cartridge atari_cartridge(int kilobytes, bool has_superchip);
Cartridge dpc_plus_cartridge();

}  // namespace woodgrain::compiler
