// Turns the lines of blocks and routines into branches between anchors, laid out as a careful author would with `goto`.
#pragma once

#include "compiler/sema/resolver.h"

namespace woodgrain::compiler {

class BlockBinder {
public:
    explicit BlockBinder(Resolver& resolver) : resolver_(resolver), analysis_(resolver.analysis()) {}

    // The globals' starting values.
    void start_program(bound::Statements& out);
    // False if it is not one of these statements. A mistake goes to the messages.
    bool bind(const Statement& statement, bound::Statements& out);
    // What must come after any other statement.
    void follow(const Statement& statement, bound::Statements& out);

private:
    using AnchorId = bound::AnchorId;

    struct Open {
        ast::BlockKind kind = ast::BlockKind::if_block;
        const ast::BlockStart* start = nullptr;
        const ast::For* loop = nullptr;
        AnchorId top{};
        AnchorId next{};  // the next arm's test, or a loop's
        AnchorId done{};
        Span span;
        bool is_left = false;     // by `exit for`
        std::size_t first = 0;    // where the block starts among the bound statements
        std::size_t arm = 0;      // and its current arm
        bool is_arm_off = false;  // by a constant test
        bool is_settled = false;  // an arm is sure to have been taken
        bool has_arm = false;
        std::optional<Expr> selector;    // that is compared with each case
        std::optional<Value> condition;  // of a loop
    };

    // bind_blocks.cpp
    bool bind(const ast::BlockStart& start);
    bool bind(const ast::BlockArm& arm);
    bool bind(const ast::BlockEnd& end);
    bool bind(const ast::Exit& exit);
    bool bind(const ast::For& loop);
    bool bind(const ast::Simple& simple);
    template <typename Other>
    static bool bind(const Other& /*statement*/) {
        return false;
    }
    void start_arm(Open& block, const std::optional<Value>& condition);
    void end_arm(Open& block);
    void close_typed_loop(const Open& block);

    // bind_select.cpp
    void start_select(Open& block);
    void start_case(Open& block, const ast::BlockArm& arm);
    bound::Select::Case constant_case(const ast::BlockArm::Choice& choice);

    // bind_routines.cpp
    bool bind(const ast::Routine& header);
    bool bind(const ast::Function& function);
    bool bind(const ast::Var& var);
    bool bind(const ast::Call& call);
    bool bind(const ast::Return& statement);
    void start_locals();
    void leave_routine(const Expr* value);
    void end_routine();

    AnchorId new_anchor() { return AnchorId{anchor_count_++}; }
    void add(bound::Statement::Content content) { out_->push_back({statement_->span, std::move(content)}); }
    void go_to(AnchorId anchor) { add(bound::Branch{Value::constant(1), anchor, anchor}); }
    Value test(const std::optional<Expr>& condition, bool is_until = false);
    // Runs something that adds statements, and gives them this statement's place.
    void attempt(const std::function<void()>& add_statements);

    Resolver& resolver_;
    Analysis& analysis_;
    const Statement* statement_ = nullptr;
    bound::Statements* out_ = nullptr;
    std::vector<Open> open_;
    std::vector<Open> for_loops_;
    const Routine* routine_ = nullptr;
    std::optional<AnchorId> past_routine_;
    std::set<const ast::Var*> started_at_once_;  // locals whose `var` is sure to run before anything else
    std::uint32_t anchor_count_ = 0;
};

}  // namespace woodgrain::compiler
