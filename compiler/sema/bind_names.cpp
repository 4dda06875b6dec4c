#include "compiler/sema/bind_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compiler/ir/stack_depth.h"
#include "compiler/sema/kernel_names.h"
#include "compiler/syntax/walk.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

using Use = Reference::Use;

void describe_byte(Analysis& analysis, const std::string& name, MemoryModel::Role role) {
    const Symbol* symbol = analysis.symbols.find(name);
    if (symbol != nullptr && symbol->source.file == nullptr && symbol->operand.value)
        analysis.memory.describe(*symbol->operand.value, name, role);
}

void describe_ram(Analysis& analysis) {
    using enum MemoryModel::Role;
    const auto describe = [&](const std::string& name, MemoryModel::Role role) { describe_byte(analysis, name, role); };
    for (int address = MemoryModel::last_address; address > MemoryModel::last_address - ir::stack_bytes; --address)
        analysis.memory.describe(address, "", stack);
    // A Superchip must be known before the names that reach it are bound.
    if (analysis.target.cartridge.has_superchip)
        analysis.memory.add_cartridge_ram(analysis.target.kernel->spare_cartridge_ram(analysis));
    for (int number = 0; number < 48; ++number) describe(fmt::format("var{}", number), kernel);
    for (int number = 1; number <= 6; ++number) describe(fmt::format("aux{}", number), kernel);
    for (char name = 'a'; name <= 'z'; ++name) describe({name}, letter);
    for (int number = 1; number <= 7; ++number)
        describe(fmt::format("temp{}", number), number < 7 ? temp : switch_temp);
    for (int number = 1; number <= 4; ++number) describe(fmt::format("stack{}", number), stack);
}

class NameBinder {
public:
    explicit NameBinder(Analysis& analysis)
        : analysis_(analysis), symbols_(analysis.symbols), memory_(analysis.memory) {}

    void bind() {
        const std::vector<const assembler::Summary*> own_assembly = list_own_assembly();
        for (const assembler::Summary* piece : own_assembly) {
            for (const assembler::Definition& definition : piece->definitions) {
                if (!definition.value.terms.empty()) equates_.emplace(definition.name, &definition.value);
            }
        }
        for_each_statement(analysis_.syntax, [&](Statement& statement) { bind(statement); });
        for (const assembler::Summary* piece : own_assembly) bind(*piece);
        for (const std::string& word : analysis_.assembly_words) {
            if (const Symbol* symbol = symbols_.find(word)) note_address(*symbol);
        }
    }

private:
    std::vector<const assembler::Summary*> list_own_assembly() const {
        std::vector<const assembler::Summary*> pieces;
        for (const auto& [statement, block] : analysis_.assembly_blocks) pieces.push_back(&block);
        const Runtime& runtime = analysis_.runtime;
        for (const std::vector<AssemblyFile>* files : {&runtime.headers, &runtime.libraries, &runtime.modules}) {
            for (const AssemblyFile& file : *files) {
                if (!file.is_stock) pieces.push_back(&file);
            }
        }
        return pieces;
    }

    // Of a name of the program's, the kernel's, or an equate in assembly.
    std::optional<std::int64_t> evaluate(const std::string& name) {
        const Symbol* symbol = symbols_.find(name);
        if (symbol != nullptr && symbol->operand.value) return *symbol->operand.value;
        const auto equate = equates_.find(name);
        // It has no value while it is being worked out, which ends a circle.
        const auto [known, is_new] = equate_values_.emplace(name, std::nullopt);
        if (is_new && equate != equates_.end() && equate_depth_ < longest_definition_chain) {
            ++equate_depth_;
            known->second = evaluate(*equate->second);
            --equate_depth_;
        }
        return known->second;
    }

    std::optional<std::int64_t> evaluate(const assembler::Expression& expression) {
        return expression.evaluate([&](const std::string& name) { return evaluate(name); });
    }

    // Of a name or a number that stands for a byte.
    std::optional<int> address_of(const Expr& expr) {
        if (expr.kind == Expr::Kind::number) return expr.value;
        if (expr.kind != Expr::Kind::name || expr.symbol == SymbolId::none) return std::nullopt;
        const std::optional<std::int64_t> value = evaluate(symbols_[expr.symbol].name);
        return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
    }

