// The framing that the Debug Adapter Protocol and the Language Server Protocol share:
//
//     Content-Length: 17\r\n\r\n{"seq": 1, ...}
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace woodgrain::tools {

std::string frame_message(std::string_view body);

// Cuts a stream of bytes into messages, however it is split up. After a bad header it goes on with the next.
class MessageReader {
public:
    static constexpr std::size_t longest_header = 8 << 10;
    static constexpr std::size_t longest_body = 64 << 20;

    struct Message {
        std::string body;
        std::string mistake;  // in the header; then there is no body
    };

    void add(std::string_view bytes) { unread_ += bytes; }
    // Nothing until a whole one has come.
    std::optional<Message> take();

private:
    std::optional<Message> read_header();

    std::string unread_;
    std::optional<std::size_t> body_length_;  // once its header is read
    std::size_t to_skip_ = 0;                 // of a body that is too long
};

}  // namespace woodgrain::tools
