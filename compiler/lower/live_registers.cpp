#include "compiler/lower/live_registers.h"

#include "compiler/optimise/analysis/analysis.h"

namespace woodgrain::compiler::lower {

LiveRegisters::LiveRegisters(ir::Program program, const Target& target) : live_(program.blocks.size()) {
    const opt::Graph graph(program, target);
    const opt::Analysis analysis(graph);
    for (const ir::BlockId id : program.order) {
        const std::vector<opt::Op>& ops = graph.ops(id);
        std::vector<Registers>& live = live_[index_of(id)];
        live.resize(ops.size() + 1);
        opt::Storage storage = analysis.liveness.at_end(id);
        live.back() = storage.registers;
        for (std::size_t i = ops.size(); i-- > 0;) {
            analysis.liveness.step_back(ops[i], storage);
            live[i] = storage.registers;
        }
    }
}

}  // namespace woodgrain::compiler::lower
