#include "tests/apps/cli/workshop.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "support/disk.h"

namespace woodgrain::cli {

namespace fs = std::filesystem;

void Workshop::SetUp() {
    root_ = fs::temp_directory_path() / fmt::format("woodgrain-test-{:08x}", std::random_device()());
    folder_ = root_ / "work";
    fs::create_directories(folder_);
}

void Workshop::TearDown() { fs::remove_all(root_); }

Outcome Workshop::woodgrain(const std::string& arguments) const {
    return shell("SDL_VIDEODRIVER=x11 \"$woodgrain\" " + arguments);
}

Outcome Workshop::shell(const std::string& script) const {
    const std::string command =
        fmt::format("cd '{}' && unset DISPLAY WAYLAND_DISPLAY bB && woodgrain='{}' && exec >../out 2>../err\n{}",
                    folder_.string(), WOODGRAIN_EXECUTABLE, script);
    const int result = std::system(command.c_str());
    return {WIFEXITED(result) ? WEXITSTATUS(result) : -1, read_file(root_ / "out"), read_file(root_ / "err")};
}

std::string Workshop::succeed(const std::string& arguments) const {
    const Outcome outcome = woodgrain(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
    return outcome.out;
}

std::string Workshop::fail_with(int status, const std::string& arguments) const {
    const Outcome outcome = woodgrain(arguments);
    EXPECT_EQ(outcome.status, status) << arguments << '\n' << outcome.err;
    return outcome.err;
}

void Workshop::save(const std::string& name, std::string_view content) const {
    fs::create_directories((folder_ / name).parent_path());
    write_file(folder_ / name, content);
}

void Workshop::edit(const std::string& name, std::string_view old_text, std::string_view new_text) const {
    std::string text = load(name);
    save(name, text.replace(text.find(old_text), old_text.size(), new_text));
}

std::string Workshop::load(const std::string& name) const { return read_file(folder_ / name); }

std::vector<std::string> Workshop::files() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_)) {
        if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder_));
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace woodgrain::cli
