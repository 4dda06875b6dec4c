#include "compiler/assembler/summariser.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "support/text.h"

namespace woodgrain::assembler {
namespace {

bool is_branch(isa::Mnemonic mnemonic) { return isa::find_opcode(mnemonic, isa::Mode::relative).has_value(); }

Use use_of(isa::Mnemonic mnemonic) {
    using enum isa::Mnemonic;
    const auto is_among = [&](std::initializer_list<isa::Mnemonic> set) {
        return std::ranges::count(set, mnemonic) > 0;
    };
    if (is_among({sta, stx, sty, sax, sha, shs, shx, shy})) return Use::written;
    if (is_among({asl, dec, inc, lsr, rol, ror, dcp, isb, rla, rra, slo, sre})) return Use::modified;
    if (mnemonic == jsr) return Use::called;
    return mnemonic == jmp || is_branch(mnemonic) ? Use::jumped_to : Use::read;
}

// In quotes or bare.
std::string_view file_name_in(std::string_view operand) {
    if (operand.starts_with('"')) return operand.substr(1, operand.find('"', 1) - 1);
    return operand.substr(0, operand.find_first_of(" \t"));
}

}  // namespace

Operation Summariser::add(TextLine line) {
    const TextLine& kept = summary_.lines.emplace_back(std::move(line));
    code_ = comments_.strip(kept.text).value_or(kept.text);
    if (comments_.opened_at()) comment_opening_ = kept.span;
    statement_ = splitter_.split(code_);
    summary_.outlines.push_back({statement_.operation, statement_.mnemonic, !statement_.label.empty()});
    note_label();
    note_operand();
    note_nesting();
    return statement_.operation;
}

void Summariser::drop_directive() {
    if (statement_.label.empty()) {
        summary_.lines.pop_back();
        summary_.outlines.pop_back();
    } else {
        summary_.lines.back().text = statement_.text(statement_.label);
        summary_.outlines.back().operation = Operation::none;
    }
}

Summary Summariser::finish() {
    if (macro_opening_) summary_.unclosed.push_back(*macro_opening_);
    if (comments_.is_open()) summary_.unclosed.push_back(comment_opening_);
    if (pushed_ != 0) summary_.unbalances_stack = true;
    std::unordered_set<std::string_view> labels;
    for (const Definition& definition : summary_.definitions) labels.insert(definition.name);
    summary_.branches_out =
        std::ranges::any_of(branch_targets_, [&](const std::string& target) { return !labels.contains(target); });
    return std::move(summary_);
}

// A block comment or a BASIC macro's argument may have moved the part, which is then sought in the line as written.
Span Summariser::span_of(std::string_view part) const {
    const Span whole = summary_.lines.back().span;
    const std::string_view written = whole.text();
    const auto is_at = [&](std::size_t at) {
        const std::size_t end = at + part.size();
        return (at == 0 || !is_word_character(written[at - 1])) &&
               (end == written.size() || !is_word_character(written[end]));
    };
    std::size_t at = statement_.field_of(part).begin;
    if (at > written.size() || !written.substr(at).starts_with(part)) {
        at = written.find(part);
        while (at != std::string_view::npos && !is_at(at)) at = written.find(part, at + 1);
    }
    if (whole.file == nullptr || at == std::string_view::npos) return whole;
    return Span::of(*whole.file, written.substr(at, part.size()));
}

void Summariser::define(std::string_view name, Definition::Kind kind, Expression value) {
    summary_.definitions.push_back(
        {std::string(name), span_of(name), line(), kind, macro_opening_.has_value(), std::move(value)});
}

void Summariser::refer(std::string_view text, Use use, bool is_indexed) {
    for (const std::string_view name : symbols_in(text))
        summary_.references.push_back({std::string(name), span_of(name), line(), use, is_indexed});
}

Expression Summariser::expression_of(const Operand& compiled) const {
    Expression expression;
    for (const Step& step : operands_.steps(compiled)) {
        switch (step.kind) {
            case Step::Kind::number: expression.terms.push_back({.number = step.number}); break;
            case Step::Kind::symbol: expression.terms.push_back({std::string(names_.text(step.text()))}); break;
            case Step::Kind::operation: expression.terms.push_back({.op = step.op}); break;
            default: return {};
        }
    }
    return expression;
}

void Summariser::note_label() {
    using enum Operation;
    const std::string_view label = statement_.text(statement_.label);
    if (label.empty() || label == "." || label == "*") return;
    if (label.find_first_of(",{") != std::string_view::npos) return refer(label, Use::unknown);
    const Operation operation = statement_.operation;
    const bool is_equate = operation == equ || operation == eqm;
    if (is_equate || operation == set) {
        define(label, is_equate ? Definition::Kind::equate : Definition::Kind::variable,
               expression_of(operands_.compile(statement_)));
    } else {
        define(label,
               operation == setstr || operation == setsym ? Definition::Kind::variable : Definition::Kind::label);
    }
}

void Summariser::note_operand() {
    using enum Operation;
    switch (statement_.operation) {
        case instruction: return note_instruction();
        case macro_call: {
            std::string_view name = statement_.text(statement_.name);
            name.remove_prefix(name.starts_with('.') ? 1 : 0);
            name = name.substr(0, name.find('.'));
            summary_.references.push_back({std::string(name), span_of(name), line(), Use::expanded});
            // After a comma, `x` may be a symbol here.
            for (std::string_view rest = operand(); !rest.empty();) {
                const std::string_view argument = rest.substr(0, rest.find(','));
                refer(argument, Use::unknown);
                rest.remove_prefix(std::min(argument.size() + 1, rest.size()));
            }
            return;
        }
        case mac: return define(operand(), Definition::Kind::macro);
        case ifconst:
        case ifnconst: return refer(operand(), Use::tested);
        case setstr: return refer(operand(), Use::unknown);
        case setsym: return refer(operand().starts_with('"') ? file_name_in(operand()) : operand(), Use::unknown);
        case include:
        case incbin:
        case incdir: {
            const std::string_view name = file_name_in(operand());
            summary_.includes.push_back({std::string(name), span_of(name), statement_.operation});
            if (statement_.operation == incbin)
                refer(operand().substr(std::min(operand().find(','), operand().size())), Use::address_taken);
            return;
        }
        case dc:
        case dv:
        case ds:
        case align:
        case org:
        case rorg:
        case equ:
        case eqm:
        case set:
        case echo:
        case if_:
        case repeat: return refer(operand(), Use::address_taken);
        default: return;
    }
}

void Summariser::note_instruction() {
    using enum isa::Mnemonic;
    const isa::Mnemonic mnemonic = statement_.mnemonic;
    if (mnemonic == pha || mnemonic == php) summary_.most_pushed = std::max(summary_.most_pushed, ++pushed_);
    if (mnemonic == pla || mnemonic == plp) --pushed_;
    if (mnemonic == tsx) saves_stack_pointer_ = true;
    if (mnemonic == txs && !saves_stack_pointer_) summary_.unbalances_stack = true;
    if (mnemonic == sed || mnemonic == cld) summary_.leaves_decimal = mnemonic == sed;
    if (is_branch(mnemonic)) branch_targets_.emplace_back(operand());
    if (operand().empty()) return;

    // With a number in the place of each `{1}`, the operand still shows its addressing mode.
    std::string filled = code_;
    bool is_parameter = false;
    for (char& c : std::span(filled).subspan(statement_.operand.begin)) {
        const bool was_parameter = std::exchange(is_parameter, c == '{' || (is_parameter && c != '}'));
        if (statement_.has_parameter && (was_parameter || is_parameter)) c = '0';
    }
    Statement parsed = statement_;
    parsed.characters = filled.data();
    const Operand compiled = operands_.compile(parsed);

    Access access{statement_.has_parameter ? Expression() : expression_of(compiled), span_of(operand()), line(),
                  compiled.syntax == Syntax::immediate ? Use::address_taken : use_of(mnemonic), compiled.syntax};
    // A suffix can stand for the index or the parentheses.
    const Suffix suffix = statement_.suffix;
    if (suffix == Suffix::byte_x || suffix == Suffix::word_x) access.syntax = Syntax::indexed_x;
    if (suffix == Suffix::byte_y || suffix == Suffix::word_y) access.syntax = Syntax::indexed_y;
    if (suffix == Suffix::indirect && !access.is_indirect()) access.syntax = Syntax::indirect;
    refer(operand(), access.is_indirect() ? Use::read : access.use, access.is_indexed());
    summary_.accesses.push_back(std::move(access));
}

// A macro's body runs to the first `endm`, and whatever it leaves open is closed when a call of it ends.
void Summariser::note_nesting() {
    using enum Operation;
    const Operation operation = statement_.operation;
    if (macro_opening_) {
        if (operation == endm) macro_opening_.reset();
    } else if (operation == mac) {
        macro_opening_ = name_span();
    } else if (operation == if_ || operation == ifconst || operation == ifnconst || operation == repeat) {
        summary_.unclosed.push_back(name_span());
    } else if (operation == endm || (is_structural(operation) && summary_.unclosed.empty())) {
        summary_.stray.push_back(name_span());
    } else if (operation == endif || operation == repend) {
        summary_.unclosed.pop_back();
    }
}

}  // namespace woodgrain::assembler
