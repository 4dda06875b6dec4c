#include "compiler/features/text/press.h"

#include <algorithm>

namespace woodgrain::compiler::text {
namespace {

constexpr int call_cycles = 6;
constexpr int column_cycles = 2 * call_cycles + static_cast<int>(glyph_rows) * 11;

std::string buffer_name(std::size_t buffer) { return fmt::format("wg_text_buffer{}", buffer); }
std::string column_routine(std::size_t buffer, Bank bank) {
    return in_bank(fmt::format("wg_text_column{}_", buffer), bank);
}

}  // namespace

void Steps::add(std::string instruction, int its_cycles) {
    code.push_back(std::move(instruction));
    cycles += its_cycles;
}

void Steps::append(const Steps& more) {
    code.insert(code.end(), more.code.begin(), more.code.end());
    cycles += more.cycles;
}

void Steps::write(Listing& out) const {
    for (const std::string& instruction : code) out.code("{}", instruction);
}

Bank Press::choose_bank(std::optional<Bank> chosen) const {
    const Cartridge& cartridge = checked.target.cartridge;
    const bool is_kernels_alone = chosen == cartridge.kernel_bank && checked.target.kernel->facts.fills_its_bank;
    if (chosen && !is_kernels_alone) return *chosen;
    // Screens in one bank share their loops, but a bank that is a third full may be too small for the next.
    constexpr int crowded = bank_size / 3;
    std::optional<Bank> best;
    const auto load = [&](Bank bank) { return std::max(loops.bytes_in(bank), crowded); };
    for (const BankLayout& layout : cartridge.banks) {
        if (!layout.holds_code || layout.bank == cartridge.kernel_bank) continue;
        if (!best || load(layout.bank) <= load(*best)) best = layout.bank;
    }
    return best.value_or(cartridge.kernel_bank);
}

std::string Press::routine(const std::string& macro, Bank bank) {
    routines_.emplace(macro, bank);
    return in_bank(macro, bank);
}

Steps Press::spell(const Input& input, int place, Bank bank) {
    using enum Input::Kind;
    if (!input.is_number()) return {};
    const auto [macro, most_cycles] = input.kind == byte          ? std::pair("wg_spell_byte", 210)
                                      : input.kind == signed_byte ? std::pair("wg_spell_signed", 260)
                                      : input.kind == word        ? std::pair("wg_spell_word", 880)
                                                                  : std::pair("wg_spell_score", 120);
    return {{fmt::format("ldx #${:02X}", place), "jsr " + routine(macro, bank)}, most_cycles + 2};
}

Steps Press::load_digit(const Cell& cell, const InputPlaces& places) {
    Steps steps;
    steps.add(fmt::format("lda ${:02X}", places[cell.input.value()] + cell.nibble / 2), 3);
    if (cell.nibble % 2 == 0) {
        for (int bit = 0; bit < 4; ++bit) steps.add("lsr", 2);
    } else {
        steps.add("and #$0F", 2);
    }
    return steps;
}

// In the order in which text_display.asm numbers them.
void Press::need_font(Bank bank) {
    std::vector<Glyph>& glyphs = fonts_[bank].glyphs;
    if (!glyphs.empty()) return;
    for (const char character : std::string_view(shows_signs_ ? "0123456789 -" : "0123456789 "))
        glyphs.push_back(glyph_of(character).value());
    if (shows_signs_) glyphs.push_back(minus_one);
}

Steps Press::load_glyph(char reg, const Cell& cell, const InputPlaces& places, Bank bank) {
    if (cell.input && cell.fills_byte) return {{fmt::format("ld{} ${:02X}", reg, places[*cell.input])}, 3};
    if (cell.input) {
        Steps steps = load_digit(cell, places);
        steps.add(fmt::format("ta{}", reg), 2);
        return steps;
    }
    std::vector<Glyph>& glyphs = fonts_[bank].glyphs;
    const auto index = std::ranges::find(glyphs, cell.glyph) - glyphs.begin();
    if (index == std::ssize(glyphs)) glyphs.push_back(cell.glyph);
    return {{fmt::format("ld{} #{}", reg, index)}, 2};
}

Steps Press::load_colour(const Setting& colour, const InputPlaces& places) {
    if (colour.input) return {{fmt::format("lda ${:02X}", places[*colour.input])}, 3};
    return {{"lda #" + spell_colour(colour.constant)}, 2};
}

Steps Press::set_colour(const Setting& colour, const InputPlaces& places) {
    Steps steps = load_colour(colour, places);
    steps.append({{"sta COLUP0", "sta COLUP1"}, 6});
    return steps;
}

Steps Press::call(const Drawing& drawing) {
    return {{fmt::format("lda #{}", drawing.start), "jsr " + drawing.loop}, 2 + call_cycles + Drawing::cycles_to_wsync};
}

Steps Press::draw_line(const Line& line, const InputPlaces& places, std::span<const std::size_t> scanlines, Bank bank,
                       Extra extra) {
    const LineLayout layout = centre_line(line);
    const LoopKind kind{bank, layout.left, extra};
    const std::vector<std::size_t> columns = layout.changing_columns();
    if (columns.empty()) {
        std::vector<Row> rows;
        for (const std::size_t row : scanlines) rows.push_back(layout.rows[row]);
        return call(loops.add(kind, rows));
    }
    need_font(bank);
    fonts_[bank].buffer_count = std::max(fonts_[bank].buffer_count, columns.size());
    Steps steps;
    ColumnBuffers buffers;
    for (std::size_t buffer = 0; buffer < columns.size(); ++buffer) {
        steps.append(load_glyph('x', layout.cells[2 * columns[buffer]], places, bank));
        steps.append(load_glyph('y', layout.cells[2 * columns[buffer] + 1], places, bank));
        steps.add("jsr " + column_routine(buffer, bank), column_cycles);
        buffers[columns[buffer]] = buffer_name(buffer);
    }
    steps.append(call(loops.add_buffered(kind, layout.rows, scanlines, std::move(buffers))));
    return steps;
}

// Once for each half of a byte, since there is no time to shift.
void Press::write_font(Bank bank, const Font& font) {
    const std::string left = in_bank("wg_left_glyphs", bank);
    const std::string right = in_bank("wg_right_glyphs", bank);
    const std::size_t count = font.glyphs.size();
    out.define(in_bank("wg_glyph_count", bank), static_cast<int>(count));
    for (const int shift : {cell_width, 0}) {
        out.section(shift > 0 ? left : right, bank, true);
        for (std::size_t row = 0; row < glyph_rows; ++row) {
            std::vector<std::uint8_t> bytes;
            bytes.reserve(count);
            for (const Glyph& glyph : font.glyphs) bytes.push_back(static_cast<std::uint8_t>(glyph[row] << shift));
            out.bytes(bytes);
        }
    }
    for (std::size_t buffer = 0; buffer < font.buffer_count; ++buffer) {
        out.section(column_routine(buffer, bank), bank);
        out.code("wg_join_glyphs {}, {}, {}, {}", left, right, count, buffer_name(buffer));
    }
}

AssemblyFile Press::finish() {
    out.define("wg_text_pixels", ram.waiting_pixels);
    out.define("wg_text_stack", ram.saved_stack);
    for (std::size_t buffer = 0; buffer < ram.column_buffers.size(); ++buffer)
        out.define(buffer_name(buffer), ram.column_buffers[buffer]);
    loops.write(out);
    for (const auto& [bank, font] : fonts_) write_font(bank, font);
    for (const auto& [macro, bank] : routines_) {
        out.section(in_bank(macro, bank), bank, true);
        out.code("{}", macro);
    }
    return out.file();
}

}  // namespace woodgrain::compiler::text
