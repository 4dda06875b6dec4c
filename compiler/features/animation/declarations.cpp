#include "compiler/features/animation/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "compiler/features/animation/checks.h"
#include "compiler/sema/labels.h"

namespace woodgrain::compiler::animation {
namespace {

std::vector<const ast::AnimationDeclaration*> declarations_in(const Statements& statements) {
    std::vector<const ast::AnimationDeclaration*> all;
    for_each_statement(statements, [&](const Statement& statement) {
        if (const auto* declaration = statement.as<ast::AnimationDeclaration>()) all.push_back(declaration);
    });
    return all;
}

// Adds the names that a declaration gives to animations. Keeps the file that it had to read.
void add_declared_names(const ast::AnimationDeclaration& declaration, std::size_t position, const FileReader& read_file,
                        Imports& imports, std::vector<DeclaredName>& names) {
    int count = 0;
    if (const auto* written = std::get_if<ast::Animation>(declaration.content.get())) {
        for (const DeclaredName& earlier : names) {
            if (earlier.sheet.empty() && earlier.name.text == written->name.text)
                fail_repeated("an animation", written->name, earlier.name);
        }
        names.push_back({written->name});
    } else if (const auto* states = std::get_if<ast::StatesFile>(declaration.content.get())) {
        assets::StatesFile file(assets::Asset::read(states->file.text, states->file.span, read_file));
        for (const std::string& name : file.names())
            names.push_back({{name, states->file.span}, states->sheet.text, ++count});
        imports.files.emplace(position, std::move(file));
    } else if (const auto* sheet = std::get_if<ast::Sheet>(declaration.content.get());
               sheet != nullptr && sheet->file && !sheet->grid) {
        assets::Sprite sprite =
            assets::read_sprite(assets::Asset::read(sheet->file->text, sheet->file->span, read_file), read_file);
        for (const assets::Tag& tag : sprite.tags)
            names.push_back({{tag.name, sheet->file->span}, sheet->name.text, ++count});
        imports.files.emplace(position, std::move(sprite));
    }
}

class DeclarationChecker {
public:
    DeclarationChecker(Analysis& analysis, const Imports& imports)
        : analysis_(analysis),
          imports_(imports),
          read_file_(analysis.files.reader()),
          messages_(analysis.messages),
          declarations_(declarations_in(analysis.syntax)),
          library_{.names = imports.names} {}

    // A declaration may come before those that it names, so the kinds are taken in turn.
    Library check() {
        check_each<ast::Sheet>();
        for (const auto& [name, symbol] : imports_.sheets) {
            if (!find_named(library_.sheets, name)) messages_.excuse_name(name);
        }
        bool has_every_mark = true;
        for (const auto& [position, count] : imports_.counts) {
            position_ = position;
            const std::size_t end = std::min(library_.animations.size() + count, library_.names.by_number.size());
            if (end <= most_animations) messages_.attempt([&] { add_animations(); });
            has_every_mark = has_every_mark && library_.animations.size() == end;
            // Stand-ins keep the later animations' numbers right.
            while (library_.animations.size() < end)
                library_.animations.push_back({.name = library_.names.by_number[library_.animations.size()][0]});
        }
        for (const Sequel& sequel : sequels_) messages_.attempt([&] { link(sequel); });
        check_each<ast::Actor>();
        if (has_every_mark) check_each<ast::When>();
        return std::move(library_);
    }

private:
    struct Sequel {
        std::size_t of = 0;
        Word name;
        std::string place_in_file;
    };

    template <typename Kind>
    void check_each() {
        for (position_ = 0; position_ < declarations_.size(); ++position_) {
            if (const auto* found = std::get_if<Kind>(declarations_[position_]->content.get()))
                messages_.attempt([&] { add(*found); });
        }
    }

    int ticks_a_second() const { return analysis_.target.frames_a_second; }

