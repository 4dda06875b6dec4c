// Other tools' files: Aseprite's sprite sheet export, and the states file of the Playdate AnimatedSprite library.
//
// Each is read in two goes. The names of its animations are constants, so they are needed before the program is
// checked; the rest depends on what the program sets and declares. Mistakes are thrown as InputError.
#pragma once

#include "compiler/assets/cells.h"
#include "compiler/assets/json_file.h"

namespace woodgrain::compiler::animation {

// Other tools allow any text, so "Walk left" becomes Walk_left.
std::string imported_name(const JsonFile& file, const Json& name);

class AsepriteExport {
public:
    AsepriteExport(const Asset& json, const FileReader& read_file);

    std::vector<std::string> animation_names() const;
    std::vector<Picture> pictures(bool is_pal) const;
    // One for each name. The caller fills in their sheet.
    std::vector<Animation> animations(int ticks_a_second) const;

private:
    const std::vector<Json>& frames() const;
    std::span<const Json> tags() const;
    Cell cell_of(const Json& frame, const Image& image) const;
    int ticks_of(const Json& frame, int ticks_a_second) const;

    JsonFile file_;
    Asset png_;
};

class StatesFile {
public:
    struct State {
        Animation animation;
        std::optional<std::string> next;
        std::string next_place;
        std::set<std::string> marks;  // even those on no step
    };

    explicit StatesFile(const Asset& json);

    std::vector<std::string> animation_names() const;
    // One for each name.
    std::vector<State> states(int picture_count) const;

private:
    // The state's own value for this key, or the default state's.
    const Json* setting(const Json& state, std::string_view key) const;
    std::vector<Step> steps_of(const Json& state, int picture_count) const;
    void add_marks(const Json& state, int picture_count, State& into) const;

    JsonFile file_;
    Json defaults_;
    std::vector<Json> states_;
};

}  // namespace woodgrain::compiler::animation
