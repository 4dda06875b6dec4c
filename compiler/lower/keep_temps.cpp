#include "compiler/lower/keep_temps.h"

#include <fmt/core.h>

#include <array>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "compiler/lower/code.h"
#include "compiler/lower/temp_statements.h"
#include "compiler/lower/temp_states.h"

namespace woodgrain::compiler::lower {

using enum isa::Mnemonic;

namespace {

// The kernel borrows the far end of the stack in the same way.
constexpr std::array temp_names{"temp1", "temp2", "temp3", "temp4", "temp5", "temp6", "temp7", "stack1", "stack2"};
constexpr int temp_count = 7;

// How many of the temps, from the first, a routine of the kernel's may overwrite.
int temps_used_by(std::string_view routine) {
    if (routine == "pfclear" || routine == "wg_scroll_left" || routine == "wg_scroll_right") return 0;
    if (routine == "pfpixel" || routine == "pfread") return 2;
    if (routine == "pfhline" || routine == "pfvline" || routine == "pfsetup") return 3;
    return routine.find("scroll") != std::string_view::npos && !routine.starts_with("wg_screen_") ? 4 : 6;
}

// Authors put `temp1 = temp1` after `bank`, to get round an old fault of batari Basic's.
bool is_in_idle_copy(const std::vector<ir::Instruction>& code, const ir::Instruction& instruction) {
    const auto index = static_cast<std::size_t>(&instruction - code.data());
    const auto starts_copy = [&](std::size_t i) {
        return i + 1 < code.size() && is_machine(code[i], lda) && is_machine(code[i + 1], sta) &&
               code[i].argument == code[i + 1].argument && !code[i + 1].argument.operand.is_borrowed;
    };
    return starts_copy(index) || (index > 0 && starts_copy(index - 1));
}

// Assembly must start its block, so a function that starts with some gets a block before it, for copying arguments.
void open_functions_before_assembly(ir::Program& program) {
    std::vector<ir::BlockId> order;
    for (const ir::BlockId id : program.order) {
        order.push_back(id);
        if (program[id].argument_count.value_or(0) == 0 || !ir::holds_assembly(program[id])) continue;
        const ir::Origin source = program[id].code.front().source;
        ir::Block rest{.bank = program[id].bank, .code = std::exchange(program[id].code, {}), .exit = program[id].exit};
        order.push_back(program.add(std::move(rest)));
        program[id].exit = {.kind = ir::Exit::Kind::jump, .next = order.back(), .source = source};
    }
    program.order = std::move(order);
}

bool leads_to_assembly(const ir::Program& program, ir::BlockId id) {
    const ir::Exit& exit = program[id].exit;
    return exit.kind == ir::Exit::Kind::jump && ir::holds_assembly(program[exit.next]);
}

class TempKeeper {
public:
    TempKeeper(ir::Program& program, CheckedProgram& checked, Messages& messages, int number)
        : program_(program),
          checked_(checked),
          messages_(messages),
          number_(number),
          name_(temp_names.at(static_cast<std::size_t>(number - 1))),
          address_(checked.address_of(name_)) {}

    void keep() {
        const auto is_read_in = [&](ir::BlockId id) {
            return std::ranges::any_of(program_[id].code, [&](const ir::Instruction& step) { return reads(id, step); });
        };
        if (address_ == 0 || std::ranges::none_of(program_.order, is_read_in)) return;
        find_owners();
        find_result_routines();
        std::set<Owner> readers;
        for (const ir::BlockId id : program_.order) {
            if (is_read_in(id)) readers.insert(owner_of(id));
        }
        const TempStatements statements(checked_.statements, number_, address_);
        for (const Owner owner : readers) keep(owner, statements);
    }

private:
    // Whose value the temp holds: the whole program's, or the first of the functions that share an argument.
    using Owner = ir::BlockId;
    Owner whole_program() const { return program_.order.front(); }

    bool is_temp(int address) const {
        if (!MemoryModel::is_ram(address)) return false;
        const MemoryModel::Role role = checked_.memory[address].role;
        return role == MemoryModel::Role::temp || role == MemoryModel::Role::switch_temp;
    }

    // An index or a pointer may also reach the temps above the one that it names.
    bool reaches(const ir::Instruction& instruction) const {
        const int address = address_in(instruction).value_or(0);
        if (address == address_ || is_direct(instruction.argument)) return address == address_;
        if (instruction.argument.mode == isa::Mode::indirect_y) return address + 1 == address_;
        return is_temp(address) && address < address_ && number_ < temp_count;
    }

