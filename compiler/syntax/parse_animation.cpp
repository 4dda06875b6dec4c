// The animation language. Its words are keywords only where batari Basic would have found nonsense.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/parser.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::size_t pixels_in_row = 8;

// Takes the options that end a statement, in any order and each at most once.
class OptionReader {
public:
    OptionReader(Cursor& cursor, std::vector<std::string_view> options)
        : cursor_(cursor), options_(std::move(options)) {}

    // Empty at the end of the statement.
    std::string next() {
        if (cursor_.ends_statement()) return {};
        const Token& token = cursor_.peek();
        std::string option = to_lower(token.text);
        if (std::find(options_.begin(), options_.end(), option) == options_.end()) fail_expecting_option();
        for (const std::string& earlier : seen_) {
            if (earlier == option) throw InputError(token.span, fmt::format("`{}` is given twice", option));
            if (are_rivals(earlier, option) || are_rivals(option, earlier)) {
                throw InputError(token.span, fmt::format("`{}` and `{}` can't both be given", earlier, option));
            }
        }
        seen_.insert(option);
        cursor_.take();
        return option;
    }

private:
    static bool are_rivals(std::string_view a, std::string_view b) {
        return (a == "loop" && b == "times") || (a == "once" && (b == "loop" || b == "times")) ||
               (a == "speed" && b == "fps");
    }

    [[noreturn]] void fail_expecting_option() const {
        std::string choices;
        for (const std::string_view option : options_) choices += fmt::format("`{}`, ", option);
        cursor_.fail_expecting(choices + "or the end of the statement",
                               did_you_mean(nearest_word(cursor_.peek().text, options_)));
    }

    Cursor& cursor_;
    std::vector<std::string_view> options_;
    std::set<std::string> seen_;
};

void read_pass_option(const std::string& option, Cursor& cursor, Expr (*parse_count)(Cursor&),
                      ast::PassOptions& passes) {
    passes.loops |= option == "loop";
    passes.bounces |= option == "bounce";
    passes.reverses |= option == "reverse";
    if (option == "times") passes.times = parse_count(cursor);
}

Word parse_quoted_file(Cursor& cursor) {
    if (cursor.peek().kind != Token::Kind::string || cursor.peek().text.empty())
        cursor.fail_expecting("a file's name in quotes");
    const Token& token = cursor.take();
    return {token.text, token.span};
}

ast::Offset parse_offset(Cursor& cursor) {
    Expr across = parse_constant(cursor);
    cursor.expect(",");
    return {std::move(across), parse_constant(cursor)};
}

ast::Animation::Box parse_box(Cursor& cursor) {
    ast::Offset corner = parse_offset(cursor);
    if (!cursor.accept(",")) cursor.fail_expecting("`,`", "write `box X,Y,WIDTH,HEIGHT`");
    return {std::move(corner), parse_offset(cursor)};
}

void parse_file_options(Cursor& cursor, bool is_png, ast::Sheet& sheet) {
    std::optional<Expr> rows;
    std::optional<Expr> columns;
    std::optional<Expr> count;
    OptionReader options(cursor, {"rows", "cols", "count", "scale"});
    for (std::string option; !(option = options.next()).empty();) {
        (option == "rows"    ? rows
         : option == "cols"  ? columns
         : option == "count" ? count
                             : sheet.scale) = parse_constant(cursor);
    }
    if (!is_png && !rows && !columns && !count) return;
    if (!rows || !columns) cursor.fail_expecting(rows ? "`cols`" : "`rows`", "an image is cut up by `rows R cols C`");
    sheet.grid = {std::move(*rows), std::move(*columns), std::move(count)};
}

bool is_pixel_row(std::string_view text) {
    if (text.empty()) return false;
    return text[0] == '%' ? text.find_first_not_of("01", 1) == std::string_view::npos
                          : text.find_first_not_of(".Xx") == std::string_view::npos;
}

void expect_line_end(const Cursor& cursor) {
    const bool is_remark = cursor.peek(cursor.peek().is(":") ? 1 : 0).is_keyword("rem");
    if (!cursor.at_line_end() && !is_remark) cursor.fail_expecting("the end of the line");
}

