// woodgrain build
#include <fmt/core.h>

#include <memory>

#include "apps/cli/building.h"
#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/outputs.h"
#include "apps/cli/paths.h"
#include "apps/cli/terminal.h"
#include "emu/cart/detect_cartridge.h"
#include "support/disk.h"
#include "tools/session/loader.h"

namespace woodgrain::cli {
namespace {

struct BuildRequest {
    std::string source;
    std::string rom;
    BuildFlags flags;
    bool wants_report = false;
    bool force = false;
    std::vector<std::string> disabled_passes;
    std::vector<std::string> print_ir_before;
    std::vector<std::string> print_ir_after;
    bool verifies_ir = false;
};

std::string rom_path(const BuildRequest& request) {
    std::string rom = request.rom.empty() ? replace_extension(request.source, ".bin") : request.rom;
    if (has_extension(rom, ".asm") || has_extension(rom, ".lst") || has_extension(rom, ".sym")) {
        throw UsageError(fmt::format("the ROM can't be called {}: that name is for a file beside it", rom));
    }
    return rom;
}

void write_outputs(const std::string& rom, const compiler::Result& result, Outputs& outputs) {
    std::vector<OutputFile> files;
    const auto add_beside = [&](const std::string& path, OutputKind kind, std::string_view content) {
        if (outputs.may_write(path, kind)) {
            outputs.add(path, kind);
            return files.push_back({path, content});
        }
        report({.severity = Severity::warning,
                .message = "this is not an earlier output, so it is kept, and the ROM is written without it",
                .hint = "to get both, give the ROM another name with -o",
                .file = path});
    };
    // A device such as /dev/null has no place beside it.
    if (!is_device(rom)) {
        add_beside(replace_extension(rom, ".asm"), OutputKind::assembly, result.assembly);
        add_beside(replace_extension(rom, ".lst"), OutputKind::listing, result.listing);
        add_beside(replace_extension(rom, ".sym"), OutputKind::symbols, result.symbol_file);
    }
    files.push_back({rom, as_text(result.rom)});
    outputs.write(files);
}

// Emulators guess a cartridge's type from its bytes, and a table can hold the wrong ones by chance.
void warn_if_misdetected(const BuildRequest& request, const compiler::Result& result) {
    const std::string_view guess = emu::detect_cartridge(result.rom);
    if (guess == result.cartridge || !result.warns_of_detection) return;
    report({.severity = Severity::warning,
            .message = fmt::format("some of this {} ROM's bytes make Stella take it for {}", result.cartridge, guess),
            .hint = fmt::format("start Stella with `-bs {}`, or change the order of some table's entries",
                                result.cartridge),
            .warning_name = "cartridge-detection",
            .file = request.source});
}

ExitStatus build(const BuildRequest& request) {
    check_input(request.source);
    tools::refuse_assembly(request.source);
    const std::string rom = rom_path(request);
    Outputs outputs(request.force);
    outputs.protect({request.source, request.flags.dpc_driver});
    outputs.add(rom, OutputKind::rom);
    const tools::Loader loader(compiler_options(request.flags));
    compiler::Options options = loader.compiler_options();
    options.wants_listing = true;
    options.wants_report = request.wants_report;
    options.disabled_passes = request.disabled_passes;
    options.print_ir_before = request.print_ir_before;
    options.print_ir_after = request.print_ir_after;
    options.verifies_ir = request.verifies_ir;
    const compiler::Result result = compiler::compile(request.source, options);
    print_text(result.printed_ir);
    report_all(result.diagnostics);
    if (!result.succeeded) return ExitStatus::failure;
    outputs.protect(result.files_read);
    write_outputs(rom, result, outputs);
    warn_if_misdetected(request, result);
    print_text(result.report);
    for (const std::string& remark : result.remarks) print_line(remark);
    for (const compiler::FreeSpace& free : result.free_space) {
        print_line(
            fmt::format("{} bytes of ROM space left{}{}", free.bytes, free.bank.empty() ? "" : " in ", free.bank));
    }
    return ExitStatus::success;
}

void add_pass_options(CLI::App& command, BuildRequest& request) {
    const auto add = [&](const char* option, std::vector<std::string>& target, std::vector<std::string> names,
                         const char* help) {
        for (std::string& pass : compiler::pass_names()) names.push_back(std::move(pass));
        command.add_option(option, target, help)
            ->allow_extra_args(false)
            ->delimiter(',')
            ->transform(one_of(names))
            ->type_name("PASS");
    };
    add("--disable-pass", request.disabled_passes, compiler::idiom_names(), "Skip one of the optimiser's passes");
    add("--print-before", request.print_ir_before, {"all"}, "Print the compiler's IR before a pass, or `all`");
    add("--print-after", request.print_ir_after, {"all", "codegen"}, "The same after a pass, `codegen` or `all`");
    command.add_flag("--verify-ir", request.verifies_ir, "Check the compiler's IR after every pass");
}

}  // namespace

Action define_build(CLI::App& command) {
    const auto request = std::make_shared<BuildRequest>();
    command.description("Compile a batari Basic program to a ROM");
    command.add_option("GAME.bas", request->source, "The program")->type_name("")->required();
    command.add_option("-o,--output", request->rom, "The ROM (default GAME.bin); its .asm, .lst and .sym go beside it")
        ->type_name("ROM");
    command.add_flag("--report", request->wants_report, "Show where the bytes, the variables and the stack went");
    add_force_flag(command, request->force);
    add_build_flags(command, request->flags, "--tv,--convert");
    add_pass_options(command, *request);
    return [request] { return build(*request); };
}

}  // namespace woodgrain::cli
