// The half of MemoryModel that hands bytes out.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "compiler/memory/memory_model.h"

namespace woodgrain::compiler {
namespace {

using Addresses = MemoryModel::Addresses;

// The last or the first `count` of them that are in a row.
std::optional<Addresses> find_run(const Addresses& free, std::size_t count, bool from_top) {
    std::optional<Addresses> found;
    const auto length = static_cast<std::ptrdiff_t>(count);
    for (auto run = free.begin(); free.end() - run >= length && (from_top || !found); ++run) {
        if (run[length - 1] - run[0] == length - 1) found.emplace(run, run + length);
    }
    return found;
}

std::size_t longest_run(const Addresses& free) {
    std::size_t longest = 0;
    for (std::size_t i = 0, length = 0; i < free.size(); ++i) {
        length = i > 0 && free[i] == free[i - 1] + 1 ? length + 1 : 1;
        longest = std::max(longest, length);
    }
    return longest;
}

std::string bytes_of(std::size_t count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

}  // namespace

// The arrays that `autodim` gives out have a length, so their indexes stop short of the rest of its range.
bool MemoryModel::is_left_by_autodim(int address) const {
    if (!autodim_ || address < autodim_->next || address > autodim_->last || !is_ram(address)) return false;
    const std::optional<int> base = array_reaching(address);
    return !base || (*base >= autodim_->first && *base < autodim_->next);
}

bool MemoryModel::is_free(int address) const {
    if (!has(address) || is_used(address)) return false;
    const Role role = (*this)[address].role;
    if (role != Role::letter && role != Role::spare && role != Role::cartridge) return false;
    return !array_reaching(address) || is_left_by_autodim(address);
}

Addresses MemoryModel::free_bytes(std::initializer_list<Role> roles) const {
    Addresses free;
    bool follows_array = false;
    for (const auto& [address, byte] : bytes_) {
        follows_array = byte.starts_array || (follows_array && has(address - 1));
        if (byte.is_used || std::ranges::find(roles, byte.role) == roles.end()) continue;
        if (!follows_array || is_left_by_autodim(address)) free.push_back(address);
    }
    return free;
}

std::optional<Addresses> MemoryModel::find_room(const Request& request, bool prefers_cartridge) const {
    if (request.count == 0) return Addresses{};
    const Addresses console = free_bytes({Role::letter, Role::spare});
    const Addresses cartridge = request.needs_zero_page ? Addresses{} : free_bytes({Role::cartridge});
    Addresses autodim = console;
    std::erase_if(autodim, [&](int address) { return !is_left_by_autodim(address); });

    // Letters go from z down, since authors take them from a up. Spare bytes go from the bottom, as the stack may
    // grow into the top ones.
    struct Source {
        Addresses bytes;
        bool from_top = false;
    };
    std::vector<Source> sources{{autodim}, {free_bytes({Role::letter}), true}, {free_bytes({Role::spare})}};
    if (request.spares_letters) std::ranges::reverse(sources);
    sources.insert(prefers_cartridge ? sources.begin() : sources.end(), {cartridge});

    if (request.is_in_a_row) sources.insert(sources.end() - (prefers_cartridge ? 0 : 1), {console, true});
    Addresses gathered;
    for (Source& source : sources) {
        std::optional<Addresses> run = find_run(source.bytes, request.count, source.from_top);
        if (run && gathered.empty()) return run;
        if (request.is_in_a_row) continue;
        if (source.from_top) std::ranges::reverse(source.bytes);
        for (const int address : source.bytes) {
            if (gathered.size() < request.count && std::ranges::count(gathered, address) == 0)
                gathered.push_back(address);
        }
    }
    std::ranges::sort(gathered);
    return gathered.size() == request.count ? std::optional(gathered) : std::nullopt;
}

void MemoryModel::give(const Addresses& addresses, const Request& request) {
    for (const int address : addresses) {
        Byte& byte = bytes_[address];
        byte.is_used = true;
        byte.owner = byte.purpose = request.owner;
        std::erase(byte.purpose, '`');
    }
}

std::optional<Addresses> MemoryModel::try_allocate(const Request& request) {
    std::optional<Addresses> addresses = find_room(request, false);
    if (addresses) give(*addresses, request);
    return addresses;
}

std::vector<Addresses> MemoryModel::allocate_all(std::span<const Request> requests) {
    std::vector<std::size_t> order(requests.size());
    std::iota(order.begin(), order.end(), 0);
    // The hardest to place go first.
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
        return std::pair(requests[i].needs_zero_page, requests[i].is_in_a_row ? requests[i].count : 0);
    });
    std::size_t wanted = 0;
    for (const Request& request : requests) wanted += request.count;

