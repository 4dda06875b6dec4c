#include "compiler/features/text/caption_code.h"

#include <algorithm>

namespace woodgrain::compiler::text {
namespace {

// From the kernel's jump to the WSYNC in the loop. It is enough for three changing columns, so that most captions
// stand on the same scanline, and it ends in mid-line however the kernel arrives.
constexpr int usual_lead = 5 * cycles_in_line - 12;
constexpr int begin_cycles = 22;  // of wg_begin_print, without bars
constexpr int choice_cycles = 19;
constexpr int coloured_caption = 0x80;  // as DPC+'s number

std::string caption_name(std::size_t index) { return fmt::format("wg_print_line{}", index + 1); }
std::string preparation_name(std::size_t index) { return fmt::format("wg_print_values{}", index + 1); }

void write_spelling(const Caption& caption, const InputPlaces& places, Bank bank, Press& press) {
    for (std::size_t input = 0; input < caption.inputs.size(); ++input)
        press.spell(caption.inputs[input], places[input], bank).write(press.out);
}

void write_timed_caption(const Caption& caption, std::size_t index, int cycles_so_far, Press& press) {
    const Bank bank = press.checked.target.cartridge.kernel_bank;
    const InputPlaces& places = press.ram.caption_inputs[index];
    const bool has_bars = press.checked.symbols.find("pfscore") != nullptr;
    Steps steps{{"lda scorecolor", "sta COLUP0", "sta COLUP1"}, 9};
    if (caption.line.colour) steps = Press::set_colour(*caption.line.colour, places);
    steps.append(
        press.draw_line(caption.line, places, caption_scanlines, bank, has_bars ? Extra::score_bars : Extra::nothing));
    int spare = usual_lead - cycles_so_far - (has_bars ? 6 : 0) - steps.cycles;
    while (spare < 0) spare += cycles_in_line;
    // To the nearest turn of the idle loop, which saves the bytes that would make it exact.
    press.out.idle(spare < 4 ? 0 : (spare + 1) / 5 * 5 + 1);
    steps.write(press.out);
}

std::vector<CaptionCode> write_timed_captions(std::span<const Caption> captions, Press& press) {
    const Bank bank = press.checked.target.cartridge.kernel_bank;
    Listing& out = press.out;
    out.section("wg_print", bank, true);
    out.code("wg_begin_print");
    if (captions.size() == 1) {
        write_timed_caption(captions[0], 0, begin_cycles, press);
    } else {
        out.code("wg_jump_by_table wg_print_low, wg_print_high");
    }
    out.label("wg_print_end");
    out.code("wg_end_print");

    for (std::size_t index = 0; captions.size() > 1 && index < captions.size(); ++index) {
        out.section(caption_name(index), bank, true);
        write_timed_caption(captions[index], index, begin_cycles + choice_cycles, press);
        out.code("jmp wg_print_end");
    }
    for (const char half : std::string_view(captions.size() > 1 ? "<>" : "")) {
        out.section(half == '<' ? "wg_print_low" : "wg_print_high", bank, true);
        out.code(".byte 0");  // for the score's number
        for (std::size_t index = 0; index < captions.size(); ++index) out.code(".byte {}{}", half, caption_name(index));
    }

    std::vector<CaptionCode> codes;
    for (std::size_t index = 0; index < captions.size(); ++index) {
        CaptionCode& code = codes.emplace_back(CaptionCode{.number = static_cast<int>(index) + 1});
        if (std::ranges::none_of(captions[index].inputs, &Input::is_number)) continue;
        code.entry = {preparation_name(index), bank};
        out.section(code.entry->name, bank);
        write_spelling(captions[index], press.ram.caption_inputs[index], bank, press);
        out.code("RETURN");
    }
    return codes;
}

// Leaves in A the column's byte for scanline Y.
void load_column(const LineLayout& layout, std::size_t column, const InputPlaces& places, const std::string& name,
                 Bank bank, Press& press) {
    Listing& out = press.out;
    out.code("lda {}_{},y", name, column);
    for (const std::size_t half : {0U, 1U}) {
        const Cell& cell = layout.cells[2 * column + half];
        if (!cell.input) continue;
        press.need_font(bank);
        out.code("sta temp1");
        Press::load_digit(cell, places).write(out);
        out.code("wg_add_glyph {}, {}_font_rows", in_bank(half == 0 ? "wg_left_glyphs" : "wg_right_glyphs", bank),
                 name);
    }
}

// The eight colours come first, and then the shapes, a scanline at a time. Y counts down, so the tables run upwards.
CaptionCode write_stored_caption(const Caption& caption, std::size_t index, Press& press) {
    const Bank bank = press.choose_bank(caption.bank);
    const InputPlaces& places = press.ram.caption_inputs[index];
    const LineLayout layout = centre_in_cells(caption.line);
    const std::string name = caption_name(index);
    Listing& out = press.out;
    out.section(name, bank);
    write_spelling(caption, places, bank, press);
    out.code("WG_POINT 0, {}", caption.line.colour ? "wg_print_colours" : "wg_print_shapes");
    if (caption.line.colour) {
        Press::load_colour(*caption.line.colour, places).write(out);
        out.code("wg_fill_print_colours");
    }
    out.code("ldy #{}", caption_scanlines.size() - 1);
    out.label(name + "_scanline");
    for (std::size_t column = 0; column < column_count; ++column) {
        load_column(layout, column, places, name, bank, press);
        out.code("sta DF0WRITE");
    }
    out.codes({"dey", "bmi *+5"});
    out.code("jmp {}_scanline", name);
    out.code("RETURN");

    out.section(name + "_rows", bank, true);
    for (std::size_t column = 0; column < column_count; ++column) {
        out.label(fmt::format("{}_{}", name, column));
        std::vector<std::uint8_t> bytes;
        for (const std::size_t row : caption_scanlines) bytes.insert(bytes.begin(), layout.rows[row].pixels[column]);
        out.bytes(bytes);
    }
    if (!layout.changing_columns().empty()) {
        out.label(name + "_font_rows");
        for (auto row = caption_scanlines.rbegin(); row != caption_scanlines.rend(); ++row)
            out.code(".byte {} * {}", *row, in_bank("wg_glyph_count", bank));
    }
    return {Entry{name, bank}, caption.line.colour ? coloured_caption : 1};
}

}  // namespace

std::vector<CaptionCode> write_captions(std::span<const Caption> captions, Press& press) {
    if (captions.empty()) return {};
    press.out.define("wg_printed", press.ram.caption_number.value());
    if (!press.ram.caption_shapes) return write_timed_captions(captions, press);

    constexpr int colour_bytes = 8;
    press.out.define("wg_print_shapes", *press.ram.caption_shapes + colour_bytes);
    if (std::ranges::any_of(captions, [](const Caption& caption) { return caption.line.colour.has_value(); }))
        press.out.define("wg_print_colours", *press.ram.caption_shapes);
    std::vector<CaptionCode> codes;
    for (std::size_t index = 0; index < captions.size(); ++index)
        codes.push_back(write_stored_caption(captions[index], index, press));
    return codes;
}

}  // namespace woodgrain::compiler::text
