#include "compiler/assets/export_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "support/text.h"

namespace woodgrain::compiler::assets {
namespace {

constexpr const char* usual_names_hint = "leave Item Filename as it was, or name the .aseprite file itself";

struct EntryName {
    std::string title;
    std::string layer;
    std::string tag;
    std::optional<int> number;
    bool is_usual = false;  // ends as Aseprite's own names do, so that its number counts from 0
};

std::string_view without_separators(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" _-/.:") + 1);
}

bool ends_with_word(std::string_view text, std::string_view word) {
    if (word.empty() || !text.ends_with(word)) return false;
    text.remove_suffix(word.size());
    return text.empty() || !(is_letter(text.back()) || is_digit(text.back()));
}

class NameSplitter {
public:
    NameSplitter(std::span<const ListedTag> tags, std::span<const std::string> layers) : tags_(tags), layers_(layers) {}

    // From the right, since a title may hold anything.
    EntryName split(std::string_view text) const {
        EntryName name;
        for (const std::string_view extension : {".aseprite", ".ase", ".png", ".gif"}) {
            if (!to_lower(text).ends_with(extension)) continue;
            text.remove_suffix(extension.size());
            name.is_usual = extension.starts_with(".ase");
            break;
        }
        const std::size_t digits = text.find_last_not_of("0123456789") + 1;
        if (digits < text.size() && !ends_with_lone_tag(text)) {
            name.number = parse_decimal(text.substr(digits));
            text = text.substr(0, digits);
            name.is_usual &= text.ends_with(' ');
            text = without_separators(text);
        }
        const std::size_t hash = text.find(" #", text.find(") #") + 1);
        if (hash != std::string_view::npos && names_tag(text.substr(hash + 2))) {
            name.tag = text.substr(hash + 2);
            text = text.substr(0, hash);
        }
        name.layer = take_layer(text);
        name.title = text;
        return name;
    }

private:
    bool names_tag(std::string_view text) const {
        return tags_.empty() || std::ranges::any_of(tags_, [&](const ListedTag& tag) {
                   return without_separators(tag.name) == without_separators(text);
               });
    }

    // A tag of one frame gets no number, so the 2 of "#hit 2" may be its own.
    bool ends_with_lone_tag(std::string_view text) const {
        return std::ranges::any_of(
            tags_, [&](const ListedTag& tag) { return tag.length() == 1 && text.ends_with(" #" + tag.name); });
    }

    std::string take_layer(std::string_view& text) const {
        std::string layer;
        std::size_t start = text.ends_with(')') ? text.rfind(" (") : std::string_view::npos;
        if (start != std::string_view::npos) layer = text.substr(start + 2, text.size() - start - 3);
        for (const std::string& listed : layers_) {
            const bool is_bracketed = text.ends_with(" (" + listed + ")");
            const bool is_bare = layers_.size() > 1 && ends_with_word(text, listed) &&
                                 std::ranges::count(tags_, listed, &ListedTag::name) == 0;
            if (!is_bracketed && !is_bare) continue;
            layer = listed;
            start = text.size() - listed.size() - (is_bracketed ? 3 : 0);
        }
        text = text.substr(0, start);
        return layer;
    }

    std::span<const ListedTag> tags_;
    std::span<const std::string> layers_;
};

// A picture, and the name that its layers share.
struct NamedPicture {
    EntryName name;
    int repeat = 0;  // how many earlier pictures have that name
    std::vector<ExportOrder::Entry> entries;
};

std::vector<NamedPicture> merge_layers(std::span<const std::string> entry_names, const NameSplitter& splitter,
                                       std::span<const std::string> listed_layers) {
    using Key = std::tuple<std::string, std::string, std::optional<int>>;
    std::map<std::pair<Key, std::string>, int> times_seen;
    std::map<std::pair<Key, int>, std::size_t> places;
    std::vector<NamedPicture> pictures;
    for (std::size_t index = 0; index < entry_names.size(); ++index) {
        const EntryName name = splitter.split(entry_names[index]);
        const Key key{name.title, name.tag, name.number};
        const int repeat = times_seen[{key, name.layer}]++;
        const auto [place, is_new] = places.try_emplace({key, repeat}, pictures.size());
        if (is_new) pictures.push_back({name, repeat, {}});
        pictures[place->second].entries.push_back({index, name.layer});
    }
    for (NamedPicture& picture : pictures) {
        std::ranges::stable_sort(picture.entries, {}, [&](const ExportOrder::Entry& entry) {
            return std::ranges::find(listed_layers, entry.layer) - listed_layers.begin();
        });
    }
    return pictures;
}

