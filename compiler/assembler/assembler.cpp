// Repeats passes until the symbols settle. `ifconst` and the choice of zero page can see what an earlier pass left, so
// the bytes depend on the whole run of passes, and we ask for another exactly when DASM would.
#include "compiler/assembler/assembler.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/assembler/pass.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

// The definitions on the command line, as source.
std::string predefinitions(const Options& options) {
    std::string text;
    const auto add = [&text](std::string_view definition, std::string_view directive) {
        const std::size_t equals = definition.find('=');
        text += fmt::format("{} {} {}\n", trim(definition.substr(0, equals)), directive,
                            equals == std::string_view::npos ? "0" : definition.substr(equals + 1));
    };
    for (const std::string& definition : options.definitions) add(definition, "set");
    for (const std::string& formula : options.formulas) add(formula, "eqm");
    return text;
}

class Assembly {
public:
    Assembly(const SourceFile& source, const Options& options)
        : source_(source), command_line_("command line", predefinitions(options)), work_(options) {}

    Result run() {
        std::optional<Problem> fatal;
        try {
            run_passes();
        } catch (const LimitExceeded& error) {
            fatal = describe_limit(error.what());
            work_.echoes.clear();  // a runaway loop's would bury the error
            work_.listing.start_pass();
        } catch (const InputError& error) {
            fatal = Problem{error.diagnostic(), work_.cursor.main_line};
        }
        Result result{.symbols = work_.symbols.defined_symbols(),
                      .problems = fatal ? std::vector{*fatal} : work_.log.errors(),
                      .warnings = work_.log.warnings(),
                      .extents = std::move(work_.extents),
                      .instructions = std::move(work_.instructions),
                      .echoes = std::move(work_.echoes),
                      .listing = work_.listing.format(),
                      .passes = passes_};
        result.succeeded = result.problems.empty();
        if (result.succeeded) result.output = work_.image.take_bytes();
        return result;
    }

private:
    void run_passes() {
        if (looks_binary(source_.text())) {
            throw InputError(Diagnostic::about_file(source_.name(), "this is not a text file"));
        }
        pass_.run(definitions_.emplace(command_line_, "", work_.splitter, work_.budget), 0);
        if (work_.log.has_errors()) return;
        SourceText& main = main_.emplace(source_, work_.options.source_bytes, work_.splitter, work_.budget);
        reserve_for(main.statements().size());
        do {
            work_.start_pass();
            pass_.run(main, ++passes_);
        } while (is_another_pass_useful() && passes_ < work_.options.limits.passes);
        if (work_.needs_another_pass) report_unsettled();
    }

    // Memory that is never touched costs nothing, while growing a vector touches it all twice.
    void reserve_for(std::size_t lines) {
        const std::size_t expected = std::min<std::size_t>(lines, 500'000) + 2000;
        work_.extents.reserve(expected);
        work_.symbols.reserve(expected / 2);
        pass_.reserve(2 * expected);
        if (work_.options.wants_listing) work_.listing.reserve(2 * expected);
    }

    bool is_another_pass_useful() const {
        if (pass_.has_new_macros()) return work_.needs_another_pass || work_.log.has(FaultKind::unknown_name);
        return work_.needs_another_pass && (passes_ == 1 || work_.symbols.has_changed());
    }

    void report_unsettled() {
        work_.missing.report(work_.log);
        if (work_.log.has_errors()) return;
        const Place& place = work_.unsettled_symbol;
        if (place.statement == nullptr) {
            throw InputError(Diagnostic::about_file(
                source_.name(), fmt::format("the labels have no settled addresses after {} passes", passes_)));
        }
        work_.log.add(
            FaultKind::certain, place,
            fmt::format("`{}` still changes its value after {} passes", place.statement->text(place.field), passes_),
            "it may decide the size of something that comes before it");
    }

    // The pass did not finish, so its other faults may be ones that the next would have cleared.
    Problem describe_limit(const std::string& message) const {
        const Cursor& cursor = work_.cursor;
        if (cursor.frames.empty()) return {Diagnostic::about_file(source_.name(), "this file has too many lines")};
        const bool blames_loop = work_.budget.is_spent() && !cursor.loops.empty();
        ProblemLog log;
        log.add(FaultKind::certain, blames_loop ? cursor.loops.front().opening : cursor.place(), message);
        return log.errors().front();
    }

    const SourceFile& source_;
    SourceFile command_line_;
    Workspace work_;
    Pass pass_{work_};
    std::optional<SourceText> definitions_;
    std::optional<SourceText> main_;
    int passes_ = 0;
};

}  // namespace

Result assemble(const SourceFile& source, const Options& options) { return Assembly(source, options).run(); }

}  // namespace woodgrain::assembler
