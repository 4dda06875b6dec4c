// A look is what one sprite shows: a picture, perhaps upside down, its colours, and a part's place.
//
// A pose is the looks of all the parts, one after another, and each look is followed by its variants. If any actor
// flips upside down, one is upside down. If any mirrors a wide picture, one has the strip from its other side.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/animation/tables/packed_table.h"
#include "compiler/features/animation/tables/picture_store.h"

namespace woodgrain::compiler::animation {

struct SheetCost {
    std::set<int> pictures;  // that can be shown
    int bytes = 0;           // before any overlapping
};

// The pictures of all casts, which are stored together.
struct Gallery {
    Gallery(const Plan& any_plan, const Target& target);

    PictureStore shapes;
    PictureStore colours;
    std::vector<SheetCost> sheet_costs;
};

class Looks {
public:
    // Adds the pictures to the gallery, which must be written before any column is asked for.
    Looks(const Plan& plan, Gallery& gallery, const KernelCode& kernel);

    const Plan& plan() const { return plan_; }
    // Of the first look of that picture's pose.
    RowPlace place_of(std::size_t animation, int picture) const { return pose_of(animation, picture).place; }
    std::size_t row_of(std::size_t animation, int picture) const { return pose_of(animation, picture).row; }
    const Pages& pages() const { return pages_; }
    bool has_parts() const { return has_parts_; }
    // The rows from a look to the next part's, and to its own mirrored variant; 0 if there is none.
    int variants() const { return (plan_.usage.flips_y ? 2 : 1) * (has_mirrored_ ? 2 : 1); }
    int rows_to_mirrored() const { return has_mirrored_ ? variants() / 2 : 0; }

    // Adds columns with these rows of looks.
    void add_columns(PackedTable& table, std::span<const std::size_t> rows) const;

private:
    // Sheet, picture and parts.
    using PoseKey = std::tuple<std::size_t, int, std::vector<Part>>;
    struct Pose {
        std::vector<std::set<int>> sprites;  // that may show each part
        bool flips_x = false;
        bool flips_y = false;
        bool swaps_strips = false;
        RowPlace place;
        std::size_t row = 0;
    };
    struct Look {
        Bytes shape;  // as stored
        int blank_rows = 0;
        Bytes colours;
        Part part;
        bool has_more = false;
    };

    PoseKey key_of(std::size_t animation, int picture) const;
    const Pose& pose_of(std::size_t animation, int picture) const { return poses_.at(key_of(animation, picture)); }
    void want(std::size_t actor, std::size_t animation, int picture);
    void lay_out(const PoseKey& key, Pose& pose);
    void add_look(const PoseKey& key, const Pose& pose, std::size_t part, bool is_flipped, bool is_mirrored);
    void add_pointer(PackedTable& table, std::span<const std::size_t> rows, bool is_shape) const;

    const Plan& plan_;
    const SpriteRules& rules_;
    const KernelCode& kernel_;
    Gallery& gallery_;
    std::map<PoseKey, Pose> poses_;
    std::vector<Look> looks_;
    Pages pages_{0};
    bool has_parts_ = false;
    bool has_mirrored_ = false;
};

}  // namespace woodgrain::compiler::animation
