// Letters have roles: those from `a` take anything, q-s count loops, t counts jumps back, u is below 8, v is below 2,
// w and x point into sdata, and y is packed decimal.
#include "tests/compiler/proof/random_outline.h"

#include <fmt/core.h>

#include <algorithm>

#include "tests/compiler/proof/random_values.h"

namespace woodgrain::proof {
namespace {

class Outliner {
public:
    explicit Outliner(Dice& dice) : dice_(dice) {}

    Program outline() {
        choose_cartridge();
        program_.has_rand16 = program_.kernel != Kernel::dpc_plus && dice_.percent(25);
        program_.holds_up_and_fire = dice_.percent(50);
        program_.indexes_letters = dice_.percent(program_.has_cartridge_ram() ? 60 : 30);
        const bool has_free_ram = program_.has_cartridge_ram() || !program_.indexes_letters;
        program_.has_deep_calls = has_free_ram && dice_.percent(15);
        choose_cells();
        if (has_free_ram && dice_.percent(85)) add_globals();
        add_sections();
        return program_;
    }

private:
    void choose_cartridge() {
        program_.kernel = dice_.pick({Kernel::standard, Kernel::standard, Kernel::multisprite, Kernel::dpc_plus});
        const bool is_dpc_plus = program_.kernel == Kernel::dpc_plus;
        program_.banks = is_dpc_plus ? 6 : dice_.pick({1, 1, 2, 2, 4, 8, 16});
        program_.has_superchip = !is_dpc_plus && program_.banks > 1 && dice_.percent(50);
        program_.has_automatic_banks = program_.banks > 1 && dice_.percent(40);
        program_.has_automatic_size =
            program_.has_automatic_banks && !is_dpc_plus && !program_.has_superchip && dice_.percent(50);
        program_.has_long_tables = program_.has_automatic_banks && (program_.banks > 4 || program_.has_automatic_size);
    }

    void own(int first, int count) {
        for (int cell = first; cell < first + count; ++cell) program_.own_cells.push_back(cell);
    }

    void choose_cells() {
        own(cell::letter('a'), program_.indexes_letters ? 16 : 6);
        own(cell::letter('q'), program_.has_rand16 ? 10 : 9);
        if (program_.has_superchip) own(cell::superchip, 12);
        if (!program_.indexes_letters) return;
        if (program_.kernel != Kernel::multisprite) own(cell::var0, program_.kernel == Kernel::standard ? 16 : 9);
        if (program_.kernel == Kernel::standard) own(cell::aux1, 2);
        own(cell::aux1 + 2, 4);
    }

    Type any_type() {
        using enum Type;
        return dice_.pick({byte, byte, byte, signed_byte, signed_byte, bit, bit, word, word, fixed_4_4, fixed_8_8});
    }

    void add_variable(std::string name, Type type, int section) {
        Variable variable{std::move(name), type, 0, section};
        if (dice_.percent(section == Variable::global ? 35 : 15))
            variable.length =
                type == Type::bit ? dice_.between(2, 18) : dice_.between(2, program_.has_cartridge_ram() ? 4 : 2);
        const int value_count = dice_.pick({0, 1, std::max(variable.length, 1)});
        for (int i = 0; i < value_count; ++i) variable.first_values.push_back(literal_for(dice_, type));
        program_.variables.push_back(std::move(variable));
    }

    // The first one makes a sum a matter of 16 bits.
    void add_globals() {
        add_variable("v0", dice_.pick({Type::signed_byte, Type::word}), Variable::global);
        const int count = program_.has_cartridge_ram() ? dice_.between(3, 8) : dice_.between(2, 4);
        for (int i = 1; i < count; ++i) add_variable(fmt::format("v{}", i), any_type(), Variable::global);
    }

    void add_locals(int section) {
        const bool is_roomy = program_.has_cartridge_ram() && !program_.has_deep_calls;
        for (int i = dice_.below(is_roomy ? 4 : 3); i > 0; --i)
            program_.variables.push_back({fmt::format("given{}", i), any_type(), 0, section, true});
        // `v1` hides a global.
        for (int i = dice_.below(is_roomy ? 3 : 2); i > 0; --i)
            add_variable(i == 1 && dice_.percent(30) ? "v1" : fmt::format("local{}", i), any_type(), section);
    }

    std::vector<std::uint8_t> bytes(int count) {
        std::vector<std::uint8_t> values(static_cast<std::size_t>(count));
        std::ranges::generate(values, [&] { return static_cast<std::uint8_t>(dice_.byte()); });
        return values;
    }

    void add_sections() {
        using enum Section::Kind;
        const int first_bank = program_.kernel == Kernel::dpc_plus ? 2 : 1;  // Its kernel fills the first.
        const std::vector<int> banks{first_bank, program_.banks, dice_.between(first_bank, program_.banks),
                                     dice_.between(first_bank, program_.banks)};
        const auto add = [&](Section::Kind kind) {
            Section section{kind, program_.sections.empty() ? first_bank : dice_.pick_from(banks)};
            if ((kind == main || kind == subroutine) && dice_.percent(20)) section.stream = bytes(12);
            if (kind == function) section.temp_arguments = dice_.pick({1, 2, 2, 2, 3, 4, 6});
            if (kind == typed_function) section.result = any_type();
            if (section.is_routine()) add_locals(program_.section_count());
            if (!program_.tables.contains(section.bank)) program_.tables[section.bank] = bytes(table_size);
            program_.sections.push_back(std::move(section));
        };
        for (int count = dice_.between(2, 3); count > 0; --count) add(main);
        for (int count = program_.has_deep_calls ? dice_.between(6, 8) : dice_.between(2, 4); count > 0; --count)
            add(program_.variables.empty() ? subroutine : dice_.pick({subroutine, sub, typed_function}));
        for (int count = dice_.between(0, 2); count > 0; --count) add(function);
    }

    Dice& dice_;
    Program program_;
};

}  // namespace

Program random_outline(Dice& dice) { return Outliner(dice).outline(); }

}  // namespace woodgrain::proof
