// woodgrain build
#include <fmt/core.h>

#include <array>
#include <memory>

#include "apps/cli/building.h"
#include "apps/cli/commands.h"
#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "apps/cli/terminal.h"
#include "emu/cart/detect_cartridge.h"
#include "support/disk.h"

namespace woodgrain::cli {
namespace {

struct BuildRequest {
    std::string source;
    std::string rom;
    BuildFlags flags;
    bool wants_report = false;
};

std::string rom_path(const BuildRequest& request) {
    std::string rom = request.rom.empty() ? replace_extension(request.source, ".bin") : request.rom;
    if (has_extension(rom, ".asm") || has_extension(rom, ".lst") || has_extension(rom, ".sym")) {
        throw UsageError(fmt::format("the ROM can't be called {}: that name is for a file beside it", rom));
    }
    return rom;
}

void write_outputs(const std::string& rom, const compiler::Result& result) {
    // A device such as /dev/null has no place beside it.
    if (is_device(rom)) return write_file(rom, as_text(result.rom));
    const std::array<OutputFile, 4> outputs{{{replace_extension(rom, ".asm"), result.assembly},
                                             {replace_extension(rom, ".lst"), result.listing},
                                             {replace_extension(rom, ".sym"), result.symbol_file},
                                             {rom, as_text(result.rom)}}};
    for (const OutputFile& output : outputs) protect_inputs({output.path}, result.files_read);
    write_files(outputs);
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
    refuse_assembly(request.source);
    const std::string rom = rom_path(request);
    check_outputs({rom}, {request.flags.dpc_driver});
    compiler::Options options = compiler_options(request.flags);
    options.wants_listing = true;
    options.wants_report = request.wants_report;
    const compiler::Result result = compiler::compile(request.source, options);
    report_all(result.diagnostics);
    if (!result.succeeded) return ExitStatus::failure;
    write_outputs(rom, result);
    warn_if_misdetected(request, result);
    fmt::print("{}", result.report);
    for (const std::string& remark : result.remarks) fmt::print("{}\n", remark);
    for (const compiler::FreeSpace& free : result.free_space) {
        fmt::print("{} bytes of ROM space left{}{}\n", free.bytes, free.bank.empty() ? "" : " in ", free.bank);
    }
    return ExitStatus::success;
}

}  // namespace

void add_build_command(CommandLine& line) {
    const auto request = std::make_shared<BuildRequest>();
    Command command = line.add("build", "Compile a batari Basic program to a ROM");
    command.argument("GAME.bas", request->source, "The program").required();
    command.option("-o,--output", request->rom, "The ROM (default GAME.bin); its .asm, .lst and .sym go beside it")
        .placeholder("ROM");
    command.flag("--report", request->wants_report, "Show where the bytes, the variables and the stack went");
    add_build_flags(command, request->flags);
    command.action([request] { return build(*request); });
}

}  // namespace woodgrain::cli
