// source → syntax tree → checked program → blocks → optimised blocks → assembly → ROM
#include "compiler/driver/compiler.h"

#include <algorithm>

#include "compiler/codegen/generate.h"
#include "compiler/driver/describe_image.h"
#include "compiler/driver/front_end.h"
#include "compiler/driver/report.h"
#include "compiler/link/linker.h"
#include "compiler/optimise/optimise.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

void run_stages(const std::string& path, const Options& options, const FileReader& read_file, Messages& messages,
                Result& result) {
    FrontEnd front(path, options.include_folders, read_file, messages);
    if (front.animator.has_failed()) return;
    CheckedProgram& checked = front.checked;
    ir::Program program = generate(checked, front.animator, messages);
    if (messages.has_errors()) return;
    warn_about_stack(program, messages);

    DebugInfo debug{StatementMap(program)};
    result.printed_ir = optimise(program, checked.target,
                                 {.optimises = options.optimises,
                                  .verifies = options.verifies_ir,
                                  .disabled = options.disabled_passes,
                                  .print_before = options.print_ir_before,
                                  .print_after = options.print_ir_after});

    debug.origins = std::move(program.origins);

    const link::LinkOptions link_options{.path = path,
                                         .assembler = {.include_folders = front.files.folders(),
                                                       .read_file = read_file,
                                                       .wants_listing = options.wants_listing},
                                         .driver = options.dpc_driver,
                                         .driver_paths = options.dpc_driver_paths};
    const DeepestStack stack = options.wants_report ? find_deepest_stack(program) : DeepestStack{};
    auto image = link::link_program(std::move(program), checked, link_options, messages);
    if (!image) return;
    describe_image(*image, checked, std::move(debug), result);
    if (options.wants_report) result.report.insert(0, write_report(result, checked, stack));
    result.warns_of_detection = !messages.is_silenced(Warning::cartridge_detection);
    if (options.wants_report) result.report += front.animator.report(result.ranges);
    result.succeeded = true;
}

}  // namespace

Result compile(const std::string& path, const Options& options) {
    Result result;
    const FileReader read_file = [&](const std::string& wanted) {
        auto bytes = options.read_file ? options.read_file(wanted) : std::nullopt;
        const bool is_new =
            std::find(result.files_read.begin(), result.files_read.end(), wanted) == result.files_read.end();
        if (bytes && is_new) result.files_read.push_back(wanted);
        return bytes;
    };
    Messages messages;
    for (const std::string& name : options.silenced_warnings) messages.silence(name);
    messages.attempt([&] { run_stages(path, options, read_file, messages, result); });
    result.diagnostics = messages.sorted();
    return result;
}

std::vector<std::string> warning_names() { return {warning_name_list.begin(), warning_name_list.end()}; }

std::vector<std::string> pass_names() { return list_passes(); }

std::vector<std::string> idiom_names() { return list_idioms(); }

}  // namespace woodgrain::compiler
