// One function for each kind of statement.
#include "compiler/sema/bind_statements.h"

#include <fmt/core.h>

#include "compiler/sema/bind_blocks.h"
#include "compiler/sema/labels.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

class StatementBinder {
public:
    explicit StatementBinder(Analysis& analysis) : analysis_(analysis), resolver_(analysis) {}

    bound::Statements bind_program() {
        bound::Statements start;
        blocks_.start_program(start);
        return bind(analysis_.syntax, std::move(start));
    }

private:
    using Bound = std::optional<bound::Statement::Content>;

    bound::Statements bind(const Statements& statements, bound::Statements bound = {}) {
        bound.reserve(bound.size() + statements.size());
        for (const Statement& statement : statements) {
            if (analysis_.messages.is_full()) break;
            if (blocks_.bind(statement, bound)) continue;
            analysis_.messages.attempt([&] {
                if (Bound content = bind_one(statement)) bound.push_back({statement.span, std::move(*content)});
            });
            blocks_.follow(statement, bound);
        }
        return bound;
    }

    template <typename Declaration>
    static Bound bind(const Declaration& /*read_already*/) {
        return std::nullopt;
    }

    Bound bind_one(const Statement& statement) {
        statement_ = &statement;
        for (const auto& feature : analysis_.language.features) {
            if (auto extension = feature->bind(statement, resolver_)) return std::move(*extension);
        }
        return std::visit([&](const auto& content) -> Bound { return bind(content); }, statement.content);
    }

    Bound bind(const ast::Assign& assignment) { return bind_assignment(assignment, resolver_); }
    Bound bind(const ast::Step& step) { return bind_step(step, resolver_); }
    Bound bind(const ast::Picture& picture) { return bind_picture(picture, resolver_); }
    Bound bind(const ast::Command& command) { return bind_command(command, resolver_); }
    static Bound bind(const ast::Playfield& playfield) { return bound::Playfield{playfield.rows}; }
    Bound bind(const ast::Jump& jump) { return bound::Jump{destination(jump.to), jump.is_call}; }
    Bound bind(const ast::Assembly& /*assembly*/) { return assembly_block(); }
    Bound bind(const ast::Include& /*include*/) { return assembly_block(); }

    // Of two with one name, which is an error, only the first is kept.
    Bound bind(const ast::Label& label) {
        const Symbol* symbol = analysis_.symbols.find_label(label.name.text);
        return symbol != nullptr && placed_.insert(symbol->id).second ? Bound(bound::Label{symbol->id}) : std::nullopt;
    }

    Bound bind(const ast::Function& function) {
        const Symbol* symbol = analysis_.symbols.find(function.name.text);
        if (symbol == nullptr || symbol->kind != SymbolKind::function) return std::nullopt;
        return placed_.insert(symbol->id).second ? Bound(bound::Function{symbol->id}) : std::nullopt;
    }

    Bound bind(const ast::If& choice) {
        bound::If bound;
        for (const ast::If::Clause& clause : choice.clauses) {
            Value condition;
            analysis_.messages.attempt([&] { condition = resolver_.condition(clause.condition); });
            bound.clauses.push_back({std::move(condition), clause.condition.span, bind(clause.body)});
        }
        for (const Statements& body : choice.elses) bound.elses.push_back(bind(body));
        return bound;
    }

    SymbolId destination(const ast::Destination& to) {
        const Symbol& label = find_label(analysis_, to);
        if (!to.bank && label.bank != resolver_.bank()) {
            const int bank = number_of(label.bank.value_or(Bank{1}));
            analysis_.messages.differs_from_bb(to.label.span,
                                               fmt::format("this goes to `{}` in bank {}", to.label.text, bank),
                                               fmt::format("a jump without `bank{}` stays in its own bank", bank));
        } else if (to.bank && statement_->span == to.label.span && !is_digit(to.label.text[0])) {
            analysis_.messages.differs_from_bb(to.label.span, fmt::format("this goes to `{}`", to.label.text),
                                               "a jump that names a bank does nothing without `goto`");
        }
        return label.id;
    }

    Bound bind(const ast::OnJump& jump) {
        constexpr std::size_t most_choices = 256;
        if (jump.choices.size() > most_choices)
            throw InputError(statement_->span, fmt::format("`on` can choose from at most {} labels", most_choices));
        bound::OnJump bound{.is_call = jump.is_call};
        for (const ast::Destination& choice : jump.choices) bound.labels.push_back(destination(choice));
        bound.selector = resolver_.selector(jump.selector);
        return bound;
    }

