#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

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

void check_sprites_divide(const Actor& actor, Span where) {
    if (actor.takes_turns() || std::ssize(actor.sprites) % actor.count == 0) return;
    throw InputError(where,
                     fmt::format("the {} actors of `{}` can't share {} sprites equally", actor.count, actor.name.text,
                                 actor.sprites.size()),
                     "give each as many sprites as it has parts, or give fewer sprites than actors to take turns");
}

int checked_scale(const Symbols& symbols, const Expr& written) {
    const int scale =
        constant_number(symbols, written, "`scale`", std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    if (scale == 1 || scale == 2 || scale == 4) return scale;
    throw InputError(written.span, fmt::format("an actor's `scale` must be 1, 2 or 4, not {}", scale));
}

}  // namespace

std::optional<Handler::Event> event_named(std::string_view name) {
    for (const auto& [word, event] : events) {
        if (equals_ignoring_case(word, name)) return event;
    }
    return std::nullopt;
}

void add_actor(Library& library, const CheckedProgram& checked, const ast::Actor& written) {
    check_is_new(library.actors, written.name, "an actor");
    Actor& actor = library.actors.emplace_back(
        Actor{.name = written.name, .is_array = written.count.has_value(), .variables = written.variables});
    if (!written.is_whole) return;
    if (written.count)
        actor.count = constant_number(checked.symbols, *written.count, "the number of actors", 1, most_in_array);
    for (const Word& sprite : written.sprites) {
        const int number = sprite_number(checked.target.kernel->facts, sprite);
        for (const Actor& owner : library.actors) {
            if (std::find(owner.sprites.begin(), owner.sprites.end(), number) == owner.sprites.end()) continue;
            throw InputError(sprite.span,
                             fmt::format("`{}` already belongs to the actor `{}`", sprite.text, owner.name.text),
                             fmt::format("that is on line {}", owner.name.span.line()));
        }
        actor.sprites.push_back(number);
    }
    if (written.count) check_sprites_divide(actor, written.count->span);
    if (written.scale) actor.scale = checked_scale(checked.symbols, *written.scale);
    actor.is_whole = true;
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
