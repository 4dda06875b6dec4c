// One client's session, with a member for each request. It keeps JSON out of debug_adapter.h.
#pragma once

#include "tools/dap/arguments.h"
#include "tools/dap/debug_adapter.h"
#include "tools/debug/inspector.h"

namespace woodgrain::tools {

// The message, and the hint after it.
std::string in_one_line(const Diagnostic& diagnostic);

class DapSession {
public:
    explicit DapSession(DebugHost host) : host_(std::move(host)) {}

    void receive(std::string_view message);
    void refuse(int request, const std::string& command, const std::string& mistake);
    std::vector<std::string> take_messages();
    void advance(const emu::Controls& held);
    void pause_or_resume();
    void end_game(int exit_code);

    const Debugger* debugger() const { return debugger_.get(); }
    bool is_disconnected() const { return is_disconnected_; }

private:
    static constexpr int only_thread = 1;

    // What a `variablesReference` stands for: a scope of some routine, or the parts of an array or an actor.
    struct Container {
        std::vector<Reading> (Inspector::*scope)() const = nullptr;
        std::string routine;
        std::string expression;

        bool operator==(const Container&) const = default;
    };

    // session.cpp: the messages, and the game's life
    Json dispatch(const std::string& command, const Arguments& arguments);
    void send(Json message);
    void add_event(const char* name, Json body = Json::object());
    void add_output(const std::string& text, const char* category = "console");
    void send_events();
    Debugger& game() const;
    Json initialize(const Arguments& arguments);
    Json launch(const Arguments& arguments);
    Json finish_configuration(const Arguments& arguments);
    Json terminate(const Arguments& arguments);
    Json disconnect(const Arguments& arguments);
    template <Motion motion>
    Json move(const Arguments& arguments);
    Json pause(const Arguments& arguments);
    void report_stop(const Stop& stop);
    void end_test();
    Json describe_exception(const Arguments& arguments);

    // breakpoint_requests.cpp
    Json set_breakpoints(const Arguments& arguments);
    Json set_exception_breakpoints(const Arguments& arguments);
    Json describe_data_breakpoint(const Arguments& arguments);
    Json set_data_breakpoints(const Arguments& arguments);
    std::string file_at(const std::string& path) const;
    static Json exception_filters();

    // inspection_requests.cpp
    Json list_threads(const Arguments& arguments);
    Json list_stack(const Arguments& arguments);
    Json list_scopes(const Arguments& arguments);
    Json list_variables(const Arguments& arguments);
    Json evaluate(const Arguments& arguments);
    Json set_variable(const Arguments& arguments);
    Json set_expression(const Arguments& arguments);
    std::string routine_of_frame(const Arguments& arguments) const;
    int reference_to(const Container& container);
    int reference_to_parts(const Reading& reading);
    std::vector<Reading> contents_of(const Arguments& arguments) const;
    Reading member_of(const Arguments& arguments) const;
    Json assign(const std::string& routine, const std::string& variable, const std::string& number);

    DebugHost host_;
    std::vector<std::string> outbox_;
    std::vector<Json> events_;  // that follow the response
    int last_sequence_ = 0;
    int first_line_ = 1;  // as the client counts
    int first_column_ = 1;
    bool takes_invalidation_ = false;

    std::unique_ptr<Debugger> debugger_;
    bool stops_on_entry_ = false;
    bool is_configured_ = false;
    bool is_entering_ = false;
    bool has_met_fault_ = false;
    bool is_disconnected_ = false;
    emu::Controls held_;
    Stop last_stop_;
    std::vector<Container> containers_;  // by reference less one, until the game moves
};

}  // namespace woodgrain::tools
