#include "compiler/assets/aseprite_export.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compiler/assets/blending.h"
#include "compiler/assets/export_order.h"
#include "compiler/assets/lit_pixels.h"

namespace woodgrain::compiler::assets {
namespace {

constexpr int longest_duration = 65535;  // milliseconds; this and the next two are Aseprite's own limits
constexpr int most_repeats = 65535;
constexpr int longest_side = 65535;
constexpr int usual_duration = 100;
constexpr std::size_t most_entries = std::size_t{4} * most_frames;
constexpr std::size_t most_listed = 1024;  // tags, or layers

// A rectangle of the image, and where it lies in its frame. Only a trimmed one is smaller than the frame.
struct Cutting {
    Rectangle in_image;
    Rectangle in_frame;  // with the frame's size

    bool is_trimmed() const { return in_image.width < in_frame.width || in_image.height < in_frame.height; }
};

// An export with "inner padding" counts an even margin as part of each frame.
Rectangle without_padding(Rectangle frame, int width, int height) {
    const int padding = (frame.width - width) / 2;
    const bool is_padded = padding > 0 && frame.width == width + 2 * padding && frame.height == height + 2 * padding;
    return is_padded ? Rectangle{frame.x + padding, frame.y + padding, width, height} : frame;
}

class ExportReader {
public:
    explicit ExportReader(const Asset& json)
        : json_(json), root_(JsonValue::parse(json, JsonValue::RepeatedKeys::refused)) {}

    Sprite read(const FileReader& read_file) {
        const std::vector<std::string> names = list_entries();
        image_file_ = find_image(read_file);
        const std::vector<ListedTag> tags = list_tags();
        const ExportOrder order = order_export(names, tags, list_layers());
        if (order.pictures.size() > most_frames) json_.fail(fmt::format("has over {} frames", most_frames));
        Sprite sprite{.pictures = draw_pictures(order)};
        for (std::size_t tag = 0; tag < tags.size(); ++tag) {
            if (order.tags[tag].empty()) continue;
            sprite.tags.push_back(read_tag(tags[tag], time_frames(order.tags[tag], order)));
        }
        const auto has_empty_frame = [](const ExportOrder::TagPictures& tag) {
            return !std::ranges::all_of(tag, [](std::optional<int> picture) { return picture.has_value(); });
        };
        if (std::ranges::any_of(order.tags, has_empty_frame))
            sprite.pictures.push_back(Image::blank(sprite.pictures[0].width, sprite.pictures[0].height));
        return sprite;
    }

private:
    std::optional<JsonValue> meta(const std::string& key) const {
        const auto all = root_.find("meta");
        return all ? all->find(key) : std::nullopt;
    }

    std::vector<JsonValue> meta_list(const std::string& key) const {
        const auto value = meta(key);
        if (!value) return {};
        std::vector<JsonValue> items = value->list();
        if (items.size() > most_listed) value->fail_expecting(fmt::format("a list of at most {}", most_listed));
        return items;
    }

    std::vector<std::string> list_entries() {
        const JsonValue all = root_.member("frames");
        entries_ = all.is_object() ? all.members() : all.list();
        if (entries_.empty() || entries_.size() > most_entries)
            all.fail(fmt::format("`frames` must hold from 1 to {} frames", most_frames));
        std::vector<std::string> names;
        for (const JsonValue& entry : entries_) {
            const auto name = entry.find("filename");
            names.push_back(name ? name->text() : entry.key());
        }
        return names;
    }

    std::vector<ListedTag> list_tags() const {
        std::vector<ListedTag> tags;
        for (const JsonValue& tag : meta_list("frameTags")) {
            const int from = tag.member("from").whole_number(0, most_frames - 1);
            tags.push_back(
                {tag.member("name").text(), from, tag.member("to").whole_number(from, most_frames - 1), tag});
        }
        return tags;
    }

    std::vector<std::string> list_layers() {
        std::vector<std::string> names;
        for (const JsonValue& layer : meta_list("layers")) {
            names.push_back(layer.member("name").text());
            const auto mode = layer.find("blendMode");
            blend_modes_[names.back()] = mode ? blend_mode_named(mode->text()) : BlendMode::normal;
        }
        return names;
    }

    // An export may name its image by a path on the artist's machine, or not at all.
    Asset find_image(const FileReader& read_file) const {
        const auto image = meta("image");
        const auto last_part = [](const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); };
        const std::string own_name = last_part(json_.path);
        const std::string name = image ? image->text() : own_name.substr(0, own_name.rfind('.')) + ".png";
        for (const std::string& candidate : {name, last_part(name)}) {
            const std::string path = join_path(folder_of(json_.path), candidate);
            if (auto bytes = candidate.empty() ? std::nullopt : read_file(path))
                return {.name = candidate, .path = path, .bytes = std::move(*bytes), .wanted_at = json_.wanted_at};
        }
        image.value_or(root_).fail(fmt::format("there is no image file `{}`", name));
    }

