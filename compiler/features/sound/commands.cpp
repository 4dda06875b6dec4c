#include "compiler/features/sound/commands.h"

#include <algorithm>
#include <functional>

#include "compiler/features/sound/album_player.h"

namespace woodgrain::compiler::sound {
namespace {

void store(Context& context, const Operand& place, int number) {
    context.values.assign(Value::load(place), Value::constant(number));
}

void move_to(Context& context, const Extent& extent) {
    store(context, extent.position.index, extent.first);
    if (extent.position.set) store(context, *extent.position.set, extent.set);
}

void write_if(Context& context, const Value& condition, const std::function<void()>& write_body) {
    const ir::BlockId body = context.out.new_block();
    const ir::BlockId done = context.out.new_block();
    context.values.branch(condition, body, done);
    context.out.place(body);
    write_body();
    context.out.place(done);
}

// Whether no sound of a higher priority is playing. Nothing if there is none.
std::optional<Value> may_replace(const Layout& layout, int priority) {
    std::optional<std::pair<int, int>> first_higher;
    for (const Effect* effect : layout.effects.played) {
        const Extent& extent = layout.extents.at(effect);
        const std::pair start(extent.set, extent.first);
        if (effect->priority > priority) first_higher = std::min(first_higher.value_or(start), start);
    }
    if (!first_higher) return std::nullopt;
    const auto compare = [](const Operand& place, Operator op, int number) {
        return Value::comparison(op, Value::load(place), Value::constant(number));
    };
    const auto& [row, set] = layout.effects.next_row;
    Value is_below = compare(row, Operator::less, first_higher->second);
    if (!set) return is_below;
    Value is_idle_or_in_earlier_set = Value::logical(Operator::either, compare(row, Operator::equal, 0),
                                                     compare(*set, Operator::less, first_higher->first));
    return Value::logical(
        Operator::either, std::move(is_idle_or_in_earlier_set),
        Value::logical(Operator::both, compare(*set, Operator::equal, first_higher->first), std::move(is_below)));
}

}  // namespace

void play(Context& context, const Layout& layout, const Effect& effect) {
    const auto start = [&] {
        move_to(context, layout.extents.at(&effect));
        store(context, layout.effects.frames_left, 1);
    };
    const std::optional<Value> is_allowed = may_replace(layout, effect.priority);
    is_allowed ? write_if(context, *is_allowed, start) : start();
}

void play(Context& context, const Layout& layout, const Tune& tune) {
    const Layout::Music& music = layout.music;
    const Extent& extent = layout.extents.at(&tune);
    const Album& album = music.sets[static_cast<std::size_t>(extent.set)].album;
    const Album::Bar& first_bar = album.bars()[static_cast<std::size_t>(extent.first - 1)];
    for (std::size_t voice = 0; voice < voice_count; ++voice) {
        if (album.uses(voice)) store(context, music.notes[voice], album.first_place(first_bar, voice));
        // The tune that it replaces may be in mid-note on a voice that this one leaves alone.
        if (music.uses(voice) && !tune.performance.uses(voice))
            write_if(context, Value::load(music.bar.index), [&] { silence_voice(context, layout, voice); });
    }
    move_to(context, extent);
    store(context, music.frame, Album::before_first_frame);
}

void stop(Context& context, const Layout& layout, const Effect& effect) {
    write_if(context, is_playing(layout.extents.at(&effect)), [&] {
        store(context, layout.effects.next_row.index, 0);
        store(context, context.address("AUDV1"), 0);
    });
}

void stop(Context& context, const Layout& layout, const Tune& tune) {
    write_if(context, is_playing(layout.extents.at(&tune)), [&] {
        store(context, layout.music.bar.index, 0);
        for (std::size_t voice = 0; voice < voice_count; ++voice) {
            if (tune.performance.uses(voice)) silence_voice(context, layout, voice);
        }
    });
}

}  // namespace woodgrain::compiler::sound
