// The standard kernel's statements. A picture is a table in ROM, and running its block points the kernel at it.
#include <fmt/core.h>

#include "compiler/codegen/context.h"
#include "compiler/targets/standard/playfield_blocks.h"
#include "compiler/targets/standard/standard_kernel.h"
#include "compiler/targets/standard/standard_pictures.h"
#include "compiler/targets/standard/standard_playfield.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

PlayfieldShape checked_shape(Context& context) {
    PlayfieldShape shape;
    context.messages.attempt([&] { shape = PlayfieldShape::of(context.checked); });
    return shape;
}

class StandardCode final : public KernelCode {
public:
    explicit StandardCode(Context& context) : StandardCode(context, checked_shape(context)) {}

    void lower(const bound::Picture& picture) override {
        using enum ast::Picture::Kind;
        switch (picture.kind) {
            case player:
            case player_colours: set_player(picture); break;
            case lives: set_life_icon(picture); break;
            case playfield_colours: set_rows(picture, "pfcolors", "PFcolors", "COLUPF"); break;
            case playfield_heights: set_rows(picture, "pfheights", "PFheights", "playfieldpos"); break;
            default: break;
        }
    }

    void lower(const bound::Playfield& playfield) override { blocks_.define(playfield); }
    void lower(const bound::Plot& plot) override { playfield_.draw(plot); }
    void lower(const bound::Scroll& scroll) override { playfield_.scroll(scroll.direction); }

    void lower(const bound::ClearPlayfield& clear) override {
        context_.values.load_a(clear.fill);
        context_.out.call_kernel("pfclear");
    }

    void point_sprite(const SpriteCode& code, const ChosenPicture& picture) override {
        using enum ChosenPicture::Part;
        using enum isa::Mnemonic;
        const SpriteRules rules = context_.target.kernel->sprite_rules(context_.checked);
        picture.if_coloured([&] {
            code.for_each_kind(code.sprites(), true, [&](const Sprites& one) {
                if (!rules.coloured.contains(*one.begin())) return;
                const Operand pointer = code.address("player{}color", *one.begin());
                copy(picture, colour_low, at(pointer));
                copy(picture, colour_high, at(pointer.plus(1)));
            });
        });
        picture.reflect(code.sprites());
        const Operand pointer = code.address("player{}pointerlo", *code.sprites().begin());
        if (code.needs_index()) {
            for (const isa::Mnemonic doubling : {txa, asl, tax}) context_.out.emit(doubling);
        }
        copy(picture, shape_low, code.needs_index() ? at_x(pointer) : at(pointer));
        copy(picture, shape_high, code.needs_index() ? at_x(pointer.plus(1)) : at(pointer.plus(1)));
    }

    isa::Mnemonic test(const Value& condition) override {
        return playfield_.test(condition.parts[0], condition.parts[1]);
    }

    void finish() override {
        if (context_.target.has("PFcolorandheight")) add_combined_table();
        if (!playfield_.may_show_hidden_row()) tell_kernel("wg_rows_stay_put");
        if (is_in_assembly("HMOVE")) tell_kernel("wg_program_moves_objects");
        if (is_defined("noscore") && !is_in_assembly("scoretable") && !is_in_assembly("scorepointers"))
            tell_kernel("wg_digits_unused");
    }

private:
    StandardCode(Context& context, const PlayfieldShape& shape)
        : KernelCode(context), playfield_(context, shape), blocks_(context, shape), pictures_(context, shape) {}

    bool is_defined(const std::string& name) const {
        return context_.target.has(name) || context_.checked.symbols.find(name) != nullptr;
    }
    bool is_in_assembly(const std::string& name) const { return context_.checked.assembly_words.contains(name); }
    void tell_kernel(std::string fact) {
        context_.out.program().equates.push_back({.name = std::move(fact), .value = Operand::number(1)});
    }

    void set_player(const bound::Picture& picture) {
        const int rows = static_cast<int>(picture.rows.size());
        const bool is_shape = picture.kind == ast::Picture::Kind::player;
        const std::string player = fmt::format("player{}", picture.first_player);
        if (!is_shape) {
            set_player_colours(picture, player + "color");
            return;
        }
        point(player + "pointer", picture, pictures_.player_table(picture));
        store(context_.address(player + "height"), Operand::number(std::max(rows - 1, 0)));
    }

