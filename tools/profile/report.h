// A profile in words and tables.
#pragma once

#include <cstddef>
#include <string>

#include "tools/profile/profile.h"

namespace woodgrain::tools {

// `rows` limits the tables of labels and of lines.
std::string profile_report(const Profile& profile, const CodeMap& map, std::size_t rows);

// Why a frame ran long, and the lines that spent its time. The profile supplies what the kernel allows.
std::string explain_long_frame(const FrameCost& frame, const Profile& profile, const CodeMap& map);

}  // namespace woodgrain::tools
