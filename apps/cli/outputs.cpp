#include "apps/cli/outputs.h"

#include <fmt/core.h>

#include <algorithm>

#include "apps/cli/command_line.h"
#include "apps/cli/interrupts.h"
#include "apps/cli/paths.h"
#include "apps/cli/platform.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::cli {
namespace {

std::string identity_of(const std::string& path) { return is_device(path) ? path : real_path(link_target(path)); }

// A program may spell a file's name in another case than the disk does.
bool is_same_file(const std::string& output, const std::string& input) {
    return path_exists(input) ? real_path(output) == real_path(input)
                              : equals_ignoring_case(real_path(output), real_path(input));
}

// The usual cause is an option whose value was left out, as in `test --junit walk.wgtest`.
bool is_misnamed(const std::string& path, OutputKind kind) {
    const std::string target = link_target(path);
    return kind != OutputKind::source &&
           (has_extension(target, ".bas") || has_extension(target, ".bb") || has_extension(target, ".wgtest"));
}

void check_can_write(const std::string& path) {
    const auto refuse = [&](const std::string& why) {
        throw InputError(Diagnostic::about_file(path, "cannot write this file: " + why));
    };
    if (is_folder(path)) refuse("it is a folder");
    std::string folder = folder_of(link_target(path));
    if (folder.empty()) folder = ".";
    if (!is_folder(folder)) refuse("there is no folder " + folder);
    if (!may_write_in(folder)) refuse("its folder is read-only");
}

[[noreturn]] void refuse_input(const std::string& path) {
    throw InputError({.message = "an output would overwrite this file, which is one of the inputs",
                      .hint = "give the output another name",
                      .file = path});
}

}  // namespace

void Outputs::add(const std::string& path, OutputKind kind) {
    if (path.empty()) return;
    check(path, kind);
    if (!kinds_.emplace(identity_of(path), kind).second && !is_device(path)) {
        throw UsageError(fmt::format("{} is named twice, and would be overwritten", path));
    }
    paths_.push_back(path);
}

void Outputs::protect(const std::vector<std::string>& inputs) {
    inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
    std::erase(inputs_, "");
    for (const std::string& path : paths_) {
        if (is_input(path)) refuse_input(path);
    }
}

bool Outputs::may_write(const std::string& path, OutputKind kind) const {
    return !is_input(path) && (force_ || is_free_for(path, kind));
}

void Outputs::write(std::span<const OutputFile> files) const {
    for (const OutputFile& file : files) check(file.path, kinds_.at(identity_of(file.path)));
    std::vector<OutputFile> on_disk;
    for (const OutputFile& file : files) {
        // A pipe can wait for ever, so Ctrl+C must still work then.
        if (is_device(file.path)) {
            write_file(file.path, file.content);
        } else {
            on_disk.push_back(file);
        }
    }
    const HeldInterrupts until_renamed(HeldInterrupts::Afterwards::deliver);
    write_files(on_disk);
}

void Outputs::write(const std::map<std::string, std::string>& contents) const {
    std::vector<OutputFile> files;
    files.reserve(contents.size());
    for (const auto& [path, content] : contents) files.push_back({path, content});
    write(files);
}

bool Outputs::is_input(const std::string& path) const {
    return path_exists(path) && !is_device(path) &&
           std::ranges::any_of(inputs_, [&](const std::string& input) { return is_same_file(path, input); });
}

void Outputs::check(const std::string& path, OutputKind kind) const {
    if (is_device(path)) return;
    check_can_write(path);
    if (is_input(path)) refuse_input(path);
    if (!force_ && !is_free_for(path, kind)) {
        const std::string target = link_target(path);
        const bool may_force = !is_misnamed(path, kind);
        throw InputError({.message = fmt::format("{} exists already, and may be your own work, so it is kept",
                                                 target == path ? "this file" : target + ", which this links to,"),
                          .hint = fmt::format("give the output another name{}", may_force ? ", or add --force" : ""),
                          .file = path});
    }
    if (is_misnamed(path, kind)) {
        throw UsageError(fmt::format("{} is given as an output, but that is a name for a program or a test", path));
    }
}

std::string unused_name(const std::string& path) {
    const std::string stem = replace_extension(path, "");
    for (int number = 1;; ++number) {
        std::string name = fmt::format("{}-{}{}", stem, number, path.substr(stem.size()));
        if (!path_exists(name) && link_target(name) == name) return name;
    }
}

}  // namespace woodgrain::cli
