#include "compiler/features/animation/mentions.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/animation/checks.h"
#include "compiler/sema/unknown_names.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {

std::optional<PropertyName> split_property(const Library& library, const Expr& name) {
    const bool is_member = name.kind == Expr::Kind::member;
    const std::size_t dot = name.kind == Expr::Kind::name || is_member ? name.text.find('.') : std::string::npos;
    if (dot == std::string::npos) return std::nullopt;
    const auto actor = find_named(library.actors, std::string_view(name.text).substr(0, dot));
    if (!actor) return std::nullopt;
    const std::string property = name.text.substr(dot + 1);
    if (library.marks.contains(property)) return PropertyName{*actor, property, true};
    // An actor may share its name with a sheet.
    if (!is_member && !is_reserved_property(property) && library.names.find(name.text)) return std::nullopt;
    return PropertyName{*actor, is_property(property) ? to_lower(property) : property};
}

std::optional<ActorMention> as_actor(const Expr& expr) {
    const bool has_index = expr.kind == Expr::Kind::index;
    const Expr& name = has_index ? expr.operands[0] : expr;
    if (name.kind != Expr::Kind::name) return std::nullopt;
    return ActorMention{{name.text, name.span, name.spelling}, has_index ? &expr.operands[1] : nullptr};
}

bool is_contact_test(const Library& library, const Expr& expr) {
    const auto is_actor = [&](const Expr& argument) {
        const std::optional<ActorMention> mention = as_actor(argument);
        return mention && find_named(library.actors, mention->name.text);
    };
    return expr.kind == Expr::Kind::call && is_one_of(to_lower(expr.text), {"touches", "hits"}) &&
           std::ranges::any_of(expr.operands, is_actor);
}

int held_picture(const Symbols& symbols, const Expr& hold) {
    return constant_number(symbols, hold, "the picture after `hold`", 0, most_pictures - 1);
}

std::optional<std::size_t> fixed_animation(const CheckedProgram& checked, const Library& library, const Expr& expr) {
    std::optional<int> number;
    if (expr.kind == Expr::Kind::number) number = expr.value;
    if (expr.kind == Expr::Kind::name && !expr.is_bracketed) library.names.refuse_ambiguous({expr.text, expr.span});
    if (expr.kind == Expr::Kind::name && split_property(library, expr) && library.names.find(expr.text)) {
        throw InputError(expr.span, fmt::format("`{}` is both an animation and a property of the actor", expr.text),
                         "give the sheet and the actor different names");
    }
    if (expr.kind == Expr::Kind::name && !split_property(library, expr)) {
        if (expr.symbol == SymbolId::none && !library.names.find(expr.text) &&
            find_object(expr.text, checked.symbols) != nullptr) {
            throw InputError::unknown_name(expr.text, expr.span, fmt::format("`{}` is not an animation", expr.text),
                                           "an actor plays an `animation`; a sound needs no actor, as in `play NAME`");
        }
        if (expr.symbol == SymbolId::none) return library.names.get({expr.text, expr.span});
        const Symbol& symbol = checked.symbols[expr.symbol];
        if (symbol.kind == SymbolKind::constant) number = symbol.operand.value;
    }
    if (number && (*number < 0 || *number >= std::ssize(library.animations))) {
        throw InputError(
            expr.span, fmt::format("there is no animation number {}", *number),
            fmt::format("the program has {}, counted from 0", counted(library.animations.size(), "animation")));
    }
    return number;
}

}  // namespace woodgrain::compiler::animation
