// The checks of sheets and actors, and what they share with those of animations. Mistakes are thrown as InputError.
#pragma once

#include "compiler/features/animation/declarations.h"
#include "compiler/sema/declaration_checks.h"

namespace woodgrain::compiler::animation {

template <typename Named>
void check_is_new(const std::vector<Named>& items, const Word& name, std::string_view kind) {
    if (const auto earlier = find_named(items, name.text)) fail_repeated(kind, name, items[*earlier].name);
}

// `frames` are those of its Aseprite file, if it has one.
Sheet make_sheet(const CheckedProgram& checked, const FileReader& read_file, const ast::Sheet& written,
                 std::vector<assets::Image> frames);

std::optional<Handler::Event> event_named(std::string_view name);
void add_actor(Library& library, const CheckedProgram& checked, const ast::Actor& written);
void add_handler(Library& library, const ast::When& when, SymbolId label);

}  // namespace woodgrain::compiler::animation
