#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/features/animation/checks.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {
namespace {

constexpr std::array<std::pair<std::string_view, Handler::Event>, 4> events{{
    {"change", Handler::Event::change},
    {"step", Handler::Event::step},
    {"loop", Handler::Event::loop},
    {"done", Handler::Event::done},
}};

int sprite_number(const KernelFacts& kernel, const Word& sprite) {
    for (int number = 0; number < kernel.player_count; ++number) {
        if (equals_ignoring_case(sprite.text, fmt::format("player{}", number))) return number;
    }
    throw InputError(sprite.span, fmt::format("the {} kernel has no sprite `{}`", kernel.name, sprite.text),
                     fmt::format("an actor can be on player0 to player{}", kernel.player_count - 1));
}

}  // namespace

std::optional<Handler::Event> event_named(std::string_view name) {
    for (const auto& [word, event] : events) {
        if (equals_ignoring_case(word, name)) return event;
    }
    return std::nullopt;
}

void add_actor(Library& library, const KernelFacts& kernel, const ast::Actor& written) {
    check_is_new(library.actors, written.name, "an actor");
    library.actors.push_back({.name = written.name, .variables = written.variables});
    for (const Word& sprite : written.sprites) {
        const int number = sprite_number(kernel, sprite);
        for (const Actor& owner : library.actors) {
            if (std::find(owner.sprites.begin(), owner.sprites.end(), number) == owner.sprites.end()) continue;
            throw InputError(sprite.span,
                             fmt::format("`{}` already belongs to the actor `{}`", sprite.text, owner.name.text),
                             fmt::format("that is on line {}", owner.name.span.line()));
        }
        library.actors.back().sprites.push_back(number);
    }
}

void add_handler(Library& library, const ast::When& when, SymbolId label) {
    Actor& actor = library.actors[get_named(library.actors, when.actor, "actor")];
    const Handler handler{event_named(when.event.text).value_or(Handler::Event::mark), when.event, when.handler, label};
    if (handler.event == Handler::Event::mark && !library.marks.contains(when.event.text)) {
        std::vector<std::string_view> known(library.marks.begin(), library.marks.end());
        for (const auto& [word, event] : events) known.push_back(word);
        fail_unknown("mark or event", when.event, known);
    }
    for (const Handler& earlier : actor.handlers) {
        if (earlier.event != handler.event ||
            (handler.event == Handler::Event::mark && earlier.name.text != when.event.text))
            continue;
        throw InputError(when.event.span,
                         fmt::format("`{}` already has a `when` for `{}`", actor.name.text, when.event.text),
                         fmt::format("it is on line {}", earlier.name.span.line()));
    }
    const auto is_later = [&](const Handler& other) { return other.event > handler.event; };
    actor.handlers.insert(std::find_if(actor.handlers.begin(), actor.handlers.end(), is_later), handler);
}

}  // namespace woodgrain::compiler::animation
