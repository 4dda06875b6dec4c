// The one place that lists the kernels and the features.
#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

std::span<const Kernel* const> all_kernels();
std::vector<std::unique_ptr<Feature>> all_features();

// Reads the program through `options.read_file`, and analyses it. Throws InputError only if it can't be read.
std::unique_ptr<Analysis> analyse_file(const std::string& path, const Options& options, Messages& messages,
                                       RomSize automatic_size = {});

}  // namespace woodgrain::compiler
