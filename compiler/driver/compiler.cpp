#include "compiler/driver/compiler.h"

#include <algorithm>

#include "compiler/driver/choose_size.h"
#include "compiler/driver/language.h"
#include "compiler/optimise/optimise.h"

namespace woodgrain::compiler {

Result compile(const std::string& path, const Options& options) {
    std::vector<std::string> files_read;
    Options watched = options;
    watched.read_file = [&](const std::string& wanted) {
        auto bytes = options.read_file ? options.read_file(wanted) : std::nullopt;
        if (bytes && std::ranges::count(files_read, wanted) == 0) files_read.push_back(wanted);
        return bytes;
    };
    Result result = build_at_best_size(path, watched);
    result.files_read = std::move(files_read);
    return result;
}

std::vector<std::string> warning_names() { return {warning_name_list.begin(), warning_name_list.end()}; }

std::vector<std::string> pass_names() { return list_passes(); }

std::vector<std::string> idiom_names() { return list_idioms(); }

}  // namespace woodgrain::compiler
