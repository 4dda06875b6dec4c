// The bytes that the standard kernel will read for each picture, which may be more than the picture has.
//
// Many games read past a picture's end: most `pfcolors:` blocks list 11 colours where the kernel loads 12, and a
// colour table is often shorter than its sprite. batari Basic stores all pictures end to end in the order of the
// source, so those games show the start of the next picture, or empty ROM. The linker moves pictures about, so
// that order is rebuilt here and each table is given the bytes that would have followed it.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "compiler/targets/standard/standard_playfield.h"

namespace woodgrain::compiler {

class StandardPictures {
public:
    struct Table {
        std::vector<Operand> bytes;  // pictures may share a table
        int start = 0;               // of this picture in it
        int bias = 0;                // the kernel's index of that start: the pointer must be so much lower
    };

    StandardPictures(const Context& context, const PlayfieldShape& shape);

    Table player_table(const bound::Picture& picture) const;
    // For `pfcolors:` or `pfheights:`, whose first entry is not in the table.
    Table row_table(const bound::Picture& picture) const;
    // With both options on, the one table of heights and colours.
    Table combined_table() const;
    bool has_combined_heights() const { return !combined_lanes_.empty(); }

private:
    struct Run {
        int start = 0;  // in bytes_
        int length = 0;
    };
    struct Entry {
        const bound::Picture* picture = nullptr;
        Run run;
        int lane = 0;
        std::size_t neighbourhood = 0;
    };

    void note_height(const bound::Assign& assignment);
    void lay_out();
    void lay_out_lanes(const std::vector<std::size_t>& entries);
    std::vector<Operand> read(Run run) const;
    int rows_read(std::size_t entry) const;
    bool is_moved_by_hand(int player) const;
    void find_neighbourhoods();

    const Context& context_;
    PlayfieldShape shape_;
    std::vector<Entry> entries_;  // in the order of the source
    std::map<const bound::Picture*, std::size_t> entry_of_;
    std::vector<Operand> bytes_;
    std::vector<Run> neighbourhoods_;
    std::vector<std::size_t> combined_lanes_;
    std::array<int, 2> most_rows_assigned_{};  // through each player's height
};

}  // namespace woodgrain::compiler
