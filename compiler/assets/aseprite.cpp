#include <fmt/core.h>

#include <algorithm>

#include "compiler/assets/imports.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {
namespace {

constexpr int longest_duration = 65535;  // milliseconds; Aseprite's own limit

// An export may name its image by a path on the artist's machine, or not at all.
Asset read_exported_image(const Asset& json, const JsonFile& file, const FileReader& read_file) {
    const Json* meta = file.root().find("meta");
    const Json* image = meta != nullptr ? meta->find("image") : nullptr;
    const auto last_part = [](const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); };
    const std::string own_name = last_part(json.path);
    const std::string name = image != nullptr ? file.text(*image) : own_name.substr(0, own_name.rfind('.')) + ".png";
    for (const std::string& candidate : {name, last_part(name)}) {
        const std::string path = join_path(folder_of(json.path), candidate);
        if (auto bytes = candidate.empty() ? std::nullopt : read_file(path)) {
            return {.name = candidate, .path = path, .bytes = std::move(*bytes), .wanted_at = json.wanted_at};
        }
    }
    file.fail(image != nullptr ? *image : file.root(), fmt::format("there is no image file `{}`", name));
}

// An export with "inner padding" counts an even margin as part of each frame.
Rectangle without_padding(Rectangle frame, int width, int height) {
    const int padding = (frame.width - width) / 2;
    const bool is_padded = padding > 0 && frame.width == width + 2 * padding && frame.height == height + 2 * padding;
    return is_padded ? Rectangle{frame.x + padding, frame.y + padding, width, height} : frame;
}

}  // namespace

std::string imported_name(const JsonFile& file, const Json& name) {
    std::string text;
    for (const char c : trim(file.text(name))) {
        if (!is_utf8_continuation(c)) text += is_word_character(c) ? c : '_';
    }
    if (text.empty()) file.fail(name, "the name is empty");
    return is_digit(text.front()) ? "_" + text : text;
}

AsepriteExport::AsepriteExport(const Asset& json, const FileReader& read_file) : file_(json) {
    const Json& all = file_.member(file_.root(), "frames");
    if (all.items.empty() || all.items.size() > most_pictures) {
        file_.fail(all, fmt::format("`frames` must hold from 1 to {} frames", most_pictures));
    }
    png_ = read_exported_image(json, file_, read_file);
}

const std::vector<Json>& AsepriteExport::frames() const { return file_.member(file_.root(), "frames").items; }

std::span<const Json> AsepriteExport::tags() const {
    const Json* meta = file_.root().find("meta");
    const Json* tags = meta != nullptr ? meta->find("frameTags") : nullptr;
    return tags != nullptr ? file_.list(*tags) : std::span<const Json>();
}

std::vector<std::string> AsepriteExport::animation_names() const {
    std::vector<std::string> names;
    for (const Json& tag : tags()) names.push_back(imported_name(file_, file_.member(tag, "name")));
    return names;
}

Cell AsepriteExport::cell_of(const Json& frame, const Image& image) const {
    const auto number = [&](const Json& box, std::string_view key, int least, int most) {
        return file_.whole_number(file_.member(box, key), least, most);
    };
    const Json& box = file_.member(frame, "frame");
    if (const Json* rotated = frame.find("rotated"); rotated != nullptr && file_.flag(*rotated)) {
        file_.fail(*rotated, "a frame is rotated: export the sheet without rotation");
    }
    Rectangle area{number(box, "x", 0, Image::most_pixels), number(box, "y", 0, Image::most_pixels),
                   number(box, "w", 0, Image::most_pixels), number(box, "h", 0, Image::most_pixels)};
    if (area.x + area.width > image.width || area.y + area.height > image.height) {
        file_.fail(box,
                   fmt::format("a frame lies outside `{}`, which is {} by {}", png_.name, image.width, image.height));
    }
    const Json* corner = frame.find("spriteSourceSize");
    if (corner != nullptr && corner->find("w") != nullptr && corner->find("h") != nullptr) {
        area = without_padding(area, number(*corner, "w", 0, widest_picture), number(*corner, "h", 0, most_rows));
    }
    if (area.width > widest_picture || area.height > most_rows) {
        file_.fail(box, fmt::format("a frame is {} by {} pixels, but a picture is at most {} by {}", area.width,
                                    area.height, widest_picture, most_rows));
    }
    Cell cell = Cell::untrimmed(area);
    if (const Json* size = frame.find("sourceSize")) {
        cell.whole.width = number(*size, "w", 1, widest_picture);
        cell.whole.height = number(*size, "h", 1, most_rows);
    }
    if (corner != nullptr) {
        cell.whole.x = number(*corner, "x", 0, widest_picture);
        cell.whole.y = number(*corner, "y", 0, most_rows);
    }
    if (cell.whole.width == 0 || cell.whole.height == 0) file_.fail(box, "a frame has no size");
    if (cell.whole.x + area.width > cell.whole.width || cell.whole.y + area.height > cell.whole.height) {
        file_.fail(box, "a frame does not fit in its `sourceSize`");
    }
    return cell;
}

std::vector<Picture> AsepriteExport::pictures(bool is_pal) const {
    const Image image = decode_image(png_);
    std::vector<Cell> cells;
    for (const Json& frame : frames()) cells.push_back(cell_of(frame, image));
    return read_cells(image, cells, is_pal);
}

int AsepriteExport::ticks_of(const Json& frame, int ticks_a_second) const {
    const Json& duration = file_.member(frame, "duration");
    const int ticks = (file_.whole_number(duration, 0, longest_duration) * ticks_a_second + 500) / 1000;
    if (ticks > most_ticks) {
        file_.fail(duration, fmt::format("a frame lasts {} ticks, but a step has at most {}", ticks, most_ticks));
    }
    return std::max(ticks, 1);
}

std::vector<Animation> AsepriteExport::animations(int ticks_a_second) const {
    std::vector<Animation> animations;
    const int last_frame = static_cast<int>(frames().size()) - 1;
    for (const Json& tag : tags()) {
        Animation& animation = animations.emplace_back();
        const int from = file_.whole_number(file_.member(tag, "from"), 0, last_frame);
        const int to = file_.whole_number(file_.member(tag, "to"), from, std::min(last_frame, from + most_steps - 1));
        for (int frame = from; frame <= to; ++frame) {
            animation.steps.push_back({.picture = frame, .ticks = ticks_of(frames()[frame], ticks_a_second)});
        }
        const Json* repeat = tag.find("repeat");
        animation.passes = repeat != nullptr ? file_.whole_number(*repeat, for_ever, most_passes) : for_ever;

        const Json* direction = tag.find("direction");
        if (direction == nullptr) continue;
        const std::string& way = file_.text(*direction);
        animation.bounces = way == "pingpong" || way == "pingpong_reverse";
        animation.reverses = way == "reverse" || way == "pingpong_reverse";
        if (!animation.bounces && !animation.reverses && way != "forward") {
            file_.fail(*direction, "`direction` must be forward, reverse, pingpong or pingpong_reverse");
        }
    }
    return animations;
}

}  // namespace woodgrain::compiler::animation
