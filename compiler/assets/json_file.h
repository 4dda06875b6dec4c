// JSON as people save it: in any encoding, with comments and trailing commas. Values remember where they stand, so
// that a mistake can be given its line and column.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/assets/asset.h"

namespace woodgrain::compiler::animation {

struct Json {
    enum class Kind { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    std::string key;  // of an object's member
    double number = 0;
    std::string text;
    std::vector<Json> items;  // members keep the file's order
    std::size_t offset = 0;

    // A member that is null counts as absent.
    const Json* find(std::string_view member) const;
};

// Every mistake is thrown as InputError.
class JsonFile {
public:
    static constexpr std::size_t largest_file = 4 << 20;
    static constexpr std::size_t most_values = 200'000;
    static constexpr std::size_t deepest_nesting = 64;

    explicit JsonFile(const Asset& asset);

    const Json& root() const { return root_; }

    // "file.json:3:14"
    std::string place_of(const Json& value) const { return place_at(value.offset); }
    [[noreturn]] void fail(const Json& value, const std::string& problem) const { fail_at(value.offset, problem); }
    [[noreturn]] void fail_at(std::size_t offset, const std::string& problem) const;

    const Json& member(const Json& object, std::string_view name) const;
    const std::vector<Json>& list(const Json& value) const;
    const std::string& text(const Json& value) const;
    bool flag(const Json& value) const;
    // Digits in quotes will do, as Aseprite writes some numbers so.
    int whole_number(const Json& value, int least, int most) const;

private:
    std::string place_at(std::size_t offset) const;
    [[noreturn]] void fail_expecting(const Json& value, const std::string& wanted) const;

    std::string name_;
    Span wanted_at_;
    std::string text_;
    Json root_;
};

}  // namespace woodgrain::compiler::animation
