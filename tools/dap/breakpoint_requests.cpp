// The requests that say where to stop.
#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"
#include "tools/dap/session.h"

namespace woodgrain::tools {
namespace {

constexpr const char* limits_filter = "limits";
constexpr const char* long_frames_filter = "longFrames";

BreakpointTerms terms_of(const Arguments& breakpoint) {
    return {breakpoint.text("condition", ""), breakpoint.text("hitCondition", ""), breakpoint.text("logMessage", "")};
}

Json describe_answer(const BreakpointAnswer& answer) {
    Json breakpoint{{"id", answer.id}, {"verified", !answer.refusal}};
    if (answer.refusal) breakpoint["message"] = in_one_line(*answer.refusal);
    return breakpoint;
}

}  // namespace

Json DapSession::exception_filters() {
    const auto filter = [](const char* name, const char* label, bool is_default) {
        return Json{{"filter", name}, {"label", label}, {"default", is_default}};
    };
    return Json::array({filter(limits_filter, "An index or another value is out of range", Faults{}.broken_limits),
                        filter(long_frames_filter, "A frame is too long", Faults{}.long_frames)});
}

// As the compiler knows it. A program may spell a file's name in another case than the disk does.
std::string DapSession::file_at(const std::string& path) const {
    const std::string wanted = host_.real_path(path);
    std::string nearest = path;
    for (const std::string& file : game().source().files()) {
        const std::string real = host_.real_path(file);
        if (real == wanted) return file;
        if (equals_ignoring_case(real, wanted)) nearest = file;
    }
    return nearest;
}

Json DapSession::set_breakpoints(const Arguments& arguments) {
    const std::string file = file_at(arguments.object("source").text("path"));
    std::vector<BreakpointRequest> requests;
    for (const Arguments& breakpoint : arguments.objects("breakpoints"))
        requests.push_back({.line = breakpoint.number("line") + 1 - first_line_, .terms = terms_of(breakpoint)});
    Json breakpoints = Json::array();
    for (const BreakpointAnswer& answer : game().set_breakpoints(file, requests)) {
        breakpoints.push_back(describe_answer(answer));
        breakpoints.back()["line"] = answer.line - 1 + first_line_;
    }
    return {{"breakpoints", std::move(breakpoints)}};
}

Json DapSession::set_exception_breakpoints(const Arguments& arguments) {
    const std::vector<std::string> filters = arguments.texts("filters");
    for (const std::string& filter : filters) {
        if (!is_one_of(filter, {limits_filter, long_frames_filter}))
            throw InputError({.message = fmt::format("there is no filter `{}`", filter)});
    }
    game().stop_at({.broken_limits = std::ranges::count(filters, limits_filter) > 0,
                    .long_frames = std::ranges::count(filters, long_frames_filter) > 0});
    return Json::object();
}

// A variable's id is its whole name, which lasts from one launch to the next.
Json DapSession::describe_data_breakpoint(const Arguments& arguments) {
    const std::string name = arguments.text("name");
    const std::string routine = routine_of_frame(arguments);
    const bool is_member = arguments.number("variablesReference", 0) != 0;
    std::string expression = is_member ? member_of(arguments).expression : name;
    try {
        const Scope::Value value = game().scope_of(is_member ? "" : routine).value(expression);
        if (!value.probe.can_be_written()) throw InputError({.message = fmt::format("nothing writes `{}`", name)});
        if (!value.routine.empty() && expression.find('.') == std::string::npos)
            expression = value.routine + "." + expression;
        return {{"dataId", expression},
                {"description", expression},
                {"accessTypes", Json::array({"write"})},
                {"canPersist", true}};
    } catch (const InputError& error) {
        return {{"dataId", nullptr}, {"description", in_one_line(error.diagnostic())}};
    }
}

Json DapSession::set_data_breakpoints(const Arguments& arguments) {
    std::vector<BreakpointRequest> requests;
    for (const Arguments& breakpoint : arguments.objects("breakpoints")) {
        if (breakpoint.text("accessType", "write") != "write")
            throw InputError({.message = "only writes can be watched"});
        requests.push_back({.variable = breakpoint.text("dataId"),
                            .terms = {breakpoint.text("condition", ""), breakpoint.text("hitCondition", "")}});
    }
    Json breakpoints = Json::array();
    for (const BreakpointAnswer& answer : game().set_watches(requests)) breakpoints.push_back(describe_answer(answer));
    return {{"breakpoints", std::move(breakpoints)}};
}

}  // namespace woodgrain::tools
