// What an editor learns from analyse(), and what the memory model makes of it.
#include <fmt/core.h>

#include "compiler/driver/language.h"
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using compiler::Reference;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct Analysed {
    explicit Analysed(const std::string& text) {
        const compiler::Options options{.read_file = [text](const std::string& path) {
            return path == "game.bas" ? std::optional(text) : std::nullopt;
        }};
        analysis = compiler::analyse_file("game.bas", options, messages);
    }

    // Each as "line:text use".
    std::vector<std::string> references_to(const std::string& name) const {
        constexpr std::array uses{"read", "write", "address", "jump", "expansion", "assembly"};
        std::vector<std::string> found;
        for (const Reference& reference : analysis->references) {
            if (analysis->symbols[reference.symbol].name != name) continue;
            found.push_back(fmt::format("{}:{} {}", reference.span.line(), reference.span.text(),
                                        uses.at(static_cast<std::size_t>(reference.use))));
        }
        return found;
    }

    compiler::Messages messages;
    std::unique_ptr<compiler::Analysis> analysis;
};

TEST(Analysis, TellsHowEachNameIsUsed) {
    const Analysed program(
        " dim hp = a\n dim speed = hp.b\nmain\n hp = hp + 1\n c[hp] = 1\n asm\n lda hp\nend\n goto main\n");
    EXPECT_THAT(program.references_to("hp"),
                ElementsAre("2:hp address", "4:hp write", "4:hp read", "5:hp read", "7:hp assembly"));
    EXPECT_THAT(program.references_to("main"), ElementsAre("9:main jump"));
    EXPECT_EQ(program.analysis->symbols.find("hp")->source.line(), 1);
}

TEST(Analysis, FindsNamesWhereDefsAndMacrosSpellThem) {
    const Analysed program(
        " dim hp = a\n def alive = hp{0}\n macro heal\n hp = {1}\nend\n if alive then callmacro heal hp\n");
    EXPECT_THAT(program.references_to("hp"), ElementsAre("2:hp read", "4:hp write", "6:hp read"));
    EXPECT_THAT(program.references_to("alive"), ElementsAre("6:alive expansion"));
    EXPECT_THAT(program.references_to("heal"), ElementsAre("6:heal expansion"));
}

TEST(Analysis, BindsWhatIsLeftOfABrokenProgram) {
    for (const std::string mistake : {" a = (", " a = nope", " set kernel nope", " bank 9", " play me nope"}) {
        const Analysed program(" dim hp = a\n" + mistake + "\n hp = nope2 + hp\n b = hp\n");
        EXPECT_TRUE(program.messages.has_errors()) << mistake;
        EXPECT_THAT(program.references_to("hp"), ElementsAre("3:hp write", "3:hp read", "4:hp read")) << mistake;
        EXPECT_EQ(program.analysis->statements.back().span.line(), 4) << mistake;
    }
}

const std::string hero = " sheet art\n X.X.....\nend\n animation walk of art\n 0\nend\n actor me on player0\n";

TEST(Analysis, KnowsActorsSheetsAndAnimations) {
    const Analysed program(hero + " play me walk\n if me.playing then me.flipx = 1\n animate\n");
    EXPECT_THAT(program.references_to("me"), ElementsAre("8:me read", "9:me read", "9:me read"));
    EXPECT_THAT(program.references_to("art"), ElementsAre("4:art read"));
    EXPECT_THAT(program.references_to("walk"), ElementsAre("8:walk read"));
}

TEST(Analysis, LetsNoMistakeInAnimationHideAnother) {
    const std::string rest = " if me.playing then a = typo\n goto nowhere\n";
    EXPECT_THAT(
        messages_of(hero + " play me nope\n" + rest),
        ElementsAre(StartsWith("8:10: there is no animation `nope`"), HasSubstr("`typo`"), HasSubstr("`nowhere`")));
    for (const std::string sheet :
         {" sheet art \"lost.png\" rows 1 cols 2\n animation walk of art\n 0\nend\n", " sheet art \"lost.json\"\n"}) {
        EXPECT_THAT(
            messages_of(sheet + " actor me on player0\n play me walk\n play you walk\n" + rest),
            ElementsAre(HasSubstr("lost."), HasSubstr("no actor `you`"), HasSubstr("`typo`"), HasSubstr("`nowhere`")));
    }
    EXPECT_THAT(messages_of(hero + " a = (\n play me nope\n"), ElementsAre(StartsWith("8:"), HasSubstr("`nope`")));
}

TEST(MemoryModel, GoesByTheTreeAndNotByNeighbouringWords) {
    const Analysed program(" const far = 2\n a = 1 : goto b\nb\n $ED = 0 : d[far] = m[a]\n");
    const compiler::MemoryModel& memory = program.analysis->memory;
    std::string used;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        if (memory.is_used(memory.address_of(std::string(1, letter)))) used += letter;
    }
    EXPECT_EQ(used, "adfmz");
    EXPECT_EQ(memory[program.analysis->address_of("m")].indexed_at.text(), "m[a]");
    EXPECT_FALSE(memory[program.analysis->address_of("d")].starts_array);
}

std::string report_of(const std::string& text) {
    const auto read = [&](const std::string& path) { return path == "game.bas" ? std::optional(text) : std::nullopt; };
    return compiler::compile("game.bas", {.read_file = read, .wants_report = true}).report;
}

TEST(MemoryModel, ReportsTheKernelsSpareBytes) {
    const std::string game = " dim hp = var1\nmain\n hp = 1 : drawscreen : goto main\n";
    const std::string short_playfield = report_of(" const pfres = 11\n" + game);
    EXPECT_THAT(short_playfield, HasSubstr("  var1  hp\n"));
    EXPECT_THAT(short_playfield, HasSubstr(" z var0 var2 var3 var44 "));
    EXPECT_THAT(report_of(" set romsize 8kSC\n" + game), HasSubstr(" var46 var47 aux1 "));
    EXPECT_THAT(report_of(" set kernel DPC+\n goto main bank2\n bank 2\n" + game), HasSubstr(" var7 var8\n"));
    // Here they are the playfield, so none is free.
    EXPECT_THAT(report_of(game), testing::AllOf(HasSubstr("  var1  hp\n"), Not(HasSubstr("var2"))));
}

}  // namespace
}  // namespace woodgrain
