// What is known of each byte. memory_pool.cpp hands them out.
#include "compiler/memory/memory_model.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler {

MemoryModel::MemoryModel() {
    for (int address = first_address; is_ram(address); ++address) bytes_[address];
}

std::optional<int> MemoryModel::address_of(std::string_view name) const {
    const auto found = std::ranges::find_if(bytes_, [&](const auto& entry) { return entry.second.name == name; });
    return found != bytes_.end() ? std::optional(found->first) : std::nullopt;
}

std::string MemoryModel::name_of(int address) const {
    return has(address) && !(*this)[address].name.empty() ? (*this)[address].name : fmt::format("${:02X}", address);
}

Operand MemoryModel::operand(int address) const {
    const Operand number = Operand::hex(address);
    return has(address) && !(*this)[address].name.empty() ? number.named((*this)[address].name) : number;
}

int MemoryModel::canonical(int address) const { return cartridge_.is_superchip() ? superchip_read(address) : address; }

void MemoryModel::describe(int address, std::string name, Role role) {
    if (!is_ram(address)) return;
    bytes_[address].name = std::move(name);
    bytes_[address].role = role;
}

void MemoryModel::add_cartridge_ram(const CartridgeRam& ram) {
    cartridge_ = ram;
    for (int offset = 0; offset < ram.count; ++offset) {
        bytes_[ram.first + offset] = {.name = ram.is_superchip() ? fmt::format("r{:03}", offset) : "",
                                      .role = Role::cartridge};
    }
}

void MemoryModel::note_use(int address) {
    if (has(canonical(address))) bytes_[canonical(address)].is_used = true;
}

void MemoryModel::note_dim(int address, Span where) {
    if (is_ram(address) && bytes_[address].dimmed_at.file == nullptr) bytes_[address].dimmed_at = where;
}

void MemoryModel::note_index(int base, Span where) {
    if (!has(canonical(base))) return;
    Byte& byte = bytes_[canonical(base)];
    if (!byte.starts_array) byte.indexed_at = where;
    byte.is_used = byte.starts_array = true;
}

// An index may reach any byte above its base, in the same chip.
std::optional<int> MemoryModel::array_reaching(int address) const {
    for (auto byte = bytes_.find(address); byte != bytes_.end(); --byte) {
        if (byte->second.starts_array) return byte->first;
        if (!has(byte->first - 1)) break;
    }
    return std::nullopt;
}

std::optional<Span> MemoryModel::index_reaching(int address) const {
    const std::optional<int> base = array_reaching(address);
    return base ? std::optional((*this)[*base].indexed_at) : std::nullopt;
}

void MemoryModel::take_from_pool(const Word& name, int count) {
    if (!autodim_)
        throw InputError(name.span, "`autodim` has no bytes to give out", "first name them, as in `autodim init a z`");
    const int first = autodim_->next;
    autodim_->next += count;
    for (int address = std::max(first, first_address); address < autodim_->next && is_ram(address); ++address)
        note_use(address);
    if (autodim_->next <= autodim_->last + 1) return;
    throw InputError(name.span, fmt::format("`{}` runs {} bytes past the end of the autodim range", name.text,
                                            autodim_->next - autodim_->last - 1));
}

void MemoryModel::claim(int address, const std::string& owner, Span where) {
    Byte& byte = bytes_.at(address);
    const auto refuse = [&](std::string_view reason) {
        throw InputError(where, fmt::format("`{}` can't hold the state of {}, since {}", where.text(), owner, reason),
                         "leave out `using`, and the compiler finds the bytes");
    };
    if (byte.role == Role::temp) refuse("`drawscreen` overwrites it");
    if (byte.role == Role::stack) refuse("it is part of the stack");
    if (byte.role == Role::kernel || byte.role == Role::switch_temp) refuse("the kernel uses it");
    if (!byte.owner.empty())
        throw InputError(where, fmt::format("`{}` already holds state of {}", where.text(), byte.owner));
    // `using` may give the byte by that very name.
    if (const Span dim = byte.dimmed_at; dim.file != nullptr && where.text() == byte.name)
        refuse(fmt::format("line {} gives it to `{}`", dim.line(), dim.text()));
    byte.is_used = true;
    byte.owner = owner;
}

void MemoryModel::reserve_temps() {
    for (auto& [address, byte] : bytes_) {
        if (byte.role != Role::temp || byte.is_used) continue;
        byte.is_used = true;
        byte.owner = "the compiler";
    }
}

}  // namespace woodgrain::compiler
