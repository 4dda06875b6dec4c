// What the code of screens and of captions shares: the listing, the loops, and each bank's digits and routines.
#pragma once

#include <map>
#include <set>

#include "compiler/features/text/line_layout.h"
#include "compiler/features/text/row_loops.h"
#include "compiler/features/text/text_ram.h"

namespace woodgrain::compiler::text {

// Instructions with no branch among them, and their time.
struct Steps {
    std::vector<std::string> code;
    int cycles = 0;

    void add(std::string instruction, int its_cycles);
    void append(const Steps& more);
    void write(Listing& out) const;
};

class Press {
public:
    Press(const CheckedProgram& program, const TextRam& text_ram, bool shows_signs)
        : checked(program), ram(text_ram), shows_signs_(shows_signs) {}

    // The bank that the program chose, or else one that the kernel and earlier screens have left room in.
    Bank choose_bank(std::optional<Bank> chosen) const;
    // The name of the bank's copy of a macro in text_display.asm, as a routine.
    std::string routine(const std::string& macro, Bank bank);

    // Turns a number into its digits. Its cycles are the most that it can take.
    Steps spell(const Input& input, int place, Bank bank);
    // Puts in A the number of the cell's glyph.
    static Steps load_digit(const Cell& cell, const InputPlaces& places);
    // Gives the bank its wg_left_glyphs and wg_right_glyphs, whose rows are wg_glyph_count bytes apart.
    void need_font(Bank bank);
    static Steps load_colour(const Setting& colour, const InputPlaces& places);
    static Steps set_colour(const Setting& colour, const InputPlaces& places);
    // Up to the WSYNC in the loop that it calls.
    static Steps call(const Drawing& drawing);
    // Puts the changing columns together, and calls the line's loop.
    Steps draw_line(const Line& line, const InputPlaces& places, std::span<const std::size_t> scanlines, Bank bank,
                    Extra extra);

    // Adds all that the code so far has called for.
    AssemblyFile finish();

    const CheckedProgram& checked;
    const TextRam& ram;
    Listing out;
    RowLoops loops;

private:
    struct Font {
        std::vector<Glyph> glyphs;  // the digits and a blank, and whatever shares a column with a digit
        std::size_t buffer_count = 0;
    };

    Steps load_glyph(char reg, const Cell& cell, const InputPlaces& places, Bank bank);
    void write_font(Bank bank, const Font& font);

    std::map<Bank, Font> fonts_;
    std::set<std::pair<std::string, Bank>> routines_;
    bool shows_signs_;
};

}  // namespace woodgrain::compiler::text
