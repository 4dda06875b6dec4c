// Any bytes are assembled or refused with an error that can be shown; nothing crashes or hangs.
// The input is also the content of every file that it includes, and its length chooses the options.
#include <cstdlib>
#include <optional>
#include <string>

#include "compiler/assembler/assembler.h"
#include "compiler/assembler/summariser.h"
#include "support/disk.h"
#include "support/text.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace woodgrain;
    using namespace woodgrain::assembler;
    const std::string_view bytes = as_text({data, size});
    const auto read_file = [bytes](const std::string& path) -> std::optional<std::string> {
        if (path.ends_with(".h")) return std::nullopt;
        return std::string(bytes.substr(path.size() % 2 == 0 ? 0 : bytes.size() / 2));
    };
    // Low limits are reached by the same code as the real ones, and much sooner.
    const Options options{.format = static_cast<OutputFormat>(1 + size % 3),
                          .read_file = read_file,
                          .wants_listing = size % 2 == 0,
                          .source_bytes = bytes,
                          .strictness = static_cast<Strictness>(size / 6 % 3),
                          .limits = {.passes = 6, .output_size = 128 << 10, .steps = 200'000}};
    const SourceFile source("fuzz.asm", decode_text(bytes));
    const Result result = assemble(source, options);
    if (result.succeeded != result.problems.empty() || (!result.succeeded && !result.output.empty())) std::abort();
    for (const auto* problems : {&result.problems, &result.warnings}) {
        for (const Problem& problem : *problems) {
            if (problem.diagnostic.message.empty() || render(problem.diagnostic).size() > 10'000) std::abort();
        }
    }
    format_symbols(result.symbols, static_cast<SymbolOrder>(size % 3));

    Summariser summariser;
    for (int line = 1; line <= source.line_count(); ++line)
        summariser.add({std::string(source.line_text(line)), Span::of(source, source.line_text(line))});
    const Summary summary = summariser.finish();
    for (const Reference& reference : summary.references) {
        if (reference.span.line() != static_cast<int>(reference.line) + 1) std::abort();
    }
    for (const Access& access : summary.accesses) access.address.evaluate([](const std::string&) { return 1; });
    return 0;
}
