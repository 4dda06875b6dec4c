#include "compiler/lower/open_calls.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "compiler/ir/stack_depth.h"
#include "compiler/lower/code.h"
#include "compiler/lower/stack_room.h"

namespace woodgrain::compiler::lower {

using enum isa::Mnemonic;

namespace {

using ExitKind = ir::Exit::Kind;

// Whether control may leave it other than by running on.
bool may_leave(const assembler::Summary& assembly) {
    const auto returns = [](const assembler::Summary::Outline& line) {
        return line.operation == assembler::Operation::instruction &&
               (line.mnemonic == rts || line.mnemonic == rti || line.mnemonic == jmp);
    };
    return assembly.branches_out || assembly.unbalances_stack || !assembly.includes.empty() ||
           std::ranges::any_of(assembly.outlines, returns) ||
           std::ranges::count(assembly.references, assembler::Use::expanded, &assembler::Reference::use) > 0;
}

// Which blocks can lead to something that needs what is on the stack as they are entered.
class Unwinding {
public:
    explicit Unwinding(const ir::Program& program) : program_(program), ways_(program.blocks.size()) {
        solve_backwards(program, [&](ir::BlockId id) {
            const Way way = find_way(program[id]);
            return std::exchange(ways_[index_of(id)], way) != way;
        });
    }

    bool is_endless(ir::BlockId id) const { return way_from(id) == Way::none; }

private:
    enum class Way { none, returns, pops };

    Way way_from(ir::BlockId id) const {
        const ir::Block::Home home = program_[id].home;
        if (home == ir::Block::Home::program) return ways_[index_of(id)];
        const bool may_pop = home == ir::Block::Home::assembly &&
                             std::ranges::any_of(program_.assembly, &assembler::Summary::unbalances_stack);
        return may_pop ? Way::pops : Way::returns;
    }

    Way find_way(const ir::Block& block) const {
        Way way = Way::none;
        for (const ir::Instruction& instruction : block.code) {
            if (instruction.kind == ir::Instruction::Kind::assembly) {
                const assembler::Summary& assembly = program_.assembly[instruction.assembly];
                if (assembly.unbalances_stack) return Way::pops;
                if (may_leave(assembly)) way = Way::returns;
            }
            const Way inner = is_call(instruction) ? way_from(instruction.callee) : Way::returns;
            if (instruction.drops_return || inner == Way::pops) return Way::pops;
            if (inner == Way::none) return way;
        }
        if (block.exit.kind == ExitKind::leave || block.exit.kind == ExitKind::none) way = Way::returns;
        ir::for_each_successor(block.exit, [&](ir::BlockId next) { way = std::max(way, way_from(next)); });
        return way;
    }

    const ir::Program& program_;
    std::vector<Way> ways_;
};

// Gives the blocks that now end in such a jump.
std::vector<ir::BlockId> turn_calls_into_jumps(ir::Program& program, const Unwinding& unwinding, Messages& messages) {
    const std::vector<bool> is_reached = ir::find_reachable(program);
    std::vector<ir::BlockId> changed;
    for (const ir::BlockId id : program.order) {
        ir::Block& block = program[id];
        const auto call = std::ranges::find_if(block.code, [&](const ir::Instruction& instruction) {
            if (!is_call(instruction) || !unwinding.is_endless(instruction.callee)) return false;
            // A function's arguments are in registers, which a jump to another bank would lose.
            const ir::Block& callee = program[instruction.callee];
            return is_label(callee) || callee.bank == block.bank;
        });
        if (call == block.code.end()) continue;
        if (is_reached[index_of(id)]) {
            messages.differs_from_bb(call->source, "this call never reaches a `return`, so it is a `goto`",
                                     "it leaves two bytes on the stack each time, until they overwrite variables");
        }
        block.exit = {.kind = ExitKind::jump, .next = call->callee, .source = call->source};
        block.code.erase(call, block.code.end());
        changed.push_back(id);
    }
    return changed;
}

// Sends each way out of a routine, to a label that never returns, through a block that empties the stack.
void empty_stack_on_leaving(ir::Program& program, const Unwinding& unwinding, std::vector<ir::BlockId> starts,
                            Messages& messages) {
    const ir::StackDepths depths(program);
    const auto is_outside = [&](ir::BlockId id) { return is_label(program[id]) && unwinding.is_endless(id); };
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            if (is_call(instruction)) starts.push_back(instruction.callee);
        }
    }
    if (const auto vblank = find_block(program, "vblank_bB_code")) starts.push_back(*vblank);
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());

    std::map<std::pair<ir::BlockId, Bank>, ir::BlockId> stubs;
    const std::size_t old_count = program.blocks.size();
    const auto is_inside = [&](ir::BlockId id) { return !is_outside(id); };
    for (const ir::BlockId id : list_run_from(program, std::move(starts), is_inside)) {
        ir::Exit exit = program[id].exit;
        ir::for_each_successor(exit, [&](ir::BlockId& next) {
            if (index_of(next) >= old_count || !is_outside(next) || depths[next].on_entry == 0) return;
            if (depths[next].on_entry >= ir::unbounded_stack) {
                messages.differs_from_bb(exit.source, "this leaves its subroutine for good, and empties the stack",
                                         "the return address stays, until the stack overwrites variables");
            }
            const auto [stub, is_new] = stubs.try_emplace({next, program[id].bank});
            if (is_new) {
                ir::Block block{.bank = program[id].bank,
                                .exit = {.kind = ExitKind::jump, .next = next, .source = exit.source}};
                const CodeWriter emit{block.code, exit.source};
                emit(ldx, immediate(Operand::hex(MemoryModel::last_address)));
                emit(txs);
                program.order.push_back(stub->second = program.add(std::move(block)));
            }
            next = stub->second;
        });
        program[id].exit = std::move(exit);
    }
}

