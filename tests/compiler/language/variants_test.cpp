// `include` of BASIC, -D, and code that a constant test switches off.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string idle_loop = "\nmain\n drawscreen\n goto main\n";

std::vector<std::string> headlines_of(const compiler::Result& built) {
    std::vector<std::string> lines;
    for (const Diagnostic& found : built.diagnostics) lines.push_back(headline(found));
    return lines;
}

compiler::Result build_variant(const std::string& text, std::vector<std::string> definitions) {
    const auto read = [&](const std::string& path) { return path == "game.bas" ? std::optional(text) : std::nullopt; };
    return compiler::compile("game.bas", {.read_file = read, .definitions = std::move(definitions)});
}

TEST(Include, ReadsEachFileInPlaceOnce) {
    const std::string text =
        " a = 3\n include \"lib/one.bas\" ; a note\ninclude lib/two.bas\n include \"lib/./two.bas\"\n callmacro twice" +
        idle_loop;
    const std::string two = " a = a + 1\r\n include \"one.bas\"\r\n macro twice\r\n b = a * 2\r\nend\r\n";
    const SiblingFiles all{{"lib/one.bas", " a = a * 2\n include \"two.bas\"\n include \"../game.bas\""},
                           {"lib/two.bas", two},
                           {"lib/./two.bas", two},
                           {"lib/../game.bas", text}};
    RunningProgram program(text, all);
    program.run_frames(2);
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(7, 14));
}

TEST(Include, MayHoldTheRowsOfABlock) {
    const std::string rows = " %00111100\n %01111110\n";
    EXPECT_EQ(compile_text(" player0:\n include \"rows.bas\"\nend" + idle_loop, {{"rows.bas", rows}}).rom,
              compile_text(" player0:\n" + rows + "end" + idle_loop).rom);
}

TEST(Include, MessagesNameTheFile) {
    const auto errors = [](const std::string& text, const std::string& included) {
        return headlines_of(compile_text(text + idle_loop, {{"lib.bas", included}}));
    };
    EXPECT_THAT(errors(" include \"lib.bas\"", " rem\n a = nosuch\n"),
                ElementsAre("lib.bas:2:6: error: there is no variable or constant `nosuch`"));
    EXPECT_THAT(errors(" include \"lib.bas\"\n var hp", " var hp\n"),
                ElementsAre("game.bas:2:6: error: `hp` is already defined, on line 1 of lib.bas"));
    EXPECT_THAT(errors(" include \"lib.bas\"", " while a\n"),
                ElementsAre(HasSubstr("lib.bas:1:2: error: this `while`")));
    EXPECT_THAT(errors(" include \"lob.bas\"", ""), ElementsAre("game.bas:1:10: error: there is no file `lob.bas`"));
    EXPECT_THAT(errors(" a = 1 : include \"lib.bas\"", ""), ElementsAre(HasSubstr("a line of its own")));
    EXPECT_THAT(errors(" include \"lib.bas\"", std::string("\x89PNG\0\0\0\x0D\x01\x02\x03", 11)),
                ElementsAre(HasSubstr("not a text file")));
}

TEST(Include, NestsOnlySoDeep) {
    SiblingFiles files;
    for (int i = 0; i < 40; ++i)
        files["f" + std::to_string(i) + ".bas"] = " include f" + std::to_string(i + 1) + ".bas";
    EXPECT_THAT(headlines_of(compile_text(" include f0.bas" + idle_loop, files)), ElementsAre(HasSubstr("32 deep")));
}

TEST(Define, ReplacesAConstOrAddsOne) {
    const std::string text =
        " const level = 1\n const twice = level * 2\n var hp[twice]\n a = hp_length + bonus" + idle_loop;
    const compiler::Result variant = build_variant(text, {"level=9", "bonus", "level = $03"});
    EXPECT_THAT(headlines_of(variant), IsEmpty());
    EXPECT_EQ(variant.rom, compile_text(" var hp[6]\n a = 7" + idle_loop).rom);
    EXPECT_EQ(build_variant(idle_loop, {"noscore=1"}).rom, compile_text(" const noscore = 1" + idle_loop).rom);
}

TEST(Define, SaysWhatItCannotDo) {
    const auto messages = [](const std::string& definition) {
        return headlines_of(build_variant(" const level = 1\n var hp\n def pace = 2" + idle_loop, {definition}));
    };
    EXPECT_THAT(messages("levle=2"), ElementsAre(HasSubstr("warning: nothing uses `levle`")));
    EXPECT_THAT(messages("pace=3"), ElementsAre(HasSubstr("`pace` is a def")));
    EXPECT_THAT(messages("hp=3"), ElementsAre(HasSubstr("`hp` is already defined")));
    EXPECT_THAT(messages("level=2 +"), ElementsAre(HasSubstr("error: expected")));
    for (const char* bad : {"level=", "=3", "3=4", "level=1 : a = 2", "level=1\n a = 2"})
        EXPECT_THAT(messages(bad), ElementsAre(HasSubstr("is not a constant's name and value"))) << bad;
}

const std::string debug_routines = R"(
 sub show(n)
   var spare[9]
   a = third[n] * b
 endsub
dump
 a = fourth[c]
 player1:
 %1
end
 return
 data first
 1, 2
end
 data second
 1, 2, 3
end
 data third
 4, 5
end
 data fourth
 6, 7
end
)";

const std::string debug_game = R"( const debug = 0
 var cells[16]
main
 a = first[b] + second_length
 if debug then
   var trail[9]
   trail[a] = second[b] : pfpixel a b on : call show(2) : gosub dump
   d = e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t
   player0:
   %1111
end
   for x = 1 to 3
again
     if a then goto again
   next
   asm
   lda #1
end
   sdata tune = y
   1, 2, 3
end
   b = sread(tune)
 endif
 if debug = 1 && second[a] then pfscroll up
 select debug
 case 1 to 3 : score = second[a]
 endselect
 while debug : a = second[a] : wend
 drawscreen
 goto main)" + debug_routines;

TEST(SwitchedOff, CostsNothingNorDoesWhatOnlyItUses) {
    const compiler::Result built = compile_text(debug_game);
    EXPECT_THAT(headlines_of(built), IsEmpty());
    const compiler::Result bare =
        compile_text("main\n a = first[b] + 3\n drawscreen\n goto main\n data first\n 1, 2\nend\n");
    ASSERT_TRUE(built.succeeded);
    EXPECT_EQ(built.free_space[0].bytes, bare.free_space[0].bytes);
}

TEST(SwitchedOff, IsStillChecked) {
    expect_only({{" const debug = 0\n if debug then a = nosuch", "2:20:", "`nosuch`"},
                 {" const debug = 0\n if debug && nosuch then a = 1", "2:14:", "`nosuch`"},
                 {" if 0 then\n gosub nowhere\n endif", "2:8:", "`nowhere`"}});
}

TEST(SwitchedOff, KeepsWhatOtherCodeReaches) {
    const auto program = run_basic(R"( const debug = 0
 if debug then gosub shared else a = 1
 gosub shared
 goto inside
 while debug
   c = 9
inside
   d = tab[b]
 wend
 if debug then
   for x = 1 to 2
     e = e + 1
middle
     f = f + 1
   next
 elseif x = 0 then
   x = 1 : goto middle
 endif
 call hide(1))",
                                   "shared\n b = b + 1\n return\n data tab\n 4, 5\nend\n"
                                   " sub hide(debug)\n if debug then g = 1\n endsub");
    EXPECT_THAT(values_of(program, "abcdefg"), ElementsAre(1, 1, 0, 5, 1, 2, 1));
}

}  // namespace
}  // namespace woodgrain