    Cutting cutting_of(const JsonValue& entry, const Image& image) const {
        const auto number = [](const JsonValue& box, const std::string& key, int least = 0) {
            return box.member(key).whole_number(least, longest_side);
        };
        const JsonValue box = entry.member("frame");
        if (const auto rotated = entry.find("rotated"); rotated && rotated->flag())
            rotated->fail("a frame is rotated: export the sheet without rotation");
        Rectangle area{number(box, "x"), number(box, "y"), number(box, "w"), number(box, "h")};
        if (area.x + area.width > image.width || area.y + area.height > image.height)
            box.fail(fmt::format("a frame lies outside `{}`, which is {} by {}", image_file_.name, image.width,
                                 image.height));
        const auto corner = entry.find("spriteSourceSize");
        if (corner && corner->find("w") && corner->find("h"))
            area = without_padding(area, number(*corner, "w"), number(*corner, "h"));
        Rectangle frame{0, 0, area.width, area.height};
        if (const auto size = entry.find("sourceSize")) frame = {0, 0, number(*size, "w", 1), number(*size, "h", 1)};
        if (corner) frame = {number(*corner, "x"), number(*corner, "y"), frame.width, frame.height};
        if (frame.width == 0 || frame.height == 0) box.fail("a frame has no size");
        if (frame.x + area.width > frame.width || frame.y + area.height > frame.height)
            box.fail("a frame does not fit in its `sourceSize`");
        return {area, frame};
    }

    // Aseprite trims a background layer's colour from the margins, and leaves it between the lit pixels.
    void refuse_trimmed_background(const Image& image, const std::vector<Cutting>& cuttings) const {
        const auto is_opaque = [&](const Cutting& cutting) {
            return std::ranges::none_of(image.cropped(cutting.in_image).pixels, &Pixel::is_clear);
        };
        const auto is_mixed = [&](const Cutting& cutting) {
            return has_row_of_two_colours(image.cropped(cutting.in_image));
        };
        const auto is_like_first = [&](const Cutting& cutting) {
            return cutting.in_image.width == cuttings[0].in_image.width &&
                   cutting.in_image.height == cuttings[0].in_image.height;
        };
        if (std::ranges::any_of(cuttings, &Cutting::is_trimmed) && std::ranges::all_of(cuttings, is_opaque) &&
            std::ranges::any_of(cuttings, is_mixed) &&
            (blend_modes_.contains("Background") || !std::ranges::all_of(cuttings, is_like_first))) {
            image_file_.fail(
                "was trimmed on a coloured background, which can't be told from the art: export without Trim",
                "or hide the background layer");
        }
    }

    std::vector<Image> draw_pictures(const ExportOrder& order) const {
        const Image image = read_image(image_file_);
        std::vector<Cutting> cuttings;
        std::int64_t pixels = 0;
        for (const JsonValue& entry : entries_) {
            const Rectangle frame = cuttings.emplace_back(cutting_of(entry, image)).in_frame;
            pixels += std::int64_t{frame.width} * frame.height;
            if (pixels > most_sprite_pixels)
                json_.fail(fmt::format("is too large: its frames may have {} pixels in all", most_sprite_pixels));
        }
        refuse_trimmed_background(image, cuttings);
        std::vector<Image> pictures;
        for (const std::vector<ExportOrder::Entry>& layers : order.pictures) {
            const Rectangle size = cuttings[layers[0].index].in_frame;
            Image& picture = pictures.emplace_back(Image::blank(size.width, size.height));
            for (const auto& [index, layer] : layers) {
                const auto& [in_image, in_frame] = cuttings[index];
                const BlendMode mode = blend_modes_.contains(layer) ? blend_modes_.at(layer) : BlendMode::normal;
                draw_over(picture, image.cropped(in_image), {.x = in_frame.x, .y = in_frame.y, .mode = mode});
            }
        }
        clear_background(image_file_, pictures);
        return pictures;
    }

    // An empty frame that was left out shows a blank picture after the last. Its duration is lost, so it takes the
    // one before it, or else the tag's first.
    std::vector<Tag::Frame> time_frames(const ExportOrder::TagPictures& pictures, const ExportOrder& order) const {
        const auto duration_of = [&](int picture) {
            return entries_[order.pictures[picture][0].index].member("duration").whole_number(0, longest_duration);
        };
        const auto first = std::ranges::find_if(pictures, [](std::optional<int> each) { return each.has_value(); });
        int milliseconds = first != pictures.end() ? duration_of(first->value_or(0)) : usual_duration;
        std::vector<Tag::Frame> frames;
        for (const std::optional<int> picture : pictures) {
            if (picture) milliseconds = duration_of(*picture);
            frames.push_back({picture.value_or(static_cast<int>(order.pictures.size())), milliseconds});
        }
        return frames;
    }

    static Tag read_tag(const ListedTag& listed, std::vector<Tag::Frame> frames) {
        Tag tag{.name = listed.name, .frames = std::move(frames)};
        if (const auto repeat = listed.source.find("repeat")) tag.repeats = repeat->whole_number(0, most_repeats);
        const auto direction = listed.source.find("direction");
        if (!direction) return tag;
        const std::string way = direction->text();
        tag.bounces = way == "pingpong" || way == "pingpong_reverse";
        tag.reverses = way == "reverse" || way == "pingpong_reverse";
        if (!tag.bounces && !tag.reverses && way != "forward")
            direction->fail_expecting("forward, reverse, pingpong or pingpong_reverse");
        return tag;
    }

    const Asset& json_;
    JsonValue root_;
    Asset image_file_;
    std::vector<JsonValue> entries_;
    std::map<std::string, BlendMode> blend_modes_;  // by layer
};

}  // namespace

Sprite read_aseprite_export(const Asset& json, const FileReader& read_file) {
    return ExportReader(json).read(read_file);
}

}  // namespace woodgrain::compiler::assets
