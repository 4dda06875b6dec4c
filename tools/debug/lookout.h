// Watches one frame for all that a debugger might stop at. It only notes them, so it serves going either way.
#pragma once

#include <functional>
#include <unordered_map>

#include "tools/debug/breakpoint.h"
#include "tools/debug/history.h"
#include "tools/debug/stop.h"

namespace woodgrain::tools {

struct Sighting {
    Moment moment;
    Stop::Reason reason = Stop::Reason::step;
    Breakpoint* breakpoint = nullptr;
    std::string text;
};

// A step ends at the start of a line, or of an instruction of assembly, that is no deeper in calls than `line_depth`;
// or at the start of any statement no deeper than `statement_depth`.
struct StepGoal {
    int line_depth = 0;
    int statement_depth = 0;
};

// By CodePlace::index.
using ChecksByPlace = std::unordered_multimap<std::size_t, const compiler::RunTimeCheck*>;

class Lookout : public Visitor {
public:
    struct Orders {
        std::vector<Breakpoint>& breakpoints;
        const ChecksByPlace& checks;
        Faults faults;
        StepGoal goal;
    };
    // Is given all that were seen at one moment, and says whether to stop there.
    using Report = std::function<bool(std::vector<Sighting>)>;

    Lookout(const History& history, const SourceMap& source, Orders orders, Report report);

    bool after_instruction(const emu::ExecutedInstruction& instruction) override;
    bool before_instruction() override;
    void memory_was_set() override;
    // Gives what was seen at the end of the frame, and does not report it.
    std::vector<Sighting> end_frame();

private:
    struct Watch {
        Breakpoint* breakpoint = nullptr;
        std::vector<int> cells;
        double value = 0;  // as its statement began
        bool is_stored = false;
    };

    void note_store(emu::Address address);
    void finish_writes();
    bool is_running(const std::string& routine) const;
    void look_at_line(std::uint32_t statement);
    void look_at_limits();
    void see(Stop::Reason reason, std::string text = {}, Breakpoint* breakpoint = nullptr);
    bool report();

    const History& history_;
    const emu::Console& console_;
    const SourceMap& source_;
    Orders orders_;
    Report report_;
    bool has_superchip_;
    std::vector<Watch> watches_;
    bool has_written_ = false;  // anything, since the last statement began
    bool has_begun_ = false;
    std::vector<Sighting> seen_;
};

}  // namespace woodgrain::tools
