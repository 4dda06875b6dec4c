#include "compiler/animation/report.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::animation {
namespace {

std::string report_line(const std::string& name, int bytes, const std::string& remark) {
    return fmt::format("  {:<44} {:>5}{}{}\n", name, bytes, remark.empty() ? "" : "  ", remark);
}

std::string describe_sheets(const Plan& plan, const std::vector<Looks::SheetCost>& costs) {
    std::string text = "\nSheets (bytes of pictures and colours that no earlier sheet has)\n";
    for (std::size_t sheet = 0; sheet < costs.size(); ++sheet) {
        const Sheet& declared = plan.library.sheets[sheet];
        text += report_line(
            declared.name.text, costs[sheet].bytes,
            fmt::format("{} of {} used", costs[sheet].pictures.size(), counted(declared.pictures.size(), "picture")));
    }
    return text;
}

std::string describe_rom(const Plan& plan, std::span<const RomRange> ranges) {
    std::map<std::string, int> tables;
    std::map<std::string, int> code;
    for (const RomRange& range : ranges) {
        if (!range.name.starts_with("wg_animation_") && !range.name.starts_with("wg_sheet_")) continue;
        const bool is_picture = range.name.starts_with("wg_sheet_");
        (range.content == RomContent::code ? code
                                           : tables)[is_picture ? "pictures and colours, as stored" : range.name] +=
            static_cast<int>(range.size);
    }
    std::string text =
        fmt::format("\nAnimation tables (bytes, for {} of {} played)\n", counted(plan.steps.size(), "step"),
                    counted(plan.usage.animations.size(), "animation"));
    for (const auto& [name, bytes] : tables) text += report_line(name, bytes, "");
    if (!code.empty()) text += "\nAnimation routines (bytes; code in line counts with its statement)\n";
    for (const auto& [name, bytes] : code) text += report_line(name, bytes, "");
    return text;
}

std::string describe_actors(const Plan& plan) {
    std::string text = "\nActors (bytes of RAM)\n";
    for (std::size_t actor = 0; actor < plan.states.size(); ++actor) {
        std::string remark = "in";
        for (const std::string& variable : plan.states[actor].variables) remark += " " + variable;
        if (!plan.plays(actor)) remark += "; never plays";
        if (plan.plays(actor) && plan.family_of(actor) != plan.families[0])
            remark += "; these lie unlike other actors', which repeats some code";
        text += report_line(plan.library.actors[actor].name.text, static_cast<int>(plan.states[actor].variables.size()),
                            remark);
    }
    return text;
}

}  // namespace

std::string describe_costs(const Plan& plan, const std::vector<Looks::SheetCost>& sheets,
                           std::span<const RomRange> ranges) {
    return (sheets.empty() ? "" : describe_sheets(plan, sheets)) +
           (plan.steps.empty() ? "" : describe_rom(plan, ranges)) + (plan.states.empty() ? "" : describe_actors(plan));
}

}  // namespace woodgrain::compiler::animation
