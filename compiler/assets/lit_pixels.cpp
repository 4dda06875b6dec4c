#include "compiler/assets/lit_pixels.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <unordered_map>

namespace woodgrain::compiler::assets {
namespace {

constexpr const char* clear_background_hint = "erase the background, or fill it with one flat colour";

// How often each colour occurs among some opaque pixels.
class Census {
public:
    struct Entry {
        Pixel pixel;
        std::size_t count = 0;
    };

    void add(Pixel pixel) {
        ++total_;
        if (pixel.is_clear()) return;
        const auto [place, is_new] = places_.try_emplace(pixel.colour(), entries_.size());
        if (is_new) entries_.push_back({pixel});
        ++entries_[place->second].count;
    }

    const std::vector<Entry>& entries() const { return entries_; }

    // The earliest wins a tie.
    std::optional<Pixel> commonest(std::optional<Pixel> apart_from = {}) const {
        Entry best;
        for (const Entry& entry : entries_) {
            if (entry.count > best.count && (!apart_from || entry.pixel.colour() != apart_from->colour())) best = entry;
        }
        return best.count > 0 ? std::optional(best.pixel) : std::nullopt;
    }

    double share_of(Pixel pixel) const {
        const auto place = places_.find(pixel.colour());
        return place == places_.end()
                   ? 0
                   : static_cast<double>(entries_[place->second].count) / static_cast<double>(total_);
    }

private:
    std::vector<Entry> entries_;
    std::unordered_map<std::uint64_t, std::size_t> places_;
    std::size_t total_ = 0;
};

// In the channel that differs most, in 8-bit steps.
int levels_between(Pixel a, Pixel b) {
    return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)}) / Pixel::level;
}

bool is_greyish(Pixel pixel) { return levels_between(pixel, {pixel.green, pixel.green, pixel.green}) < 16; }

// Black, or the magenta, green or cyan that artists use to mean "nothing here".
bool is_key_colour(Pixel pixel) {
    constexpr std::uint16_t on = Pixel::full;
    return std::ranges::any_of(std::initializer_list<Pixel>{{}, {on, 0, on}, {0, on, 0}, {0, on, on}},
                               [&](Pixel key) { return levels_between(pixel, key) == 0; });
}

template <typename Visit>
void for_each_pixel(std::span<Image> cells, const Visit& visit) {
    for (Image& cell : cells) {
        for (Pixel& pixel : cell.pixels) visit(pixel);
    }
}

// Lights from half opaque; but if nothing is that opaque, from half of what is.
void round_alpha(const Asset& source, std::span<Image> cells) {
    int strongest = 0;
    for_each_pixel(cells, [&](Pixel pixel) { strongest = std::max<int>(strongest, pixel.alpha); });
    const int half = (strongest > Pixel::full / 2 ? Pixel::full : strongest) / 2;
    std::size_t solid = 0;
    std::size_t faint = 0;
    std::size_t empty = 0;
    for_each_pixel(cells, [&](Pixel& pixel) {
        ++(pixel.alpha > half ? solid : pixel.alpha > half / 4 ? faint : empty);
        pixel = pixel.alpha > half ? Pixel{pixel.red, pixel.green, pixel.blue, Pixel::full} : Pixel{};
    });
    if (faint > 3 * solid && empty > 0)
        source.fail("is faint: most of its art is under half opaque, and would not be drawn", "make it opaque");
}

class BackgroundFinder {
public:
    BackgroundFinder(const Asset& source, std::span<const Image> cells) : source_(source), cells_(cells) {
        for (const Image& cell : cells) {
            for (int y = 0; y < cell.height; ++y) {
                for (int x = 0; x < cell.width; ++x) count(cell, x, y);
            }
        }
    }

    // Nothing if the clear pixels are the background.
    std::optional<Pixel> find() const {
        const std::optional<Pixel> on_edges = edges_.commonest();
        if (!on_edges || (clear_ > 0 && !clear_pixels_are_strays())) return std::nullopt;
        refuse_noise(*on_edges);
        refuse_noise(corners_.commonest().value_or(*on_edges));  // Noise may leave a colour of the art the commonest.
        refuse_checkerboard(*on_edges);
        if (clear_ == 0) return choose(*on_edges);
        if (edges_.share_of(*on_edges) < 0.75 || all_.share_of(*on_edges) < 0.5) return std::nullopt;
        if (clear_ > std::max<std::size_t>(1, size_ / 128))
            source_.fail("has a coloured background with clear pixels in it", clear_background_hint);
        return on_edges;
    }

private:
    void count(const Image& cell, int x, int y) {
        const Pixel pixel = cell.at(x, y);
        const bool is_at_side = x == 0 || x == cell.width - 1;
        const bool is_at_end = y == 0 || y == cell.height - 1;
        ++size_;
        all_.add(pixel);
        if (is_at_side || is_at_end) edges_.add(pixel);
        if (is_at_side && is_at_end) corners_.add(pixel);
        if (pixel.is_clear()) ++clear_;
    }

