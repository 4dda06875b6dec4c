// "One tick" of docs/animation.md in plain C++. It shares nothing with the compiler.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace woodgrain::model {

enum class Kernel { standard, multisprite, dpc_plus };

struct Picture {
    std::vector<int> rows;  // top first
    std::vector<int> colours;
};

struct Step {
    int picture = 0;
    int dx = 0;
    int dy = 0;
    int speed = 0;  // 0 for the animation's
    std::set<std::string> marks;
};

struct Part {
    int dx = 0;
    int dy = 0;
    int plus = 0;
    bool flipx = false;
    bool flipy = false;
};

struct Passes {
    std::optional<int> count;  // 0 is for ever
    bool bounce = false;
    bool reverse = false;
};

struct Animation {
    int sheet = 0;
    int speed = 1;
    Passes passes;
    std::optional<int> hold;
    std::optional<int> then;
    std::vector<Part> parts;
    std::vector<Step> steps;
};

struct Command {
    enum class Kind { play, stop, pause, resume, flipx, flipy, speed, slow };

    Kind kind = Kind::play;
    int actor = 0;
    int value = 0;  // the animation, or what a property is set to
    bool restart = false;
    Passes passes;
    std::optional<int> from;
    // In place of the animation's own.
    std::optional<int> hold;
    std::optional<int> then;
    int speed = 0;
};

struct Handler {
    std::string event;
    int number = 0;
    std::optional<Command> action;  // on odd frames
};

struct Actor {
    std::vector<int> sprites;
    std::vector<Handler> handlers;
};

struct Game {
    Kernel kernel = Kernel::standard;
    std::vector<std::vector<Picture>> sheets;
    std::vector<Animation> animations;
    std::vector<Actor> actors;
};

struct Sprite {
    int x = 0;
    int y = 0;
    bool is_hidden = false;
    std::optional<Picture> picture;  // its colours are the last that it was given
    bool is_mirrored = false;
};

struct ActorState {
    bool has_played = false;
    bool playing = false;
    bool paused = false;
    int animation = 0;
    int step = 0;
    bool flipx = false;
    bool flipy = false;
    int speed = 0;
    int slow = 0;
    // The animation's, or those of the `play`.
    std::optional<int> hold;
    std::optional<int> then;
    int usual_speed = 1;

    struct Due {
        int step = 0;
        bool backwards = false;
        bool is_change = false;
    };
    std::optional<Due> due;
    bool then_is_due = false;
    bool backwards = false;
    bool bounce = false;
    int passes_left = 0;
    int ticks_left = 0;
    int interruptions = 0;  // starts and stops
};

class World {
public:
    explicit World(const Game& game) : actors(game.actors.size()), sprites(10), game_(game) {}

    std::vector<ActorState> actors;
    std::vector<Sprite> sprites;
    int frame = 0;
    int log = 0;  // each handler's call stirs its number in

    const Animation& animation_of(const ActorState& actor) const { return game_.animations[actor.animation]; }
    bool is_holding(const ActorState& actor) const { return !actor.playing && actor.hold; }

    int picture_of(const ActorState& actor) const {
        if (!actor.has_played) return 0;
        const int showing = animation_of(actor).steps[actor.step].picture;
        return actor.playing ? showing : actor.hold.value_or(showing);
    }

    bool has_mark(const ActorState& actor, const std::string& mark) const {
        return actor.has_played && !is_holding(actor) && animation_of(actor).steps[actor.step].marks.contains(mark);
    }

    void run(const Command& command) {
        ActorState& actor = actors[command.actor];
        switch (command.kind) {
            case Command::Kind::play:
                if (command.restart || !actor.playing || actor.animation != command.value) start(actor, command);
                break;
            case Command::Kind::stop:
                actor.playing = false;
                ++actor.interruptions;
                break;
            case Command::Kind::pause: actor.paused = true; break;
            case Command::Kind::resume: actor.paused = false; break;
            case Command::Kind::flipx: actor.flipx = command.value != 0; break;
            case Command::Kind::flipy: actor.flipy = command.value != 0; break;
            case Command::Kind::speed: actor.speed = command.value; break;
            case Command::Kind::slow: actor.slow = command.value; break;
        }
    }

