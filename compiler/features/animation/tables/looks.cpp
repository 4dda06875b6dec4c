#include "compiler/features/animation/tables/looks.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::animation {
namespace {

constexpr int reflection_bit = 8;

ir::Table picture_pattern(std::string name, const SpriteRules& rules, Bank bank) {
    return {.name = std::move(name),
            .bank = bank,
            .use = ir::Table::Use::picture,
            .placement = rules.may_cross_pages ? ir::Table::Placement::anywhere : ir::Table::Placement::one_page,
            .least_low_byte = rules.least_low_byte};
}

}  // namespace

Gallery::Gallery(const Plan& any_plan, const Target& target)
    : shapes(picture_pattern("sheet_pictures", any_plan.rules, target.cartridge.picture_bank)),
      colours(picture_pattern("sheet_colours", any_plan.rules, target.cartridge.picture_bank)),
      sheet_costs(any_plan.library.sheets.size()) {}

Looks::Looks(const Plan& plan, Gallery& gallery, const KernelCode& kernel)
    : plan_(plan), rules_(plan.rules), kernel_(kernel), gallery_(gallery) {
    for (const std::size_t actor : plan.cast) {
        for (const Ending& ending : plan.usage.actors[actor].endings) want(actor, ending.animation, ending.picture);
        for (const std::size_t number : plan.usage.actors[actor].animations) {
            const Animation& animation = plan.library.animations[number];
            for (const Step& step : animation.steps) want(actor, number, step.picture);
            if (animation.hold) want(actor, number, *animation.hold);
        }
    }
    for (auto& [key, pose] : poses_) lay_out(key, pose);
}

Looks::PoseKey Looks::key_of(std::size_t animation, int picture) const {
    return {plan_.library.animations[animation].sheet, picture, plan_.library.animations[animation].parts};
}

void Looks::want(std::size_t actor, std::size_t animation, int picture) {
    const Actor& declared = plan_.library.actors[actor];
    const std::size_t shown = std::min(declared.sprites_each(), plan_.library.animations[animation].parts.size());
    Pose& pose = poses_[key_of(animation, picture)];
    pose.sprites.resize(std::max(pose.sprites.size(), shown));
    for (std::size_t part = 0; part < shown; ++part) {
        for (const int sprite : declared.sprites_of_part(part)) pose.sprites[part].insert(sprite);
    }
    pose.flips_x |= plan_.usage.actors[actor].flips_x;
    pose.flips_y |= plan_.usage.actors[actor].flips_y;
    const Sheet& sheet = plan_.library.sheets[plan_.library.animations[animation].sheet];
    pose.swaps_strips |= plan_.usage.actors[actor].flips_x && sheet.width > sprite_width;
    has_mirrored_ |= pose.swaps_strips;
    has_parts_ |= shown > 1;
}

void Looks::lay_out(const PoseKey& key, Pose& pose) {
    pose.row = looks_.size();
    for (std::size_t part = 0; part < pose.sprites.size(); ++part) {
        // The last part needs no variants just to keep a next one in step.
        const int last_used = (pose.flips_y ? 1 : 0) + (has_mirrored_ && pose.flips_x ? rows_to_mirrored() : 0);
        for (int variant = 0; variant < (part + 1 < pose.sprites.size() ? variants() : last_used + 1); ++variant) {
            add_look(key, pose, part, pose.flips_y && variant % 2 == 1,
                     pose.swaps_strips && variant >= rows_to_mirrored());
        }
    }
    pose.place = pages_.add(static_cast<int>(looks_.size() - pose.row));
}

