#include "compiler/sema/check_statements.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/nonsense.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

struct UnclosedFor {
    const Expr* counter = nullptr;
    Span span;
};

void check_range(const ast::For& loop, Span where, const Analysis& analysis) {
    const Symbol* counter = loop.counter.symbol != SymbolId::none ? &analysis.symbols[loop.counter.symbol] : nullptr;
    const bool counts_bytes =
        counter == nullptr || (counter->kind == SymbolKind::variable && counter->type == ast::Type::byte);
    const auto number_of = [&](const Expr& expr) {
        const auto value = constant_of(expr, analysis.symbols);
        return value && counts_bytes ? std::optional(*value & 0xFF) : value;
    };
    const auto start = number_of(loop.start);
    const auto limit = number_of(loop.limit);
    const auto step = loop.step ? number_of(*loop.step) : 1;
    if (loop.step && step == 0)
        return analysis.messages.error(loop.step->span, "a `step` of 0 never ends the loop", "leave it out for 1");
    if (!start || !limit || !step) return;
    const bool rises = counts_bytes ? *step < 0x80 : *step > 0;
    if (rises ? *start <= *limit : *start >= *limit) return;
    const bool is_negative = counts_bytes && (rises ? loop.start : loop.limit).kind == Expr::Kind::negate;
    analysis.messages.error(where,
                            fmt::format("this `for` counts {}, but starts at {}, past its limit of {}",
                                        rises ? "up" : "down", loop.start.span.text(), loop.limit.span.text()),
                            is_negative ? "a byte holds 0 to 255; count with a `var` that is `signed`"
                            : rises     ? "to count down, give it `step -1`"
                                        : "a step that is negative, or 128 or more, counts down");
}

class LoopChecker {
public:
    explicit LoopChecker(const Analysis& analysis) : analysis_(analysis), messages_(analysis.messages) {}

    void check() {
        for_each_statement(analysis_.syntax, [&](const Statement& statement) {
            if (const auto* loop = statement.as<ast::For>()) open(*loop, statement.span);
            const auto* simple = statement.as<ast::Simple>();
            if (simple != nullptr && simple->action == ast::Action::next) close(simple->counter, statement.span);
        });
        for (const UnclosedFor& loop : open_) {
            messages_.error(loop.span, fmt::format("`for {}` has no `next`", loop.counter->span.text()),
                            "put `next` after the last statement to repeat");
        }
    }

private:
    void open(const ast::For& loop, Span where) {
        check_range(loop, where, analysis_);
        for (const UnclosedFor& outer : open_) {
            if (!is_same_variable(outer.counter->text, loop.counter.text)) continue;
            messages_.error(
                loop.counter.span,
                fmt::format("`{}` is counting the loop on line {} too", loop.counter.text, outer.span.line()),
                "count this one with another variable, or close that one with `next` first");
            break;
        }
        open_.push_back({&loop.counter, where});
    }

    void close(const Word& counter, Span where) {
        if (open_.empty()) return messages_.error(where, "this `next` has no `for` above it");
        const Expr& innermost = *open_.back().counter;
        open_.pop_back();
        if (counter.text.empty() || innermost.kind != Expr::Kind::name ||
            is_same_variable(counter.text, innermost.text))
            return;
        const auto is_named = [&](const UnclosedFor& outer) {
            return is_same_variable(counter.text, outer.counter->text);
        };
        if (const auto outer = std::ranges::find_if(open_, is_named); outer != open_.end()) {
            messages_.error(counter.span,
                            fmt::format("`next {}` can't close its loop while `for {}` is open inside it", counter.text,
                                        innermost.text),
                            fmt::format("put `next {}` first", innermost.text));
            outer->counter = &innermost;  // so that the other `next` is not blamed too
            return;
        }
        messages_.warn(
            Warning::odd_loop, counter.span,
            fmt::format("this closes `for {}`, the nearest loop, whichever variable it names", innermost.text));
    }

    bool is_same_variable(const std::string& first, const std::string& second) const {
        const Symbol* a = analysis_.symbols.find(first);
        const Symbol* b = analysis_.symbols.find(second);
        // A `var` has no address yet.
        return a != nullptr && b != nullptr && (a->is_var || b->is_var ? a == b : a->operand == b->operand);
    }

    const Analysis& analysis_;
    Messages& messages_;
    std::vector<UnclosedFor> open_;
};

WordSet macros_in(const std::vector<AssemblyFile>& files) {
    WordSet names;
    for (const AssemblyFile& file : files) {
        for (const assembler::Definition& definition : file.definitions) {
            if (definition.kind == assembler::Definition::Kind::macro) names.insert(to_lower(definition.name));
        }
    }
    return names;
}

}  // namespace

void check_loops(const Analysis& analysis) { LoopChecker(analysis).check(); }

void check_macro_calls(const Analysis& analysis) {
    Messages& messages = analysis.messages;
    std::optional<WordSet> stock_macros;
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        const auto* call = statement.as<ast::AssemblyMacro>();
        if (call == nullptr || messages.is_full()) return;
        const std::string name = to_lower(call->name.text);
        if (analysis.assembly_macros.contains(name)) return;
        if (!stock_macros) stock_macros = macros_in(analysis.runtime.headers);
        if (stock_macros->contains(name)) return;
        std::vector<std::string_view> names;
        for (const Symbol& symbol : analysis.symbols.all()) {
            if (symbol.kind == SymbolKind::macro) names.emplace_back(symbol.name);
        }
        names.insert(names.end(), analysis.assembly_macros.begin(), analysis.assembly_macros.end());
        const bool is_label = analysis.symbols.find_label(call->name.text) != nullptr;
        messages.add(InputError::unknown_name(
                         call->name.text, call->name.span, fmt::format("there is no macro `{}`", call->name.text),
                         is_label ? "call a label with `gosub`" : did_you_mean(nearest_word(name, names)))
                         .diagnostic());
    });
}

}  // namespace woodgrain::compiler
