#include "compiler/features/saves/saves.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/port_code.h"
#include "compiler/features/saves/cells.h"
#include "compiler/features/saves/record_code.h"
#include "compiler/sema/declaration_checks.h"
#include "compiler/syntax/parse_number.h"
#include "compiler/syntax/parse_saves.h"
#include "compiler/syntax/walk_names.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler::saves {
namespace {

// The kernel calls that block in the middle of its frame, where no other can begin.
void refuse_in_vblank(const Statements& program) {
    bool is_in_vblank = false;
    for (const Statement& statement : program) {
        if (const auto* simple = statement.as<ast::Simple>()) is_in_vblank |= simple->action == ast::Action::vblank;
        is_in_vblank = is_in_vblank && statement.as<ast::Return>() == nullptr && statement.as<ast::Bank>() == nullptr;
        if (!is_in_vblank) continue;
        const auto refuse = [](const Statement& inner) {
            if (inner.as<ast::SaveOrLoad>() == nullptr) return;
            throw InputError(inner.span, "`save` and `load` take whole frames, so they can't be in the `vblank` block",
                             "move this to the main program");
        };
        refuse(statement);
        const auto* choice = statement.as<ast::If>();
        if (choice == nullptr) continue;
        for (const ast::If::Clause& clause : choice->clauses) for_each_statement(clause.body, refuse);
        for (const Statements& body : choice->elses) for_each_statement(body, refuse);
    }
}

}  // namespace

void Saves::check(Analysis& analysis) {
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        if (!first_use_ && statement.as<ast::SaveOrLoad>() != nullptr) first_use_ = statement.span;
        const auto* set = statement.as<ast::Set>();
        if (set != nullptr && to_lower(set->setting.text).starts_with("savekey"))
            analysis.messages.attempt([&] { read_address(*set, analysis.symbols); });
    });
    for_each_name(analysis.syntax, [&](const NameUse& use) {
        if (!first_use_ && owns(use.name)) first_use_ = use.name.span;
    });
    if (setting_ || first_use_) analysis.messages.note_addition();
    refuse_in_vblank(analysis.syntax);
}

void Saves::read_address(const ast::Set& set, const Symbols& symbols) {
    if (setting_) {
        throw InputError(set.setting.span,
                         fmt::format("`savekey` is set already, on {}", line_name(*setting_, set.setting.span)));
    }
    setting_ = set.setting.span;
    if (set.values.size() != 1)
        throw InputError(set.setting.span, "`set savekey` needs one address", "write `set savekey $3000`");
    const Word& word = set.values[0];
    setting_ = word.span;
    Expr address{.kind = Expr::Kind::name, .span = word.span, .text = word.text};
    if (is_letter(word.text[0]) || word.text[0] == '_') {
        address.symbol = symbols.get(word.text, word.span).id;
    } else if (word.text[0] != '-') {
        address = parse_number({Token::Kind::word, word.text, word.span});
    }
    address_ = word.text[0] == '-' ? -1 : constant_number(symbols, address, "an address", 0, 0xFFFFFF);
    if (address_ >= 0 && address_ < chip_size) return;
    address_ = 0;
    throw InputError(word.span, fmt::format("the SaveKey has no address {}", word.text), "it has $0000 to $7FFF");
}

void Saves::allocate(Analysis& analysis) {
    if (!first_use_) return;
    MemoryModel& memory = analysis.memory;
    memory.reserve_temps();
    const int address =
        memory.allocate({.owner = "the SaveKey", .where = *first_use_, .count = 1, .spares_letters = true})[0];
    memory.set_purpose(address, "savekey");
    is_present_ = memory.operand(address);
}

std::optional<bound::Extension> Saves::bind(const Statement& statement, Resolver& resolver) {
    const auto* written = statement.as<ast::SaveOrLoad>();
    if (written == nullptr) return std::nullopt;
    if (!setting_) {
        throw InputError(statement.span, "this needs the game's address on the SaveKey",
                         "add `set savekey $3000` while you try it out");
    }
    Transfer transfer{written->is_save, statement.span};
    for (const Expr& variable : written->variables) {
        const std::vector<Cell> cells = cells_of(variable, resolver);
        transfer.cells.insert(transfer.cells.end(), cells.begin(), cells.end());
    }
    if (transfers_.empty()) bank_ = resolver.bank();
    // Statements that do the same share their code.
    auto same = std::ranges::find_if(transfers_, [&](const Transfer& other) {
        return other.is_save == transfer.is_save && other.cells == transfer.cells;
    });
    if (same == transfers_.end()) same = transfers_.insert(same, std::move(transfer));
    return bound::Extension{[this, number = static_cast<std::size_t>(same - transfers_.begin())](Context& context) {
        write_transfer(context, number);
    }};
}

bool Saves::owns(const Expr& expr) const {
    return expr.kind == Expr::Kind::name && expr.symbol == SymbolId::none && equals_ignoring_case(expr.text, "savekey");
}

Value Saves::value(const Expr& /*expr*/, Resolver& resolver) {
    if (!bank_) bank_ = resolver.bank();
    return Value::load(is_present_);
}

void Saves::warn_of_unsaved(Messages& messages) const {
    const auto is_saved = [&](const Cell& cell) {
        return std::ranges::any_of(transfers_, [&](const Transfer& other) {
            return other.is_save && std::ranges::find(other.cells, cell) != other.cells.end();
        });
    };
    for (const Transfer& transfer : transfers_) {
        if (std::ranges::all_of(transfer.cells, is_saved)) continue;
        messages.warn(Warning::slip, transfer.where, "this loads a variable that no `save` names",
                      "each variable has its own place on the SaveKey");
    }
}

void Saves::start_code(Context& context) {
    if (!bank_) return;
    if (setting_ && !transfers_.empty()) record_.emplace(transfers_, address_, *setting_);
    warn_of_unsaved(context.messages);
    Emitter& out = context.out;
    // The start of the usual driver: lda #8, sta SWCHA, lda #12, sta SWACNT.
    add_controller_mark(context, *bank_, "savekey", {0xA9, 0x08, 0x8D, 0x80, 0x02, 0xA9, 0x0C, 0x8D, 0x81});
    const Bank interrupted = out.bank();
    out.enter_bank(bank_with_room(context.target, *bank_));
    const ir::BlockId probe = write_probe(context, is_present_);
    if (record_) {
        RecordCode code(context, *record_);
        open_ = code.open();
        for (const Transfer& transfer : transfers_) {
            routines_.push_back(code.routine_for(
                transfer, fmt::format("savekey.{}{}", transfer.is_save ? "save" : "load", routines_.size() + 1)));
        }
    }
    out.enter_bank(interrupted);
    out.call(probe);
}

void Saves::write_transfer(Context& context, std::size_t number) const {
    if (number >= routines_.size()) return;  // after a mistake
    const ir::BlockId is_there = context.out.new_block();
    const ir::BlockId done = context.out.new_block();
    context.values.branch(Value::load(is_present_), is_there, done);
    context.out.place(is_there);
    context.out.call(open_);
    context.out.call(routines_[number]);
    context.out.place(done);
}

std::string Saves::report(const RomSizes& /*table_sizes*/) const {
    if (!record_) return {};
    const int first = record_->first_address();
    return fmt::format("SaveKey: {} bytes, from ${:04X} to ${:04X}\n\n", record_->size(), first,
                       first + record_->size() - 1);
}

}  // namespace woodgrain::compiler::saves
