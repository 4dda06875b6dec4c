// JSON as people save it: in any encoding, with comments and trailing commas. Every mistake is thrown as InputError,
// with its line and column in the file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/assets/asset.h"

namespace Json {  // NOLINT(readability-identifier-naming): JsonCpp's
class Value;
}

namespace woodgrain::compiler::assets {

// A value in a file, which it keeps alive.
class JsonValue {
public:
    static constexpr std::size_t largest_file = 4 << 20;
    static constexpr int deepest_nesting = 64;

    enum class RepeatedKeys { last_wins, refused };

    static JsonValue parse(const Asset& asset, RepeatedKeys repeated_keys);

    const std::string& key() const { return key_; }  // of an object's member
    bool is_object() const;
    bool is_list() const;
    bool is_text() const;
    bool is_flag() const;

    // A member that is null counts as absent.
    std::optional<JsonValue> find(const std::string& name) const;
    JsonValue member(const std::string& name) const;
    // In the order of the file.
    std::vector<JsonValue> members() const;
    std::vector<JsonValue> list() const;
    std::string text() const;
    bool flag() const;
    double number(int least, int most) const;
    // Digits in quotes will do, as Aseprite writes some numbers so.
    int whole_number(int least, int most) const;

    // "file.json:3:14"
    std::string place() const;
    [[noreturn]] void fail(const std::string& problem, const std::string& hint = {}) const;
    [[noreturn]] void fail_expecting(const std::string& wanted) const;

private:
    struct File;

    JsonValue(std::shared_ptr<const File> file, const Json::Value& value, std::string key = {})
        : file_(std::move(file)), value_(&value), key_(std::move(key)) {}

    std::shared_ptr<const File> file_;
    const Json::Value* value_;
    std::string key_;
};

}  // namespace woodgrain::compiler::assets
