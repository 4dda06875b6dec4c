// One function for each kind of statement. A mistake spoils only its statement.
#include "compiler/codegen/generate.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/arithmetic_code.h"
#include "compiler/codegen/assignment_code.h"
#include "compiler/codegen/block_code.h"
#include "compiler/codegen/context.h"
#include "compiler/codegen/flow_warnings.h"
#include "compiler/codegen/index_limits.h"
#include "compiler/codegen/loop_code.h"
#include "compiler/codegen/pair_code.h"
#include "compiler/codegen/points_code.h"
#include "compiler/codegen/program_facts.h"
#include "compiler/codegen/score_code.h"
#include "compiler/codegen/table_code.h"
#include "compiler/codegen/unused_parts.h"
#include "compiler/sema/number.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

class Generator {
public:
    Generator(const CheckedProgram& checked, ir::Program& program, Messages& messages)
        : program_(program), context_(checked, program, messages), out_(context_.out) {
        context_.streams_fit_pages = streams_fit_pages(checked);
        context_.lower_steps = [this](const bound::Statements& steps) { lower_steps(steps); };
    }

    void generate(Features features) {
        context_.features = features;
        out_.place(program_.add({.names = {"game"}, .is_entry = true}));
        for (const auto& feature : features) context_.messages.attempt([&] { feature->start_code(context_); });
        generate(context_.checked.statements);
        end_program();
        out_.set_source({});
        context_.messages.attempt([&] { context_.kernel->finish(); });
        out_.place_routines();
        for (const auto& feature : features) feature->finish_code(context_);
        switch_off_unused_parts(context_.checked, program_);
        limit_indexes(context_);
        if (!context_.messages.has_errors()) warn_about_flow(program_, last_block_, function_ends_, context_.messages);
    }

private:
    void generate(const bound::Statements& statements) {
        for (const bound::Statement& statement : statements) {
            if (context_.messages.is_full()) return;
            out_.set_source(statement.span);
            context_.messages.attempt(
                [&] { std::visit([&](const auto& content) { lower(content); }, statement.content); });
            if (statement.as<bound::Data>() == nullptr && statement.as<bound::Label>() == nullptr)
                follows_assembly_ = statement.as<bound::InlineAssembly>() != nullptr;
        }
    }

    // Assembly at the very end is a routine or a table, which nothing runs out of.
    void end_program() {
        if (!out_.is_open()) return;
        last_block_ = program_.order.back();
        out_.finish({.kind = follows_assembly_ ? ir::Exit::Kind::none : ir::Exit::Kind::restart});
    }

    template <typename KernelStatement>
    void lower(const KernelStatement& statement) {
        context_.kernel->lower(statement);
    }

    void lower(const bound::Label& label) { out_.place(context_.label_block(label.label)); }
    void lower(const bound::Assign& assignment) { assign_byte(context_, assignment); }
    void lower(const bound::AssignBit& assignment) { assign_bit(context_, assignment); }
    void lower(const bound::AssignPair& assignment) { PairCode(context_).assign(assignment); }
    void lower(const bound::Seed& seed) { seed_rand(context_, seed.value); }
    void lower(const bound::AddPoints& points) { add_points(context_, points); }
    void lower(const bound::MultiplyScore& product) { multiply_score(context_, product); }
    void lower(const bound::AssignScore& assignment) { assign_score(context_, assignment); }
    void lower(const bound::Step& step) { context_.values.step(step.place, step.is_up); }
    void lower(const bound::For& loop) { loops_.push_back(open_loop(context_, loop)); }
    void lower(const bound::Data& data) { generate_data(context_, data, follows_assembly_); }
    void lower(const bound::InlineAssembly& block) { out_.emit_assembly(block.assembly); }
    void lower(const bound::Extension& extension) { extension.lower(context_); }

    void lower(const bound::If& choice) {
        const ir::BlockId done = out_.new_block();
        std::vector<ir::BlockId> elses;
        for (std::size_t i = 0; i < choice.elses.size(); ++i) elses.push_back(out_.new_block());
        for (std::size_t i = 0; i < choice.clauses.size(); ++i) {
            const bound::If::Clause& clause = choice.clauses[i];
            const ir::BlockId body = out_.new_block();
            const ir::BlockId otherwise =
                elses.empty() ? done : elses[std::min(choice.clauses.size() - 1 - i, elses.size() - 1)];
            out_.set_source(clause.span);
            context_.values.branch(clause.condition, body, otherwise);
            out_.place(body);
            generate(clause.body);
        }
        for (std::size_t i = 0; i < elses.size(); ++i) {
            if (out_.is_open()) out_.jump(done);
            out_.place(elses[i]);
            generate(choice.elses[i]);
        }
        out_.place(done);
    }

    void lower_steps(const bound::Statements& steps) {
        for (const bound::Statement& step : steps)
            std::visit([&](const auto& content) { lower(content); }, step.content);
    }

    ir::BlockId block_of(bound::AnchorId anchor) {
        const auto [entry, is_new] = anchors_.try_emplace(anchor);
        return is_new ? entry->second = out_.new_block() : entry->second;
    }

    void lower(const bound::Sequence& sequence) { lower_steps(sequence.steps); }
    void lower(const bound::Fill& fill) { generate_fill(context_, fill); }
    void lower(const bound::Anchor& anchor) { out_.place(block_of(anchor.id)); }
    void lower(const bound::Select& select) {
        generate_select(context_, select, [&](bound::AnchorId anchor) { return block_of(anchor); });
    }

