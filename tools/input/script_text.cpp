#include "tools/input/script_text.h"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

struct Button {
    std::string_view name;
    bool* held;
    std::optional<emu::Controller> needs{};
    std::size_t port = 0;
};

constexpr std::size_t distinct_buttons = 17;
constexpr std::array<std::string_view, 2> keypad_names = {"keypad0", "keypad1"};
constexpr std::array<std::string_view, 4> paddle_names = {"paddle0", "paddle1", "paddle2", "paddle3"};

// Those of paddles and driving controllers come last: they are other names for a joystick's.
std::array<Button, distinct_buttons + 10> buttons_of(emu::Controls& controls) {
    constexpr emu::Controller driving = emu::Controller::driving;
    auto& [left, right] = controls.joysticks;
    emu::Switches& switches = controls.switches;
    return {{
        {"joy0up", &left.up},
        {"joy0down", &left.down},
        {"joy0left", &left.left},
        {"joy0right", &left.right},
        {"joy0fire", &left.fire},
        {"joy1up", &right.up},
        {"joy1down", &right.down},
        {"joy1left", &right.left},
        {"joy1right", &right.right},
        {"joy1fire", &right.fire},
        {"joy0fire2", &left.fire2, emu::Controller::genesis, 0},
        {"joy1fire2", &right.fire2, emu::Controller::genesis, 1},
        {"switchreset", &switches.reset},
        {"switchselect", &switches.select},
        {"switchbw", &switches.black_and_white},
        {"switchlefta", &switches.left_difficulty_a},
        {"switchrighta", &switches.right_difficulty_a},
        {"paddle0fire", &left.right},
        {"paddle1fire", &left.left},
        {"paddle2fire", &right.right},
        {"paddle3fire", &right.left},
        {"driving0left", &left.left, driving, 0},
        {"driving0right", &left.right, driving, 0},
        {"driving0fire", &left.fire, driving, 0},
        {"driving1left", &right.left, driving, 1},
        {"driving1right", &right.right, driving, 1},
        {"driving1fire", &right.fire, driving, 1},
    }};
}

std::string control_hint(std::string_view word, std::span<const std::string_view> other_words) {
    if (equals_ignoring_case(word, "switchleftb") || equals_ignoring_case(word, "switchrightb")) {
        return "a difficulty switch is at B unless `switchlefta` or `switchrighta` is held";
    }
    std::vector<std::string_view> names(other_words.begin(), other_words.end());
    names.insert(names.end(), paddle_names.begin(), paddle_names.end());
    names.insert(names.end(), keypad_names.begin(), keypad_names.end());
    names.emplace_back("power");
    emu::Controls unused;
    for (const Button& button : buttons_of(unused)) names.push_back(button.name);
    const std::string nearest = nearest_word(word, names);
    return nearest.empty() ? "controls have names such as `joy0up`, `switchreset` and `paddle0=128`"
                           : did_you_mean(nearest);
}

// "=" (digit | "star" | "hash")
emu::Key read_key(LineScanner& line) {
    if (!line.take("=")) line.expected("`=` and a key", "as in `keypad0=5`");
    for (std::size_t key = 0; key < emu::key_names.size(); ++key) {
        if (line.take_keyword(emu::key_names[key])) return static_cast<emu::Key>(key);
    }
    line.expected("a digit, `star` or `hash`");
}

// Gives what must be plugged in for it.
emu::ControllerChoices read_control(LineScanner& line, emu::Controls& controls,
                                    std::span<const std::string_view> other_words) {
    emu::ControllerChoices needs{};
    for (const Button& button : buttons_of(controls)) {
        if (!line.take_keyword(button.name)) continue;
        *button.held = true;
        needs[button.port] = button.needs;
        return needs;
    }
    for (std::size_t port = 0; port < keypad_names.size(); ++port) {
        if (!line.take_keyword(keypad_names[port])) continue;
        controls.keypads[port].press(read_key(line));
        needs[port] = emu::Controller::keypad;
        return needs;
    }
    for (std::size_t paddle = 0; paddle < paddle_names.size(); ++paddle) {
        if (!line.take_keyword(paddle_names[paddle])) continue;
        if (!line.take("=")) line.expected("`=` and a position", "as in `paddle0=128`");
        controls.paddles[paddle] = static_cast<std::uint8_t>(line.number("a paddle's position", 0, 255));
        return needs;
    }
    const Span word = line.word();
    if (word.length == 0) line.expected("a control, or `-` for none");
    throw InputError(word, fmt::format("there is no control `{}`", word.text()),
                     control_hint(word.text(), other_words));
}

}  // namespace

