#include "compiler/banks/spread.h"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/banks/disjoint_sets.h"
#include "compiler/banks/explain.h"
#include "compiler/banks/moves.h"
#include "compiler/sema/assembly_segments.h"

namespace woodgrain::compiler::banks {
namespace {

ir::Program with_short_blocks(ir::Program program, const CheckedProgram& checked) {
    split_after_start(program);
    split_long_blocks(program, RomNames(program, checked));
    return program;
}

// With the jump or the branch that most often ends it.
int unoptimised_size(const ir::Block& block) {
    int bytes = block.exit.kind == ir::Exit::Kind::branch ? 2 : 1;
    if (block.exit.kind == ir::Exit::Kind::table) bytes = 9 + 2 * static_cast<int>(block.exit.choices.size());
    for (const ir::Instruction& instruction : block.code) bytes += instruction.size();
    return bytes;
}

// Roughly the cycles that crossing banks would cost in a frame. A branch goes each way half of the time.
std::int64_t weight_of(const Dependency& edge) {
    constexpr std::int64_t out_of_the_question = 1'000'000;
    constexpr std::array<std::int64_t, 3> by_frequency{1, 8, 64};
    constexpr std::array<std::int64_t, 5> by_kind{2, 3, 6, 3, 2};
    if (edge.lacks_stack && edge.kind != Dependency::Kind::kernel_call) return out_of_the_question;
    return by_frequency.at(static_cast<std::size_t>(edge.frequency)) * by_kind.at(static_cast<std::size_t>(edge.kind));
}

}  // namespace

bool can_spread(const ir::Program& program, const CheckedProgram& checked) {
    const auto sets_address = [](const assembler::Summary& assembly) { return !find_rom_origins(assembly).empty(); };
    return checked.target.has_automatic_banks && std::ranges::none_of(program.assembly, sets_address) &&
           !checked.assembly_encloses_code && !checked.assembly_words.contains("BS_jsr") &&
           !checked.assembly_words.contains("bankswitch_hotspot");
}

Spreader::Spreader(ir::Program program, const CheckedProgram& checked, const PointerTargets& pointers)
    : checked_(checked),
      program_(with_short_blocks(std::move(program), checked)),
      dependencies_(program_, checked, pointers),
      units_(dependencies_.nodes.count()) {
    DisjointSets tied(units_.size());
    for (const auto& [first, second] : dependencies_.ties) tied.join(first, second);
    std::map<std::size_t, std::size_t> by_leader;
    for (std::size_t node = 0; node < units_.size(); ++node) {
        if (!dependencies_.is_placed[node]) continue;
        const auto [unit, is_new] = by_leader.try_emplace(tied.find(node), unit_count_);
        units_[node] = unit->second;
        if (is_new) ++unit_count_;
    }
    set_surplus_tables_apart();
}

// Code that cannot be divided keeps its smallest tables. The rest become units of their own.
void Spreader::set_surplus_tables_apart() {
    constexpr int most_beside_code = 3072;
    constexpr int most_beside_kernel = 1024;
    const std::size_t block_count = program_.blocks.size();
    std::vector<int> rooms(unit_count_, most_beside_code);
    for (const auto& [node, pin] : dependencies_.pins) {
        if (pin.bank == checked_.target.cartridge.kernel_bank) rooms[units_[node]] = most_beside_kernel;
    }
    std::vector<std::set<std::pair<int, std::size_t>>> tables(unit_count_);  // with their sizes, by unit
    for (std::size_t node = 0; node < block_count; ++node) {
        if (!dependencies_.is_placed[node]) continue;
        rooms[units_[node]] -= unoptimised_size(program_.blocks[node]);
        for (const std::size_t needed : dependencies_.needs[node]) {
            if (needed < block_count) continue;
            tables[units_[node]].emplace(static_cast<int>(program_.tables[needed - block_count].bytes.size()), needed);
        }
    }
    for (std::size_t unit = 0; unit < tables.size(); ++unit) {
        for (const auto& [size, node] : tables[unit]) {
            const auto pin = dependencies_.pins.find(node);
            const bool is_readable =
                pin == dependencies_.pins.end() || checked_.target.cartridge[pin->second.bank].holds_code;
            if ((rooms[unit] -= size) >= 0 || !is_readable) continue;
            uncopied_tables_.insert(node - block_count);
            if (!dependencies_.is_placed[node]) units_[node] = unit_count_++;
            dependencies_.is_placed[node] = true;
        }
    }
    for (std::set<std::size_t>& needs : dependencies_.needs)
        std::erase_if(needs, [&](std::size_t node) {
            return node >= block_count && uncopied_tables_.contains(node - block_count);
        });
}

UnitGraph Spreader::graph(const MeasuredSizes& sizes) const {
    const std::size_t block_count = program_.blocks.size();
    const std::vector<bool> reachable = ir::find_reachable(program_);
    std::int64_t unoptimised = 1;
    for (const ir::BlockId id : program_.order)
        unoptimised += reachable[index_of(id)] ? unoptimised_size(program_[id]) : 0;
    const std::int64_t optimised = sizes.compiled_bytes > 0 ? sizes.compiled_bytes : unoptimised;

    UnitGraph graph{.units = std::vector<Unit>(unit_count_), .shared_sizes = std::vector<int>(units_.size())};
    // The running total is scaled, so that rounding does not add up.
    std::int64_t total = 0;
    for (const ir::BlockId id : program_.order) {
        const std::int64_t before = std::exchange(total, total + unoptimised_size(program_[id]));
        int& size = graph.shared_sizes[index_of(id)];
        size = static_cast<int>(total * optimised / unoptimised - before * optimised / unoptimised);
        for (const ir::Instruction& instruction : program_[id].code) {
            const auto measured = sizes.assembly.find(instruction.assembly);
            if (instruction.kind == ir::Instruction::Kind::assembly && measured != sizes.assembly.end())
                size += measured->second;
        }
    }
    for (std::size_t node = block_count; node < units_.size(); ++node) {
        const auto leader = dependencies_.leaders.find(node);
        graph.shared_sizes[leader != dependencies_.leaders.end() ? leader->second : node] +=
            static_cast<int>(program_.tables[node - block_count].bytes.size());
    }
    for (std::size_t node = 0; node < units_.size(); ++node) {
        if (!dependencies_.is_placed[node]) continue;
        Unit& unit = graph.units[units_[node]];
        unit.shared.insert(dependencies_.needs[node].begin(), dependencies_.needs[node].end());
        // Code that reads a table in its own bank needs no copy of it.
        if (node < block_count) unit.size += graph.shared_sizes[node];
        if (node >= block_count) unit.shared.insert(node);
    }
    const Bank kernel_bank = checked_.target.cartridge.kernel_bank;
    graph.units[0].bank = kernel_bank;
    for (const auto& [node, pin] : dependencies_.pins) {
        std::optional<Bank>& bank = graph.units[units_[node]].bank;
        if (bank != kernel_bank) bank = pin.bank;
    }
    for (const Dependency& edge : dependencies_.edges) {
        if (!dependencies_.is_placed[edge.to]) continue;
        const std::size_t to = edge.kind == Dependency::Kind::kernel_call ? 0 : units_[edge.to];
        graph.links.push_back({units_[edge.from], to, weight_of(edge)});
    }
    return graph;
}

std::vector<std::optional<Bank>> Spreader::banks_of(const Partition& partition) const {
    std::vector<std::optional<Bank>> banks(units_.size());
    for (std::size_t node = 0; node < units_.size(); ++node) {
        if (dependencies_.is_placed[node]) banks[node] = partition.banks[units_[node]];
    }
    for (std::size_t node = 0; node < program_.blocks.size(); ++node) {
        for (const std::size_t needed : dependencies_.needs[node]) {
            if (needed >= program_.blocks.size() && !banks[needed]) banks[needed] = banks[node];
        }
    }
    for (const auto& [follower, leader] : dependencies_.leaders) banks[follower] = banks[leader];
    return banks;
}

ir::Program Spreader::lay_out(const Partition& partition) const {
    const Cartridge& cartridge = checked_.target.cartridge;
    const std::vector<std::optional<Bank>> banks = banks_of(partition);
    ir::Program program = program_;
    Bank bank{1};
    for (const ir::BlockId id : program.order) {
        program[id].bank = bank = banks[index_of(id)].value_or(bank);
        program[id].exit.written_as = ir::ReturnTo::any_bank;
    }
    for (std::size_t i = 0; i < program.tables.size(); ++i) {
        ir::Table& table = program.tables[i];
        const std::size_t node = dependencies_.nodes.of_table(i);
        table.bank = banks[node].value_or(table.bank);
        // A kernel that is pointed at a table loses time where it crosses a page.
        if (dependencies_.pins.contains(node) && table.bank == cartridge.picture_bank && !table.may_leave_order &&
            table.placement == ir::Table::Placement::in_order && table.bytes.size() <= page_size &&
            !checked_.target.data_is_out_of_line)
            table.placement = ir::Table::Placement::one_page;
    }
    locate_assembly_labels(program, RomNames(program, checked_));
    copy_helpers_to_callers(program, dependencies_.helpers, dependencies_.is_placed);
    keep_branches_in_their_banks(program);
    return program;
}

std::string Spreader::explain(const Partition& partition) const {
    return explain_layout(program_, dependencies_, banks_of(partition));
}

}  // namespace woodgrain::compiler::banks