class TagMatcher {
public:
    TagMatcher(std::vector<NamedPicture>& pictures, std::span<const ListedTag> tags)
        : pictures_(pictures), tags_(tags) {
        for (const ListedTag& tag : tags) last_tagged_ = std::max(last_tagged_, tag.to);
    }

    // Also puts the pictures in the sprite's order.
    std::vector<ExportOrder::TagPictures> match(bool is_sorted_as_text) {
        const bool has_one_title = all([&](const NamedPicture& each) { return each.name.title == first().title; });
        const bool is_split = all([](const NamedPicture& each) { return !each.name.tag.empty(); });
        const bool is_numbered =
            has_one_title && all([](const NamedPicture& each) { return each.name.number && each.repeat == 0; });
        if (is_split || is_numbered || (is_sorted_as_text && !has_one_title)) sort_pictures();
        if (is_split) return for_each_tag([&](const ListedTag& tag) { return split_tag(tag); });
        if (is_numbered) return by_number();
        return for_each_tag([&](const ListedTag& tag) { return has_one_title ? by_position(tag) : by_title(tag); });
    }

private:
    template <typename Test>
    bool all(const Test& test) const {
        return std::ranges::all_of(pictures_, test);
    }
    const EntryName& first() const { return pictures_.front().name; }
    int count() const { return static_cast<int>(pictures_.size()); }

    template <typename Match>
    std::vector<ExportOrder::TagPictures> for_each_tag(const Match& match) const {
        std::vector<ExportOrder::TagPictures> matches;
        for (const ListedTag& tag : tags_) matches.push_back(match(tag));
        return matches;
    }

    template <typename Test>
    std::vector<int> pictures_where(const Test& test) const {
        std::vector<int> found;
        for (int picture = 0; picture < count(); ++picture) {
            if (test(pictures_[picture])) found.push_back(picture);
        }
        return found;
    }

    static bool is_named_for(const EntryName& name, const ListedTag& tag) {
        if (name.tag.empty()) return ends_with_word(name.title, tag.name);
        return without_separators(tag.name) == without_separators(name.tag);
    }

    // Tags of one name are exported one after another.
    int namesakes_before(const ListedTag& tag) const {
        return static_cast<int>(
            std::count_if(tags_.data(), &tag, [&](const ListedTag& other) { return other.name == tag.name; }));
    }

    void sort_pictures() {
        std::map<std::pair<std::string, std::string>, int> starts;
        for (const NamedPicture& picture : pictures_) {
            const auto [start, is_new] = starts.try_emplace({picture.name.title, picture.name.tag}, 0);
            if (!is_new) continue;
            const auto tag =
                std::ranges::find_if(tags_, [&](const ListedTag& each) { return is_named_for(picture.name, each); });
            // Without the tags' own order, that of the file is kept.
            start->second = tag != tags_.end() ? static_cast<int>(tag - tags_.begin())
                                               : static_cast<int>(tags_.size() + starts.size());
        }
        std::ranges::stable_sort(pictures_, {}, [&](const NamedPicture& picture) {
            return std::tuple(starts.at({picture.name.title, picture.name.tag}), picture.repeat, picture.name.number);
        });
    }

    // The tag's frames are those of the candidates that are numbered from `start`.
    ExportOrder::TagPictures numbered_from(int start, const ListedTag& tag, const std::vector<int>& candidates) const {
        ExportOrder::TagPictures frames(static_cast<std::size_t>(tag.length()));
        for (const int picture : candidates) {
            const int frame = pictures_[picture].name.number.value_or(start) - start;
            if (frame >= 0 && frame < tag.length()) frames[frame] = picture;
        }
        return frames;
    }

