// The requests that look at the game, or set its variables. A frame's id is its place in the stack, from 1.
#include <fmt/core.h>

#include <algorithm>

#include "tools/dap/session.h"

namespace woodgrain::tools {

Json DapSession::list_threads(const Arguments& /*arguments*/) {
    return {{"threads", Json::array({Json{{"id", only_thread}, {"name", "Atari 2600"}}})}};
}

Json DapSession::list_stack(const Arguments& arguments) {
    const std::vector<StackFrame> stack = game().stack();
    const auto first = static_cast<std::size_t>(arguments.number("startFrame", 0));
    const auto levels = static_cast<std::size_t>(arguments.number("levels", 0));
    Json frames = Json::array();
    for (std::size_t i = first; i < stack.size() && (levels == 0 || i < first + levels); ++i) {
        const std::string& file = stack[i].file;
        // A path that the client gave is kept, so that it finds the file among those that it has open.
        const std::string path = join_path("folder", file) == file ? file : host_.real_path(file);
        const Json source{{"name", file.substr(file.find_last_of("/\\") + 1)}, {"path", path}};
        frames.push_back({{"id", i + 1},
                          {"name", stack[i].name},
                          {"source", source},
                          {"line", stack[i].line - 1 + first_line_},
                          {"column", first_column_}});
    }
    return {{"stackFrames", std::move(frames)}, {"totalFrames", stack.size()}};
}

// The innermost, unless the request names another.
std::string DapSession::routine_of_frame(const Arguments& arguments) const {
    const std::vector<StackFrame> stack = game().stack();
    const auto id = static_cast<std::size_t>(arguments.number("frameId", 0));
    if (id > stack.size()) throw InputError({.message = fmt::format("there is no stack frame {}", id)});
    return stack.empty() ? "" : stack[std::max<std::size_t>(id, 1) - 1].routine;
}

int DapSession::reference_to(const Container& container) {
    auto found = std::ranges::find(containers_, container);
    if (found == containers_.end()) found = containers_.insert(found, container);
    return static_cast<int>(found - containers_.begin()) + 1;
}

int DapSession::reference_to_parts(const Reading& reading) {
    if (reading.parts.empty()) return 0;
    const std::string owner = reading.expression.substr(0, reading.expression.find('.'));
    const bool is_local = std::ranges::count(game().stack(), owner, &StackFrame::routine) > 0;
    return reference_to({.routine = is_local ? owner : "", .expression = reading.expression});
}

Json DapSession::list_scopes(const Arguments& arguments) {
    const std::string routine = routine_of_frame(arguments);
    Json scopes = Json::array();
    const auto add = [&](const char* name, const Container& container) {
        scopes.push_back({{"name", name}, {"variablesReference", reference_to(container)}, {"expensive", false}});
    };
    if (!routine.empty()) add("Locals", {&Inspector::locals, routine});
    add("Variables", {&Inspector::globals});
    add("Timing", {&Inspector::timing});
    add("TIA", {&Inspector::tia});
    add("CPU", {&Inspector::cpu});
    return {{"scopes", std::move(scopes)}};
}

std::vector<Reading> DapSession::contents_of(const Arguments& arguments) const {
    const auto reference = static_cast<std::size_t>(arguments.number("variablesReference"));
    if (reference == 0 || reference > containers_.size())
        throw InputError({.message = fmt::format("there is no variablesReference {} at this stop", reference)});
    const Container& container = containers_[reference - 1];
    const Inspector inspector(game(), container.routine);
    return container.scope != nullptr ? (inspector.*container.scope)() : inspector.evaluate(container.expression).parts;
}

Reading DapSession::member_of(const Arguments& arguments) const {
    const std::vector<Reading> readings = contents_of(arguments);
    const std::string name = arguments.text("name");
    const auto found = std::ranges::find(readings, name, &Reading::name);
    if (found == readings.end()) throw InputError({.message = fmt::format("there is no `{}` there", name)});
    return *found;
}

Json DapSession::list_variables(const Arguments& arguments) {
    Json variables = Json::array();
    for (const Reading& reading : contents_of(arguments)) {
        Json variable{
            {"name", reading.name}, {"value", reading.value}, {"variablesReference", reference_to_parts(reading)}};
        if (!reading.type.empty()) variable["type"] = reading.type;
        if (!reading.expression.empty()) variable["evaluateName"] = reading.expression;
        variables.push_back(std::move(variable));
    }
    return {{"variables", std::move(variables)}};
}

Json DapSession::evaluate(const Arguments& arguments) {
    const Reading reading = Inspector(game(), routine_of_frame(arguments)).evaluate(arguments.text("expression"));
    return {{"result", reading.value}, {"type", reading.type}, {"variablesReference", reference_to_parts(reading)}};
}

Json DapSession::set_variable(const Arguments& arguments) {
    const Reading member = member_of(arguments);
    if (member.expression.empty()) throw InputError({.message = fmt::format("`{}` can't be set", member.name)});
    return assign("", member.expression, arguments.text("value"));
}

Json DapSession::set_expression(const Arguments& arguments) {
    return assign(routine_of_frame(arguments), arguments.text("expression"), arguments.text("value"));
}

Json DapSession::assign(const std::string& routine, const std::string& variable, const std::string& number) {
    if (game().is_moving() || game().stack().empty())
        throw InputError({.message = "a variable can be set only while the game is stopped at a line"});
    const Inspector inspector(game(), routine);
    game().set(inspector.assignment(variable, number));
    // Other names may share its bytes.
    if (takes_invalidation_) add_event("invalidated", {{"areas", Json::array({"variables"})}});
    const Reading reading = inspector.evaluate(variable);
    return {{"value", reading.value}, {"type", reading.type}};
}

}  // namespace woodgrain::tools