    void tick(int number) {
        ActorState& actor = actors[number];
        if (!actor.has_played) return;
        const auto is_running = [&] { return actor.playing && !actor.paused; };
        if (is_running() && actor.then_is_due) start(actor, {.value = actor.then.value_or(0)});
        const std::optional<ActorState::Due> entered = is_running() ? actor.due : std::nullopt;
        if (entered) enter(number, *entered);
        draw(number);
        if (entered && !announce(number, entered->is_change)) return;
        if (is_running() && --actor.ticks_left == 0) finish_step(number);
    }

private:
    void start(ActorState& actor, const Command& play) const {
        const Animation& animation = game_.animations[play.value];
        const int last = static_cast<int>(animation.steps.size()) - 1;
        actor.has_played = actor.playing = true;
        actor.paused = actor.then_is_due = false;
        actor.animation = play.value;
        actor.hold = play.hold ? play.hold : animation.hold;
        actor.then = play.then ? play.then : animation.then;
        actor.usual_speed = play.speed != 0 ? play.speed : animation.speed;
        actor.backwards = animation.passes.reverse || play.passes.reverse;
        actor.bounce = animation.passes.bounce || play.passes.bounce;
        actor.passes_left = play.passes.count.value_or(animation.passes.count.value_or(1));
        actor.step = std::min(play.from.value_or(actor.backwards ? last : 0), last);
        actor.due = {actor.step, actor.backwards, true};
        ++actor.interruptions;
    }

    void enter(int number, ActorState::Due due) {
        ActorState& actor = actors[number];
        actor.due.reset();
        actor.step = due.step;
        actor.backwards = due.backwards;
        const Step& step = animation_of(actor).steps[actor.step];
        actor.ticks_left = actor.speed != 0 ? actor.speed : step.speed != 0 ? step.speed : actor.usual_speed;
        actor.ticks_left *= std::max(actor.slow, 1);
        Sprite& sprite = sprites[game_.actors[number].sprites[0]];
        sprite.x += actor.backwards != actor.flipx ? -step.dx : step.dx;
        sprite.y += actor.backwards != actor.flipy ? -step.dy : step.dy;
    }

    void draw(int number) {
        const ActorState& actor = actors[number];
        const std::vector<int>& own = game_.actors[number].sprites;
        std::vector<Part> parts = animation_of(actor).parts;
        parts.insert(parts.begin(), Part{});
        for (std::size_t index = 0; index < own.size(); ++index) {
            Sprite& sprite = sprites[own[index]];
            sprite.is_hidden = index >= parts.size();
            if (sprite.is_hidden) continue;
            const Part& part = parts[index];
            Picture picture = game_.sheets[animation_of(actor).sheet][picture_of(actor) + part.plus];
            if (actor.flipy != part.flipy) {
                std::reverse(picture.rows.begin(), picture.rows.end());
                std::reverse(picture.colours.begin(), picture.colours.end());
            }
            sprite.picture = picture;
            sprite.is_mirrored = actor.flipx != part.flipx;
            const int more_virtual = game_.kernel == Kernel::multisprite ? (own[index] != 0) - (own[0] != 0) : 0;
            sprite.x = sprites[own[0]].x + (actor.flipx ? -part.dx : part.dx) + 8 * more_virtual;
            sprite.y = sprites[own[0]].y + (actor.flipy ? -part.dy : part.dy) - 2 * more_virtual;
        }
    }

    // False if the handler started or stopped its own actor.
    bool call(int number, const std::string& event) {
        const int interruptions = actors[number].interruptions;
        for (const Handler& handler : game_.actors[number].handlers) {
            if (handler.event != event) continue;
            log = (log * 3 + handler.number) % 256;
            if (handler.action && frame % 2 == 1) run(*handler.action);
        }
        return actors[number].interruptions == interruptions;
    }

    bool announce(int number, bool is_change) {
        if ((is_change && !call(number, "change")) || !call(number, "step")) return false;
        const std::vector<Handler>& handlers = game_.actors[number].handlers;
        return std::all_of(handlers.begin(), handlers.end(), [&](const Handler& handler) {
            return !has_mark(actors[number], handler.event) || call(number, handler.event);
        });
    }

    void finish_step(int number) {
        ActorState& actor = actors[number];
        const int last = static_cast<int>(animation_of(actor).steps.size()) - 1;
        const int direction = actor.backwards ? -1 : 1;
        if (actor.step != (actor.backwards ? 0 : last)) {
            actor.due = {actor.step + direction, actor.backwards};
        } else if (actor.passes_left != 1) {
            if (actor.passes_left > 1) --actor.passes_left;
            actor.due = actor.bounce ? ActorState::Due{std::clamp(actor.step - direction, 0, last), !actor.backwards}
                                     : ActorState::Due{last - actor.step, actor.backwards};
            call(number, "loop");
        } else {
            actor.playing = actor.then_is_due = actor.then.has_value();
            call(number, "done");
        }
    }

    const Game& game_;
};

}  // namespace woodgrain::model