    int number(const Expr& expr, std::string_view what, int least, int most) const {
        return constant_number(analysis_.symbols, expr, what, least, most);
    }

    int distance(const Expr& expr) const { return static_cast<std::int8_t>(number(expr, "a distance", -255, 255)); }

    Rectangle box(const ast::Animation::Box& written) const {
        return {.x = number(written.corner.across, "a box's X", -128, 255),
                .y = number(written.corner.down, "a box's Y", -128, 255),
                .width = number(written.size.across, "a box's width", 1, 255),
                .height = number(written.size.down, "a box's height", 1, 255)};
    }

    // Of the declaration in hand.
    const assets::Sprite* imported_sprite() const {
        const auto file = imports_.files.find(position_);
        return file != imports_.files.end() ? std::get_if<assets::Sprite>(&file->second) : nullptr;
    }

    void add(const ast::Sheet& sheet) {
        check_is_new(library_.sheets, sheet.name, "a sheet");
        const assets::Sprite* sprite = imported_sprite();
        if (!sheet.is_whole || (sheet.file && !sheet.grid && sprite == nullptr)) return;  // reported already
        library_.sheets.push_back(make_sheet(analysis_, read_file_, sheet,
                                             sprite != nullptr ? sprite->pictures : std::vector<assets::Image>()));
    }

    static void check_picture(const Sheet& sheet, int picture, Span where, const std::string& hint_start = {}) {
        if (picture >= 0 && picture < std::ssize(sheet.pictures)) return;
        throw InputError(where, fmt::format("the sheet `{}` has no picture {}", sheet.name.text, picture),
                         fmt::format("{}its pictures are 0 to {}", hint_start, sheet.pictures.size() - 1));
    }

