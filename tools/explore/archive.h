// The moments of a game that are worth going back to: for each sight, the first at which it was seen.
//
// A subject is chosen first, and then one of its sights, so that a stage counter with five values gets as much
// attention as a position with hundreds. The latest sights, and those that have seldom been tried, come first.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "tools/explore/moves.h"
#include "tools/explore/sights.h"

namespace woodgrain::tools {

// Routes share their beginnings, so they are kept as a tree of legs.
struct Waypoint {
    std::optional<std::size_t> leg;  // none while it is still in the opening
    FrameNumber frames = 0;          // into that leg, or into the opening
};

struct Moment {
    emu::SavedState state;
    emu::Controls held;
    Waypoint waypoint;
};

class Archive {
public:
    static constexpr std::size_t most_moments = 2000;  // about 100 MB

    explicit Archive(const SightCollector& sights);

    const std::vector<bool>& seen() const { return seen_; }
    std::size_t values_seen() const { return values_seen_; }

    std::size_t add_leg(Waypoint start, Moves moves);
    Route route_to(Waypoint waypoint) const;

    bool has_news(const std::vector<Sight>& sights) const;
    // Keeps the moment for those of the sights that are new.
    void add(const Moment& moment, const std::vector<Sight>& sights);
    // Something must have been added.
    Moment choose(Dice& dice);

private:
    struct Leg {
        Waypoint start;
        Moves moves;
    };
    struct Lead {
        Sight sight = 0;
        std::size_t moment = 0;
        std::size_t tries = 0;
    };

    double weight_of_subject(std::size_t subject) const;
    void make_room();

    const SightCollector& sights_;
    std::vector<bool> seen_;
    std::size_t values_seen_ = 0;
    std::vector<Leg> legs_;
    std::map<std::size_t, Moment> moments_;  // numbered as they came
    std::size_t moments_added_ = 0;
    std::vector<std::vector<Lead>> leads_;  // by subject, with the most promising last
};

}  // namespace woodgrain::tools
