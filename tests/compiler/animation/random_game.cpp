#include "tests/compiler/animation/random_game.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <utility>

namespace woodgrain::model {
namespace {

const std::array<std::string, 2> mark_names{"hit", "noise"};

class GameMaker {
public:
    GameMaker(Kernel kernel, unsigned seed) : random_(seed) {
        made_.game.kernel = kernel;
        const int generosity = between(1, 6);
        for (const char* feature : {"moves", "loop", "hold", "then", "parts", "colours", "marks", "flipx", "flipy",
                                    "pause", "stop", "variables", "from", "banks"}) {
            if (between(0, 7) <= generosity) features_.insert(feature);
        }
        // Any of these calls for the full engine, so half of the programs have none.
        const bool is_full = one_in(2);
        for (const char* feature : {"times", "bounce", "reverse", "options", "speed", "handlers", "slow"}) {
            if (is_full && between(0, 7) <= generosity) features_.insert(feature);
        }
        if (one_in(8)) features_.insert({"long", "banks"});
        if (one_in(3)) features_.insert({"array", "banks"});
        if (is_full && one_in(2)) features_.insert({one_in(2) ? "replacements" : "slow motion", "banks"});
        // So that RAM is enough.
        most_actors_ = has("long") && takes_much_ram() ? 1 : has("long") || (is_full && takes_much_ram()) ? 2 : 3;
    }

    RandomGame make() {
        for (int count = between(1, 2); count > 0; --count) made_.game.sheets.push_back(make_sheet());
        const int animation_count = has("long") ? between(3, 4) : between(1, 5);
        for (int count = 0; count < animation_count; ++count)
            made_.game.animations.push_back(make_animation(animation_count));
        made_.compared_animation = any(made_.game.animations);
        make_actors();
        for (int actor = 0; actor < std::ssize(made_.game.actors); ++actor) {
            made_.ticks.push_back(actor);
            if (!one_in(8)) made_.script.emplace(between(1, 4), make_play(actor));
        }
        for (int count = between(0, 16); count > 0; --count)
            made_.script.emplace(between(1, RandomGame::frames), make_command(any(made_.game.actors)));
        if (has("handlers")) make_handlers();
        write_program();
        return made_;
    }

private:
    int between(int least, int most) {
        return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
    }
    bool one_in(int count) { return between(1, count) == 1; }
    bool has(const std::string& feature) const { return features_.contains(feature); }
    bool sometimes(const std::string& feature) { return has(feature) && one_in(2); }
    bool takes_much_ram() const { return has("array") || has("replacements") || has("slow motion"); }
    template <typename Items>
    int any(const Items& items) {
        return between(0, static_cast<int>(items.size()) - 1);
    }
    template <typename Items>
    void shuffle(Items& items) {
        for (auto& item : items) std::swap(item, items[any(items)]);
    }
    int sprite_count() const { return std::array{2, 6, 10}[static_cast<int>(made_.game.kernel)]; }

    std::vector<Picture> make_sheet() {
        const bool has_colours = has("colours") && !one_in(3);
        const int common_height = one_in(2) ? between(1, 8) : 0;
        std::vector<Picture> sheet(has("long") ? between(20, 70) : between(1, 12));
        for (Picture& picture : sheet) {
            for (int row = common_height != 0 ? common_height : between(1, has("long") ? 6 : 12); row > 0; --row) {
                picture.rows.push_back(one_in(3) ? 0 : between(0, 255));
                if (has_colours) picture.colours.push_back(2 * between(0, one_in(2) ? 1 : 127));
            }
        }
        return sheet;
    }

    int distance() { return !has("moves") || one_in(3) ? 0 : one_in(10) ? between(-128, 127) : between(-3, 4); }

