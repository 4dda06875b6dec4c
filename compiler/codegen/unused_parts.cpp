#include "compiler/codegen/unused_parts.h"

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <initializer_list>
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

bool brings_assembly(const CheckedProgram& checked) {
    const auto is_own_code = [](const AssemblyFile& file) {
        return !file.is_stock && file.name != "score_graphics.asm";
    };
    return checked.has_assembly || !checked.runtime.modules.empty() ||
           std::ranges::any_of(checked.runtime.libraries, is_own_code);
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

bool is_out_of_reach(const CheckedProgram& checked, const ZeroPage& reached, const Field& field) {
    const int first = checked.address_of(field.name);
    if (first == 0) return false;
    for (int byte = first; byte < first + field.size; ++byte) {
        if (reached[static_cast<std::size_t>(byte) % zero_page_size] || checked.memory.is_used(byte)) return false;
    }
    return true;
}

// Compiled code uses temp1 too, but never reads what start-up left there.
bool may_ask_for_console(const CheckedProgram& checked) {
    const int temp1 = checked.address_of("temp1");
    if (!MemoryModel::is_ram(temp1)) return true;
    for (int byte = MemoryModel::first_address; byte <= temp1; ++byte) {
        if (checked.memory[byte].starts_array) return true;
    }
    return checked.memory.is_used(temp1);
}

}  // namespace

void switch_off_unused_parts(const CheckedProgram& checked, ir::Program& program) {
    if (brings_assembly(checked)) return;
    ZeroPage reached;
    for (const ir::Block& block : program.blocks) {
        for (const ir::Instruction& instruction : block.code) note_reach(instruction, reached);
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
