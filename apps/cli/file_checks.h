// Catches slips in the names of files before any work is done, or anything is lost.
#pragma once

#include <string>
#include <vector>

namespace woodgrain::cli {

// Throws InputError if there is no such file, and suggests one that there is.
void check_input(const std::string& path);

// For the files on the command line; empty names are passed over. Throws UsageError for an output that is named twice,
// or named as programs and tests are, and InputError for one that could not be written.
void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs = {});

// Throws InputError if the file could not be written.
void check_can_write(const std::string& path);

// Throws InputError if an output is among the files that the work read, such as included assembly and art.
void protect_inputs(const std::vector<std::string>& outputs, const std::vector<std::string>& files_read);

}  // namespace woodgrain::cli
