#include "compiler/features/text/screen_code.h"

namespace woodgrain::compiler::text {
namespace {

constexpr int usual_gap = 8;
constexpr int cycle_after_skip = 10;  // on which wg_skip_lines returns

// In scanlines, after the three of sync.
struct Frame {
    int above = 0;
    int picture = 0;
    int below = 0;
};

// As long as the kernel's own, so that the TV keeps its hold.
Frame frame_of(const Target& target) { return target.scanlines == 312 ? Frame{47, 212, 50} : Frame{30, 192, 37}; }

// An item, as the code that leads up to its first scanline.
struct Band {
    Steps spelling;  // which the blank above the picture had no time for
    Steps lead;
    int height = 0;
    int gap = 0;  // from the last scanline of the band above

    // With the time that it takes to start the timer and to see it run out.
    int spelling_lines() const { return spelling.code.empty() ? 0 : (spelling.cycles + 110) / cycles_in_line + 1; }
    int lead_end() const { return lead.cycles + (spelling.code.empty() ? cycle_after_skip : 0); }
    // One line ends the band above, and one places the players.
    int least_gap() const { return 1 + spelling_lines() + lead_end() / cycles_in_line + 1 + 1; }
};

class ScreenWriter {
public:
    ScreenWriter(const Screen& screen, Press& press)
        : screen_(screen),
          press_(press),
          out_(press.out),
          places_(press.ram.screen_inputs.at(&screen)),
          bank_(press.choose_bank(screen.bank)),
          frame_(frame_of(press.checked.target)) {}

    ScreenCode write() {
        if (press_.ram.bytes_put_aside > 0) {
            early_.add(fmt::format("jsr {}", press_.routine("wg_put_sprites_aside", bank_)),
                       24 + 14 * press_.ram.bytes_put_aside);
        }
        for (const Screen::Item& item : screen_.items) add_band(item);
        const int height = measure();
        const std::string name = "wg_screen_" + screen_.name.text;
        out_.section(name, bank_);
        write_opening();
        int line = 0;
        for (const Band& band : bands_) {
            write_band(band);
            line += band.gap + band.height;
        }
        skip_lines(frame_.picture - line);
        write_closing();
        return {{name, bank_}, height};
    }

private:
    void add_band(const Screen::Item& item) {
        Band band = std::visit([&](const auto& content) { return make_band(content); }, item.content);
        // A branch or a page crossing may add a cycle or two, so the WSYNC must not be near the end of a line.
        while ((band.lead_end() + 6) % cycles_in_line < 8) {
            band.lead.code.insert(band.lead.code.begin(), "nop");
            band.lead.cycles += 2;
        }
        band.gap = bands_.empty() ? item.gap.value_or(0) : std::max(item.gap.value_or(usual_gap), band.least_gap());
        bands_.push_back(std::move(band));
    }

    Band make_band(const Line& line) {
        Band band{.lead = Press::set_colour(line.colour.value(), places_), .height = screen_scanlines.size()};
        band.lead.append(press_.draw_line(line, places_, screen_scanlines, bank_, Extra::nothing));
        const int early_cycles = (frame_.above - 3) * cycles_in_line;
        std::optional<std::size_t> last;
        for (const Cell& cell : line.cells) {
            if (!cell.input || std::exchange(last, cell.input) == cell.input) continue;
            const Steps spelling = press_.spell(screen_.inputs[*cell.input], places_[*cell.input], bank_);
            (early_.cycles + spelling.cycles <= early_cycles ? early_ : band.spelling).append(spelling);
        }
        return band;
    }

    Band make_band(const Figure& figure) {
        Band band{.height = figure.height()};
        if (figure.colour) band.lead = Press::set_colour(*figure.colour, places_);
        std::vector<Drawing> drawings;
        drawings.reserve(figure.panels.size());
        for (const Panel& panel : figure.panels) {
            const LoopKind kind{bank_, panel.left, figure.colour ? Extra::nothing : Extra::row_colours};
            drawings.push_back(press_.loops.add(kind, panel.rows));
        }
        band.lead.append(drawings.size() == 1 ? Press::call(drawings[0]) : choose_panel(figure, drawings));
        flickers_ = flickers_ || figure.flickers;
        return band;
    }