ast::Sheet::Row parse_pixel_row(Cursor& cursor) {
    if (!is_pixel_row(cursor.peek().text)) cursor.fail_expecting("a row such as `..XXXX..` or `%00111100`");
    const Token& token = cursor.take();
    const std::string_view pixels = std::string_view(token.text).substr(token.text[0] == '%' ? 1 : 0);
    const Token& next = cursor.peek();
    if (pixels.size() < pixels_in_row && !cursor.ends_statement() &&
        next.span.offset == token.span.offset + token.span.length) {
        cursor.fail_expecting(token.text[0] == '%' ? "`0` or `1`" : "`.` or `X`");
    }
    if (pixels.size() != pixels_in_row) {
        throw InputError(token.span,
                         fmt::format("a sheet's row has {} pixels, but this has {}", pixels_in_row, pixels.size()));
    }
    ast::Sheet::Row row{.span = token.span};
    for (const char c : pixels) row.pixels = row.pixels << 1 | (c == '.' || c == '0' ? 0 : 1);
    if (!cursor.ends_statement()) row.colour = parse_constant(cursor);
    return row;
}

void parse_animation_header(Cursor& cursor, ast::Animation& animation) {
    animation.name = cursor.expect_name("an animation's name");
    cursor.expect_keyword("of");
    animation.sheet = cursor.expect_name("a sheet's name");
    OptionReader options(cursor, {"speed", "fps", "loop", "times", "bounce", "reverse", "hold", "then"});
    for (std::string option; !(option = options.next()).empty();) {
        if (option == "speed") animation.speed = parse_constant(cursor);
        if (option == "fps") animation.rate = parse_constant(cursor);
        if (option == "hold") animation.hold = parse_constant(cursor);
        if (option == "then") animation.then = cursor.expect_word("an animation's name");
        read_pass_option(option, cursor, parse_constant, animation.passes);
    }
}

ast::Animation::Part parse_part(Cursor& cursor) {
    ast::Animation::Part part{.span = cursor.take().span};
    part.place = parse_offset(cursor);
    OptionReader options(cursor, {"plus", "flipx", "flipy"});
    for (std::string option; !cursor.peek().is_keyword("part") && !(option = options.next()).empty();) {
        if (option == "plus") part.plus = parse_constant(cursor);
        part.flips_x |= option == "flipx";
        part.flips_y |= option == "flipy";
    }
    return part;
}

ast::Animation::Steps parse_steps(Cursor& cursor) {
    ast::Animation::Steps steps;
    Expr pictures = parse_constant(cursor);
    if (pictures.is_binary(Operator::subtract) && !pictures.is_bracketed) {
        steps.first = std::move(pictures.operands[0]);
        steps.last = std::move(pictures.operands[1]);
    } else {
        steps.first = std::move(pictures);
    }
    OptionReader options(cursor, {"move", "speed", "mark", "box", "sound"});
    for (std::string option; !(option = options.next()).empty();) {
        if (option == "move") steps.move = parse_offset(cursor);
        if (option == "speed") steps.speed = parse_constant(cursor);
        if (option == "box") steps.box = parse_box(cursor);
        if (option == "sound") steps.sound = cursor.expect_name("a sound's name");
        if (option != "mark") continue;
        do {
            steps.marks.push_back(cursor.expect_name("a mark's name"));
        } while (cursor.accept(","));
    }
    return steps;
}

void parse_animation_line(Cursor& cursor, ast::Animation& animation) {
    if (!cursor.peek().is_keyword("part")) return animation.steps.push_back(parse_steps(cursor));
    if (!animation.steps.empty()) throw InputError(cursor.peek().span, "a `part` must come before the first step");
    animation.parts.push_back(parse_part(cursor));
}

ast::StatesFile parse_states_file(Cursor& cursor) {
    ast::StatesFile states{.file = parse_quoted_file(cursor)};
    cursor.expect_keyword("of");
    states.sheet = cursor.expect_name("a sheet's name");
    while (cursor.peek().is_keyword("part")) states.parts.push_back(parse_part(cursor));
    return states;
}

std::optional<int> sprite_digit(std::string_view word) {
    constexpr std::string_view prefix = "player";
    if (to_lower(word).starts_with(prefix)) word.remove_prefix(prefix.size());
    return word.size() == 1 ? parse_decimal(word) : std::nullopt;
}

// playerN [- [player]M]
void parse_sprites(Cursor& cursor, std::vector<Word>& sprites) {
    const Word first = cursor.expect_word("a sprite such as `player0`");
    sprites.push_back(first);
    if (!cursor.accept("-")) return;
    const Span range = first.span.through(cursor.expect_word("the last sprite's number").span);
    const std::optional<int> from = sprite_digit(first.text);
    const std::optional<int> to = sprite_digit(cursor.last().text);
    if (!from || !to || *to <= *from) {
        throw InputError(range, fmt::format("`{}` is not a range of sprites", range.text()),
                         "write the lower number first, as in `player1-5`");
    }
    for (int number = *from + 1; number <= *to; ++number) sprites.push_back({fmt::format("player{}", number), range});
}

