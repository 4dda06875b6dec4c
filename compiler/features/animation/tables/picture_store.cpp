#include "compiler/features/animation/tables/picture_store.h"

#include <algorithm>
#include <bit>

namespace woodgrain::compiler::animation {
namespace {

// Beyond this, overlapping will hardly get them into a page.
constexpr std::size_t most_bytes_to_overlap = 384;

int position_in(const Bytes& whole, const Bytes& run, std::size_t stride = 1) {
    for (std::size_t at = 0; at + run.size() <= whole.size(); at += stride) {
        if (std::equal(run.begin(), run.end(), whole.begin() + static_cast<std::ptrdiff_t>(at)))
            return static_cast<int>(at);
    }
    return -1;
}

// How much of `second` need not be added after `first`.
std::ptrdiff_t shared_length(const Bytes& first, const Bytes& second) {
    if (position_in(first, second) >= 0) return std::ssize(second);
    std::ptrdiff_t length = std::min(std::ssize(first), std::ssize(second));
    while (!std::equal(first.end() - length, first.end(), second.begin())) --length;
    return length;
}

}  // namespace

// Greedy: joins the pair that shares most, until no pair shares anything.
Bytes overlap_runs(std::vector<Bytes> runs) {
    for (std::ptrdiff_t most = 1; most > 0;) {
        most = 0;
        std::size_t first = 0;
        std::size_t second = 0;
        for (std::size_t a = 0; a < runs.size(); ++a) {
            for (std::size_t b = 0; b < runs.size(); ++b) {
                const std::ptrdiff_t shared = a == b ? 0 : shared_length(runs[a], runs[b]);
                if (shared > most) std::tie(most, first, second) = std::tuple(shared, a, b);
            }
        }
        if (most == 0) continue;
        runs[first].insert(runs[first].end(), runs[second].begin() + most, runs[second].end());
        runs.erase(runs.begin() + static_cast<std::ptrdiff_t>(second));
    }
    Bytes all;
    for (const Bytes& run : runs) all.insert(all.end(), run.begin(), run.end());
    return all;
}

int PictureStore::add(const Bytes& bytes, Word name) {
    if (!addresses_.try_emplace(bytes).second) return 0;
    runs_.push_back(bytes);
    names_.push_back(std::move(name));
    return static_cast<int>(bytes.size());
}

Operand PictureStore::write_table(Emitter& out, const Word& name, const Bytes& bytes) const {
    ir::Table table = pattern_;
    table.name = name.text;
    table.source = name.span;
    for (const std::uint8_t byte : bytes) table.bytes.push_back(Operand::hex(byte));
    return out.add_table(std::move(table));
}

void PictureStore::write(Emitter& out) {
    if (runs_.empty()) return;
    Bytes all;
    for (const Bytes& run : runs_) all.insert(all.end(), run.begin(), run.end());
    // Offsets that are all multiples of 8, say, take three bits less in every row of a table, which saves more.
    const std::size_t length = runs_[0].size();
    const bool is_regular = std::has_single_bit(length) &&
                            std::ranges::all_of(runs_, [&](const Bytes& run) { return run.size() == length; });
    if (!is_regular && all.size() <= most_bytes_to_overlap) all = overlap_runs(runs_);

    is_one_table_ = pattern_.least_low_byte + std::ssize(all) <= 0x100;
    if (!is_one_table_) {
        for (std::size_t run = 0; run < runs_.size(); ++run)
            addresses_[runs_[run]] = {write_table(out, names_[run], runs_[run])};
        return;
    }
    pattern_.placement = ir::Table::Placement::one_page;
    const Operand table = write_table(out, {pattern_.name, names_[0].span}, all);
    for (const Bytes& run : runs_) addresses_[run] = {table, position_in(all, run, is_regular ? length : 1)};
}

}  // namespace woodgrain::compiler::animation
