#include "compiler/features/sound/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/diagnostics.h"

namespace woodgrain::compiler::sound {
namespace {

constexpr std::size_t rows_in_set = 255;
constexpr std::size_t bytes_in_row = 3;
// Where there are banks, tunes stop sharing an album well before it would fill one.
constexpr std::size_t largest_shared_album = 2048;

void lay_out_effects(const std::vector<Effect>& declared, Layout& layout) {
    Layout::Effects& effects = layout.effects;
    std::multimap<int, const Effect*> by_priority;
    for (const Effect& effect : declared) {
        if (!effect.is_played) continue;
        by_priority.emplace(effect.priority, &effect);
        effects.played.push_back(&effect);
    }
    for (const auto& [priority, effect] : by_priority) {
        const std::size_t count = effect->rows.size() + 1;
        if (effects.sets.empty() || effects.sets.back().size() + count > rows_in_set) effects.sets.emplace_back();
        std::vector<Effect::Row>& rows = effects.sets.back();
        layout.extents[effect] = {static_cast<int>(effects.sets.size()) - 1, static_cast<int>(rows.size()) + 1,
                                  static_cast<int>(rows.size() + count), count * bytes_in_row};
        rows.insert(rows.end(), effect->rows.begin(), effect->rows.end());
        rows.push_back({.frames = 0});
    }
}

// False if the album has no room for it.
bool add_to_set(const Tune& tune, std::size_t number, std::size_t most_bytes, Layout& layout) {
    Album& album = layout.music.sets[number].album;
    std::optional<Album> fuller = album.with(tune.performance);
    if (!fuller || fuller->size_in_bytes() > most_bytes) return false;
    layout.extents[&tune] = {static_cast<int>(number), static_cast<int>(album.bars().size()) + 1,
                             static_cast<int>(fuller->bars().size()),
                             fuller->size_in_bytes() - (album.bars().empty() ? 0 : album.size_in_bytes())};
    album = std::move(*fuller);
    return true;
}

void lay_out_tune(const Tune& tune, const Cartridge& cartridge, Layout& layout) {
    Layout::Music& music = layout.music;
    const std::size_t most_shared = cartridge.has_banks() ? largest_shared_album : bank_size;
    for (std::size_t number = 0; number < music.sets.size(); ++number) {
        if (music.sets[number].first->bank == tune.bank && add_to_set(tune, number, most_shared, layout)) return;
    }
    music.sets.push_back({.first = &tune});
    if (add_to_set(tune, music.sets.size() - 1, bank_size, layout)) return;
    throw InputError(tune.name.span, fmt::format("`{}` is too large for one tune", tune.name.text),
                     fmt::format("a tune must fit in a bank, with at most {0} different notes and {0} frames of "
                                 "envelopes; split it in two",
                                 NoteTable::capacity));
}

// Gives each of the places a byte.
void take_ram(const Piece& first, const std::string& kind, const std::map<std::string, Operand*>& places,
              MemoryModel& memory, Layout& layout) {
    const std::vector<int> addresses = memory.allocate({.owner = fmt::format("the {} player", kind),
                                                        .where = first.name.span,
                                                        .count = places.size(),
                                                        .spares_letters = true});
    auto address = addresses.begin();
    for (const auto& [purpose, place] : places) {
        memory.set_purpose(*address, fmt::format("{} ({})", kind, purpose));
        *place = memory.operand(*address++);
    }
    layout.ram_bytes += places.size();
}

}  // namespace

bool Layout::Music::uses(std::size_t voice) const {
    return std::ranges::any_of(sets, [&](const Set& set) { return set.album.uses(voice); });
}

Layout lay_out(const Catalogue& catalogue, const Cartridge& cartridge, MemoryModel& memory) {
    Layout layout;
    Layout::Effects& effects = layout.effects;
    lay_out_effects(catalogue.effects, layout);
    if (!effects.sets.empty()) {
        std::map<std::string, Operand*> places{{"row", &effects.next_row.index}, {"frames left", &effects.frames_left}};
        if (effects.sets.size() > 1) places["tables"] = &effects.next_row.set.emplace();
        take_ram(*effects.played[0], "sound", places, memory, layout);
        for (const Effect* effect : effects.played) layout.extents.at(effect).position = effects.next_row;
    }

    Layout::Music& music = layout.music;
    for (const Tune& tune : catalogue.tunes) {
        if (tune.is_played) lay_out_tune(tune, cartridge, layout);
    }
    if (!music.sets.empty()) {
        std::map<std::string, Operand*> places{{"bar", &music.bar.index}, {"frame", &music.frame}};
        if (music.sets.size() > 1) places["tables"] = &music.bar.set.emplace();
        for (std::size_t voice = 0; voice < voice_count; ++voice) {
            if (music.uses(voice)) places[fmt::format("voice {}", voice)] = &music.notes[voice];
        }
        take_ram(*music.sets[0].first, "music", places, memory, layout);
    }
    for (const Tune& tune : catalogue.tunes) {
        if (tune.is_played) layout.extents.at(&tune).position = music.bar;
    }
    return layout;
}

Value is_playing(const Extent& extent) {
    const Position& position = extent.position;
    Value offset = Value::arithmetic(Operator::subtract, Value::load(position.index), Value::constant(extent.first));
    Value test = Value::comparison(Operator::less, std::move(offset), Value::constant(extent.last - extent.first + 1));
    if (!position.set) return test;
    return Value::logical(Operator::both,
                          Value::comparison(Operator::equal, Value::load(*position.set), Value::constant(extent.set)),
                          std::move(test));
}

Readout read_playing(const Extent& extent) {
    return {[extent](const Peek& peek) {
        const auto byte = [&](const Operand& place) {
            return peek(static_cast<std::uint16_t>(place.value.value_or(0)));
        };
        const auto& [index, set] = extent.position;
        return static_cast<int>(byte(index) >= extent.first && byte(index) <= extent.last &&
                                (!set || byte(*set) == extent.set));
    }};
}

}  // namespace woodgrain::compiler::sound
