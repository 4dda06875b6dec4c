// The loop over statements, and the directives that are too small for a home of their own.
#include "compiler/assembler/pass.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::assembler {

void Pass::run(SourceText& main, int number) {
    number_ = number;
    macros_before_ = macros_.size();
    echoes_before_error_ = 0;
    is_listing_on_ = true;
    enter_file(main, main.file().name());
    while (!cursor_.frames.empty()) {
        Frame& frame = cursor_.frames.back();
        if (frame.next == frame.statements.size()) {
            leave_frame(Blocks::Exit::at_end);
            continue;
        }
        Statement& statement = frame.statements[frame.next++];
        cursor_.statement = &statement;
        cursor_.macro_call = frame.macro_call;
        if (cursor_.frames.size() == 1) cursor_.main_line = statement.line;
        work_.budget.spend(1);
        if (!cursor_.is_assembling()) {
            skip(statement);
        } else if (statement.operation != Operation::none || !statement.label.empty()) {
            assemble(statement);
        } else {
            work_.listing.show_origin(work_.segments.current());
        }
        if (work_.options.wants_listing) add_to_listing(*cursor_.statement);
    }
}

void Pass::skip(Statement& statement) {
    if (cursor_.state() == Condition::State::undecided) definitions_.hide(statement);
    if (is_structural(statement.operation)) follow_structure(statement);
}

void Pass::assemble(Statement& statement) {
    using enum Operation;
    if (statement.has_parameter) {
        fail_at_parameter(statement);
        if (!is_structural(statement.operation)) return definitions_.hide(statement);
    }
    if (statement.operation != none && statement.operation != echo && statement.operation != err) {
        echoes_before_error_ = work_.echoes.size();
    }
    // A label comes before its statement's bytes, but after any move that the statement makes.
    switch (statement.operation) {
        case none: return label_alone(statement);
        case instruction: definitions_.label(statement); return emitter_.instruction(statement);
        case macro_call: definitions_.label(statement); return call_macro(statement);
        case dc: definitions_.label(statement); return emitter_.data(statement);
        case dv: definitions_.label(statement); return mapped_data(statement);
        case ds: definitions_.label(statement); return emitter_.space(statement);
        case hex: definitions_.label(statement); return emitter_.hex(statement);
        case incbin: definitions_.label(statement); return include_binary(statement);
        case include: definitions_.label(statement); return include_source(statement);
        case err: definitions_.label(statement); return raise_error(statement);
        case list: definitions_.label(statement); return control_listing(statement);
        case rend:
            definitions_.label(statement);
            work_.segments.current().is_relocated = false;
            return;
        case align: emitter_.align(statement); return definitions_.label(statement);
        case org: emitter_.origin(statement); return definitions_.label(statement);
        case rorg: emitter_.relocated_origin(statement); return definitions_.label(statement);
        case subroutine: work_.symbols.open_dotted_scope(); return definitions_.label(statement);
        case seg:
            work_.budget.spend_memory(statement.length);
            work_.segments.select(statement.text(statement.operand), statement.suffix == Suffix::uninitialised);
            return definitions_.label(statement);
        case equ: return equate(statement);
        case eqm: return definitions_.formula(statement);
        case set:
        case setstr:
        case setsym: return definitions_.variable(statement);
        case incdir: return files_.add_folder(file_name(statement));
        case end: return end_file();
        case endm:
        case mexit: return end_macro(statement);
        case echo: return print(statement);
        case trace: return;
        case processor:
            if (statement.text(statement.operand) == "6502") return emitter_.choose_6502();
            return work_.fail(statement.operand,
                              fmt::format("the processor `{}` is not supported", statement.text(statement.operand)),
                              "the Atari 2600's is `processor 6502`");
        case too_long: return work_.fail({}, fmt::format("this line has more than {} characters", longest_statement));
        default: return follow_structure(statement);
    }
}

