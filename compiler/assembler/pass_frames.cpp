// The part of a pass that enters and leaves files and macros.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/assembler/pass.h"
#include "support/disk.h"
#include "support/text.h"

namespace woodgrain::assembler {

void Pass::enter(Frame frame) {
    if (cursor_.frames.size() == deepest_includes_and_macros) {
        const Statement& statement = *cursor_.statement;
        const bool is_file = frame.file != nullptr;
        throw LimitExceeded(fmt::format("`{}` {} itself without end, or more than {} deep",
                                        is_file ? frame.file->file().name() : statement.text(statement.name),
                                        is_file ? "includes" : "calls", deepest_includes_and_macros));
    }
    work_.budget.spend(2);
    cursor_.frames.push_back(frame);
}

void Pass::enter_file(SourceText& file, std::string_view name) {
    if (file.unclosed_comment().file != nullptr) {
        throw InputError(file.unclosed_comment(), "this comment has no closing `*/`");
    }
    enter({.statements = file.statements(), .file = &file});
    if (!work_.options.wants_listing) return;
    const auto level = std::ranges::count_if(cursor_.frames, [](const Frame& frame) { return frame.file != nullptr; });
    work_.listing.add_text(fmt::format("------- FILE {} LEVEL {} PASS {}", name, level, number_));
}

void Pass::leave_frame(Blocks::Exit exit) {
    blocks_.leave_frame(exit);
    const Frame left = cursor_.frames.back();
    cursor_.frames.pop_back();
    if (left.file == nullptr) {
        work_.symbols.return_to(left.outer_scopes);
    } else if (work_.options.wants_listing && !cursor_.frames.empty() && cursor_.frames.back().file != nullptr) {
        work_.listing.add_text("------- FILE " + cursor_.frames.back().file->file().name());
    }
}

void Pass::end_file() {
    while (cursor_.frames.back().file == nullptr) leave_frame(Blocks::Exit::early);
    blocks_.leave_frame(Blocks::Exit::early);
    Frame& frame = cursor_.frames.back();
    frame.statements = frame.statements.first(frame.next);
}

// In quotes, bare, or held by a symbol.
std::string_view Pass::file_name(Statement& statement) {
    const std::string_view operand = statement.text(statement.operand);
    if (operand.starts_with('"')) return operand.substr(1, operand.find('"', 1) - 1);
    if (evaluator_.compile(statement) == nullptr) {
        const Value value = evaluator_.evaluate(statement, Evaluator::Purpose::probe)[0];
        if (value.is_string()) return work_.names.text(value.text);
    }
    return statement.operation == Operation::incbin ? trim(operand.substr(0, operand.find(','))) : operand;
}

// A later `incdir`, or a later value for the name, may yet supply the file.
void Pass::fail_to_read(const Statement& statement, std::string message) {
    work_.needs_another_pass = true;
    work_.fail(statement.operand, std::move(message));
    if (statement.operation == Operation::include) work_.log.distrust_names();
}

void Pass::include_source(Statement& statement) {
    const std::string_view name = file_name(statement);
    SourceText* file = nullptr;
    try {
        file = files_.find_source(name, statement.source->file());
    } catch (const InputError& error) {
        return fail_to_read(statement, fmt::format("cannot include `{}`: {}", name, error.diagnostic().message));
    }
    if (file == nullptr) return fail_to_read(statement, fmt::format("cannot find the file `{}`", name));
    enter_file(*file, name);
}

void Pass::include_binary(Statement& statement) {
    const std::string_view name = file_name(statement);
    const std::string* bytes = nullptr;
    try {
        bytes = files_.find_binary(name, statement.source->file());
    } catch (const InputError& error) {
        return fail_to_read(statement, fmt::format("cannot include `{}`: {}", name, error.diagnostic().message));
    }
    if (bytes == nullptr) return fail_to_read(statement, fmt::format("cannot find the file `{}`", name));

    Value skipped;
    if (statement.text(statement.operand).find(',') != std::string_view::npos) {
        const std::span<const Value> values = evaluator_.evaluate(statement, Evaluator::Purpose::probe);
        if (values.size() > 1) skipped = values[1];
    }
    if (!work_.need(skipped)) return;
    if (skipped.number < 0) return work_.fail(statement.operand, "`incbin` cannot skip a negative number of bytes");
    work_.budget.spend_memory(bytes->size());
    emitter_.emit(as_bytes(*bytes).subspan(std::min(static_cast<std::size_t>(skipped.number), bytes->size())));
}

// The first definition of a name stands, so a file of macros may be included twice.
void Pass::define_macro(const Statement& statement) {
    Frame& frame = cursor_.frames.back();
    const std::span<Statement> rest = frame.statements.subspan(frame.next);
    const auto end = std::ranges::find(rest, Operation::endm, &Statement::operation);
    const std::span<Statement> body(rest.begin(), end);
    const std::string_view name = statement.text(statement.operand);
    work_.budget.spend(body.size() + name.size());
    if (end == rest.end()) {
        work_.fail(statement.name, fmt::format("the macro `{}` has no `endm`", name));
        work_.log.distrust_names();
        frame.next = frame.statements.size();
        return;
    }

    if (cursor_.is_assembling()) {
        const TextId id = work_.splitter.operation_id(name);
        const Macro* earlier = macros_.find(id);
        if (name.empty()) {
            work_.fail(statement.name, "this macro has no name", "the name follows `mac`");
        } else if (work_.splitter.is_built_in(id)) {
            work_.warn("asm-macro-ignored", statement.operand,
                       fmt::format("`{}` is built in, so this macro is ignored", name));
        } else if (earlier == nullptr) {
            macros_.define(id, statement, body);
        } else if (earlier->definition != &statement && work_.options.strictness == Strictness::strict) {
            work_.fail(statement.operand, fmt::format("the macro `{}` is already defined", name),
                       "on " + describe_line(*earlier->definition, statement));
        }
    }
    for (Statement& line : rest.first(body.size() + 1)) {
        if (work_.options.wants_listing) add_to_listing(*cursor_.statement);
        cursor_.statement = &line;
        ++frame.next;
    }
}

void Pass::call_macro(Statement& statement) {
    const Macro* macro = macros_.find(statement.name_id);
    if (macro == nullptr) return fail_at_unknown_operation(statement);
    enter({.statements = macros_.expand(*macro, statement),
           .macro_call = cursor_.macro_call != nullptr ? cursor_.macro_call : &statement,
           .outer_scopes = work_.symbols.scopes()});
    work_.symbols.open_dotted_scope();
    work_.symbols.open_dollar_scope();
}

void Pass::end_macro(const Statement& statement) {
    if (cursor_.frames.back().file == nullptr) return leave_frame(Blocks::Exit::early);
    work_.warn("asm-unbalanced", statement.name,
               fmt::format("this `{}` is not in a macro, and is ignored", statement.text(statement.name)));
}

// Most often a name is in the wrong column: an instruction in the first, or a definition out of it.
void Pass::fail_at_unknown_operation(const Statement& statement) {
    const std::string_view name = statement.text(statement.name);
    const std::string_view label = statement.text(statement.label);
    work_.budget.spend(steps_per_fault + statement.length);
    if (!label.empty() &&
        work_.splitter.is_built_in(work_.splitter.operation_id(label.substr(label[0] == '.' ? 1 : 0)))) {
        return work_.fail(statement.label,
                          fmt::format("`{}` is taken for a label, as it starts in the first column", label),
                          "indent the line");
    }
    const Statement unindented =
        work_.splitter.split(statement.text().substr(statement.name.begin), statement.source, statement.line);
    const bool has_known_operation =
        unindented.operation != Operation::none && unindented.operation != Operation::macro_call;
    const bool is_definition = label.empty() && (has_known_operation || name.ends_with(':'));
    if (label.empty() && (is_definition || statement.operand.empty())) definitions_.hide(unindented);
    const bool may_be_label = label.empty() && statement.operand.empty();
    const auto find_hint = [this, name, is_definition, may_be_label]() -> std::string {
        constexpr std::string_view move_left = "a label or a name that is being defined starts in the first column";
        if (is_definition) return std::string(move_left);
        std::vector<std::string_view> candidates = work_.splitter.built_in_names();
        std::ranges::copy(macros_.names(), std::back_inserter(candidates));
        const std::string_view stem = name.substr(name.starts_with('.') ? 1 : 0);
        const std::string nearest = nearest_word(stem.substr(0, stem.find('.')), candidates);
        return nearest.empty() && may_be_label ? std::string(move_left) : did_you_mean(nearest);
    };
    work_.log.add_lazily(FaultKind::unknown_name, cursor_.place(statement.name),
                         fmt::format("`{}` is not an instruction, a directive or a macro", name), find_hint);
}

void Pass::fail_at_parameter(const Statement& statement) {
    const std::string_view code = statement.text().substr(0, std::max(statement.label.end, statement.operand.end));
    const std::string_view rest = code.substr(std::min(code.find('{'), code.size()));
    const std::size_t close = rest.find('}');
    const std::string_view parameter = rest.substr(0, close == std::string_view::npos ? 1 : close + 1);
    work_.fail(statement.field_of(parameter),
               close == std::string_view::npos ? "this `{` has no `}`"
               : cursor_.macro_call == nullptr ? fmt::format("the parameter `{}` is outside any macro", parameter)
                                               : fmt::format("the macro's call has no argument for `{}`", parameter));
}

}  // namespace woodgrain::assembler
