#include "compiler/syntax/parse_sound.h"

#include <fmt/core.h>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/parse_note.h"
#include "compiler/syntax/sound_ast.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// `play` and `stop` are animation's words too, and the name after them tells whose they are.
bool starts_sound_command(const Cursor& cursor, const Outline& outline) {
    const std::string& name = cursor.peek(1).text;
    const bool is_play = cursor.peek().is_keyword("play");
    if ((!is_play && !cursor.peek().is_keyword("stop")) || outline.has_statement("actor", name)) return false;
    if (outline.has_statement("sound", name) || outline.has_statement("music", name)) return true;
    // The name is mistaken, so this only chooses the better message.
    if (outline.has_statement("animation", name)) return false;
    return cursor.ends_statement(2) && (is_play || !outline.has_statement("actor")) &&
           (outline.has_statement("sound") || outline.has_statement("music"));
}

// In `sound x = 1` and `sound player0:`, `sound` is a label.
bool starts_sound_statement(const Cursor& cursor, const Outline& outline) {
    const Token& first = cursor.peek();
    const Token& name = cursor.peek(1);
    if (!name.is_word() || cursor.ends_statement(1) || is_digit(name.text[0])) return false;
    if (!first.is_keyword("sound") && !first.is_keyword("instrument") && !first.is_keyword("music"))
        return starts_sound_command(cursor, outline);
    return cursor.peek(2).is(":") ? !is_block_word(name.text) : cursor.peek(2).kind != Token::Kind::symbol;
}

Word parse_playable_name(Cursor& cursor, const Outline& outline, std::string_view what) {
    Word name = cursor.expect_name(what);
    if (!outline.has_statement("actor", name.text)) return name;
    throw InputError(name.span, fmt::format("there is already an actor `{}`", name.text),
                     "`play` and `stop` could not tell them apart");
}

// row = tone "," pitch "," volume ["for" frames]
ast::Sound::Row parse_sound_row(Cursor& cursor) {
    const auto after_comma = [&] {
        if (!cursor.accept(",")) cursor.fail_expecting("`,`", "a row is AUDC, AUDF and AUDV, as in `4, 20, 8 for 3`");
        return parse_constant(cursor);
    };
    ast::Sound::Row row{parse_constant(cursor), after_comma(), after_comma()};
    if (cursor.accept_keyword("for")) row.frames = parse_constant(cursor);
    if (cursor.peek().is(",")) cursor.fail_expecting("the end of the line", "a row's length is written `for 3`");
    return row;
}

// "sound" name ["priority" number] {row} "end"
ast::Extension parse_sound(Cursor& cursor, const Outline& outline, const BlockReader& read_block) {
    auto sound = std::make_unique<ast::Sound>();
    const Word header{"sound " + cursor.peek().text, cursor.peek().span};
    parse_header_and_block(
        [&] {
            sound->name = parse_playable_name(cursor, outline, "a sound's name");
            if (cursor.accept_keyword("priority")) sound->priority = parse_constant(cursor);
            if (!cursor.ends_statement()) cursor.fail_expecting("`priority` or the end of the line");
        },
        [&] {
            sound->is_whole = read_block(header, [&](Cursor& row) { sound->rows.push_back(parse_sound_row(row)); });
        });
    return {std::move(sound)};
}

// "instrument" name "tone" number "volume" number {[","] number}, with the options in either order
ast::Extension parse_instrument(Cursor& cursor) {
    auto instrument = std::make_unique<ast::Instrument>();
    instrument->name = cursor.expect_name("an instrument's name");
    while (!instrument->tone || instrument->volumes.empty()) {
        if (accept_once(cursor, "tone", instrument->tone.has_value())) {
            instrument->tone = parse_constant(cursor);
        } else if (accept_once(cursor, "volume", !instrument->volumes.empty())) {
            do {
                instrument->volumes.push_back(parse_argument(cursor));
            } while (cursor.accept(",") || (!cursor.ends_statement() && !cursor.peek().is_keyword("tone")));
        } else {
            cursor.fail_expecting(instrument->tone ? "`volume`" : "`tone`",
                                  "write `instrument NAME tone 4 volume 12 9 6`");
        }
    }
    return {std::move(instrument)};
}

// line = ["voice" number instrument] {note | "," | "|"}
void parse_music_line(Cursor& cursor, ast::Music& music) {
    if (cursor.accept_keyword("voice")) {
        // It stands even if the rest is wrong, or each line of notes below would be a mistake too.
        ast::Music::Passage& passage = music.passages.emplace_back();
        passage.voice = parse_argument(cursor);
        cursor.accept(",");
        passage.instrument = cursor.expect_name("an instrument's name");
    }
    while (!cursor.ends_statement() || (cursor.peek().is(":") && !cursor.ends_statement(1))) {
        if (cursor.accept(",") || cursor.accept("|") || cursor.accept("||")) continue;
        ast::Music::Note note = parse_note(cursor);
        if (music.passages.empty()) {
            music.passages.emplace_back();
            throw InputError(note.name.span, "these notes have no voice", "put `voice 0 INSTRUMENT` above them");
        }
        music.passages.back().notes.push_back(std::move(note));
    }
}

void parse_music_options(Cursor& cursor, ast::Music& music) {
    while (!cursor.ends_statement()) {
        if (accept_once(cursor, "loop", music.loops)) {
            music.loops = true;
        } else if (music.file) {
            cursor.fail_expecting("`loop` or the end of the line", "a TIATracker song has its own tempo");
        } else if (accept_once(cursor, "tempo", music.tempo.has_value())) {
            music.tempo = parse_constant(cursor);
        } else {
            cursor.fail_expecting("`tempo`, `loop` or the end of the line");
        }
    }
}

// "music" name (file ["loop"] | ["tempo" number] ["loop"] {line} "end")
ast::Extension parse_music(Cursor& cursor, const Outline& outline, const BlockReader& read_block) {
    auto music = std::make_unique<ast::Music>();
    const Word header{"music " + cursor.peek().text, cursor.peek().span};
    if (const Token& file = cursor.peek(1); file.kind == Token::Kind::string) music->file = {file.text, file.span};
    parse_header_and_block(
        [&] {
            music->name = parse_playable_name(cursor, outline, "a tune's name");
            if (music->file && music->file->text.empty()) cursor.fail_expecting("a file's name in quotes");
            if (music->file) cursor.take();
            parse_music_options(cursor, *music);
        },
        [&] {
            if (!music->file)
                music->is_whole = read_block(header, [&](Cursor& line) { parse_music_line(line, *music); });
        });
    return {std::move(music)};
}

ast::Extension parse_sound_statement(Cursor& cursor, const Outline& outline, const BlockReader& read_block) {
    const Token first = cursor.take();
    if (first.is_keyword("sound")) return parse_sound(cursor, outline, read_block);
    if (first.is_keyword("instrument")) return parse_instrument(cursor);
    if (first.is_keyword("music")) return parse_music(cursor, outline, read_block);
    auto command = std::make_unique<ast::SoundCommand>();
    command->is_play = first.is_keyword("play");
    command->name = cursor.expect_name("a sound's or a tune's name");
    return {std::move(command)};
}

}  // namespace

Grammar sound_grammar() { return {starts_sound_statement, parse_sound_statement}; }

}  // namespace woodgrain::compiler
