// The standard kernel's statements. A picture is a table in ROM, and running its block points the kernel at it.
#include <fmt/core.h>

#include "compiler/codegen/context.h"
#include "compiler/codegen/kernels/standard_pictures.h"
#include "compiler/codegen/kernels/standard_playfield.h"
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

    void picture(const ast::Picture& picture) override {
        using enum ast::Picture::Kind;
        switch (picture.kind) {
            case player:
            case player_colours: set_player(picture); break;
            case lives: set_life_icon(picture); break;
            case playfield_colours: set_rows(picture, "pfcolors", "PFcolors", "COLUPF"); break;
            case playfield_heights: set_rows(picture, "pfheights", "PFheights", "playfieldpos"); break;
            case background_colours:
            case score_colours: refuse(picture.header);
        }
    }

    void playfield(const ast::Playfield& playfield) override { playfield_.define(playfield); }

    void command(const ast::Command& command) override {
        using enum ast::Command::Kind;
        switch (command.kind) {
            case pfpixel:
            case pfhline:
            case pfvline: playfield_.draw(command); break;
            case pfclear: playfield_.clear(command); break;
            case pfscroll: playfield_.scroll(command); break;
            case push:
            case pull:
            case stack: refuse(command.name);
        }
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
        : KernelCode(context), playfield_(context, shape), pictures_(context, shape) {}

    bool is_defined(const std::string& name) const {
        return context_.target.has(name) || context_.checked.symbols.find(name) != nullptr;
    }
    bool is_in_assembly(const std::string& name) const { return context_.checked.assembly_words.contains(name); }
    void tell_kernel(std::string fact) {
        context_.out.program().equates.push_back({.name = std::move(fact), .value = Operand::number(1)});
    }

    void set_player(const ast::Picture& picture) {
        check_players(picture);
        const int rows = static_cast<int>(bytes_of(picture).size());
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
    void set_player_colours(const ast::Picture& picture, const std::string& pointer) {
        if (is_defined(picture.first_player == 0 ? "playercolors" : "player1colors") || is_read_by_assembly(pointer)) {
            point(pointer, picture, pictures_.player_table(picture));
        } else {
            store_pointer(context_.address(pointer), Operand::hex(0xFA00));
        }
    }

    // A title screen names the pointers too, but sets them itself.
    bool is_read_by_assembly(const std::string& pointer) const {
        return is_in_assembly(pointer) && (context_.checked.runtime.replaces("std_kernel.asm") ||
                                           !context_.checked.assembly_stores.contains(pointer));
    }

    // The first entry goes straight to `top_row`, and the kernel reads the others as it reaches their rows.
    void set_rows(const ast::Picture& picture, std::string_view option, std::string_view switch_name,
                  const std::string& top_row) {
        const bool is_combined = context_.target.has("PFcolorandheight");
        if (!is_combined && !context_.target.has(switch_name)) {
            throw InputError(picture.header.span, fmt::format("`{}:` needs its kernel option", picture.header.text),
                             fmt::format("add `{}` to `set kernel_options`", option));
        }
        const std::vector<Operand> bytes = bytes_of(picture);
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

    void check_one_table(const ast::Picture& picture, const std::vector<Operand>& lower_rows) {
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
    void point(const std::string& pointer, const ast::Picture& picture, StandardPictures::Table table) {
        if (table.bias + std::ssize(table.bytes) > 0x100) {
            throw InputError(picture.header.span,
                             fmt::format("this `{}:` has too many rows for the kernel to reach", picture.header.text));
        }
        const Operand address = add_picture(to_lower(picture.header.text), std::move(table.bytes), table.bias);
        store_pointer(context_.address(pointer), address.plus(table.start - table.bias));
    }

    StandardPlayfield playfield_;
    StandardPictures pictures_;
    std::map<ast::Picture::Kind, std::vector<Operand>> combined_rows_;
};

}  // namespace

std::unique_ptr<KernelCode> make_standard_code(Context& context) { return std::make_unique<StandardCode>(context); }

}  // namespace woodgrain::compiler