    Animation make_animation(int animation_count) {
        Animation animation{.sheet = any(made_.game.sheets), .speed = between(1, 3)};
        int last_picture = static_cast<int>(made_.game.sheets[animation.sheet].size()) - 1;
        const int most_plus = sometimes("parts") ? between(0, last_picture / 2) : -1;
        for (int count = most_plus < 0 ? 0 : between(1, has("long") ? 1 : 3); count > 0; --count) {
            animation.parts.push_back({between(-9, 9), between(-9, 9), between(0, most_plus), one_in(4), one_in(4)});
        }
        last_picture -= std::max(most_plus, 0);
        if (sometimes("loop")) animation.passes.count = 0;
        if (sometimes("times")) animation.passes.count = between(1, 3);
        animation.passes.bounce = sometimes("bounce");
        animation.passes.reverse = sometimes("reverse");
        if (sometimes("hold")) animation.hold = between(0, last_picture);
        if (sometimes("then")) animation.then = between(0, animation_count - 1);
        for (int count = has("long") && !one_in(4) ? between(60, 110) : between(1, 5); count > 0; --count) {
            Step step{between(0, last_picture), distance(), distance(), one_in(4) ? between(1, 4) : 0};
            if (has("slow") && one_in(12)) step.speed = between(64, 255);
            for (const std::string& mark : mark_names) {
                if (has("marks") && one_in(4)) marks_.insert(*step.marks.insert(mark).first);
            }
            animation.steps.push_back(step);
        }
        return animation;
    }

    void make_actors() {
        std::vector<int> free(sprite_count());
        std::iota(free.begin(), free.end(), 0);
        if (one_in(2)) shuffle(free);
        std::ptrdiff_t taken = 0;
        for (int count = between(1, most_actors_); count > 0 && !free.empty(); --count) {
            // An array's members have equal shares.
            if (taken == 0 || !has("array"))
                taken = std::min<std::ptrdiff_t>(has("parts") || one_in(8) ? between(1, 4) : 1, std::ssize(free));
            if (taken > std::ssize(free)) break;
            made_.game.actors.push_back({.sprites = {free.begin(), free.begin() + taken}});
            free.erase(free.begin(), free.begin() + taken);
        }
    }

    Command make_play(int actor) {
        Command play{.actor = actor, .value = any(made_.game.animations), .restart = one_in(4)};
        if (sometimes("from")) play.from = any(made_.game.animations[play.value].steps);
        if (sometimes("replacements")) play.then = any(made_.game.animations);
        if (sometimes("replacements")) play.speed = between(1, 5);
        if (sometimes("replacements")) play.passes.count = 1;
        const std::vector<Step>& steps = made_.game.animations[play.value].steps;
        if (sometimes("replacements")) play.hold = steps[any(steps)].picture;
        if (!sometimes("options")) return play;
        if (one_in(2)) play.passes.count = between(0, 3);
        play.passes.bounce = one_in(3);
        play.passes.reverse = one_in(3);
        return play;
    }

    Command make_command(int actor) {
        using enum Command::Kind;
        const std::array<std::pair<const char*, Command::Kind>, 10> kinds{{{"slow motion", slow},
                                                                           {"slow motion", slow},
                                                                           {"stop", stop},
                                                                           {"pause", pause},
                                                                           {"pause", resume},
                                                                           {"pause", resume},
                                                                           {"flipx", flipx},
                                                                           {"flipx", flipx},
                                                                           {"flipy", flipy},
                                                                           {"speed", speed}}};
        const auto [feature, kind] = kinds[any(kinds)];
        if (one_in(4) || !has(feature)) return make_play(actor);
        return {.kind = kind,
                .actor = actor,
                .value = one_in(3)       ? 0
                         : kind >= speed ? between(1, 4)
                                         : 1 << between(0, 7)};
    }

    void make_handlers() {
        int number = 0;
        for (int actor = 0; actor < std::ssize(made_.game.actors); ++actor) {
            std::vector<std::string> events{"change", "step", "loop", "done"};
            events.insert(events.end(), marks_.begin(), marks_.end());
            shuffle(events);
            events.resize(any(events));
            if (has("array")) std::ranges::sort(events);  // as its members share the `when` lines
            for (const std::string& event : events) {
                Handler handler{event, ++number};
                if (one_in(3)) handler.action = make_command(one_in(3) ? any(made_.game.actors) : actor);
                made_.game.actors[actor].handlers.push_back(handler);
            }
        }
    }

