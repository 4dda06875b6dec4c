#include "compiler/link/placement.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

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
                   (piece->table == nullptr || piece->placement != ir::Table::Placement::one_page ||
                    !is_beside_hotspots(page_start));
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

// From the safest to the tightest. What the last leaves to chance, find_stray_read() checks.
enum class Packing {
    in_order,        // as `clear_of_ports`, but the tables stay in one run, moved up till assembly's cross no page
    clear_of_ports,  // so far up that no index from the first page can stray onto a port
    off_page_end,    // nothing lies across the end of the first page
    tight,
};

bool crosses_page(int offset, int size) { return offset % page_size + size > page_size; }

// The first offset from `start` at which the run keeps each of assembly's tables within a page, or else a bank's size.
int start_of_run(const std::vector<Piece*>& run, int start) {
    for (int first = start; first < start + page_size; ++first) {
        int offset = first;
        const auto stays_in_page = [&](const Piece* piece) {
            return !crosses_page(std::exchange(offset, offset + piece->size), piece->size) ||
                   !piece->is_read_by_assembly;
        };
        if (std::ranges::all_of(run, stays_in_page)) return first;
    }
    return bank_size;
}

int pack(const std::vector<Piece*>& pieces, Room room, Packing packing) {
    using enum ir::Table::Placement;
    std::vector<Piece*> run;
    std::vector<Piece*> whole;
    std::vector<Piece*> flexible;
    // Once assembly's tables go among the whole pages, others must come too, to fill the gaps.
    const bool breaks_run = packing != Packing::in_order && std::ranges::any_of(pieces, &Piece::is_read_by_assembly);
    for (Piece* piece : pieces) {
        const bool is_in_run =
            piece->placement == in_order && !(breaks_run && (piece->is_read_by_assembly || piece->may_leave_order));
        const bool is_whole = piece->placement == one_page || piece->is_read_by_assembly;
        // A playfield too long for a page starts on one, so that a program can scroll through it page by page.
        if (is_whole && piece->content == Content::picture && piece->least_low_byte == 0 && piece->size > page_size) {
            room.top = piece->offset = (std::min(room.top, hotspot_page) - piece->size) & -page_size;
            continue;
        }
        if (is_whole && piece->size + piece->least_low_byte > page_size) {
            throw InputError(piece->source, fmt::format("this takes {} bytes, but must fit in {} of one page",
                                                        piece->size, page_size - piece->least_low_byte));
        }
        (is_in_run || piece->size == 0 ? run : is_whole ? whole : flexible).push_back(piece);
    }
    const int lowest = TopPacker(std::move(whole), flexible, room.top, room.has_hotspots).pack();
    run.insert(run.end(), flexible.begin(), flexible.end());

    const bool has_ports = room.read_ports_end > 0;
    int bottom = room.code_end;
    if (has_ports && packing <= Packing::clear_of_ports) bottom = std::max(bottom, page_size + room.read_ports_end);
    if (packing == Packing::in_order) bottom = start_of_run(run, bottom);
    for (Piece* piece : run) {
        // An index may count from 1, so the first byte of the next page is too near as well.
        if (has_ports && packing == Packing::off_page_end && bottom <= page_size && bottom + piece->size > page_size)
            bottom = page_size + 1;
        piece->offset = std::exchange(bottom, bottom + piece->size);
    }
    return lowest - bottom;
}

}  // namespace

int place_pieces(const std::vector<Piece*>& pieces, const Room& room) {
    // Packing takes quadratic time, which is wasted on far more than fits.
    int spare = room.top - room.code_end;
    for (const Piece* piece : pieces) spare -= piece->size;
    if (spare < -bank_size) return spare;

    const int most_free = pack(pieces, room, Packing::tight);
    for (const Packing packing : {Packing::in_order, Packing::clear_of_ports, Packing::off_page_end}) {
        if (const int free = pack(pieces, room, packing); free >= 0) return std::max(free, most_free);
    }
    return pack(pieces, room, Packing::tight);
}

int place_pieces(std::vector<Piece*> pieces, const Room& room, const std::vector<Gap>& gaps) {
    int free_in_gaps = 0;
    for (const Gap& gap : gaps) {
        const Room inside{gap.start, std::min(gap.end, room.top), room.has_hotspots, room.read_ports_end};
        // The tables that must touch each other go together or not at all.
        std::vector<std::vector<Piece*>> groups(1);
        for (Piece* piece : pieces) {
            const bool is_in_run = piece->placement == ir::Table::Placement::in_order && !piece->may_leave_order;
            (is_in_run ? groups.front() : groups.emplace_back()).push_back(piece);
        }
        std::stable_sort(groups.begin() + 1, groups.end(),
                         [](const auto& a, const auto& b) { return a[0]->size > b[0]->size; });
        std::vector<Piece*> taken;
        for (const std::vector<Piece*>& group : groups) {
            taken.insert(taken.end(), group.begin(), group.end());
            if (place_pieces(taken, inside) < 0) taken.resize(taken.size() - group.size());
        }
        free_in_gaps += std::max(place_pieces(taken, inside), 0);
        std::erase_if(pieces, [&](Piece* piece) { return std::ranges::count(taken, piece) > 0; });
    }
    const int free = place_pieces(pieces, room);
    return free < 0 ? free : free + free_in_gaps;
}

}  // namespace woodgrain::compiler::link