    void bind(Statement& statement) {
        const auto* command = statement.as<ast::Command>();
        const bool has_direction = command != nullptr && command->kind == ast::Command::Kind::pfscroll &&
                                   !analysis_.target.kernel->facts.scroll_directions.empty();
        if (!has_direction) for_each_expression(statement, [&](Expr& expr, ExprRole role) { bind(expr, role); });
        for_each_destination(statement, [&](const ast::Destination& to) {
            if (const Symbol* label = symbols_.find_label(to.label.text))
                analysis_.refer(label->id, to.label, Use::jump);
        });

        // A `dim` keeps its byte from being handed out, even if nothing uses it.
        const auto* define = statement.as<ast::Define>();
        if (const Symbol* symbol = define != nullptr ? symbols_.find(define->name.text) : nullptr) {
            note_use(*symbol);
            if (symbol->kind != SymbolKind::constant) note_dim(*symbol);
        }
        const auto* data = statement.as<ast::Data>();
        const Symbol* pointer = data != nullptr && data->pointer ? symbols_.find(data->name.text) : nullptr;
        if (pointer != nullptr && pointer->operand.value) memory_.note_use(*pointer->operand.value + 1);
        const auto* simple = statement.as<ast::Simple>();
        if (const Symbol* counter = simple != nullptr ? symbols_.find(simple->counter.text) : nullptr)
            analysis_.refer(counter->id, simple->counter, Use::write);
    }

    void bind(Expr& expr, ExprRole role) {
        using enum Expr::Kind;
        if (expr.kind == name || expr.kind == call) bind_name(expr, role);
        // A collision's objects are no variables, though `playfield` is one too.
        if (expr.kind == call && equals_ignoring_case(expr.text, "collision")) return;

        const bool takes_address = expr.kind == value_of || expr.kind == low_byte || expr.kind == high_byte;
        const bool is_subscript = expr.kind == index || expr.kind == bit;
        for (Expr& operand : expr.operands) {
            const bool is_within =
                expr.kind == call || expr.kind == member || (is_subscript && &operand != expr.operands.data());
            bind(operand, takes_address                             ? ExprRole::constant
                          : is_within && role != ExprRole::constant ? ExprRole::read
                                                                    : role);
        }
        if (expr.kind == index) note_element(expr);
        // A bit of a number is a bit of the byte at that address.
        if (const auto address = expr.kind == bit ? address_of(expr.operands[0]) : std::nullopt)
            memory_.note_use(*address);
        if (expr.kind == number && (role == ExprRole::written || role == ExprRole::stepped))
            memory_.note_use(expr.value);
    }

    void bind_name(Expr& expr, ExprRole role) {
        const Symbol* symbol = symbols_.find(expr.text);
        // `RAND` and `Score` are keywords to their authors.
        if (const std::string lower = to_lower(expr.text); symbol == nullptr && is_one_of(lower, {"rand", "score"}))
            symbol = symbols_.find(lower);
        if (symbol == nullptr) return;
        expr.symbol = symbol->id;
        const Use use = expr.kind == Expr::Kind::call ? Use::jump
                        : role == ExprRole::read      ? Use::read
                        : role == ExprRole::constant  ? Use::address
                                                      : Use::write;
        analysis_.refer(symbol->id, name_of(expr), use);
        note_use(*symbol);
        const bool is_a_byte = symbol->kind == SymbolKind::assembly || use == Use::write;
        if (const auto address = is_a_byte ? address_of(expr) : std::nullopt) memory_.note_use(*address);
        if (use == Use::address && symbol->kind == SymbolKind::table) note_address(*symbol);
    }

    // Without an index, BASIC takes only a hexadecimal constant for an address.
    void note_use(const Symbol& symbol) {
        if (symbol.kind != SymbolKind::constant || symbol.is_hex) note_bytes(symbol);
    }

    void note_bytes(const Symbol& symbol) {
        for (const auto address : {symbol.operand.value, symbol.fraction.value}) {
            if (address) memory_.note_use(*address);
        }
    }

