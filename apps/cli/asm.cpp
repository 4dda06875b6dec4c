// `woodgrain asm`: DASM's command line, so that a makefile needs only the program's name changed.
#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/outputs.h"
#include "apps/cli/terminal.h"
#include "compiler/assembler/assembler.h"
#include "support/disk.h"
#include "support/text.h"

namespace woodgrain::cli {
namespace {

struct AsmArguments {
    std::string source;
    std::string output = "a.out";
    std::string listing;
    std::string symbols;
    std::vector<std::string> include_folders;
    std::vector<std::string> definitions;
    std::vector<std::string> formulas;
    std::optional<std::uint64_t> format;
    std::optional<std::uint64_t> symbol_order;
    std::optional<std::uint64_t> passes;
    std::optional<std::uint64_t> kilobytes;
    bool force = false;
    bool is_strict = false;
    bool is_lenient = false;
    bool hides_warnings = false;
    std::string ignored_value;
    bool ignored_flag = false;
};

assembler::Options assembler_options(const AsmArguments& arguments) {
    using assembler::Strictness;
    assembler::Options options{.format = static_cast<assembler::OutputFormat>(arguments.format.value_or(1)),
                               .include_folders = arguments.include_folders,
                               .definitions = arguments.definitions,
                               .wants_listing = !arguments.listing.empty(),
                               .formulas = arguments.formulas};
    options.include_folders.insert(options.include_folders.begin(), "");  // the working folder
    if (arguments.is_lenient) options.strictness = Strictness::lenient;
    if (arguments.is_strict) options.strictness = Strictness::strict;
    if (arguments.passes) options.limits.passes = static_cast<int>(*arguments.passes);
    if (arguments.kilobytes) options.limits.output_size = static_cast<std::int64_t>(*arguments.kilobytes) << 10;
    return options;
}

void report_problems(const std::vector<assembler::Problem>& problems) {
    for (const assembler::Problem& problem : problems) {
        report(problem.diagnostic);
        if (problem.macro_call) report(*problem.macro_call);
    }
}

ExitStatus assemble_file(const AsmArguments& arguments) {
    if (arguments.is_strict && arguments.is_lenient) throw UsageError("-S and --lenient contradict each other");
    if (arguments.output.empty()) throw UsageError("-o needs a file's name");
    check_input(arguments.source);
    Outputs outputs(arguments.force);
    outputs.protect({arguments.source});
    outputs.add(arguments.output, OutputKind::binary);
    outputs.add(arguments.listing, OutputKind::listing);
    outputs.add(arguments.symbols, OutputKind::symbols);
    const std::string bytes = read_file(arguments.source);
    const SourceFile source(arguments.source, decode_text(bytes));
    assembler::Options options = assembler_options(arguments);
    options.source_bytes = bytes;
    std::vector<std::string> files_read;
    options.read_file = [&files_read](const std::string& path) {
        std::optional<std::string> content = read_file_in_any_case(path);
        if (content) files_read.push_back(path);
        return content;
    };
    const assembler::Result result = assembler::assemble(source, options);

    for (const std::string& echo : result.echoes) print_line(" " + echo);
    if (!arguments.hides_warnings) report_problems(result.warnings);
    report_problems(result.problems);
    if (!result.succeeded) return ExitStatus::failure;

    outputs.protect(files_read);
    std::string symbols;
    std::vector<OutputFile> files{{arguments.output, as_text(result.output)}};
    if (!arguments.listing.empty()) files.push_back({arguments.listing, result.listing});
    if (!arguments.symbols.empty()) {
        symbols =
            format_symbols(result.symbols, static_cast<assembler::SymbolOrder>(arguments.symbol_order.value_or(0)));
        files.push_back({arguments.symbols, symbols});
    }
    outputs.write(files);
    return ExitStatus::success;
}

}  // namespace

Action define_asm(CLI::App& command) {
    const auto arguments = std::make_shared<AsmArguments>();
    command.description("Assemble 6502 source in DASM's language");
    command.add_option("FILE.asm", arguments->source, "The source")->type_name("")->required();
    command.add_option("-f", arguments->format, "1: the origin, then the bytes (default); 2: hunks; 3: a plain ROM")
        ->transform(whole_number(1, 3))
        ->type_name("N")
        ->take_last();
    command.add_option("-o", arguments->output, "The output (default a.out)")->type_name("FILE")->take_last();
    command.add_option("-l,-L", arguments->listing, "Write a listing")->type_name("FILE")->take_last();
    command.add_option("-s", arguments->symbols, "Write the symbols")->type_name("FILE")->take_last();
    command.add_option("-T", arguments->symbol_order, "Sort the symbols by 0: name; 1: value; 2: place in the source")
        ->transform(whole_number(0, 2))
        ->type_name("N")
        ->take_last();
    command.add_option("-I", arguments->include_folders, "A folder to search for included files")
        ->type_name("DIR")
        ->allow_extra_args(false);
    command.add_option("-D", arguments->definitions, "Define a symbol (default 0)")
        ->type_name("NAME[=VALUE]")
        ->allow_extra_args(false);
    command.add_option("-M", arguments->formulas, "Define a symbol as `eqm` does")
        ->type_name("NAME=EXPRESSION")
        ->allow_extra_args(false);
    command.add_option("-p,-P", arguments->passes, "The most passes (default 40)")
        ->transform(whole_number(1, 1000))
        ->type_name("N")
        ->take_last();
    command.add_option("-m", arguments->kilobytes, "The highest origin and largest output, in K (default 4096)")
        ->transform(whole_number(1, 65536))
        ->type_name("N")
        ->take_last();
    command.add_flag("-S", arguments->is_strict, "Refuse oversized words, and macros defined twice");
    command.add_flag("--lenient", arguments->is_lenient, "Cut oversized data bytes with a warning, as old DASMs did");
    command.add_flag("-w,--no-warnings", arguments->hides_warnings, "Show no warnings");
    command.add_option("-v,-E,-d", arguments->ignored_value, "Accepted and ignored")
        ->type_name("N")
        ->expected(0, 1)
        ->take_last();
    command.add_flag("-R", arguments->ignored_flag, "Accepted and ignored: a failed assembly writes nothing");
    add_force_flag(command, arguments->force);
    command.footer("A value may be attached to its flag, as in -f3 -ogame.bin. vcs.h and macro.h are built in.");
    return [arguments] { return assemble_file(*arguments); };
}

}  // namespace woodgrain::cli
