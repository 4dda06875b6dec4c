#include "compiler/features/sound/album_player.h"

#include <fmt/core.h>

#include "compiler/features/sound/columns.h"

namespace woodgrain::compiler::sound {

using enum isa::Mnemonic;

namespace {

Operand voice_register(const Context& context, std::string_view name, std::size_t voice) {
    return context.address(fmt::format("{}{}", name, voice));
}

// Runs the rest of the block only while no sound has the voice.
void skip_if_taken(Emitter& out, const Layout& layout, std::size_t voice, ir::BlockId skip) {
    if (voice != effects_voice || layout.effects.sets.empty()) return;
    out.emit(ldy, at(layout.effects.next_row.index));
    out.branch(bne, skip);
}

class AlbumPlayer {
public:
    AlbumPlayer(Context& context, const Layout& layout, std::size_t set)
        : context_(context), out_(context.out), layout_(layout), music_(layout.music), album_(music_.sets[set].album) {
        for (std::size_t voice = 0; voice < voice_count; ++voice) {
            if (album_.uses(voice)) voices_.push_back(voice);
        }
        add_tables(set);
    }

    void write() {
        const ir::BlockId in_bar = out_.new_block();
        const ir::BlockId ends = out_.new_block();
        const ir::BlockId done = out_.new_block();
        out_.emit(ldx, at(music_.bar.index));
        out_.branch(beq, done);
        out_.emit(inc, at(music_.frame));
        out_.emit(lda, at(music_.frame));
        out_.emit(cmp, at_x(bar_lengths_));
        out_.branch(bne, in_bar);
        start_next_bar(ends);

        out_.place(in_bar);
        for (const std::size_t voice : voices_) play_voice(voice);
        out_.place(done);
        out_.leave();

        out_.place(ends);
        for (const std::size_t voice : voices_) end_voice(voice);
        out_.leave();
    }

private:
    void add_tables(std::size_t set) {
        using Note = NoteTable::Note;
        const NoteTable& table = album_.note_table();
        Columns columns(fmt::format("wg_music_notes{}", set + 1));
        album_.is_short() ? add_short_patterns(columns) : add_long_patterns(columns);
        bar_lengths_ = add_bar_column(columns, &Album::Bar::frames);
        next_bars_ = add_bar_column(columns, &Album::Bar::next);
        note_pitches_ = columns.add(table.notes(), &Note::pitch);
        first_frames_ = columns.add(table.notes(), &Note::first_frame);
        last_ages_ = columns.add(table.notes(), &Note::last_age);
        tones_ = columns.add(table.frames(), &Registers::tone);
        volumes_ = columns.add(table.frames(), &Registers::volume);
        if (table.bends_pitch()) bends_ = columns.add(table.frames(), &Registers::pitch);
        columns.place(out_);
    }

    // Bars count from 1.
    template <typename Byte>
    Operand add_bar_column(Columns& columns, const Byte& byte_of) const {
        return columns.add(album_.bars(), byte_of).plus(-1);
    }

    void add_short_patterns(Columns& columns) {
        std::array<std::vector<std::uint8_t>, 2> times_and_notes;
        for (std::size_t i = 0; i < album_.pattern_bytes().size(); ++i)
            times_and_notes[i % 2].push_back(album_.pattern_bytes()[i]);
        note_times_ = columns.add(times_and_notes[0], std::identity());
        note_numbers_ = columns.add(times_and_notes[1], std::identity());
        for (const std::size_t voice : voices_)
            first_places_[voice] =
                add_bar_column(columns, [&](const Album::Bar& bar) { return album_.first_place(bar, voice); });
    }

    void add_long_patterns(Columns& columns) {
        const Operand patterns = columns.add(album_.pattern_bytes(), std::identity());
        for (const std::size_t voice : voices_) {
            const auto address = [&](const Album::Bar& bar) {
                return bar.patterns[voice] ? patterns.plus(static_cast<int>(*bar.patterns[voice])) : Operand::number(0);
            };
            pattern_lows_[voice] =
                add_bar_column(columns, [&](const Album::Bar& bar) { return address(bar).low_byte(); });
            pattern_highs_[voice] =
                add_bar_column(columns, [&](const Album::Bar& bar) { return address(bar).high_byte(); });
        }
    }

    // X is the bar that has ended, and stays so on the way to `ends`.
    void start_next_bar(ir::BlockId ends) {
        out_.emit(lda, at_x(next_bars_));
        out_.emit(sta, at(music_.bar.index));
        out_.branch(beq, ends);
        out_.emit(tax);
        out_.emit(lda, immediate(0));
        out_.emit(sta, at(music_.frame));
        for (const std::size_t voice : voices_) {
            if (album_.is_short()) out_.emit(lda, at_x(first_places_[voice]));
            out_.emit(sta, at(music_.notes[voice]));
        }
    }

