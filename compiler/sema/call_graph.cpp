#include "compiler/sema/call_graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "compiler/syntax/walk.h"

namespace woodgrain::compiler {
namespace {

// A node is a run of statements. A call is an edge like any other, and `return` has none, so what a routine's first
// node leads to is just what can run before it returns.
class FlowGraph {
public:
    using Node = std::size_t;

    explicit FlowGraph(Analysis& analysis) : analysis_(analysis), scopes_(analysis.scopes) {
        for (const Frame& frame : scopes_.statement_frames) frame_nodes_[frame.owner] = add_node();
        walk(analysis.syntax);
        for (const Jump& jump : jumps_) analysis.messages.attempt([&] { check(jump); });
    }

    Node node_of(const Frame& frame) const {
        const auto found = frame_nodes_.find(frame.owner);
        return found != frame_nodes_.end() ? found->second : nowhere_;
    }

    // By node: the place that leads there from `start`, which is nowhere for a node that is not reached.
    std::vector<Span> reached_from(Node start) const {
        std::vector<Span> ways(edges_.size());
        for (std::vector<Node> pending{start}; !pending.empty();) {
            const Node node = pending.back();
            pending.pop_back();
            for (const auto& [to, where] : edges_[node]) {
                if (ways[to].file != nullptr) continue;
                ways[to] = where;
                pending.push_back(to);
            }
        }
        return ways;
    }

private:
    struct Open {
        Node start = 0;
        Node after = 0;
        bool has_last_arm = false;
    };
    struct Jump {
        const Word* label = nullptr;
        const ast::Routine* from = nullptr;
        bool is_call = false;
    };

    Node add_node() {
        edges_.emplace_back();
        return edges_.size() - 1;
    }
    Node named(const std::string& name) {
        const auto [entry, is_new] = named_.try_emplace(name, edges_.size());
        return is_new ? add_node() : entry->second;
    }
    Node label(const std::string& name) { return named("." + name); }
    void link(Node from, Node to) { edges_[from].emplace_back(to, where_); }
    void run_into(Node next) { link(std::exchange(current_, next), next); }
    void stop() { current_ = add_node(); }

    void walk(Statements& statements) {
        for (Statement& statement : statements) {
            where_ = statement.span;
            statement_ = &statement;
            const bool is_arm = statement.as<ast::BlockArm>() != nullptr;
            if (!is_arm) link_calls(current_, statement);
            if (is_arm) link_calls(open_.back().start, statement);
            std::visit([&](auto& content) { pass(content); }, statement.content);
        }
    }

    void link_calls(Node from, Statement& statement) {
        if (const auto own = frame_nodes_.find(&statement); own != frame_nodes_.end()) {
            link(from, own->second);
            from = own->second;
        }
        for_each_expression(statement, [&](const Expr& expr, ExprRole /*role*/) { link_calls(from, expr); });
    }

    void link_calls(Node from, const Expr& expr) {
        for (const Expr& operand : expr.operands) link_calls(from, operand);
        if (expr.kind != Expr::Kind::call || !scopes_.routines.contains(expr.text)) return;
        link(from, named(expr.text));
        if (const Symbol* entry = scopes_.callee(expr) != nullptr ? analysis_.symbols.find_label(expr.text) : nullptr)
            analysis_.refer(entry->id, name_of(expr), Reference::Use::jump);
    }

    template <typename Other>
    void pass(Other& /*statement*/) {
        for_each_destination(*statement_, [&](const ast::Destination& handler) {
            link(named("animate "), label(handler.label.text));
            jumps_.push_back({&handler.label, nullptr, true});
        });
        const auto assembly = analysis_.assembly_blocks.find(statement_);
        if (assembly == analysis_.assembly_blocks.end()) return;
        for (const assembler::Reference& reference : assembly->second.references) {
            if (reference.name.starts_with('.') || scopes_.routines.contains(reference.name))
                link(current_, named(reference.name));
        }
    }

    void pass(ast::ActorCommand& command) {
        if (command.kind == ast::ActorCommand::Kind::animate) link(current_, named("animate "));
    }