    Bound bind(const ast::Return& statement) {
        const ir::ReturnTo to = statement.to == ast::ReturnTo::this_bank    ? ir::ReturnTo::this_bank
                                : statement.to == ast::ReturnTo::other_bank ? ir::ReturnTo::other_bank
                                                                            : ir::ReturnTo::any_bank;
        return bound::Return{statement.value ? std::optional(resolver_.value(*statement.value)) : std::nullopt, to};
    }

    Bound bind(const ast::For& loop) {
        bound::For bound{.counter = resolver_.place(loop.counter),
                         .limit = resolver_.value(loop.limit),
                         .ends_line = loop.ends_line};
        if (formats_of(loop.limit, analysis_.symbols).has_word &&
            !resolver_.whole_number(loop.limit).range.is_within(byte_range)) {
            throw InputError(loop.limit.span,
                             fmt::format("`{}` is a byte, so it may never reach `{}`", loop.counter.span.text(),
                                         loop.limit.span.text()),
                             "count in a `word`");
        }
        if (!bound.counter.is_simple())
            throw InputError(loop.counter.span, "a loop's counter can only have a number or a variable as its index");
        if (loop.step) bound.step = resolver_.value(*loop.step);
        bound.start = resolver_.value(loop.start);
        return bound;
    }

    Bound bind(const ast::Simple& simple) {
        if (simple.action != ast::Action::vblank) return bound::Simple{simple.action};
        if (vblank_.file != nullptr)
            throw InputError(statement_->span,
                             fmt::format("there is already a `vblank`, on {}", line_name(vblank_, statement_->span)));
        vblank_ = statement_->span;
        return bound::Simple{simple.action};
    }

    Bound bind(const ast::Bank& bank) {
        const Bank next{bank.number};
        if (next <= resolver_.bank() || bank.number > std::ssize(analysis_.target.cartridge.banks)) return std::nullopt;
        resolver_.enter_bank(next);
        return bound::StartBank{next};
    }

    Bound bind(const ast::Data& data) {
        const Symbols& symbols = analysis_.symbols;
        bound::Data bound{.table = symbols.get(data.name.text + (data.pointer ? "_begin" : ""), data.name.span).id};
        for (const Expr& entry : data.entries)
            analysis_.messages.attempt([&] { bound.bytes.push_back(symbols.evaluate_byte(entry)); });
        if (!data.pointer) return bound;
        const Operand pointer = symbols.get(data.name.text, statement_->span).operand;
        const Symbol* var = resolver_.var_of(*data.pointer);
        const bool is_too_small =
            var != nullptr && var->type != ast::Type::word && (var->length < 2 || var->type == ast::Type::bit);
        if (is_too_small || pointer.value < 0x80 || pointer.value >= 0xFF)
            throw InputError(data.pointer->span, "an `sdata` needs two variables in a row to keep its place in");
        bound.pointer = pointer;
        return bound;
    }

    Bound assembly_block() {
        const auto found = analysis_.assembly_blocks.find(statement_);
        if (found == analysis_.assembly_blocks.end()) return std::nullopt;
        return bound::InlineAssembly{found->second};
    }

    Bound bind(const ast::AssemblyMacro& call) {
        std::string text = " " + call.name.text;
        for (const Expr& argument : call.arguments) {
            const bool is_address =
                argument.kind == Expr::Kind::name && resolver_.kind_of(argument) != SymbolKind::constant;
            text += fmt::format(" {}{},", is_address ? "" : "#", analysis_.symbols.evaluate(argument).text());
        }
        if (!call.arguments.empty()) text.pop_back();
        return bound::InlineAssembly{assembler::summarise(AssemblyText{{text, statement_->span}})};
    }

    Analysis& analysis_;
    Resolver resolver_;
    BlockBinder blocks_{resolver_};
    const Statement* statement_ = nullptr;
    std::set<SymbolId> placed_;
    Span vblank_;
};

}  // namespace

bound::Statements bind_statements(Analysis& analysis) { return StatementBinder(analysis).bind_program(); }

}  // namespace woodgrain::compiler
