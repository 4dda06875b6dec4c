// The debug adapter, spoken to as an editor does, and the framing of its messages.
#include <nlohmann/json.hpp>
#include <random>

#include "support/disk.h"
#include "support/text.h"
#include "tests/tools/debugging.h"
#include "tools/dap/debug_adapter.h"
#include "tools/protocol/framing.h"

namespace woodgrain::tools {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> unframed(std::string_view bytes, std::size_t piece) {
    MessageReader reader;
    std::vector<std::string> found;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        reader.add(bytes.substr(at, piece));
        while (const auto message = reader.take()) found.push_back(message->mistake.empty() ? message->body : "!");
    }
    return found;
}

TEST(Framing, MessagesComeWholeHoweverTheyAreSplit) {
    const std::string bytes =
        frame_message("\r\n\r\né") + "content-length:0\nContent-Type: x\n\n" + frame_message("{}");
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece)
        EXPECT_THAT(unframed(bytes, piece), ElementsAre("\r\n\r\né", "", "{}"));
}

TEST(Framing, ABadHeaderLosesOnlyItsOwnMessage) {
    for (const std::string& bad : {std::string("Length: 2\r\n\r\n{}"), std::string("Content-Length: -1\r\n\r\n"),
                                   std::string("Content-Length: 99999999999999\r\n\r\n"), std::string(9000, 'x')}) {
        EXPECT_THAT(unframed(bad + frame_message("ok"), 7), ElementsAre("!", "ok"));
    }
    EXPECT_THAT(unframed("Content-Length: 100000000\r\n\r\nbody", 7), ElementsAre("!"));
}

class Dap : public testing::Test {
protected:
    // Gives the response, and runs the game until it stops.
    json ask(const std::string& command, const json& arguments = json::object()) {
        adapter.receive(json{{"seq", 7}, {"type", "request"}, {"command", command}, {"arguments", arguments}}.dump());
        for (int frame = 0; frame < 100 && adapter.is_running(); ++frame) adapter.advance({});
        return take_response();
    }
    json body(const std::string& command, const json& arguments = json::object()) {
        json response = ask(command, arguments);
        EXPECT_EQ(response["success"], true) << response;
        return response["body"];
    }
    json take_response() {
        json response;
        for (const std::string& text : adapter.take_messages()) {
            json message = json::parse(text);
            if (message["type"] == "response") {
                EXPECT_TRUE(response.is_null());
                response = message;
            } else {
                events[message["event"]] = message["body"];
                output += message["body"].value("output", "");
            }
        }
        return response;
    }
    json top_frame() { return body("stackTrace")["stackFrames"][0]; }

    DebugAdapter adapter{{options_for({{"/g.bas",
                                        " var hp[2] = 5\n sub hurt(who)\n hp[who] = hp[who] - 1\n endsub\n"
                                        "main call hurt(1)\n drawscreen\n goto main\n"},
                                       {"/bad.bas", " goto nowhere\n"},
                                       {"/fails.wgtest", "game g.bas\n3 expect hp[1] = 5\n"},
                                       {"/passes.wgtest", "game g.bas\n3 expect hp[1] = 1\n"},
                                       {"/broken.wgtest", "game g.bas\n3 expect mana = 1\n"}})}};
    std::map<std::string, json> events;  // the last of each kind
    std::string output;
};

