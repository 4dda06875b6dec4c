// Works out which frame of the sprite each entry of an Aseprite export shows.
//
// Tags count the sprite's frames, but the entries may be split by layer or tag, lack the empty frames, cover one tag
// or be sorted as text. Only their names tell, which are "title (layer) #tag 3.aseprite" unless the artist chose
// otherwise.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/assets/json_file.h"

namespace woodgrain::compiler::assets {

struct ListedTag {
    std::string name;
    int from = 0;
    int to = 0;
    JsonValue source;

    int length() const { return to - from + 1; }
};

struct ExportOrder {
    struct Entry {
        std::size_t index = 0;  // among the export's entries
        std::string layer;
    };
    // A picture for each of a tag's frames, but none where it was empty. No frames at all if it was not exported.
    using TagPictures = std::vector<std::optional<int>>;

    std::vector<std::vector<Entry>> pictures;  // each from the back layer
    std::vector<TagPictures> tags;
};

ExportOrder order_export(std::span<const std::string> entry_names, std::span<const ListedTag> tags,
                         std::span<const std::string> layers);

}  // namespace woodgrain::compiler::assets
