#include "compiler/memory/memory_model.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/diagnostics.h"

namespace woodgrain::compiler {
namespace {

InputError no_room(const MemoryModel::Request& request, const std::string& shortage) {
    return {request.where, fmt::format("{} needs {} variables, but {}", request.owner, request.count, shortage),
            request.hint};
}

}  // namespace

std::optional<int> MemoryModel::address_of(std::string_view name) const {
    const auto found = std::ranges::find(bytes_, name, &Byte::name);
    if (found == bytes_.end()) return std::nullopt;
    return first_address + static_cast<int>(found - bytes_.begin());
}

std::string MemoryModel::name_of(int address) const {
    return is_ram(address) && !(*this)[address].name.empty() ? (*this)[address].name : fmt::format("${:02X}", address);
}

void MemoryModel::describe(int address, std::string name, Role role) {
    if (!is_ram(address)) return;
    at(address).name = std::move(name);
    at(address).role = role;
}

void MemoryModel::note_use(int address) {
    if (is_ram(address)) at(address).is_used = true;
}

void MemoryModel::note_index(int base, Span where) {
    if (!is_ram(base) || at(base).starts_array) return;
    at(base).is_used = at(base).starts_array = true;
    at(base).indexed_at = where;
}

void MemoryModel::take_from_pool(const Word& name, int count) {
    if (!pool_)
        throw InputError(name.span, "`autodim` has no bytes to give out", "first name them, as in `autodim init a z`");
    const int first = pool_->next;
    pool_->next += count;
    for (int address = std::max(first, first_address); address < pool_->next && is_ram(address); ++address)
        note_use(address);
    if (pool_->next <= pool_->last + 1) return;
    throw InputError(name.span, fmt::format("`{}` runs {} bytes past the end of the autodim range", name.text,
                                            pool_->next - pool_->last - 1));
}

void MemoryModel::claim(int address, const std::string& owner, Span where) {
    Byte& byte = at(address);
    if (byte.role == Role::temp) {
        throw InputError(where, fmt::format("`{}` can't hold the state of {}, since `drawscreen` overwrites it",
                                            where.text(), owner));
    }
    if (!byte.owner.empty())
        throw InputError(where, fmt::format("`{}` already holds state of {}", where.text(), byte.owner));
    byte.is_used = true;
    byte.owner = owner;
}

std::vector<int> MemoryModel::allocate(const Request& request) {
    std::vector<int> addresses = pool_ ? from_pool(request, *pool_) : from_letters(request);
    for (const int address : addresses) {
        at(address).is_used = true;
        at(address).owner = request.owner;
    }
    return addresses;
}

std::vector<int> MemoryModel::from_pool(const Request& request, Pool& pool) const {
    std::vector<int> addresses;
    for (; is_ram(pool.next) && pool.next <= pool.last && addresses.size() < request.count; ++pool.next) {
        if ((*this)[pool.next].owner.empty()) addresses.push_back(pool.next);
    }
    if (addresses.size() == request.count) return addresses;
    throw no_room(request, fmt::format("the `autodim` pool has {} left", addresses.size()));
}

std::vector<int> MemoryModel::from_letters(const Request& request) const {
    std::vector<int> free;
    for (int address = first_address; is_ram(address) && !(*this)[address].starts_array; ++address) {
        if ((*this)[address].role == Role::letter && !(*this)[address].is_used) free.push_back(address);
    }
    if (free.size() < request.count) {
        throw no_room(request, fmt::format("the program provably leaves only {} letter{} alone", free.size(),
                                           free.size() == 1 ? "" : "s"));
    }
    // The last unbroken run, or else the last few.
    const auto count = static_cast<std::ptrdiff_t>(request.count);
    auto first = free.end() - count;
    for (auto run = free.begin(); count > 0 && run <= free.end() - count; ++run) {
        if (run[count - 1] - run[0] == count - 1) first = run;
    }
    return {first, first + count};
}

void MemoryModel::reserve_temps() {
    for (Byte& byte : bytes_) byte.is_used = byte.is_used || byte.role == Role::temp;
}

std::vector<int> MemoryModel::choose_scratch(bool has_functions) const {
    constexpr std::size_t most_needed = 3;
    constexpr int temps_for_arguments = 3;  // of the kernel's routines; a function's may be in all six
    std::vector<int> scratch;
    const auto add_if_free = [&](std::optional<int> address) {
        if (address && !is_used(address) && scratch.size() < most_needed) scratch.push_back(*address);
    };
    add_if_free(address_of("temp7"));
    for (int number = 1; number <= 6 && !(has_functions && scratch.empty()); ++number) {
        const std::optional<int> temp = address_of(fmt::format("temp{}", number));
        if (temp && (*this)[*temp].starts_array) break;
        if (number > temps_for_arguments) add_if_free(temp);
    }
    // The kernel uses the bottom of the stack in the same way, and batari Basic spoils temp7 at each far call.
    if (scratch.empty()) add_if_free(address_of("stack1"));
    if (const auto temp7 = address_of("temp7"); temp7 && scratch.empty()) scratch.push_back(*temp7);
    return scratch;
}

}  // namespace woodgrain::compiler
