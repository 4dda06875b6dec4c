#include "compiler/features/text/text_ram.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/text/line_layout.h"

namespace woodgrain::compiler::text {
namespace {

constexpr std::size_t score_scanlines = 8;

class RamTaker {
public:
    explicit RamTaker(Analysis& analysis) : analysis_(analysis), is_dpc_plus_(has_display_ram(analysis.target)) {}

    TextRam take_all(std::span<const Screen* const> screens, std::span<const Caption> captions) {
        find_column_buffers(screens, captions);
        Shelf shared_by_screens;
        for (const Screen* screen : screens) {
            ram_.screen_inputs[screen] = place(screen->inputs, screen->name.span, "a screen's", shared_by_screens);
            if (flickers(*screen) && !ram_.frame_count) ram_.frame_count = take("a wide image", screen->name.span, 1);
        }
        if (!screens.empty()) copy_registers(screens[0]->name.span);
        if (captions.empty()) return ram_;

        // DPC+ draws a caption once and for all, so its values need not last.
        Shelf shared_by_captions;
        for (const Caption& caption : captions) {
            Shelf& shelf = is_dpc_plus_ ? shared_by_screens : shared_by_captions;
            ram_.caption_inputs.push_back(place(caption.inputs, caption.where, "a printed", shelf));
        }
        ram_.caption_number = take("`print`", captions[0].where, 1);
        if (is_dpc_plus_)
            ram_.caption_shapes =
                take("the printed line", captions[0].where, (column_count + 1) * score_scanlines, false);
        return ram_;
    }

private:
    // Runs of bytes, by their lengths. Only one of those that share them shows at a time.
    using Shelf = std::multimap<int, int>;

    static bool flickers(const Screen& screen) {
        return std::ranges::any_of(screen.items, [](const Screen::Item& item) {
            const auto* figure = std::get_if<Figure>(&item.content);
            return figure != nullptr && figure->flickers;
        });
    }

    int take(std::string owner, Span where, std::size_t count, bool needs_zero_page = true) {
        ram_.bytes_taken += count;
        return analysis_.memory.allocate({.owner = std::move(owner),
                                          .where = where,
                                          .count = count,
                                          .needs_zero_page = needs_zero_page,
                                          .is_in_a_row = true,
                                          .spares_letters = true})[0];
    }

    InputPlaces place(const std::vector<Input>& inputs, Span where, std::string_view whose, Shelf& shelf) {
        InputPlaces places;
        Shelf unused = shelf;
        for (const Input& input : inputs) {
            if (const auto run = unused.lower_bound(input.bytes()); run != unused.end()) {
                places.push_back(unused.extract(run).mapped());
                continue;
            }
            places.push_back(take(fmt::format("{} value", whose), where, static_cast<std::size_t>(input.bytes())));
            shelf.emplace(input.bytes(), places.back());
        }
        return places;
    }

    void find_column_buffers(std::span<const Screen* const> screens, std::span<const Caption> captions) {
        const auto address = [&](const char* name) {
            return analysis_.symbols.get(name, {}).operand.value.value_or(0);
        };
        ram_.waiting_pixels = is_dpc_plus_ ? address("temp1") : address("scorepointers") + static_cast<int>(glyph_rows);
        ram_.saved_stack = address(is_dpc_plus_ ? "temp2" : "temp6");
        std::vector<int>& buffers = ram_.column_buffers;
        if (!is_dpc_plus_) buffers = {address("scorepointers"), address("temp1")};

        const auto make_room = [&](const Line& line, Span where) {
            for (const std::size_t count = centre_line(line).changing_columns().size(); buffers.size() < count;) {
                buffers.push_back(is_dpc_plus_ ? address("player1x") + ram_.bytes_put_aside
                                               : take("a line with this many digits", where, glyph_rows));
                if (is_dpc_plus_) ram_.bytes_put_aside += static_cast<int>(glyph_rows);
            }
        };
        for (const Screen* screen : screens) {
            for (const Screen::Item& item : screen->items) {
                if (const auto* line = std::get_if<Line>(&item.content)) make_room(*line, screen->name.span);
            }
        }
        if (is_dpc_plus_) return;
        for (const Caption& caption : captions) make_room(caption.line, caption.where);
    }

    // The others that a screen sets are lost at any drawscreen.
    void copy_registers(Span where) {
        std::vector<std::string> lasting{is_dpc_plus_ ? "PF0" : "COLUBK"};
        if (analysis_.symbols.find("noscore") != nullptr)
            lasting.insert(lasting.end(), {"COLUP0", "COLUP1", "NUSIZ0", "NUSIZ1"});
        for (const std::string& name : lasting) {
            const auto sets_it = [&](const Reference& reference) {
                return reference.use == Reference::Use::write &&
                       analysis_.symbols[reference.symbol].operand.value == analysis_.address_of(name);
            };
            if (std::ranges::any_of(analysis_.references, sets_it))
                ram_.register_copies[name] = take(fmt::format("the screens' copy of {}", name), where, 1);
        }
    }

    Analysis& analysis_;
    bool is_dpc_plus_;
    TextRam ram_;
};

}  // namespace

TextRam take_text_ram(std::span<const Screen* const> screens, std::span<const Caption> captions, Analysis& analysis) {
    return RamTaker(analysis).take_all(screens, captions);
}

}  // namespace woodgrain::compiler::text
