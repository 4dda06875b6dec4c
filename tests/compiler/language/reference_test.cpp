// Holds docs/reference to the form that its README describes, and to the compiler's own words.
#include <gmock/gmock.h>

#include <filesystem>
#include <optional>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "compiler/driver/compiler.h"
#include "compiler/syntax/keywords.h"
#include "support/disk.h"

namespace woodgrain::compiler {
namespace {

std::vector<std::string> split_at(const std::string& text, const char* separator) {
    const std::regex pattern(separator);
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern, -1), {}};
}

std::vector<std::string> heading_words(const std::string& item) {
    static const std::regex word("`([^`]+)`");
    static const std::regex letters("`(\\w)` to `(\\w)`");
    static const std::regex numbers(R"(`(\w*\D)(\d+)(\D*)` to `\1(\d+)\3`)");
    std::vector<std::string> words;
    std::smatch match;
    if (std::regex_match(item, match, word)) {
        words.push_back(match[1]);
    } else if (std::regex_match(item, match, letters)) {
        for (char letter = match.str(1)[0]; letter <= match.str(2)[0]; ++letter) words.emplace_back(1, letter);
    } else if (std::regex_match(item, match, numbers)) {
        for (int number = std::stoi(match[2]); number <= std::stoi(match[4]); ++number) {
            std::string digits = std::to_string(number);
            while (digits.size() < match.str(2).size()) digits.insert(0, "0");
            words.push_back(match.str(1) + digits + match.str(3));
        }
    }
    return words;
}

// Each from just after its `### `.
std::vector<std::string> reference_entries() {
    std::vector<std::string> entries;
    for (const auto& page : std::filesystem::directory_iterator(WOODGRAIN_SOURCE_DIR "/docs/reference")) {
        if (page.path().extension() != ".md") continue;
        const std::vector<std::string> parts = split_at(read_file(page.path().string()), "\n### ");
        entries.insert(entries.end(), parts.begin() + 1, parts.end());
    }
    return entries;
}

std::multiset<std::string> documented_words() {
    std::multiset<std::string> words;
    for (const std::string& entry : reference_entries()) {
        for (const std::string& item : split_at(entry.substr(0, entry.find('\n')), ", ")) {
            const std::vector<std::string> named = heading_words(item);
            EXPECT_FALSE(named.empty()) << item << " is neither a word nor a run of words";
            words.insert(named.begin(), named.end());
        }
    }
    return words;
}

TEST(Reference, EntriesHaveAHeadingAParagraphAnExampleAndACost) {
    const std::regex form(
        "[^\n]+\n\n([^\n]+\n)+\n(<!-- basic\n([^\n]+\n)+-->\n)?```basic\n([^`\n]*\n)+```\n\n"
        "Cost: -?[0-9,]+ bytes?, -?[0-9,]+ cycles?\\.\n");
    for (const std::string& entry : reference_entries()) EXPECT_TRUE(std::regex_match(entry, form)) << entry;
}

TEST(Reference, NoWordHasTwoEntries) {
    const std::multiset<std::string> words = documented_words();
    for (const std::string& word : words) EXPECT_EQ(words.count(word), 1) << word;
}

TEST(Reference, EveryKeywordHasAnEntry) {
    const std::multiset<std::string> words = documented_words();
    for (const auto keywords : {statement_words(), structure_words(), secondary_words()}) {
        for (const std::string_view keyword : keywords) EXPECT_TRUE(words.contains(std::string(keyword))) << keyword;
    }
}

TEST(Reference, EveryVariableOfTheStandardKernelHasAnEntry) {
    const auto read = [](const std::string& path) -> std::optional<std::string> {
        return path == "game.bas" ? std::optional<std::string>("main\n drawscreen\n goto main\n") : std::nullopt;
    };
    const Result built = compile("game.bas", {.read_file = read});
    ASSERT_FALSE(built.variables.empty());
    const std::multiset<std::string> words = documented_words();
    for (const Variable& variable : built.variables) {
        const bool is_in_ram = variable.address >= 0x80 && variable.address <= 0xFF;
        if (is_in_ram && !variable.name.starts_with("wg_")) {
            EXPECT_TRUE(words.contains(variable.name)) << variable.name;
        }
    }
}

}  // namespace
}  // namespace woodgrain::compiler