    void pass(ast::Label& here) {
        const Node node = label(here.name.text);
        if (routine_ != nullptr) owners_[here.name.text] = routine_;
        if (!labels_.insert(here.name.text).second) doubled_labels_.insert(here.name.text);
        // A gosub of a sub's own name is a call of it.
        if (routine_ != nullptr && routine_->name.text == here.name.text) return link(node, current_);
        run_into(node);
    }

    void jump(const ast::Destination& to, bool is_call) {
        link(current_, label(to.label.text));
        jumps_.push_back({&to.label, routine_, is_call});
    }
    void pass(ast::Jump& statement) {
        jump(statement.to, statement.is_call);
        if (!statement.is_call) stop();
    }
    void pass(ast::OnJump& statement) {
        for (const ast::Destination& choice : statement.choices) jump(choice, statement.is_call);
    }
    void pass(ast::Return& /*statement*/) { stop(); }
    void pass(ast::Exit& exit) {
        if (exit.kind >= ast::BlockKind::sub) stop();
    }

    // A loop's limit is worked out again at `next`.
    void pass(ast::For& /*loop*/) {
        run_into(add_node());
        link_calls(current_, *statement_);
        for_loops_.push_back(current_);
    }

    void pass(ast::Simple& simple) {
        if (simple.action == ast::Action::reboot) stop();
        if (simple.action == ast::Action::drawscreen) link(current_, named("vblank "));
        if (simple.action == ast::Action::vblank) run_into(named("vblank "));
        if (simple.action == ast::Action::pop && routine_ != nullptr) {
            analysis_.messages.error(where_, fmt::format("`pop` can't leave `{}`", routine_->name.text),
                                     "set a variable that the caller tests");
        }
        if (simple.action != ast::Action::next || for_loops_.empty()) return;
        link(current_, for_loops_.back());
        run_into(add_node());
        link(for_loops_.back(), current_);
        for_loops_.pop_back();
    }

    void pass(ast::If& choice) {
        const Node start = current_;
        const Node after = add_node();
        if (choice.elses.empty()) link(start, after);
        run_into(add_node());
        for (ast::If::Clause& clause : choice.clauses) {
            for (Statements& body : choice.elses) link(current_, named_for(body));
            walk(clause.body);
        }
        for (Statements& body : choice.elses) {
            link(std::exchange(current_, named_for(body)), after);
            walk(body);
        }
        run_into(after);
    }

    Node named_for(const Statements& body) {
        const auto [entry, is_new] = elses_.try_emplace(&body, edges_.size());
        return is_new ? add_node() : entry->second;
    }

    // Its condition may be tested again from within.
    void pass(ast::BlockStart& /*start*/) {
        run_into(add_node());
        link_calls(current_, *statement_);
        open_.push_back({current_, add_node()});
        run_into(add_node());
    }

    void pass(ast::BlockArm& arm) {
        Open& block = open_.back();
        block.has_last_arm = !arm.condition && arm.choices.empty();
        link(std::exchange(current_, block.start), block.after);
        run_into(add_node());
    }

    void pass(ast::BlockEnd& end) {
        if (end.kind >= ast::BlockKind::sub) {
            current_ = std::exchange(routine_, nullptr) != nullptr ? before_routine_ : add_node();
            return;
        }
        const Open block = open_.back();
        open_.pop_back();
        if (end.kind == ast::BlockKind::while_loop || end.kind == ast::BlockKind::do_loop) link(current_, block.start);
        if (!block.has_last_arm) link(block.start, block.after);
        run_into(block.after);
    }

    void pass(ast::Routine& header) {
        routine_ = &header;
        before_routine_ = std::exchange(current_, named(header.name.text));
        frame_nodes_[statement_] = current_;
    }

    void pass(ast::Function& function) {
        run_into(named(function.name.text));
        frame_nodes_[statement_] = current_;
    }

