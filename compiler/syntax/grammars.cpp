#include "compiler/syntax/grammars.h"

#include <fmt/core.h>

#include <array>

#include "compiler/syntax/parse_map.h"
#include "compiler/syntax/parse_saves.h"
#include "compiler/syntax/parse_sound.h"
#include "compiler/syntax/parse_text.h"

namespace woodgrain::compiler {

const Grammar* grammar_at(const Cursor& cursor, const Outline& outline) {
    static const std::array grammars{
        map_grammar(),
        saves_grammar(),
        sound_grammar(),
        text_grammar(),
    };
    for (const Grammar& grammar : grammars) {
        if (grammar.starts(cursor, outline)) return &grammar;
    }
    return nullptr;
}

void parse_header_and_block(const std::function<void()>& parse_header, const std::function<void()>& parse_block) {
    try {
        parse_header();
    } catch (const InputError&) {
        parse_block();
        throw;
    }
    parse_block();
}

bool accept_once(Cursor& cursor, std::string_view option, bool is_given) {
    if (!cursor.accept_keyword(option)) return false;
    if (is_given) throw InputError(cursor.last_span(), fmt::format("`{}` is given twice", option));
    return true;
}

}  // namespace woodgrain::compiler
