#include "tools/explore/explore.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "tools/explore/archive.h"
#include "tools/explore/preparation.h"
#include "tools/explore/shrink.h"
#include "tools/explore/trip.h"

namespace woodgrain::tools {
namespace {

constexpr std::size_t trips_in_round = 32;
// These first trips of a round each carry on from their last, to reach what only comes with time.
constexpr std::size_t long_plays = 2;
constexpr FrameNumber shortest_trip = 12;
constexpr FrameNumber longest_trip = 192;
constexpr FrameNumber leg_of_long_play = 128;
constexpr FrameNumber longest_play = 36'000;  // ten minutes
constexpr FrameNumber least_for_shrinking = 30'000;
constexpr FrameNumber replays_for_shrinking = 40;

class Explorer {
public:
    Explorer(const Play& play, const ExploreOptions& options, Rules rules, FrameNumber spent)
        : play_(play),
          options_(options),
          result_{.rules = std::move(rules)},
          spent_before_(spent),
          dice_(options.seed),
          archive_(referees_.emplace_back(play, result_.rules).sights()) {}

    Exploration run() {
        play_opening();
        while (!finding_ && !result_.bug && frames_left() > 0) play_round();
        result_.frames_searched = frames_spent();
        result_.values_seen = archive_.values_seen();
        for (const Referee& referee : referees_) {
            for (const auto& [file, lines] : referee.coverage().files) result_.coverage.add(file, lines);
        }
        if (finding_) report_shrunk(*finding_);
        return std::move(result_);
    }

private:
    FrameNumber frames_spent() const {
        FrameNumber spent = spent_before_;
        for (const Referee& referee : referees_) spent += referee.frames_spent();
        return spent;
    }
    FrameNumber frames_left() const { return options_.frames - frames_spent(); }
    void show_progress() const {
        if (options_.on_progress) options_.on_progress(frames_spent());
    }

    void play_opening() {
        Referee& referee = referees_.front();
        const emu::Console& console = referee.console();
        const FrameNumber last = std::min(play_.script.last_frame(), frames_left() / 2);
        result_.bug = referee.play_start_up();
        first_state_ = console.save();
        while (!result_.bug) {
            const FrameNumber frame = console.frame_number();
            // A route can't branch off while a line is being held ahead of its time.
            if (console.bookmark() <= frame || frame == 0) {
                opening_end_ = {console.save(), play_.script.controls_at(frame), {.frames = frame}};
                archive_.add(opening_end_, referee.sights().sights());
            }
            result_.furthest_frame = frame;
            if (frame >= last) return;
            result_.bug = referee.play_opening_frame();
            show_progress();
        }
        result_.script = play_.script;
        result_.script.forget_after(std::max(result_.bug->frame, console.bookmark()));
    }

    std::vector<Trip> plan_round() {
        std::vector<Trip> trips;
        for (FrameNumber left = frames_left(); left > 0 && trips.size() < (options_.is_guided ? trips_in_round : 1);) {
            const std::size_t index = trips.size();
            const FrameNumber wanted = index < long_plays ? leg_of_long_play : length_of_trip();
            const std::uint64_t seed = dice_.roll();
            trips.push_back({start_of_trip(index), std::min(wanted, left), seed});
            left -= wanted;
        }
        return trips;
    }

    // Most news is close to the last, so each length is half as likely as the one before, and twice as long.
    FrameNumber length_of_trip() {
        FrameNumber frames = shortest_trip;
        while (frames < longest_trip && dice_.one_in(2)) frames *= 2;
        return frames;
    }

    Moment start_of_trip(std::size_t index) {
        if (index >= long_plays) return archive_.choose(dice_);
        const std::optional<Moment>& end = ends_of_long_plays_[index];
        if (end) return *end;
        return index == 0 ? opening_end_ : archive_.choose(dice_);
    }

    void play_round() {
        const std::vector<Trip> trips = plan_round();
        while (referees_.size() < trips.size()) referees_.emplace_back(play_, result_.rules);
        std::vector<TripReport> reports(trips.size());
        const auto make = [&](std::size_t index) {
            reports[index] = make_trip(trips[index], referees_[index], archive_.seen());
        };
        if (options_.for_each) {
            options_.for_each(trips.size(), make);
        } else {
            for (std::size_t index = 0; index < trips.size(); ++index) make(index);
        }
        for (std::size_t index = 0; index < trips.size(); ++index) take_in(index, trips[index], reports[index]);
        show_progress();
    }

    void take_in(std::size_t index, const Trip& trip, TripReport& report) {
        const emu::Console& console = referees_[index].console();
        result_.furthest_frame = std::max(result_.furthest_frame, console.frame_number());
        const auto is_new = [&](const TripReport::News& news) { return archive_.has_news(news.sights); };
        if (!report.bug && index >= long_plays && std::ranges::none_of(report.news, is_new)) return;

        const Waypoint end{archive_.add_leg(trip.start.waypoint, report.moves), frames_in(report.moves)};
        for (auto& [moment, sights] : report.news) {
            moment.waypoint.leg = end.leg;
            archive_.add(moment, sights);
        }
        if (report.bug) {
            if (!finding_ || report.bug->frame < finding_->bug.frame) finding_ = {*report.bug, archive_.route_to(end)};
        } else if (index < long_plays) {
            ends_of_long_plays_[index].reset();
            if (console.frame_number() < opening_end_.waypoint.frames + longest_play)
                ends_of_long_plays_[index] = {console.save(), report.moves.back().controls, end};
        }
    }

    void report_shrunk(Finding finding) {
        Referee& referee = referees_.front();
        if (frames_left() > finding.bug.frame) {
            referee.restore(first_state_);
            while (referee.console().frame_number() < finding.route.opening_frames) referee.play_opening_frame();
            const FrameNumber wanted = std::max(least_for_shrinking, replays_for_shrinking * finding.bug.frame);
            const FrameNumber last = referee.frames_spent() + std::min(wanted, frames_left());
            finding = shrink(finding, referee.console().save(), referee, last, [&] { show_progress(); });
        }
        result_.frames_shrinking = frames_spent() - result_.frames_searched;
        result_.bug = finding.bug;
        result_.script = script_of_route(finding.route, play_.script);
    }

    const Play& play_;
    const ExploreOptions& options_;
    Exploration result_;
    FrameNumber spent_before_;
    Dice dice_;
    std::deque<Referee> referees_;  // one for each trip of a round
    Archive archive_;
    emu::SavedState first_state_;
    Moment opening_end_;
    std::array<std::optional<Moment>, long_plays> ends_of_long_plays_;
    std::optional<Finding> finding_;
};

bool names_scanlines(const AlwaysLine& line) {
    return std::ranges::any_of(line.condition.comparisons(), [](const Comparison* comparison) {
        return comparison->left().probe.kind == Probe::Kind::scanlines;
    });
}

}  // namespace

Exploration explore(Play play, const ExploreOptions& options) {
    prepare_controls(play);
    Rules rules{options.always, options.most_scanlines};
    FrameNumber spent = 0;
    if (!rules.most_scanlines && std::ranges::none_of(rules.always, names_scanlines)) {
        spent = std::min(frames_for_usual_length, options.frames / 4);
        rules.most_scanlines = usual_frame_length(play, spent);
    }
    return Explorer(play, options, std::move(rules), spent).run();
}

}  // namespace woodgrain::tools
