#include "compiler/features/text/listing.h"

namespace woodgrain::compiler::text {

std::string spell_colour(int colour) { return fmt::format("${:02X}", colour); }

void Listing::section(const std::string& name, Bank bank, bool keeps_to_one_page) {
    lines_.push_back(
        {fmt::format("{}{} bank {}{}", section_mark, name, number_of(bank), keeps_to_one_page ? " whole" : "")});
    label(name);
}

void Listing::define(const std::string& name, int value) {
    definitions_.push_back({fmt::format("{} = ${:02X}", name, value)});
}

void Listing::codes(std::initializer_list<std::string_view> instructions) {
    for (const std::string_view instruction : instructions) code("{}", instruction);
}

void Listing::bytes(std::span<const std::uint8_t> values) {
    constexpr std::size_t most_in_line = 16;
    for (std::size_t first = 0; first < values.size(); first += most_in_line) {
        std::string digits;
        for (const std::uint8_t value : values.subspan(first, std::min(most_in_line, values.size() - first)))
            digits += fmt::format(" {:02X}", value);
        code("hex{}", digits);
    }
}

void Listing::idle(int cycles) {
    constexpr int least_for_a_loop = 11;
    if (cycles >= least_for_a_loop) {
        // A loop of N turns takes 5N + 1.
        const int turns = (cycles - 1) / 5 - ((cycles - 1) % 5 == 1 ? 1 : 0);
        code("ldx #{}", turns);
        codes({"dex", "bne *-1"});
        cycles -= 5 * turns + 1;
    }
    if (cycles % 2 == 1) code("ldx temp1");
    for (cycles -= 3 * (cycles % 2); cycles > 0; cycles -= 2) code("nop");
}

AssemblyFile Listing::file() const {
    AssemblyText all = definitions_;
    all.insert(all.end(), lines_.begin(), lines_.end());
    return {assembler::summarise(all), "text", true};
}

}  // namespace woodgrain::compiler::text
