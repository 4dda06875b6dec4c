// One function for each kind of statement. A mistake spoils only its statement.
#include "compiler/codegen/generate.h"

#include <fmt/core.h>

#include "compiler/codegen/arithmetic_code.h"
#include "compiler/codegen/assignment_code.h"
#include "compiler/codegen/context.h"
#include "compiler/codegen/flow_warnings.h"
#include "compiler/codegen/loop_code.h"
#include "compiler/codegen/program_facts.h"
#include "compiler/codegen/table_code.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

template <typename... Kinds>
bool is_any_of(const Statement& statement) {
    return (std::holds_alternative<Kinds>(statement.content) || ...);
}

bool makes_code(const Statement& statement) {
    return !is_any_of<ast::Data, ast::Label, ast::Define, ast::AutodimRange, ast::Autodim, ast::Set,
                      ast::AnimationDeclaration>(statement);
}

class Generator {
public:
    Generator(CheckedProgram& checked, ActorCode& actors, ir::Program& program, Messages& messages)
        : actors_(actors), program_(program), context_(checked, program, messages), out_(context_.out) {
        context_.streams_fit_pages = streams_fit_pages(checked);
    }

    void generate() {
        out_.place(program_.add({.names = {"game"}, .is_entry = true}));
        actors_.start(context_);
        generate(context_.checked.statements);
        end_program();
        out_.set_source({});
        context_.messages.attempt([&] { context_.kernel->finish(); });
        out_.place_routines();
        if (!context_.messages.has_errors()) warn_about_flow(program_, last_block_, context_.messages);
    }

private:
    void generate(const Statements& statements) {
        for (const Statement& statement : statements) {
            if (context_.messages.is_full()) return;
            statement_ = &statement;
            out_.set_source(statement.span);
            context_.messages.attempt([&] {
                if (!actors_.lower(statement))
                    std::visit([&](const auto& content) { lower(content); }, statement.content);
            });
            if (makes_code(statement)) follows_assembly_ = context_.checked.assembly_blocks.contains(&statement);
        }
    }

    // Assembly at the very end is a routine or a table, which nothing runs out of.
    void end_program() {
        if (!out_.is_open()) return;
        last_block_ = program_.order.back();
        out_.finish({.kind = follows_assembly_ ? ir::Exit::Kind::none : ir::Exit::Kind::restart});
    }

    void lower(const ast::Label& label) { out_.place(context_.label_block(label.name.text)); }
    void lower(const ast::Assign& assignment) { generate_assignment(context_, assignment); }
    void lower(const ast::Step& step) { context_.values.step(context_.resolver.place(step.target), step.is_up); }
    void lower(const ast::Picture& picture) { context_.kernel->picture(picture); }
    void lower(const ast::Playfield& playfield) { context_.kernel->playfield(playfield); }
    void lower(const ast::Command& command) { context_.kernel->command(command); }
    void lower(const ast::Data& data) { generate_data(context_, data, follows_assembly_); }
    void lower(const ast::Assembly& /*assembly*/) { paste_assembly(); }
    void lower(const ast::Include& /*include*/) { paste_assembly(); }
    // Declarations have been read already.
    void lower(const ast::Define& /*define*/) {}
    void lower(const ast::AutodimRange& /*range*/) {}
    void lower(const ast::Autodim& /*autodim*/) {}
    void lower(const ast::Set& /*set*/) {}
    void lower(const ast::AnimationDeclaration& /*declaration*/) {}
    void lower(const ast::ActorCommand& /*taken_by_actors*/) {}

    void paste_assembly() {
        const auto found = context_.checked.assembly_blocks.find(statement_);
        if (found != context_.checked.assembly_blocks.end()) out_.emit_assembly(found->second);
    }

    void lower(const ast::AssemblyMacro& call) {
        std::string text = " " + call.name.text;
        for (const Expr& argument : call.arguments) {
            const bool is_address =
                argument.kind == Expr::Kind::name && context_.resolver.kind_of(argument) != SymbolKind::constant;
            text += fmt::format(" {}{},", is_address ? "" : "#", context_.checked.symbols.evaluate(argument).text());
        }
        if (!call.arguments.empty()) text.pop_back();
        out_.emit_assembly(assembler::summarise(AssemblyText{{text, out_.source()}}));
    }

