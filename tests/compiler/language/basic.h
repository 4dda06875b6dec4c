// Shorthand for tests of the language.
#pragma once

#include <gmock/gmock.h>

#include "tests/kernels/running_program.h"

namespace woodgrain {

// Runs `start` once, then draws for ever. `rest` stands after that loop.
inline RunningProgram run_basic(const std::string& start, const std::string& rest = "",
                                const SiblingFiles& files = {}) {
    RunningProgram program(start + "\nidle\n drawscreen\n goto idle\n" + rest + "\n", files);
    program.run_frames(2);
    return program;
}

// The values of one-letter variables.
inline std::vector<int> values_of(const RunningProgram& program, std::string_view letters) {
    std::vector<int> values;
    for (const char letter : letters) values.push_back(program.get(std::string(1, letter)));
    return values;
}

// Each as "line:column: message hint", with a warning's name first.
inline std::vector<std::string> messages_of(const std::string& text, const SiblingFiles& files = {}) {
    std::vector<std::string> messages;
    for (const Diagnostic& found : compile_text(text, files).diagnostics) {
        messages.push_back(found.warning_name + (found.warning_name.empty() ? "" : " ") + std::to_string(found.line) +
                           ":" + std::to_string(found.column) + ": " + found.message +
                           (found.hint.empty() ? "" : " " + found.hint));
    }
    return messages;
}

struct Mistake {
    std::string source;  // a main loop is added after it
    std::string place;   // how messages_of() starts
    std::string words;
};

// Each program gets that one message, and no other.
inline void expect_only(const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        EXPECT_THAT(
            messages_of(mistake.source + "\nmain\n drawscreen\n goto main\n"),
            testing::ElementsAre(testing::AllOf(testing::StartsWith(mistake.place), testing::HasSubstr(mistake.words))))
            << mistake.source.substr(0, 200);
    }
}

}  // namespace woodgrain
