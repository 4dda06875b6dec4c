#pragma once

#include <gtest/gtest.h>

#include <string>

#include "compiler/driver/compiler.h"

namespace woodgrain {

inline compiler::Result compile_text(const std::string& text, compiler::Options options = {}) {
    options.verifies_ir = true;
    options.read_file = [&](const std::string& path) {
        return path == "game.bas" ? std::optional(text) : std::nullopt;
    };
    compiler::Result result = compiler::compile("game.bas", options);
    EXPECT_TRUE(result.succeeded);
    return result;
}

}  // namespace woodgrain
