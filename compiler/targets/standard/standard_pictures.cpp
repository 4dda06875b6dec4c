#include "compiler/targets/standard/standard_pictures.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler {
namespace {

using PictureKind = ast::Picture::Kind;

// The kernel steps through a colour table as through the playfield, so four tables fit between each other.
constexpr int lane_count = 4;
constexpr int page_bytes = 0x100;
constexpr int empty_rom = 0xFF;

bool belongs_to_player(const bound::Picture& picture) {
    return picture.kind == PictureKind::player || picture.kind == PictureKind::player_colours;
}

int rows_in_table(const bound::Picture& picture) { return std::max(static_cast<int>(picture.rows.size()) - 1, 0); }

}  // namespace

StandardPictures::StandardPictures(const Context& context, const PlayfieldShape& shape)
    : context_(context), shape_(shape) {
    for_each_statement(context.checked.statements, [&](const bound::Statement& statement) {
        if (const auto* assignment = statement.as<bound::Assign>()) note_height(*assignment);
        if (const auto* picture = statement.as<bound::Picture>()) {
            entry_of_[picture] = entries_.size();
            entries_.push_back({.picture = picture});
        }
    });
    lay_out();
    find_neighbourhoods();
}

StandardPictures::Table StandardPictures::player_table(const bound::Picture& picture) const {
    const std::size_t entry = entry_of_.at(&picture);
    const Run own = entries_[entry].run;
    Run run = is_moved_by_hand(picture.first_player) ? neighbourhoods_[entries_[entry].neighbourhood] : own;
    run.length = std::max(run.length, own.start - run.start + rows_read(entry));
    if (run.length > page_bytes) run = {.start = own.start, .length = rows_read(entry)};
    return {.bytes = read(run), .start = own.start - run.start};
}

StandardPictures::Table StandardPictures::row_table(const bound::Picture& picture) const {
    const Entry& entry = entries_[entry_of_.at(&picture)];
    const int last_shown = PlayfieldShape::last_index - shape_.bytes_in_row;
    if (picture.kind == PictureKind::playfield_heights) {
        // Heights are indexed by the row, and the hidden one has none. Up to 12 rows the bias is batari Basic's.
        const int bias = shape_.rows() <= 12 ? shape_.rows() + 9 : shape_.first_index() / 4;
        const int length = std::max(entry.run.length, (last_shown - shape_.bytes_in_row) / 4 - bias + 1);
        return {.bytes = read({.start = entry.run.start, .length = std::max(length, 1)}), .bias = bias};
    }
    const int bias = shape_.pfres ? shape_.first_index() : PlayfieldShape{}.first_index();
    const int length = std::max(entry.run.length, last_shown - bias + lane_count);
    return {.bytes = read({.start = entry.run.start, .length = std::max(length, lane_count)}),
            .start = entry.lane,
            .bias = bias};
}

StandardPictures::Table StandardPictures::combined_table() const {
    const int bias = shape_.pfres ? shape_.first_index() : PlayfieldShape{}.first_index() + 4;
    const int length = std::max(PlayfieldShape::last_index - shape_.bytes_in_row - bias, 0) + 2;
    if (combined_lanes_.empty())
        return {.bytes = std::vector(static_cast<std::size_t>(length), Operand::number(8)), .bias = bias};
    return {.bytes = read({.start = entries_[combined_lanes_.front()].run.start, .length = length}), .bias = bias};
}

void StandardPictures::note_height(const bound::Assign& assignment) {
    const std::optional<int> height = assignment.value.known();
    if (!height) return;
    for (std::size_t player = 0; player < most_rows_assigned_.size(); ++player) {
        if (assignment.place != Value::load(context_.address(fmt::format("player{}height", player)))) continue;
        most_rows_assigned_[player] = std::clamp(*height + 1, most_rows_assigned_[player], page_bytes);
    }
}