void Pass::follow_structure(Statement& statement) {
    switch (statement.operation) {
        case Operation::if_: return blocks_.open_if(statement);
        case Operation::ifconst:
        case Operation::ifnconst: return blocks_.open_ifconst(statement);
        case Operation::else_: return blocks_.switch_branch(statement);
        case Operation::endif: return blocks_.close_if(statement);
        case Operation::repeat: return blocks_.open_repeat(statement);
        case Operation::repend: return blocks_.close_repeat(statement);
        default: return define_macro(statement);
    }
}

// Lines are numbered within their file or macro, and the line that opens one is its line 0.
void Pass::add_to_listing(const Statement& statement) {
    const Frame& frame = cursor_.frames.back();
    if (is_listing_on_ && frame.is_listed) {
        work_.listing.add_line(statement, frame.next, !cursor_.is_assembling());
    } else {
        work_.listing.drop_line();
    }
}

void Pass::label_alone(const Statement& statement) {
    definitions_.label(statement);
    const std::string_view label = statement.text(statement.label);
    if (label.size() != 3 || statement.text().substr(statement.label.end).starts_with(':')) return;
    const std::optional<isa::Mnemonic> mnemonic = isa::find_mnemonic(label);
    if (mnemonic && is_documented(*mnemonic) && find_opcode(*mnemonic, isa::Mode::implied)) {
        work_.warn("asm-unindented", statement.label, fmt::format("`{}` is a label here, not an instruction", label),
                   "indent it, or add `:` if it is meant as a label");
    }
}

// `* = $F000` moves the current address.
void Pass::equate(Statement& statement) {
    const std::string_view label = statement.text(statement.label);
    if (label != "*" && label != ".") return definitions_.constant(statement);
    if (work_.segments.current().is_relocated) {
        emitter_.relocated_origin(statement);
    } else {
        emitter_.origin(statement);
    }
    work_.listing.show_origin(work_.segments.current());
}

void Pass::mapped_data(Statement& statement) {
    const std::string_view operand = statement.text(statement.operand);
    const std::string_view name = operand.substr(0, operand.find_first_of(" \t"));
    const SymbolId formula = work_.symbols.find(work_.intern(name));
    if (work_.symbols[formula].kind != SymbolKind::formula) {
        work_.needs_another_pass = true;
        return work_.fail(statement.field_of(name),
                          fmt::format("`dv` needs an `eqm` symbol, and `{}` is not one", name));
    }
    Statement& items = dv_items_.try_emplace(&statement, statement).first->second;
    items.operand.begin = statement.field_of(name).end;
    emitter_.mapped_data(statement, items, formula);
}

void Pass::print(Statement& statement) {
    std::string line;
    std::string_view separator;
    for (const Value& value : evaluator_.evaluate(statement)) {
        if (!value.is_known()) continue;
        const std::string item = value.is_string() ? std::string(work_.names.text(value.text))
                                                   : fmt::format("${:x}", static_cast<std::uint64_t>(value.number));
        work_.budget.spend(sizeof(std::string) + item.size());
        line.append(std::exchange(separator, " ")).append(item);
    }
    work_.budget.spend(sizeof(std::string));
    if (work_.options.wants_listing) work_.listing.add_text(" " + line);
    work_.echoes.push_back(std::move(line));
}

// DASM stops here. Going on lets a later pass withdraw an assertion that only a provisional address had failed.
void Pass::raise_error(const Statement& statement) {
    std::string reason;
    for (; echoes_before_error_ < work_.echoes.size(); ++echoes_before_error_) {
        const std::string_view line = trim(work_.echoes[echoes_before_error_]);
        if (!line.empty()) reason.append(reason.empty() ? "" : " ").append(line);
    }
    work_.fail(statement.name, reason.empty() ? "the source stops the assembly with `err`" : reason);
}

void Pass::control_listing(const Statement& statement) {
    const std::string setting = to_lower(statement.text(statement.operand).substr(0, 8));
    if (setting.starts_with("local")) {
        cursor_.frames.back().is_listed = setting != "localoff";
    } else {
        is_listing_on_ = !setting.starts_with("off");
    }
}

}  // namespace woodgrain::assembler
