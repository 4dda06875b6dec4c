#include "tools/debug/debugger.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

namespace woodgrain::tools {
namespace {

constexpr int any_depth = std::numeric_limits<int>::max();

void add_to_stop(std::optional<Stop>& stop, const Sighting& sighting) {
    if (!stop) stop = Stop{sighting.reason};
    if (sighting.breakpoint != nullptr) stop->breakpoints.push_back(sighting.breakpoint->id);
    stop->reason = std::max(stop->reason, sighting.reason);
    if (!sighting.text.empty()) stop->text += (stop->text.empty() ? "" : "\n") + sighting.text;
}

bool is_sure_to_stop(const Sighting& sighting) {
    return sighting.breakpoint == nullptr || sighting.breakpoint->stops_every_time();
}

}  // namespace

Debugger::Debugger(DebugBuild build, bool with_sound)
    : build_(std::move(build)), source_(build_.play.game.code), history_(build_.play, source_, with_sound) {
    for (const compiler::RunTimeCheck& check : build_.play.game.checks)
        checks_.emplace(CodePlace(check.bank - 1, check.address).index(), &check);
}

std::vector<BreakpointAnswer> Debugger::set_breakpoints(const std::string& file,
                                                        const std::vector<BreakpointRequest>& requests) {
    return replace_breakpoints(file, requests);
}

std::vector<BreakpointAnswer> Debugger::set_watches(const std::vector<BreakpointRequest>& requests) {
    return replace_breakpoints(std::nullopt, requests);
}

std::vector<BreakpointAnswer> Debugger::replace_breakpoints(const std::optional<std::string>& file,
                                                            const std::vector<BreakpointRequest>& requests) {
    std::vector<Breakpoint> old;
    for (Breakpoint& breakpoint : std::exchange(breakpoints_, {})) {
        const Breakpoint::Line* line = breakpoint.line();
        const bool is_replaced = line != nullptr ? line->file == file : !file;
        (is_replaced ? old : breakpoints_).push_back(std::move(breakpoint));
    }
    std::vector<BreakpointAnswer> answers;
    for (const BreakpointRequest& request : requests) {
        try {
            Breakpoint breakpoint = make_breakpoint(file, request);
            // Editors send a file's whole list after each change, and the others must keep their counts.
            const auto twin =
                std::ranges::find_if(old, [&](const Breakpoint& other) { return other.is_like(breakpoint); });
            breakpoint.id = twin != old.end() ? twin->id : ++last_id_;
            breakpoint.hits = twin != old.end() ? twin->hits : 0;
            if (twin != old.end()) old.erase(twin);
            answers.push_back({breakpoint.id, file ? breakpoint.line()->number : 0});
            breakpoints_.push_back(std::move(breakpoint));
        } catch (const InputError& error) {
            answers.push_back({++last_id_, request.line, error.diagnostic()});
        }
    }
    return answers;
}

Breakpoint Debugger::make_breakpoint(const std::optional<std::string>& file, const BreakpointRequest& request) const {
    if (file) {
        const CodeMap::Line* line = source_.first_stop_from(*file, request.line);
        if (line == nullptr) throw InputError({.message = "no code runs here in this game"});
        return {Breakpoint::Line{*file, line->number}, request.terms, scope_of(source_.routine_of(*line))};
    }
    const Scope::Value value = scope_of("").value(request.variable);
    if (!value.probe.can_be_written())
        throw InputError({.message = fmt::format("`{}` is not a variable, so nothing writes it", request.variable)});
    return {Breakpoint::Variable{request.variable, value}, request.terms, scope_of(value.routine)};
}

void Debugger::start(Motion motion) {
    const int depth = history_.stack().depth();
    motion_ = motion;
    started_at_ = history_.now();
    is_pausing_ = false;
    switch (depth == 0 && motion != Motion::run ? Motion::step_into : motion) {
        case Motion::run:
        case Motion::run_back: goal_ = {}; break;
        case Motion::step_into: goal_ = {any_depth, depth - 1}; break;
        case Motion::step_over: goal_ = {depth, depth - 1}; break;
        case Motion::step_out: goal_ = {std::max(depth - 1, 1), depth - 1}; break;
        case Motion::step_back: goal_ = {depth, 0}; break;
    }
}

std::optional<Stop> Debugger::advance(const emu::Controls& held) {
    if (!motion_) return std::nullopt;
    std::optional<Stop> stop;
    if (is_pausing_ && history_.stack().depth() > 0) {
        stop = Stop{Stop::Reason::pause};
    } else {
        // Before the first line there is nothing to show.
        if (is_pausing_) goal_ = {any_depth};
        stop = is_going_back() ? go_back() : go_forward(held);
    }
    if (stop && is_pausing_ && stop->reason == Stop::Reason::step) stop->reason = Stop::Reason::pause;
    if (stop) motion_.reset();
    return stop;
}

std::optional<Stop> Debugger::go_forward(const emu::Controls& held) {
    const Moment from = history_.now();
    const FrameNumber frame = from.frame + (from.tick == Moment::end_of_frame ? 1 : 0);
    if (frame > play().test_frames.value_or(frame)) return Stop{Stop::Reason::end_of_test};
    if (stuck_with_ == held) return std::nullopt;
    if (std::exchange(stuck_with_, std::nullopt)) history_.hold_later(frame, held);
    history_.hold(frame, held);

    std::vector<std::int64_t> hits(breakpoints_.size());
    std::ranges::transform(breakpoints_, hits.begin(), &Breakpoint::hits);
    std::optional<Stop> stop;
    Lookout lookout(history_, source_, {breakpoints_, checks_, faults_, goal_}, [&](std::vector<Sighting> sightings) {
        if (sightings.front().moment > from) stop = pass(std::move(sightings));
        return stop.has_value();
    });
    try {
        return history_.play(frame, lookout) ? pass(end_frame(lookout)) : stop;
    } catch (const emu::EmulationError& error) {
        // Many games draw nothing for as long as reset is held, which is no fault. The frame is tried again later.
        if (error.kind() != emu::EmulationError::Kind::no_frame || !is_pressing(held) || play().test_frames) {
            const Diagnostic crash = play().game.describe_crash(error, frame, history_.script().controls_at(frame));
            return Stop{Stop::Reason::crash, crash.hint.empty() ? crash.message : crash.message + "; " + crash.hint};
        }
        stuck_with_ = held;
        history_.go_to(from);
        for (std::size_t i = 0; i < hits.size(); ++i) breakpoints_[i].hits = hits[i];
        return std::nullopt;
    }
}

// Goes forward past the sightings of one moment.
std::optional<Stop> Debugger::pass(std::vector<Sighting> sightings) {
    std::optional<Stop> stop;
    for (Sighting& sighting : sightings) {
        Breakpoint* breakpoint = sighting.breakpoint;
        if (sighting.reason == Stop::Reason::entry ||
            (breakpoint != nullptr && !breakpoint->acts_on(++breakpoint->hits)))
            continue;
        if (breakpoint != nullptr && breakpoint->logs()) {
            log_.push_back(std::move(sighting.text));
        } else {
            add_to_stop(stop, sighting);
        }
    }
    return stop;
}

// Plays the present frame up to now, and then takes what it saw from last to first.
std::optional<Stop> Debugger::go_back() {
    const Moment from = history_.now();
    stuck_with_.reset();
    if (from == Moment{}) return Stop{Stop::Reason::entry};

    std::vector<Sighting> seen;
    const auto note = [&](std::vector<Sighting> sightings) {
        if (sightings.empty()) return false;
        if (sightings.front().moment < started_at_ && std::ranges::any_of(sightings, is_sure_to_stop)) seen.clear();
        std::ranges::move(sightings, std::back_inserter(seen));
        return false;
    };
    Lookout lookout(history_, source_, {breakpoints_, checks_, faults_, goal_}, note);
    if (from.tick > 0 && history_.play(from.frame, lookout, from.tick)) note(end_frame(lookout));

    for (auto end = seen.end(); end != seen.begin();) {
        const Moment moment = std::prev(end)->moment;
        const auto first = std::ranges::lower_bound(seen.begin(), end, moment, {}, &Sighting::moment);
        std::optional<Stop> stop;
        for (const Sighting& sighting : std::span(first, end)) {
            const Breakpoint* breakpoint = sighting.breakpoint;
            const bool acts = breakpoint == nullptr || (!breakpoint->logs() && breakpoint->acts_on(breakpoint->hits));
            // Nothing comes before the first line.
            if (acts && (moment < started_at_ || sighting.reason == Stop::Reason::entry)) add_to_stop(stop, sighting);
        }
        if (stop) {
            history_.go_to(moment);
            return stop;
        }
        for (const Sighting& sighting : std::span(first, std::exchange(end, first))) {
            if (sighting.breakpoint != nullptr) --sighting.breakpoint->hits;
        }
    }
    history_.go_to(from.frame > 0 ? Moment{from.frame - 1, Moment::end_of_frame} : Moment{});
    return std::nullopt;
}

std::vector<Sighting> Debugger::end_frame(Lookout& lookout) const {
    std::vector<Sighting> sightings = lookout.end_frame();
    for (const FailedCheck& check : build_.verdict.failed_checks) {
        if (check.frame == history_.now().frame)
            sightings.push_back({history_.now(), Stop::Reason::failed_test, nullptr, headline(check.diagnostic)});
    }
    return sightings;
}

std::vector<std::string> Debugger::take_log() { return std::exchange(log_, {}); }

std::vector<StackFrame> Debugger::stack() const {
    std::vector<StackFrame> frames;
    for (const CallStack::Call& call : history_.stack().calls()) {
        const CodeMap::Line& line = source_.line_of(call.statement.value_or(0));
        const std::string routine = source_.routine_of(line);
        // A subroutine is known by the label that was called; the main program, by the one that it is under.
        const std::size_t label = frames.empty() ? line.label : source_.line_of(call.first_statement).label;
        const std::string& name = routine.empty() ? source_.code().labels[label] : routine;
        frames.push_back({name == "vblank_bB_code" ? "vblank" : name, routine, line.file, line.number});
    }
    std::ranges::reverse(frames);
    return frames;
}

void Debugger::set(const std::vector<Poke>& pokes) {
    history_.edit(pokes);
    stuck_with_.reset();
    if (build_.judge) build_.verdict = build_.judge(play(), history_.edits());
}

}  // namespace woodgrain::tools
