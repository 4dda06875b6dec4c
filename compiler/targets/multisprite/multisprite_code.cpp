// Pictures, playfields and their statements in the multisprite kernel.
//
// The tables have batari Basic's formats, because programs point into them and bring kernels that read them.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/context.h"
#include "compiler/targets/multisprite/multisprite_kernel.h"

namespace woodgrain::compiler {
namespace {

using isa::Mnemonic;

constexpr std::size_t mirrored_row_blocks = 16;
constexpr std::size_t longest_row = 32;
// What the screen shows with the tallest rows.
constexpr std::size_t fewest_rows = 6;
// Below this the overscan would outlast the timer.
constexpr int least_screenheight = 64;
constexpr int greatest_screenheight = 127;

// A row's last 16 blocks are the ones that count, so a short row is blank on the left.
TextLine visible_blocks(const TextLine& row) {
    const std::string padded = std::string(mirrored_row_blocks, '.') + row.text.substr(0, longest_row);
    return {padded.substr(padded.size() - mirrored_row_blocks), row.span};
}

class MultispriteCode final : public KernelCode {
public:
    using KernelCode::KernelCode;

    void lower(const bound::Picture& picture) override {
        switch (picture.kind) {
            case ast::Picture::Kind::player: return set_shape(picture);
            case ast::Picture::Kind::player_colours: return set_colours(picture);
            default: return set_life_icon(picture);
        }
    }

    void lower(const bound::Playfield& playfield) override {
        set_column(playfield, 1);
        set_column(playfield, 2);
        ++playfield_count_;
    }

    void point_sprite(const SpriteCode& code, const ChosenPicture& picture) override {
        code.for_each_kind(code.sprites(), true, [&](const Sprites& among) {
            copy(picture, ChosenPicture::Part::shape_low, code.place("player{}pointerlo", among));
            // Back to the blank row, which is in the same page.
            if (among.contains(0)) context_.out.emit(Mnemonic::dec, code.place("player{}pointerlo", among));
            copy(picture, ChosenPicture::Part::shape_high, code.place("player{}pointerhi", among));
            picture.reflect(among);
        });
    }

    void lower(const bound::Scroll& scroll) override {
        const bool is_up = scroll.direction == "up";
        if (context_.checked.runtime.replaces("msk_pfscroll.asm")) {
            context_.out.emit(Mnemonic::lda, immediate(is_up ? 0 : 1));
            context_.out.call_kernel("pfscroll");
        } else {
            context_.out.call_kernel(is_up ? "wg_scroll_up" : "wg_scroll_down");
        }
    }

    Mnemonic test(const Value& condition) override {
        context_.values.load_arguments(condition.parts);
        context_.out.call_kernel("pfread");
        return Mnemonic::beq;  // here pfread is true of a dark block
    }

    void finish() override {
        const Symbol* height = context_.checked.symbols.find("screenheight");
        if (height == nullptr || context_.checked.has_own_kernel()) return;
        const int units = height->operand.value.value_or(least_screenheight);
        if (units >= least_screenheight && units <= greatest_screenheight) return;
        context_.messages.error(height->source, fmt::format("`screenheight` must be from {} to {}", least_screenheight,
                                                            greatest_screenheight));
    }

private:
    Operand add_sprite_table(const bound::Picture& picture) {
        std::vector<Operand> bytes = picture.rows;
        // player0 keeps showing its lowest byte down to the bottom of the screen.
        if (picture.first_player == 0) bytes.insert(bytes.begin(), Operand::number(0));
        return add_picture(picture.header.text, std::move(bytes),
                           context_.target.kernel->sprite_rules(context_.checked).least_low_byte);
    }

    void set_shape(const bound::Picture& picture) {
        const Operand table = add_sprite_table(picture);
        const auto store_for_each = [&](std::string_view variable, const Operand& constant) {
            for (int player = picture.first_player; player <= picture.last_player; ++player) {
                store(context_.address(fmt::format("player{}{}", player, variable)), constant);
            }
        };
        store_for_each("pointerlo", table.low_byte());
        store_for_each("pointerhi", table.high_byte());
        store_for_each("height", Operand::number(static_cast<int>(picture.rows.size()) + 1));
    }

    // Only a program's own kernel colours sprites by row, through a pointer that the program names.
    void set_colours(const bound::Picture& picture) {
        const std::string pointer = fmt::format("player{}color", picture.first_player);
        if (context_.checked.symbols.find(pointer) == nullptr) {
            throw InputError(picture.header.span,
                             fmt::format("the multisprite kernel has no `{}`", picture.header.text),
                             "the standard and DPC+ kernels have it");
        }
        store_pointer(context_.address(pointer), add_sprite_table(picture));
    }

    // The bytes for PF1 or PF2, bottom row first.
    void set_column(const bound::Playfield& playfield, int number) {
        const bool is_inner = number == 2;
        std::vector<Operand> bytes;
        for (const TextLine& row : playfield.rows) {
            bytes.push_back(playfield_byte(visible_blocks(row), is_inner ? 8 : 0, is_inner));
        }
        std::ranges::reverse(bytes);
        bytes.resize(std::max(bytes.size(), fewest_rows), Operand::number(0));
        const std::string name = context_.target.kernel->playfield_names(playfield_count_).at(is_inner ? 1 : 0);
        const Operand table = add_picture(name, std::move(bytes));
        add_alias_if_used(table, name);
        store_pointer(context_.address(fmt::format("PF{}pointer", number)), table);
    }

    // Programs that scroll by hand use batari Basic's names for the columns.
    void add_alias_if_used(const Operand& address, const std::string& name) {
        const Symbol* symbol = context_.checked.symbols.find(name);
        const bool is_used =
            symbol != nullptr ? symbol->kind == SymbolKind::assembly : context_.checked.assembly_words.contains(name);
        if (!is_used || context_.checked.assembly_labels.contains(name)) return;
        std::ranges::find(context_.out.program().tables, address.name(), &ir::Table::name)->aliases.push_back({name});
    }

    int playfield_count_ = 0;
};

}  // namespace

std::unique_ptr<KernelCode> make_multisprite_code(Context& context) {
    return std::make_unique<MultispriteCode>(context);
}

}  // namespace woodgrain::compiler