    bool is_authors(ir::BlockId id, const ir::Instruction& instruction) const {
        return reaches(instruction) && !instruction.argument.operand.is_borrowed &&
               instruction.source.file != nullptr && !is_in_idle_copy(program_[id].code, instruction);
    }

    bool reads(ir::BlockId id, const ir::Instruction& instruction) const {
        return is_authors(id, instruction) && behaviour_of(instruction).loads;
    }

    bool takes_argument(ir::BlockId id) const { return program_[id].argument_count.value_or(0) >= number_; }

    Owner leader_of(Owner owner) const {
        for (auto merged = merges_.find(owner); merged != merges_.end(); merged = merges_.find(owner))
            owner = merged->second;
        return owner;
    }

    Owner owner_of(ir::BlockId id) const {
        const auto found = owners_.find(id);
        return leader_of(found != owners_.end() ? found->second : takes_argument(id) ? id : whole_program());
    }

    // A subroutine sees the temps of whoever calls it, so callers that share one that uses this temp share its value.
    void find_owners() {
        const auto is_same_routine = [&](ir::BlockId id) { return !program_[id].argument_count; };
        const auto claim = [&](Owner owner, std::vector<ir::BlockId> starts) {
            for (const ir::BlockId id : list_run_from(program_, std::move(starts), is_same_routine)) {
                const auto uses_it = [&](const ir::Instruction& step) { return is_authors(id, step); };
                const auto [entry, is_new] = owners_.emplace(id, owner);
                if (!is_new && std::ranges::any_of(program_[id].code, uses_it) && owner_of(id) != leader_of(owner))
                    merges_[leader_of(owner)] = leader_of(entry->second);
            }
        };
        std::vector<ir::BlockId> functions = program_.order;
        std::erase_if(functions, [&](ir::BlockId id) { return !takes_argument(id); });
        // A label that assembly names is still its function's.
        const std::vector<ir::BlockId> run = list_run_from(program_, functions, is_same_routine);
        const std::set<ir::BlockId> in_functions(run.begin(), run.end());
        std::vector<ir::BlockId> starts = program_.order;
        std::erase_if(starts, [&](ir::BlockId id) {
            if (takes_argument(id)) return true;
            return id != whole_program() && !program_[id].argument_count &&
                   (!program_[id].is_entry || in_functions.contains(id));
        });
        claim(whole_program(), std::move(starts));
        for (const ir::BlockId id : functions) claim(id, {id});
    }

    // Those of the compiler's own that leave a second result for the program, as `//` does its remainder.
    // That is always in temp1: a routine that names another temp puts its value back.
    void find_result_routines() {
        if (number_ != 1) return;
        const auto gives_result = [&](const ir::Instruction& step) {
            return reaches(step) && !step.argument.operand.is_borrowed && step.source.file == nullptr;
        };
        const auto is_unnamed = [&](ir::BlockId id) { return program_[id].names.empty(); };
        for (const ir::BlockId id : program_.order) {
            if (is_unnamed(id) || !program_[id].names.front().starts_with("wg_")) continue;
            for (const ir::BlockId part : list_run_from(program_, {id}, is_unnamed)) {
                if (std::ranges::any_of(program_[part].code, gives_result)) result_routines_.insert(id);
            }
        }
    }

    bool assembly_names_temps() const {
        return std::ranges::any_of(checked_.assembly_words, [&](const std::string& word) {
            return is_temp(checked_.address_of(word)) || word == name_;
        });
    }

    // A block that calls nothing and uses no macro can store only to what it names.
    bool may_store(const assembler::Summary& assembly) const {
        using enum assembler::Use;
        return std::ranges::any_of(
                   assembly.references,
                   [&](const assembler::Reference& reference) {
                       if (reference.use == called || reference.use == jumped_to || reference.use == expanded)
                           return true;
                       const int address = checked_.address_of(reference.name);
                       return reference.use != read &&
                              (address == 0 || address == address_ || (is_temp(address) && address <= address_));
                   }) ||
               !assembly.includes.empty();
    }

    TempEvent event_of_kernel(const ir::Block& routine) const {
        if (!is_drawscreen(routine))
            return number_ <= temps_used_by(routine.names.front()) ? TempEvent::spoils : TempEvent::none;
        // There the kernel tells where a collision was.
        if (number_ == 4 && checked_.target.has("DPC_kernel_options")) return TempEvent::hands_over;
        const KernelFacts& facts = checked_.target.kernel->facts;
        const bool is_lost = number_ > temp_count
                                 ? facts.stack_bytes_at_draw.has_value()
                                 : facts.temps_lost_in_drawscreen.find(name_.back()) != std::string_view::npos;
        return is_lost ? TempEvent::spoils : TempEvent::none;
    }

