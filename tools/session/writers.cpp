#include "tools/session/writers.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/regress/condition.h"

namespace woodgrain::tools {
namespace {

Diagnostic note_of_write(const std::string& name, const std::optional<Write>& write, const Game& game) {
    Diagnostic note = Diagnostic::about_file(game.path, fmt::format("no line has written {}", name));
    if (write && (write->line || write->frame > 0 || !game.is_basic())) {
        const std::string when = write->frame == 0 ? "before frame 1" : fmt::format("in frame {}", write->frame);
        const std::string change = write->before == write->after
                                       ? fmt::format("it stayed {}", write->after)
                                       : fmt::format("{} became {}", write->before, write->after);
        const std::optional<std::uint32_t> line = authors_line(*write, game);
        const std::string where = line ? "here" : "by " + writer_name(*write, game);
        note.message = fmt::format("{} was last written {}, {}: {}", name, where, when, change);
        if (line) note = game.error_at_line(*line, note.message, {});
    }
    note.severity = Severity::note;
    return note;
}

}  // namespace

std::vector<std::vector<Diagnostic>> name_last_writers(const Play& play,
                                                       const std::vector<TestOutcome::Failure>& failures) {
    std::vector<NamedProbe> variables;
    std::vector<std::size_t> failure_of;  // by variable
    FrameNumber last = 0;
    for (std::size_t failure = 0; failure < failures.size(); ++failure) {
        for (const NamedProbe& variable : failures[failure].variables) {
            if (variables.size() == Diagnostics::most_errors) break;
            variables.push_back(variable);
            failure_of.push_back(failure);
            last = std::max(last, failures[failure].frame);
        }
    }
    std::vector<std::vector<Diagnostic>> notes(failures.size());
    if (variables.empty()) return notes;

    std::vector<std::optional<Write>> writes(variables.size());
    emu::Console console = play.power_on();
    WriteWatcher watcher(play.game, console, variables, [&](const Write& write) {
        if (write.frame <= failures[failure_of[write.variable]].frame) writes[write.variable] = write;
    });
    console.observe(&watcher);
    while (console.frame_number() < last) play.run_frame(console);
    for (std::size_t variable = 0; variable < variables.size(); ++variable)
        notes[failure_of[variable]].push_back(note_of_write(variables[variable].name, writes[variable], play.game));
    return notes;
}

WriteLog::WriteLog(const std::vector<std::string>& lists, const Game& game, emu::Tv tv, FrameNumber first)
    : game_(game), first_(first) {
    for (const std::string& list : lists) {
        for (NamedProbe& variable : parse_values(list, ProbeResolver(game.symbols, tv), "--writes")) {
            if (!variable.probe.can_be_written()) {
                throw InputError(Diagnostic::about_file(
                    "--writes", fmt::format("`{}` is not a variable, so nothing writes it", variable.name)));
            }
            variables_.push_back(std::move(variable));
        }
    }
}

WriteWatcher WriteLog::watch(const emu::Console& console, std::function<void(const std::string&)> print) const {
    return {game_, console, variables_, [this, print = std::move(print)](const Write& write) {
                // The program's first lines run before frame 1, and belong with it.
                if (write.before == write.after || std::max<FrameNumber>(write.frame, 1) < first_) return;
                print(fmt::format("frame {}: {}: {} {} -> {}", write.frame, writer_name(write, game_),
                                  variables_[write.variable].name, write.before, write.after));
            }};
}

}  // namespace woodgrain::tools
