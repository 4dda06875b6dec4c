#include "compiler/features/animation/report.h"

#include <fmt/format.h>

#include <algorithm>

namespace woodgrain::compiler::animation {
namespace {

struct Cost {
    std::string name;
    std::size_t bytes = 0;
    std::string remark;
};

// Laid out as the rest of the report is.
std::string list_costs(const std::string& title, const std::vector<Cost>& costs) {
    if (costs.empty()) return {};
    std::string text = title + "\n";
    for (const Cost& cost : costs)
        text += fmt::format("  {:>5}    {}{}{}\n", cost.bytes, cost.name, cost.remark.empty() ? "" : ": ", cost.remark);
    return text + "\n";
}

std::string describe_sheets(const Library& library, const std::vector<SheetCost>& sheets) {
    std::vector<Cost> costs;
    for (std::size_t sheet = 0; sheet < sheets.size(); ++sheet) {
        const Sheet& declared = library.sheets[sheet];
        costs.push_back({declared.name.text, static_cast<std::size_t>(sheets[sheet].bytes),
                         fmt::format("{} of {} used", sheets[sheet].pictures.size(),
                                     counted(declared.pictures.size(), "picture"))});
    }
    return list_costs("Sheets, in bytes of pictures and colours that no earlier sheet has", costs);
}

std::string describe_engines(const std::vector<Plan>& plans) {
    std::string text;
    for (const Plan& plan : plans) {
        if (!plan.plays()) continue;
        std::vector<std::string_view> names;
        for (const std::size_t actor : plan.cast) names.emplace_back(plan.library.actors[actor].name.text);
        text += fmt::format("Animation of {}: {} played, in {} of the step table; {} timing and a {} route\n",
                            fmt::join(names, ", "), counted(plan.usage.animations.size(), "animation"),
                            counted(plan.steps.size(), "row"), plan.is_simple() ? "simple" : "full",
                            plan.is_steered() ? "steered" : "fixed");
    }
    return text.empty() ? text : text + "\n";
}

// Each bank that reads a table has a copy.
std::string describe_tables(const RomSizes& table_sizes) {
    constexpr std::string_view prefix = "wg_animation_";
    std::vector<Cost> costs;
    for (const auto& [name, bytes] : table_sizes) {
        if (name.starts_with(prefix)) costs.push_back({name.substr(prefix.size()), static_cast<std::size_t>(bytes)});
    }
    return list_costs("Animation tables, in bytes over all banks", costs);
}

std::string describe_actors(const Library& library, const std::vector<Plan>& plans) {
    std::vector<Cost> costs;
    for (std::size_t actor = 0; actor < library.actors.size(); ++actor) {
        const Plan& plan = plan_of(plans, actor);
        const std::vector<std::string>& variables = plan.states[actor].variables;
        std::string remark = fmt::format("in {}", fmt::join(variables, " "));
        if (!plan.plays()) remark += "; never plays";
        if (plan.family_of(actor) != plan.families[0])
            remark += "; these lie unlike other actors', which repeats some code";
        costs.push_back({library.actors[actor].name.text, variables.size(), remark});
    }
    return list_costs("Actors, in bytes of RAM", costs);
}

}  // namespace

std::string describe_costs(const Library& library, const std::vector<Plan>& plans, const std::vector<SheetCost>& sheets,
                           const RomSizes& table_sizes) {
    return describe_engines(plans) + describe_sheets(library, sheets) + describe_tables(table_sizes) +
           describe_actors(library, plans);
}

}  // namespace woodgrain::compiler::animation
