// The faults of one pass. Only the last pass's are shown, and of those only the ones that no other could have caused.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/assembler/assembler.h"
#include "compiler/assembler/statement.h"

namespace woodgrain::assembler {

// In order of trust: faults of one kind can be caused by those of an earlier kind.
enum class FaultKind : std::uint8_t {
    certain,
    unknown_name,  // may come from a missing file
    layout,        // may come from any line that was assembled wrongly
    warning,
};

class ProblemLog {
public:
    void start_pass();

    // A fault is dropped if its line already has one, or if there are many more than will be shown.
    bool wants(FaultKind kind, const Place& place) const;
    void add(FaultKind kind, const Place& place, std::string message, std::string hint = {});
    // For a hint that is slow to find.
    void add_lazily(FaultKind kind, const Place& place, std::string message, std::function<std::string()> find_hint);
    void warn(std::string_view name, const Place& place, std::string message, std::string hint = {});

    // Much of the source was not read, so unknown names prove nothing.
    void distrust_names() { are_names_trusted_ = false; }

    bool has(FaultKind kind) const { return !of(kind).empty(); }
    bool has_errors() const {
        return has(FaultKind::certain) || has(FaultKind::unknown_name) || has(FaultKind::layout);
    }

    std::vector<Problem> errors() const;
    std::vector<Problem> warnings() const;

private:
    struct Fault {
        Place place;
        std::string message;
        std::function<std::string()> find_hint;
        std::string_view warning_name;
    };

    const std::vector<Fault>& of(FaultKind kind) const { return faults_[static_cast<std::size_t>(kind)]; }
    static std::vector<Problem> describe(std::vector<Fault> faults);

    std::array<std::vector<Fault>, 4> faults_;
    bool are_names_trusted_ = true;
};

// Such as "line 12", or "line 12 of macro.h" when seen from another file.
std::string describe_line(const Statement& statement, const Statement& seen_from);

// Such as "61440 ($F000)".
std::string describe_number(std::int64_t number);

}  // namespace woodgrain::assembler
