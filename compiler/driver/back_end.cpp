#include "compiler/driver/back_end.h"

#include "compiler/codegen/generate.h"
#include "compiler/driver/describe_image.h"
#include "compiler/driver/fit_program.h"
#include "compiler/driver/report.h"
#include "compiler/lower/fit_stack.h"
#include "compiler/lower/lower.h"
#include "compiler/optimise/optimise.h"

namespace woodgrain::compiler {
namespace {

// Sixteen times the largest ROM: no optimiser could make that fit, so none is kept waiting for.
void refuse_vast_code(const ir::Program& program) {
    constexpr int most_bytes = 1 << 20;
    int bytes = 0;
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            bytes += instruction.size();
            if (bytes > most_bytes && instruction.source.file != nullptr)
                throw InputError(instruction.source, "the program's code passes 1 MB here, and no ROM holds over 64K");
        }
    }
}

}  // namespace

int run_back_end(Analysis& analysis, const Options& options, int slow_percent, Result& result) {
    Messages& messages = analysis.messages;
    if (messages.is_closed()) return 0;
    // Also after errors, since a kernel may find more.
    ir::Program program = generate(analysis, analysis.language.features, messages);
    if (messages.has_errors()) return 0;
    refuse_vast_code(program);
    lower::lower_program(program, analysis, messages);
    if (messages.has_errors()) return 0;

    DebugInfo debug{StatementMap(program)};
    debug.statements.add_structure(analysis.syntax);
    const auto optimise_layout = [&](ir::Program& layout) {
        result.printed_ir = optimise(layout, analysis.target,
                                     {.optimises = options.optimises,
                                      .slow_percent = slow_percent,
                                      .verifies = options.verifies_ir,
                                      .disabled = options.disabled_passes,
                                      .print_before = options.print_ir_before,
                                      .print_after = options.print_ir_after});
        lower::limit_stack(layout, analysis);
        debug.origins = std::move(layout.origins);
        debug.checks = ir::mark_checks(layout);
    };

    const link::LinkOptions link_options{.path = analysis.source.name(),
                                         .assembler = {.include_folders = analysis.files.folders(),
                                                       .read_file = analysis.files.reader(),
                                                       .wants_listing = options.wants_listing},
                                         .driver = options.dpc_driver,
                                         .driver_paths = options.dpc_driver_paths};
    FittedProgram fitted = fit_program(std::move(program), analysis, link_options, optimise_layout, messages);
    if (!fitted.image) return fitted.excess;
    analysis.memory = std::move(fitted.memory);
    describe_image(*fitted.image, analysis, std::move(debug), result);
    for (const auto& feature : analysis.language.features) result.readouts.merge(feature->readouts());
    if (options.wants_report)
        result.report.insert(0, fitted.layout + write_report(result, analysis, find_deepest_stack(fitted.program)));
    result.warns_of_detection = !messages.is_silenced(Warning::cartridge_detection);
    if (messages.is_silenced(Warning::index_past_table)) result.streams.clear();
    result.succeeded = true;
    return 0;
}

}  // namespace woodgrain::compiler
