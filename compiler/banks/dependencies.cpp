#include "compiler/banks/dependencies.h"

#include <algorithm>

#include "compiler/banks/aims.h"
#include "compiler/banks/tables.h"
#include "compiler/ir/stack_depth.h"

namespace woodgrain::compiler::banks {
namespace {

// A program may keep variables in the part of the stack that it does not reach.
int usable_stack(const MemoryModel& memory) {
    int bytes = 0;
    while (bytes < ir::stack_bytes && !memory.is_used(0xFF - bytes)) ++bytes;
    return bytes;
}

class DependencyFinder {
public:
    DependencyFinder(const ir::Program& program, const CheckedProgram& checked, const PointerTargets& pointers,
                     Dependencies& found)
        : program_(program),
          checked_(checked),
          cartridge_(checked.target.cartridge),
          pointers_(pointers),
          found_(found),
          names_(program, checked),
          aims_(find_aims(program, names_, pointers)),
          registers_(program),
          frequencies_(estimate_frequencies(program)),
          depths_(program),
          // A far jump pushes its destination, and the far return that serves assembly a byte more.
          deepest_crossing_(usable_stack(checked.memory) - (checked.has_assembly ? 3 : 2)) {}

    void find() {
        found_.helpers = find_helpers(program_, registers_);
        found_.ties = find_assembly_ties(program_, names_, true);
        std::ranges::copy(find_return_ties(program_, cartridge_), std::back_inserter(found_.ties));
        for (const ir::BlockId id : program_.order) {
            if (program_[id].is_entry || ir::holds_assembly(program_[id])) place(index_of(id));
            if (program_[id].is_entry) entries_.emplace_back(id);
        }
        pin(index_of(program_.order.front()), Bank{1}, "debuggers look for the start here");
        while (!pending_.empty()) {
            const ir::BlockId id = pending_.back();
            pending_.pop_back();
            follow(id, id);
        }
        for_each_assembly_file(checked_, [&](Bank bank, const AssemblyFile& file) { follow_file(file, bank); });
        for_each_assembly_block(
            program_, [&](ir::BlockId id, const assembler::Summary& assembly) { follow_assembly(id, assembly); });
        sort_tables();
    }

private:
    using Kind = Dependency::Kind;

    void place(std::size_t node) {
        if (found_.is_placed[node]) return;
        found_.is_placed[node] = true;
        if (node < program_.blocks.size()) pending_.push_back(static_cast<ir::BlockId>(node));
    }

    void pin(std::optional<std::size_t> node, Bank bank, std::string_view reason) {
        if (!node) return;
        found_.is_placed[*node] = true;
        found_.pins.try_emplace(*node, Pin{bank, reason});
    }

    void tie(ir::BlockId block, std::optional<std::size_t> node) {
        if (!node) return;
        place(*node);
        found_.ties.emplace_back(index_of(block), *node);
    }

    void depend(ir::BlockId from, std::optional<std::size_t> to, Kind kind, Span source) {
        if (!to) return;
        const int depth = depths_[from].on_entry + (kind == Kind::call ? 2 : 0);
        found_.edges.push_back({.kind = kind,
                                .from = index_of(from),
                                .to = *to,
                                .frequency = frequency_of(from, *to, kind),
                                .lacks_stack = depth > deepest_crossing_ && depth < ir::unbounded_stack,
                                .source = source});
    }

    // The way into a loop, and the way out, are no part of it.
    Frequency frequency_of(ir::BlockId from, std::size_t to, Kind kind) const {
        const Frequency here = frequencies_[index_of(from)];
        return kind == Kind::jump || kind == Kind::branch ? std::min(here, frequencies_[to]) : here;
    }

    void lead(ir::BlockId from, ir::BlockId to, Kind kind, Span source) {
        const ir::Block& target = program_[to];
        if (target.home == ir::Block::Home::program) {
            place(index_of(to));
            return depend(from, index_of(to), kind, source);
        }
        const auto holder = found_.nodes.of_name(target.names[0], names_);
        // Its `rts` may end the routine that jumps there.
        if (kind != Kind::call) tie(from, holder);
        depend(from, holder.value_or(index_of(from)), holder ? kind : Kind::kernel_call, source);
    }