    TempEvent event_of(Owner owner, ir::BlockId id, const ir::Instruction& instruction) const {
        const auto by_owner = [&](TempEvent own) { return owner_of(id) == owner ? own : TempEvent::spoils; };
        if (instruction.kind == ir::Instruction::Kind::assembly) {
            const bool stores = is_open_to_assembly_ && may_store(program_.assembly[instruction.assembly]);
            return !stores                    ? TempEvent::none
                   : owner == whole_program() ? TempEvent::hands_over
                                              : by_owner(TempEvent::hands_over);
        }
        if (is_call(instruction)) {
            const ir::Block& callee = program_[instruction.callee];
            if (callee.home == ir::Block::Home::kernel) return event_of_kernel(callee);
            if (result_routines_.contains(instruction.callee)) return by_owner(TempEvent::sets);
            if (callee.home == ir::Block::Home::program || !is_open_to_assembly_) return TempEvent::none;
            return owner == whole_program() ? TempEvent::hands_over : TempEvent::spoils;
        }
        if (!reaches(instruction) || !behaviour_of(instruction).stores) return TempEvent::none;
        if (instruction.argument.operand.is_borrowed) return TempEvent::spoils;
        if (!is_authors(id, instruction)) return TempEvent::none;
        return by_owner(behaviour_of(instruction).loads ? TempEvent::none : TempEvent::sets);
    }

    struct LateRead {
        const ir::Instruction* instruction = nullptr;
        TempStates states = 0;

        // No way leads there with the value still in the temp.
        bool is_sure() const { return (states & temp_state::held) == 0; }
    };
    using Events = std::function<TempEvent(ir::BlockId, const ir::Instruction&)>;

    std::vector<LateRead> find_late_reads(Owner owner, const Events& events) const {
        using namespace temp_state;
        const TempFlow flow(program_,
                            {events, [&](ir::BlockId id) { return takes_argument(id) && owner_of(id) == owner; }});
        std::vector<LateRead> late;
        for (const ir::BlockId id : program_.order) {
            if (owner_of(id) != owner) continue;
            const std::vector<TempStates> states = flow.states_in(id);
            for (std::size_t i = 0; const ir::Instruction& step : program_[id].code) {
                const TempStates state = states[i++];
                if (reads(id, step) && (state & (spoiled | foreign)) == spoiled) late.push_back({&step, state});
            }
        }
        return late;
    }

    static std::set<const ir::Instruction*> instructions_of(const std::vector<LateRead>& late) {
        std::set<const ir::Instruction*> instructions;
        for (const LateRead& read : late) instructions.insert(read.instruction);
        return instructions;
    }

    // Without those that only seem late because a chain of `if`s looks as if it could leave the temp as it was.
    std::vector<LateRead> without_chained(std::vector<LateRead> late, Owner owner, const Events& events,
                                          const std::function<bool(Span)>& ends_chain, TempStates needed) const {
        const auto may_be_chained = [&](const LateRead& read) {
            return !read.is_sure() && (read.states & needed) != 0;
        };
        if (std::ranges::none_of(late, may_be_chained)) return late;
        const auto still_late =
            instructions_of(find_late_reads(owner, [&](ir::BlockId id, const ir::Instruction& step) {
                return ends_chain(step.source) ? TempEvent::sets : events(id, step);
            }));
        std::erase_if(
            late, [&](const LateRead& read) { return may_be_chained(read) && !still_late.contains(read.instruction); });
        return late;
    }

    std::vector<LateRead> find_lost_reads(Owner owner, const Events& events, const TempStatements& statements) const {
        const auto ends_full_chain = [&](Span test) { return statements.ends_full_chain(test); };
        return without_chained(find_late_reads(owner, events), owner, events, ends_full_chain, temp_state::held);
    }

    void name_differences(Owner owner, const Events& events, const TempStatements& statements) {
        const Events in_batari_basic = [&](ir::BlockId id, const ir::Instruction& step) {
            const TempEvent event = events(id, step);
            if (event != TempEvent::none || is_call(step) || !statements.borrows(step.source)) return event;
            // The statement reads its own operands first.
            const std::vector<ir::Instruction>& code = program_[id].code;
            const bool is_last = &step == &code.back() || (&step + 1)->source.offset != step.source.offset;
            return is_last ? TempEvent::spoils : event;
        };
        // A chain with gaps is trusted too where the program can get there without ever setting the temp, since its
        // author then counts on no earlier value. That spares only the warning: the value is still kept.
        const auto ends_chain = [&](Span test) { return statements.ends_chain(test); };
        const std::vector<LateRead> lost = find_lost_reads(owner, in_batari_basic, statements);
        for (const LateRead& read : without_chained(lost, owner, in_batari_basic, ends_chain, temp_state::unset)) {
            messages_.differs_from_bb(
                read.instruction->source, fmt::format("`{}` still has its value here", name_),
                "`drawscreen`, a call, `*`, `/` or a playfield statement may have overwritten it");
        }
    }

