// Any bytes are compiled or refused with an error that can be shown; nothing crashes or hangs.
// The input's second half is the content of any file named inc.*, and its length chooses the options.
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "compiler/driver/compiler.h"
#include "support/disk.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace woodgrain;
    const std::string_view bytes = as_text({data, size});
    compiler::Options options;
    options.read_file = [bytes](const std::string& path) -> std::optional<std::string> {
        if (path == "fuzz.bas") return std::string(bytes);
        if (path.starts_with("inc.")) return std::string(bytes.substr(bytes.size() / 2));
        return std::nullopt;
    };
    options.optimises = size % 4 != 0;
    options.verifies_ir = true;
    if (size % 3 == 0) options.definitions = {"debug", "level=3"};
    options.wants_listing = size % 7 == 0;
    options.wants_report = size % 5 == 0;
    const compiler::Result result = compiler::compile("fuzz.bas", options);
    const bool has_error = std::ranges::count(result.diagnostics, Severity::error, &Diagnostic::severity) != 0;
    if (result.succeeded == has_error || result.succeeded == result.rom.empty()) std::abort();
    for (const Diagnostic& diagnostic : result.diagnostics) {
        if (diagnostic.message.empty() || render(diagnostic).size() > 20'000) std::abort();
    }
    return 0;
}
