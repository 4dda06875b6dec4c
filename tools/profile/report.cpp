#include "tools/profile/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

constexpr std::size_t lines_in_explanation = 8;
constexpr std::size_t widest_quotation = 72;

std::string quoted_line(const CodeMap::Line& line) {
    std::string text(trim(line.text));
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
    if (text.size() > widest_quotation) {
        std::size_t cut = widest_quotation - 3;
        while (cut > 0 && is_utf8_continuation(text[cut])) --cut;
        text = text.substr(0, cut) + "...";
    }
    return fmt::format("{}:{}: {}", printable(line.file), line.number, text);
}

double per_frame(const Usage& usage, const Profile& profile) {
    return static_cast<double>(usage.total.count) / static_cast<double>(profile.kernel_frames());
}

std::string usage_columns(const Usage& usage, const Profile& profile) {
    return fmt::format("{:9.1f} {:7} {:9}", per_frame(usage, profile), usage.worst.count, usage.worst_frame);
}

std::string period_row(std::string_view name, const Usage& usage, std::optional<emu::Cycles> allowed,
                       const Profile& profile) {
    const std::string verdict = !allowed ? "unknown, since no frame kept time"
                                : usage.worst > *allowed
                                    ? fmt::format("the worst is {} over", (usage.worst - *allowed).count)
                                    : fmt::format("the worst leaves {}", (*allowed - usage.worst).count);
    return fmt::format("{} {:>9}  {}: {}\n", usage_columns(usage, profile),
                       allowed ? std::to_string(allowed->count) : "?", name, verdict);
}

std::string usage_table(std::string_view heading, const std::vector<Usage>& usages, const Profile& profile,
                        std::size_t rows, const std::function<std::string(std::size_t)>& name_of) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < usages.size(); ++i) {
        if (usages[i].total > emu::Cycles{}) order.push_back(i);
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return usages[i].total; });
    const auto all = static_cast<double>((profile.main().total + profile.vblank().total).count);
    std::string text = fmt::format("\n  average   worst  in frame     share  {}\n", heading);
    for (const std::size_t i : std::span(order).first(std::min(rows, order.size()))) {
        text += fmt::format("{} {:8.1f}%  {}\n", usage_columns(usages[i], profile),
                            100 * static_cast<double>(usages[i].total.count) / all, name_of(i));
    }
    if (order.size() > rows) text += fmt::format("{:39}and {} more\n", "", order.size() - rows);
    return text;
}

std::string cycle_tables(const Profile& profile, const CodeMap& map, std::size_t rows) {
    if (profile.main().total == emu::Cycles{})
        return "No frame was drawn by `drawscreen`, so there are no cycles to compare.\n";
    const Profile::Allowance allowance = profile.allowance();
    std::string text = fmt::format("Cycles a frame, over the {} that `drawscreen` drew:\n\n", profile.kernel_frames());
    text += "  average   worst  in frame   allowed\n";
    text += period_row("between drawscreens", profile.main(), allowance.main, profile);
    if (profile.vblank().total > emu::Cycles{})
        text += period_row("in vblank", profile.vblank(), allowance.vblank, profile);
    text += usage_table("label", profile.labels(), profile, rows, [&](std::size_t i) { return map.labels[i]; });
    return text + usage_table("line", profile.lines(), profile, rows,
                              [&](std::size_t i) { return quoted_line(map.lines[i]); });
}

std::string frame_list(const Profile::FrameList& list, std::string_view how) {
    if (list.count == 0) return {};
    std::string numbers;
    for (const FrameNumber frame : list.first) numbers += fmt::format("{}{}", numbers.empty() ? "" : ", ", frame);
    return fmt::format("{} {} ran {}: {}{}\n", list.count, list.count == 1 ? "frame" : "frames", how, numbers,
                       list.count > std::ssize(list.first) ? ", ..." : "");
}

std::string period_sentence(std::string_view where, const Period& period, std::optional<emu::Cycles> allowed) {
    const std::string took = fmt::format("  The program took {} cycles {}", period.used.count, where);
    if (!allowed) return took + ".\n";
    if (period.used <= *allowed)
        return fmt::format("{}, within the {} that the kernel allows.\n", took, allowed->count);
    return fmt::format("{}: {} more than the {} that the kernel allows.\n", took, (period.used - *allowed).count,
                       allowed->count);
}

bool left_time_spare(const Period& period, std::optional<emu::Cycles> allowed) {
    return period.used == emu::Cycles{} || (period.spare > emu::Cycles{} && allowed && period.used <= *allowed);
}

}  // namespace

std::string explain_long_frame(const FrameCost& frame, const Profile& profile, const CodeMap& map) {
    const int usual = profile.usual_scanlines();
    std::string text = fmt::format("Frame {} has {} scanlines", frame.frame, frame.scanlines);
    text += frame.scanlines > usual ? fmt::format(", {} more than {}.\n", frame.scanlines - usual, usual) : ".\n";
    if (frame.drawn_by_kernel) {
        const Profile::Allowance allowance = profile.allowance();
        text += period_sentence("between drawscreens", frame.main, allowance.main);
        if (frame.vblank.used > emu::Cycles{}) text += period_sentence("in vblank", frame.vblank, allowance.vblank);
        if (left_time_spare(frame.main, allowance.main) && left_time_spare(frame.vblank, allowance.vblank)) {
            return text +
                   "  So the length comes from the picture: see the kernel's options, the playfield and any "
                   "minikernel.\n";
        }
    } else {
        text += "  The program's own code began or ended this frame, not `drawscreen`.\n";
    }
    text += "  These lines spent the most cycles:\n";
    for (const LineCost& line : std::span(frame.lines).first(std::min(lines_in_explanation, frame.lines.size()))) {
        text += fmt::format("{:9}  {}\n", line.cycles.count, quoted_line(map.lines[line.line]));
    }
    return text;
}

std::string profile_report(const Profile& profile, const CodeMap& map, std::size_t rows) {
    const int usual = profile.usual_scanlines();
    const std::string unsteady =
        frame_list(profile.long_frames(), "long") + frame_list(profile.short_frames(), "short");
    std::string text = cycle_tables(profile, map, rows) + '\n';
    text += unsteady.empty() ? fmt::format("Every frame has {} scanlines.\n", usual) : unsteady;
    for (const FrameCost& frame : profile.worst_frames()) {
        if (frame.scanlines > usual) text += '\n' + explain_long_frame(frame, profile, map);
    }
    return text;
}

}  // namespace woodgrain::tools