    void lower(const bound::Branch& branch) {
        const std::optional<int> known = branch.condition.known();
        if (!known)
            return context_.values.branch(branch.condition, block_of(branch.if_true), block_of(branch.if_false));
        if (out_.is_open()) out_.jump(block_of(*known != 0 ? branch.if_true : branch.if_false));
    }

    void lower(const bound::Jump& jump) {
        const ir::BlockId to = context_.label_block(jump.label);
        jump.is_call ? out_.call(to) : out_.jump(to);
    }

    void lower(const bound::OnJump& jump) {
        ir::Exit table{.kind = ir::Exit::Kind::table};
        for (const SymbolId label : jump.labels) table.choices.push_back(context_.label_block(label));
        context_.values.load_x(jump.selector);
        // Only a number that can pass the list pays for a test.
        const bool may_pass = Number::byte(jump.selector).range.most >= std::ssize(jump.labels);
        const ir::BlockId past = out_.new_block();
        if (may_pass) {
            out_.emit(cpx, immediate(static_cast<int>(jump.labels.size())));
            out_.branch(bcs, past);
        }
        if (jump.is_call) {
            const Span source = out_.source();
            out_.call(out_.routine(fmt::format("wg_on_gosub{}", ++on_gosub_count_), [&] {
                out_.set_source(source);
                out_.finish(std::move(table));
            }));
        } else {
            out_.finish(std::move(table));
        }
        if (may_pass) out_.place(past);
    }

    void lower(const bound::Return& statement) {
        if (statement.ends_function) return end_function();
        if (statement.value) context_.values.load_a(*statement.value);
        out_.leave(statement.value.has_value(), statement.to);
    }

    void end_function() {
        if (!out_.is_open()) return;
        const Span end = out_.source();
        out_.set_source({});  // The function may have returned already, and that is no unreachable line.
        out_.emit(lda, immediate(0));
        out_.set_source(end);
        function_ends_.push_back(program_.order.back());
        out_.leave(true);
    }

    void lower(const bound::Simple& simple) {
        switch (simple.action) {
            case ast::Action::next: return close_innermost_loop();
            case ast::Action::pop:
                out_.emit({.mnemonic = pla, .drops_return = true});
                return out_.emit({.mnemonic = pla, .drops_return = true});
            case ast::Action::reboot: return out_.finish({.kind = ir::Exit::Kind::restart});
            case ast::Action::drawscreen: return draw_screen();
            case ast::Action::rerand: return step_rand(context_);
            case ast::Action::vblank: return start_vblank();
        }
    }

    void close_innermost_loop() {
        if (loops_.empty()) return;  // after an error
        close_loop(context_, loops_.back());
        loops_.pop_back();
    }

    void for_each_feature(void (Feature::*write)(Context&)) {
        for (const auto& feature : context_.features) (*feature.*write)(context_);
    }

    void draw_screen() {
        context_.prepare_frame();
        for_each_feature(&Feature::enter_kernel);
        out_.call_kernel("drawscreen");
        for_each_feature(&Feature::leave_kernel);
    }

    void start_vblank() {
        const ir::BlockId body = out_.new_block();
        out_.place(body);
        const Bank bank = out_.bank();
        const Bank kernel_bank = context_.target.cartridge.kernel_bank;
        ir::BlockId entry = body;
        const bool is_wrapped = std::ranges::any_of(context_.features, &Feature::lends_to_kernel);
        if (bank != kernel_bank || is_wrapped) {
            out_.enter_bank(kernel_bank);
            entry = out_.routine("wg_far_vblank", [&] {
                if (!is_wrapped) return out_.jump(body);
                for_each_feature(&Feature::leave_kernel);
                out_.call(body);
                for_each_feature(&Feature::enter_kernel);
                out_.leave();
            });
            out_.enter_bank(bank);
        }
        program_[entry].names.emplace_back("vblank_bB_code");
        program_[entry].is_entry = true;
    }

    void lower(const bound::StartBank& start) {
        if (!context_.target.cartridge[start.bank].holds_code) end_program();
        if (out_.is_open() && follows_assembly_) out_.finish({});
        out_.enter_bank(start.bank);
        out_.place(out_.new_block());
    }

    void lower(const bound::Function& function) {
        out_.place(context_.function_block(function.function, false));
        out_.emit(sta, at(context_.address("temp1")));
        out_.emit(sty, at(context_.address("temp2")));
        out_.place(context_.function_block(function.function, true));
    }

    ir::Program& program_;
    Context context_;
    Emitter& out_;
    std::vector<OpenLoop> loops_;
    std::map<bound::AnchorId, ir::BlockId> anchors_;
    std::vector<ir::BlockId> function_ends_;
    std::optional<ir::BlockId> last_block_;
    bool follows_assembly_ = false;
    int on_gosub_count_ = 0;
};

}  // namespace

ir::Program generate(const CheckedProgram& checked, Features features, Messages& messages) {
    ir::Program program{.equates = list_equates(checked),
                        .scratch = choose_scratch(checked),
                        .plain_variables = list_plain_variables(checked),
                        .assembly_encloses_code = checked.assembly_encloses_code};
    Generator(checked, program, messages).generate(features);
    return program;
}

}  // namespace woodgrain::compiler
