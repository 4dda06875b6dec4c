#include "compiler/driver/compiler.h"

#include <algorithm>

#include "compiler/driver/back_end.h"
#include "compiler/driver/language.h"
#include "compiler/optimise/optimise.h"

namespace woodgrain::compiler {

Result compile(const std::string& path, const Options& options) {
    Result result;
    Options watched = options;
    watched.read_file = [&](const std::string& wanted) {
        auto bytes = options.read_file ? options.read_file(wanted) : std::nullopt;
        const bool is_new =
            std::find(result.files_read.begin(), result.files_read.end(), wanted) == result.files_read.end();
        if (bytes && is_new) result.files_read.push_back(wanted);
        return bytes;
    };
    Messages messages;
    messages.attempt([&] { run_back_end(*analyse_file(path, watched, messages), options, result); });
    result.diagnostics = messages.sorted();
    return result;
}

std::vector<std::string> warning_names() { return {warning_name_list.begin(), warning_name_list.end()}; }

std::vector<std::string> pass_names() { return list_passes(); }

std::vector<std::string> idiom_names() { return list_idioms(); }

}  // namespace woodgrain::compiler