    void lower(const ast::If& choice) {
        const ir::BlockId done = out_.new_block();
        std::vector<ir::BlockId> elses;
        for (std::size_t i = 0; i < choice.elses.size(); ++i) elses.push_back(out_.new_block());
        for (std::size_t i = 0; i < choice.clauses.size(); ++i) {
            const ast::If::Clause& clause = choice.clauses[i];
            const ir::BlockId body = out_.new_block();
            const ir::BlockId otherwise =
                elses.empty() ? done : elses[std::min(choice.clauses.size() - 1 - i, elses.size() - 1)];
            out_.set_source(clause.condition.span);
            context_.messages.attempt(
                [&] { context_.values.branch(context_.resolver.condition(clause.condition), body, otherwise); });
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

    void lower(const ast::Jump& jump) {
        const ir::BlockId to = context_.destination(jump.to);
        jump.is_call ? out_.call(to) : out_.jump(to);
    }

    void lower(const ast::OnJump& jump) {
        constexpr std::size_t most_choices = 256;
        if (jump.choices.size() > most_choices)
            throw InputError(out_.source(), fmt::format("`on` can choose from at most {} labels", most_choices));
        ir::Exit table{.kind = ir::Exit::Kind::table};
        for (const ast::Destination& choice : jump.choices) table.choices.push_back(context_.destination(choice));
        context_.values.load_x(context_.resolver.value(jump.selector));
        if (!jump.is_call) return out_.finish(std::move(table));
        const Span source = out_.source();
        out_.call(out_.routine(fmt::format("wg_on_gosub{}", ++on_gosub_count_), [&] {
            out_.set_source(source);
            out_.finish(std::move(table));
        }));
    }

    void lower(const ast::Return& statement) {
        if (statement.value) context_.values.load_a(context_.resolver.value(*statement.value));
        const ir::ReturnTo to = statement.to == ast::ReturnTo::this_bank    ? ir::ReturnTo::this_bank
                                : statement.to == ast::ReturnTo::other_bank ? ir::ReturnTo::other_bank
                                                                            : ir::ReturnTo::any_bank;
        out_.leave(statement.value.has_value(), to);
    }

    void lower(const ast::For& loop) {
        loops_.emplace_back();  // A faulty `for` still has its `next`.
        loops_.back() = open_loop(context_, loop);
    }

    void lower(const ast::Simple& simple) {
        switch (simple.action) {
            case ast::Action::next: return close_innermost_loop();
            case ast::Action::pop:
                out_.emit({.mnemonic = pla, .drops_return = true});
                return out_.emit({.mnemonic = pla, .drops_return = true});
            case ast::Action::reboot: return out_.finish({.kind = ir::Exit::Kind::restart});
            case ast::Action::drawscreen: return out_.call_kernel("drawscreen");
            case ast::Action::rerand: return step_rand(context_);
            case ast::Action::vblank: return start_vblank();
        }
    }

    void close_innermost_loop() {
        if (loops_.empty()) return;  // reported by the checker
        const std::optional<OpenLoop> loop = std::move(loops_.back());
        loops_.pop_back();
        if (loop) close_loop(context_, *loop);
    }

    void start_vblank() {
        if (vblank_line_ != 0)
            throw InputError(out_.source(), fmt::format("there is already a `vblank`, on line {}", vblank_line_));
        vblank_line_ = out_.source().line();
        const ir::BlockId body = out_.new_block();
        out_.place(body);
        const Bank bank = out_.bank();
        const Bank kernel_bank = context_.target.cartridge.kernel_bank;
        ir::BlockId entry = body;
        if (bank != kernel_bank) {
            out_.enter_bank(kernel_bank);
            entry = out_.routine("wg_far_vblank", [&] { out_.jump(body); });
            out_.enter_bank(bank);
        }
        program_[entry].names.emplace_back("vblank_bB_code");
        program_[entry].is_entry = true;
    }

    void lower(const ast::Bank& bank) {
        if (bank.number <= number_of(out_.bank()) || bank.number > std::ssize(context_.target.cartridge.banks)) return;
        if (!context_.target.cartridge[Bank{bank.number}].holds_code) end_program();
        if (out_.is_open() && follows_assembly_) out_.finish({});
        out_.enter_bank(Bank{bank.number});
        context_.resolver.enter_bank(Bank{bank.number});
        out_.place(out_.new_block());
    }

    void lower(const ast::Function& function) {
        out_.place(context_.function_block(function.name.text, false));
        out_.emit(sta, at(context_.address("temp1")));
        out_.emit(sty, at(context_.address("temp2")));
        out_.place(context_.function_block(function.name.text, true));
    }

    ActorCode& actors_;
    ir::Program& program_;
    Context context_;
    Emitter& out_;
    const Statement* statement_ = nullptr;
    std::vector<std::optional<OpenLoop>> loops_;
    std::optional<ir::BlockId> last_block_;
    bool follows_assembly_ = false;
    int on_gosub_count_ = 0;
    int vblank_line_ = 0;
};

}  // namespace

ir::Program generate(CheckedProgram& checked, ActorCode& actors, Messages& messages) {
    ir::Program program{.equates = list_equates(checked),
                        .scratch = choose_scratch(checked),
                        .plain_variables = list_plain_variables(checked),
                        .assembly_encloses_code = checked.assembly_encloses_code};
    Generator(checked, actors, program, messages).generate();
    return program;
}

}  // namespace woodgrain::compiler