    ExportOrder::TagPictures split_tag(const ListedTag& tag) const {
        const int repeat = namesakes_before(tag);
        const std::vector<int> own = pictures_where(
            [&](const NamedPicture& each) { return is_named_for(each.name, tag) && each.repeat == repeat; });
        if (own.empty()) return {};
        if (std::ssize(own) == tag.length()) return {own.begin(), own.end()};
        // Some versions number a tag's entries from 0, and others as the sprite does.
        const bool counts_as_sprite =
            pictures_[own.front()].name.number >= tag.from && pictures_[own.back()].name.number >= tag.length();
        return numbered_from(counts_as_sprite ? tag.from : 0, tag, own);
    }

    std::vector<ExportOrder::TagPictures> by_number() const {
        const int lowest = first().number.value_or(0);
        const int highest = pictures_.back().name.number.value_or(0);
        if (!first().is_usual && last_tagged_ < count() && highest - lowest < count())
            return for_each_tag([&](const ListedTag& tag) { return by_position(tag); });
        if (lowest == 0 && highest < count() && last_tagged_ > highest) {
            if (const ListedTag* only = only_exported_tag()) {
                return for_each_tag([&](const ListedTag& tag) {
                    return &tag == only ? numbered_from(0, tag, every_picture()) : ExportOrder::TagPictures{};
                });
            }
        }
        return for_each_tag([&](const ListedTag& tag) { return numbered_from(tag.from, tag, every_picture()); });
    }

    std::vector<int> every_picture() const {
        return pictures_where([](const NamedPicture& /*any*/) { return true; });
    }

    // The entries stop short of the tags. Either they are one tag's, or the sprite ends with empty frames: null.
    const ListedTag* only_exported_tag() const {
        std::vector<const ListedTag*> fitting;
        for (const ListedTag& tag : tags_) {
            if (tag.length() == count()) fitting.push_back(&tag);
        }
        if (fitting.size() == 1) return fitting[0];
        const ListedTag& last = *std::ranges::max_element(tags_, {}, &ListedTag::to);
        if (fitting.empty() && last.from <= count() && last.to < 2 * count()) return nullptr;
        fail_for_lost_frames(last);
    }

    [[noreturn]] void fail_for_lost_frames(const ListedTag& tag) const {
        tag.source.fail(
            fmt::format("the tag `{}` ends at frame {}, but the export has {} frames and doesn't say which they are: "
                        "export all frames, without Ignore Empty",
                        tag.name, tag.to, count()),
            usual_names_hint);
    }

    ExportOrder::TagPictures by_position(const ListedTag& tag) const {
        if (tag.to >= count()) fail_for_lost_frames(tag);
        ExportOrder::TagPictures frames;
        for (int frame = tag.from; frame <= tag.to; ++frame) frames.emplace_back(frame);
        return frames;
    }

    // The titles are the tags' names, or those of several sprites in one sheet.
    ExportOrder::TagPictures by_title(const ListedTag& tag) const {
        for (const bool is_whole_title : {true, false}) {
            const std::vector<int> own = pictures_where([&](const NamedPicture& each) {
                return is_whole_title ? each.name.title == tag.name : is_named_for(each.name, tag);
            });
            if (std::ssize(own) == tag.length()) return {own.begin(), own.end()};
        }
        if (!all([](const NamedPicture& each) { return each.name.is_usual && each.name.number; }))
            return by_position(tag);
        const std::vector<int> of_sprite =
            pictures_where([&](const NamedPicture& each) { return tag.name.starts_with(each.name.title); });
        if (!of_sprite.empty()) return numbered_from(tag.from, tag, of_sprite);
        tag.source.fail(
            fmt::format("the export holds several sprites, and doesn't say whose the tag `{}` is", tag.name),
            "export each by itself, or with --tagname-format {title}_{tag}");
    }

    std::vector<NamedPicture>& pictures_;
    std::span<const ListedTag> tags_;
    int last_tagged_ = 0;
};

}  // namespace

ExportOrder order_export(std::span<const std::string> entry_names, std::span<const ListedTag> tags,
                         std::span<const std::string> layers) {
    std::vector<NamedPicture> pictures = merge_layers(entry_names, NameSplitter(tags, layers), layers);
    ExportOrder order;
    order.tags = TagMatcher(pictures, tags).match(std::ranges::is_sorted(entry_names));
    for (NamedPicture& picture : pictures) order.pictures.push_back(std::move(picture.entries));
    return order;
}

}  // namespace woodgrain::compiler::assets