    // Without its kernel option the pointer is still a missile's height and y. An address in ROM puts the missile
    // below the screen, but a large low byte would stretch it into view, so the address is one that cannot.
    void set_player_colours(const bound::Picture& picture, const std::string& pointer) {
        const std::string option = picture.first_player == 0 ? "playercolors" : "player1colors";
        if (!is_defined(option)) {
            context_.messages.warn(
                Warning::unused_colours, picture.header.span,
                fmt::format("the kernel does not show `{}:`, and it spoils a missile's bytes", picture.header.text),
                fmt::format("add `{}` to `set kernel_options`", option));
        }
        if (is_defined(option) || is_read_by_assembly(pointer)) {
            point(pointer, picture, pictures_.player_table(picture));
        } else {
            store_pointer(context_.address(pointer), Operand::hex(0xFA00));
        }
    }

    // A title screen names the pointers too, but sets them itself.
    bool is_read_by_assembly(const std::string& pointer) const {
        return is_in_assembly(pointer) &&
               (context_.checked.has_own_kernel() || !context_.checked.assembly_stores.contains(pointer));
    }

    // The first entry goes straight to `top_row`, and the kernel reads the others as it reaches their rows.
    void set_rows(const bound::Picture& picture, std::string_view option, std::string_view switch_name,
                  const std::string& top_row) {
        const bool is_combined = context_.target.has("PFcolorandheight");
        if (!is_combined && !context_.target.has(switch_name)) {
            throw InputError(picture.header.span, fmt::format("`{}:` needs its kernel option", picture.header.text),
                             fmt::format("add `{}` to `set kernel_options`", option));
        }
        const std::vector<Operand>& bytes = picture.rows;
        if (bytes.empty()) return;
        store(context_.address(top_row), bytes.front());
        if (is_combined) {
            check_one_table(picture, {bytes.begin() + 1, bytes.end()});
        } else {
            point("pfcolortable", picture, pictures_.row_table(picture));
        }
    }

    // The kernel names this table, so it must exist whatever the program defines.
    void add_combined_table() {
        StandardPictures::Table table = pictures_.combined_table();
        context_.out.program().tables.push_back({.name = "playfieldcolorandheight",
                                                 .bytes = std::move(table.bytes),
                                                 .bank = context_.target.cartridge.picture_bank,
                                                 .placement = ir::Table::Placement::one_page,
                                                 .least_low_byte = table.bias});
    }

    void check_one_table(const bound::Picture& picture, const std::vector<Operand>& lower_rows) {
        if (!pictures_.has_combined_heights()) {
            throw InputError(picture.header.span,
                             "with the `pfheights` kernel option, `pfcolors:` needs a `pfheights:` block too");
        }
        if (combined_rows_.try_emplace(picture.kind, lower_rows).first->second == lower_rows) return;
        throw InputError(picture.header.span,
                         fmt::format("this `{}:` differs from an earlier one", picture.header.text),
                         "with both `pfcolors` and `pfheights`, one table of each serves the whole program");
    }

    // A pointer and its index must not cross a page either, for that would cost the kernel a cycle.
    void point(const std::string& pointer, const bound::Picture& picture, StandardPictures::Table table) {
        if (table.bias + std::ssize(table.bytes) > 0x100) {
            throw InputError(picture.header.span,
                             fmt::format("this `{}:` has too many rows for the kernel to reach", picture.header.text));
        }
        const Operand address = add_picture(to_lower(picture.header.text), std::move(table.bytes), table.bias);
        store_pointer(context_.address(pointer), address.plus(table.start - table.bias));
    }

    StandardPlayfield playfield_;
    PlayfieldBlocks blocks_;
    StandardPictures pictures_;
    std::map<ast::Picture::Kind, std::vector<Operand>> combined_rows_;
};

}  // namespace

std::unique_ptr<KernelCode> make_standard_code(Context& context) { return std::make_unique<StandardCode>(context); }

}  // namespace woodgrain::compiler
