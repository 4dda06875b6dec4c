#include "compiler/features/animation/imports.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/diagnostics.h"

namespace woodgrain::compiler::animation {
namespace {

// `subject` starts the sentence.
void check_imported_size(const Animation& animation, const std::string& subject, Span where) {
    if (animation.steps.size() > most_steps)
        throw InputError(where, fmt::format("{} takes over {} steps", subject, most_steps));
    if (animation.passes > most_passes)
        throw InputError(where, fmt::format("{} repeats over {} times", subject, most_passes));
}

// Makes a bounce's way back steps of their own.
void unroll_bounce(Animation& animation) {
    const bool is_endless = animation.passes == for_ever;
    std::vector<Step> steps;
    for (int pass = 0; pass < (is_endless ? 2 : animation.passes) && steps.size() <= most_steps; ++pass) {
        for (const Visit visit : visits_of_pass(animation, pass)) steps.push_back(animation.steps[visit.number]);
    }
    if (is_endless) steps.pop_back();  // which is the first again
    animation = {.steps = std::move(steps), .passes = is_endless ? for_ever : 1};
}

// The clock is a byte, so a long frame takes several steps. A bounce would turn within those.
void split_long_steps(Animation& animation) {
    const auto is_long = [](const Step& step) { return step.ticks > most_ticks; };
    if (animation.bounces && (is_long(animation.steps.front()) || is_long(animation.steps.back())))
        unroll_bounce(animation);
    std::vector<Step> steps;
    for (const Step& step : animation.steps) {
        for (int left = step.ticks; left > 0; left -= most_ticks)
            steps.push_back({.picture = step.picture, .ticks = std::min(left, most_ticks)});
    }
    animation.steps = std::move(steps);
}

// The frames that a state shows when it skips some. It walks round a ring, which for a yoyo runs there and back.
// A loop is over when a stride reaches or passes the end that it was heading for.
std::vector<int> strided_frames(const assets::State& state) {
    const auto count = static_cast<int>(state.pictures.size());
    const int ring = state.bounces ? 2 * count - 2 : count;
    const int start = state.reverses ? count - 1 - state.starting_frame : state.starting_frame;
    std::vector<int> frames;
    for (int place = start, loops = 0; frames.size() <= most_steps;) {
        const int ahead = place < count ? place : ring - place;
        frames.push_back(state.reverses ? count - 1 - ahead : ahead);
        if (state.loops && loops >= *state.loops) break;
        const int to_end = (place < count ? count - 1 : ring) - place;
        if (to_end == 0 ? state.bounces && frames.size() > 1 && state.frame_step >= count - 1
                        : state.frame_step >= to_end)
            ++loops;
        place = (place + state.frame_step) % ring;
        if (!state.loops && place == start) break;
    }
    return frames;
}

// Gives the state's frames that become the steps, and sets how they are played.
std::vector<int> route_state(const assets::State& state, Animation& animation) {
    const auto count = static_cast<int>(state.pictures.size());
    if (state.loops == 0) return {state.starting_frame};
    animation.passes = state.loops.value_or(for_ever);
    if (count > 1 && state.frame_step > 1) {
        animation.passes = state.loops ? 1 : for_ever;
        return strided_frames(state);
    }
    animation.reverses = state.reverses;
    animation.bounces = state.bounces;
    animation.skipped_steps = state.reverses ? count - 1 - state.starting_frame : state.starting_frame;
    // The library counts a loop on arriving at the last frame, so starting there is not one.
    if (state.loops && count > 1 && animation.skipped_steps == count - 1) ++animation.passes;
    std::vector<int> frames(static_cast<std::size_t>(count));
    std::iota(frames.begin(), frames.end(), 0);
    return frames;
}

}  // namespace

Animation animation_of_tag(const assets::Tag& tag, int ticks_a_second, const Word& file) {
    Animation animation{.passes = tag.repeats, .bounces = tag.bounces, .reverses = tag.reverses};
    for (const auto& [picture, milliseconds] : tag.frames)
        animation.steps.push_back(
            {.picture = picture, .ticks = std::max((milliseconds * ticks_a_second + 500) / 1000, 1)});
    split_long_steps(animation);
    check_imported_size(animation, fmt::format("in `{}`, the tag `{}`", file.text, tag.name), file.span);
    return animation;
}

Animation animation_of_state(const assets::State& state, const Word& file) {
    const std::string subject = fmt::format("in {}, the state", state.place);
    if (state.ticks > most_ticks)
        throw InputError(file.span, fmt::format("{} has a `tickStep` of over {}", subject, most_ticks));
    Animation animation;
    // A fraction of a tick is carried from each frame to the next.
    const auto start_of = [&](std::size_t step) {
        return static_cast<int>(std::ceil(static_cast<double>(step) * state.ticks));
    };
    for (const int frame : route_state(state, animation)) {
        Step step{.picture = state.pictures[frame],
                  .ticks = start_of(animation.steps.size() + 1) - start_of(animation.steps.size())};
        for (const auto& [mark, pictures] : state.marks) {
            if (pictures.contains(step.picture)) step.marks.insert(imported_name(mark));
        }
        animation.steps.push_back(std::move(step));
        check_imported_size(animation, subject, file.span);
    }
    return animation;
}

void transform_animation(Library& library, Animation& animation, const assets::State& state, Span where) {
    const assets::Transform transform = state.transform;
    if (transform == assets::Transform{}) return;
    const Sheet& original = library.sheets[animation.sheet];
    Sheet copy{.name = original.name, .width = original.width * transform.scale_x, .file = original.file};
    if (transform.flips_x) copy.name.text += "_flipx";
    if (transform.flips_y) copy.name.text += "_flipy";
    if (transform.scale_x * transform.scale_y > 1)
        copy.name.text += fmt::format("_{}x{}", transform.scale_x, transform.scale_y);
    const auto is_too_tall = [&](const Picture& picture) {
        return std::ssize(picture[0].pixels) * transform.scale_y > most_rows;
    };
    if (copy.width > widest_picture || std::ranges::any_of(original.pictures, is_too_tall)) {
        throw InputError(where, fmt::format("in {}, `xScale` and `yScale` make a picture larger than {} by {}",
                                            state.place, widest_picture, most_rows));
    }
    if (copy.width > sprite_width && animation.parts.size() > 1)
        throw InputError(where, fmt::format("in {}, `xScale` makes pictures too wide to have a `part`", state.place));
    for (Part& part : animation.parts) {
        part.dx *= transform.flips_x ? -transform.scale_x : transform.scale_x;
        part.dy *= transform.flips_y ? -transform.scale_y : transform.scale_y;
    }
    copy.origin = {animation.sheet, transform};
    const auto earlier = std::ranges::find(library.sheets, copy.origin, &Sheet::origin);
    animation.sheet = static_cast<std::size_t>(earlier - library.sheets.begin());
    if (earlier != library.sheets.end()) return;
    for (const Picture& picture : original.pictures)
        copy.pictures.push_back(transformed(picture, original.width, transform));
    library.sheets.push_back(std::move(copy));
}

}  // namespace woodgrain::compiler::animation
