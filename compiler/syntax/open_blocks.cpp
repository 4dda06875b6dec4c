#include "compiler/syntax/open_blocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/line_name.h"

namespace woodgrain::compiler {
namespace {

using ast::BlockKind;

// In the order of BlockKind.
constexpr auto block_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"if", "endif"},
    {"while", "wend"},
    {"do", "loop"},
    {"for", "next"},
    {"select", "endselect"},
    {"sub", "endsub"},
    {"function", "end"},
});

bool is_no_for(const OpenBlocks::Block& block) { return block.kind != BlockKind::for_loop; }

}  // namespace

std::string_view opening_word(BlockKind kind) { return block_words.at(static_cast<std::size_t>(kind)).first; }

std::string_view closing_word(BlockKind kind) { return block_words.at(static_cast<std::size_t>(kind)).second; }

bool OpenBlocks::has(BlockKind kind) const { return std::ranges::find(open_, kind, &Block::kind) != open_.end(); }

const OpenBlocks::Block* OpenBlocks::innermost() const {
    const auto found = std::find_if(open_.rbegin(), open_.rend(), is_no_for);
    return found != open_.rend() ? &*found : nullptr;
}

bool OpenBlocks::awaits_case() const {
    return !open_.empty() && open_.back().kind == BlockKind::select && !open_.back().has_arm && excuses_ == 0;
}

void OpenBlocks::open(BlockKind kind, Span where) {
    if (open_.size() >= deepest) throw InputError(where, fmt::format("blocks nest more than {} deep here", deepest));
    open_.push_back({kind, where, macro_depth_});
}

bool OpenBlocks::take_excuse() {
    if (excuses_ == 0) return false;
    --excuses_;
    return true;
}

OpenBlocks::Block* OpenBlocks::reach(BlockKind kind, Span word, Statements& out, std::string_view hint) {
    const auto is_wanted = [&](const Block& block) { return block.kind == kind && block.macro_depth == macro_depth_; };
    if (!open_.empty() && is_wanted(open_.back())) return &open_.back();
    if (std::ranges::find(abandoned_, kind) != abandoned_.end()) return nullptr;
    if (std::ranges::any_of(open_, is_wanted)) {
        while (!is_wanted(open_.back())) abandon(word, out);
        return &open_.back();
    }
    abandoned_.push_back(kind);
    if (take_excuse()) return nullptr;
    // The wrong word for the innermost block is one mistake, and not two.
    if (const Block* block = innermost()) {
        excuse_one();
        throw InputError(word, fmt::format("this `{}` has no `{}` above it", word.text(), opening_word(kind)),
                         fmt::format("the `{}` on {} ends with `{}`", opening_word(block->kind),
                                     line_name(block->span, word), closing_word(block->kind)));
    }
    throw InputError(word, fmt::format("this `{}` has no `{}` above it", word.text(), opening_word(kind)),
                     std::string(hint));
}

void OpenBlocks::close(Span where, Statements& out) {
    if (is_no_for(open_.back())) out.push_back({where, ast::BlockEnd{open_.back().kind}});
    open_.pop_back();
}

// `next` may stand in an `if` of one line, so the blocks that it crosses stay open.
void OpenBlocks::close_for(Span next) {
    const auto loop = std::find_if_not(open_.rbegin(), open_.rend(), is_no_for);
    if (loop == open_.rend()) {
        return;  // Analysis reports it.
    }
    if (loop != open_.rbegin() && !take_excuse()) {
        const Block& crossed = open_.back();
        diagnostics_.error(crossed.span,
                           fmt::format("this `{}` has no `{}` before the `next` on {}", opening_word(crossed.kind),
                                       closing_word(crossed.kind), line_name(next, crossed.span)));
        excuse_one();
    }
    open_.erase(std::next(loop).base());
}

void OpenBlocks::abandon(Span cause, Statements& out) {
    const Block& block = open_.back();
    if (!take_excuse()) {
        const std::string before =
            cause.file != nullptr ? fmt::format(" before the `{}` on {}", cause.text(), line_name(cause, block.span))
                                  : "";
        diagnostics_.error(
            block.span,
            fmt::format("this `{}` has no `{}`{}", opening_word(block.kind), closing_word(block.kind), before),
            block.kind == BlockKind::if_block ? "an `if` whose line ends at `then` governs the lines down to `endif`"
                                              : "");
    }
    abandoned_.push_back(block.kind);
    has_lost_routine_ = has_lost_routine_ || block.kind >= BlockKind::sub;
    close(block.span, out);
}

// A `for` that is open by itself is left to analysis.
void OpenBlocks::close_all(Span cause, Statements& out) {
    while (innermost() != nullptr && innermost()->macro_depth == macro_depth_) {
        is_no_for(open_.back()) ? abandon(cause, out) : open_.pop_back();
    }
}

void OpenBlocks::leave_macro(Statements& out) {
    close_all({}, out);
    --macro_depth_;
}

}  // namespace woodgrain::compiler
