#include "tools/dap/session.h"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace woodgrain::tools {
namespace {

// The protocol's word for it.
const char* name_of_reason(Stop::Reason reason) {
    switch (reason) {
        case Stop::Reason::entry: return "entry";
        case Stop::Reason::pause: return "pause";
        case Stop::Reason::step: return "step";
        case Stop::Reason::breakpoint: return "breakpoint";
        case Stop::Reason::write: return "data breakpoint";
        default: return "exception";
    }
}

const char* name_of_fault(Stop::Reason reason) {
    switch (reason) {
        case Stop::Reason::long_frame: return "Long frame";
        case Stop::Reason::broken_limit: return "Out of range";
        case Stop::Reason::failed_test: return "Failed check";
        case Stop::Reason::crash: return "Crash";
        default: return nullptr;
    }
}

}  // namespace

std::string in_one_line(const Diagnostic& diagnostic) {
    return diagnostic.hint.empty() ? diagnostic.message : diagnostic.message + "; " + diagnostic.hint;
}

void DapSession::receive(std::string_view message) {
    int sequence = 0;
    std::string command;
    try {
        const Json json = Json::parse(message, nullptr, /*allow_exceptions=*/false);
        if (!json.is_object()) throw InputError({.message = "this message is not a JSON object"});
        const Arguments request(json);
        sequence = request.number("seq");
        command = request.text("command");
        if (request.text("type") != "request") throw InputError({.message = "`type` must be \"request\""});
        Json body = dispatch(command, request.object("arguments"));
        send({{"type", "response"},
              {"request_seq", sequence},
              {"command", command},
              {"success", true},
              {"body", std::move(body)}});
    } catch (const InputError& error) {
        send_events();  // They may explain it, and a client that is refused a launch stops listening.
        refuse(sequence, command,
               error.diagnostic().file.empty() ? in_one_line(error.diagnostic()) : headline(error.diagnostic()));
    }
    send_events();
}

Json DapSession::dispatch(const std::string& command, const Arguments& arguments) {
    static const std::map<std::string, Json (DapSession::*)(const Arguments&)> handlers{
        {"initialize", &DapSession::initialize},
        {"launch", &DapSession::launch},
        {"configurationDone", &DapSession::finish_configuration},
        {"terminate", &DapSession::terminate},
        {"disconnect", &DapSession::disconnect},
        {"continue", &DapSession::move<Motion::run>},
        {"stepIn", &DapSession::move<Motion::step_into>},
        {"next", &DapSession::move<Motion::step_over>},
        {"stepOut", &DapSession::move<Motion::step_out>},
        {"stepBack", &DapSession::move<Motion::step_back>},
        {"reverseContinue", &DapSession::move<Motion::run_back>},
        {"pause", &DapSession::pause},
        {"exceptionInfo", &DapSession::describe_exception},
        {"setBreakpoints", &DapSession::set_breakpoints},
        {"setExceptionBreakpoints", &DapSession::set_exception_breakpoints},
        {"dataBreakpointInfo", &DapSession::describe_data_breakpoint},
        {"setDataBreakpoints", &DapSession::set_data_breakpoints},
        {"threads", &DapSession::list_threads},
        {"stackTrace", &DapSession::list_stack},
        {"scopes", &DapSession::list_scopes},
        {"variables", &DapSession::list_variables},
        {"evaluate", &DapSession::evaluate},
        {"setVariable", &DapSession::set_variable},
        {"setExpression", &DapSession::set_expression}};
    const auto handler = handlers.find(command);
    if (handler == handlers.end()) throw InputError({.message = fmt::format("there is no request `{}`", command)});
    return (this->*handler->second)(arguments);
}

void DapSession::refuse(int request, const std::string& command, const std::string& mistake) {
    // As a variable, so that a client does not look for its own `{name}` in the text.
    const Json error{
        {"id", 1}, {"format", "{mistake}"}, {"variables", {{"mistake", mistake}}}, {"showUser", command == "launch"}};
    send({{"type", "response"},
          {"request_seq", request},
          {"command", command},
          {"success", false},
          {"message", mistake},
          {"body", {{"error", error}}}});
}