TEST_F(Dap, AnEditorStopsLooksAndSets) {
    EXPECT_EQ(body("initialize", {{"linesStartAt1", false}})["supportsStepBack"], true);
    body("launch", {{"program", "/g.bas"}, {"stopOnEntry", true}});
    EXPECT_THAT(output, HasSubstr("not optimised"));
    json set =
        body("setBreakpoints", {{"source", {{"path", "/g.bas"}}}, {"breakpoints", {{{"line", 1}}, {{"line", 50}}}}});
    EXPECT_EQ(set["breakpoints"][0]["line"], 2);
    EXPECT_EQ(set["breakpoints"][1]["verified"], false);
    body("configurationDone");
    EXPECT_EQ(events["stopped"]["reason"], "entry");
    body("continue");
    EXPECT_EQ(events["stopped"]["hitBreakpointIds"][0], set["breakpoints"][0]["id"]);
    EXPECT_EQ(top_frame()["line"], 2);
    EXPECT_EQ(top_frame()["source"]["path"], "/g.bas");

    json scopes = body("scopes", {{"frameId", 1}})["scopes"];
    EXPECT_EQ(body("variables", scopes[0])["variables"][0]["evaluateName"], "hurt.who");
    json array = body("variables", scopes[1])["variables"][0];
    EXPECT_EQ(array["value"], "{5, 5}");
    array.update({{"name", "[1]"}, {"value", "$10"}});
    EXPECT_EQ(body("setVariable", array)["value"], "16 ($10, %00010000)");
    body("setDataBreakpoints", {{"breakpoints", json::array({body("dataBreakpointInfo", array)})}});
    body("continue");
    EXPECT_EQ(events["stopped"]["reason"], "data breakpoint");
    EXPECT_EQ(events["stopped"]["text"], "hp[1] was 16, and is now 15");
    EXPECT_EQ(ask("evaluate", {{"expression", "who"}, {"frameId", 2}})["success"], false);
    EXPECT_TRUE(body("dataBreakpointInfo", {{"name", "mana"}})["dataId"].is_null());
    body("disconnect");
    EXPECT_TRUE(adapter.is_disconnected());
}

TEST_F(Dap, ATestStopsAtItsFailureAndEndsWithItsVerdict) {
    body("launch", {{"program", "/fails.wgtest"}});
    body("configurationDone");
    EXPECT_THAT(body("exceptionInfo")["description"].get<std::string>(), HasSubstr("fails.wgtest:2"));
    body("stepBack");
    body("stepBack");
    EXPECT_EQ(top_frame()["line"], 5);
    body("continue");
    body("continue");
    EXPECT_EQ(events["exited"]["exitCode"], 1);

    body("launch", {{"program", "/passes.wgtest"}});
    body("configurationDone");
    EXPECT_EQ(events["exited"]["exitCode"], 0);
    EXPECT_TRUE(events.contains("terminated"));
}

TEST_F(Dap, ALaunchThatFailsSaysWhy) {
    const FilesInMemory failures{
        {"/bad.bas", "bad.bas:1"}, {"/none.bas", "no such file"}, {"/broken.wgtest", "`mana`"}};
    for (const auto& [program, why] : failures)
        EXPECT_THAT(ask("launch", {{"program", program}})["message"].get<std::string>(), HasSubstr(why));
    EXPECT_FALSE(events.contains("initialized"));
}

TEST_F(Dap, AMalformedRequestGetsAnError) {
    for (const std::string& bytes : {std::string("{"), std::string("[]"), std::string("{\"seq\":1}"),
                                     std::string("\xFF"), std::string(100'000, '[')}) {
        adapter.receive(bytes);
        EXPECT_EQ(take_response()["success"], false);
    }
    EXPECT_EQ(ask("next")["message"], "no game is launched");
    EXPECT_EQ(ask("fly")["request_seq"], 7);
    EXPECT_EQ(ask("launch", {{"program", 3}})["message"], "`program` must be text");
    EXPECT_EQ(ask("launch", json::array({1}))["success"], false);
    body("launch", {{"program", "/g.bas"}});
    EXPECT_EQ(ask("variables", {{"variablesReference", 1e30}})["success"], false);
    EXPECT_EQ(ask("scopes", {{"frameId", 9}})["success"], false);
}

TEST_F(Dap, EveryDamagedRequestGetsOneResponse) {
    const std::string session = read_file(WOODGRAIN_SOURCE_DIR "/tests/fuzz/seeds/dap/session");
    const std::vector<std::string_view> requests = split_lines(session);
    std::mt19937 dice(17);
    body("launch", {{"program", "/g.bas"}, {"stopOnEntry", true}});
    for (int i = 0; i < 600; ++i) {
        std::string request(requests[dice() % requests.size()]);
        if (i % 2 == 0) request[dice() % request.size()] = "0189\"{}[]-.a "[dice() % 13];
        adapter.receive(request);
        adapter.advance({});
        ASSERT_TRUE(take_response()["success"].is_boolean()) << request;
    }
}

}  // namespace
}  // namespace woodgrain::tools
