#include "apps/window/file_watch.h"

#include <algorithm>
#include <utility>

namespace woodgrain::cli {

void FileWatch::add(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        if (std::ranges::count(files_, path, &Watched::path) == 0) files_.push_back({path, stamp_of(path)});
    }
}

bool FileWatch::has_changed() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + std::chrono::milliseconds(100);
    bool is_changing = false;
    for (Watched& file : files_) {
        const FileStamp stamp = stamp_of(file.path);
        if (std::exchange(file.stamp, stamp) != stamp) is_changing = true;
    }
    return std::exchange(is_settling_, is_changing) && !is_changing;
}

}  // namespace woodgrain::cli
