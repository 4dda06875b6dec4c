#include "compiler/driver/front_end.h"

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::string read_program(const std::string& path, const FileReader& read_file) {
    const auto bytes = read_file(path);
    if (!bytes) throw InputError(Diagnostic::about_file(path, "there is no such file"));
    return decode_text(*bytes);
}

std::vector<std::string> search_folders(const std::string& path, std::vector<std::string> folders) {
    folders.insert(folders.begin(), folder_of(path));
    return folders;
}

CheckedProgram parse_and_check(const SourceFile& source, AssemblyFiles& files, animation::Imports& imports,
                               Messages& messages) {
    ParsedProgram parsed = parse_program(source, stock_names(), messages);
    if (parsed.statements.empty() && !messages.has_errors())
        throw InputError(Diagnostic::about_file(source.name(), "this program has no statements"));
    imports = animation::declare_animations(parsed.statements, files.reader(), messages);
    return check_program(std::move(parsed), files, messages);
}

}  // namespace

FrontEnd::FrontEnd(const std::string& path, const std::vector<std::string>& include_folders,
                   const FileReader& read_file, Messages& messages)
    : source(path, read_program(path, read_file)),
      files(read_file, search_folders(path, include_folders)),
      checked(parse_and_check(source, files, imports, messages)),
      animator(checked, imports, read_file, messages) {}

}  // namespace woodgrain::compiler
