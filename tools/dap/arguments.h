// Reads a request's arguments. One that is missing or of the wrong type is an InputError that names it.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace woodgrain::tools {

using Json = nlohmann::json;

class Arguments {
public:
    // The JSON must outlive it. Null stands for an empty object.
    explicit Arguments(const Json& object);

    std::string text(const char* name, const std::optional<std::string>& otherwise = std::nullopt) const;
    int number(const char* name, std::optional<int> otherwise = std::nullopt) const;
    bool flag(const char* name, bool otherwise) const;
    // These may be left out.
    Arguments object(const char* name) const;
    std::vector<Arguments> objects(const char* name) const;
    std::vector<std::string> texts(const char* name) const;

private:
    const Json& field(const char* name) const;
    const Json& list(const char* name) const;

    const Json* object_;
};

}  // namespace woodgrain::tools
