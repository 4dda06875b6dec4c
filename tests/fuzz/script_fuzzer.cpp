// Any bytes, read as an input script, a test, a symbol file or a snapshot, are refused or used; nothing crashes.
#include <algorithm>
#include <vector>

#include "support/disk.h"
#include "support/text.h"
#include "tests/tools/counter_rom.h"
#include "tools/input/script_text.h"
#include "tools/regress/junit.h"
#include "tools/regress/test_runner.h"

namespace woodgrain::tools {
namespace {

constexpr FrameNumber frames_to_judge = 2;

void try_test(const SourceFile& file, std::string_view bytes, Diagnostics& diagnostics) {
    TestFile test = parse_test(file, diagnostics);
    if (diagnostics.has_errors()) return;
    GameSymbols symbols = counter_symbols();
    symbols.merge(parse_symbol_file(bytes));
    test.frames = std::min(test.frames.value_or(frames_to_judge), frames_to_judge);
    for (TestFile::Wait& wait : test.waits) {
        for (FrameNumber* frames : {&wait.within, &wait.last_named_above, &wait.last_named_below})
            *frames = std::min(*frames, frames_to_judge);
    }
    emu::Console console(counter_rom(), {.tv = test.tv.value_or(emu::Tv::ntsc)});
    const emu::SavedState power_on = console.save();
    const ProbeResolver resolver(symbols, console.tv());
    Schedule schedule;
    try {
        schedule = Schedule(test, resolver, console);
    } catch (const InputError& error) {
        return diagnostics.add(error.diagnostic());
    }
    const InputScript script = script_of(test, resolver, diagnostics, schedule);
    console.restore(power_on);
    const auto read_snapshot = [&](const std::string& /*path*/) { return std::string(bytes); };
    for (const TestOutcome::Failure& failure :
         run_test({test, script, symbols, read_snapshot, Snapshots::compare, schedule}, console).failures) {
        diagnostics.add(failure.diagnostic);
    }
}

void try_script(std::string_view bytes) {
    const SourceFile file("fuzz.wgtest", decode_text(bytes));
    Diagnostics script_diagnostics;
    parse_input_script(file, script_diagnostics);
    parse_symbol_file(bytes);
    Diagnostics test_diagnostics;
    try_test(file, bytes, test_diagnostics);

    std::vector<TestRecord> records = {{std::string(bytes), TestRecord::Verdict::failed}};
    for (const Diagnostic& diagnostic : script_diagnostics.all()) records[0].details += render(diagnostic);
    for (const Diagnostic& diagnostic : test_diagnostics.all()) records[0].details += render(diagnostic);
    junit_report(records);
}

}  // namespace
}  // namespace woodgrain::tools

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    woodgrain::tools::try_script(woodgrain::as_text({data, size}));
    return 0;
}
