// Who may read and write each byte of RAM, and when. Whatever needs RAM gets it here.
//
// The pool is, in the order in which it is handed out: what is left of the `autodim` range; the letters that the
// program can't reach; the bytes that the kernel leaves idle; and the cartridge's RAM.
//
// A byte goes by one address, which for the cartridge's is the one that reads it. Generated code may give that address
// to any instruction, with or without an index: lower/cartridge_ram.h finds the ports. Only a pointer, and a byte that
// hand-written assembly names, need the zero page.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/isa/operand.h"
#include "compiler/targets/cartridges/cartridge_ram.h"
#include "support/diagnostics.h"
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
        cartridge,  // idle, in a Superchip or in DPC+'s display RAM
    };

    struct Byte {
        std::string name;  // in the RAM map
        Role role = Role::kernel;
        bool is_used = false;       // the program or its assembly reaches it, or it has been handed out
        bool starts_array = false;  // an index leads from here to the bytes above
        Span indexed_at;
        Span dimmed_at;       // the program's first `dim` of it
        std::string owner;    // of a byte that has been handed out: "the actor `me`"
        std::string purpose;  // of the same, for the report: "actor me (clock)"
    };

    struct Request {
        std::string owner;  // starts a sentence: "the actor `me`", "`cells`"
        Span where;
        std::size_t count = 0;
        std::string hint;  // for when there is no room
        bool needs_zero_page = false;
        bool is_in_a_row = false;     // as an array or a pointer is
        bool spares_letters = false;  // takes them last, as the compiler does for itself
    };
    using Addresses = std::vector<int>;  // lowest first

    MemoryModel();

    // In the console, and so in the zero page.
    static bool is_ram(int address) { return address >= first_address && address <= last_address; }

    const Byte& operator[](int address) const { return bytes_.at(address); }
    // By address: the console's, then the idle ones of the cartridge.
    const std::map<int, Byte>& bytes() const { return bytes_; }
    const CartridgeRam& cartridge_ram() const { return cartridge_; }
    bool is_used(std::optional<int> address) const { return address && has(*address) && (*this)[*address].is_used; }
    // Whether allocate() could give it.
    bool is_free(int address) const;
    // The index that may reach the byte, if there is one.
    std::optional<Span> index_reaching(int address) const;
    std::optional<int> address_of(std::string_view name) const;
    // As the author would say it.
    std::string name_of(int address) const;
    // For generated code.
    Operand operand(int address) const;

    // What the RAM map and the program say. Addresses outside RAM are passed over.
    void describe(int address, std::string name, Role role);
    void add_cartridge_ram(const CartridgeRam& ram);
    void note_use(int address);
    void note_dim(int address, Span where);
    void note_index(int base, Span where);

    // The range that `autodim init` names.
    void set_pool(int first, int last) { autodim_ = {first, first, last}; }
    // Takes bytes in a row, from next_in_pool(). Throws InputError if they run past the end.
    void take_from_pool(const Word& name, int count);
    std::optional<int> next_in_pool() const { return autodim_ ? std::optional(autodim_->next) : std::nullopt; }

    // A byte that the author chose, and that must keep its value from frame to frame. Throws InputError at a clash.
    void claim(int address, const std::string& owner, Span where);
    // Bytes that nothing else reaches, in a row if they can be. They are 0 at power-on and after `reboot`.
    // If there are too few, throws InputError at the largest request so far.
    Addresses allocate(const Request& request) { return allocate_all({&request, 1}).front(); }
    // The same for several, whose answers are in the same order. This packs better: arrays go to the cartridge first.
    std::vector<Addresses> allocate_all(std::span<const Request> requests);
    std::optional<Addresses> try_allocate(const Request& request);
    // Whether a request has been refused, so that a cartridge with RAM would help.
    bool has_run_out() const { return has_run_out_; }
    // While this is on, the console's bytes are left for the requests that need the zero page.
    void prefer_cartridge(bool is_on) { prefers_cartridge_ = is_on; }
    std::size_t free_in_console() const { return free_bytes({Role::letter, Role::spare}).size(); }
    void set_purpose(int address, std::string purpose) { bytes_.at(address).purpose = std::move(purpose); }

    // For code that keeps values in them across its calls.
    void reserve_temps();
    // Up to three bytes that may hold values within one statement. There are none only if the RAM map lacks temp7.
    void choose_scratch(bool has_functions) { scratch_ = find_scratch(has_functions); }
    const Addresses& scratch() const { return scratch_; }

private:
    struct AutodimRange {
        int first = 0;
        int next = 0;
        int last = 0;
    };

    bool has(int address) const { return bytes_.contains(address); }
    // Either port of a Superchip byte gives the address that reads it.
    int canonical(int address) const;
    std::optional<int> array_reaching(int address) const;
    bool is_left_by_autodim(int address) const;
    Addresses free_bytes(std::initializer_list<Role> roles) const;
    std::optional<Addresses> find_room(const Request& request, bool prefers_cartridge) const;
    Addresses find_scratch(bool has_functions);
    void give(const Addresses& addresses, const Request& request);
    InputError shortage(std::span<const Request> refused) const;

    std::map<int, Byte> bytes_;
    CartridgeRam cartridge_;
    std::optional<AutodimRange> autodim_;
    Addresses scratch_;
    Request largest_;
    bool has_run_out_ = false;
    bool prefers_cartridge_ = false;
};

}  // namespace woodgrain::compiler
