#include "compiler/link/placement.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/diagnostics.h"

namespace woodgrain::compiler::link {
namespace {

constexpr int hotspot_page = 0xF00;

// The pieces that fill most of `room`. Given the large ones first, it uses them up first.
std::vector<Piece*> fullest_subset(const std::vector<Piece*>& pieces, int room) {
    std::array<Piece*, page_size + 1> last_added{};
    int best = 0;
    for (Piece* piece : pieces) {
        for (int sum = room; sum >= piece->size; --sum) {
            const auto rest = static_cast<std::size_t>(sum - piece->size);
            if (last_added[static_cast<std::size_t>(sum)] != nullptr || (rest != 0 && last_added[rest] == nullptr))
                continue;
            last_added[static_cast<std::size_t>(sum)] = piece;
            best = std::max(best, sum);
        }
        if (best == room) break;
    }
    std::vector<Piece*> subset;
    for (int sum = best; sum > 0; sum -= subset.back()->size)
        subset.push_back(last_added[static_cast<std::size_t>(sum)]);
    return subset;
}

class TopPacker {
public:
    TopPacker(std::vector<Piece*> whole, std::vector<Piece*>& flexible, int top, bool has_hotspots)
        : whole_(std::move(whole)), flexible_(flexible), cursor_(top), has_hotspots_(has_hotspots) {
        std::stable_sort(whole_.begin(), whole_.end(),
                         [](const Piece* a, const Piece* b) { return a->size > b->size; });
        std::stable_sort(flexible_.begin(), flexible_.end(),
                         [](const Piece* a, const Piece* b) { return a->size < b->size; });
    }

    // Gives the lowest offset used.
    int pack() {
        while (!whole_.empty()) {
            const int page_start = (cursor_ - 1) & -page_size;
            while (fill_page(page_start)) continue;
            if (!whole_.empty()) bridge_gap(page_start);
        }
        return cursor_;
    }

private:
    void put(Piece* piece, std::vector<Piece*>& from) {
        cursor_ -= piece->size;
        piece->offset = cursor_;
        std::erase(from, piece);
    }

    // Beside the hotspots, a read past a picture's end, or a branch out of the page, could switch banks.
    bool is_beside_hotspots(int page_start) const { return has_hotspots_ && page_start == hotspot_page; }

    bool fill_page(int page_start) {
        const auto fits = [&](const Piece* piece) {
            return cursor_ - piece->size >= page_start + piece->least_low_byte &&
                   (piece->table == nullptr || !is_beside_hotspots(page_start));
        };
        std::vector<Piece*> candidates;
        std::copy_if(whole_.begin(), whole_.end(), std::back_inserter(candidates), fits);
        std::vector<Piece*> chosen = fullest_subset(candidates, cursor_ - page_start);
        std::stable_sort(chosen.begin(), chosen.end(),
                         [](const Piece* a, const Piece* b) { return a->least_low_byte > b->least_low_byte; });
        for (Piece* piece : chosen) {
            if (fits(piece)) put(piece, whole_);
        }
        return !chosen.empty();
    }

    void bridge_gap(int page_start) {
        if (is_beside_hotspots(page_start)) {
            for (Piece* piece : fullest_subset(flexible_, cursor_ - page_start)) put(piece, flexible_);
        } else {
            while (cursor_ > page_start && !flexible_.empty()) {
                const auto bridges = [&](const Piece* piece) { return piece->size >= cursor_ - page_start; };
                put(*std::find_if(flexible_.begin(), flexible_.end() - 1, bridges), flexible_);
            }
        }
        cursor_ = std::min(cursor_, page_start);
    }

    std::vector<Piece*> whole_;
    std::vector<Piece*>& flexible_;
    int cursor_;
    bool has_hotspots_;
};

}  // namespace

int place_pieces(const std::vector<Piece*>& pieces, int code_end, int top, bool has_hotspots, bool has_ports) {
    std::vector<Piece*> whole;
    std::vector<Piece*> flexible;
    int bottom = code_end;
    const auto put_at_bottom = [&](Piece* piece) {
        piece->offset = bottom;
        bottom += piece->size;
    };
    for (Piece* piece : pieces) {
        const bool is_whole = piece->placement == ir::Table::Placement::one_page;
        // A playfield too long for a page starts on one, so that a program can scroll through it page by page.
        if (is_whole && piece->content == Content::picture && piece->least_low_byte == 0 && piece->size > page_size) {
            top = piece->offset = (std::min(top, hotspot_page) - piece->size) & -page_size;
            continue;
        }
        if (is_whole && piece->size + piece->least_low_byte > page_size) {
            throw InputError(piece->source, fmt::format("this takes {} bytes, but must fit in {} of one page",
                                                        piece->size, page_size - piece->least_low_byte));
        }
        if (piece->placement == ir::Table::Placement::in_order || piece->size == 0) {
            put_at_bottom(piece);
        } else {
            (is_whole ? whole : flexible).push_back(piece);
        }
    }
    const int lowest = TopPacker(std::move(whole), flexible, top, has_hotspots).pack();
    for (Piece* piece : flexible) {
        // An indexed read that leaves a page reads that page first, which would work a port. An index may count from 1.
        if (has_ports && bottom <= page_size && bottom + piece->size > page_size) bottom = page_size + 1;
        put_at_bottom(piece);
    }
    return lowest - bottom;
}

}  // namespace woodgrain::compiler::link
