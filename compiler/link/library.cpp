#include "compiler/link/library.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "support/text.h"

namespace woodgrain::compiler::link {
namespace {

// A section, a macro or a table: it is linked once something linked uses one of its names.
struct Unit {
    std::optional<Piece> piece;
    WordSet uses;
    bool is_linked = false;
};

void note_symbols(const Operand& operand, WordSet& names) {
    if (operand.value) return;
    for (const std::string_view name : operand.symbols()) names.emplace(name);
}

void add_names_on(const AssemblyFile& file, std::size_t line, WordSet& names) {
    for (const assembler::Definition& definition : file.definitions_on(line)) names.insert(definition.name);
    for (const assembler::Reference& reference : file.references_on(line)) names.insert(reference.name);
}

class Selector {
public:
    Selector(const CheckedProgram& checked, const ir::Program& program) : checked_(checked), program_(program) {}

    Selection select(const std::vector<bool>& reachable) {
        for (const AssemblyFile& file : checked_.runtime.libraries) {
            if (file.is_stock) read_stock_file(file);
            if (!file.is_stock && file.name == "score_graphics.asm") add_own_digits(file);
        }
        selection_.assembly_calls_library =
            std::any_of(checked_.assembly_words.begin(), checked_.assembly_words.end(), [&](const std::string& word) {
                const auto found = by_name_.find(word);
                return found != by_name_.end() && units_[found->second].piece && word != "scoretable" &&
                       word != "start";
            });
        note_code(reachable);
        for (const ir::Trampoline& trampoline : program_.trampolines)
            note_symbols(trampoline.code.back().argument.operand, roots_);
        for (const ir::Table& table : program_.tables) add_table(table);
        for (const ir::Equate& equate : program_.equates) note_symbols(equate.value, roots_);
        for (const WordSet* words : {static_cast<const WordSet*>(&roots_), &checked_.assembly_words}) {
            for (const std::string& word : *words) link(word);
        }
        refuse_clashes();
        for (Unit& unit : units_) {
            if (unit.is_linked && unit.piece) selection_.pieces.push_back(std::move(*unit.piece));
        }
        return std::move(selection_);
    }

private:
    void link(const std::string& name) {
        for (std::vector<const std::string*> pending{&name}; !pending.empty();) {
            const auto found = by_name_.find(*pending.back());
            pending.pop_back();
            if (found == by_name_.end() || std::exchange(units_[found->second].is_linked, true)) continue;
            for (const std::string& word : units_[found->second].uses) pending.push_back(&word);
        }
    }

    std::size_t add_unit(const std::string& name, std::optional<Piece> piece) {
        units_.push_back({std::move(piece)});
        by_name_.emplace(name, units_.size() - 1);
        return units_.size() - 1;
    }

    bool is_pointed_at(const std::string& table) const {
        const Symbol* symbol = checked_.symbols.find(table);
        return symbol != nullptr && symbol->is_address_taken;
    }

    const Symbol* programs_own(const std::string& name) const {
        const Symbol* symbol = checked_.symbols.find(name);
        return symbol != nullptr && symbol->source.file != nullptr && symbol->operand.name() == name ? symbol : nullptr;
    }

    // The program may take the name of a routine that it does not need, but not of one that it does.
    void refuse_clashes() const {
        for (const auto& [name, unit] : by_name_) {
            const Symbol* symbol = programs_own(name);
            if (symbol == nullptr || !units_[unit].is_linked || !units_[unit].piece ||
                units_[unit].piece->table != nullptr)
                continue;
            throw InputError(symbol->source, "`" + name + "` is already the name of a part of the kernel",
                             "choose another name");
        }
    }

    // Gives nothing for a section that the program has its own version of.
    std::optional<std::size_t> open_section(std::string_view heading) {
        Piece piece{.name = std::string(heading.substr(0, heading.find(' '))),
                    .bank = checked_.target.cartridge.kernel_bank};
        const bool is_kept = heading.find(" keep") != std::string_view::npos;
        const bool is_always_needed =
            is_kept || piece.name == "drawscreen" || piece.name == "kernel" || piece.name == "scoretable";
        if (checked_.assembly_labels.contains(piece.name) || (programs_own(piece.name) != nullptr && !is_always_needed))
            return std::nullopt;
        if (is_kept) roots_.insert(piece.name);
        if (heading.find(" whole") != std::string_view::npos) piece.placement = ir::Table::Placement::one_page;
        if (const std::size_t bank = heading.find(" bank "); bank != std::string_view::npos)
            piece.bank = Bank{std::stoi(std::string(heading.substr(bank + 6)))};
        if (const std::size_t pin = heading.find(" at $"); pin != std::string_view::npos) {
            piece.pinned_origin = std::stoul(std::string(heading.substr(pin + 5)), nullptr, 16);
        }
        const std::string name = piece.name;
        return add_unit(name, std::move(piece));
    }

