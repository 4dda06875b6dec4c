// Turns stores to DFxFRACINC into stores to the kernel's copies in display RAM, through a fetcher that the
// program has no use for. Stores to neighbouring registers in one block share the fetcher's set-up.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "compiler/codegen/context.h"
#include "compiler/targets/dpcplus/dpcplus_chip.h"

namespace woodgrain::compiler {
namespace {

// The fetchers of the playfield and its colours, in the order of the copies at wg_increments.
constexpr std::array<int, 6> picture_fetchers{0, 1, 2, 3, 4, 6};

class IncrementKeeper {
public:
    explicit IncrementKeeper(Context& context) : context_(context), program_(context.out.program()) {}

    void run() {
        find_other_uses();
        if (!writes_increments_ || works_fractional_fetchers() || !choose_fetcher()) return;
        for (ir::Block& block : program_.blocks) redirect_stores(block);
        program_.equates.push_back({.name = "wg_keeps_increments", .value = Operand::number(1)});
    }

private:
    static std::string name_of(int fetcher, std::string_view part) { return fmt::format("DF{}{}", fetcher, part); }
    Operand address_of(int fetcher, std::string_view part) const { return context_.address(name_of(fetcher, part)); }

    // Which copy a plain store to an increment belongs in.
    std::optional<int> copy_for(const ir::Instruction& instruction) const {
        using enum isa::Mnemonic;
        const bool is_store = instruction.mnemonic == sta || instruction.mnemonic == stx || instruction.mnemonic == sty;
        if (!is_store || instruction.argument.mode != isa::Mode::absolute) return std::nullopt;
        const std::optional<int> address = instruction.argument.operand.value;
        if (!address) return std::nullopt;
        const auto* found = std::find(picture_fetchers.begin(), picture_fetchers.end(), *address - first_increment_);
        if (found == picture_fetchers.end()) return std::nullopt;
        return static_cast<int>(found - picture_fetchers.begin());
    }

    void find_other_uses() {
        for (const ir::Block& block : program_.blocks) {
            for (const ir::Instruction& instruction : block.code) {
                if (copy_for(instruction)) {
                    writes_increments_ = true;
                } else if (instruction.argument.operand.value) {
                    other_addresses_.insert(*instruction.argument.operand.value);
                }
            }
        }
    }

    bool uses(int fetcher, std::initializer_list<std::string_view> parts) const {
        return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
            return context_.checked.assembly_words.contains(name_of(fetcher, part)) ||
                   other_addresses_.contains(address_of(fetcher, part).value.value_or(0));
        });
    }

    // Reading a fetcher that the program never aims is only "priming", which batari Basic's driver undoes.
    bool works_fractional_fetchers() const {
        return std::any_of(picture_fetchers.begin(), picture_fetchers.end(), [&](int fetcher) {
            return uses(fetcher, {"FRACINC"}) || (uses(fetcher, {"FRACDATA"}) && uses(fetcher, {"FRACLOW", "FRACHI"}));
        });
    }

    // Fetcher 7 is the stack, and most statements use fetcher 0.
    bool choose_fetcher() {
        for (fetcher_ = 6; fetcher_ > 0; --fetcher_) {
            if (fetcher_ == context_.checked.memory.cartridge_ram().fetcher) continue;
            if (!uses(fetcher_, {"LOW", "HI", "DATA", "DATAW", "WRITE", "PUSH"})) return true;
        }
        return false;
    }

    // A store ends its statement, so the registers that it does not store are free.
    void set_register(std::vector<ir::Instruction>& code, const ir::Instruction& store, std::string_view part,
                      Operand constant) const {
        using enum isa::Mnemonic;
        const bool has_a = store.mnemonic != sta;
        code.push_back(
            {.mnemonic = has_a ? lda : ldx, .argument = immediate(std::move(constant)), .source = store.source});
        code.push_back(
            {.mnemonic = has_a ? sta : stx, .argument = at(address_of(fetcher_, part)), .source = store.source});
    }

    void redirect_stores(ir::Block& block) const {
        const Operand copies = context_.address("wg_increments");
        std::vector<ir::Instruction> code;
        std::optional<int> pointed_at;
        for (ir::Instruction& instruction : block.code) {
            if (instruction.kind != ir::Instruction::Kind::machine) pointed_at.reset();
            if (const std::optional<int> copy = copy_for(instruction)) {
                if (pointed_at != copy) set_register(code, instruction, "LOW", copies.plus(*copy).low_byte());
                if (!pointed_at) set_register(code, instruction, "HI", copies.high_byte());
                instruction.argument = at(address_of(fetcher_, "WRITE"));
                pointed_at = *copy + 1;
            }
            code.push_back(std::move(instruction));
        }
        block.code = std::move(code);
    }

    Context& context_;
    ir::Program& program_;
    int first_increment_ = address_of(0, "FRACINC").value.value_or(0);
    bool writes_increments_ = false;
    std::set<int> other_addresses_;
    int fetcher_ = 0;
};

}  // namespace

void keep_increments_for_kernel(Context& context) { IncrementKeeper(context).run(); }

}  // namespace woodgrain::compiler
