#include "compiler/assets/states_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace woodgrain::compiler::assets {
namespace {

constexpr int largest_setting = 65535;
constexpr int largest_scale = 16;
constexpr std::size_t most_states = 1024;

void add_mark(const JsonValue& member, int picture_count, State& state) {
    constexpr std::string_view suffix = "Frames";
    const std::string& key = member.key();
    if (!key.ends_with(suffix) || key == suffix || !member.is_list()) return;
    std::set<int> pictures;
    for (const JsonValue& frame : member.list()) pictures.insert(frame.whole_number(1, picture_count) - 1);
    state.marks[key.substr(0, key.size() - suffix.size())] = std::move(pictures);
}

}  // namespace

StatesFile::StatesFile(const Asset& json) {
    const JsonValue root = JsonValue::parse(json, JsonValue::RepeatedKeys::last_wins);
    const std::vector<JsonValue> all = root.is_object() ? std::vector{root} : root.list();
    if (all.size() > most_states) json.fail(fmt::format("has over {} states", most_states));
    for (const JsonValue& state : all) {
        const std::string name = state.member("name").text();
        if (name == "default") {
            for (const JsonValue& member : state.members()) defaults_.insert_or_assign(member.key(), member);
            continue;
        }
        states_.push_back(state);
        if (std::ranges::count(names_, name) == 0) names_.push_back(name);
    }
}

std::optional<JsonValue> StatesFile::default_for(const std::string& key) const {
    const auto found = defaults_.find(key);
    return found != defaults_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<JsonValue> StatesFile::setting(const JsonValue& state, const std::string& key) const {
    const auto own = state.find(key);
    return own ? own : default_for(key);
}

// The default state's `framesCount` is not a default count: it is where states that give none end.
StatesFile::Range StatesFile::range_of(const JsonValue& state, int available,
                                       const std::map<std::string, Range>& earlier) const {
    Range range;
    if (const auto first = setting(state, "firstFrameIndex"); first && first->is_text()) {
        const auto before = earlier.find(first->text());
        if (before == earlier.end()) first->fail(fmt::format("no earlier state is called `{}`", first->text()));
        range.first = before->second.first + before->second.count;
        if (range.first > available) first->fail(fmt::format("there is no picture after those of `{}`", first->text()));
    } else if (first) {
        range.first = first->whole_number(1, available);
    }
    if (const auto count = state.find("framesCount")) {
        range.count = count->whole_number(1, available - range.first + 1);
    } else {
        const auto last = default_for("framesCount");
        range.count = (last ? last->whole_number(range.first, available) : available) - range.first + 1;
    }
    return range;
}

// A range counts through the default state's `frames`, if it has any.
std::vector<int> StatesFile::pictures_of(const JsonValue& state, int picture_count,
                                         std::map<std::string, Range>& ranges) const {
    std::vector<int> pictures;
    if (const auto frames = setting(state, "frames")) {
        for (const JsonValue& frame : frames->list()) pictures.push_back(frame.whole_number(1, picture_count) - 1);
        if (pictures.empty() || pictures.size() > largest_setting)
            frames->fail_expecting(fmt::format("a list of 1 to {} pictures", largest_setting));
    } else {
        pictures.resize(static_cast<std::size_t>(picture_count));
        std::iota(pictures.begin(), pictures.end(), 0);
    }
    const auto available = static_cast<int>(pictures.size());
    const Range range = state.find("frames") ? Range{1, available} : range_of(state, available, ranges);
    ranges[state.member("name").text()] = range;
    const auto first = pictures.begin() + range.first - 1;
    return {first, first + range.count};
}

// A state that names its own sequel does not inherit `loop`.
std::optional<int> StatesFile::loops_of(const JsonValue& state) const {
    const bool has_sequel = state.find("nextAnimation").has_value();
    const auto loop = has_sequel ? state.find("loop") : setting(state, "loop");
    if (loop && !loop->is_flag()) return loop->whole_number(0, largest_setting);
    return (loop ? loop->flag() : !has_sequel) ? std::nullopt : std::optional(1);
}

Transform StatesFile::transform_of(const JsonValue& state) const {
    const auto scale = [&](const std::string& key) {
        const auto value = setting(state, key);
        const int factor = value ? value->whole_number(-largest_scale, largest_scale) : 1;
        if (value && factor == 0) value->fail_expecting("a whole number other than 0");
        return factor;
    };
    const auto flip = setting(state, "flip");
    const int flips = flip ? flip->whole_number(0, 3) : 0;
    const int across = scale("xScale");
    const int down = scale("yScale");
    return {.flips_x = ((flips & 1) != 0) != (across < 0),
            .flips_y = ((flips & 2) != 0) != (down < 0),
            .scale_x = std::abs(across),
            .scale_y = std::abs(down)};
}

State StatesFile::read_state(const JsonValue& source, int picture_count, std::map<std::string, Range>& ranges) const {
    State state{.pictures = pictures_of(source, picture_count, ranges),
                .loops = loops_of(source),
                .transform = transform_of(source),
                .next = setting(source, "nextAnimation"),
                .place = source.place()};
    if (const auto reverse = setting(source, "reverse")) state.reverses = reverse->flag();
    if (const auto yoyo = setting(source, "yoyo")) state.bounces = yoyo->flag();
    if (const auto ticks = setting(source, "tickStep")) state.ticks = std::max(ticks->number(0, largest_setting), 1.0);
    if (const auto step = setting(source, "frameStep")) state.frame_step = step->whole_number(1, largest_setting);
    // The library never takes this from the default state.
    const auto start = source.find("animationStartingFrame");
    const auto count = static_cast<int>(state.pictures.size());
    state.starting_frame = (start ? start->whole_number(1, count) : state.reverses ? count : 1) - 1;
    for (const auto& [key, member] : defaults_) add_mark(member, picture_count, state);
    for (const JsonValue& member : source.members()) add_mark(member, picture_count, state);
    return state;
}

std::vector<State> StatesFile::states(int picture_count) const {
    std::vector<State> states(names_.size());
    std::map<std::string, Range> ranges;
    for (const JsonValue& source : states_) {
        // A later state replaces one of the same name.
        const auto name = std::ranges::find(names_, source.member("name").text());
        states[static_cast<std::size_t>(name - names_.begin())] = read_state(source, picture_count, ranges);
    }
    return states;
}

}  // namespace woodgrain::compiler::assets
