#include "compiler/assets/json_file.h"

#include <fmt/core.h>
#include <json/reader.h>

#include <algorithm>
#include <sstream>

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler::assets {
namespace {

std::unique_ptr<Json::CharReader> make_json_reader(JsonValue::RepeatedKeys repeated_keys) {
    Json::CharReaderBuilder settings;
    settings["collectComments"] = false;
    settings["failIfExtra"] = true;
    settings["stackLimit"] = JsonValue::deepest_nesting;
    settings["rejectDupKeys"] = repeated_keys == JsonValue::RepeatedKeys::refused;
    // Only so may a comment follow a list's trailing comma. The list then ends with a null.
    settings["allowDroppedNullPlaceholders"] = true;
    return std::unique_ptr<Json::CharReader>(settings.newCharReader());
}

// JsonCpp's report starts "* Line 2, Column 7", and has the reason on its next line.
[[noreturn]] void fail_as_reported(const Asset& asset, const std::string& report) {
    constexpr std::size_t longest_reason = 100;  // it may quote the file
    std::istringstream in(report);
    std::string skipped;
    std::string reason;
    int line = 0;
    int column = 0;
    in >> skipped >> skipped >> line >> skipped >> skipped >> column >> std::ws;
    std::getline(in, reason);
    const bool repeats_key = reason.starts_with("Duplicate key");
    throw InputError(
        asset.wanted_at,
        fmt::format("in {}:{}:{}, {}", asset.name, line, column,
                    repeats_key ? "a key is there twice" : "this is not JSON: " + reason.substr(0, longest_reason)),
        repeats_key ? "if frames share a name, export with JSON Data as an Array, not a Hash" : "");
}

}  // namespace

struct JsonValue::File {
    std::string name;
    Span wanted_at;
    std::string text;
    Json::Value root;
};

JsonValue JsonValue::parse(const Asset& asset, RepeatedKeys repeated_keys) {
    if (asset.bytes.size() > largest_file)
        asset.fail(fmt::format("is too large: a JSON file may have {} MB", largest_file >> 20));
    const auto file = std::make_shared<File>(File{asset.name, asset.wanted_at, decode_text(asset.bytes), {}});
    const std::string& text = file->text;
    std::string report;
    try {
        if (!make_json_reader(repeated_keys)->parse(text.data(), text.data() + text.size(), &file->root, &report))
            fail_as_reported(asset, report);
    } catch (const Json::Exception&) {
        asset.fail(fmt::format("has values nested over {} deep", deepest_nesting));
    }
    return {file, file->root};
}

bool JsonValue::is_object() const { return value_->isObject(); }
bool JsonValue::is_list() const { return value_->isArray(); }
bool JsonValue::is_text() const { return value_->isString(); }
bool JsonValue::is_flag() const { return value_->isBool(); }

std::optional<JsonValue> JsonValue::find(const std::string& name) const {
    if (!is_object() || (*value_)[name].isNull()) return std::nullopt;
    return JsonValue(file_, (*value_)[name], name);
}

JsonValue JsonValue::member(const std::string& name) const {
    if (!is_object()) fail_expecting(fmt::format("an object with `{}`", name));
    std::optional<JsonValue> found = find(name);
    if (!found) fail(fmt::format("`{}` is missing", name));
    return std::move(*found);
}

std::vector<JsonValue> JsonValue::members() const {
    if (!is_object()) fail_expecting("an object");
    std::vector<JsonValue> all;
    for (const std::string& name : value_->getMemberNames()) {
        if (auto found = find(name)) all.push_back(std::move(*found));
    }
    std::ranges::sort(all, {}, [](const JsonValue& each) { return each.value_->getOffsetStart(); });
    return all;
}

std::vector<JsonValue> JsonValue::list() const {
    if (!is_list()) fail_expecting("a list");
    std::vector<JsonValue> items;
    for (const Json::Value& item : *value_) items.push_back({file_, item});
    if (!items.empty() && items.back().value_->isNull()) items.pop_back();
    return items;
}

std::string JsonValue::text() const {
    if (!is_text()) fail_expecting("text in quotes");
    return value_->asString();
}

bool JsonValue::flag() const {
    if (!is_flag()) fail_expecting("true or false");
    return value_->asBool();
}

double JsonValue::number(int least, int most) const {
    if (!value_->isNumeric() || value_->asDouble() < least || value_->asDouble() > most)
        fail_expecting(fmt::format("a number from {} to {}", least, most));
    return value_->asDouble();
}

int JsonValue::whole_number(int least, int most) const {
    std::optional<int> number = is_text() ? parse_decimal(text()) : std::nullopt;
    if (value_->isInt()) number = value_->asInt();
    if (!number || *number < least || *number > most)
        fail_expecting(fmt::format("a whole number from {} to {}", least, most));
    return *number;
}

std::string JsonValue::place() const {
    const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(value_->getOffsetStart(), 0));
    const std::string_view before = std::string_view(file_->text).substr(0, offset);
    return fmt::format("{}:{}:{}", file_->name, std::ranges::count(before, '\n') + 1,
                       count_characters(before.substr(before.rfind('\n') + 1)) + 1);
}

void JsonValue::fail(const std::string& problem, const std::string& hint) const {
    throw InputError(file_->wanted_at, fmt::format("in {}, {}", place(), problem), hint);
}

void JsonValue::fail_expecting(const std::string& wanted) const {
    fail(fmt::format("{} must be {}", key_.empty() ? "this" : "`" + key_ + "`", wanted));
}

}  // namespace woodgrain::compiler::assets
