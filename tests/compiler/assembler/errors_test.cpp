// Mistakes are reported once, at their place; absurd input is refused.
#include <random>

#include "tests/compiler/assembler/assembling.h"

namespace woodgrain::assembler {
namespace {

TEST(Errors, ShowTheLineAndACaret) {
    const Result result = assemble_code("title nop |  jmp titel |  jsr titel");
    ASSERT_EQ(result.problems.size(), 1U);
    EXPECT_EQ(render(result.problems[0].diagnostic),
              "test.asm:4:6: error: `titel` is not defined\n"
              "    4 |  jmp titel\n"
              "      |      ^~~~~ did you mean `title`?\n");
    EXPECT_FALSE(result.succeeded);
    EXPECT_THAT(result.output, IsEmpty());
    EXPECT_EQ(value_of(result, "title"), 0x1000);
}

TEST(Errors, AnUndefinedNameIsTracedThroughDefinitionsToItsFirstUse) {
    EXPECT_EQ(errors_of(" ifconst nothing |  endif | one = nothing+1 | two = one |  lda two |  lda one"),
              "5:7: `nothing` is not defined");
    EXPECT_EQ(errors_of(" .byte first, second"), "3:8: `first` is not defined\n3:15: `second` is not defined");
    EXPECT_THAT(errors_of("one = two | two = one |  lda one"), HasSubstr("is defined in terms of itself"));
}

TEST(Errors, HintAtHabitsFromOtherAssemblers) {
    EXPECT_THAT(errors_of(" asl A"), HasSubstr("write `asl` alone"));
    EXPECT_THAT(errors_of(" lda $80, x"), HasSubstr("no space"));
    EXPECT_THAT(errors_of(" lda #'a'"), HasSubstr("no closing quote"));
    EXPECT_THAT(errors_of(" lda #09"), HasSubstr("octal"));
    EXPECT_THAT(errors_of(" lda (1+2)*3"), HasSubstr("group with [ ]"));
    EXPECT_THAT(errors_of(" lda #1 load it"), HasSubstr("a comment starts with `;`"));
    EXPECT_THAT(errors_of(".loop |  subroutine |  bne .loop"), HasSubstr("the one on line 3 is local"));
}

TEST(Errors, NamesInTheWrongColumnCauseOneErrorEach) {
    EXPECT_EQ(errors_of("lda #1"),
              "3:1: `lda` is taken for a label, as it starts in the first column [indent the line]");
    for (const char* line : {" speed = 5", " speed=5", " speed: nop", " speed"}) {
        const Result result = assemble_code(std::string(line) + " |  lda speed");
        EXPECT_EQ(result.problems.size(), 1U) << line;
        EXPECT_THAT(describe(result.problems), HasSubstr("starts in the first column")) << line;
    }
}

TEST(Errors, AMisspeltOperationGetsASuggestion) {
    EXPECT_THAT(errors_of(" .btye 1"), HasSubstr("did you mean `byte`?"));
    EXPECT_THAT(errors_of(" mac Launch |  endm |  lanch"), HasSubstr("did you mean `Launch`?"));
}

TEST(Errors, ABranchSaysHowFarItMisses) {
    EXPECT_THAT(errors_of(" bne far |  ds 130 | far"), HasSubstr("3:6: the branch to `far` is 3 bytes out of range"));
    EXPECT_THAT(errors_of("far ds 127 |  bne far"), HasSubstr("is 1 byte out of range"));
}

TEST(Errors, AnOverlapIsReportedOnceAtItsOrg) {
    const Result result = assemble_code(" ds 5 |  org $1002 |  nop |  nop");
    EXPECT_THAT(describe(result.problems), HasSubstr("4:6: earlier output runs 3 bytes past the origin $1002"));
    EXPECT_EQ(result.problems.size(), 1U);
}

TEST(Errors, OperandsMustSuitTheInstruction) {
    EXPECT_EQ(errors_of(" stx 1,x"),
              "3:6: `stx` has no addressing mode for `1,x` [`stx` takes `address` or `address,y`]");
    EXPECT_THAT(errors_of(" lda"), HasSubstr("needs an operand"));
    EXPECT_THAT(errors_of(" lda #256"), HasSubstr("`lda #256` needs a byte, not 256 ($100)"));
    EXPECT_THAT(errors_of(" lda ($100),y"), HasSubstr("needs a zero-page address"));
    EXPECT_THAT(errors_of(" lda.z $100"), HasSubstr("needs a zero-page address"));
    EXPECT_THAT(errors_of(" lda.w (1),y"), HasSubstr("forces an addressing mode"));
    EXPECT_THAT(errors_of(" lda (1),x"), HasSubstr("no `(address),x`"));
    EXPECT_THAT(errors_of(" lda (1,y)"), HasSubstr("no `(address,y)`"));
}

TEST(Errors, FaultyExpressionsArePinpointed) {
    EXPECT_EQ(errors_of(" .byte 1+"), "3:9: expected a value after `+`");
    EXPECT_EQ(errors_of(" .byte 1,,2"), "3:10: expected a value before `,`");
    EXPECT_EQ(errors_of(" .byte [1+2"), "3:8: this bracket is not closed");
    EXPECT_EQ(errors_of(" .byte \"abc"), "3:8: this string has no closing `\"`");
    EXPECT_EQ(errors_of(" .byte 1/0"), "3:9: division by zero");
    EXPECT_THAT(errors_of(" .byte %102"), HasSubstr("3:8: `%102` is not a number"));
}

TEST(Errors, DirectivesCheckTheirOperands) {
    EXPECT_THAT(errors_of(" hex 12 3"), HasSubstr("3:9: `hex` takes pairs"));
    EXPECT_THAT(errors_of(" ds -1"), HasSubstr("cannot reserve -1 bytes"));
    EXPECT_THAT(errors_of(" align 0"), HasSubstr("1 or more"));
    EXPECT_THAT(errors_of(" org -1 |  nop"), HasSubstr("negative"));
    EXPECT_THAT(errors_of(" processor 6803"), HasSubstr("not supported"));
    EXPECT_THAT(errors_of(" equ 1"), HasSubstr("needs a name"));
    EXPECT_THAT(errors_of(" dv nothing 1"), HasSubstr("needs an `eqm` symbol"));
    EXPECT_THAT(errors_of(" mac open |  nop"), HasSubstr("3:2: the macro `open` has no `endm`"));
    EXPECT_EQ(errors_of(" nop /* |  rts"), "3:6: this comment has no closing `*/`");
    EXPECT_THAT(describe(assemble_text("one nop |  jmp one").problems), HasSubstr("has had no `org`"));
}

TEST(Errors, ASecondDefinitionNamesTheFirst) {
    EXPECT_EQ(errors_of("here nop | here nop"), "4:1: `here` is already defined [line 3 made it 4096 ($1000)]");
    EXPECT_THAT(errors_of(" mac m | here nop |  endm |  m |  m"), HasSubstr("make it local"));
}

TEST(Errors, ValuesThatNeverSettleAreNamed) {
    EXPECT_THAT(errors_of(" ds 1 - <last | last"), HasSubstr("4:1: `last` still changes its value"));
}

TEST(Errors, DoNotCascade) {
    EXPECT_EQ(errors_of(" if nothing | inside nop |  endif |  jmp inside"), "3:5: `nothing` is not defined");
    EXPECT_EQ(errors_of("bad = 1+ |  lda bad"), "3:8: expected a value after `+`");
    EXPECT_EQ(errors_of(" include \"lost.h\" |  lda itsname |  itsmacro"), "3:10: cannot find the file `lost.h`");
    EXPECT_EQ(errors_of(" bne far |  ds 125 |  lda nothing | far"), "5:6: `nothing` is not defined");
    EXPECT_EQ(errors_of(" repeat 9 |  .byte 1/0 |  repend"), "4:9: division by zero");
}

TEST(Errors, InAMacroPointToTheCall) {
    const std::string macro = " mac load |  lda {1} |  lda {2} |  endm | ";
    EXPECT_EQ(errors_of(macro + " load 1, nothing"), "7:10: `nothing` is not defined");
    const Result result = assemble_code(macro + " load 1");
    EXPECT_EQ(describe(result.problems), "5:6: the macro's call has no argument for `{2}`");
    EXPECT_EQ(result.problems.at(0).main_line, 7);
    EXPECT_EQ(result.problems.at(0).macro_call.value_or(Diagnostic()).line, 7);
}

TEST(Errors, ErrTakesItsMessageFromTheEchoBeforeIt) {
    EXPECT_EQ(errors_of(" echo \"news\" |  nop |  echo \"too big by\", [2]d |  err"), "6:2: too big by 2");
    EXPECT_THAT(errors_of(" err"), HasSubstr("`err`"));
}

TEST(Strictness, DecidesAboutOversizedValues) {
    EXPECT_THAT(errors_of(" .byte 256"), HasSubstr("does not fit in a byte"));
    const Result lenient = assemble_code(" .byte 257", {.strictness = Strictness::lenient});
    EXPECT_EQ(hex_of(lenient), "01");
    EXPECT_EQ(lenient.warnings.size(), 1U);
    EXPECT_EQ(bytes_of(" .word $10203"), "03 02");
    EXPECT_THAT(errors_of(" .word $10203", {.strictness = Strictness::strict}), HasSubstr("does not fit in a word"));
    EXPECT_THAT(errors_of(" mac m |  endm |  mac m |  endm", {.strictness = Strictness::strict}), HasSubstr("already"));
}

TEST(Warnings, SloppySourceAssemblesAsInDasm) {
    const std::vector<std::array<const char*, 3>> cases = {
        {" nop |  endif", "ea", "has no `if`"},
        {" if 1 |  nop", "ea", "has no `endif`"},
        {" nop |  repend", "ea", "has no `repeat`"},
        {" nop |  endm", "ea", "not in a macro"},
        {" repeat -1 |  rts |  repend |  nop", "ea", "negative"},
        {" nop | rts", "ea", "is a label here"},
        {"x = 1 |  lda $80, x", "a5 80", "no space"},
        {" .byte 1,x", "01", "index register"},
        {" lda 2*(3+4),y", "b1 0a", "do not group"},
        {" mac nop |  rts |  endm |  nop", "ea", "built in"},
    };
    for (const auto& [code, bytes, warning] : cases) {
        EXPECT_EQ(bytes_of(code), bytes);
        EXPECT_THAT(warnings_of(code), HasSubstr(warning));
    }
    EXPECT_EQ(warnings_of("rts: lda ($80),y |  lda ($80,x) |  jmp ($80) |  lda #(1)+2"), "");
}

TEST(Limits, EndlessInputIsRefused) {
    const Options few_steps{.limits = {.steps = 100'000}};
    EXPECT_THAT(errors_of(" repeat 2000000000 |  repeat 2000000000 |  repend |  repend", few_steps),
                HasSubstr("3:9: this expands to more than"));
    EXPECT_THAT(errors_of(" mac m |  if {1} |  m {1}-1 |  m {1}-1 |  endif |  endm |  m 60", few_steps),
                HasSubstr("expands to more than"));
    EXPECT_THAT(errors_of(" mac m |  m {1}{1} |  endm |  m a"), HasSubstr("more than 65535 characters"));
    EXPECT_THAT(errors_of(" mac m |  m |  endm |  m"), HasSubstr("`m` calls itself"));
    EXPECT_THAT(errors_of("f eqm f+1 |  .byte f"), HasSubstr("in terms of itself"));
    EXPECT_THAT(errors_of(" include a", with_files({{"a", " include a"}})), HasSubstr("`a` includes itself"));
    EXPECT_THAT(errors_of(" repeat 5000 |  if 1 |  repend"), HasSubstr("nested more than"));
}

TEST(Limits, ARunawayLoopsEchoesAreDropped) {
    const Result result = assemble_code(" repeat 2000000000 |  echo 1 |  repend", {.limits = {.steps = 100'000}});
    EXPECT_FALSE(result.succeeded);
    EXPECT_THAT(result.echoes, IsEmpty());
}

TEST(Limits, HugeOutputIsRefusedBeforeItIsMade) {
    for (const char* code : {" ds 2000000000", " ds.l $7FFFFFFFFFFFFFFF", " nop |  org $7FFFFFFFFFFFFFFF |  nop",
                             " align $4000000000000000"}) {
        EXPECT_THAT(errors_of(code), HasSubstr("limit of 4096K")) << code;
    }
}

TEST(Limits, DeepBracketsAndLongCommentsAreFine) {
    EXPECT_EQ(bytes_of(" .byte " + std::string(30'000, '[') + "1" + std::string(30'000, ']')), "01");
    EXPECT_EQ(bytes_of(" nop ;" + std::string(100'000, 'x')), "ea");
}

TEST(Limits, BinaryInputIsRefused) {
    EXPECT_THAT(describe(assemble_text(std::string(100, '\1')).problems), HasSubstr("not a text file"));
}

TEST(Limits, ScrambledSourceAssemblesOrSaysWhereItFails) {
    const std::vector<std::string> words = {"\n",     "\n ",    "\n ", " ",     " ",     "lda",   "bne",   "mac",
                                            "endm",   "m",      "if",  "else",  "endif", "ds",    ".byte", "set",
                                            "repeat", "repend", "eqm", "=",     "{1}",   "\"",    "'",     ",",
                                            "[",      "]d",     "(",   "),y",   "#",     "*",     "-",     "1",
                                            "$FFF",   ".a",     "1$",  "align", "org",   "seg.u", "dv",    "setsym"};
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        std::string code;
        for (int i = 0; i < 30; ++i) code += words[random() % words.size()];
        const Result result = assemble_code(code, {.wants_listing = true, .limits = {.steps = 100'000}});
        ASSERT_EQ(result.succeeded, result.problems.empty()) << code;
        for (const Problem& problem : result.problems) ASSERT_GE(problem.diagnostic.line, 3) << code;
    }
}

}  // namespace
}  // namespace woodgrain::assembler
