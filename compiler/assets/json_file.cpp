#include "compiler/assets/json_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {
namespace {

// The offset just past the string that opens at `at`.
std::size_t skip_string(const std::string& text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\\') ++at;
    }
    return at + 1;
}

// The offset just past a comment at `at`; `at` itself if none starts there, or it never ends.
std::size_t skip_comment(const std::string& text, std::size_t at) {
    if (text.compare(at, 2, "//") == 0) return std::min(text.find('\n', at), text.size());
    const std::size_t close = text.compare(at, 2, "/*") == 0 ? text.find("*/", at + 2) : std::string::npos;
    return close == std::string::npos ? at : close + 2;
}

// Turns comments and trailing commas into spaces, so that everything else keeps its place.
std::string strict_json(std::string text) {
    std::size_t last_comma = std::string::npos;
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        if (c == '/') {
            const std::size_t end = skip_comment(text, at);
            if (end == at) break;  // the parser will refuse it
            for (; at < end; ++at) text[at] = ' ';
            continue;
        }
        if ((c == ']' || c == '}') && last_comma != std::string::npos) text[last_comma] = ' ';
        if (!is_blank(c) && c != '\n') last_comma = c == ',' ? at : std::string::npos;
        at = c == '"' ? skip_string(text, at) : at + 1;
    }
    return text;
}

// The library gives no places with its events, but its stream shows how far it has read.
class JsonBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonBuilder(const JsonFile& file, std::string text) : file_(file), text_(std::move(text)), stream_(text_) {}

    Json build() {
        open_.push_back({.kind = Json::Kind::array});
        nlohmann::json::sax_parse(stream_, this);
        return std::move(open_.front().items.front());
    }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add({.kind = Json::Kind::boolean, .number = value ? 1.0 : 0.0}); }
    bool number_integer(number_integer_t value) override { return add_number(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add_number(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*spelling*/) override { return add_number(value); }
    bool string(string_t& value) override { return add({.kind = Json::Kind::string, .text = value}); }
    bool binary(binary_t& /*value*/) override { return add({}); }
    bool start_object(std::size_t /*size*/) override { return open(Json::Kind::object); }
    bool start_array(std::size_t /*size*/) override { return open(Json::Kind::array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        take_token();
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        if (position > text_.size()) file_.fail_at(text_.size(), "the JSON ends too soon");
        std::string_view reason = error.what();
        if (const std::size_t dash = reason.find(" - "); dash != std::string::npos) reason.remove_prefix(dash + 3);
        // What it last read may be long, or not text at all.
        reason = reason.substr(0, std::min(reason.find("; last read"), reason.find(" parsing '")));
        file_.fail_at(position - 1, fmt::format("this is not JSON: {}", reason));
    }

private:
    // Gives the start of what has just been read.
    std::size_t take_token() {
        const std::size_t start = text_.find_first_not_of(" \t\n,:", read_);
        read_ = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        return std::min(start, text_.size());
    }

    Json placed(Json value) {
        value.offset = take_token();
        value.key = std::exchange(key_, {});
        if (++count_ > JsonFile::most_values) {
            file_.fail(value, fmt::format("the file has over {} values", JsonFile::most_values));
        }
        return value;
    }

    bool add(Json value) {
        open_.back().items.push_back(placed(std::move(value)));
        return true;
    }

    bool add_number(double value) { return add({.kind = Json::Kind::number, .number = value}); }

    bool open(Json::Kind kind) {
        open_.push_back(placed({.kind = kind}));
        if (open_.size() > JsonFile::deepest_nesting + 1) {
            file_.fail(open_.back(), fmt::format("values are nested over {} deep", JsonFile::deepest_nesting));
        }
        return true;
    }

    bool close() {
        take_token();
        Json value = std::move(open_.back());
        open_.pop_back();
        open_.back().items.push_back(std::move(value));
        return true;
    }

    const JsonFile& file_;
    std::string text_;
    std::istringstream stream_;
    std::vector<Json> open_;
    std::string key_;
    std::size_t read_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

const Json* Json::find(std::string_view member) const {
    const auto found = std::find_if(items.rbegin(), items.rend(), [&](const Json& item) { return item.key == member; });
    return found == items.rend() || found->kind == Kind::null ? nullptr : &*found;
}

JsonFile::JsonFile(const Asset& asset) : name_(asset.name), wanted_at_(asset.wanted_at) {
    if (asset.bytes.size() > largest_file) {
        throw InputError(wanted_at_,
                         fmt::format("`{}` is too large: a JSON file may have {} MB", name_, largest_file >> 20));
    }
    text_ = decode_text(asset.bytes);
    root_ = JsonBuilder(*this, strict_json(text_)).build();
}

std::string JsonFile::place_at(std::size_t offset) const {
    const std::string_view before = std::string_view(text_).substr(0, offset);
    const std::string_view in_line = before.substr(before.rfind('\n') + 1);
    return fmt::format("{}:{}:{}", name_, std::count(before.begin(), before.end(), '\n') + 1,
                       count_characters(in_line) + 1);
}

void JsonFile::fail_at(std::size_t offset, const std::string& problem) const {
    throw InputError(wanted_at_, fmt::format("in {}, {}", place_at(offset), problem));
}

void JsonFile::fail_expecting(const Json& value, const std::string& wanted) const {
    fail(value, fmt::format("{} must be {}", value.key.empty() ? "this" : "`" + value.key + "`", wanted));
}

const Json& JsonFile::member(const Json& object, std::string_view name) const {
    if (object.kind != Json::Kind::object) fail_expecting(object, fmt::format("an object with `{}`", name));
    const Json* found = object.find(name);
    if (found == nullptr) fail(object, fmt::format("`{}` is missing", name));
    return *found;
}

const std::vector<Json>& JsonFile::list(const Json& value) const {
    if (value.kind != Json::Kind::array) fail_expecting(value, "a list");
    return value.items;
}

const std::string& JsonFile::text(const Json& value) const {
    if (value.kind != Json::Kind::string) fail_expecting(value, "text in quotes");
    return value.text;
}

bool JsonFile::flag(const Json& value) const {
    if (value.kind != Json::Kind::boolean) fail_expecting(value, "true or false");
    return value.number != 0;
}

int JsonFile::whole_number(const Json& value, int least, int most) const {
    double number = value.kind == Json::Kind::number ? value.number : std::nan("");
    int quoted = 0;
    const char* const end = value.text.data() + value.text.size();
    if (const auto parsed = std::from_chars(value.text.data(), end, quoted);
        parsed.ec == std::errc{} && parsed.ptr == end) {
        number = quoted;
    }
    if (number != std::floor(number) || number < least || number > most) {
        fail_expecting(value, fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<int>(number);
}

}  // namespace woodgrain::compiler::animation
