#include "compiler/features/saves/record.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/diagnostics.h"

namespace woodgrain::compiler::saves {
namespace {

bool names_cell(const Transfer& transfer, const Cell& cell) {
    return std::ranges::find(transfer.cells, cell) != transfer.cells.end();
}

struct Group {
    std::vector<bool> savers;  // by transfer
    std::vector<Cell> cells;
};

// In the order in which the program first names them.
std::vector<Group> find_groups(const std::vector<Transfer>& transfers) {
    std::vector<Group> groups;
    Transfer seen;
    for (const Transfer& transfer : transfers) {
        for (const Cell& cell : transfer.cells) {
            if (names_cell(seen, cell)) continue;
            seen.cells.push_back(cell);
            std::vector<bool> savers;
            savers.reserve(transfers.size());
            for (const Transfer& other : transfers) savers.push_back(other.is_save && names_cell(other, cell));
            auto group = std::ranges::find(groups, savers, &Group::savers);
            if (group == groups.end()) group = groups.insert(group, {std::move(savers)});
            group->cells.push_back(cell);
            if (groups.size() <= most_groups) continue;
            throw InputError(transfer.where,
                             fmt::format("variables can be saved in at most {} separate groups", most_groups),
                             "name more of them in the same `save`");
        }
    }
    return groups;
}

}  // namespace

Record::Record(const std::vector<Transfer>& transfers, int first_address, Span where)
    : first_address_(first_address), end_(first_address) {
    const auto mix = [&](int number) { hash_ = hash_ * 40'503 + static_cast<std::uint32_t>(number); };
    mix(first_address);
    for (int& header : headers_) header = take_header();
    int group_bit = 1;
    for (const Group& group : find_groups(transfers)) {
        const auto size = static_cast<int>(group.cells.size());
        for (const Cell& cell : group.cells) {
            places_.push_back({cell, group_bit, {end_, end_ + size}});
            ++end_;
        }
        end_ += size;
        group_bit <<= 1;
        mix(size);
    }
    if (end_ <= chip_size) return;
    throw InputError(where,
                     fmt::format("the saved variables need {} bytes from ${:04X}, which is past the SaveKey's end",
                                 size(), first_address),
                     "its last address is $7FFF");
}

// A header is written at one go, so it must lie within a page.
int Record::take_header() {
    if (end_ % page_size + header_size > page_size) end_ += page_size - end_ % page_size;
    end_ += header_size;
    return end_ - header_size;
}

std::vector<Stretch> Record::stretches_of(const Transfer& transfer) const {
    std::vector<Stretch> stretches;
    bool is_open = false;
    for (const Place& place : places_) {
        const bool starts_page = place.copies[0] % page_size == 0 || place.copies[1] % page_size == 0;
        const bool goes_on = is_open && !starts_page && stretches.back().group_bit == place.group_bit;
        is_open = names_cell(transfer, place.cell);
        if (is_open && !goes_on) stretches.push_back({place.group_bit, place.copies});
        if (is_open) stretches.back().cells.push_back(place.cell);
    }
    return stretches;
}

}  // namespace woodgrain::compiler::saves
