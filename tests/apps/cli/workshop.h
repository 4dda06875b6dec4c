// A scratch folder in which a test uses the woodgrain executable as an author would.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace woodgrain::cli {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

// Counts `steps` while the joystick is pushed right.
inline constexpr std::string_view walk_game = R"( dim steps = a
 player0:
 %11111111
 %10000001
end
 player0x = 40 : player0y = 40
main
 if joy0right then player0x = player0x + 1 : steps = steps + 1
 COLUP0 = $1E
 drawscreen
 goto main
)";

class Workshop : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    // The arguments are as typed to a shell, in the scratch folder and with no display.
    Outcome woodgrain(const std::string& arguments) const;
    // A shell script, in which $woodgrain is the executable.
    Outcome shell(const std::string& script) const;
    // Its standard output; fails the test unless it succeeds.
    std::string succeed(const std::string& arguments) const;
    // Its standard error; fails the test unless it exits with this status.
    std::string fail_with(int status, const std::string& arguments) const;

    std::filesystem::path path_of(const std::string& name) const { return folder_ / name; }
    void save(const std::string& name, std::string_view content) const;
    void edit(const std::string& name, std::string_view old_text, std::string_view new_text) const;
    std::string load(const std::string& name) const;
    // All of them, sorted, relative to the folder.
    std::vector<std::string> files() const;

private:
    std::filesystem::path root_;
    std::filesystem::path folder_;
};

}  // namespace woodgrain::cli
