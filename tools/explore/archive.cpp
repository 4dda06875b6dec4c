#include "tools/explore/archive.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace woodgrain::tools {
namespace {

double falling(std::size_t count) { return 1 / static_cast<double>(count + 1); }

}  // namespace

Archive::Archive(const SightCollector& sights)
    : sights_(sights), seen_(sights.sight_count()), leads_(sights.subject_count()) {}

std::size_t Archive::add_leg(Waypoint start, Moves moves) {
    legs_.push_back({start, std::move(moves)});
    return legs_.size() - 1;
}

Route Archive::route_to(Waypoint waypoint) const {
    std::vector<std::pair<const Leg*, FrameNumber>> backwards;
    while (waypoint.leg) {
        backwards.emplace_back(&legs_[*waypoint.leg], waypoint.frames);
        waypoint = backwards.back().first->start;
    }
    Route route{waypoint.frames};
    for (auto part = backwards.rbegin(); part != backwards.rend(); ++part) {
        FrameNumber left = part->second;
        for (Move move : part->first->moves) {
            move.frames = std::min(move.frames, left);
            left -= move.frames;
            if (move.frames > 0) append_move(route.moves, move);
        }
    }
    return route;
}

bool Archive::has_news(const std::vector<Sight>& sights) const {
    return !std::ranges::all_of(sights, [&](Sight sight) { return seen_[sight]; });
}

void Archive::add(const Moment& moment, const std::vector<Sight>& sights) {
    if (!has_news(sights)) return;
    if (moments_.size() == most_moments) make_room();
    for (const Sight sight : sights) {
        if (seen_[sight]) continue;
        seen_[sight] = true;
        const std::size_t subject = sights_.subject_of(sight);
        if (subject >= SightCollector::first_byte) ++values_seen_;
        std::vector<Lead>& leads = leads_[subject];
        leads.push_back({sight, moments_added_});
        // The frames with the least time to spare are the nearest to running long.
        if (subject == SightCollector::spare_time) std::ranges::sort(leads, std::greater(), &Lead::sight);
    }
    moments_.emplace(moments_added_++, moment);
}

double Archive::weight_of_subject(std::size_t subject) const {
    const std::vector<Lead>& leads = leads_[subject];
    if (leads.empty()) return 0;
    const double promise = std::sqrt(falling(leads.back().tries));
    if (subject == SightCollector::code) return promise;
    if (subject < SightCollector::first_byte) return promise / 3;
    // A byte that has never changed leads nowhere.
    return leads.size() == 1 ? 1e-6 : promise / std::sqrt(static_cast<double>(leads.size()));
}

Moment Archive::choose(Dice& dice) {
    std::vector<double> weights(leads_.size());
    for (std::size_t subject = 0; subject < leads_.size(); ++subject) weights[subject] = weight_of_subject(subject);
    const std::size_t subject = dice.weighted(weights);
    std::vector<Lead>& leads = leads_[subject];
    weights.resize(leads.size());
    for (std::size_t index = 0; index < leads.size(); ++index)
        weights[index] = falling(leads[index].tries) * falling(leads.size() - 1 - index);
    Lead& lead = leads[dice.weighted(weights)];
    ++lead.tries;
    return moments_.at(lead.moment);
}

// Forgets the quarter of the moments that matter least: the oldest of those that only showed a busy byte a new value.
void Archive::make_room() {
    std::map<std::size_t, std::size_t> commonness;  // by moment: how many leads its rarest subject has
    for (std::size_t subject = 0; subject < leads_.size(); ++subject) {
        const std::size_t count = subject < SightCollector::first_byte ? subject : leads_[subject].size();
        for (const Lead& lead : leads_[subject]) {
            std::size_t& least = commonness.try_emplace(lead.moment, count).first->second;
            least = std::min(least, count);
        }
    }
    std::vector<std::pair<std::size_t, std::size_t>> ranked(commonness.begin(), commonness.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::size_t, std::size_t>::second);
    ranked.resize(most_moments / 4);
    for (const auto& [moment, count] : ranked) moments_.erase(moment);
    for (std::vector<Lead>& leads : leads_)
        std::erase_if(leads, [&](const Lead& lead) { return !moments_.contains(lead.moment); });
}

}  // namespace woodgrain::tools
