#include "tools/explore/trip.h"

#include <utility>

namespace woodgrain::tools {

TripReport make_trip(const Trip& trip, Referee& referee, std::vector<bool> seen) {
    TripReport report;
    RandomPlayer player(trip.seed, trip.start.held, referee.console());
    referee.restore(trip.start.state);
    const FrameNumber last = referee.frames_spent() + trip.frames;
    Move move{.frames = 0};
    for (FrameNumber frame = 1; referee.frames_spent() < last; ++frame, --move.frames) {
        if (move.frames == 0) move = player.next_move();
        report.bug = referee.play(move.controls, report.moves);
        if (report.bug) break;
        // What makes the game wait would make it wait again on every frame.
        if (report.moves.back().nudges > 0) move.frames = 1;

        std::vector<Sight> new_sights;
        for (const Sight sight : referee.sights().sights()) {
            if (!seen[sight]) new_sights.push_back(sight);
            seen[sight] = true;
        }
        if (!new_sights.empty())
            report.news.push_back(
                {{referee.console().save(), move.controls, {.frames = frame}}, std::move(new_sights)});
    }
    return report;
}

}  // namespace woodgrain::tools
