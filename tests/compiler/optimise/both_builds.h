// One program built with and without the optimiser, and run up to its first picture.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "compiler/driver/compiler.h"
#include "emu/console/console.h"

namespace woodgrain {

using Values = std::map<std::string, int>;

// Whether the test sets variables at `game`.
enum class Inputs { given, none };

class Build {
public:
    // `rest` follows the loop that draws, for subroutines and tables.
    Build(const std::string& start, const std::string& rest, Inputs inputs, bool optimises, bool favours_size = false) {
        // A program that has assembly may have start-up code of its own, so nothing is assumed at `game`.
        const std::string assembly = inputs == Inputs::given ? " asm\nhas_inputs = 1\nend\n" : "";
        compiler::Options options;
        options.optimises = optimises;
        options.favours_size = favours_size;
        options.verifies_ir = true;
        options.read_file = [&](const std::string& path) -> std::optional<std::string> {
            if (path != "game.bas") return std::nullopt;
            return start + "\nidle\n drawscreen\n goto idle\n" + rest + "\n" + assembly;
        };
        result_ = compiler::compile("game.bas", options);
        for (const Diagnostic& diagnostic : result_.diagnostics)
            EXPECT_NE(diagnostic.severity, Severity::error) << render(diagnostic);
    }

    struct Outcome {
        Values variables;  // a to z, and the score's bytes
        std::int64_t cycles = 0;
    };

    Outcome run(const Values& inputs = {}) const {
        emu::Console console(result_.rom, {.tv = emu::Tv::ntsc, .cartridge = result_.cartridge});
        console.run_until(address_of("game"), 0);
        console.poke(address_of("rand"), 1);
        for (const auto& [name, value] : inputs) console.poke(address_of(name), static_cast<std::uint8_t>(value));
        const emu::Cycles start = console.cycles();
        console.run_until(address_of(".idle"));
        Outcome outcome{.cycles = (console.cycles() - start).count};
        for (int i = 0; i < 26; ++i)
            outcome.variables[std::string(1, static_cast<char>('a' + i))] = peek(console, "a", i);
        outcome.variables["score"] =
            peek(console, "score", 0) << 16 | peek(console, "score", 1) << 8 | peek(console, "score", 2);
        return outcome;
    }

    // The instructions from `game` to `idle`.
    std::vector<std::string> code() const {
        std::vector<std::string> lines;
        const std::string& text = result_.assembly;
        const std::size_t end = text.find("\n.idle\n");
        for (std::size_t at = text.find("\ngame\n") + 1; at < end; at = text.find('\n', at) + 1) {
            const std::string line = text.substr(at, text.find('\n', at) - at);
            if (line.starts_with("    ") && line[4] != ';') lines.push_back(line.substr(4));
        }
        return lines;
    }

    int count(const std::string& start_of_instruction) const {
        const auto matches = [&](const std::string& line) { return line.starts_with(start_of_instruction); };
        return static_cast<int>(std::ranges::count_if(code(), matches));
    }

    int free_bytes() const { return result_.free_space.at(0).bytes; }
    const std::string& assembly() const { return result_.assembly; }

    emu::Address address_of(const std::string& name) const {
        const auto symbol = std::ranges::find(result_.symbols, name, &compiler::NamedValue::name);
        if (symbol == result_.symbols.end()) throw std::runtime_error("no symbol " + name);
        return static_cast<emu::Address>(symbol->value);
    }

private:
    int peek(const emu::Console& console, const std::string& name, int offset) const {
        return console.peek(static_cast<emu::Address>(address_of(name) + offset));
    }

    compiler::Result result_;
};

struct BothBuilds {
    explicit BothBuilds(const std::string& start, const std::string& rest = "", Inputs inputs = Inputs::given,
                        bool favours_size = false)
        : plain(start, rest, inputs, false), optimised(start, rest, inputs, true, favours_size) {}

    // Gives the variables, which must be the same in both.
    Values run(const Values& inputs = {}) const {
        Values variables = optimised.run(inputs).variables;
        EXPECT_EQ(variables, plain.run(inputs).variables) << testing::PrintToString(inputs);
        return variables;
    }

    // With each input at the values around which comparisons and carries change.
    void run_with_edge_values(const std::string& first, const std::string& second) const {
        for (const int one : {0, 1, 2, 3, 9, 10, 127, 128, 254, 255}) {
            for (const int other : {0, 1, 10, 128, 255}) run({{first, one}, {second, other}});
        }
    }

    int bytes_saved() const { return optimised.free_bytes() - plain.free_bytes(); }
    std::int64_t cycles_saved(const Values& inputs = {}) const {
        return plain.run(inputs).cycles - optimised.run(inputs).cycles;
    }

    Build plain;
    Build optimised;
};

}  // namespace woodgrain
