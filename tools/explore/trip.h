// One stretch of random play from a saved moment.
#pragma once

#include "tools/explore/archive.h"
#include "tools/explore/referee.h"

namespace woodgrain::tools {

struct Trip {
    Moment start;
    FrameNumber frames = 0;  // that it may spend
    std::uint64_t seed = 0;
};

struct TripReport {
    struct News {
        Moment moment;  // whose waypoint has no leg yet
        std::vector<Sight> sights;
    };

    Moves moves;
    std::vector<News> news;
    std::optional<Bug> bug;  // that ended it
};

// `seen` is by Sight.
TripReport make_trip(const Trip& trip, Referee& referee, std::vector<bool> seen);

}  // namespace woodgrain::tools
