#include "compiler/link/assembly_errors.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "compiler/assembler/summary.h"
#include "support/text.h"

namespace woodgrain::compiler::link {
namespace {

using assembler::Operation;

bool is_authors(const LineOrigin& origin) {
    return origin.source.file != nullptr && !origin.source.file->name().starts_with('<');
}

struct Cause {
    Span source;
    std::string_view lead;  // goes before the assembler's message
    std::string_view hint;
};

// Lines count from 0 here, as in a Summary.
class CauseFinder {
public:
    explicit CauseFinder(const AssemblyWriter& assembly) : assembly_(assembly) {
        std::vector<TextLine> lines;
        for (const std::string_view line : split_lines(assembly.text())) lines.push_back({std::string(line)});
        text_ = assembler::summarise(lines);
        for (const assembler::Definition& definition : text_.definitions)
            by_name_[definition.name].push_back(&definition);
    }

    // `line` is faulty, and `caller` is itself or the macro call that led to it.
    std::optional<Cause> find(std::size_t line, std::size_t caller) const {
        for (const assembler::Definition& definition : text_.definitions_on(line)) {
            for (const assembler::Definition* other : by_name_.at(definition.name)) {
                if (is_authors(origin(other->line)))
                    return Cause{origin(other->line).source, "woodgrain's own code has this name: ", "choose another"};
            }
        }
        if (const auto source = definition_behind({line, caller})) return Cause{*source, unusable};
        if (const auto source =
                directive_near(caller, {Operation::org, Operation::rorg, Operation::rend, Operation::seg}))
            return Cause{*source, displaces, "woodgrain places all code itself; `align` is safe"};
        if (const auto source = definition_behind(conditions_around(line))) return Cause{*source, unusable};
        if (const auto source =
                directive_near(caller, {Operation::align, Operation::ds, Operation::repeat, Operation::if_,
                                        Operation::ifconst, Operation::ifnconst, Operation::mac}))
            return Cause{*source, displaces};
        return std::nullopt;
    }

private:
    static constexpr std::string_view unusable = "the kernel cannot work with this: ";
    static constexpr std::string_view displaces = "this upsets the ROM's layout: ";

    LineOrigin origin(std::size_t line) const { return assembly_.origin_of(static_cast<int>(line) + 1); }

    // The nearest of the author's definitions that the lines use, directly or through our equates.
    std::optional<Span> definition_behind(std::vector<std::size_t> lines) const {
        std::set<std::string_view> seen;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            for (const assembler::Reference& reference : text_.references_on(lines[i])) {
                const auto found = by_name_.find(reference.name);
                if (found == by_name_.end() || !seen.insert(reference.name).second) continue;
                for (const assembler::Definition* definition : found->second) {
                    if (is_authors(origin(definition->line))) return origin(definition->line).source;
                    if (definition->kind != assembler::Definition::Kind::label) lines.push_back(definition->line);
                }
            }
        }
        return std::nullopt;
    }

    // Innermost first.
    std::vector<std::size_t> conditions_around(std::size_t line) const {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < std::min(line, text_.outlines.size()); ++i) {
            const Operation operation = text_.outlines[i].operation;
            if (operation == Operation::if_ || operation == Operation::ifconst || operation == Operation::ifnconst)
                open.push_back(i);
            if (operation == Operation::endif && !open.empty()) open.pop_back();
        }
        return {open.rbegin(), open.rend()};
    }

    // The author's last such directive before the line, or else the first after it.
    std::optional<Span> directive_near(std::size_t line, std::initializer_list<Operation> operations) const {
        std::optional<Span> found;
        for (std::size_t i = 0; i < text_.outlines.size() && (i < line || !found); ++i) {
            if (std::ranges::count(operations, text_.outlines[i].operation) > 0 && is_authors(origin(i)))
                found = origin(i).source;
        }
        return found;
    }

    const AssemblyWriter& assembly_;
    assembler::Summary text_;
    std::unordered_map<std::string_view, std::vector<const assembler::Definition*>> by_name_;
};

}  // namespace

void report_problems(const std::vector<assembler::Problem>& problems, const AssemblyWriter& assembly,
                     const std::string& program_name, Diagnostics& diagnostics) {
    const auto index = [](int line) { return static_cast<std::size_t>(std::max(line, 1) - 1); };
    std::optional<CauseFinder> causes;
    std::set<std::pair<const SourceFile*, int>> blamed;
    std::optional<Diagnostic> unplaced;
    for (const assembler::Problem& problem : problems) {
        const Diagnostic& found = problem.diagnostic;
        if (!found.file.empty() && !found.file.starts_with('<')) {
            diagnostics.add(found);
            continue;
        }
        const int line = found.file == generated_file_name ? found.line : problem.main_line;
        // Within one of our macros, the mistake is in the line that called it.
        const bool is_own_line = is_authors(assembly.origin_of(line));
        const LineOrigin origin = assembly.origin_of(is_own_line ? line : problem.main_line);
        if (is_authors(origin)) {
            // A hint with a line's number counts the lines of a file that the author has not seen.
            const std::string hint = found.hint.find("line ") == std::string::npos ? found.hint : "";
            Diagnostic placed = Diagnostic::at(origin.source, Severity::error, found.message, hint);
            if (origin.is_verbatim && is_own_line) {
                placed.column = found.column;
                placed.width = found.width;
            }
            diagnostics.add(std::move(placed));
            continue;
        }
        if (!causes) causes.emplace(assembly);
        const auto cause = causes->find(index(line), index(problem.main_line));
        if (!cause && !unplaced)
            unplaced =
                Diagnostic::about_file(program_name, "the kernel cannot be built with this program: " + found.message);
        if (cause && blamed.emplace(cause->source.file, cause->source.line()).second) {
            diagnostics.add(Diagnostic::at(cause->source, Severity::error, std::string(cause->lead) + found.message,
                                           std::string(cause->hint)));
        }
    }
    // Beside an error that has a place, it is most likely only a consequence.
    if (unplaced && !diagnostics.has_errors()) diagnostics.add(*unplaced);
}

}  // namespace woodgrain::compiler::link
