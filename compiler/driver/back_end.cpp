#include "compiler/driver/back_end.h"

#include "compiler/codegen/generate.h"
#include "compiler/driver/describe_image.h"
#include "compiler/driver/report.h"
#include "compiler/link/linker.h"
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

void run_back_end(const Analysis& analysis, const Options& options, Result& result) {
    Messages& messages = analysis.messages;
    if (messages.is_closed()) return;
    // Also after errors, since a kernel may find more.
    ir::Program program = generate(analysis, analysis.language.features, messages);
    if (messages.has_errors()) return;
    refuse_vast_code(program);

    DebugInfo debug{StatementMap(program)};
    result.printed_ir = optimise(program, analysis.target,
                                 {.optimises = options.optimises,
                                  .verifies = options.verifies_ir,
                                  .disabled = options.disabled_passes,
                                  .print_before = options.print_ir_before,
                                  .print_after = options.print_ir_after});
    debug.origins = std::move(program.origins);
    debug.checks = ir::mark_checks(program);

    const link::LinkOptions link_options{.path = analysis.source.name(),
                                         .assembler = {.include_folders = analysis.files.folders(),
                                                       .read_file = analysis.files.reader(),
                                                       .wants_listing = options.wants_listing},
                                         .driver = options.dpc_driver,
                                         .driver_paths = options.dpc_driver_paths};
    const DeepestStack stack = options.wants_report ? find_deepest_stack(program) : DeepestStack{};
    auto image = link::link_program(std::move(program), analysis, link_options, messages);
    if (!image) return;
    describe_image(*image, analysis, std::move(debug), result);
    for (const auto& feature : analysis.language.features) result.flags.merge(feature->flags());
    if (options.wants_report) result.report.insert(0, write_report(result, analysis, stack));
    result.warns_of_detection = !messages.is_silenced(Warning::cartridge_detection);
    result.succeeded = true;
}

}  // namespace woodgrain::compiler