    // A solid shape with a hole or with rounded corners has few clear pixels too.
    bool clear_pixels_are_strays() const {
        const auto is_rounded = [](const Image& cell) {
            return cell.at(0, 0).is_clear() && cell.at(cell.width - 1, 0).is_clear();
        };
        return clear_ <= size_ / 24 && std::ranges::none_of(cells_, is_rounded) &&
               std::ranges::any_of(cells_, has_row_of_two_colours);
    }

    // A shade or two near the background may be meant. Many are not, nor is one that no eye could tell from it.
    void refuse_noise(Pixel background) const {
        const auto shades_within = [&](int levels) {
            return std::ranges::count_if(all_.entries(), [&](const Census::Entry& entry) {
                const int distance = levels_between(entry.pixel, background);
                return distance > 0 && distance <= levels;
            });
        };
        if (shades_within(20) >= 4 || shades_within(3) > 0) {
            source_.fail("has a noisy background of many shades, as JPEG compression or smooth scaling leaves",
                         clear_background_hint);
        }
    }

    // Whether each of two colours keeps to its own squares of that size.
    bool alternate(Pixel one, Pixel other, int square) const {
        for (const Image& cell : cells_) {
            std::optional<bool> one_is_even;
            for (int y = 0; y < cell.height; ++y) {
                for (int x = 0; x < cell.width; ++x) {
                    if (cell.at(x, y) != one && cell.at(x, y) != other) continue;
                    const bool is_even = (cell.at(x, y) == one) == ((x / square + y / square) % 2 == 0);
                    if (one_is_even.value_or(is_even) != is_even) return false;
                    one_is_even = is_even;
                }
            }
        }
        return true;
    }

    void refuse_checkerboard(Pixel one) const {
        const std::optional<Pixel> other = edges_.commonest(one);
        if (!other || edges_.share_of(*other) < 0.25 || all_.share_of(*other) < 0.2 || all_.share_of(one) < 0.2) return;
        const bool are_paint_program_greys = is_greyish(one) && is_greyish(*other) &&
                                             levels_between(one, *other) < 80 && !is_key_colour(one) &&
                                             !is_key_colour(*other);
        // Two colours alone may be art, such as a dither.
        const bool is_behind_art = all_.entries().size() > 2 &&
                                   std::ranges::any_of(std::initializer_list<int>{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 32},
                                                       [&](int square) { return alternate(one, *other, square); });
        if (are_paint_program_greys || is_behind_art) {
            source_.fail(
                "has a background of two colours, like the checkerboard that paint programs show for clear pixels",
                clear_background_hint);
        }
    }

    // Art may cover a corner of its cell, or most of its edges, but seldom both.
    Pixel choose(Pixel on_edges) const {
        if (all_.entries().size() == 1)
            source_.fail("is all one colour, so it would be all background", "leave a pixel of the picture clear");
        const Pixel in_corners = corners_.commonest().value_or(on_edges);
        const bool corners_agree = corners_.share_of(in_corners) >= 0.75;
        const Pixel rival = edges_.commonest(on_edges).value_or(on_edges);
        if (!corners_agree && is_key_colour(rival) && !is_key_colour(on_edges) && edges_.share_of(rival) > 0.45)
            return rival;
        if (in_corners == on_edges && (corners_agree || edges_.share_of(on_edges) > 0.3)) return on_edges;
        const bool edges_look_empty = is_key_colour(on_edges) && all_.share_of(on_edges) > 0.6;
        if (corners_agree && !edges_look_empty) return in_corners;
        if (!corners_agree && is_key_colour(in_corners) && !edges_look_empty) return in_corners;
        if (!corners_agree && edges_.share_of(on_edges) > 0.5 && all_.share_of(on_edges) > 0.5) return on_edges;
        source_.fail("has no clear pixel, and its corners and edges don't agree on a background colour",
                     "erase the background");
    }

    const Asset& source_;
    std::span<const Image> cells_;
    Census all_;
    Census edges_;
    Census corners_;
    std::size_t size_ = 0;
    std::size_t clear_ = 0;
};

}  // namespace

void clear_background(const Asset& source, std::span<Image> cells) {
    round_alpha(source, cells);
    const std::optional<Pixel> background = BackgroundFinder(source, cells).find();
    for_each_pixel(cells, [&](Pixel& pixel) {
        if (pixel == background) pixel = {};
    });
}

bool has_row_of_two_colours(const Image& image) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 1; x < image.width; ++x) {
            const Pixel left = image.at(x - 1, y);
            const Pixel right = image.at(x, y);
            if (!left.is_clear() && !right.is_clear() && left.colour() != right.colour()) return true;
        }
    }
    return false;
}

}  // namespace woodgrain::compiler::assets