void DapSession::send(Json message) {
    message["seq"] = ++last_sequence_;
    outbox_.push_back(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void DapSession::add_event(const char* name, Json body) {
    events_.push_back({{"type", "event"}, {"event", name}, {"body", std::move(body)}});
}

void DapSession::add_output(const std::string& text, const char* category) {
    add_event("output", {{"category", category}, {"output", text.ends_with('\n') ? text : text + '\n'}});
}

void DapSession::send_events() {
    for (Json& event : std::exchange(events_, {})) send(std::move(event));
}

std::vector<std::string> DapSession::take_messages() {
    send_events();
    return std::exchange(outbox_, {});
}

Debugger& DapSession::game() const {
    if (!debugger_) throw InputError({.message = "no game is launched"});
    return *debugger_;
}

Json DapSession::initialize(const Arguments& arguments) {
    if (arguments.text("pathFormat", "path") != "path") throw InputError({.message = "`pathFormat` must be \"path\""});
    first_line_ = arguments.flag("linesStartAt1", true) ? 1 : 0;
    first_column_ = arguments.flag("columnsStartAt1", true) ? 1 : 0;
    takes_invalidation_ = arguments.flag("supportsInvalidatedEvent", false);
    Json capabilities{{"exceptionBreakpointFilters", exception_filters()}};
    for (const char* name : {"ConfigurationDoneRequest", "ConditionalBreakpoints", "HitConditionalBreakpoints",
                             "LogPoints", "DataBreakpoints", "StepBack", "SetVariable", "SetExpression",
                             "EvaluateForHovers", "ExceptionInfoRequest", "TerminateRequest"}) {
        capabilities[std::string("supports") + name] = true;
    }
    return capabilities;
}

Json DapSession::launch(const Arguments& arguments) {
    if (debugger_) throw InputError({.message = "a game is launched already"});
    DebugRequest request{arguments.text("program"), host_.options};
    const bool is_plain_run = arguments.flag("noDebug", false);
    request.as_shipped = arguments.flag("optimise", false) || is_plain_run;
    for (std::string& folder : arguments.texts("include")) request.options.include_folders.push_back(std::move(folder));
    for (std::string& text : arguments.texts("define")) request.options.definitions.push_back(std::move(text));
    stops_on_entry_ = arguments.flag("stopOnEntry", false) && !is_plain_run;
    const bool wants_window = arguments.flag("window", true);

    bool has_window = false;
    try {
        has_window = host_.prepare_launch(wants_window);
    } catch (const InputError& error) {
        add_output(fmt::format("The game runs unseen, as {}.", error.what()), "important");
    }
    Diagnostics diagnostics;
    std::optional<DebugBuild> build = build_for_debugging(request, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics.all()) add_output(render(diagnostic), "stderr");
    if (!build) throw InputError(*std::ranges::find(diagnostics.all(), Severity::error, &Diagnostic::severity));
    if (!is_plain_run) add_output(build->notice);
    debugger_ = std::make_unique<Debugger>(std::move(*build), has_window);
    is_configured_ = has_met_fault_ = false;
    // Only now can a breakpoint be told whether its line has code.
    if (!is_plain_run) add_event("initialized");
    if (is_plain_run) game().stop_at({.broken_limits = false});
    return is_plain_run ? finish_configuration(arguments) : Json::object();
}

Json DapSession::finish_configuration(const Arguments& /*arguments*/) {
    Debugger& debugger = game();
    if (std::exchange(is_configured_, true)) return Json::object();
    is_entering_ = stops_on_entry_;
    debugger.start(stops_on_entry_ ? Motion::step_into : Motion::run);
    return Json::object();
}

Json DapSession::terminate(const Arguments& /*arguments*/) {
    end_game(0);
    return Json::object();
}

Json DapSession::disconnect(const Arguments& /*arguments*/) {
    debugger_.reset();
    is_disconnected_ = true;
    return Json::object();
}

void DapSession::end_game(int exit_code) {
    if (!debugger_) return;
    debugger_.reset();
    add_event("exited", {{"exitCode", exit_code}});
    add_event("terminated");
}

template <Motion motion>
Json DapSession::move(const Arguments& /*arguments*/) {
    if (game().is_moving()) {
        if (motion != Motion::run || game().is_going_back())
            throw InputError({.message = "the game is running; pause it first"});
        return {{"allThreadsContinued", true}};
    }
    is_configured_ = true;
    containers_.clear();
    game().start(motion);
    if (motion == Motion::run) return {{"allThreadsContinued", true}};
    // A step over `drawscreen` takes in two frames, and should not wait for the window to pace them.
    for (int frame = 0; frame < 2; ++frame) advance(held_);
    return Json::object();
}

Json DapSession::pause(const Arguments& /*arguments*/) {
    game().pause();
    return Json::object();
}

void DapSession::pause_or_resume() {
    if (!debugger_ || !is_configured_) return;
    if (debugger_->is_moving()) return debugger_->pause();
    containers_.clear();
    debugger_->start(Motion::run);
    add_event("continued", {{"threadId", only_thread}, {"allThreadsContinued", true}});
}

void DapSession::advance(const emu::Controls& held) {
    if (!debugger_) return;
    held_ = held;
    const std::optional<Stop> stop = debugger_->advance(held);
    for (const std::string& line : debugger_->take_log()) add_output(line, "stdout");
    if (!stop) return;
    last_stop_ = *stop;
    if (std::exchange(is_entering_, false) && stop->reason == Stop::Reason::step)
        last_stop_.reason = Stop::Reason::entry;
    stop->reason == Stop::Reason::end_of_test ? end_test() : report_stop(last_stop_);
}

void DapSession::report_stop(const Stop& stop) {
    has_met_fault_ = has_met_fault_ || stop.reason == Stop::Reason::broken_limit || stop.reason == Stop::Reason::crash;
    Json body{{"reason", name_of_reason(stop.reason)}, {"threadId", only_thread}, {"allThreadsStopped", true}};
    if (const char* fault = name_of_fault(stop.reason)) body["description"] = fault;
    if (!stop.breakpoints.empty()) body["hitBreakpointIds"] = stop.breakpoints;
    if (!stop.text.empty()) {
        body["text"] = stop.text;
        add_output(stop.text);
    }
    add_event("stopped", std::move(body));
}

void DapSession::end_test() {
    const Verdict& verdict = game().verdict();
    const bool has_failed = has_met_fault_ || !verdict.failed_checks.empty();
    if (has_failed) {
        add_output("The test is over, and has failed.");
    } else if (verdict.first_line_skipped) {
        add_output(
            fmt::format("The test is over. A variable was set before the `wait` on line {} ended, so the checks "
                        "from there on were not made.",
                        *verdict.first_line_skipped));
    } else {
        add_output(game().history().edits().empty()
                       ? "The test is over, and its checks have passed."
                       : "The test is over, and with the variables that you set its checks have passed.");
    }
    end_game(has_failed ? 1 : 0);
}

Json DapSession::describe_exception(const Arguments& /*arguments*/) {
    const char* fault = name_of_fault(last_stop_.reason);
    if (game().is_moving() || fault == nullptr) throw InputError({.message = "the game has not stopped at a fault"});
    return {{"exceptionId", fault}, {"description", last_stop_.text}, {"breakMode", "always"}};
}

}  // namespace woodgrain::tools