    static std::string passes_text(const Passes& passes, const std::string& count, bool is_played = false) {
        return std::string(!passes.count               ? ""
                           : passes.count == 0         ? " loop"
                           : is_played && count == "1" ? " once"
                                                       : " times " + count) +
               (passes.bounce ? " bounce" : "") + (passes.reverse ? " reverse" : "");
    }

    // Naming an animation outright is a mistake if it, or any that follows, has too many parts.
    bool fits(const Command& play, int animation) const {
        std::optional<int> next = animation;
        for (std::size_t links = 0; next && links < made_.game.animations.size(); ++links) {
            if (made_.game.animations[*next].parts.size() >= made_.game.actors[play.actor].sprites.size()) return false;
            next = made_.game.animations[*next].then;
        }
        return true;
    }

    // Adds to `setup` what must come before it.
    std::string name_of(int actor, std::string& setup) {
        if (!has("array")) return fmt::format("actor{}", actor);
        const int style = between(0, 2);
        if (style == 0) return fmt::format("crowd[{}]", actor);
        setup += fmt::format("j = {} : ", style == 1 ? actor : actor + 1);
        return style == 1 ? "crowd[j]" : "crowd[j - 1]";
    }

    std::string command_text(const Command& command) {
        using enum Command::Kind;
        std::string setup;
        int temporaries = 0;
        const auto argument = [&](int value, std::string constant, bool must_vary = false) {
            if (!must_vary && !sometimes("variables")) return constant;
            const std::string temporary = fmt::format("temp{}", (8 - temporaries++) % 6 + 1);
            const bool is_sum = one_in(3);
            setup += fmt::format("{} = {} : ", temporary, is_sum ? (value + 255) % 256 : value);
            return is_sum ? temporary + " + 1" : temporary;
        };
        const auto number = [&](int value) { return argument(value, std::to_string(value)); };
        const auto kind = static_cast<std::size_t>(command.kind);
        const std::string word = std::array{"play", "stop", "pause", "resume", "flipx", "flipy", "speed", "slow"}[kind];
        const std::string name = name_of(command.actor, setup);
        std::string text = command.kind >= flipx ? fmt::format("{}.{} = {}", name, word, number(command.value))
                                                 : fmt::format("{} {}", word, name);
        if (command.kind == play) {
            text += " " + argument(command.value, fmt::format("anim{}", command.value), !fits(command, command.value)) +
                    (command.restart ? " restart" : "");
            text += passes_text(command.passes,
                                command.passes.count > 0 ? number(command.passes.count.value_or(0)) : "", true);
            if (command.from) text += " from " + number(*command.from);
            if (command.hold) text += fmt::format(" hold {}", *command.hold);
            if (command.speed != 0) text += " speed " + number(command.speed);
            if (command.then)
                text += " then " +
                        argument(*command.then, fmt::format("anim{}", *command.then), !fits(command, *command.then));
        }
        return setup + text;
    }

    std::string sheets_text() const {
        std::string text;
        for (std::size_t sheet = 0; sheet < made_.game.sheets.size(); ++sheet) {
            text += fmt::format(" sheet sheet{}\n", sheet);
            for (const Picture& picture : made_.game.sheets[sheet]) {
                for (std::size_t row = 0; row < picture.rows.size(); ++row) {
                    text += fmt::format(" %{:08b} {}\n", picture.rows[row],
                                        picture.colours.empty() ? "" : std::to_string(picture.colours[row]));
                }
                text += "\n";
            }
            text += "end\n";
        }
        return text;
    }

    std::string animation_text(std::size_t number) const {
        const Animation& animation = made_.game.animations[number];
        std::string text =
            fmt::format(" animation anim{} of sheet{} speed {}", number, animation.sheet, animation.speed);
        text += passes_text(animation.passes, std::to_string(animation.passes.count.value_or(0)));
        if (animation.hold) text += fmt::format(" hold {}", *animation.hold);
        if (animation.then) text += fmt::format(" then anim{}", *animation.then);
        for (const Part& part : animation.parts) {
            text += fmt::format("\n part {},{} plus {}{}{}", part.dx, part.dy, part.plus, part.flipx ? " flipx" : "",
                                part.flipy ? " flipy" : "");
        }
        for (const Step& step : animation.steps) {
            text += fmt::format("\n {} move {},{}", step.picture, step.dx, step.dy);
            if (step.speed != 0) text += fmt::format(" speed {}", step.speed);
            for (const std::string& mark : step.marks) text += (mark == *step.marks.begin() ? " mark " : ",") + mark;
        }
        return text + "\nend\n";
    }

