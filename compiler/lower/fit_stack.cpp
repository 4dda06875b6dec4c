#include "compiler/lower/fit_stack.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "compiler/lower/cartridge_ram.h"
#include "compiler/lower/code.h"
#include "compiler/lower/inline_leaves.h"
#include "compiler/lower/live_registers.h"
#include "compiler/lower/open_calls.h"
#include "compiler/lower/stack_room.h"

namespace woodgrain::compiler::lower {

using enum isa::Mnemonic;

namespace {

bool is_too_deep(const ir::StackUse& use, const StackRoom& room) {
    return use.deepest < ir::unbounded_stack && room.excess(use) > 0;
}

// The calls that are open where a block goes too deep, outermost first, and last its own if that is the cause.
std::vector<const ir::Instruction*> calls_at_fault(const ir::StackDepths& depths, ir::BlockId id,
                                                   const StackRoom& room) {
    const ir::StackUse& use = depths[id];
    std::vector<const ir::Instruction*> calls = depths.calls_to(id);
    const ir::Instruction* own = room.excess_at_draw(use) == room.excess(use) ? use.draw_call : use.deepest_call;
    if (own != nullptr) calls.push_back(own);
    return calls;
}

// Whether X and Y have room for what is `live`, while A moves bytes.
bool can_park(Registers live) {
    const Registers indexes = Registers::x | Registers::y;
    if (overlap(live, Registers::zero_and_sign)) return !overlap(live, indexes);
    return !overlap(live, Registers::a) || !includes(live, indexes);
}

// The bytes of RAM that serve where they have none: one for A, and one for the flags.
int bytes_to_park(Registers live) { return can_park(live) ? 0 : overlap(live, Registers::zero_and_sign) ? 2 : 1; }

// Runs `body`, which spoils A, N and Z and changes the stack's depth, so that what is `live` lasts.
template <typename Body>
void parking(Registers live, const std::vector<Argument>& spare, const CodeWriter& emit, const Body& body) {
    const bool keeps_flags = overlap(live, Registers::zero_and_sign);
    if (!can_park(live)) {
        emit(sta, spare[0]);
        if (keeps_flags) {
            for (const isa::Mnemonic step : {php, pla}) emit(step);
            emit(sta, spare[1]);
        }
        body();
        if (keeps_flags) {
            emit(lda, spare[1]);
            emit(pha);
        }
        emit(lda, spare[0]);
        if (keeps_flags) emit(plp);
        return;
    }
    if (keeps_flags) {
        for (const isa::Mnemonic step : {php, tax, pla, tay}) emit(step);
        body();
        for (const isa::Mnemonic step : {tya, pha, txa, plp}) emit(step);
        return;
    }
    const bool uses_x = !overlap(live, Registers::x);
    if (overlap(live, Registers::a)) emit(uses_x ? tax : tay);
    body();
    if (overlap(live, Registers::a)) emit(uses_x ? txa : tya);
}

class StackSpiller {
public:
    StackSpiller(ir::Program& program, const ir::Program& optimised, const CheckedProgram& checked, MemoryModel& memory,
                 const StackRoom& room, int margin)
        : program_(program),
          checked_(checked),
          memory_(memory),
          room_(room),
          margin_(margin),
          live_(optimised, checked.target),
          vblank_(find_block(program, "vblank_bB_code")) {
        for (const ir::BlockId id : program.order) {
            for (std::size_t i = 0; i < program[id].code.size(); ++i) {
                if (is_call(program[id].code[i])) sites_[&program[id].code[i]] = {id, i};
            }
        }
    }