    int picture(const Sheet& sheet, const Expr& expr) const {
        const int value = number(expr, "a picture", std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
        check_picture(sheet, value, expr.span);
        return value;
    }

    int ticks_of_rate(const Expr& rate) const {
        const double steps_a_second =
            rate.kind == Expr::Kind::fraction ? rate.fraction : number(rate, "`fps`", 1, 1000);
        if (steps_a_second * (most_ticks + 0.5) <= ticks_a_second()) {
            throw InputError(rate.span, fmt::format("at this `fps` a step would last over {} ticks", most_ticks));
        }
        return std::max(1, static_cast<int>(std::floor(ticks_a_second() / steps_a_second + 0.5)));
    }

    void add_mark(const Word& mark) {
        if (is_reserved_property(mark.text) || event_named(mark.text)) {
            throw InputError(mark.span, fmt::format("a mark can't be called `{}`, which is {} of every actor",
                                                    mark.text, is_property(mark.text) ? "a property" : "an event"));
        }
        library_.marks.insert(mark.text);
    }

    void add_steps(const ast::Animation::Steps& written, int usual_ticks, Animation& animation) {
        const Sheet& sheet = library_.sheets[animation.sheet];
        Step step{.picture = picture(sheet, written.first),
                  .dx = written.move ? distance(written.move->across) : 0,
                  .dy = written.move ? distance(written.move->down) : 0,
                  .ticks = written.speed ? number(*written.speed, "`speed`", 1, most_ticks) : usual_ticks,
                  .has_own_speed = written.speed.has_value(),
                  .box = written.box ? std::optional(box(*written.box)) : std::nullopt,
                  .sound = written.sound};
        for (const Word& mark : written.marks) {
            add_mark(mark);
            step.marks.insert(mark.text);
        }
        const int last = written.last ? picture(sheet, *written.last) : step.picture;
        if (std::ssize(animation.steps) + std::abs(last - step.picture) >= most_steps) {
            throw InputError(written.first.span, fmt::format("an animation has at most {} steps", most_steps));
        }
        for (; step.picture != last; step.picture += last > step.picture ? 1 : -1) animation.steps.push_back(step);
        animation.steps.push_back(step);
    }

    void add_part(const ast::Animation::Part& written, Animation& animation) const {
        const Sheet& sheet = library_.sheets[animation.sheet];
        if (sheet.pictures[0].size() > 1) {
            throw InputError(written.span, fmt::format("an animation of `{}` can't have a `part`", sheet.name.text),
                             "its pictures are over 8 pixels wide, so their columns are the parts");
        }
        const Part part{.dx = distance(written.place.across),
                        .dy = distance(written.place.down),
                        .plus = written.plus ? number(*written.plus, "`plus`", -most_pictures, most_pictures) : 0,
                        .flips_x = written.flips_x,
                        .flips_y = written.flips_y};
        const auto check_sum = [&](int first) {
            check_picture(sheet, first + part.plus, written.plus ? written.plus->span : written.span,
                          fmt::format("that is {} plus {}, and ", first, part.plus));
        };
        for (const Step& step : animation.steps) check_sum(step.picture);
        if (animation.hold) check_sum(*animation.hold);
        animation.parts.push_back(part);
    }

    void add(const ast::Animation& written) {
        refer(imports_.sheets, written.sheet);
        if (const Symbol* sequel = written.then ? analysis_.symbols.find(written.then->text) : nullptr)
            analysis_.refer(sequel->id, *written.then, Reference::Use::read);
        if (!written.is_whole) return;
        Animation animation{.sheet = get_named(library_.sheets, written.sheet, "sheet"),
                            .passes = written.passes.loops ? for_ever : 1,
                            .bounces = written.passes.bounces,
                            .reverses = written.passes.reverses};
        if (written.passes.times) animation.passes = number(*written.passes.times, "`times`", 1, most_passes);
        if (written.hold) animation.hold = picture(library_.sheets[animation.sheet], *written.hold);
        const int ticks = written.speed  ? number(*written.speed, "`speed`", 1, most_ticks)
                          : written.rate ? ticks_of_rate(*written.rate)
                                         : 1;
        if (written.steps.empty()) {
            throw InputError(written.name.span, fmt::format("the animation `{}` has no steps", written.name.text));
        }
        for (const auto& steps : written.steps) add_steps(steps, ticks, animation);
        for (const auto& part : written.parts) add_part(part, animation);
        if (written.then) sequels_.push_back({.of = library_.animations.size(), .name = *written.then});
        keep(std::move(animation));
    }

    void keep(Animation animation) {
        animation.name = library_.names.by_number[library_.animations.size()][0];
        const std::size_t strips = library_.sheets[animation.sheet].pictures[0].size();
        for (std::size_t strip = 1; strip < strips; ++strip) {
            animation.parts.push_back({.dx = static_cast<int>(strip) * sprite_width, .strip = strip});
        }
        library_.animations.push_back(std::move(animation));
    }

    void add_tags(const assets::Sprite& sprite, const Word& sheet, const Word& file) {
        for (const assets::Tag& tag : sprite.tags) {
            Animation animation = animation_of_tag(tag, ticks_a_second(), file);
            animation.sheet = get_named(library_.sheets, sheet, "sheet");
            keep(std::move(animation));
        }
    }

    void add(const ast::StatesFile& written) {
        refer(imports_.sheets, written.sheet);
        const auto& file = std::get<assets::StatesFile>(imports_.files.at(position_));
        const std::size_t sheet = get_named(library_.sheets, written.sheet, "sheet");
        const std::size_t first = library_.animations.size();
        for (const assets::State& state : file.states(static_cast<int>(library_.sheets[sheet].pictures.size()))) {
            for (const auto& [mark, pictures] : state.marks) add_mark({imported_name(mark), written.file.span});
            Animation animation = animation_of_state(state, written.file);
            animation.sheet = sheet;
            if (state.next) {
                // The file's own states come before the program's other animations.
                const auto own = std::ranges::find(file.names(), state.next->text());
                if (own != file.names().end()) {
                    animation.then = first + static_cast<std::size_t>(own - file.names().begin());
                } else {
                    sequels_.push_back({library_.animations.size(),
                                        {imported_name(state.next->text()), written.file.span},
                                        state.next->place()});
                }
            }
            for (const auto& part : written.parts) add_part(part, animation);
            transform_animation(library_, animation, state, written.file.span);
            keep(std::move(animation));
        }
    }

    void add_animations() {
        const auto& content = *declarations_[position_]->content;
        if (const auto* animation = std::get_if<ast::Animation>(&content)) add(*animation);
        if (const auto* states = std::get_if<ast::StatesFile>(&content)) add(*states);
        if (const auto* sheet = std::get_if<ast::Sheet>(&content); sheet != nullptr && sheet->file && !sheet->grid) {
            add_tags(*imported_sprite(), sheet->name, *sheet->file);
        }
    }

    void link(const Sequel& sequel) {
        if (!sequel.place_in_file.empty() && !library_.names.find(sequel.name.text)) {
            throw InputError(sequel.name.span,
                             fmt::format("in {}, there is no animation `{}`", sequel.place_in_file, sequel.name.text));
        }
        library_.animations[sequel.of].then = library_.names.get(sequel.name);
    }

    void add(const ast::Actor& actor) { add_actor(library_, analysis_, actor); }

    void add(const ast::When& when) {
        refer(imports_.actors, when.actor);
        add_handler(library_, when, find_label(analysis_, when.handler).id);
    }

    void refer(const std::map<std::string, SymbolId>& objects, const Word& name) {
        if (const auto found = objects.find(name.text); found != objects.end())
            analysis_.refer(found->second, name, Reference::Use::read);
    }

    Analysis& analysis_;
    const Imports& imports_;
    const FileReader& read_file_;
    Messages& messages_;
    std::vector<const ast::AnimationDeclaration*> declarations_;
    std::size_t position_ = 0;
    Library library_;
    std::vector<Sequel> sequels_;
};

}  // namespace

Imports declare_animations(Analysis& analysis) {
    Messages& messages = analysis.messages;
    Imports imports;
    std::vector<DeclaredName> names;
    bool has_every_name = true;
    const auto declarations = declarations_in(analysis.syntax);
    for (std::size_t position = 0; position < declarations.size(); ++position) {
        const ast::AnimationDeclaration& declaration = *declarations[position];
        if (const auto* sheet = std::get_if<ast::Sheet>(declaration.content.get()))
            imports.sheets.emplace(sheet->name.text, analysis.declare_object(sheet->name));
        if (const auto* actor = std::get_if<ast::Actor>(declaration.content.get()))
            imports.actors.emplace(actor->name.text, analysis.declare_object(actor->name));
        const std::size_t count = names.size();
        if (count > most_animations) continue;
        if (messages.attempt(
                [&] { add_declared_names(declaration, position, analysis.files.reader(), imports, names); })) {
            imports.counts[position] = names.size() - count;
        } else {
            has_every_name = false;
        }
    }
    if (names.size() > most_animations) {
        messages.error(names[most_animations].name.span,
                       fmt::format("a program has at most {} animations", most_animations));
        names.resize(most_animations + 1);
        has_every_name = false;
    }
    imports.names = name_animations(names, analysis.syntax);
    for (int number = 0; number < std::ssize(names); ++number) {
        for (const Word& name : imports.names.by_number[number])
            messages.attempt([&] { analysis.declare_constant(name, number); });
    }
    // Whatever is played may be among the names that were lost.
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        const auto* command = statement.as<ast::ActorCommand>();
        if (command != nullptr && !has_every_name) messages.excuse_name(command->animation.text);
    });
    return imports;
}

Library check_declarations(Analysis& analysis, const Imports& imports) {
    return DeclarationChecker(analysis, imports).check();
}

}  // namespace woodgrain::compiler::animation
