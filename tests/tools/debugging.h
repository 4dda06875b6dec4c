// A game under the debugger, built from files in memory.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "tools/debug/inspector.h"

namespace woodgrain::tools {

using FilesInMemory = std::map<std::string, std::string>;

inline compiler::Options options_for(FilesInMemory files) {
    return {.read_file = [files = std::move(files)](const std::string& path) {
        return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    }};
}

class Debugging : public testing::Test {
protected:
    using Lines = std::vector<int>;

    void load(const std::string& program) { load({{"g.bas", program}}, "g.bas"); }
    void load(const FilesInMemory& files, const std::string& path, bool as_shipped = false) {
        Diagnostics diagnostics;
        std::optional<DebugBuild> build = build_for_debugging({path, options_for(files), as_shipped}, diagnostics);
        if (!build) throw std::runtime_error(render(diagnostics.all().back()));
        notice = build->notice;
        debugger = std::make_unique<Debugger>(std::move(*build));
    }

    // Gives the stack's lines, innermost first.
    Lines go(Motion motion, const emu::Controls& held = {}) {
        debugger->start(motion);
        for (int frame = 0; frame < 2000; ++frame) {
            if (const std::optional<Stop> found = debugger->advance(held)) {
                stop = *found;
                Lines lines;
                for (const StackFrame& call : debugger->stack()) lines.push_back(call.line);
                return lines;
            }
        }
        throw std::runtime_error("it did not stop");
    }
    // The innermost line after each.
    Lines repeat(Motion motion, int times) {
        Lines lines(times);
        for (int& line : lines) line = go(motion).at(0);
        return lines;
    }
    Lines run_to(int line, const BreakpointTerms& terms = {}) {
        debugger->set_breakpoints("g.bas", {{.line = line, .terms = terms}});
        Lines lines = go(Motion::run);
        debugger->set_breakpoints("g.bas", {});
        return lines;
    }

    Inspector inspector() const { return {*debugger, debugger->stack().at(0).routine}; }
    // Without its other radixes.
    std::string value(const std::string& expression) const {
        const std::string text = inspector().evaluate(expression).value;
        return text.substr(0, text.find(" ("));
    }
    void set(const std::string& variable, const std::string& number) {
        debugger->set(inspector().assignment(variable, number));
    }

    std::unique_ptr<Debugger> debugger;
    std::string notice;
    Stop stop;
};

}  // namespace woodgrain::tools