    void read_stock_file(const AssemblyFile& file) {
        bool is_in_section = false;
        std::optional<std::size_t> section;
        for (std::size_t index = 0; index < file.lines.size(); ++index) {
            const TextLine& line = file.lines[index];
            if (line.text.starts_with(preamble_mark)) {
                is_in_section = false;
            } else if (line.text.starts_with(section_mark)) {
                is_in_section = true;
                section = open_section(std::string_view(line.text).substr(section_mark.size()));
            } else if (!is_in_section) {
                read_preamble_line(file, index);
            } else if (section) {
                units_[*section].piece->text.push_back(line);
                add_names_on(file, index, units_[*section].uses);
                for (const assembler::Definition& definition : file.definitions_on(index)) {
                    if (definition.is_global()) by_name_.emplace(definition.name, *section);
                }
            }
        }
    }

    void read_preamble_line(const AssemblyFile& file, std::size_t index) {
        using assembler::Operation;
        selection_.preamble.push_back(file.lines[index]);
        const Operation operation = file.outlines[index].operation;
        if (operation == Operation::mac) {
            macro_ = add_unit(file.definitions_on(index).back().name, std::nullopt);
        } else if (operation == Operation::endm) {
            macro_.reset();
        } else if (operation != Operation::ifconst && operation != Operation::ifnconst) {
            add_names_on(file, index, macro_ ? units_[*macro_].uses : roots_);
        }
    }

    void add_own_digits(const AssemblyFile& file) {
        roots_.insert("scoretable");
        add_unit("scoretable", Piece{.name = "scoretable",
                                     .bank = checked_.target.cartridge.kernel_bank,
                                     .placement = ir::Table::Placement::one_page,
                                     .has_own_origin = true,
                                     .text = file.lines});
    }

    void add_table(const ir::Table& table) {
        const bool is_data = table.use == ir::Table::Use::data;
        // Only `sdata` takes a table's address without the program asking.
        const bool is_stream = addresses_taken_.contains(table.name) && !is_pointed_at(table.name);
        // BASIC may take the address and hand it over.
        const bool is_read_by_assembly =
            checked_.assembly_words.contains(table.name) || (!program_.assembly.empty() && is_pointed_at(table.name));
        const std::size_t unit = add_unit(
            table.name, Piece{.name = table.name,
                              .content = is_data ? Content::data : Content::picture,
                              .bank = table.bank,
                              .placement = table.placement,
                              .least_low_byte = table.least_low_byte,
                              .is_read_by_assembly = is_read_by_assembly && std::ssize(table.bytes) <= page_size &&
                                                     checked_.target.cartridge[table.bank].holds_code,
                              .may_leave_order = table.may_leave_order || is_stream,
                              .table = &table,
                              .source = table.source,
                              .size = static_cast<int>(table.bytes.size())});
        for (const ir::Table::Alias& alias : table.aliases) by_name_.emplace(alias.name, unit);
        for (const Operand& byte : table.bytes) {
            note_symbols(byte, units_[unit].uses);
        }
        if (is_data) roots_.insert(table.name);
    }

    void note_code(const std::vector<bool>& reachable) {
        for (std::size_t i = 0; i < program_.blocks.size(); ++i) {
            const ir::Block& block = program_.blocks[i];
            if (!reachable[i]) continue;
            if (block.home != ir::Block::Home::program) roots_.insert(block.names[0]);
            for (const ir::Instruction& instruction : block.code) {
                note_symbols(instruction.argument.operand, roots_);
                if (instruction.argument.mode == isa::Mode::immediate)
                    note_symbols(instruction.argument.operand, addresses_taken_);
            }
        }
    }

    const CheckedProgram& checked_;
    const ir::Program& program_;
    Selection selection_;
    std::vector<Unit> units_;
    std::unordered_map<std::string, std::size_t> by_name_;
    WordSet roots_;
    WordSet addresses_taken_;
    std::optional<std::size_t> macro_;
};

}  // namespace

Selection select_pieces(const CheckedProgram& checked, const ir::Program& program, const std::vector<bool>& reachable) {
    return Selector(checked, program).select(reachable);
}

}  // namespace woodgrain::compiler::link