void Looks::add_look(const PoseKey& key, const Pose& pose, std::size_t part, bool is_flipped, bool is_mirrored) {
    const auto& [sheet, first_picture, parts] = key;
    const int picture = first_picture + parts[part].plus;
    const Picture& strips = plan_.library.sheets[sheet].pictures[picture];
    const Strip& strip = strips[is_mirrored ? strips.size() - 1 - parts[part].strip : parts[part].strip];
    const std::set<int>& sprites = pose.sprites[part];

    Look look{.shape = strip.pixels, .part = parts[part], .has_more = part + 1 < pose.sprites.size()};
    if (std::ranges::any_of(sprites, [&](int sprite) { return rules_.coloured.contains(sprite); }))
        look.colours = strip.colours;
    if (is_mirrored) {
        // The padding must stay on the right, so the last strip sheds it and the others close up. The engine will
        // reflect each strip and negate its offset.
        const int padding = static_cast<int>(strips.size()) * sprite_width - plan_.library.sheets[sheet].width;
        for (std::uint8_t& row : look.shape) row = static_cast<std::uint8_t>(row >> (part == 0 ? padding : 0));
        if (part > 0) look.part.dx = padding - look.part.dx;
    }
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): an offset wraps as a signed byte
    look.part.dx = static_cast<std::int8_t>(look.part.dx * plan_.leader().scale);
    if (is_flipped) look.part.dy = -look.part.dy;
    const bool is_upside_down = is_flipped != look.part.flips_y;
    if (is_upside_down != rules_.is_bottom_first) {
        std::ranges::reverse(look.shape);
        std::ranges::reverse(look.colours);
    }
    look.blank_rows = rules_.player0_needs_blank && sprites.contains(0) ? 1 : 0;
    look.shape.insert(look.shape.begin(), look.blank_rows, 0);

    const Word& sheet_name = plan_.library.sheets[sheet].name;
    const std::string name = fmt::format("sheet_{}_{}{}", sheet_name.text, picture, is_upside_down ? "_flipped" : "");
    SheetCost& cost = gallery_.sheet_costs[sheet];
    cost.pictures.insert(picture);
    cost.bytes += gallery_.shapes.add(look.shape, {name, sheet_name.span});
    if (!look.colours.empty()) cost.bytes += gallery_.colours.add(look.colours, {name + "_colours", sheet_name.span});
    looks_.push_back(std::move(look));
}

// A high byte of 0 stands for no colours.
void Looks::add_pointer(PackedTable& table, std::span<const std::size_t> rows, bool is_shape) const {
    const PictureStore& store = is_shape ? gallery_.shapes : gallery_.colours;
    std::optional<Operand> base;
    std::vector<int> offsets;
    std::vector<Operand> low_bytes;
    std::vector<Operand> high_bytes;
    for (const std::size_t row : rows) {
        const Bytes& bytes = is_shape ? looks_[row].shape : looks_[row].colours;
        const PictureStore::Address address =
            bytes.empty() ? PictureStore::Address{Operand::number(0)} : store.address_of(bytes);
        if (!bytes.empty()) base = address.table;
        offsets.push_back(address.offset + (is_shape ? looks_[row].blank_rows : 0));
        low_bytes.push_back(address.table.plus(offsets.back()).low_byte());
        high_bytes.push_back(bytes.empty() ? Operand::number(0) : kernel_.pointer_high_byte(address.table));
    }
    if (!base) return;
    const Column low = is_shape ? Column::shape_low : Column::colour_low;
    if (store.is_one_table()) {
        table.add_offsets(low, *base, std::move(offsets));
    } else {
        table.add_symbols(low, std::move(low_bytes));
    }
    table.add_symbols(is_shape ? Column::shape_high : Column::colour_high, std::move(high_bytes));
}

void Looks::add_columns(PackedTable& table, std::span<const std::size_t> rows) const {
    const auto column = [&](const auto& value_of) {
        std::vector<int> values;
        for (const std::size_t row : rows) values.push_back(value_of(looks_[row]));
        return values;
    };
    add_pointer(table, rows, true);
    add_pointer(table, rows, false);
    table.add(Column::height, column([&](const Look& look) {
                  return static_cast<int>(look.shape.size()) - look.blank_rows + rules_.height_bias;
              }));
    table.add(Column::part_x, column([](const Look& look) { return look.part.dx; }));
    table.add(Column::part_y, column([](const Look& look) { return look.part.dy; }));
    table.add(Column::mirror, column([](const Look& look) { return look.part.flips_x ? reflection_bit : 0; }));
    table.add_flag(Column::has_more, column([](const Look& look) { return look.has_more ? 1 : 0; }));
}

}  // namespace woodgrain::compiler::animation