    void note_dim(const Symbol& symbol) {
        for (const auto address : {symbol.operand.value, symbol.fraction.value}) {
            if (address) memory_.note_dim(*address, symbol.source);
        }
    }

    void note_address(const Symbol& symbol) {
        note_bytes(symbol);
        symbols_[symbol.id].is_address_taken = true;
    }

    void note_element(const Expr& element) {
        const Expr& base = element.operands[0];
        const Expr& index = element.operands[1];
        const bool is_constant =
            index.kind == Expr::Kind::number || (index.kind == Expr::Kind::name && index.symbol != SymbolId::none &&
                                                 symbols_[index.symbol].kind == SymbolKind::constant);
        const std::optional<int> offset = is_constant ? address_of(index) : std::nullopt;
        const std::optional<int> fraction =
            base.symbol != SymbolId::none ? symbols_[base.symbol].fraction.value : std::nullopt;
        for (const auto address : {address_of(base), fraction}) {
            if (!address) continue;
            const int reached = *address + offset.value_or(0);
            if (!offset) memory_.note_index(*address, element.span);
            if (offset) memory_.note_use(MemoryModel::is_ram(*address) ? reached & 0xFF : reached);
        }
    }

    void bind(const assembler::Summary& assembly) {
        for (const assembler::Reference& reference : assembly.references) {
            const std::string& name = reference.name;
            const Symbol* symbol = name.starts_with('.') ? symbols_.find_label(name.substr(1)) : symbols_.find(name);
            if (symbol != nullptr) analysis_.references.push_back({symbol->id, reference.span, Use::in_assembly});
        }
        for (const assembler::Access& access : assembly.accesses) note_reach(access);
    }

    // Assembly may also reach RAM by number, by a sum such as a+2, by an index or through a pointer.
    void note_reach(const assembler::Access& access) {
        const auto& terms = access.address.terms;
        if (terms.empty()) return;
        const bool is_immediate = access.syntax == assembler::Syntax::immediate;
        const Symbol* symbol = symbols_.find(terms[0].symbol);
        if (is_immediate && (symbol == nullptr || symbol->kind == SymbolKind::constant)) return;
        // Where part of a sum is not known, it may be anything from the first term up.
        const std::optional<std::int64_t> exact = is_immediate ? std::nullopt : evaluate(access.address);
        const std::optional<std::int64_t> base = exact                     ? exact
                                                 : terms[0].symbol.empty() ? terms[0].number
                                                                           : evaluate(terms[0].symbol);
        if (!base || *base < 0 || *base > 0xFFFF) return;
        const auto address = static_cast<int>(*base);
        memory_.note_use(address);
        if (access.is_indirect()) memory_.note_use(address + 1);
        if (!exact || access.is_indexed()) memory_.note_index(address, access.span);
    }

    Analysis& analysis_;
    Symbols& symbols_;
    MemoryModel& memory_;
    std::map<std::string, const assembler::Expression*> equates_;
    std::map<std::string, std::optional<std::int64_t>> equate_values_;
    std::size_t equate_depth_ = 0;
};

}  // namespace

void declare_pasted_names(Analysis& analysis, const ParsedProgram& parsed) {
    for (const auto& [kind, names] : {std::pair(SymbolKind::def, &parsed.defs), {SymbolKind::macro, &parsed.macros}}) {
        for (const PastedName& pasted : *names) {
            const SymbolId id = analysis.symbols.add_unlisted(kind, pasted.name);
            for (const Span use : pasted.uses) analysis.references.push_back({id, use, Use::expansion});
        }
    }
}

void bind_names(Analysis& analysis) {
    describe_ram(analysis);
    NameBinder(analysis).bind();
    const Kernel& kernel = *analysis.target.kernel;
    for (const std::string& name : kernel.spare_variables(analysis))
        describe_byte(analysis, name, MemoryModel::Role::spare);
    if (!analysis.target.cartridge.has_superchip)
        analysis.memory.add_cartridge_ram(kernel.spare_cartridge_ram(analysis));
}

void choose_scratch(Analysis& analysis) {
    analysis.memory.choose_scratch(std::ranges::count(analysis.symbols.all(), SymbolKind::function, &Symbol::kind) > 0);
}

}  // namespace woodgrain::compiler