    // A number past the last picture shows the last.
    Steps choose_panel(const Figure& figure, const std::vector<Drawing>& drawings) {
        Steps steps{{"lda #0"}, 2};
        if (figure.picture_input) {
            const int last = figure.picture_count() - 1;
            steps = {{fmt::format("lda ${:02X}", places_[*figure.picture_input]), fmt::format("cmp #{}", last),
                      "bcc *+4", fmt::format("lda #{}", last)},
                     8};
        }
        // Doubles it, with the frame's lowest bit coming in through the carry.
        if (figure.flickers) steps.append({{"tax", "lda wg_frame_count", "lsr", "txa", "rol"}, 11});
        const std::string name = fmt::format("wg_panels_{}_{}", screen_.name.text, bands_.size());
        steps.append({{"tax", "jsr " + name}, 8 + 23 + Drawing::cycles_to_wsync});

        out_.section(name, bank_);
        out_.code("wg_draw_panel {0}_low, {0}_high, {0}_start", name);
        const auto write_table = [&](std::string_view suffix, const auto& entry_of) {
            out_.section(fmt::format("{}_{}", name, suffix), bank_, true);
            for (const Drawing& drawing : drawings) out_.code(".byte {}", entry_of(drawing));
        };
        write_table("low", [](const Drawing& drawing) { return "<" + drawing.loop; });
        write_table("high", [](const Drawing& drawing) { return ">" + drawing.loop; });
        write_table("start", [](const Drawing& drawing) { return drawing.start; });
        return steps;
    }

    // Adds the margin to the first band's gap.
    int measure() {
        int height = screen_.last_gap;
        for (const Band& band : bands_) height += band.gap + band.height;
        // The work for the first band is done in the margin, and may push it down.
        const int margin = (frame_.picture - height) / 2;
        const int overrun = bands_.empty() ? 0 : bands_[0].least_gap() - bands_[0].gap;
        const int needed = std::max(height, height + overrun + 1 - (frame_.picture - tallest_screen));
        if (!bands_.empty()) bands_[0].gap += std::max(margin, overrun);
        if (needed <= tallest_screen) return height;
        throw InputError(screen_.name.span,
                         fmt::format("the screen `{}` is too tall: it needs {} scanlines, and there is room for {}",
                                     screen_.name.text, needed, tallest_screen),
                         fmt::format("text takes {}, and {} more come between items that have no `gap`",
                                     screen_scanlines.size(), usual_gap));
    }

    void skip_lines(int count) {
        out_.code("ldx #{}", count);
        out_.code("jsr {}", press_.routine("wg_skip_lines", bank_));
    }

    void write_opening() {
        if (flickers_) out_.code("inc wg_frame_count");
        Press::load_colour(screen_.background, places_).write(out_);
        out_.code("jsr {}", press_.routine("wg_open_frame", bank_));
        early_.write(out_);
        out_.code("wg_open_picture");
    }

    void write_band(const Band& band) {
        skip_lines(1 + band.gap - band.least_gap());
        if (!band.spelling.code.empty()) {
            out_.code("wg_start_timer {}, {}", band.spelling_lines(), cycle_after_skip);
            band.spelling.write(out_);
            out_.code("wg_await_timer");
        }
        band.lead.write(out_);
    }

    void write_closing() {
        out_.code("jsr {}", press_.routine("wg_close_frame", bank_));
        if (press_.ram.bytes_put_aside > 0) out_.code("jsr {}", press_.routine("wg_take_sprites_back", bank_));
        for (const auto& [name, address] : press_.ram.register_copies) {
            out_.code("lda ${:02X}", address);
            out_.code("sta {}", name);
        }
        out_.code("RETURN");
    }

    const Screen& screen_;
    Press& press_;
    Listing& out_;
    const InputPlaces& places_;
    Bank bank_;
    Frame frame_;
    Steps early_;  // in the blank above the picture
    std::vector<Band> bands_;
    bool flickers_ = false;
};

}  // namespace

ScreenCode write_screen(const Screen& screen, Press& press) { return ScreenWriter(screen, press).write(); }

void define_frame(Press& press) {
    const Frame frame = frame_of(press.checked.target);
    press.out.define("wg_lines_above", frame.above);
    press.out.define("wg_lines_below", frame.below);
    press.out.define("wg_bytes_put_aside", press.ram.bytes_put_aside);
    if (press.ram.frame_count) press.out.define("wg_frame_count", *press.ram.frame_count);
}

}  // namespace woodgrain::compiler::text