    // X is the tune's last bar. A voice that the tune left alone may be sounding for the program.
    void end_voice(std::size_t voice) {
        const ir::BlockId done = out_.new_block();
        if (!album_.always_uses(voice)) {
            out_.emit(lda, at_x(album_.is_short() ? first_places_[voice] : pattern_highs_[voice]));
            if (album_.is_short()) out_.emit(cmp, immediate(Album::no_note));
            out_.branch(beq, done);
        }
        silence_voice(context_, layout_, voice);
        out_.place(done);
    }

    void play_voice(std::size_t voice) {
        const ir::BlockId done = out_.new_block();
        album_.is_short() ? follow_short_pattern(voice, done) : follow_long_pattern(voice, done);
        skip_if_taken(out_, layout_, voice, done);
        write_registers(voice);
        out_.place(done);
    }

    // These two leave the voice's note in X and its age in A, and move on to the next note on this one's last frame.
    // A pattern has the frame before a note's first, so they subtract it with the carry clear, which takes one more.
    void follow_short_pattern(std::size_t voice, ir::BlockId if_unused) {
        const ir::BlockId goes_on = out_.new_block();
        out_.emit(ldy, at(music_.notes[voice]));
        if (!album_.always_uses(voice)) {
            out_.emit(cpy, immediate(Album::no_note));
            out_.branch(beq, if_unused);
        }
        out_.emit(ldx, at_y(note_numbers_));
        out_.emit(lda, at(music_.frame));
        out_.emit(cmp, at_y(note_times_.plus(1)));
        out_.branch(bcc, goes_on);
        out_.emit(inc, at(music_.notes[voice]));
        out_.emit(clc);
        out_.place(goes_on);
        out_.emit(sbc, at_y(note_times_));
    }

    void follow_long_pattern(std::size_t voice, ir::BlockId if_unused) {
        const Operand pointer = context_.address("temp1");  // the kernel is about to overwrite the temps anyway
        if (voice != voices_.front()) out_.emit(ldx, at(music_.bar.index));
        out_.emit(lda, at_x(pattern_highs_[voice]));
        if (!album_.always_uses(voice)) out_.branch(beq, if_unused);
        out_.emit(sta, at(pointer.plus(1)));
        out_.emit(lda, at_x(pattern_lows_[voice]));
        out_.emit(sta, at(pointer));
        const Argument in_pattern{isa::Mode::indirect_y, pointer};

        const ir::BlockId goes_on = out_.new_block();
        out_.emit(ldy, at(music_.notes[voice]));
        out_.emit(iny);
        out_.emit(lda, in_pattern);
        out_.emit(tax);
        out_.emit(iny);
        out_.emit(lda, at(music_.frame));
        out_.emit(cmp, in_pattern);
        out_.branch(bcc, goes_on);
        out_.emit(sty, at(music_.notes[voice]));
        out_.emit(clc);
        out_.place(goes_on);
        out_.emit(dey);
        out_.emit(dey);
        out_.emit(sbc, in_pattern);
    }

    // X is the note, and A its age.
    void write_registers(std::size_t voice) {
        const ir::BlockId is_young = out_.new_block();
        out_.emit(cmp, at_x(last_ages_));
        out_.branch(bcc, is_young);
        out_.emit(lda, at_x(last_ages_));
        out_.emit(clc);
        out_.place(is_young);
        out_.emit(adc, at_x(first_frames_));
        out_.emit(tay);
        out_.emit(lda, at_y(tones_));
        out_.emit(sta, at(voice_register(context_, "AUDC", voice)));
        out_.emit(lda, at_x(note_pitches_));
        if (bends_) {
            out_.emit(adc, at_y(*bends_));  // the sum above fits a byte, so the carry is clear
            out_.emit(and_, immediate(pitch_count - 1));
        }
        out_.emit(sta, at(voice_register(context_, "AUDF", voice)));
        out_.emit(lda, at_y(volumes_));
        out_.emit(sta, at(voice_register(context_, "AUDV", voice)));
    }

    Context& context_;
    Emitter& out_;
    const Layout& layout_;
    const Layout::Music& music_;
    const Album& album_;
    std::vector<std::size_t> voices_;
    Operand bar_lengths_;
    Operand next_bars_;
    // Of a short album.
    std::array<Operand, voice_count> first_places_;
    Operand note_times_;
    Operand note_numbers_;
    // Of a long one.
    std::array<Operand, voice_count> pattern_lows_;
    std::array<Operand, voice_count> pattern_highs_;
    // The note table.
    Operand note_pitches_;
    Operand first_frames_;
    Operand last_ages_;
    Operand tones_;
    Operand volumes_;
    std::optional<Operand> bends_;
};

}  // namespace

void write_album_player(Context& context, const Layout& layout, std::size_t set) {
    AlbumPlayer(context, layout, set).write();
}

void silence_voice(Context& context, const Layout& layout, std::size_t voice) {
    const ir::BlockId done = context.out.new_block();
    skip_if_taken(context.out, layout, voice, done);
    context.out.emit(lda, immediate(0));
    context.out.emit(sta, at(voice_register(context, "AUDV", voice)));
    context.out.place(done);
}

}  // namespace woodgrain::compiler::sound
