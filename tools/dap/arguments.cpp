#include "tools/dap/arguments.h"

#include <fmt/core.h>

#include "support/diagnostics.h"

namespace woodgrain::tools {
namespace {

constexpr std::size_t longest_list = 1000;
constexpr std::size_t longest_text = 10'000;

[[noreturn]] void refuse_argument(const char* name, std::string_view wanted) {
    throw InputError({.message = fmt::format("`{}` must be {}", name, wanted)});
}

std::string text_of(const Json& value, const char* name) {
    if (!value.is_string()) refuse_argument(name, "text");
    const auto& text = value.get_ref<const std::string&>();
    if (text.size() > longest_text) refuse_argument(name, fmt::format("at most {} bytes long", longest_text));
    return text;
}

}  // namespace

Arguments::Arguments(const Json& object) : object_(&object) {
    if (!object.is_object() && !object.is_null())
        throw InputError({.message = fmt::format("expected an object, but found this: {}", object.type_name())});
}

const Json& Arguments::field(const char* name) const {
    static const Json absent;
    const auto found = object_->find(name);
    return found == object_->end() ? absent : *found;
}

std::string Arguments::text(const char* name, const std::optional<std::string>& otherwise) const {
    return field(name).is_null() && otherwise ? *otherwise : text_of(field(name), name);
}

int Arguments::number(const char* name, std::optional<int> otherwise) const {
    const Json& value = field(name);
    if (value.is_null() && otherwise) return *otherwise;
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() >= std::numeric_limits<int>::max())
        refuse_argument(name, "a whole number, 0 or more");
    return value.get<int>();
}

bool Arguments::flag(const char* name, bool otherwise) const {
    const Json& value = field(name);
    if (!value.is_null() && !value.is_boolean()) refuse_argument(name, "true or false");
    return value.is_null() ? otherwise : value.get<bool>();
}

Arguments Arguments::object(const char* name) const { return Arguments(field(name)); }

// Null has no elements.
const Json& Arguments::list(const char* name) const {
    const Json& value = field(name);
    if ((!value.is_null() && !value.is_array()) || value.size() > longest_list)
        refuse_argument(name, fmt::format("a list of at most {}", longest_list));
    return value;
}

std::vector<Arguments> Arguments::objects(const char* name) const {
    std::vector<Arguments> found;
    for (const Json& element : list(name)) found.emplace_back(element);
    return found;
}

std::vector<std::string> Arguments::texts(const char* name) const {
    std::vector<std::string> found;
    for (const Json& element : list(name)) found.push_back(text_of(element, name));
    return found;
}

}  // namespace woodgrain::tools
