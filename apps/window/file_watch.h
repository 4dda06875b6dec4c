// Notices when files are saved. Looking at their times a few times a second works on every system and every drive,
// and whether an editor rewrites a file or renames a new one over it.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "apps/cli/paths.h"

namespace woodgrain::cli {

class FileWatch {
public:
    // Adds to the files that are watched. They need not exist yet.
    void add(const std::vector<std::string>& paths);
    // True once for each change, when the files have stopped changing.
    bool has_changed();

private:
    struct Watched {
        std::string path;
        FileStamp stamp;
    };

    std::vector<Watched> files_;
    bool is_settling_ = false;
    std::chrono::steady_clock::time_point next_look_;
};

}  // namespace woodgrain::cli
