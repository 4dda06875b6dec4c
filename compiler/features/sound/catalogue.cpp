#include "compiler/features/sound/catalogue.h"

#include <algorithm>
#include <iterator>

namespace woodgrain::compiler::sound {

const Piece* Catalogue::find(std::string_view name) const {
    const Piece* found = nullptr;
    for_each([&](const Piece& piece) {
        if (piece.name.text == name) found = &piece;
    });
    return found;
}

std::vector<std::string_view> Catalogue::names() const {
    std::vector<std::string_view> names;
    for_each([&](const Piece& piece) { names.emplace_back(piece.name.text); });
    return names;
}

void Catalogue::note_play(std::string_view name) {
    for (Effect& effect : effects) effect.is_played = effect.is_played || effect.name.text == name;
    for (Tune& tune : tunes) tune.is_played = tune.is_played || tune.name.text == name;
}

Catalogue Catalogue::only(std::string_view name) const {
    const auto has_name = [&](const Piece& piece) { return piece.name.text == name; };
    Catalogue solo;
    std::ranges::copy_if(effects, std::back_inserter(solo.effects), has_name);
    std::ranges::copy_if(tunes, std::back_inserter(solo.tunes), has_name);
    for (Effect& effect : solo.effects) effect.bank.reset();
    for (Tune& tune : solo.tunes) tune.bank.reset();
    solo.note_play(name);
    return solo;
}

}  // namespace woodgrain::compiler::sound
