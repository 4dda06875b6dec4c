// A debugger for BASIC, which runs both ways. It has no terminal, window or thread: a motion is started, and then
// carried on a frame at a time by whoever has the screen and the controls.
//
//     Debugger debugger(*build_for_debugging({"game.bas", options}, diagnostics));
//     debugger.set_breakpoints("game.bas", {{.line = 12}});
//     debugger.start(Motion::run);
//     while (!debugger.advance(held)) show(debugger.console().pixels());
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/debug/debug_build.h"
#include "tools/debug/lookout.h"

namespace woodgrain::tools {

// A step back undoes a step over. Each motion also ends at any breakpoint or fault on its way.
enum class Motion { run, step_into, step_over, step_out, step_back, run_back };

struct StackFrame {
    std::string name;     // of its routine or label
    std::string routine;  // whose locals it has, if any
    std::string file;
    int line = 0;
};

struct BreakpointRequest {
    int line = 0;          // or else
    std::string variable;  // with a local's routine, as in `hurt.left`
    BreakpointTerms terms;
};

struct BreakpointAnswer {
    int id = 0;
    int line = 0;                       // where it has moved to, if its own has no code
    std::optional<Diagnostic> refusal;  // then it is not set
};

class Debugger {
public:
    // It stands at power-on, before any line. Throws InputError.
    explicit Debugger(DebugBuild build, bool with_sound = false);

    // Each replaces those that were set before, of that file or on variables.
    std::vector<BreakpointAnswer> set_breakpoints(const std::string& file,
                                                  const std::vector<BreakpointRequest>& requests);
    std::vector<BreakpointAnswer> set_watches(const std::vector<BreakpointRequest>& requests);
    void stop_at(Faults faults) { faults_ = faults; }

    void start(Motion motion);
    // Carries the motion on for up to a frame. `held` counts only on a frame that has not been played before.
    std::optional<Stop> advance(const emu::Controls& held);
    // The next advance stops.
    void pause() { is_pausing_ = true; }
    bool is_moving() const { return motion_.has_value(); }
    bool is_going_back() const { return motion_ == Motion::step_back || motion_ == Motion::run_back; }
    // The game draws nothing until these controls change.
    bool is_waiting_for_controls() const { return stuck_with_.has_value(); }
    // What breakpoints have logged since the last call.
    std::vector<std::string> take_log();

    const Play& play() const { return build_.play; }
    // Of a test, with the variables that have been set.
    const Verdict& verdict() const { return build_.verdict; }
    const SourceMap& source() const { return source_; }
    const History& history() const { return history_; }
    const emu::Console& console() const { return history_.console(); }
    // Innermost first.
    std::vector<StackFrame> stack() const;
    Scope scope_of(const std::string& routine) const { return {play().game.symbols, console().tv(), routine}; }
    void set(const std::vector<Poke>& pokes);

private:
    std::vector<BreakpointAnswer> replace_breakpoints(const std::optional<std::string>& file,
                                                      const std::vector<BreakpointRequest>& requests);
    Breakpoint make_breakpoint(const std::optional<std::string>& file, const BreakpointRequest& request) const;
    std::optional<Stop> go_forward(const emu::Controls& held);
    std::optional<Stop> go_back();
    std::optional<Stop> pass(std::vector<Sighting> sightings);
    std::vector<Sighting> end_frame(Lookout& lookout) const;

    DebugBuild build_;
    SourceMap source_;
    History history_;
    ChecksByPlace checks_;
    std::vector<Breakpoint> breakpoints_;
    int last_id_ = 0;
    Faults faults_;

    std::optional<Motion> motion_;
    StepGoal goal_;
    Moment started_at_;
    bool is_pausing_ = false;
    std::optional<emu::Controls> stuck_with_;
    std::vector<std::string> log_;
};

}  // namespace woodgrain::tools