    void check(const Jump& jump) const {
        const Word& name = *jump.label;
        if (doubled_labels_.contains(name.text)) return;  // which is an error already
        const auto owner = owners_.find(name.text);
        const ast::Routine* to = owner != owners_.end() ? owner->second : nullptr;
        if (to != nullptr && to->name.text == name.text) {
            if (jump.is_call && to->parameters.empty()) return;
            throw InputError(name.span,
                             fmt::format("`{}` {}", name.text,
                                         jump.is_call ? "has parameters, so it needs arguments"
                                                      : "is a routine, so it must be called"),
                             fmt::format("write `call {}{}`", name.text, to->parameters.empty() ? "" : "(…)"));
        }
        if (to == jump.from || analysis_.symbols.find_label(name.text) == nullptr) return;
        if (to != nullptr)
            throw InputError(name.span,
                             fmt::format("`{}` is inside `{}`, so only that can jump to it", name.text, to->name.text));
        if (jump.is_call || analysis_.symbols.find_label(name.text)->kind != SymbolKind::label) return;
        throw InputError(name.span,
                         fmt::format("`{}` is outside `{}`, which `goto` can't leave", name.text, jump.from->name.text),
                         "set a variable that the caller tests, and return");
    }

    Analysis& analysis_;
    const Scopes& scopes_;
    std::vector<std::vector<std::pair<Node, Span>>> edges_;
    std::map<std::string, Node> named_;  // routines, labels with a dot, and with a space what a statement calls unnamed
    std::map<const Statement*, Node> frame_nodes_;
    std::map<const Statements*, Node> elses_;
    std::map<std::string, const ast::Routine*> owners_;  // of labels
    WordSet labels_;
    WordSet doubled_labels_;
    std::vector<Jump> jumps_;
    std::vector<Open> open_;
    std::vector<Node> for_loops_;
    const Node nowhere_ = add_node();
    Node current_ = add_node();
    Node before_routine_ = 0;
    const ast::Routine* routine_ = nullptr;
    Statement* statement_ = nullptr;
    Span where_;
};

// Each ring of routines is one mistake.
void report_recursion(Analysis& analysis, const FlowGraph& flow) {
    std::vector<const Routine*> routines;
    for (const auto& [name, routine] : analysis.scopes.routines) {
        if (routine.header != nullptr || !routine.frame.variables.empty()) routines.push_back(&routine);
    }
    std::set<const Routine*> explained;
    for (const Routine* routine : routines) {
        const std::vector<Span> ways = flow.reached_from(flow.node_of(routine->frame));
        const Span call = ways[flow.node_of(routine->frame)];
        if (call.file == nullptr || explained.contains(routine)) continue;
        analysis.messages.error(call, fmt::format("this calls `{}` while it is still running", routine->name.text),
                                "a routine has one set of variables, so it can't call itself, even through others");
        for (const Routine* other : routines) {
            if (ways[flow.node_of(other->frame)].file != nullptr) explained.insert(other);
        }
    }
}

}  // namespace

CallGraph make_call_graph(Analysis& analysis) {
    const Scopes& scopes = analysis.scopes;
    if (scopes.routines.empty() || scopes.routines.size() > Scopes::most_routines) return {};
    const FlowGraph flow(analysis);
    report_recursion(analysis, flow);

    std::vector<const Frame*> frames;
    for (const auto& [name, routine] : scopes.routines) {
        if (!routine.frame.variables.empty()) frames.push_back(&routine.frame);
    }
    for (const Frame& frame : scopes.statement_frames) frames.push_back(&frame);
    if (frames.size() > 2 * Scopes::most_routines)
        throw InputError(frames.back()->owner->span,
                         "this program has more calls within calls than any cartridge holds");

    std::vector<std::vector<bool>> reaches;
    std::vector<int> caller_counts(frames.size());
    for (const Frame* frame : frames) {
        const std::vector<Span> ways = flow.reached_from(flow.node_of(*frame));
        reaches.emplace_back();
        for (std::size_t i = 0; i < frames.size(); ++i) {
            reaches.back().push_back(ways[flow.node_of(*frames[i])].file != nullptr);
            caller_counts[i] += reaches.back().back() ? 1 : 0;
        }
    }
    std::vector<std::size_t> order(frames.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return caller_counts[i]; });
    CallGraph graph;
    for (const std::size_t from : order) {
        graph.frames.push_back(frames[from]);
        graph.reaches.emplace_back();
        for (const std::size_t to : order) graph.reaches.back().push_back(reaches[from][to]);
    }
    return graph;
}

}  // namespace woodgrain::compiler
