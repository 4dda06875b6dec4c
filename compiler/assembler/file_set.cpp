#include "compiler/assembler/file_set.h"

#include <algorithm>

#include "compiler/assembler/kernel_files.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

constexpr std::size_t steps_per_request = 50;
constexpr std::size_t steps_per_disk_search = 2000;

std::optional<std::string_view> built_in_header(const std::string& lower_case_name) {
    if (lower_case_name != "vcs.h" && lower_case_name != "macro.h") return std::nullopt;
    return find_embedded(kernel_files(), "common/" + lower_case_name);
}

}  // namespace

void FileSet::add_folder(std::string_view folder) {
    budget_.spend(added_folders_.size() + folder.size());
    if (std::ranges::find(added_folders_, folder) == added_folders_.end()) added_folders_.emplace_back(folder);
}

SourceText* FileSet::find_source(std::string_view name, const SourceFile& includer) {
    File* file = find(name, folder_of(includer.name()));
    if (file == nullptr) return nullptr;
    if (file->text) return &*file->text;
    if (!file->decoded) file->decoded.emplace(file->path, decode_text(file->bytes));
    if (looks_binary(file->decoded->text())) {
        throw InputError(Diagnostic::about_file(file->path, "it is not text; `incbin` includes bytes"));
    }
    return &file->text.emplace(*file->decoded, file->bytes, splitter_, budget_);
}

const std::string* FileSet::find_binary(std::string_view name, const SourceFile& includer) {
    const File* file = find(name, folder_of(includer.name()));
    return file != nullptr ? &file->bytes : nullptr;
}

FileSet::File* FileSet::find(std::string_view name, const std::string& own_folder) {
    budget_.spend(steps_per_request + name.size());
    File*& file = by_request_[{own_folder, std::string(name)}];
    if (file == nullptr) file = search(name, own_folder);
    return file;
}

FileSet::File* FileSet::search(std::string_view name, const std::string& own_folder) {
    // DASM looks in the first two kinds of folder only, so they come first and its choice of file is ours.
    std::vector<std::string> folders = options_.include_folders;
    folders.insert(folders.end(), added_folders_.begin(), added_folders_.end());
    folders.push_back(own_folder);
    for (const std::string& added : added_folders_) folders.push_back(join_path(own_folder, added));
    for (const std::string& folder : folders) {
        if (File* file = read(join_path(folder, name))) return file;
    }
    const std::string lower_case_name = to_lower(name);
    const auto header = built_in_header(lower_case_name);
    return header ? keep(lower_case_name, std::string(*header)) : nullptr;
}

FileSet::File* FileSet::read(const std::string& path) {
    budget_.spend(steps_per_disk_search + path.size());
    if (!options_.read_file) return nullptr;
    std::optional<std::string> bytes = options_.read_file(path);
    return bytes ? keep(path, std::move(*bytes)) : nullptr;
}

FileSet::File* FileSet::keep(const std::string& path, std::string bytes) {
    budget_.spend_memory(bytes.size());
    const auto [entry, is_new] = by_path_.try_emplace(path);
    if (is_new) {
        entry->second.path = path;
        entry->second.bytes = std::move(bytes);
    }
    return &entry->second;
}

}  // namespace woodgrain::assembler
