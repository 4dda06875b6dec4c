#include <fmt/core.h>

#include <map>

#include "compiler/assets/imports.h"

namespace woodgrain::compiler::animation {

StatesFile::StatesFile(const Asset& json) : file_(json) {
    const Json& root = file_.root();
    for (const Json& state : root.kind == Json::Kind::object ? std::span(&root, 1) : file_.list(root)) {
        if (file_.text(file_.member(state, "name")) == "default") {
            defaults_ = state;
        } else {
            states_.push_back(state);
        }
    }
}

std::vector<std::string> StatesFile::animation_names() const {
    std::vector<std::string> names;
    names.reserve(states_.size());
    for (const Json& state : states_) names.push_back(imported_name(file_, file_.member(state, "name")));
    return names;
}

const Json* StatesFile::setting(const Json& state, std::string_view key) const {
    const Json* own = state.find(key);
    return own != nullptr ? own : defaults_.find(key);
}

std::vector<Step> StatesFile::steps_of(const Json& state, int picture_count) const {
    const auto number = [&](std::string_view key, int most, int otherwise) {
        const Json* value = setting(state, key);
        return value != nullptr ? file_.whole_number(*value, 1, most) : otherwise;
    };
    const int ticks = number("tickStep", most_ticks, 1);
    const bool has_own_range = state.find("firstFrameIndex") != nullptr || state.find("framesCount") != nullptr;

    std::vector<Step> steps;
    if (const Json* frames = has_own_range ? state.find("frames") : setting(state, "frames")) {
        for (const Json& frame : file_.list(*frames)) {
            steps.push_back({.picture = file_.whole_number(frame, 1, picture_count) - 1, .ticks = ticks});
        }
    } else {
        const int first = number("firstFrameIndex", picture_count, 1) - 1;
        const int count = number("framesCount", picture_count - first, picture_count - first);
        for (int step = 0; step < count; ++step) steps.push_back({.picture = first + step, .ticks = ticks});
    }
    if (steps.empty() || steps.size() > most_steps) {
        file_.fail(state, fmt::format("a state has {} frames, but needs from 1 to {}", steps.size(), most_steps));
    }
    return steps;
}

void StatesFile::add_marks(const Json& state, int picture_count, State& into) const {
    constexpr std::string_view suffix = "Frames";
    std::map<std::string_view, const Json*> lists;
    for (const Json* source : {&defaults_, &state}) {
        for (const Json& member : source->items) {
            const bool is_mark = member.key.ends_with(suffix) && member.key != suffix;
            if (is_mark && member.kind == Json::Kind::array) lists[member.key] = &member;
        }
    }
    for (const auto& [key, list] : lists) {
        const std::string stem(key.substr(0, key.size() - suffix.size()));
        const std::string mark =
            imported_name(file_, {.kind = Json::Kind::string, .text = stem, .offset = list->offset});
        into.marks.insert(mark);
        std::set<int> pictures;
        for (const Json& frame : list->items) pictures.insert(file_.whole_number(frame, 1, picture_count) - 1);
        for (Step& step : into.animation.steps) {
            if (pictures.contains(step.picture)) step.marks.insert(mark);
        }
    }
}

std::vector<StatesFile::State> StatesFile::states(int picture_count) const {
    std::vector<State> states;
    for (const Json& source : states_) {
        const auto is_set = [&](std::string_view key) {
            const Json* value = setting(source, key);
            return value != nullptr && file_.flag(*value);
        };
        State& state = states.emplace_back();
        Animation& animation = state.animation;
        animation.steps = steps_of(source, picture_count);
        animation.reverses = is_set("reverse");
        animation.bounces = is_set("yoyo");
        add_marks(source, picture_count, state);

        if (const Json* next = setting(source, "nextAnimation")) {
            state.next = imported_name(file_, *next);
            state.next_place = file_.place_of(*next);
        }
        const Json* loop = setting(source, "loop");
        if (loop != nullptr && loop->kind != Json::Kind::boolean) {
            animation.passes = file_.whole_number(*loop, 1, most_passes);
        } else {
            animation.passes = (loop != nullptr ? file_.flag(*loop) : !state.next) ? for_ever : 1;
        }
    }
    return states;
}

}  // namespace woodgrain::compiler::animation
