#include "compiler/driver/statement_map.h"

#include <algorithm>

namespace woodgrain::compiler {
namespace {

Span first_statement(const ir::Block& block) {
    return block.code.empty() ? block.exit.source : block.code.front().source;
}

}  // namespace

StatementMap::StatementMap(const ir::Program& unoptimised) {
    std::map<Bank, std::string> labels;
    for (const ir::BlockId id : unoptimised.order) {
        const ir::Block& block = unoptimised[id];
        std::string& label = labels.try_emplace(block.bank, "game").first->second;
        if (!block.names.empty()) label = block.names.back().substr(block.names.back().starts_with('.') ? 1 : 0);
        for (const ir::Instruction& instruction : block.code) note(instruction.source, label);
        note(block.exit.source, label);
    }
    for (const ir::BlockId id : unoptimised.order) {
        const ir::Block& block = unoptimised[id];
        Span previous;
        for (const ir::Instruction& instruction : block.code) {
            add_edge(previous, instruction.source);
            previous = instruction.source;
            if (instruction.kind == ir::Instruction::Kind::call)
                add_edge(previous, first_statement(unoptimised[instruction.callee]));
        }
        add_edge(previous, block.exit.source);
        ir::for_each_successor(
            block.exit, [&](ir::BlockId next) { add_edge(block.exit.source, first_statement(unoptimised[next])); });
    }
}

std::uint32_t StatementMap::index_of(Span statement, const std::string& label) {
    const std::size_t known = statements_.size();
    const std::uint32_t index = find_or_add(statement, label).index;
    if (index == known) statements_.back().is_assembly = true;
    return index;
}

void StatementMap::note(Span statement, const std::string& label) {
    if (statement.file == nullptr) return;
    Entry& entry = find_or_add(statement, label);
    if (lines_[statements_[entry.index].line].label != label) entry.has_one_label = false;
}

StatementMap::Entry& StatementMap::find_or_add(Span statement, const std::string& label) {
    const auto [entry, is_new] = statement_at_.try_emplace({statement.file, statement.offset},
                                                           Entry{static_cast<std::uint32_t>(statements_.size())});
    if (!is_new) return entry->second;
    const int number = statement.line();
    const std::uint32_t start = statement.file->line_start(number);
    const auto [line, is_new_line] =
        line_at_.try_emplace({statement.file, start}, static_cast<std::uint32_t>(lines_.size()));
    if (is_new_line)
        lines_.push_back({statement.file->name(), number, std::string(statement.file->line_text(number)), label});
    statements_.push_back({.line = line->second, .offset = statement.offset - start});
    return entry->second;
}

std::optional<std::string> StatementMap::label_of(Span statement) const {
    const auto found = statement_at_.find({statement.file, statement.offset});
    if (found == statement_at_.end() || !found->second.has_one_label) return std::nullopt;
    return lines_[statements_[found->second.index].line].label;
}

void StatementMap::add_edge(Span from, Span to) {
    if (from == to) return;
    const auto source = statement_at_.find({from.file, from.offset});
    const auto target = statement_at_.find({to.file, to.offset});
    if (source != statement_at_.end() && target != statement_at_.end() && source != target)
        statements_[source->second.index].next.push_back(target->second.index);
}

void StatementMap::add_structure(const Statements& syntax) {
    const SourceFile* open_in = nullptr;  // the file of the routine that has not ended
    for (const Statement& statement : syntax) {
        const Span span = statement.span;
        if (span.file == nullptr) continue;
        const auto known = statement_at_.find({span.file, span.offset});
        if (statement.as<ast::BlockArm>() != nullptr && known != statement_at_.end())
            statements_[known->second.index].starts_arm = true;

        const auto* routine = statement.as<ast::Routine>();
        const auto* function = statement.as<ast::Function>();
        if (routine != nullptr || function != nullptr) {
            routines_.push_back(
                {(routine != nullptr ? routine->name : function->name).text, span.file->name(), span.line()});
            open_in = span.file;
        }
        if (span.file == open_in) routines_.back().last_line = span.line();
        const auto* end = statement.as<ast::BlockEnd>();
        if (statement.as<ast::Bank>() != nullptr || (end != nullptr && end->kind >= ast::BlockKind::sub))
            open_in = nullptr;
    }
}

void StatementMap::move_into(Result& result) {
    for (CodeStatement& statement : statements_) {
        std::ranges::sort(statement.next);
        statement.next.erase(std::unique(statement.next.begin(), statement.next.end()), statement.next.end());
    }
    result.statements = std::move(statements_);
    result.lines = std::move(lines_);
    result.routines = std::move(routines_);
}

}  // namespace woodgrain::compiler
