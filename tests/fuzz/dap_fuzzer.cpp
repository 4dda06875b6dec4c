// Any bytes, as a stream of framed messages or as a request on each line, get one response each; nothing crashes.
#include <algorithm>
#include <cstdlib>

#include "support/disk.h"
#include "support/text.h"
#include "tools/dap/debug_adapter.h"
#include "tools/protocol/framing.h"

namespace woodgrain::tools {
namespace {

constexpr const char* fuzzed_game = R"( var hp[2] = 5, pace as 8.8
 sub hurt(who)
 hp[who] = hp[who] - 1
 endsub
main call hurt(1)
 drawscreen
 goto main
)";

std::optional<std::string> read_game(const std::string& path) {
    if (path == "/g.bas") return fuzzed_game;
    if (path == "/g.wgtest") return "game g.bas\n2 expect hp[1] = 5\n";
    return std::nullopt;
}

void try_requests(std::string_view bytes) {
    DebugAdapter adapter({{.read_file = read_game}});
    const auto answer = [&](std::string_view request) {
        adapter.receive(request);
        adapter.advance({});
        const auto is_response = [](const std::string& message) { return message.ends_with(R"("type":"response"})"); };
        if (std::ranges::count_if(adapter.take_messages(), is_response) != 1) std::abort();
    };
    MessageReader reader;
    for (const std::string_view line : split_lines(bytes)) {
        answer(line);
        reader.add(std::string(line) + '\n');
        while (const std::optional<MessageReader::Message> message = reader.take()) answer(message->body);
    }
}

}  // namespace
}  // namespace woodgrain::tools

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    woodgrain::tools::try_requests(woodgrain::as_text({data, size}));
    return 0;
}