// [[COUNT]] on SPRITES {, SPRITES} [scale N] [using VAR…] [scale N]
void parse_actor_details(Cursor& cursor, ast::Actor& actor) {
    if (cursor.accept("[")) {
        actor.count = parse_constant(cursor);
        cursor.expect("]");
    }
    cursor.expect_keyword("on");
    do {
        parse_sprites(cursor, actor.sprites);
    } while (cursor.accept(","));
    if (cursor.accept_keyword("scale")) actor.scale = parse_constant(cursor);
    if (!cursor.accept_keyword("using")) return;
    // A variable may be called `scale`, but no number follows one.
    const auto is_at_scale = [&] {
        return cursor.peek().is_keyword("scale") && !cursor.ends_statement(1) && is_digit(cursor.peek(1).text[0]);
    };
    do {
        actor.variables.push_back(parse_argument(cursor));
        cursor.accept(",");
    } while (!cursor.ends_statement() && !is_at_scale());
    if (!actor.scale && cursor.accept_keyword("scale")) actor.scale = parse_constant(cursor);
}

// One with a mistake keeps its name, so that its uses are no further mistakes.
ast::Actor parse_actor(Cursor& cursor, Diagnostics& diagnostics) {
    ast::Actor actor{cursor.expect_name("an actor's name")};
    try {
        parse_actor_details(cursor, actor);
    } catch (const InputError& error) {
        diagnostics.add(error.diagnostic());
        actor.is_whole = false;
        while (!cursor.ends_statement()) cursor.take();
    }
    return actor;
}

constexpr std::array<std::pair<std::string_view, ast::ActorCommand::Kind>, 7> actor_commands{{
    {"play", ast::ActorCommand::Kind::play},
    {"stop", ast::ActorCommand::Kind::stop},
    {"pause", ast::ActorCommand::Kind::pause},
    {"resume", ast::ActorCommand::Kind::resume},
    {"hide", ast::ActorCommand::Kind::hide},
    {"show", ast::ActorCommand::Kind::show},
    {"animate", ast::ActorCommand::Kind::animate},
}};

std::optional<ast::ActorCommand::Kind> actor_command_kind(const Token& token) {
    for (const auto& [word, kind] : actor_commands) {
        if (token.is_keyword(word)) return kind;
    }
    return std::nullopt;
}

ast::ActorCommand parse_actor_command(Cursor& cursor, ast::ActorCommand::Kind kind, const Outline& outline) {
    ast::ActorCommand command{.kind = kind};
    if (kind == ast::ActorCommand::Kind::animate && cursor.ends_statement()) return command;
    const Word actor = cursor.expect_name("an actor's name");
    if (cursor.ends_statement() && outline.has_statement("animation", actor.text) &&
        !outline.has_statement("actor", actor.text)) {
        throw InputError(actor.span, fmt::format("`{}` is an animation, not an actor", actor.text),
                         kind == ast::ActorCommand::Kind::play ? fmt::format("write `play ACTOR {}`", actor.text)
                                                               : "name the actor that plays it");
    }
    command.actor = actor;
    if (cursor.accept("[")) {
        command.index = std::make_unique<Expr>(parse_expression(cursor));
        cursor.expect("]");
    }
    if (kind != ast::ActorCommand::Kind::play) return command;
    if (cursor.ends_statement()) cursor.fail_expecting("an animation", "write `play ACTOR ANIMATION`");
    command.animation = parse_expression(cursor);
    OptionReader options(cursor,
                         {"restart", "reverse", "bounce", "loop", "times", "once", "from", "hold", "then", "speed"});
    for (std::string option; !(option = options.next()).empty();) {
        command.restarts |= option == "restart";
        command.plays_once |= option == "once";
        if (option == "hold") command.hold = std::make_unique<Expr>(parse_constant(cursor));
        if (option == "then") command.then = std::make_unique<Expr>(parse_expression(cursor));
        if (option == "speed") command.speed = std::make_unique<Expr>(parse_expression(cursor));
        if (option == "from") command.from = parse_expression(cursor);
        read_pass_option(option, cursor, parse_expression, command.passes);
    }
    return command;
}