// Where a `return` or assembly lies ahead, the stack can't be emptied.
void warn_of_leak(const ir::Program& program, Messages& messages) {
    const ir::StackDepths depths(program);
    for (const ir::BlockId id : program.order) {
        const ir::StackUse& use = depths[id];
        if (use.least_on_entry > 0 || use.on_entry < ir::unbounded_stack || use.is_unknown) continue;
        const std::vector<const ir::Instruction*> calls = depths.calls_to(id);
        if (calls.empty() || calls.back()->source.file == nullptr) continue;
        return messages.warn(Warning::stack_depth, calls.back()->source,
                             "this call can come round again without returning, and so fill the stack",
                             "write `pop` before a `goto` that leaves a subroutine");
    }
}

// The blocks that return while no call is open. What assembly does is its own affair.
std::vector<ir::BlockId> find_bare_returns(const ir::Program& program, ir::BlockId start) {
    std::vector<ir::BlockId> returns;
    std::vector<bool> is_seen(program.blocks.size());
    for (std::vector<ir::BlockId> pending{start}; !pending.empty();) {
        const ir::BlockId id = pending.back();
        pending.pop_back();
        const ir::Block& block = program[id];
        const auto hides_flow = [&](const ir::Instruction& instruction) {
            return instruction.kind == ir::Instruction::Kind::assembly &&
                   may_leave(program.assembly[instruction.assembly]);
        };
        if (is_seen[index_of(id)] || std::ranges::any_of(block.code, hides_flow)) continue;
        is_seen[index_of(id)] = true;
        if (block.exit.kind == ExitKind::leave) returns.push_back(id);
        ir::for_each_successor(block.exit, [&](ir::BlockId next) { pending.push_back(next); });
    }
    return returns;
}

// Whether every way from the start ends in a `return`: there is no loop, bar those that count, and no other way out.
bool always_returns(const ir::Program& program, const CheckedProgram& checked) {
    std::set<int> loop_lines;
    bound::for_each_statement(checked.statements, [&](const bound::Statement& statement) {
        if (statement.as<bound::Branch>() != nullptr) loop_lines.insert(statement.span.line());
    });
    std::vector<std::size_t> positions(program.blocks.size());
    for (std::size_t i = 0; i < program.order.size(); ++i) positions[index_of(program.order[i])] = i;

    std::vector<bool> ends(program.blocks.size());
    const auto is_sure = [&](ir::BlockId id) {
        return ends[index_of(id)] || program[id].home == ir::Block::Home::kernel;
    };
    solve_backwards(program, [&](ir::BlockId id) {
        const ir::Block& block = program[id];
        bool sure = !ends[index_of(id)] && block.exit.kind != ExitKind::restart && block.exit.kind != ExitKind::none;
        for (const ir::Instruction& step : block.code) {
            const bool is_assembly = step.kind == ir::Instruction::Kind::assembly;
            sure = sure && !step.drops_return && (!is_call(step) || is_sure(step.callee)) &&
                   (!is_assembly || !may_leave(program.assembly[step.assembly]));
        }
        ir::for_each_successor(block.exit, [&](ir::BlockId next) {
            const bool counts = block.exit.kind != ExitKind::table && program[next].names.empty() &&
                                positions[index_of(next)] <= positions[index_of(id)] &&
                                !loop_lines.contains(block.exit.source.line());
            sure = sure && (counts || is_sure(next));
        });
        if (sure) ends[index_of(id)] = true;
        return sure;
    });
    return is_sure(program.order.front());
}

}  // namespace