    std::vector<Addresses> answers(requests.size());
    std::vector<Request> refused;
    for (const std::size_t i : order) {
        const Request& request = requests[i];
        if (request.count > largest_.count) largest_ = request;
        const bool is_crowded = wanted > free_in_console();
        wanted -= request.count;
        const bool is_array = request.is_in_a_row && request.count > 1;
        if (const auto addresses = find_room(request, prefers_cartridge_ || (is_crowded && is_array))) {
            give(answers[i] = *addresses, request);
        } else {
            refused.push_back(request);
        }
    }
    if (refused.empty()) return answers;
    has_run_out_ = true;
    throw shortage(refused);
}

InputError MemoryModel::shortage(std::span<const Request> refused) const {
    const Request& first = refused.front();
    const Addresses free = first.needs_zero_page ? free_bytes({Role::letter, Role::spare})
                                                 : free_bytes({Role::letter, Role::spare, Role::cartridge});
    std::size_t wanted = 0;
    for (const Request& request : refused) wanted += request.count;
    // An array may be too long for the gaps, though they hold enough in all.
    const bool lacks_a_row = wanted <= free.size();
    const std::size_t missing =
        lacks_a_row ? first.count - std::min(first.count - 1, longest_run(free)) : wanted - free.size();
    // The largest may then lie in the cartridge, where shrinking it would not help.
    const bool lacks_zero_page = first.needs_zero_page && cartridge_.count > 0;
    const Request& blamed = lacks_a_row || lacks_zero_page || first.count >= largest_.count ? first : largest_;
    std::string message = fmt::format("{} needs {}{}, and RAM is {} short", blamed.owner, bytes_of(blamed.count),
                                      lacks_a_row ? " in a row" : "", bytes_of(missing));
    if (lacks_zero_page) message += "; the cartridge's will not do for this";

    std::size_t locked = 0;
    Span index;
    for (const auto& [address, byte] : bytes_) {
        if (byte.role != Role::letter || byte.is_used || is_free(address)) continue;
        if (locked++ == 0) index = index_reaching(address).value_or(Span{});
    }
    if (index.file != nullptr) {
        message += fmt::format("; the index on line {} may reach {} unused letter{}", index.line(), locked,
                               locked == 1 ? "" : "s");
    }
    const bool could_add_ram = cartridge_.count == 0 && !first.needs_zero_page;
    return {blamed.where, message,
            blamed.hint.empty() && could_add_ram ? "a Superchip has more: `set romsize 8kSC`" : blamed.hint};
}

Addresses MemoryModel::find_scratch(bool has_functions) {
    constexpr std::size_t most_needed = 3;
    constexpr int temps_for_arguments = 3;  // of the kernel's routines; a function's may be in all six
    Addresses scratch;
    const auto is_unnamed = [&](std::optional<int> address) { return address && !is_used(address); };
    const auto add_if_unreached = [&](std::optional<int> address) {
        if (is_unnamed(address) && !array_reaching(*address) && scratch.size() < most_needed)
            scratch.push_back(*address);
    };
    const std::optional<int> temp7 = address_of("temp7");
    const auto spare_scratch = [&]() -> Addresses {
        const Request request{.owner = "scratch", .count = 1, .needs_zero_page = true, .spares_letters = true};
        if (auto spare = try_allocate(request)) return *spare;
        // An index may reach everything, so take what an array would come to only after wrecking the picture.
        const auto is_beyond_the_kernel = [&](int address) {
            for (int below = array_reaching(address).value_or(address) + 1; below < address; ++below) {
                if ((*this)[below].role == Role::kernel) return true;
            }
            return false;
        };
        if (is_unnamed(temp7) && is_beyond_the_kernel(*temp7)) return {*temp7};
        // Below the letters lie the playfield's idle rows, and an index may well run through the others into them.
        const int first_letter = address_of("a").value_or(first_address);
        for (const auto& [address, byte] : bytes_) {
            if (byte.role != Role::spare || byte.is_used || !is_ram(address) || address < first_letter ||
                !is_beyond_the_kernel(address))
                continue;
            give({address}, request);
            return {address};
        }
        // The kernel uses the bottom of the stack in the same way, and batari Basic spoils temp7 at each far call.
        const std::optional<int> stack1 = address_of("stack1");
        return {is_unnamed(stack1) ? *stack1 : *temp7};
    };
    add_if_unreached(temp7);
    const auto add_temps = [&] {
        for (int number = temps_for_arguments + 1; number <= 6; ++number)
            add_if_unreached(address_of(fmt::format("temp{}", number)));
    };
    // The first is in use while a call's arguments wait in their temps.
    if (!has_functions) add_temps();
    if (scratch.empty() && temp7) scratch = spare_scratch();
    if (has_functions) add_temps();
    return scratch;
}

}  // namespace woodgrain::compiler
