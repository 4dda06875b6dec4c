// The DPC+ kernel's statements. Pictures stay in ROM, where the ARM helper reads them through pointers; the
// playfield and its colours are copied into display RAM; drawing and testing are requests to the helper.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/codegen/context.h"
#include "compiler/codegen/kernels/dpcplus_chip.h"
#include "compiler/codegen/kernels/dpcplus_commands.h"

namespace woodgrain::compiler {
namespace {

constexpr std::size_t display_table_rows = 256;
constexpr std::size_t longest_copy = 255;
constexpr std::size_t score_rows = 8;

void check_row_count(std::size_t count, std::size_t most, Span first_extra, std::string_view block) {
    if (count <= most) return;
    throw InputError(first_extra,
                     fmt::format("`{}:` has {} rows, but the DPC+ kernel takes at most {}", block, count, most));
}

void check_row_count(const ast::Picture& picture, std::size_t most) {
    const std::size_t count = picture.rows.size();
    check_row_count(count, most, count > most ? picture.rows[most].span : Span{}, picture.header.text);
}

class DpcPlusCode : public KernelCode {
public:
    using KernelCode::KernelCode;

    void picture(const ast::Picture& picture) override {
        using enum ast::Picture::Kind;
        switch (picture.kind) {
            case player:
            case player_colours: set_player_table(picture); break;
            case playfield_colours: set_colours(picture, "PFCOLS"); break;
            case background_colours: set_colours(picture, "BKCOLS"); break;
            case score_colours: set_score_colours(picture); break;
            case lives: set_life_icon(picture); break;
            case playfield_heights: refuse(picture.header);
        }
    }

    void playfield(const ast::Playfield& playfield) override {
        const std::vector<TextLine>& rows = playfield.rows;
        if (rows.empty()) return;
        check_row_count(rows.size(), display_table_rows, rows[std::min(rows.size() - 1, display_table_rows)].span,
                        "playfield");
        const std::size_t copied = std::min(rows.size(), longest_copy);
        constexpr std::array<const char*, 4> columns{"PF1L", "PF2L", "PF1R", "PF2R"};

        std::vector<Operand> bytes;
        for (std::size_t column = columns.size(); column-- > 0;) {
            const auto byte_of = [&](const TextLine& row) { return playfield_byte(row, 8 * column, column % 2 == 1); };
            for (std::size_t row = 0; row < copied; ++row) bytes.push_back(byte_of(rows[row]));
            if (rows.size() > copied) set_last_row(context_.address(columns[column]), byte_of(rows.back()));
        }
        const Operand table = add_in_order("playfield", std::move(bytes));
        context_.out.emit(isa::Mnemonic::lda, immediate(table.low_byte()));
        context_.out.emit(isa::Mnemonic::ldx, immediate(dpc_pointer_high(table)));
        context_.out.emit(isa::Mnemonic::ldy, immediate(static_cast<int>(copied)));
        context_.out.call_kernel("pfsetup");
    }

    void command(const ast::Command& command) override { lower_dpc_command(context_, command); }
    isa::Mnemonic test(const Value& condition) override { return lower_dpc_test(context_, condition); }

    void finish() override {
        check_sprite_count();
        warn_of_missing_colours();
        keep_increments_for_kernel(context_);
    }

private:
    void check_sprite_count() const {
        const Symbol* limit = context_.checked.symbols.find("dpcspritemax");
        if (limit == nullptr) return;
        const int count = limit->operand.value.value_or(0);
        if (count < 1 || count >= context_.target.kernel->player_count) {
            throw InputError(limit->source, "`dpcspritemax` must be a number from 1 to 9");
        }
    }

    void warn_of_missing_colours() const {
        const CheckedProgram& checked = context_.checked;
        const auto player0_colours = static_cast<std::size_t>(context_.address("player0color").value.value_or(0));
        for (const auto& [player, where] : first_shapes_) {
            const bool is_set_by_hand =
                player == 0 ? checked.named_ram[player0_colours] : checked.assembly_words.contains("playerpointers");
            if (is_set_by_hand || coloured_players_.contains(player)) continue;
            context_.messages.warn(Warning::sprite_without_colours, where,
                                   fmt::format("player{} has no colours, so the DPC+ kernel shows stray ones", player),
                                   fmt::format("give it a `player{}color:` block", player));
        }
    }

