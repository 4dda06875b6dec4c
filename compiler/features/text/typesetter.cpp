#include "compiler/features/text/typesetter.h"

#include <algorithm>

#include "compiler/features/text/check_lines.h"
#include "compiler/features/text/check_screens.h"
#include "compiler/features/text/inputs.h"
#include "compiler/sema/declaration_checks.h"
#include "compiler/sema/held_values.h"
#include "support/text.h"

namespace woodgrain::compiler::text {
namespace {

constexpr std::size_t most_captions = 255;
constexpr std::size_t most_screens = 255;

void call_entry(Context& context, const Entry& entry) { context.out.call_kernel(entry.name, entry.bank); }

bool has_signed(const std::vector<Input>& inputs) {
    return std::ranges::count(inputs, Input::Kind::signed_byte, &Input::kind) > 0;
}

// A preview has none of the game's variables, but counts pictures in `a`.
void stand_in_for_inputs(Screen& screen, const Symbols& symbols) {
    for (Input& input : screen.inputs) {
        using enum Input::Kind;
        input.expr = input.kind == picture ? name_expr(symbols.get("a", {}), {})
                     : input.kind == score ? name_expr(symbols.get("score", {}), {})
                                           : number_expr(input.kind == colour ? white : 0, {});
    }
    if (screen.background.input) screen.background = {};
}

void check_has_score_place(Span where, const Analysis& analysis) {
    if (analysis.symbols.find("noscore") != nullptr) {
        throw InputError(where, "`print` shows its text in the score's place, which `noscore` takes away",
                         "leave `noscore` out; `print \"\"` hides the score");
    }
    if (analysis.has_own_kernel()) {
        throw InputError(where, fmt::format("`print` needs the built-in kernel, but the program has its own `{}`",
                                            analysis.target.kernel->facts.display));
    }
}

}  // namespace

Typesetter::Typesetter(Screen solo) : is_solo_(true) { screens_.push_back(std::move(solo)); }

Screen* Typesetter::find(std::string_view name) {
    const auto found = std::ranges::find_if(screens_, [&](const Screen& screen) { return screen.name.text == name; });
    return found != screens_.end() ? &*found : nullptr;
}

void Typesetter::add_screen(const ast::Screen& written, std::optional<Bank> bank, Analysis& analysis) {
    if (const Screen* earlier = find(written.name.text)) fail_repeated("a screen", written.name, earlier->name);
    if (screens_.size() == most_screens)
        throw InputError(written.name.span, fmt::format("a program has at most {} screens", most_screens));
    screens_.emplace_back(check_screen(written, analysis)).bank = bank;
}

void Typesetter::add_caption(const ast::Print& print, std::optional<Bank> bank, Analysis& analysis) {
    if (!print.writing) return;
    Caption caption{.where = print.writing->span, .bank = bank};
    check_has_score_place(caption.where, analysis);
    if (captions_.size() == most_captions)
        throw InputError(caption.where, fmt::format("a program has at most {} `print` statements", most_captions));
    caption.line = check_line(*print.writing, analysis, caption.inputs);
    caption_of_[&print] = captions_.size();
    captions_.push_back(std::move(caption));
}

void Typesetter::note_drawing(ast::DrawScreen& draw, Analysis& analysis) {
    Screen* screen = find(draw.name.text);
    if (screen == nullptr) {
        std::vector<std::string_view> names;
        names.reserve(screens_.size());
        for (const Screen& known : screens_) names.emplace_back(known.name.text);
        throw InputError::unknown_name(draw.name.text, draw.name.span,
                                       fmt::format("there is no screen `{}`", draw.name.text),
                                       did_you_mean(nearest_word(draw.name.text, names)));
    }
    is_solo_ ? stand_in_for_inputs(*screen, analysis.symbols)
             : analysis.refer(screen->symbol, draw.name, Reference::Use::read);
    screen->is_drawn = true;
    for (const Input& input : screen->inputs) draw.inputs.push_back(input.expr);
}

void Typesetter::check(Analysis& analysis) {
    const std::vector<BankLayout>& banks = analysis.target.cartridge.banks;
    std::optional<Bank> bank;
    std::vector<ast::DrawScreen*> drawings;
    for_each_statement(analysis.syntax, [&](Statement& statement) {
        if (const auto* start = statement.as<ast::Bank>()) {
            const Bank next{start->number};
            if (index_of(next) < banks.size() && banks[index_of(next)].holds_code) bank = next;
        }
        if (auto* extension = std::get_if<ast::Extension>(&statement.content)) {
            if (auto* draw = dynamic_cast<ast::DrawScreen*>(extension->node.get())) drawings.push_back(draw);
        }
        analysis.messages.attempt([&] {
            if (const auto* print = statement.as<ast::Print>()) add_caption(*print, bank, analysis);
            if (const auto* screen = statement.as<ast::Screen>(); screen != nullptr && !is_solo_)
                add_screen(*screen, bank, analysis);
        });
    });
    // In a program with `bank` lines, what stands above the first is in bank 1.
    for (Screen& screen : screens_) {
        if (bank && !screen.bank) screen.bank = Bank{1};
    }
    for (ast::DrawScreen* draw : drawings) analysis.messages.attempt([&] { note_drawing(*draw, analysis); });
    if (!screens_.empty() || !captions_.empty()) analysis.messages.note_addition();
}

void Typesetter::allocate(Analysis& analysis) {
    std::vector<const Screen*> drawn;
    bool shows_signs = std::ranges::any_of(captions_, has_signed, &Caption::inputs);
    for (const Screen& screen : screens_) {
        if (screen.is_drawn) drawn.push_back(&screen);
        shows_signs = shows_signs || (screen.is_drawn && has_signed(screen.inputs));
    }
    if (analysis.messages.has_errors() || (drawn.empty() && captions_.empty())) return;

    TextRam ram = take_text_ram(drawn, captions_, analysis);
    Press press(analysis, ram, shows_signs);
    define_frame(press);
    for (const Screen* screen : drawn)
        analysis.messages.attempt([&] { screen_code_[screen] = write_screen(*screen, press); });
    caption_code_ = write_captions(captions_, press);
    if (analysis.messages.has_errors()) return;
    analysis.runtime.libraries.push_back(analysis.files.load({"text_display.asm"}));
    analysis.runtime.libraries.push_back(press.finish());
    for (const assembler::Definition& definition : analysis.runtime.libraries.back().definitions)
        labels_.insert(definition.name);
    ram_ = std::move(ram);
}

std::optional<bound::Extension> Typesetter::bind(const Statement& statement, Resolver& resolver) {
    if (const auto* draw = statement.as<ast::DrawScreen>()) return bind(*draw, resolver);
    if (const auto* print = statement.as<ast::Print>()) return bind(*print, resolver);
    if (statement.as<ast::Screen>() == nullptr) return std::nullopt;
    return bound::Extension{[](Context& /*context*/) {}};
}

bound::Extension Typesetter::bind(const ast::DrawScreen& draw, Resolver& resolver) {
    const Screen* screen = find(draw.name.text);
    if (!ram_ || screen == nullptr) return {[](Context& /*context*/) {}};
    std::vector<const Expr*> values;
    values.reserve(draw.inputs.size());
    for (const Expr& input : draw.inputs) values.push_back(&input);
    const auto steps = std::make_shared<const bound::Statements>(
        store_inputs(screen->inputs, values, ram_->screen_inputs.at(screen), resolver));
    return {[steps, entry = screen_code_.at(screen).entry](Context& context) {
        context.prepare_frame();
        context.lower_steps(*steps);
        call_entry(context, entry);
    }};
}

bound::Extension Typesetter::bind(const ast::Print& print, Resolver& resolver) {
    if (!ram_ || !ram_->caption_number) return {[](Context& /*context*/) {}};
    const Value shown = Value::load(resolver.analysis().memory.operand(*ram_->caption_number));
    if (!print.writing) return {[shown](Context& context) { context.values.assign(shown, Value::constant(0)); }};

    const std::size_t index = caption_of_.at(&print);
    const Symbols& symbols = resolver.analysis().symbols;
    std::vector<const Expr*> values;
    for (const Expr& part : print.writing->parts) {
        if (part.kind != Expr::Kind::string && !known_number(part, symbols)) values.push_back(&part);
    }
    if (print.writing->colour) values.push_back(&*print.writing->colour);
    const auto steps = std::make_shared<const bound::Statements>(
        store_inputs(captions_[index].inputs, values, ram_->caption_inputs[index], resolver));
    return {[steps, shown, code = caption_code_[index]](Context& context) {
        context.lower_steps(*steps);
        if (code.entry) call_entry(context, *code.entry);
        context.values.assign(shown, Value::constant(code.number));
    }};
}

// The TIA can't be read, so each store to a register that a screen must give back goes to its copy too.
void Typesetter::finish_code(Context& context) {
    if (!ram_ || ram_->register_copies.empty()) return;
    std::map<int, Operand> copies;
    for (const auto& [name, address] : ram_->register_copies)
        copies.emplace(context.checked.address_of(name), context.checked.memory.operand(address));
    for (ir::Block& block : context.out.program().blocks) {
        for (const ir::Instruction& instruction : std::exchange(block.code, {})) {
            using enum isa::Mnemonic;
            block.code.push_back(instruction);
            const isa::Mnemonic mnemonic = instruction.mnemonic;
            const auto copy = copies.find(instruction.argument.operand.value.value_or(-1));
            const bool is_store = mnemonic == sta || mnemonic == stx || mnemonic == sty;
            if (!is_store || instruction.argument.mode != isa::Mode::zero_page || copy == copies.end()) continue;
            block.code.push_back({.mnemonic = mnemonic, .argument = at(copy->second), .source = instruction.source});
        }
    }
}

std::string Typesetter::report(const RomSizes& table_sizes) const {
    if (screens_.empty() && captions_.empty()) return {};
    int rom_bytes = 0;
    for (const auto& [name, size] : table_sizes) rom_bytes += labels_.contains(name) ? size : 0;
    std::string text =
        fmt::format("Text and screens: {} bytes of ROM, {} of RAM\n", rom_bytes, ram_ ? ram_->bytes_taken : 0);
    for (const Screen& screen : screens_) {
        const auto code = screen_code_.find(&screen);
        text += code == screen_code_.end()
                    ? fmt::format("  screen {}: never drawn\n", screen.name.text)
                    : fmt::format("  screen {}: {} of {} scanlines, in bank {}\n", screen.name.text,
                                  code->second.height, tallest_screen, number_of(code->second.entry.bank));
    }
    for (const Caption& caption : captions_) {
        text += fmt::format("  print on line {}: {} of {} characters\n", caption.where.line(),
                            caption.line.cells.size(), most_characters);
    }
    return text + "\n";
}

}  // namespace woodgrain::compiler::text
