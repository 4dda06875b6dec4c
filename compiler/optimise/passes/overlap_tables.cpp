#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

// Where one table would start, counted from the start of another, and how many bytes they would share.
struct Overlap {
    ir::Table* host = nullptr;
    std::ptrdiff_t offset = 0;
    std::ptrdiff_t shared = 0;
};

Overlap widest_overlap(ir::Table& host, const ir::Table& guest) {
    Overlap best{.host = &host};
    for (std::ptrdiff_t offset = 1 - std::ssize(guest.bytes); offset < std::ssize(host.bytes); ++offset) {
        const std::ptrdiff_t first = std::max<std::ptrdiff_t>(offset, 0);
        const std::ptrdiff_t end = std::min(offset + std::ssize(guest.bytes), std::ssize(host.bytes));
        if (end - first > best.shared &&
            std::equal(host.bytes.begin() + first, host.bytes.begin() + end, guest.bytes.begin() + (first - offset)))
            best = {&host, offset, end - first};
    }
    return best;
}

// The table that starts first takes in the other, which is left without a name.
void take_in(ir::Table& first, ir::Table& second, std::ptrdiff_t offset) {
    const std::ptrdiff_t shared = std::min(std::ssize(first.bytes) - offset, std::ssize(second.bytes));
    first.bytes.insert(first.bytes.end(), second.bytes.begin() + shared, second.bytes.end());
    second.aliases.push_back({std::exchange(second.name, {})});
    for (const ir::Table::Alias& alias : second.aliases)
        first.aliases.push_back({alias.name, alias.offset + static_cast<std::size_t>(offset)});
}

void overlap_in_bank(std::vector<ir::Table*>& tables) {
    constexpr std::ptrdiff_t least_shared = 2;  // one byte is not worth a less readable listing
    std::stable_sort(tables.begin(), tables.end(),
                     [](const ir::Table* a, const ir::Table* b) { return a->bytes.size() > b->bytes.size(); });
    std::vector<ir::Table*> hosts;
    for (ir::Table* guest : tables) {
        Overlap best;
        for (ir::Table* host : hosts) {
            if (const Overlap overlap = widest_overlap(*host, *guest); overlap.shared > best.shared) best = overlap;
        }
        if (best.shared < least_shared) {
            hosts.push_back(guest);
        } else if (best.offset >= 0) {
            take_in(*best.host, *guest, best.offset);
        } else {
            take_in(*guest, *best.host, -best.offset);
            std::replace(hosts.begin(), hosts.end(), best.host, guest);
        }
    }
}

}  // namespace

void overlap_tables(Graph& graph) {
    const ir::Program& program = graph.write_back();
    constexpr std::size_t most_bytes = 0x2000;  // twice what a bank holds, to bound the work
    std::set<std::string_view> read;
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            for (const std::string_view name : instruction.argument.operand.symbols()) read.emplace(name);
        }
    }
    std::map<Bank, std::vector<ir::Table*>> by_bank;
    std::map<Bank, std::size_t> bytes;
    for (ir::Table& table : graph.tables()) {
        if (table.may_overlap && read.contains(table.name) && (bytes[table.bank] += table.bytes.size()) <= most_bytes)
            by_bank[table.bank].push_back(&table);
    }
    for (auto& [bank, tables] : by_bank) overlap_in_bank(tables);
    std::erase_if(graph.tables(), [](const ir::Table& table) { return table.name.empty(); });
}

}  // namespace woodgrain::compiler::opt