    // Tables touch, in the order of the source, and equal ones are not merged. A sprite that is taller than its
    // colour table shows the bytes that follow, and games have been drawn to look right with those.
    Operand add_in_order(const std::string& name, std::vector<Operand> bytes) {
        const std::string label = fmt::format("wg_{}_{}", name, ++table_count_);
        context_.out.program().tables.push_back({.name = label,
                                                 .bytes = std::move(bytes),
                                                 .bank = context_.target.cartridge.picture_bank,
                                                 .use = ir::Table::Use::picture,
                                                 .placement = ir::Table::Placement::in_order,
                                                 .source = context_.out.source()});
        return Operand::label(label);
    }

    void set_player_table(const ast::Picture& picture) {
        check_players(picture);
        check_row_count(picture, longest_copy);
        const bool is_shape = picture.kind == ast::Picture::Kind::player;
        const std::string name = fmt::format("player{}{}", picture.first_player, is_shape ? "" : "color");
        const Operand table = add_in_order(name, bytes_of(picture));
        for (int player = picture.first_player; player <= picture.last_player; ++player) {
            if (is_shape) {
                first_shapes_.emplace(player, picture.header.span);
            } else {
                coloured_players_.insert(player);
            }
        }

        if (picture.first_player == 0) {
            const Operand pointer = context_.address(is_shape ? "player0pointerlo" : "player0color");
            store(pointer, table.low_byte());
            store(pointer.plus(1), dpc_pointer_high(table));
        }
        if (const int first = std::max(picture.first_player, 1); first <= picture.last_player) {
            point_fetcher(context_,
                          is_shape ? dpc_shape_pointer(context_, first) : dpc_colour_pointer(context_, first));
            write_pointers(table, picture.last_player - first + 1);
        }
        if (!is_shape) return;
        context_.out.emit(isa::Mnemonic::lda, immediate(static_cast<int>(picture.rows.size())));
        for (int player = picture.first_player; player <= picture.last_player; ++player) {
            context_.out.emit(isa::Mnemonic::sta, at(context_.address(fmt::format("player{}height", player))));
        }
    }

    void write_pointers(const Operand& table, int count) {
        context_.out.emit(isa::Mnemonic::ldx, immediate(table.low_byte()));
        context_.out.emit(isa::Mnemonic::lda, immediate(dpc_pointer_high(table)));
        for (int written = 0; written < count; ++written) {
            context_.out.emit(isa::Mnemonic::stx, at(context_.address("DF0WRITE")));
            write_through_fetcher(context_);
        }
    }

    void set_colours(const ast::Picture& picture, const std::string& display_table) {
        check_row_count(picture, display_table_rows);
        std::vector<Operand> bytes = bytes_of(picture);
        const Operand place = context_.address(display_table);
        if (bytes.size() > longest_copy) {
            set_last_row(place, bytes.back());
            bytes.pop_back();
        }
        const auto size = static_cast<int>(bytes.size());
        if (size > 0) copy_to_display_ram(context_, place, add_in_order(picture.header.text, std::move(bytes)), size);
    }

    // The chip's copy counts in one byte, so it can't reach a table's last row.
    void set_last_row(const Operand& display_table, Operand byte) {
        point_fetcher(context_, display_table.plus(static_cast<int>(longest_copy)));
        write_through_fetcher(context_, std::move(byte));
    }

    // Unlike the rows of other blocks, these may be variables.
    void set_score_colours(const ast::Picture& picture) {
        check_row_count(picture, score_rows);
        std::vector<Value> colours;
        colours.reserve(picture.rows.size());
        for (const Expr& row : picture.rows) colours.push_back(context_.resolver.value(row));
        write_to_display_ram(context_, context_.address("scoredata"), colours);
    }

    int table_count_ = 0;
    std::map<int, Span> first_shapes_;  // by player
    std::set<int> coloured_players_;
};

}  // namespace

std::unique_ptr<KernelCode> make_dpc_plus_code(Context& context) { return std::make_unique<DpcPlusCode>(context); }

}  // namespace woodgrain::compiler