    void keep(Owner owner, const TempStatements& statements) {
        const Events events = [&](ir::BlockId id, const ir::Instruction& step) { return event_of(owner, id, step); };
        const std::vector<LateRead> late = find_late_reads(owner, events);
        if (late.empty()) return name_differences(owner, events, statements);
        std::vector<ir::BlockId> blocks = program_.order;
        std::erase_if(blocks, [&](ir::BlockId id) { return owner_of(id) != owner; });
        const bool can_be_copied = std::ranges::all_of(blocks, [&](ir::BlockId id) {
            return std::ranges::all_of(program_[id].code, [&](const ir::Instruction& step) {
                return !is_authors(id, step) || is_direct(step.argument);
            });
        });
        const std::optional<MemoryModel::Addresses> copy =
            can_be_copied
                ? checked_.memory.try_allocate({.owner = "a copy of " + name_, .count = 1, .spares_letters = true})
                : std::nullopt;
        if (!copy) {
            for (const LateRead& read : find_lost_reads(owner, events, statements)) report_lost(read, can_be_copied);
            return;
        }
        name_differences(owner, events, statements);
        const std::set<const ir::Instruction*> reads_of_copy = instructions_of(late);
        for (const ir::BlockId id : blocks) {
            program_[id].code = with_copy(id, at(checked_.memory.operand(copy->front())),
                                          [&](const ir::Instruction& step) { return reads_of_copy.contains(&step); });
        }
    }

    void report_lost(const LateRead& read, bool lacks_ram) {
        constexpr std::string_view borrowers = "`drawscreen`, a call or a playfield or actor statement";
        std::string message = fmt::format(
            "`{}` is read after {} {} overwritten it, and {}", name_, borrowers, read.is_sure() ? "has" : "may have",
            lacks_ram ? "no byte of RAM is free to keep it in" : "an index or a pointer needs it to stay where it is");
        messages_.error(read.instruction->source, std::move(message),
                        read.is_sure() ? "keep the value in a variable"
                                       : "set it on every way to this line, or keep the value in a variable");
    }

    std::vector<ir::Instruction> with_copy(ir::BlockId id, const Argument& copy,
                                           const std::function<bool(const ir::Instruction&)>& is_late) const {
        std::vector<ir::Instruction> code;
        Operand temp = checked_.memory.operand(address_);
        temp.is_borrowed = true;
        const auto copy_through_a = [&](const CodeWriter& emit) {
            emit(lda, at(temp));
            emit(sta, copy);
        };
        if (takes_argument(id) && leads_to_assembly(program_, id)) {
            // It finds the first two arguments in A and Y.
            const CodeWriter emit{code, program_[id].exit.source};
            emit(ldx, at(temp));
            emit(stx, copy);
        } else if (takes_argument(id)) {
            copy_through_a({code, program_[id].exit.source});
        }
        for (const ir::Instruction& step : program_[id].code) {
            const CodeWriter emit{code, step.source};
            const bool is_doubled = !is_late(step) && is_authors(id, step) && behaviour_of(step).stores;
            // A rotation takes the carry in, so the second needs it again.
            const bool needs_carry = is_doubled && overlap(behaviour_of(step).reads, opt::Registers::carry);
            if (needs_carry) emit(php);
            code.push_back(step);
            if (is_late(step)) code.back().argument = copy;
            if (needs_carry) emit(plp);
            if (is_doubled) emit(step.mnemonic, copy);
            if (!is_call(step) || !result_routines_.contains(step.callee)) continue;
            emit(tax);
            copy_through_a(emit);
            emit(txa);
        }
        return code;
    }

    ir::Program& program_;
    CheckedProgram& checked_;
    Messages& messages_;
    const int number_;
    const std::string name_;
    const int address_;
    const bool is_open_to_assembly_ = assembly_names_temps();
    std::map<ir::BlockId, Owner> owners_;
    std::map<Owner, Owner> merges_;
    std::set<ir::BlockId> result_routines_;
};

}  // namespace

void keep_temps(ir::Program& program, CheckedProgram& checked, Messages& messages) {
    open_functions_before_assembly(program);
    for (int number = 1; number <= std::ssize(temp_names); ++number)
        TempKeeper(program, checked, messages, number).keep();
}

}  // namespace woodgrain::compiler::lower