    // For each event, the handlers by member.
    std::map<std::string, std::map<int, int>> handlers_of_array() const {
        std::map<std::string, std::map<int, int>> events;
        for (int actor = 0; actor < std::ssize(made_.game.actors); ++actor) {
            for (const Handler& handler : made_.game.actors[actor].handlers)
                events[handler.event][actor] = handler.number;
        }
        return events;
    }

    std::string array_text() const {
        std::string text = fmt::format(" actor crowd[{}] on", made_.game.actors.size());
        for (const Actor& actor : made_.game.actors) {
            for (const int sprite : actor.sprites) text += fmt::format(" player{},", sprite);
        }
        text.back() = '\n';
        for (const auto& [event, handlers] : handlers_of_array())
            text += fmt::format(" when crowd {0} gosub on_{0}\n", event);
        return text;
    }

    std::string actors_text() {
        if (has("array")) return array_text();
        std::string letters = "jklmnopqrstuvwxyz";
        const int style = takes_much_ram() ? 2 : between(0, 4);
        if (style == 0) shuffle(letters);
        std::string text = style == 1 ? " autodim init j z\n" : "";
        const std::size_t share = has("long") ? 6 : 5;
        for (std::size_t actor = 0; actor < made_.game.actors.size(); ++actor) {
            text += fmt::format(" actor actor{} on", actor);
            const std::vector<int>& sprites = made_.game.actors[actor].sprites;
            for (const int sprite : sprites)
                text += fmt::format(" player{}{}", sprite, sprite == sprites.back() ? "" : ",");
            for (std::size_t byte = 0; style != 1 && style != 2 && byte < share; ++byte) {
                text += fmt::format("{} {}", byte == 0 ? " using" : "", letters[actor * share + byte]);
            }
            text += "\n";
            for (const Handler& handler : made_.game.actors[actor].handlers) {
                text += fmt::format(" when actor{} {} gosub handler{}\n", actor, handler.event, handler.number);
            }
        }
        return text;
    }

    std::string script_text() {
        std::string text = " h = h + 1\n";
        for (int sprite = 0; sprite < sprite_count(); ++sprite) {
            text += fmt::format(" player{0}x = {1} : player{0}y = {2}\n", sprite, RandomGame::home(sprite).x,
                                RandomGame::home(sprite).y);
        }
        for (const auto& [frame, command] : made_.script)
            text += fmt::format(" if h = {} then {}\n", frame, command_text(command));
        return text;
    }

    std::string ticks_text() {
        if (!one_in(3)) return " animate\n";
        made_.ticks.push_back(any(made_.game.actors));
        shuffle(made_.ticks);
        std::string text;
        for (const int actor : made_.ticks) {
            text += " ";
            const std::string name = name_of(actor, text);
            text += fmt::format("animate {}\n", name);
        }
        return text;
    }

    std::string observer_text() const {
        std::string text = fmt::format(" i = i + 1 : e = 0\n if i = {} then i = 0\n", made_.game.actors.size());
        for (std::size_t actor = 0; actor < made_.game.actors.size(); ++actor) {
            const std::string name = has("array") ? "crowd[i]" : fmt::format("actor{}", actor);
            text += fmt::format(
                " if i = {0} then a = {1}.playing : b = {1}.animation : c = {1}.step : d = {1}.picture : "
                "e = {1}.flipx + 2 * {1}.flipy : f = {1}.speed\n",
                actor, name);
            for (const std::string& mark : marks_) {
                text += fmt::format(" if i = {} && {}.{} then e = e + {}\n", actor, name, mark,
                                    mark == mark_names[0] ? 4 : 8);
            }
            text += fmt::format(
                " if i = {0} && {1}.animation = anim{2} then e = e + 16\n"
                " if i = {0} && anim{2} < {1}.animation then e = e + 32\n",
                actor, name, made_.compared_animation);
        }
        return text;
    }

