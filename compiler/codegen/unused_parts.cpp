#include "compiler/codegen/unused_parts.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <string>

namespace woodgrain::compiler {
namespace {

constexpr std::size_t zero_page_size = 0x100;
constexpr std::size_t first_ram_byte = 0x80;
constexpr int mirrored_pages_end = 0x200;
using ZeroPage = std::bitset<zero_page_size>;

// Some bytes from a name of the kernel's.
struct Field {
    std::string name;
    int size = 1;
};

bool may_write(isa::Mnemonic mnemonic) {
    using enum isa::Mnemonic;
    constexpr std::array readers{lda, ldx, ldy, lax, cmp, cpx, cpy, bit, adc, sbc, and_, ora, eor};
    return std::ranges::find(readers, mnemonic) == readers.end();
}

// An index reaches upwards, to the end of the TIA or of RAM.
void note_reach(const ir::Instruction& instruction, ZeroPage& reached) {
    using enum isa::Mode;
    const auto& [mode, operand] = instruction.argument;
    if (instruction.kind != ir::Instruction::Kind::machine || mode == implied || mode == immediate) return;
    const bool stores_through_pointer =
        (mode == indirect_x || mode == indirect_y) && instruction.mnemonic == isa::Mnemonic::sta;
    if (stores_through_pointer || operand.is_external) reached.set();
    if (!operand.value || *operand.value >= mirrored_pages_end) return;

    const std::size_t first = static_cast<std::size_t>(*operand.value) % zero_page_size;
    const bool is_indexed = mode == zero_page_x || mode == zero_page_y || mode == absolute_x || mode == absolute_y;
    const std::size_t end_of_chip = first < first_ram_byte ? first_ram_byte : zero_page_size;
    for (std::size_t byte = first; byte < (is_indexed ? end_of_chip : first + 1); ++byte) reached.set(byte);
}

// The compiler's own indexes stay among the sprites' bytes, or an actor's. The program's are in the memory model.
bool stays_in_its_row(const CheckedProgram& checked, const Argument& argument) {
    using enum isa::Mode;
    const Operand base = argument.operand.plus(-argument.operand.offset());
    const bool is_indexed = argument.mode == zero_page_x || argument.mode == absolute_x || argument.mode == absolute_y;
    if (!is_indexed || !base.value || base.name().empty()) return false;
    if (MemoryModel::is_ram(*base.value)) return !checked.memory[*base.value].starts_array;
    return base.name() == "REFP0" || base.name() == "NUSIZ0";
}

bool is_out_of_reach(const CheckedProgram& checked, const ZeroPage& reached, const Field& field) {
    const int first = checked.address_of(field.name);
    if (first == 0) return false;
    for (int byte = first; byte < first + field.size; ++byte) {
        // A name that the code never uses may be there for a debugger.
        const bool has_alias = MemoryModel::is_ram(byte) && checked.memory[byte].dimmed_at.file != nullptr;
        if (has_alias || reached[static_cast<std::size_t>(byte) % zero_page_size]) return false;
    }
    return true;
}

// Whether the statement that starts at each character keeps the score decimal. A macro's text may stand for several.
std::map<const char*, bool> find_decimal_sums(const bound::Statements& statements) {
    std::map<const char*, bool> is_decimal;
    for_each_statement(statements, [&](const bound::Statement& statement) {
        if (statement.span.file == nullptr) return;
        const auto* sum = statement.as<bound::AssignScore>();
        bool& so_far = is_decimal.try_emplace(statement.span.text().data(), true).first->second;
        so_far = so_far && sum != nullptr && sum->terms.empty();
    });
    return is_decimal;
}

// Only `score` statements with constants may touch it. Their routines belong to no statement.
bool score_stays_decimal(const CheckedProgram& checked, const ir::Program& program, ZeroPage reached) {
    const std::map<const char*, bool> decimal_sums = find_decimal_sums(checked.statements);
    const auto is_decimal_sum = [&](const ir::Instruction& instruction) {
        if (instruction.source.file == nullptr) return instruction.argument.mode == isa::Mode::zero_page;
        const auto found = decimal_sums.find(instruction.source.text().data());
        return found != decimal_sums.end() && found->second;
    };
    bool adds_a_variable = false;
    for_each_statement(checked.statements, [&](const bound::Statement& statement) {
        const auto* sum = statement.as<bound::AssignScore>();
        adds_a_variable = adds_a_variable || (sum != nullptr && !sum->terms.empty());
    });
    for (const ir::Block& block : program.blocks) {
        for (const ir::Instruction& instruction : block.code) {
            if (may_write(instruction.mnemonic) && !is_decimal_sum(instruction) &&
                !stays_in_its_row(checked, instruction.argument))
                note_reach(instruction, reached);
        }
    }
    return !adds_a_variable && is_out_of_reach(checked, reached, {"score", 3});
}

// Compiled code uses temp1 too, but never reads what start-up left there.
bool may_ask_for_console(const CheckedProgram& checked) {
    const int temp1 = checked.address_of("temp1");
    if (!MemoryModel::is_ram(temp1)) return true;
    for (int byte = MemoryModel::first_address; byte <= temp1; ++byte) {
        if (checked.memory[byte].starts_array) return true;
    }
    return checked.memory.is_used(temp1) && checked.memory[temp1].owner.empty();
}

}  // namespace

void switch_off_unused_parts(const CheckedProgram& checked, ir::Program& program) {
    if (checked.has_assembly_code) return;
    ZeroPage reached;
    for (const int address : checked.set_from_outside) reached.set(static_cast<std::size_t>(address) % zero_page_size);
    if (score_stays_decimal(checked, program, reached))
        program.equates.push_back({.name = "wg_score_is_decimal", .value = Operand::number(1)});
    for (const ir::Block& block : program.blocks) {
        for (const ir::Instruction& instruction : block.code) {
            if (!stays_in_its_row(checked, instruction.argument)) note_reach(instruction, reached);
        }
    }

    const auto switch_off = [&](const std::string& part) {
        program.equates.push_back({.name = "wg_" + part + "_unused", .value = Operand::number(1)});
    };
    const auto is_unused = [&](std::initializer_list<Field> fields) {
        return std::ranges::all_of(fields, [&](const Field& each) { return is_out_of_reach(checked, reached, each); });
    };
    if (is_unused({{"missile0y"}, {"missile0height"}, {"ENAM0"}})) switch_off("missile0");
    if (is_unused({{"missile1y"}, {"missile1height"}, {"ENAM1"}})) switch_off("missile1");
    if (is_unused({{"bally"}, {"ballheight"}, {"ENABL"}})) switch_off("ball");
    if (is_unused({{"score", 3}, {"scorepointers", 6}})) switch_off("score");
    if (!may_ask_for_console(checked)) switch_off("console");
}

}  // namespace woodgrain::compiler