    // False, with nothing changed, if no calls can be found that would do, or RAM lacks the bytes.
    bool spill() {
        if (!plan()) return false;
        int total = 0;
        int spare = 0;
        for (const auto& [call, bytes] : spills_) {
            total = std::max(total, first_slot(call) + bytes);
            spare = std::max(spare, spare_bytes_for(call));
        }
        MemoryModel memory = memory_;
        take_stack_bytes(memory, ir::StackDepths(program_, spills_), program_, room_, margin_);
        const std::optional<MemoryModel::Addresses> slots = memory.try_allocate(
            {.owner = "return addresses", .count = static_cast<std::size_t>(total + spare), .spares_letters = true});
        if (!slots) return false;
        memory_ = std::move(memory);
        rewrite(*slots, total);
        lower_cartridge_bytes(program_, checked_, {slots->begin(), slots->end()});
        return true;
    }

    // So that the report shows them, and the pool gives them to nothing else.
    static void take_stack_bytes(MemoryModel& memory, const ir::StackDepths& depths, const ir::Program& program,
                                 const StackRoom& room, int margin = 0) {
        int deepest = 0;
        for (const ir::BlockId id : program.order) {
            if (depths[id].deepest < ir::unbounded_stack) deepest = std::max(deepest, depths[id].deepest);
        }
        for (int depth = ir::stack_bytes; depth < std::min(deepest + margin, room.bytes); ++depth) {
            memory.claim(MemoryModel::last_address - depth, "the stack", {});
            memory.set_purpose(MemoryModel::last_address - depth, "the stack");
        }
    }

private:
    struct Site {
        ir::BlockId block{};
        std::size_t index = 0;
    };

    // One call at a time, since each leaves less on the stack for those within it to move.
    bool plan() {
        constexpr int most_rounds = 500;
        StackRoom room = room_;
        room.bytes -= margin_;
        for (int round = 0; round < most_rounds; ++round) {
            const ir::StackDepths depths(program_, spills_);
            if (trim(depths)) continue;
            const auto deep =
                std::ranges::find_if(program_.order, [&](ir::BlockId id) { return is_too_deep(depths[id], room); });
            if (deep == program_.order.end()) return true;
            const ir::Instruction* best = nullptr;
            int most = 0;
            for (const ir::Instruction* call : calls_at_fault(depths, *deep, room)) {
                const int bytes = std::min(room.excess(depths[*deep]), least_depth(depths, call) - spilled_at(call));
                if (bytes <= 0 || !can_spill(depths, call)) continue;
                // Parking in RAM is the last resort.
                const auto worth = [&](const ir::Instruction* site, int count) {
                    return std::pair(spare_bytes_for(site) == 0, count);
                };
                if (best != nullptr && worth(call, bytes) <= worth(best, most)) continue;
                best = call;
                most = bytes;
            }
            if (best == nullptr) return false;
            spills_[best] += most;
        }
        return false;
    }

    // A call may move only what is sure to be on the stack.
    bool trim(const ir::StackDepths& depths) {
        bool has_trimmed = false;
        for (auto& [call, bytes] : spills_) {
            has_trimmed = has_trimmed || bytes > least_depth(depths, call);
            bytes = std::min(bytes, least_depth(depths, call));
        }
        return has_trimmed;
    }

    int spilled_at(const ir::Instruction* call) const { return spills_.contains(call) ? spills_.at(call) : 0; }

    int least_depth(const ir::StackDepths& depths, const ir::Instruction* call) const {
        const auto [block, index] = sites_.at(call);
        int depth = depths[block].least_on_entry;
        for (std::size_t i = 0; i < index; ++i) depth += ir::bytes_pushed(program_[block].code[i]);
        return std::max(depth, 0);
    }

    // The blocks that can run before the call returns.
    std::vector<ir::BlockId> within(const ir::Instruction* call) const {
        const auto keeps_stack = [&](ir::BlockId id) { return !ir::empties_stack(program_[id]); };
        const std::vector<ir::BlockId> blocks = list_run_from(program_, {call->callee}, keeps_stack);
        const bool draws = std::ranges::any_of(blocks, [&](ir::BlockId id) { return is_drawscreen(program_[id]); });
        return draws && vblank_ ? list_run_from(program_, {call->callee, *vblank_}, keeps_stack) : blocks;
    }