// A set of lanes lies where its first member was written.
void StandardPictures::lay_out() {
    const bool is_combined = context_.target.has("PFcolorandheight");
    std::array<std::vector<std::size_t>, 2> heights_and_colours;
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
        const PictureKind kind = entries_[entry].picture->kind;
        if (kind == PictureKind::playfield_heights) heights_and_colours[0].push_back(entry);
        if (kind == PictureKind::playfield_colours) heights_and_colours[1].push_back(entry);
    }
    const auto& [heights, colours] = heights_and_colours;
    if (is_combined && !heights.empty()) combined_lanes_ = {heights.front()};
    if (is_combined && !heights.empty() && !colours.empty()) combined_lanes_.push_back(colours.front());

    std::size_t colours_seen = 0;
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
        const bound::Picture& picture = *entries_[entry].picture;
        const bool is_heights = picture.kind == PictureKind::playfield_heights;
        const bool is_colours = picture.kind == PictureKind::playfield_colours;
        if (is_combined && (is_heights || is_colours)) {
            if (is_heights && entry == heights.front()) lay_out_lanes(combined_lanes_);
        } else if (is_colours) {
            const auto first = colours.begin() + static_cast<std::ptrdiff_t>(colours_seen);
            if (colours_seen++ % lane_count == 0)
                lay_out_lanes({first, first + std::min<std::ptrdiff_t>(lane_count, colours.end() - first)});
        } else {
            std::vector<Operand> bytes = picture.rows;
            if (bytes.empty()) bytes.push_back(Operand::number(0));
            if (is_heights) bytes.erase(bytes.begin());
            entries_[entry].run = {.start = static_cast<int>(bytes_.size()), .length = static_cast<int>(bytes.size())};
            bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
        }
    }
}

void StandardPictures::lay_out_lanes(const std::vector<std::size_t>& entries) {
    int rows = 0;
    for (const std::size_t entry : entries) rows = std::max(rows, rows_in_table(*entries_[entry].picture));
    const std::size_t start = bytes_.size();
    bytes_.resize(start + static_cast<std::size_t>(rows * lane_count), Operand::number(0));
    for (std::size_t lane = 0; lane < entries.size(); ++lane) {
        Entry& entry = entries_[entries[lane]];
        entry.run = {.start = static_cast<int>(start), .length = rows * lane_count};
        entry.lane = static_cast<int>(lane);
        const std::vector<Operand>& bytes = entry.picture->rows;
        for (std::size_t row = 1; row < bytes.size(); ++row) bytes_[start + (row - 1) * lane_count + lane] = bytes[row];
    }
}

std::vector<Operand> StandardPictures::read(Run run) const {
    const int stored = std::clamp(static_cast<int>(bytes_.size()) - run.start, 0, run.length);
    std::vector<Operand> bytes(bytes_.begin() + run.start, bytes_.begin() + run.start + stored);
    bytes.resize(static_cast<std::size_t>(run.length), Operand::hex(empty_rom));
    return bytes;
}

// Colours are taken to go with the same player's shape just before them, or else just after.
int StandardPictures::rows_read(std::size_t entry) const {
    const bound::Picture& picture = *entries_[entry].picture;
    const int rows =
        std::max(entries_[entry].run.length, most_rows_assigned_.at(static_cast<std::size_t>(picture.first_player)));
    if (picture.kind != PictureKind::player_colours) return rows;
    constexpr std::array<int, 4> nearest_first{-1, 1, -2, 2};
    for (const int distance : nearest_first) {
        const std::ptrdiff_t other = static_cast<std::ptrdiff_t>(entry) + distance;
        if (other < 0 || other >= std::ssize(entries_)) continue;
        const Entry& shape = entries_[static_cast<std::size_t>(other)];
        if (shape.picture->kind == PictureKind::player && shape.picture->first_player == picture.first_player) {
            return std::max(rows, std::min(shape.run.length, page_bytes));
        }
    }
    return rows;
}

// Such a program may step from one picture into the next.
bool StandardPictures::is_moved_by_hand(int player) const {
    return context_.checked.uses(fmt::format("player{}height", player)) ||
           context_.checked.uses(fmt::format("player{}pointerlo", player));
}

// Players' pictures that were written one after another are cut into runs short enough to pack well.
void StandardPictures::find_neighbourhoods() {
    constexpr int longest = 96;
    for (Entry& entry : entries_) {
        if (!belongs_to_player(*entry.picture)) continue;
        Run* last = neighbourhoods_.empty() ? nullptr : &neighbourhoods_.back();
        if (last != nullptr && entry.run.start == last->start + last->length &&
            last->length + entry.run.length <= longest) {
            last->length += entry.run.length;
        } else {
            neighbourhoods_.push_back(entry.run);
        }
        entry.neighbourhood = neighbourhoods_.size() - 1;
    }
}

}  // namespace woodgrain::compiler
