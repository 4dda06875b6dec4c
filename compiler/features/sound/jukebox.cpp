#include "compiler/features/sound/jukebox.h"

#include <fmt/core.h>

#include "compiler/features/sound/commands.h"
#include "compiler/features/sound/declarations.h"
#include "compiler/features/sound/players.h"
#include "compiler/features/sound/report.h"
#include "compiler/sema/resolver.h"
#include "compiler/syntax/sound_ast.h"
#include "support/text.h"

namespace woodgrain::compiler::sound {
namespace {

constexpr std::string_view playing_suffix = ".playing";

// The `theme` of `theme.playing`.
Word owner_in(const Expr& property) {
    Word name = name_of(property);
    name.text.resize(name.text.size() - playing_suffix.size());
    Span& spelt = name.spelling.file != nullptr ? name.spelling : name.span;
    spelt.length = std::min(spelt.length, static_cast<std::uint32_t>(name.text.size()));
    return name;
}

}  // namespace

void Jukebox::check(Analysis& analysis) {
    if (is_solo_) return;
    catalogue_ = check_declarations(analysis);
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        const auto* written = statement.as<ast::SoundCommand>();
        if (written != nullptr && written->is_play) catalogue_.note_play(written->name.text);
    });
    if (!catalogue_.names().empty()) analysis.messages.note_addition();
}

bound::Extension Jukebox::cue(const Word& name, Analysis& analysis) {
    catalogue_.note_play(refer_to(name, analysis).name.text);
    return command(name.text, true);
}

void Jukebox::allocate(Analysis& analysis) {
    if (!analysis.messages.has_errors()) layout_ = lay_out(catalogue_, analysis.target.cartridge, analysis.memory);
}

const Piece& Jukebox::refer_to(const Word& name, Analysis& analysis) const {
    const Piece* piece = catalogue_.find(name.text);
    if (piece == nullptr) {
        throw InputError::unknown_name(name.text, name.span, fmt::format("there is no sound or tune `{}`", name.text),
                                       did_you_mean(nearest_word(name.text, catalogue_.names())));
    }
    analysis.refer(piece->symbol, name, Reference::Use::read);
    return *piece;
}

bound::Extension Jukebox::command(const std::string& name, bool is_play) const {
    return {[this, name, is_play](Context& context) {
        catalogue_.for_each([&](const auto& piece) {
            if (!layout_ || piece.name.text != name || !piece.is_played) return;
            is_play ? play(context, *layout_, piece) : stop(context, *layout_, piece);
        });
    }};
}

std::optional<bound::Extension> Jukebox::bind(const Statement& statement, Resolver& resolver) {
    const auto* written = statement.as<ast::SoundCommand>();
    if (written == nullptr) return std::nullopt;
    return command(refer_to(written->name, resolver.analysis()).name.text, written->is_play);
}

bool Jukebox::owns(const Expr& expr) const {
    return expr.kind == Expr::Kind::name && expr.symbol == SymbolId::none && expr.text.size() > playing_suffix.size() &&
           to_lower(expr.text).ends_with(playing_suffix) && catalogue_.find(owner_in(expr).text) != nullptr;
}

Value Jukebox::value(const Expr& expr, Resolver& resolver) {
    return Value::as_number(condition(expr, resolver).value());
}

std::optional<Value> Jukebox::condition(const Expr& expr, Resolver& resolver) {
    if (!owns(expr)) return std::nullopt;
    const Piece& piece = refer_to(owner_in(expr), resolver.analysis());
    if (!layout_) return Value::load(Operand::external());
    return piece.is_played ? is_playing(layout_->extents.at(&piece)) : Value::constant(0);
}

void Jukebox::start_code(Context& context) {
    if (is_solo_) command(std::string(catalogue_.names().at(0)), true).lower(context);
}

void Jukebox::before_frame(Context& context) {
    if (!layout_ || layout_->extents.empty()) return;
    if (!players_) players_ = write_players(context, *layout_, context.out.bank());
    context.out.call(*players_);
}

std::string Jukebox::report(const RomSizes& /*table_sizes*/) const {
    return layout_ ? describe_costs(catalogue_, *layout_) : "";
}

Readouts Jukebox::readouts() const {
    const Readout never{[](const Peek& /*peek*/) { return 0; }};
    Readouts readouts;
    catalogue_.for_each([&](const Piece& piece) {
        readouts[piece.name.text + std::string(playing_suffix)] =
            layout_ && piece.is_played ? read_playing(layout_->extents.at(&piece)) : never;
    });
    return readouts;
}

}  // namespace woodgrain::compiler::sound