    int spare_bytes_for(const ir::Instruction* call) const {
        const auto [block, index] = sites_.at(call);
        return std::max(bytes_to_park(live_.before(block, index)), bytes_to_park(live_.before(block, index + 1)));
    }

    bool can_spill(const ir::StackDepths& depths, const ir::Instruction* call) const {
        const ir::BlockId block = sites_.at(call).block;
        const bool assembly_moves_stack = std::ranges::any_of(program_.assembly, &assembler::Summary::unbalances_stack);
        if (assembly_moves_stack && depths[block].is_unknown) return false;
        return std::ranges::none_of(within(call), [&](ir::BlockId id) {
            return id == block || std::ranges::any_of(program_[id].code, &ir::Instruction::drops_return) ||
                   (assembly_moves_stack && ir::holds_assembly(program_[id]));
        });
    }

    // Above those of every call that can be open within it. Calls that are never open together share slots.
    int first_slot(const ir::Instruction* call) {
        if (const auto known = first_slots_.find(call); known != first_slots_.end()) return known->second;
        const std::vector<ir::BlockId> blocks = within(call);
        const std::set<ir::BlockId> inner(blocks.begin(), blocks.end());
        int first = 0;
        for (const auto& [other, bytes] : spills_) {
            if (inner.contains(sites_.at(other).block)) first = std::max(first, first_slot(other) + bytes);
        }
        return first_slots_[call] = first;
    }

    void rewrite(const MemoryModel::Addresses& slots, int first_spare) {
        std::vector<Argument> spare;
        for (auto slot = slots.begin() + first_spare; slot != slots.end(); ++slot)
            spare.push_back(at(memory_.operand(*slot)));
        for (const ir::BlockId id : program_.order) {
            std::vector<ir::Instruction> code;
            for (std::size_t i = 0; i < program_[id].code.size(); ++i) {
                const ir::Instruction& step = program_[id].code[i];
                const int count = spilled_at(&step);
                const auto slot = [&](int number) {
                    const int index = first_slots_.at(&step) + number;
                    return at(memory_.operand(slots[static_cast<std::size_t>(index)]));
                };
                const CodeWriter emit{code, step.source};
                const auto move_off = [&] {
                    for (int number = 0; number < count; ++number) {
                        emit(pla);
                        emit(sta, slot(number));
                    }
                };
                const auto move_back = [&] {
                    for (int number = count; number-- > 0;) {
                        emit(lda, slot(number));
                        emit(pha);
                    }
                };
                if (count > 0) parking(live_.before(id, i), spare, emit, move_off);
                code.push_back(step);
                if (count > 0) parking(live_.before(id, i + 1), spare, emit, move_back);
            }
            if (code.size() != program_[id].code.size()) new_code_[id] = std::move(code);
        }
        for (auto& [id, code] : new_code_) program_[id].code = std::move(code);
    }

