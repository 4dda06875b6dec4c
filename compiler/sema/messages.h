// Errors, and the warnings that have not been switched off.
#pragma once

#include <array>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "support/diagnostics.h"

namespace woodgrain::compiler {

enum class Warning {
    differs_from_bb,
    bitwise_grouping,
    stack_depth,
    unreachable,
    sprite_without_colours,
    unknown_romsize,
    index_past_table,
    slip,
    runs_off_end,
    cartridge_detection,
    animation,
    file_not_used,
    write_only,
    constant_test,
    dim_of_number,
    odd_loop,
    off_playfield,
    unused_colours,
    return_without_gosub,
    not_optimised,
};

// In the same order.
constexpr auto warning_name_list = std::to_array<std::string_view>({
    "differs-from-bb", "bitwise-grouping", "stack-depth",    "unreachable",          "sprite-without-colours",
    "unknown-romsize", "index-past-table", "slip",           "runs-off-end",         "cartridge-detection",
    "animation",       "file-not-used",    "write-only",     "constant-test",        "dim-of-number",
    "odd-loop",        "off-playfield",    "unused-colours", "return-without-gosub", "not-optimised",
});

class Messages : public Diagnostics {
public:
    // So that a habit doesn't bury everything else.
    static constexpr int most_of_one_warning = 3;

    // False if there is no such warning.
    bool silence(std::string_view name);
    bool is_silenced(Warning warning) const { return is_silenced_[static_cast<std::size_t>(warning)]; }
    void warn(Warning warning, Span where, std::string message, std::string hint = {});

    // Reads "WHAT_IT_DOES; in batari Basic, WHAT_BB_DOES". Every such line gets one, however many there are.
    void differs_from_bb(Span where, std::string_view what_it_does, std::string_view what_bb_does);
    // The program uses something that batari Basic lacks, so there is no result of its to differ from.
    void note_addition() { uses_additions_ = true; }

    // Runs one check, and keeps the mistake that it throws.
    template <typename Check>
    bool attempt(const Check& check) {
        try {
            check();
            return true;
        } catch (const InputError& error) {
            add(error.diagnostic());
            return false;
        }
    }

    // In the order of the source, at most one error a line, and with a note for each warning that was cut short.
    std::vector<Diagnostic> sorted() const;

private:
    std::array<bool, warning_name_list.size()> is_silenced_{};
    std::array<int, warning_name_list.size()> counts_{};
    std::array<Span, warning_name_list.size()> last_places_{};
    std::vector<Diagnostic> differences_;
    std::set<std::pair<const SourceFile*, int>> differing_lines_;
    bool uses_additions_ = false;
};

}  // namespace woodgrain::compiler
