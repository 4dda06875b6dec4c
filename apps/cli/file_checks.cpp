#include "apps/cli/file_checks.h"

#include <fmt/core.h>

#include <set>

#include "apps/cli/command_line.h"
#include "apps/cli/paths.h"
#include "apps/cli/platform.h"
#include "support/diagnostics.h"
#include "support/disk.h"
#include "support/file_reader.h"
#include "support/text.h"

namespace woodgrain::cli {
namespace {

// "hop" may mean hop.bas or hop/hop.bas.
std::string likely_input(const std::string& path) {
    const std::string name = file_name_of(path);
    for (const std::string& guess : {path + ".bas", join_path(path, file_name_of(real_path(path)) + ".bas")}) {
        if (path_exists(guess)) return guess;
    }
    const std::vector<std::string> files = file_names_in(folder_of(path));
    const std::string nearest = nearest_word(name, std::vector<std::string_view>(files.begin(), files.end()));
    return nearest.empty() ? "" : join_path(folder_of(path), nearest);
}

// A program may spell a file's name in another case than the disk does.
bool is_same_file(const std::string& output, const std::string& input) {
    return path_exists(input) ? real_path(output) == real_path(input)
                              : equals_ignoring_case(real_path(output), real_path(input));
}

}  // namespace

void check_input(const std::string& path) {
    if (path.empty()) throw UsageError("the file's name is empty");
    if (!is_folder(path) && (path_exists(path) || read_file_in_any_case(path))) return;
    throw InputError({.message = is_folder(path) ? "this is a folder, not a file" : "there is no such file",
                      .hint = did_you_mean(likely_input(path)),
                      .file = path});
}

void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
    std::set<std::string> taken;
    for (const std::string& path : inputs) {
        if (!path.empty()) taken.insert(real_path(path));
    }
    for (const std::string& path : outputs) {
        if (path.empty() || is_device(path)) continue;
        if (!taken.insert(real_path(path)).second) {
            throw UsageError(fmt::format("{} is named twice, and would be overwritten", path));
        }
        // The usual cause is an option whose value was left out, as in `test --junit walk.wgtest`.
        if (has_extension(path, ".bas") || has_extension(path, ".bb") || has_extension(path, ".wgtest")) {
            throw UsageError(fmt::format("{} is given as an output, but that is a name for a program or a test", path));
        }
        check_can_write(path);
    }
}

void check_can_write(const std::string& path) {
    const auto refuse = [&](const std::string& why) {
        throw InputError(Diagnostic::about_file(path, "cannot write this file: " + why));
    };
    if (is_folder(path)) refuse("it is a folder");
    if (is_device(path)) return;
    const std::string folder = folder_of(path).empty() ? "." : folder_of(path);
    if (!is_folder(folder)) refuse("there is no folder " + folder);
    if (!may_write_in(folder)) refuse("its folder is read-only");
}

void protect_inputs(const std::vector<std::string>& outputs, const std::vector<std::string>& files_read) {
    for (const std::string& output : outputs) {
        if (!path_exists(output) || is_device(output)) continue;
        for (const std::string& input : files_read) {
            if (!is_same_file(output, input)) continue;
            throw InputError({.message = "an output would overwrite this file, which is one of the inputs",
                              .hint = "give the output another name",
                              .file = output});
        }
    }
}

}  // namespace woodgrain::cli
