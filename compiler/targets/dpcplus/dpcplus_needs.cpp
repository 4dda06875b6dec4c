#include "compiler/targets/dpcplus/dpcplus_needs.h"

#include <bitset>

#include "compiler/sema/analysis.h"
#include "compiler/syntax/walk.h"

namespace woodgrain::compiler {
namespace {

constexpr std::size_t chip_register_count = 0x80;
using ChipRegisters = std::bitset<chip_register_count>;

// The ARM reads up to a page past a sprite's table, and must not run off the end of the ROM.
constexpr int spare_frequency_bytes = 0x400 - page_size;

class ChipUse {
public:
    explicit ChipUse(const Analysis& program) : program_(program) {
        for (const Reference& reference : program.references) note(program.symbols[reference.symbol].operand.value);
        for (const std::string& word : program.assembly_words) note(value_of(word));
        for_each_statement(program.syntax, [&](const Statement& statement) {
            for_each_expression(statement, [&](const Expr& expr, ExprRole role) {
                if (expr.kind == Expr::Kind::number && role == ExprRole::written) note(expr.value);
            });
        });
        for (const auto& [statement, block] : program.assembly_blocks) note_accesses(block);
        for (const auto* files : {&program.runtime.libraries, &program.runtime.modules}) {
            for (const AssemblyFile& file : *files) {
                if (!file.is_stock) note_accesses(file);
            }
        }
    }

    bool has_sound() const { return (reached_ & sound()).any(); }

    // Random numbers, sound and the playfield's resolution leave display RAM and the helper alone.
    bool works_chip() const {
        const ChipRegisters harmless =
            sound() | from("RANDOM0NEXT", 5) | from("RRESET", 5) | from("DF0FRACINC", 8) | from("DF0FRACDATA", 8);
        return program_.has_assembly_code || (reached_ & ~harmless).any();
    }

private:
    ChipRegisters sound() const { return from("AMPLITUDE", 1) | from("WAVEFORM0", 3) | from("NOTE0", 3); }

    ChipRegisters from(const std::string& first, std::size_t count) const {
        const auto offset = static_cast<std::size_t>(program_.address_of(first)) % chip_register_count;
        return ~ChipRegisters() >> (chip_register_count - count) << offset;
    }

    std::optional<std::int64_t> value_of(const std::string& name) const {
        const Symbol* symbol = program_.symbols.find(name);
        return symbol != nullptr ? symbol->operand.value : std::nullopt;
    }

    // The registers open every mirror of the cartridge.
    void note(std::optional<std::int64_t> address) {
        if (address && (*address & 0x1F80) == 0x1000)
            reached_.set(static_cast<std::size_t>(*address) % chip_register_count);
    }

    void note_accesses(const assembler::Summary& assembly) {
        for (const assembler::Access& access : assembly.accesses)
            note(access.address.evaluate([&](const std::string& name) { return value_of(name); }));
    }

    const Analysis& program_;
    ChipRegisters reached_;
};

}  // namespace

void fit_dpc_plus_to(Analysis& program) {
    const ChipUse use(program);
    Target& target = program.target;
    const auto set = [&](std::string_view name) {
        target.switches[std::string(name)] = {Operand::number(1), target.kernel_source};
    };
    if (!use.works_chip()) set(statements_own_chip);
    if (use.has_sound()) return;
    // A fetcher could read the waveforms, or the zeros between them.
    if (!use.works_chip()) set("wg_waveforms_unused");
    set("wg_frequencies_unused");
    target.cartridge.banks.back().size += spare_frequency_bytes;
    target.cartridge.trailer_size -= spare_frequency_bytes;
}

}  // namespace woodgrain::compiler