bool starts_animation_declaration(const Token& first) {
    constexpr std::array<std::string_view, 5> words{"sheet", "animation", "animations", "actor", "when"};
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return first.is_keyword(word); });
}

}  // namespace

bool Parser::starts_animation(const Cursor& cursor) {
    const Token& first = cursor.peek();
    if (cursor.ends_statement(1)) return first.is_keyword("animate");
    return cursor.peek(1).kind != Token::Kind::symbol &&
           (starts_animation_declaration(first) || actor_command_kind(first));
}

bool Parser::parse_animation_block(const Word& header, const std::function<void(Cursor&)>& parse_line,
                                   const std::function<void()>& note_blank_line) {
    const std::size_t mistakes = diagnostics_.mistake_count();
    std::optional<SourceLine> line;
    while ((line = lines_.next()) && !line->is_end()) {
        if (trim(line->span.text()).empty()) note_blank_line();
        const std::string_view content = line->content();
        if (content.empty()) continue;
        if (!is_pixel_row(content.substr(0, content.find_first_of(" \t"))) && looks_like_code(*line)) break;
        try {
            Cursor cursor = lines_.read_row(*line);
            if (starts_animation(cursor)) break;
            if (!cursor.peek().is_keyword("rem")) parse_line(cursor);
            expect_line_end(cursor);
        } catch (const InputError& error) {
            diagnostics_.add(error.diagnostic());
        }
    }
    if (!line || !line->is_end()) report_missing_end(header, line);
    return diagnostics_.mistake_count() == mistakes;
}

ast::Sheet Parser::parse_sheet(Cursor& cursor) {
    ast::Sheet sheet{.name = cursor.expect_name("a sheet's name")};
    if (!cursor.ends_statement()) {
        sheet.file = parse_quoted_file(cursor);
        parse_file_options(cursor, to_lower(sheet.file->text).ends_with(".png"), sheet);
        return sheet;
    }
    bool starts_picture = true;
    const auto add_row = [&](Cursor& row) {
        if (std::exchange(starts_picture, false)) sheet.pictures.emplace_back();
        sheet.pictures.back().push_back(parse_pixel_row(row));
    };
    sheet.is_whole =
        parse_animation_block({"sheet " + sheet.name.text, sheet.name.span}, add_row, [&] { starts_picture = true; });
    return sheet;
}

ast::Animation Parser::parse_animation_declaration(Cursor& cursor) {
    ast::Animation animation{.name = {.span = cursor.last_span()}};
    const auto parse_body = [&] {
        animation.is_whole = parse_animation_block(
            {"animation " + animation.name.text, animation.name.span},
            [&](Cursor& line) { parse_animation_line(line, animation); }, [] {});
    };
    try {
        parse_animation_header(cursor, animation);
    } catch (const InputError&) {
        parse_body();
        throw;
    }
    parse_body();
    return animation;
}

Parser::Content Parser::parse_animation(Cursor& cursor) {
    const Token first = cursor.take();
    if (const auto kind = actor_command_kind(first)) return parse_actor_command(cursor, *kind, outline_);
    if (first.is_keyword("sheet")) return ast::AnimationDeclaration{parse_sheet(cursor)};
    if (first.is_keyword("animation")) return ast::AnimationDeclaration{parse_animation_declaration(cursor)};
    if (first.is_keyword("actor")) return ast::AnimationDeclaration{parse_actor(cursor, diagnostics_)};
    if (first.is_keyword("animations")) return ast::AnimationDeclaration{parse_states_file(cursor)};
    Word actor = cursor.expect_name("an actor's name");
    if (cursor.peek().is("[")) {
        throw InputError(cursor.peek().span,
                         fmt::format("a `when` serves all of `{}`, so it takes no index", actor.text),
                         fmt::format("in the handler, `{}.which` is the index", actor.text));
    }
    Word event = cursor.expect_name("an event or a mark");
    const bool is_call = cursor.accept_keyword("call");
    if (!is_call && !cursor.accept_keyword("gosub")) cursor.fail_expecting("`gosub` or `call`");
    ast::Destination handler = parse_destination(cursor);
    if (is_call && cursor.accept("(") && !cursor.accept(")"))
        cursor.fail_expecting("`)`", "a handler takes no arguments");
    return ast::AnimationDeclaration{ast::When{std::move(actor), std::move(event), std::move(handler)}};
}

}  // namespace woodgrain::compiler