    // `id` is the owner itself, or a block of a helper that it calls.
    void follow(ir::BlockId owner, ir::BlockId id) {
        const std::set<std::size_t>& needs = found_.needs[index_of(owner)];
        for (const ir::Instruction& instruction : program_[id].code) {
            if (instruction.kind == ir::Instruction::Kind::machine) follow_read(owner, id, instruction);
            if (instruction.kind == ir::Instruction::Kind::call) follow_call(owner, instruction);
        }
        const ir::Exit& exit = program_[id].exit;
        ir::for_each_successor(exit, [&](ir::BlockId next) {
            if (id != owner && needs.contains(index_of(next))) return;
            if (id == owner && registers_.must_stay_near(id, next)) return tie(id, index_of(next));
            const Kind kind = exit.kind == ir::Exit::Kind::jump ? Kind::jump : Kind::branch;
            lead(owner, next, id == owner ? kind : Kind::call, exit.source);
        });
    }

    void follow_call(ir::BlockId owner, const ir::Instruction& call) {
        std::set<std::size_t>& needs = found_.needs[index_of(owner)];
        if (needs.contains(index_of(call.callee))) return;
        const auto helper = found_.helpers.find(call.callee);
        if (helper == found_.helpers.end()) return lead(owner, call.callee, Kind::call, call.source);
        std::vector<ir::BlockId> added;
        for (const ir::BlockId id : helper->second.blocks) {
            if (!helper->second.can_be_copied) {
                tie(owner, index_of(id));
            } else if (needs.insert(index_of(id)).second) {
                added.push_back(id);
            }
        }
        for (const ir::BlockId id : added) follow(owner, id);
    }

    void follow_read(ir::BlockId owner, ir::BlockId id, const ir::Instruction& instruction) {
        const Operand& operand = instruction.argument.operand;
        const bool is_direct = reads_directly(instruction);
        if (!is_direct && !reads_through_pointer(instruction)) return;
        if (!is_direct) streams_.insert(pointers_.at(operand).begin(), pointers_.at(operand).end());
        for (const std::string& name : is_direct ? names_.behind(operand) : aims_.at(id).at(operand)) {
            const auto node = found_.nodes.of_name(name, names_);
            if (is_direct && node && names_.table(name)) found_.needs[index_of(owner)].insert(*node);
            depend(owner, node, Kind::read, instruction.source);
        }
    }

    void follow_file(const AssemblyFile& file, Bank bank) {
        const std::string_view reason = file.is_stock ? "the kernel uses it" : "an included file uses it";
        NameSet used;
        for (const assembler::Reference& reference : file.references) {
            used.insert(reference.name);
            for (const std::string& name : names_.behind(reference.name)) {
                const AssemblyLabel* label = names_.label(name, bank);
                const bool is_files = label != nullptr && names_.is_defined_by_file(name);
                if (!is_files || name == "minikernel") pin(found_.nodes.of_name(name, names_), bank, reason);
            }
        }
        for (const ir::BlockId id : entries_) {
            const auto is_used = [&](const std::string& name) { return name != "game" && used.contains(name); };
            if (std::ranges::any_of(program_[id].names, is_used)) pin(index_of(id), bank, reason);
        }
        for (const Operand& pointer : pointers_of(file, checked_)) {
            for (const std::string& name : pointers_.at(pointer)) {
                if (file.is_stock) drawn_.insert(name);
                if (!file.is_stock) pin(found_.nodes.of_name(name, names_), bank, reason);
            }
        }
    }

