// The states file of Whitebrim's AnimatedSprite library for the Playdate, with the meanings that its keys have there.
#pragma once

#include <map>
#include <set>

#include "compiler/assets/json_file.h"
#include "compiler/assets/pictures.h"

namespace woodgrain::compiler::assets {

struct State {
    std::vector<int> pictures;  // counted from 0
    int starting_frame = 0;     // among those
    int frame_step = 1;
    double ticks = 1;          // of each frame
    std::optional<int> loops;  // nothing is for ever
    bool reverses = false;
    bool bounces = false;
    Transform transform;
    std::optional<JsonValue> next;               // a state's name
    std::map<std::string, std::set<int>> marks;  // the pictures of each list such as `sfxFrames`, by its stem
    std::string place;
};

// It is read in two goes, as the names are needed before the sheet's size is known.
class StatesFile {
public:
    explicit StatesFile(const Asset& json);

    const std::vector<std::string>& names() const { return names_; }
    // One for each name.
    std::vector<State> states(int picture_count) const;

private:
    struct Range {
        int first = 1;
        int count = 0;
    };

    std::optional<JsonValue> default_for(const std::string& key) const;
    std::optional<JsonValue> setting(const JsonValue& state, const std::string& key) const;
    Range range_of(const JsonValue& state, int available, const std::map<std::string, Range>& earlier) const;
    std::vector<int> pictures_of(const JsonValue& state, int picture_count, std::map<std::string, Range>& ranges) const;
    std::optional<int> loops_of(const JsonValue& state) const;
    Transform transform_of(const JsonValue& state) const;
    State read_state(const JsonValue& source, int picture_count, std::map<std::string, Range>& ranges) const;

    std::map<std::string, JsonValue> defaults_;
    std::vector<JsonValue> states_;
    std::vector<std::string> names_;
};

}  // namespace woodgrain::compiler::assets