void drop_endless_calls(ir::Program& program, const CheckedProgram& checked, Messages& messages) {
    const Unwinding unwinding(program);
    std::vector<ir::BlockId> jumps = turn_calls_into_jumps(program, unwinding, messages);
    const ir::StackDepths depths(program);
    const StackRoom room(program, checked);
    // A function that is called in mid-sum may leave more than its return address behind.
    std::erase_if(jumps, [&](ir::BlockId id) {
        return std::ranges::none_of(program[id].code,
                                    [](const ir::Instruction& step) { return is_machine(step, pha); });
    });
    if (std::ranges::none_of(program.order, [&](ir::BlockId id) { return room.excess(depths[id]) > 0; })) return;
    empty_stack_on_leaving(program, unwinding, std::move(jumps), messages);
    warn_of_leak(program, messages);
}

void check_returns(const ir::Program& program, const CheckedProgram& checked, Messages& messages) {
    constexpr const char* hint = "does a `goto` lead here, or the line above the subroutine run on into it?";
    std::vector<ir::BlockId> returns = find_bare_returns(program, program.order.front());
    std::erase_if(returns, [&](ir::BlockId id) { return program[id].exit.source.file == nullptr; });
    if (returns.empty()) return;
    const auto source_of = [&](ir::BlockId id) -> Span { return program[id].exit.source; };
    std::ranges::sort(returns, {}, [&](ir::BlockId id) { return source_of(id).line(); });
    if (always_returns(program, checked)) {
        return messages.error(source_of(returns.front()),
                              "the main program always comes to this `return`, with no `gosub` to go back to", hint);
    }
    for (const ir::BlockId id : returns)
        messages.warn(Warning::return_without_gosub, source_of(id), "this `return` can be reached without a `gosub`",
                      hint);
}

void limit_returns(ir::Program& program) {
    constexpr int return_address = 2;
    for (const ir::BlockId id :
         find_bare_returns(program, find_block(program, "game").value_or(program.order.front()))) {
        // With less than that on the stack, the sum wraps round.
        program[id].exit.source.check = program.checks.add(rts, isa::Mode::implied,
                                                           {.subject = ir::Limit::Subject::stack,
                                                            .bias = -return_address,
                                                            .most = 0xFF - return_address,
                                                            .message = "this `return` has no `gosub` to go back to"});
    }
}

void refuse_recursive_functions(const ir::Program& program, Messages& messages) {
    std::set<ir::BlockId> explained;
    for (const ir::BlockId function : program.order) {
        if (!program[function].argument_count || explained.contains(function)) continue;
        // A label that never returns is no longer within the function.
        const auto keeps_stack = [&](ir::BlockId id) { return !ir::empties_stack(program[id]); };
        const std::vector<ir::BlockId> blocks = list_run_from(program, {function}, keeps_stack);
        const auto pops = [&](ir::BlockId id) {
            return std::ranges::any_of(program[id].code, &ir::Instruction::drops_return);
        };
        if (std::ranges::any_of(blocks, pops)) continue;
        for (const ir::BlockId id : blocks) {
            const auto call = std::ranges::find_if(program[id].code, [&](const ir::Instruction& step) {
                if (!is_call(step)) return false;
                const ir::Block& callee = program[step.callee];
                return step.callee == function ||
                       (!is_label(callee) && callee.exit.kind == ExitKind::jump && callee.exit.next == function);
            });
            if (call == program[id].code.end()) continue;
            messages.error(call->source,
                           fmt::format("this calls `{}` while it is still running", program[function].source.text()),
                           "a function has one set of arguments, so it can't call itself: write a loop");
            explained.insert(blocks.begin(), blocks.end());
            break;
        }
    }
}

}  // namespace woodgrain::compiler::lower