emu::Controls ControlLines::read_controls(LineScanner& line, std::span<const std::string_view> other_words) {
    emu::Controls controls;
    if (line.take("-")) return controls;
    do {
        const Span start = line.next();
        const emu::ControllerChoices needs = read_control(line, controls, other_words);
        for (std::size_t port = 0; port < needs.size(); ++port) {
            if (const std::optional<emu::Controller> needed = needs[port]) plug_in(port, *needed, line.since(start));
        }
        line.take(",");
    } while (!line.at_end() && !LineScanner(line).take_keyword("then"));
    return controls;
}

void ControlLines::plug_in(std::size_t port, emu::Controller controller, Span where) {
    if (first_ != nullptr) return first_->plug_in(port, controller, where);
    if (!ports_[port]) port_lines_[port] = where.line();
    const emu::Controller there = ports_[port].value_or(controller);
    ports_[port] = there;
    if (there == controller) return;
    throw InputError(where, fmt::format("this needs `{}` in port {}, where line {} has put `{}`",
                                        emu::name_of(controller), port, port_lines_[port], emu::name_of(there)));
}

void ControlLines::read(LineScanner& line, FrameNumber frame, std::span<const std::string_view> other_words) {
    const Span start = line.next();
    if (line.take_keyword("power")) {
        if (frame == 0) throw InputError(start, "frame 0 is power-on already");
        power_cycles_.insert(frame);
        return;
    }
    Entry entry{.line = start.line()};
    do {
        if (entry.steps.size() > InputScript::most_later_controls) {
            throw InputError(line.since(start),
                             fmt::format("a line can have `then` at most {} times", InputScript::most_later_controls));
        }
        entry.steps.push_back(read_controls(line, other_words));
    } while (line.take_keyword("then"));
    const auto [place, is_new] = entries_.try_emplace(frame, entry);
    if (is_new || place->second.steps == entry.steps) return;
    if (diagnostics_->all().size() < Diagnostics::most_errors) {
        diagnostics_->add(Diagnostic::at(
            line.since(start), Severity::warning,
            fmt::format("this replaces the controls that line {} gave for frame {}", place->second.line, frame),
            "to hold them all, put them on one line"));
    }
    place->second = entry;
}

InputScript ControlLines::script() const {
    InputScript script{.power_cycles = power_cycles_, .ports = ports_};
    for (const auto& [frame, entry] : entries_) {
        script.controls.emplace(frame, with_paddles_kept(entry.steps.front(), script.controls_at(frame)));
        for (const emu::Controls& later : std::span(entry.steps).subspan(1)) script.add_later_controls(frame, later);
    }
    return script;
}

InputScript parse_input_script(const SourceFile& file, Diagnostics& diagnostics) {
    ControlLines lines(diagnostics);
    scan_lines(file, diagnostics,
               [&](LineScanner& line) { lines.read(line, line.number("a frame number", 0, most_frames)); });
    return lines.script();
}

std::string format_controls(emu::Controls controls) {
    std::string text;
    const auto buttons = buttons_of(controls);
    for (const Button& button : std::span(buttons).first(distinct_buttons)) {
        if (*button.held) text += fmt::format(" {}", button.name);
    }
    for (std::size_t paddle = 0; paddle < paddle_names.size(); ++paddle) {
        if (const auto position = controls.paddles[paddle])
            text += fmt::format(" {}={}", paddle_names[paddle], *position);
    }
    for (std::size_t port = 0; port < keypad_names.size(); ++port) {
        for (std::size_t key = 0; key < emu::key_names.size(); ++key) {
            if (controls.keypads[port].is_down(static_cast<emu::Key>(key)))
                text += fmt::format(" {}={}", keypad_names[port], emu::key_names[key]);
        }
    }
    return text.empty() ? "-" : text.substr(1);
}

}  // namespace woodgrain::tools
