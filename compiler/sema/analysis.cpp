#include "compiler/sema/analysis.h"

#include "compiler/sema/allocate_variables.h"
#include "compiler/sema/bind_names.h"
#include "compiler/sema/bind_statements.h"
#include "compiler/sema/check_statements.h"
#include "compiler/sema/declare_names.h"
#include "compiler/sema/differences.h"
#include "compiler/sema/gather_assembly.h"
#include "compiler/sema/held_values.h"
#include "compiler/sema/kernel_names.h"
#include "compiler/sema/labels.h"
#include "compiler/sema/nonsense.h"
#include "compiler/sema/settings.h"
#include "compiler/sema/surprises.h"
#include "compiler/sema/switch_off.h"
#include "compiler/sema/variants.h"
#include "compiler/sema/write_only.h"
#include "compiler/syntax/parser.h"

namespace woodgrain::compiler {
namespace {

void for_each_feature(Analysis& analysis, void (Feature::*step)(Analysis&)) {
    for (const auto& feature : analysis.language.features)
        analysis.messages.attempt([&] { (*feature.*step)(analysis); });
}

}  // namespace

SymbolId Analysis::declare_constant(const Word& name, int value) {
    symbols.check_is_free(name);
    Symbol constant{.kind = SymbolKind::constant, .operand = Operand::number(value), .source = name.span};
    if (is_kernel_label(runtime, name.text)) return symbols.add_literal(name.text, std::move(constant)).id;
    constant.definition = Operand::number(value);
    declared.push_back(symbols.add(name.text, std::move(constant)).id);
    return declared.back();
}

void analyse(Analysis& analysis) {
    Messages& messages = analysis.messages;
    ParsedProgram parsed = parse_program(analysis.basic_files, stock_names(), messages);
    if (parsed.statements.empty() && !messages.has_errors())
        messages.add(Diagnostic::about_file(analysis.source.name(), "this program has no statements"));
    const bool has_every_line = !messages.has_errors();
    analysis.syntax = std::move(parsed.statements);
    apply_definitions(analysis);
    if (parsed.uses_additions || analysis.basic_files.all().size() > 1) messages.note_addition();
    if (parsed.is_cut_short) messages.close();

    analysis.target = read_settings(analysis.syntax, analysis.language.kernels, analysis.automatic_size,
                                    analysis.wanted_tv, messages);
    analysis.symbols.kernel_name = analysis.target.kernel->facts.name;
    declare_labels(analysis);
    for (const SyntaxWarning& warning : parsed.warnings) {
        warning.in_batari_basic.empty()
            ? messages.warn(Warning::slip, warning.where, warning.message, warning.hint)
            : messages.differs_from_bb(warning.where, warning.message, warning.in_batari_basic);
    }

    const std::size_t errors_before_files = messages.error_count();
    gather_assembly(analysis);
    if (messages.error_count() > errors_before_files) messages.excuse_all_names();

    declare_pasted_names(analysis, parsed);
    declare_kernel_names(analysis);
    declare_variables(analysis);
    for_each_feature(analysis, &Feature::declare);
    declare_names(analysis);
    measure_arrays(analysis);
    check_definitions(analysis);
    if (!analysis.keeps_all_code) switch_off_code(analysis);
    bind_names(analysis);

    if (has_every_line) check_loops(analysis);
    check_macro_calls(analysis);
    refuse_nonsense(analysis);
    refuse_write_only_reads(analysis);
    warn_about_surprises(analysis);
    note_differences(analysis);
    warn_of_unread_options(analysis);
    for_each_feature(analysis, &Feature::check);
    for_each_feature(analysis, &Feature::allocate);
    hold_values(analysis);
    allocate_variables(analysis);
    analysis.statements = bind_statements(analysis);
    choose_scratch(analysis);
    analysis.target.kernel->specialise(analysis);
}

}  // namespace woodgrain::compiler
