// Screens and `print`, as the rest of the compiler sees them.
//
// declarations -> Screens and Captions -> TextRam -> kernel source for this program, which its statements call
#pragma once

#include <deque>

#include "compiler/codegen/context.h"
#include "compiler/features/text/caption_code.h"
#include "compiler/sema/feature.h"
#include "compiler/syntax/text_ast.h"

namespace woodgrain::compiler::text {

class Typesetter final : public Feature {
public:
    Typesetter() = default;
    // For a preview: has just this screen, in place of whatever the program declares.
    explicit Typesetter(Screen solo);

    const std::deque<Screen>& screens() const { return screens_; }

    void check(Analysis& analysis) override;
    void allocate(Analysis& analysis) override;
    std::optional<bound::Extension> bind(const Statement& statement, Resolver& resolver) override;
    void finish_code(Context& context) override;
    std::string report(const RomSizes& table_sizes) const override;

private:
    Screen* find(std::string_view name);
    void add_screen(const ast::Screen& written, std::optional<Bank> bank, Analysis& analysis);
    void add_caption(const ast::Print& print, std::optional<Bank> bank, Analysis& analysis);
    void note_drawing(ast::DrawScreen& draw, Analysis& analysis);
    bound::Extension bind(const ast::DrawScreen& draw, Resolver& resolver);
    bound::Extension bind(const ast::Print& print, Resolver& resolver);

    std::deque<Screen> screens_;
    std::vector<Caption> captions_;
    std::map<const ast::Print*, std::size_t> caption_of_;
    bool is_solo_ = false;

    std::optional<TextRam> ram_;  // none after a mistake, or if nothing is shown
    std::map<const Screen*, ScreenCode> screen_code_;
    std::vector<CaptionCode> caption_code_;
    WordSet labels_;  // of all that kernel source
};

}  // namespace woodgrain::compiler::text
