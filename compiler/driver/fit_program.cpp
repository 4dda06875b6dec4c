#include "compiler/driver/fit_program.h"

#include <algorithm>
#include <utility>

#include "compiler/banks/far_access.h"
#include "compiler/banks/minikernel.h"
#include "compiler/banks/spread.h"
#include "compiler/banks/tables.h"
#include "compiler/lower/fit_stack.h"

namespace woodgrain::compiler {
namespace {

class Fitter {
public:
    Fitter(const CheckedProgram& checked, const link::LinkOptions& options,
           const std::function<void(ir::Program&)>& optimise, Messages& messages)
        : checked_(checked),
          cartridge_(checked.target.cartridge),
          options_(options),
          optimise_(optimise),
          messages_(messages) {}

    FittedProgram fit(ir::Program program) {
        banks::drop_tables_of_dead_code(program, checked_);
        if (cartridge_.has_banks())
            pointers_ = banks::find_pointer_targets(program, checked_, banks::RomNames(program, checked_));
        banks::can_spread(program, checked_) ? spread(std::move(program)) : keep_layout(std::move(program));
        return std::move(result_);
    }

private:
    // Tells whether that is the end, with a ROM or with a mistake that no layout would mend.
    bool attempt(ir::Program program, const banks::NoCopies& no_copies = {}) {
        std::map<Bank, banks::PointerTargets> aims;
        if (cartridge_.has_banks()) {
            aims =
                banks::aims_by_bank(program, banks::find_aims(program, banks::RomNames(program, checked_), pointers_));
            banks::gather_tables_by_mirror(program, checked_, pointers_);
            have_copies_ = banks::copy_tables_to_readers(program, checked_, no_copies);
        }
        optimise_(program);
        MemoryModel memory = checked_.memory;
        const ir::Program optimised = program;
        banks::add_trampolines(program, checked_, std::move(aims));
        if (const auto overflow = lower::fit_stack(program, optimised, checked_, memory)) {
            messages_.add(overflow->diagnostic());
            result_ = {};
            return true;
        }
        link::Linked linked = link::link_program(program, checked_, options_, messages_);
        uses_ = std::move(linked.banks);
        result_ = {std::move(program), std::move(linked.image), excess(), {}, std::move(memory)};
        return result_.excess == 0;
    }

    int excess() const {
        int bytes = 0;
        for (const link::BankUse& use : uses_) bytes += std::max(-use.free, 0);
        return bytes;
    }

    int free_for_code() const {
        int bytes = 0;
        for (const link::BankUse& use : uses_) bytes += cartridge_[use.bank].holds_code ? use.free : 0;
        return bytes;
    }

    // A bank that has no room for copies of its tables reads them where they are.
    void keep_layout(ir::Program program) {
        banks::move_minikernel_to_kernel(program, checked_, messages_);
        if (cartridge_.has_banks()) banks::warn_of_far_accesses(program, checked_, pointers_, messages_);
        if (attempt(program)) return;
        std::set<Bank> full = have_copies_;
        std::erase_if(full, [&](Bank bank) { return uses_[index_of(bank)].free >= 0; });
        if (!full.empty() && attempt(std::move(program), {.into_banks = full})) return;
        link::report_full_banks(checked_.target, uses_, messages_);
    }

    // One bank is quickest, and the kernel's is the best of them. The first link also measures the program.
    void spread(ir::Program program) {
        const banks::Spreader spreader(std::move(program), checked_, pointers_);
        const auto succeeds = [&](const banks::Partition& partition) {
            if (!attempt(spreader.lay_out(partition), {.of_tables = spreader.uncopied_tables()})) return false;
            result_.layout = spreader.explain(partition);
            return true;
        };
        const std::size_t bank_count = cartridge_.banks.size();
        if (succeeds(banks::keep_together(spreader.graph({}), cartridge_.kernel_bank, bank_count))) return;
        if (free_for_code() < 0) {
            result_.excess = -free_for_code();
            return link::report_full_rom(checked_.target, uses_, result_.excess, messages_);
        }

        const banks::UnitGraph graph = spreader.graph(measured_sizes());
        std::vector<int> rooms = measured_rooms(banks::keep_together(graph, cartridge_.kernel_bank, bank_count));
        const auto roomiest = std::ranges::max_element(rooms);
        const banks::Partition together =
            banks::keep_together(graph, Bank{static_cast<int>(roomiest - rooms.begin()) + 1}, bank_count);
        if (together.loads[static_cast<std::size_t>(roomiest - rooms.begin())] <= *roomiest && succeeds(together))
            return;
        search(graph, std::move(rooms), succeeds);
    }

    // Each link corrects the rooms by what the estimates missed. The margin grows, so that the search settles.
    void search(const banks::UnitGraph& graph, std::vector<int> rooms,
                const std::function<bool(const banks::Partition&)>& succeeds) {
        constexpr int most_rounds = 10;
        constexpr int bytes_for_switching = 128;
        const int reserve = std::clamp(free_for_code() / cartridge_.code_bank_count(), 0, bytes_for_switching);
        for (int& room : rooms) room -= reserve;
        std::vector<link::BankUse> nearest;
        int least_excess = 0;
        for (int round = 1; round <= most_rounds; ++round) {
            const banks::Partition partition = banks::partition(graph, rooms);
            if (succeeds(partition)) return;
            if (nearest.empty() || excess() < least_excess) {
                nearest = uses_;
                least_excess = excess();
            } else if (excess() == least_excess) {
                break;
            }
            const std::vector<int> measured = measured_rooms(partition);
            const int margin = std::clamp(free_for_code() / cartridge_.code_bank_count() / 2, 0, 16 * round);
            for (std::size_t i = 0; i < rooms.size(); ++i) {
                const bool was_filled = partition.loads[i] + bytes_for_switching > rooms[i];
                if (uses_[i].free < 0 || was_filled) rooms[i] = measured[i] - margin;
            }
        }
        uses_ = std::move(nearest);
        result_.excess = least_excess;
        if (free_for_code() < bytes_for_switching * cartridge_.code_bank_count() && least_excess < bank_size)
            return link::report_full_rom(checked_.target, uses_, least_excess, messages_);
        link::report_full_banks(checked_.target, uses_, messages_);
    }

    banks::MeasuredSizes measured_sizes() const {
        banks::MeasuredSizes sizes;
        for (const link::BankUse& use : uses_) {
            sizes.compiled_bytes += use.compiled_bytes;
            sizes.assembly.insert(use.assembly_bytes.begin(), use.assembly_bytes.end());
        }
        return sizes;
    }

    // In the terms of the estimates, from the last link, which was of `partition`.
    std::vector<int> measured_rooms(const banks::Partition& partition) const {
        std::vector<int> rooms = partition.loads;
        for (std::size_t i = 0; i < rooms.size(); ++i)
            rooms[i] = cartridge_.banks[i].holds_code ? rooms[i] + uses_[i].free : -bank_size * bank_size;
        return rooms;
    }

    const CheckedProgram& checked_;
    const Cartridge& cartridge_;
    const link::LinkOptions& options_;
    const std::function<void(ir::Program&)>& optimise_;
    Messages& messages_;
    banks::PointerTargets pointers_;
    std::set<Bank> have_copies_;
    std::vector<link::BankUse> uses_;  // of the last link
    FittedProgram result_;
};

}  // namespace

FittedProgram fit_program(ir::Program program, const CheckedProgram& checked, const link::LinkOptions& options,
                          const std::function<void(ir::Program&)>& optimise, Messages& messages) {
    return Fitter(checked, options, optimise, messages).fit(std::move(program));
}

}  // namespace woodgrain::compiler