    void follow_assembly(ir::BlockId id, const assembler::Summary& assembly) {
        using Outline = assembler::Summary::Outline;
        const bool sets_address =
            std::ranges::count(assembly.outlines, assembler::Operation::rorg, &Outline::operation) > 0;
        if (sets_address || program_[id].bank != Bank{1}) pin(index_of(id), program_[id].bank, "it sets its address");
        for (const assembler::Reference& reference : assembly.references) {
            const AssemblyLabel* label = names_.label(reference.name, Bank{1});
            if (label != nullptr && !label->block && reference.use != assembler::Use::tested)
                pin(index_of(id), label->file_bank, "its assembly uses the kernel or an included file");
        }
        for (const Operand& pointer : pointers_of(assembly, checked_)) {
            for (const std::string& name : pointers_.at(pointer)) {
                streams_.insert(name);
                tie(id, found_.nodes.of_name(name, names_));
            }
        }
        // A table may hold a label's address, for assembly to jump to.
        const auto jumps_by_pointer = [](const assembler::Access& access) {
            return access.syntax == assembler::Syntax::indirect;
        };
        if (std::ranges::none_of(assembly.accesses, jumps_by_pointer)) return;
        for (const ir::BlockId entry : entries_) {
            if (program_[entry].source.file != nullptr) tie(id, index_of(entry));
        }
    }

    void sort_tables() {
        constexpr std::string_view drawn_reason = "the kernel draws it";
        for (const std::string& name : drawn_) {
            const auto node = found_.nodes.of_name(name, names_);
            if (!names_.table(name) && cartridge_[cartridge_.picture_bank].holds_code)
                pin(node, cartridge_.picture_bank, drawn_reason);
        }
        const std::vector<TableUse> uses = find_table_uses(program_, checked_, names_);
        std::optional<std::size_t> last_used;
        std::size_t distance = 0;  // from its start
        for (std::size_t i = 0; i < uses.size(); ++i) {
            const ir::Table& table = program_.tables[i];
            const std::size_t node = found_.nodes.of_table(i);
            const bool is_data = table.use == ir::Table::Use::data;
            const bool is_authors = is_data && checked_.symbols.find(table.name) != nullptr;
            const bool is_stream = streams_.contains(table.name);
            const bool may_be_run_into = last_used && !table.may_leave_order && distance < page_size;
            if (is_authors && !uses[i].is_needed() && may_be_run_into) {
                found_.leaders[node] = *last_used;
                distance += table.bytes.size();
                continue;
            }
            if (is_authors) {
                last_used = table.may_leave_order ? std::nullopt : std::optional(node);
                distance = table.bytes.size();
            }
            const bool is_for_6502 = is_stream || uses[i].is_named_by_assembly;
            const bool is_drawn =
                drawn_.contains(table.name) && (cartridge_[cartridge_.picture_bank].holds_code || !is_for_6502);
            if (is_authors && uses[i].is_address_taken && (is_drawn || !is_for_6502)) {
                pin(node, cartridge_.picture_bank, drawn_reason);
            } else if (uses[i].is_address_taken && (!is_data || !is_for_6502)) {
                pin(node, table.bank, drawn_reason);
            } else if (uses[i].is_address_taken || uses[i].is_named_by_assembly || (is_data && !uses[i].is_read)) {
                place(node);
            }
        }
    }

    const ir::Program& program_;
    const CheckedProgram& checked_;
    const Cartridge& cartridge_;
    const PointerTargets& pointers_;
    Dependencies& found_;
    RomNames names_;
    Aims aims_;
    RegisterUse registers_;
    std::vector<Frequency> frequencies_;
    ir::StackDepths depths_;
    int deepest_crossing_;
    std::vector<ir::BlockId> entries_;
    std::vector<ir::BlockId> pending_;
    NameSet drawn_;    // what the kernel is pointed at
    NameSet streams_;  // what is read through a pointer
};

}  // namespace

Dependencies::Dependencies(const ir::Program& program, const CheckedProgram& checked, const PointerTargets& pointers)
    : nodes(program), is_placed(nodes.count()), needs(nodes.count()) {
    DependencyFinder(program, checked, pointers, *this).find();
}

}  // namespace woodgrain::compiler::banks
