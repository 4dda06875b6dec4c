#include "compiler/syntax/program_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/normal_path.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// The reader hides the disk, so `../game/lib.bas` is taken for `lib.bas` where their texts agree too.
bool may_be_one_file(const std::string& a, const std::string& b) {
    std::string shorter = to_lower(normal_path(a));
    std::string longer = to_lower(normal_path(b));
    if (shorter.size() > longer.size()) std::swap(shorter, longer);
    const bool comes_from_outside = longer.starts_with("../") || join_path("folder", longer) == longer;
    return shorter == longer || (comes_from_outside && longer.ends_with("/" + shorter));
}

std::string const_line(std::string_view definition) {
    const std::size_t sign = definition.find('=');
    const std::string_view name = trim(definition.substr(0, sign));
    const std::string_view value = sign == std::string_view::npos ? "1" : trim(definition.substr(sign + 1));
    const bool is_name = !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_word_character);
    // Anything that could end the statement would let the rest run as BASIC.
    const bool is_value = !value.empty() && value.find_first_of(":;\r\n") == std::string_view::npos &&
                          value.find("/*") == std::string_view::npos;
    if (is_name && is_value) return fmt::format(" const {} = {}\n", name, value);
    throw InputError({.message = fmt::format("`-D {}` is not a constant's name and value", definition),
                      .hint = "write it as in `-D lives=3`"});
}

}  // namespace

bool names_basic_file(std::string_view name) { return has_extension(name, ".bas") || has_extension(name, ".bb"); }

ProgramFiles::ProgramFiles(const SourceFile& program, FileReader read_file, std::vector<std::string> folders)
    : read_file_(std::move(read_file)), folders_(std::move(folders)), all_{&program} {}

void ProgramFiles::define(const std::vector<std::string>& definitions) {
    std::string text;
    for (const std::string& definition : definitions) text += const_line(definition);
    if (!text.empty()) definitions_ = &owned_.emplace_back("-D", decode_text(text));
}

const SourceFile* ProgramFiles::include(const Word& name) {
    std::vector<std::string> folders = folders_;
    folders.insert(folders.begin(), folder_of(name.span.file->name()));
    for (const std::string& folder : folders) {
        const std::string path = join_path(folder, name.text);
        if (std::ranges::find(all_, path, &SourceFile::name) != all_.end()) return nullptr;
        const std::optional<std::string> bytes = read_file_(path);
        if (!bytes) continue;
        std::string text = decode_text(*bytes);
        const auto is_same = [&](const SourceFile* file) {
            return file->text() == text && may_be_one_file(file->name(), path);
        };
        if (std::ranges::any_of(all_, is_same)) return nullptr;
        if (all_.size() >= most_files)
            throw InputError(name.span, fmt::format("a program can have at most {} files", most_files));
        return all_.emplace_back(&owned_.emplace_back(path, std::move(text)));
    }
    throw InputError(name.span, fmt::format("there is no file `{}`", name.text),
                     "it is sought beside this file, beside the program, then in the -I folders");
}

}  // namespace woodgrain::compiler