    ir::Program& program_;
    const CheckedProgram& checked_;
    MemoryModel& memory_;
    const StackRoom room_;
    const int margin_;  // that it leaves on the stack for the code that does the moving
    const LiveRegisters live_;
    const std::optional<ir::BlockId> vblank_;
    std::map<const ir::Instruction*, Site> sites_;
    ir::Spills spills_;
    std::map<const ir::Instruction*, int> first_slots_;
    std::map<ir::BlockId, std::vector<ir::Instruction>> new_code_;
};

std::optional<ir::BlockId> find_too_deep(const ir::Program& program, const ir::StackDepths& depths,
                                         const StackRoom& room) {
    std::optional<ir::BlockId> worst;
    for (const ir::BlockId id : program.order) {
        if (is_too_deep(depths[id], room) && (!worst || room.excess(depths[id]) > room.excess(depths[*worst])))
            worst = id;
    }
    return worst;
}

InputError explain_overflow(const ir::Program& program, const ir::StackDepths& depths, ir::BlockId id,
                            const StackRoom& room) {
    Span where = program[id].exit.source;
    std::vector<int> lines;
    for (const ir::Instruction* call : calls_at_fault(depths, id, room)) {
        if (call->source.file == nullptr) continue;
        where = call->source;
        lines.push_back(where.line());
    }
    const int excess = room.excess(depths[id]);
    return {where,
            fmt::format("the calls on lines {} need {} byte{} more than the stack has, and RAM has no room for them",
                        fmt::join(lines, ", "), excess, excess == 1 ? "" : "s"),
            "nest them less deeply, or free some variables; a call that leads to `pop` or to itself needs the stack"};
}

// Recursion and assembly hide the depth, so there a test watches it.
void limit_hidden_depths(ir::Program& program, const StackRoom& room) {
    const ir::StackDepths depths(program);
    for (const ir::BlockId id : program.order) {
        if (!depths[id].is_unknown && depths[id].deepest < ir::unbounded_stack) continue;
        for (ir::Instruction& call : program[id].code) {
            if (!is_call(call)) continue;
            const ir::Block& callee = program[call.callee];
            const int bytes = depths.bytes_for_call(id, call.callee);
            const int for_picture = is_drawscreen(callee) ? room.bytes_at_draw - 2 + bytes : room.bytes;
            const int most = std::min(room.bytes, for_picture);
            call.source.check = program.checks.add(
                jsr, isa::Mode::implied,
                {.subject = ir::Limit::Subject::stack,
                 .bias = bytes,
                 .most = most,
                 .message = fmt::format("this takes the stack to {{}} bytes, and it has room for {}", most),
                 .hint = "does a routine call itself, or is one left by `goto` without `pop`?"});
        }
    }
}

}  // namespace

void limit_stack(ir::Program& program, const CheckedProgram& checked) {
    const StackRoom room(program, checked);
    inline_leaves(program, room);
    limit_hidden_depths(program, room);
    limit_returns(program);
}

std::optional<InputError> fit_stack(ir::Program& program, const ir::Program& optimised, const CheckedProgram& checked,
                                    MemoryModel& memory) {
    const StackRoom room(program, checked);
    const ir::StackDepths depths(program);
    const std::optional<ir::BlockId> deep = find_too_deep(program, depths, room);
    if (!deep) {
        StackSpiller::take_stack_bytes(memory, depths, program, room);
        return std::nullopt;
    }
    // Parking the flags and aiming a fetcher push a little themselves, which shows only once that code is written.
    constexpr int widest_margin = 3;
    for (int margin = 0; margin <= widest_margin; ++margin) {
        ir::Program spilled = program;
        MemoryModel taken = memory;
        if (!StackSpiller(spilled, optimised, checked, taken, room, margin).spill()) break;
        const ir::StackDepths new_depths(spilled);
        if (find_too_deep(spilled, new_depths, room)) continue;
        program = std::move(spilled);
        memory = std::move(taken);
        return std::nullopt;
    }
    return explain_overflow(program, depths, *deep, room);
}

void name_deep_calls(const ir::Program& program, const CheckedProgram& checked, Messages& messages) {
    const StackRoom room(program, checked);
    const ir::StackDepths depths(program);
    for (const ir::BlockId id : program.order) {
        if (!is_too_deep(depths[id], room)) continue;
        // The compiler's own routines are in line there.
        const std::vector<const ir::Instruction*> calls = calls_at_fault(depths, id, room);
        if (calls.empty() || (!program[calls.back()->callee].names.empty() &&
                              program[calls.back()->callee].names.front().starts_with("wg_")))
            continue;
        messages.differs_from_bb(calls.back()->source, "this call is deeper than the stack, and still returns",
                                 "the stack and the variables or the kernel's bytes overwrite each other");
    }
}

}  // namespace woodgrain::compiler::lower
