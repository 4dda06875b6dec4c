#include "compiler/features/sound/players.h"

#include <fmt/core.h>

#include <functional>

#include "compiler/features/sound/album_player.h"
#include "compiler/features/sound/columns.h"

namespace woodgrain::compiler::sound {

using enum isa::Mnemonic;

namespace {

void write_effects_player(Context& context, const Layout::Effects& effects, std::size_t set) {
    using Row = Effect::Row;
    Emitter& out = context.out;
    const std::vector<Row>& rows = effects.sets[set];
    Columns columns(fmt::format("wg_sound_rows{}", set + 1));
    // An index counts from 1.
    const Operand pitches = columns.add(rows, [](const Row& row) { return row.registers.pitch; }).plus(-1);
    const Operand lengths = columns.add(rows, &Row::frames).plus(-1);
    const Operand tones_and_volumes =
        columns.add(rows, [](const Row& row) { return row.registers.tone << 4 | row.registers.volume; }).plus(-1);
    columns.place(out);

    const ir::BlockId ends = out.new_block();
    const ir::BlockId sets_volume = out.new_block();
    const ir::BlockId done = out.new_block();
    out.emit(ldx, at(effects.next_row.index));
    out.branch(beq, done);
    out.emit(dec, at(effects.frames_left));
    out.branch(bne, done);
    out.emit(lda, at_x(lengths));
    out.branch(beq, ends);
    out.emit(sta, at(effects.frames_left));
    out.emit(inc, at(effects.next_row.index));
    out.emit(lda, at_x(pitches));
    out.emit(sta, at(context.address("AUDF1")));
    out.emit(lda, at_x(tones_and_volumes));
    for (int bit = 0; bit < 4; ++bit) out.emit(lsr);
    out.emit(sta, at(context.address("AUDC1")));
    out.emit(lda, at_x(tones_and_volumes));
    out.emit(and_, immediate(15));
    out.jump(sets_volume);
    out.place(ends);
    out.emit(sta, at(effects.next_row.index));
    out.place(sets_volume);
    out.emit(sta, at(context.address("AUDV1")));
    out.place(done);
}

// A routine in the bank of `piece`, which the report and the profile charge to its declaration. The dot in its name
// keeps that apart from the program's own.
ir::BlockId write_routine(Emitter& out, const std::string& name, const Piece& piece, Bank usual_bank,
                          const std::function<void()>& write) {
    const Bank interrupted = out.bank();
    out.enter_bank(piece.bank.value_or(usual_bank));
    const ir::BlockId routine = out.routine(name, [&] {
        out.set_source(piece.name.span);
        write();
    });
    out.enter_bank(interrupted);
    return routine;
}

// Each set of tables has its own copy of the player, which is faster than reading all of them through pointers.
// Goes on below for set 0.
void branch_to_later_set(Emitter& out, const Position& position, const std::vector<ir::BlockId>& later_players) {
    if (position.set) out.emit(ldx, at(*position.set));
    for (const ir::BlockId player : later_players) {
        out.emit(dex);
        out.branch(beq, player);
    }
}

// `write_set` ends its block.
ir::BlockId write_sets(Emitter& out, const std::string& name, const Position& position,
                       const std::vector<const Piece*>& firsts, Bank usual_bank,
                       const std::function<void(std::size_t)>& write_set) {
    std::vector<ir::BlockId> later_players;
    for (std::size_t set = 1; set < firsts.size(); ++set) {
        later_players.push_back(
            write_routine(out, fmt::format("{}{}", name, set + 1), *firsts[set], usual_bank, [&] { write_set(set); }));
    }
    return write_routine(out, name, *firsts[0], usual_bank, [&] {
        branch_to_later_set(out, position, later_players);
        write_set(0);
    });
}

}  // namespace

// Sounds go first, so that the music has its voice back on the frame on which one ends.
ir::BlockId write_players(Context& context, const Layout& layout, Bank usual_bank) {
    Emitter& out = context.out;
    std::vector<const Piece*> first_tunes;
    for (const Layout::Music::Set& set : layout.music.sets) first_tunes.push_back(set.first);
    const auto write_music = [&] {
        return write_sets(out, "music.player", layout.music.bar, first_tunes, usual_bank,
                          [&](std::size_t set) { write_album_player(context, layout, set); });
    };
    const Layout::Effects& effects = layout.effects;
    if (effects.sets.empty()) return write_music();
    const std::optional<ir::BlockId> music = first_tunes.empty() ? std::nullopt : std::optional(write_music());
    return write_sets(out, "sound.player", effects.next_row,
                      std::vector<const Piece*>(effects.sets.size(), effects.played[0]), usual_bank,
                      [&](std::size_t set) {
                          write_effects_player(context, effects, set);
                          music ? out.jump(*music) : out.leave();
                      });
}

}  // namespace woodgrain::compiler::sound
