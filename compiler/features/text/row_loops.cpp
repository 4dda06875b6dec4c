#include "compiler/features/text/row_loops.h"

#include <algorithm>

namespace woodgrain::compiler::text {
namespace {

using Loop = RowLoops::Loop;

// Tables can't cross pages, so two of this length waste the least.
constexpr std::size_t most_shared_rows = 127;
constexpr std::size_t longest_script = 256;
constexpr std::size_t most_code_bytes = 128;

// Gives where the scanlines start in the script.
std::size_t append(Loop& loop, const std::vector<Row>& scanlines) {
    std::vector<std::uint8_t> script;
    for (const Row& row : scanlines) {
        const auto index = std::ranges::find(loop.rows, row) - loop.rows.begin();
        if (index == std::ssize(loop.rows)) loop.rows.push_back(row);
        script.push_back(static_cast<std::uint8_t>(index + 1));
    }
    script.push_back(0);
    const auto found = std::search(loop.script.begin(), loop.script.end(), script.begin(), script.end());
    const auto start = found - loop.script.begin();
    if (start == std::ssize(loop.script)) loop.script.insert(loop.script.end(), script.begin(), script.end());
    return static_cast<std::size_t>(start);
}

std::size_t table_bytes(const Loop& loop) { return loop.script.size() + (column_count + 1) * loop.rows.size(); }

class LoopWriter {
public:
    LoopWriter(const Loop& loop, Listing& out) : loop_(loop), out_(out), extra_(loop.kind.extra) {}

    void write() {
        out_.section(loop_.name, loop_.kind.bank, true);
        write_placing();
        write_scanline();
        out_.codes({"ldx wg_text_stack", "txs", "sty GRP0", "sty GRP1", "sty GRP0", "rts"});
        write_tables();
    }

private:
    std::string part(std::string_view suffix) const { return fmt::format("{}_{}", loop_.name, suffix); }

    std::vector<std::uint8_t> column(std::size_t index) const {
        std::vector<std::uint8_t> bytes;
        bytes.reserve(loop_.rows.size());
        for (const Row& row : loop_.rows) bytes.push_back(row.pixels[index]);
        return bytes;
    }

    bool has_table(std::size_t index) const {
        return loop_.buffers[index].empty() &&
               std::ranges::any_of(loop_.rows, [&](const Row& row) { return row.pixels[index] != 0; });
    }

    // Always four cycles.
    void load(char reg, std::size_t index) {
        if (has_table(index)) return out_.code("ld{} {}-1,y", reg, part(std::to_string(index)));
        if (!loop_.buffers[index].empty()) return out_.code("ld{} {}-1,y", reg, loop_.buffers[index]);
        out_.code("ld{} #0", reg);
        out_.code("nop");
    }

    // Seven cycles, and ten more with colours.
    void start_row() {
        if (extra_ == Extra::row_colours) {
            out_.code("lda {}-1,y", part("colours"));
            out_.codes({"sta COLUP0", "sta COLUP1"});
        }
        load('a', 0);
        out_.code("sta GRP0");
    }

    // A reset that ends on cycle c puts a player at pixel 3c - 63. HMOVE on cycle 73 or 74 leaves no black bar, and
    // takes $80 for no motion and each further $10 for a pixel to the left.
    void write_placing() {
        const int left = loop_.kind.left;
        const int reset_cycle = (left + 63 + 2) / 3;
        const int motion = 0x80 + 0x10 * (3 * reset_cycle - 63 - left);
        out_.codes({"tsx", "stx wg_text_stack", "tax", "txs"});
        out_.code("ldy {},x", part("script"));
        out_.code("sta WSYNC");
        out_.code("lda #${:02X}", motion);
        out_.code("sta HMP0");
        out_.code("lda #${:02X}", motion + 0x10);
        out_.code("sta HMP1");
        start_row();
        out_.idle(reset_cycle - 3 - (extra_ == Extra::row_colours ? 27 : 17));
        out_.codes({"sta RESP0", "sta RESP1"});

        // The first of the scanline's four last stores must come just after the first column has shown.
        const int first_store_cycle = (left + 76 + 2) / 3;
        const int wait = first_store_cycle - (extra_ == Extra::score_bars ? 41 : 35);
        const int lateness = wait == 1 ? 1 : 0;
        out_.idle(70 + lateness - (reset_cycle + 3));
        out_.code("sta HMOVE");
        out_.idle(wait - lateness);
        out_.code("jmp {}", part("first"));
    }

