// The DPC+ kernel's statements. Pictures stay in ROM, where the ARM helper reads them through pointers; the
// playfield and its colours are copied into display RAM; drawing and testing are requests to the helper.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/codegen/context.h"
#include "compiler/targets/dpcplus/dpcplus_chip.h"
#include "compiler/targets/dpcplus/dpcplus_commands.h"
#include "compiler/targets/dpcplus/dpcplus_kernel.h"
#include "compiler/targets/dpcplus/dpcplus_needs.h"

namespace woodgrain::compiler {
namespace {

constexpr std::size_t display_table_rows = 256;
constexpr std::size_t longest_copy = 255;

class DpcPlusCode : public KernelCode {
public:
    using KernelCode::KernelCode;

    void lower(const bound::Picture& picture) override {
        using enum ast::Picture::Kind;
        switch (picture.kind) {
            case player:
            case player_colours: set_player_table(picture); break;
            case playfield_colours: set_colours(picture, "PFCOLS"); break;
            case background_colours: set_colours(picture, "BKCOLS"); break;
            default: set_life_icon(picture);
        }
    }

    void lower(const bound::Playfield& playfield) override {
        const std::vector<TextLine>& rows = playfield.rows;
        if (rows.empty()) return;
        if (rows.size() > display_table_rows) {
            throw InputError(rows[display_table_rows].span,
                             fmt::format("`playfield:` has {} rows, but the DPC+ kernel takes at most {}", rows.size(),
                                         display_table_rows));
        }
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

    void lower(const bound::ScoreColours& colours) override {
        write_to_display_ram(context_, context_.address("scoredata"), colours.rows);
    }

    void lower(const bound::Plot& plot) override {
        unused_parts_.erase("plot");
        lower_dpc(context_, plot);
    }

    void lower(const bound::ScrollTables& scroll) override {
        unused_parts_.erase("scroll");
        lower_dpc(context_, scroll);
    }

    void lower(const bound::ClearPlayfield& clear) override { lower_dpc(context_, clear); }
    void lower(const bound::Transfer& transfer) override { lower_dpc(context_, transfer); }
    void lower(const bound::MoveStack& move) override { lower_dpc(context_, move); }

    Operand pointer_high_byte(const Operand& address) const override { return dpc_pointer_high(address); }

    void point_sprite(const SpriteCode& code, const ChosenPicture& picture) override {
        using enum ChosenPicture::Part;
        code.for_each_kind(code.sprites(), true, [&](const Sprites& among) {
            if (among.contains(0)) {
                copy(picture, shape_low, code.place("player{}pointerlo", among));
                copy(picture, shape_high, code.place("player{}pointerhi", among));
                picture.if_coloured([&] {
                    copy(picture, colour_low, at(context_.address("player0color")));
                    copy(picture, colour_high, at(context_.address("player0color").plus(1)));
                });
            } else {
                point_virtual_sprite(code, among, picture);
            }
            picture.reflect(among);
        });
    }

    isa::Mnemonic test(const Value& condition) override {
        unused_parts_.erase(condition.kind == Value::Kind::playfield_test ? "read" : "collision");
        return lower_dpc_test(context_, condition);
    }

    void finish() override {
        check_sprite_count();
        warn_of_missing_colours();
        keep_increments_for_kernel(context_);
        if (!context_.target.has(statements_own_chip)) return;
        for (const std::string& part : unused_parts_)
            context_.out.program().equates.push_back({.name = "wg_" + part + "_unused", .value = Operand::number(1)});
    }

private:
    void check_sprite_count() const {
        const Symbol* limit = context_.checked.symbols.find("dpcspritemax");
        if (limit == nullptr) return;
        const int count = limit->operand.value.value_or(0);
        if (count < 1 || count >= context_.target.kernel->facts.player_count) {
            throw InputError(limit->source, "`dpcspritemax` must be a number from 1 to 9");
        }
    }

    void warn_of_missing_colours() const {
        const CheckedProgram& checked = context_.checked;
        for (const auto& [player, where] : first_shapes_) {
            const bool is_set_by_hand =
                player == 0 ? checked.uses("player0color") : checked.assembly_words.contains("playerpointers");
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

    void set_player_table(const bound::Picture& picture) {
        const bool is_shape = picture.kind == ast::Picture::Kind::player;
        const std::string name = fmt::format("player{}{}", picture.first_player, is_shape ? "" : "color");
        const Operand table = add_in_order(name, picture.rows);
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
            write_pointers(is_shape ? dpc_shape_pointer(context_, first) : dpc_colour_pointer(context_, first), table,
                           picture.last_player - first + 1);
        }
        if (!is_shape) return;
        context_.out.emit(isa::Mnemonic::lda, immediate(static_cast<int>(picture.rows.size())));
        for (int player = picture.first_player; player <= picture.last_player; ++player) {
            context_.out.emit(isa::Mnemonic::sta, at(context_.address(fmt::format("player{}height", player))));
        }
    }

    void write_pointers(const Operand& place, const Operand& table, int count) {
        const Argument port = open_display_ram(context_, place, 2 * count);
        context_.out.emit(isa::Mnemonic::ldx, immediate(table.low_byte()));
        context_.out.emit(isa::Mnemonic::lda, immediate(dpc_pointer_high(table)));
        for (int written = 0; written < count; ++written) {
            context_.out.emit(isa::Mnemonic::stx, port);
            context_.out.emit(isa::Mnemonic::sta, port);
        }
    }

    void set_colours(const bound::Picture& picture, const std::string& display_table) {
        std::vector<Operand> bytes = picture.rows;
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
        const Argument port = open_display_ram(context_, display_table.plus(static_cast<int>(longest_copy)), 1);
        context_.out.emit(isa::Mnemonic::lda, immediate(std::move(byte)));
        context_.out.emit(isa::Mnemonic::sta, port);
    }

    // Their pointers are in display RAM, two bytes for each.
    void point_virtual_sprite(const SpriteCode& code, const Sprites& among, const ChosenPicture& picture) {
        using enum ChosenPicture::Part;
        using enum isa::Mnemonic;
        Emitter& out = context_.out;
        const auto aim_fetcher = [&](const Operand& player1_slot, bool sets_page) {
            const auto slot_of = [&](int sprite) { return player1_slot.plus(2 * (sprite - 1)); };
            const Operand base = slot_of(among.size() == 1 ? *among.begin() : *code.sprites().begin());
            if (among.size() == 1) {
                out.emit(lda, immediate(base.low_byte()));
            } else {
                out.emit(txa);
                out.emit(asl);  // which clears the carry
                out.emit(adc, immediate(base.low_byte()));
            }
            out.emit(sta, at(context_.address("DF0LOW")));
            if (!sets_page) return;
            out.emit(lda, immediate(base.high_byte()));
            if (slot_of(*among.rbegin()).high_byte() != base.high_byte()) out.emit(adc, immediate(0));
            out.emit(sta, at(context_.address("DF0HI")));
        };
        const Argument slot = at(context_.address("DF0WRITE"));
        const Operand shapes = dpc_shape_pointer(context_, 1);
        aim_fetcher(shapes, true);
        for (const auto part : {shape_low, shape_high}) copy(picture, part, slot);
        picture.if_coloured([&] {
            const bool crosses_page = dpc_colour_pointer(context_, *among.rbegin()).high_byte() != shapes.high_byte();
            aim_fetcher(dpc_colour_pointer(context_, 1), crosses_page);
            for (const auto part : {colour_low, colour_high}) copy(picture, part, slot);
        });
    }

    std::set<std::string> unused_parts_{"plot", "read", "collision", "scroll"};  // of the ARM helper
    int table_count_ = 0;
    std::map<int, Span> first_shapes_;  // by player
    std::set<int> coloured_players_;
};

}  // namespace

std::unique_ptr<KernelCode> make_dpc_plus_code(Context& context) { return std::make_unique<DpcPlusCode>(context); }

}  // namespace woodgrain::compiler
