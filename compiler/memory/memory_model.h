// Who may read and write each byte of the console's RAM, and when. Whatever needs RAM gets it here.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "support/source.h"

namespace woodgrain::compiler {

class MemoryModel {
public:
    static constexpr int first_address = 0x80;
    static constexpr int last_address = 0xFF;

    enum class Role {
        kernel,       // its state, such as a sprite's place, which the program sets
        letter,       // a to z: the program's alone
        spare,        // in the kernel's RAM map, but idle in this program
        temp,         // temp1 to temp6, which `drawscreen` overwrites, and which hold calls' arguments
        switch_temp,  // temp7, which batari Basic's bank switches overwrite
        stack,
    };

    struct Byte {
        std::string name;  // in the RAM map
        Role role = Role::kernel;
        bool is_used = false;       // the program or its assembly reaches it, or it has been handed out
        bool starts_array = false;  // an index leads from here, and so to any byte above
        Span indexed_at;
        std::string owner;    // of a byte that has been handed out: "the actor `me`"
        std::string purpose;  // of the same, for the report: "actor me (clock)"
    };

    struct Request {
        std::string owner;
        Span where;
        std::size_t count = 0;
        std::string hint;  // for when there is no room
    };

    static bool is_ram(int address) { return address >= first_address && address <= last_address; }

    const Byte& operator[](int address) const { return bytes_.at(static_cast<std::size_t>(address - first_address)); }
    bool is_used(std::optional<int> address) const { return address && is_ram(*address) && (*this)[*address].is_used; }
    std::optional<int> address_of(std::string_view name) const;
    // As the author would say it.
    std::string name_of(int address) const;

    // What the RAM map and the program say. Addresses outside RAM are passed over.
    void describe(int address, std::string name, Role role);
    void note_use(int address);
    void note_index(int base, Span where);

    // The range that `autodim init` names. While there is one, all requests are met from it.
    void set_pool(int first, int last) { pool_ = {first, last}; }
    // Takes bytes in a row, from next_in_pool(). Throws InputError if they run past the end.
    void take_from_pool(const Word& name, int count);
    std::optional<int> next_in_pool() const { return pool_ ? std::optional(pool_->next) : std::nullopt; }

    // A byte that the author chose, and that must keep its value from frame to frame. Throws InputError at a clash.
    void claim(int address, const std::string& owner, Span where);
    // Bytes that nothing else reaches, lowest first, and in a row if they can be. Throws InputError if there are none.
    std::vector<int> allocate(const Request& request);
    void set_purpose(int address, std::string purpose) { at(address).purpose = std::move(purpose); }
    // For code that keeps values in them across its calls.
    void reserve_temps();
    // Up to three bytes that may hold values within one statement. There are none only if the RAM map lacks temp7.
    std::vector<int> choose_scratch(bool has_functions) const;

private:
    struct Pool {
        int next = 0;
        int last = 0;
    };

    Byte& at(int address) { return bytes_.at(static_cast<std::size_t>(address - first_address)); }
    std::vector<int> from_pool(const Request& request, Pool& pool) const;
    std::vector<int> from_letters(const Request& request) const;

    std::array<Byte, last_address - first_address + 1> bytes_;
    std::optional<Pool> pool_;
};

}  // namespace woodgrain::compiler
