#include "tools/protocol/framing.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace woodgrain::tools {

std::string frame_message(std::string_view body) {
    return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

std::optional<MessageReader::Message> MessageReader::take() {
    const std::size_t skipped = std::min(to_skip_, unread_.size());
    unread_.erase(0, skipped);
    to_skip_ -= skipped;
    if (!body_length_) {
        if (std::optional<Message> refusal = read_header()) return refusal;
    }
    if (!body_length_ || unread_.size() < *body_length_) return std::nullopt;
    Message message{unread_.substr(0, *body_length_)};
    unread_.erase(0, message.body.size());
    body_length_.reset();
    return message;
}

// header = {name ":" value end-of-line} end-of-line. Gives a message only for a mistake.
std::optional<MessageReader::Message> MessageReader::read_header() {
    constexpr std::string_view field = "content-length:";
    unread_.erase(0, unread_.find_first_not_of("\r\n"));
    const std::string_view start = std::string_view(unread_).substr(0, longest_header);
    const std::size_t end = std::min(start.find("\n\r\n"), start.find("\n\n"));
    if (end == std::string_view::npos) {
        if (start.size() < longest_header) return std::nullopt;
        unread_.erase(0, longest_header / 2);  // A true header may have begun near the end.
        return Message{.mistake = "the header has no end"};
    }
    const std::string header = to_lower(start.substr(0, end + 1));
    unread_.erase(0, unread_.find('\n', end + 1) + 1);

    // Whatever a bad message has left over stands before the field, on the same line.
    const std::size_t at = header.rfind(field);
    if (at == std::string::npos) return Message{.mistake = "the header has no Content-Length"};
    const std::string_view value = std::string_view(header).substr(at + field.size());
    const std::optional<int> length = parse_decimal(trim(value.substr(0, value.find_first_of("\r\n"))));
    if (!length) return Message{.mistake = "the header's Content-Length is not a length"};
    if (std::cmp_greater(*length, longest_body)) {
        to_skip_ = static_cast<std::size_t>(*length);
        return Message{.mistake = fmt::format("a message may have at most {} bytes", longest_body)};
    }
    body_length_ = static_cast<std::size_t>(*length);
    return std::nullopt;
}

}  // namespace woodgrain::tools
