#include "compiler/lower/temp_states.h"

#include <utility>

#include "compiler/lower/code.h"

namespace woodgrain::compiler::lower {
namespace {

TempStates after_event(TempEvent event, TempStates states) {
    using namespace temp_state;
    if (states == 0 || event == TempEvent::none) return states;
    if (event != TempEvent::spoils) return event == TempEvent::sets ? held : foreign;
    return (states & held) != 0 ? static_cast<TempStates>((states & ~held) | spoiled) : states;
}

}  // namespace

TempFlow::TempFlow(const ir::Program& program, TempRules rules)
    : program_(program),
      rules_(std::move(rules)),
      vblank_(find_block(program, "vblank_bB_code")),
      summaries_(program.blocks.size()),
      on_entry_(program.blocks.size()) {
    // The kernel's call of `vblank` is no edge, so the drawscreens learn of its summary in a further round.
    for (bool is_settled = false; !is_settled;) {
        const Summary before = vblank_ ? summaries_[index_of(*vblank_)] : Summary{};
        solve_backwards(program, [&](ir::BlockId id) { return summarise(id); });
        is_settled = !vblank_ || before == summaries_[index_of(*vblank_)];
    }
    spread();
}

TempStates TempFlow::enter(ir::BlockId id, TempStates states) const {
    return after_event(rules_.is_set_on_entry(id) ? TempEvent::sets : TempEvent::none, states);
}

TempStates TempFlow::through(ir::BlockId routine, TempStates states) const {
    if (program_[routine].home != ir::Block::Home::program) return states;
    TempStates result = 0;
    for (std::size_t state = 0; state < Summary().size(); ++state) {
        if ((states >> state & 1) != 0) result |= summaries_[index_of(routine)][state];
    }
    return result;
}

TempStates TempFlow::step(ir::BlockId id, const ir::Instruction& instruction, TempStates states) const {
    const TempEvent event = rules_.event_of(id, instruction);
    if (!is_call(instruction)) return after_event(event, states);
    if (vblank_ && is_drawscreen(program_[instruction.callee])) states = through(*vblank_, states);
    return event != TempEvent::none ? after_event(event, states) : through(instruction.callee, states);
}

bool TempFlow::summarise(ir::BlockId id) {
    const ir::Block& block = program_[id];
    Summary summary{};
    for (std::size_t state = 0; state < summary.size(); ++state) {
        TempStates states = enter(id, static_cast<TempStates>(1 << state));
        for (const ir::Instruction& instruction : block.code) states = step(id, instruction, states);
        if (block.exit.kind == ir::Exit::Kind::leave || ir::holds_assembly(block)) summary[state] = states;
        ir::for_each_successor(block.exit, [&](ir::BlockId next) { summary[state] |= through(next, states); });
    }
    return std::exchange(summaries_[index_of(id)], summary) != summary;
}

void TempFlow::spread() {
    std::vector<ir::BlockId> pending;
    const auto reach = [&](ir::BlockId id, TempStates states) {
        TempStates& known = on_entry_[index_of(id)];
        if ((states & ~known) != 0) pending.push_back(id);
        known |= states;
    };
    for (const ir::BlockId id : program_.order) {
        if ((program_[id].is_entry && id != vblank_) || ir::holds_assembly(program_[id])) reach(id, temp_state::unset);
    }
    while (!pending.empty()) {
        const ir::BlockId id = pending.back();
        pending.pop_back();
        TempStates states = enter(id, on_entry_[index_of(id)]);
        for (const ir::Instruction& instruction : program_[id].code) {
            if (is_call(instruction)) reach(instruction.callee, states);
            if (is_call(instruction) && vblank_ && is_drawscreen(program_[instruction.callee]))
                reach(*vblank_, after_event(rules_.event_of(id, instruction), states));
            states = step(id, instruction, states);
        }
        ir::for_each_successor(program_[id].exit, [&](ir::BlockId next) { reach(next, states); });
    }
}

std::vector<TempStates> TempFlow::states_in(ir::BlockId id) const {
    std::vector<TempStates> all{enter(id, on_entry_[index_of(id)])};
    for (const ir::Instruction& instruction : program_[id].code) all.push_back(step(id, instruction, all.back()));
    return all;
}

}  // namespace woodgrain::compiler::lower