    std::string handlers_text() {
        std::string text;
        for (const auto& [event, handlers] : handlers_of_array()) {
            if (!has("array")) break;
            text += fmt::format("on_{}\n", event);
            for (const auto& [member, number] : handlers)
                text += fmt::format(" if crowd.which = {} then goto handler{}\n", member, number);
            text += " return\n";
        }
        for (const Actor& actor : made_.game.actors) {
            for (const Handler& handler : actor.handlers) {
                text += fmt::format("handler{0}\n g = g * 3 + {0}\n", handler.number);
                if (handler.action) text += fmt::format(" if h{{0}} then {}\n", command_text(*handler.action));
                text += " temp1 = 9 : temp2 = 9 : temp3 = 9 : temp4 = 9 : temp5 = 9 : temp6 = 9\n return\n";
            }
        }
        return text;
    }

    std::string settings_text(bool has_banks) {
        if (made_.game.kernel == Kernel::dpc_plus) {
            for (int sprite = 0; sprite < sprite_count(); ++sprite) made_.coloured_sprites.insert(sprite);
            return " set kernel DPC+\n";
        }
        const std::array sizes{"32k", "32kSC", "64k", "64kSC"};
        if (made_.game.kernel == Kernel::multisprite)
            return std::string(" set kernel multisprite\n") + (has_banks ? " set romsize 32k\n" : "");
        const std::string size = has_banks ? sizes[any(sizes)] : "4k";
        const std::array options{"",
                                 "no_blank_lines",
                                 "pfcolors",
                                 "player1colors",
                                 "player1colors no_blank_lines",
                                 "playercolors player1colors",
                                 "playercolors player1colors pfheights"};
        const std::string chosen = options[any(options)];
        if (chosen.find("playercolors") != std::string::npos) made_.coloured_sprites.insert(0);
        if (chosen.find("player1colors") != std::string::npos) made_.coloured_sprites.insert(1);
        return fmt::format(" set romsize {}\n{}{}", size, chosen.empty() ? "" : " set kernel_options " + chosen + "\n",
                           size.ends_with("SC") && one_in(2) ? " const pfres = 32\n" : "");
    }

    void write_program() {
        // Long scripts with handlers outgrow 4K.
        const bool has_banks =
            has("banks") || made_.game.kernel == Kernel::dpc_plus || (has("handlers") && has("options"));
        std::array banks{2, 3, 4, 5};
        shuffle(banks);
        if (!has("long") && one_in(2)) banks[1] = banks[0];
        const auto jump = [&](std::string_view label, int stage) {
            return fmt::format(" goto {}{}\n", label, has_banks ? fmt::format(" bank{}", banks[stage]) : "");
        };
        std::multimap<int, std::string> by_bank;
        by_bank.emplace(banks[0], "script\n" + script_text() + jump("ticks", 1));
        by_bank.emplace(banks[1], "ticks\n" + ticks_text() + jump("observe", 2));
        by_bank.emplace(banks[2], "observe\n" + observer_text() + " drawscreen\n" + jump("script", 0));
        by_bank.emplace(banks[3], handlers_text());

        std::string& text = made_.text;
        text = settings_text(has_banks) + actors_text();
        if (made_.game.kernel != Kernel::standard) text += " _NUSIZ1 = $35 : NUSIZ5 = $35\n";
        text += jump("script", 0);
        int bank = 1;
        for (const auto& [own_bank, code] : by_bank) {
            if (has_banks && std::exchange(bank, own_bank) != own_bank) text += fmt::format(" bank {}\n", bank);
            text += code;
        }
        for (std::size_t number = 0; number < made_.game.animations.size(); ++number) text += animation_text(number);
        text += sheets_text();
    }

    std::mt19937 random_;
    std::set<std::string> features_;
    std::set<std::string> marks_;
    int most_actors_ = 0;
    RandomGame made_;
};

}  // namespace

RandomGame RandomGame::make(Kernel kernel, unsigned seed) { return GameMaker(kernel, seed).make(); }

}  // namespace woodgrain::model
