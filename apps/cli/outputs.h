// The one way in which a command writes files, so that none replaces a file that a person made.
//
// A command names its outputs before it starts work, which is when most slips are refused. They are written together
// at the end, and only on success.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "apps/cli/output_kinds.h"
#include "support/disk.h"

namespace woodgrain::cli {

class Outputs {
public:
    // `force` allows any file to be replaced, except those that the command reads.
    explicit Outputs(bool force = false) : force_(force) {}

    // An empty path is passed over. Throws InputError if the file must be kept or could not be written, and UsageError
    // if it is named twice, or as programs and tests are.
    void add(const std::string& path, OutputKind kind);
    // Names files that the command reads. Throws InputError if one is an output; `add` refuses them from now on.
    void protect(const std::vector<std::string>& inputs);
    bool may_write(const std::string& path, OutputKind kind) const;

    // They must have been added. Each is checked again, as a file may have been saved meanwhile.
    void write(std::span<const OutputFile> files) const;
    void write(const std::map<std::string, std::string>& contents) const;

private:
    bool is_input(const std::string& path) const;
    void check(const std::string& path, OutputKind kind) const;

    bool force_;
    std::map<std::string, OutputKind> kinds_;  // by real path
    std::vector<std::string> paths_;           // as they were typed
    std::vector<std::string> inputs_;
};

// The first of NAME-1.EXT, NAME-2.EXT and so on that no file has.
std::string unused_name(const std::string& path);

}  // namespace woodgrain::cli