    // Exactly 76 cycles. With vertical delay on, a store to one player shows what was waiting in the other. All three
    // registers hold pixels at the end, so the stack pointer keeps the place in the script.
    void write_scanline() {
        out_.label(part("next"));
        if (extra_ == Extra::nothing) out_.codes({"inc wg_text_pixels", "inc wg_text_pixels"});
        extra_ == Extra::score_bars ? out_.codes({"lda pfscore1", "sta PF1"}) : out_.code("nop");
        start_row();
        out_.label(part("first"));
        load('a', 1);
        out_.code("sta GRP1");
        load('a', 2);
        out_.code("sta GRP0");
        load('a', 5);
        out_.code("sta wg_text_pixels");
        load('x', 4);
        load('a', 3);
        if (extra_ == Extra::score_bars) out_.codes({"ldy pfscore2", "sty PF1"});
        out_.codes({"ldy wg_text_pixels", "sta GRP1", "stx GRP0", "sty GRP1", "sta GRP0", "tsx", "inx", "txs"});
        out_.code("ldy {},x", part("script"));
        out_.code("bne {}", part("next"));
    }

    // Rows count from 1, so a table that starts a section needs a byte before it, or a read would cross a page.
    void start_table(const std::string& name, bool counts_from_one) {
        if (most_code_bytes + table_bytes(loop_) <= page_size) return out_.label(name);
        out_.section(counts_from_one ? name + "_rows" : name, loop_.kind.bank, true);
        if (!counts_from_one) return;
        out_.code(".byte 0");
        out_.label(name);
    }

    void write_tables() {
        start_table(part("script"), false);
        out_.bytes(loop_.script);
        for (std::size_t index = 0; index < column_count; ++index) {
            if (!has_table(index)) continue;
            start_table(part(std::to_string(index)), true);
            out_.bytes(column(index));
        }
        if (extra_ != Extra::row_colours) return;
        start_table(part("colours"), true);
        for (const Row& row : loop_.rows) out_.code(".byte {}", spell_colour(row.colour));
    }

    const Loop& loop_;
    Listing& out_;
    Extra extra_;
};

}  // namespace

Loop& RowLoops::new_loop(LoopKind kind) {
    return loops_.emplace_back(Loop{fmt::format("wg_text_rows{}", loops_.size() + 1), kind});
}

Drawing RowLoops::add(LoopKind kind, const std::vector<Row>& scanlines) {
    for (Loop& loop : loops_) {
        if (loop.kind != kind || loop.buffers != ColumnBuffers{}) continue;
        Loop fuller = loop;
        const std::size_t start = append(fuller, scanlines);
        if (fuller.rows.size() > std::max(most_shared_rows, loop.rows.size()) || fuller.script.size() > longest_script)
            continue;
        loop = std::move(fuller);
        return {loop.name, static_cast<int>(start)};
    }
    Loop& loop = new_loop(kind);
    append(loop, scanlines);
    return {loop.name};
}

Drawing RowLoops::add_buffered(LoopKind kind, std::vector<Row> rows, std::span<const std::size_t> script,
                               ColumnBuffers buffers) {
    Loop& loop = new_loop(kind);
    loop.rows = std::move(rows);
    for (const std::size_t row : script) loop.script.push_back(static_cast<std::uint8_t>(row + 1));
    loop.script.push_back(0);
    loop.buffers = std::move(buffers);
    return {loop.name};
}

int RowLoops::bytes_in(Bank bank) const {
    std::size_t bytes = 0;
    for (const Loop& loop : loops_) bytes += loop.kind.bank == bank ? most_code_bytes + table_bytes(loop) : 0;
    return static_cast<int>(bytes);
}

void RowLoops::write(Listing& out) const {
    for (const Loop& loop : loops_) LoopWriter(loop, out).write();
}

}  // namespace woodgrain::compiler::text
