// Answers "who wrote that?" by playing a game again under a WriteWatcher.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/regress/test_runner.h"
#include "tools/session/play.h"
#include "tools/session/write_watcher.h"

namespace woodgrain::tools {

// For each failure, notes at the lines that had last written its variables. Only the first few variables get one.
std::vector<std::vector<Diagnostic>> name_last_writers(const Play& play,
                                                       const std::vector<TestOutcome::Failure>& failures);

// Gives a line of text for each write that changes one of some variables, from frame `first` on.
class WriteLog {
public:
    // Each of `lists` is such as "lives,hp[2]". Throws InputError.
    WriteLog(const std::vector<std::string>& lists, const Game& game, emu::Tv tv, FrameNumber first);

    // The observer must not outlive this, the game or the console.
    WriteWatcher watch(const emu::Console& console, std::function<void(const std::string&)> print) const;

private:
    const Game& game_;
    FrameNumber first_;
    std::vector<NamedProbe> variables_;
};

}  // namespace woodgrain::tools
