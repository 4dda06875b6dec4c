// 64K of RAM as a bus for the CPU, with a record of every access.
#pragma once

#include <ostream>
#include <vector>

#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

struct BusAccess {
    Address address;
    std::uint8_t value;
    bool is_write;

    bool operator==(const BusAccess&) const = default;
    friend std::ostream& operator<<(std::ostream& out, const BusAccess& access) {
        return out << (access.is_write ? "write " : "read ") << std::hex << access.address << '=' << +access.value;
    }
};

struct FlatMemory {
    std::vector<std::uint8_t> bytes = std::vector<std::uint8_t>(0x10000);
    std::vector<BusAccess> accesses;
    bool jammed = false;

    std::uint8_t read(Address address) {
        accesses.push_back({address, bytes[address], false});
        return bytes[address];
    }
    void write(Address address, std::uint8_t value) {
        accesses.push_back({address, value, true});
        bytes[address] = value;
    }
    std::uint8_t fetch(Address address) { return read(address); }
    std::uint8_t poll(Address address, Address /*pc*/) { return read(address); }
    void touch(Address address) { read(address); }
    void await_ready() {}
    void jam() { jammed = true; }

    // Runs one instruction, recording only its accesses.
    Alu step(const Alu& before) {
        accesses.clear();
        Cpu<FlatMemory&> cpu(before, *this);
        cpu.step();
        return cpu.state();
    }
};

}  // namespace woodgrain::emu
