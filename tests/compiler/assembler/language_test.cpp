// What the language assembles to, quirks included.
#include <array>

#include "compiler/isa/opcodes.h"
#include "tests/compiler/assembler/assembling.h"

namespace woodgrain::assembler {
namespace {

std::optional<std::int64_t> evaluate(const std::string& expression) {
    return value_of(assemble_code("it = " + expression), "it");
}

TEST(Opcodes, EveryByteDecodesToAnInstructionThatAssemblesToOneLikeIt) {
    constexpr std::array<const char*, isa::mode_count> operands = {
        "", "#$12", "$12", "$12,x", "$12,y", "$3412", "$3412,x", "$3412,y", "($3412)", "($12,x)", "($12),y", "*+$14"};
    for (int code = 0; code < 256; ++code) {
        const isa::Opcode opcode = isa::decode(static_cast<std::uint8_t>(code));
        if (opcode.mnemonic == isa::Mnemonic::jam) continue;
        const std::string line =
            fmt::format(" {} {}", name_of(opcode.mnemonic), operands[static_cast<std::size_t>(opcode.mode)]);
        const Result result = assemble_code(line);
        ASSERT_EQ(std::ssize(result.output), size_of(opcode.mode)) << line;
        EXPECT_EQ(isa::decode(result.output[0]).mnemonic, opcode.mnemonic) << line;
        EXPECT_EQ(isa::decode(result.output[0]).mode, opcode.mode) << line;
        EXPECT_TRUE(result.output.size() == 1 || result.output[1] == 0x12) << line;
    }
}

TEST(Opcodes, KnowCyclesAndNames) {
    using isa::Mnemonic;
    using isa::Mode;
    EXPECT_EQ(find_opcode(Mnemonic::lda, Mode::indirect_y),
              (isa::Opcode{Mnemonic::lda, Mode::indirect_y, 0xB1, 5, true}));
    EXPECT_EQ(find_opcode(Mnemonic::sta, Mode::absolute_x),
              (isa::Opcode{Mnemonic::sta, Mode::absolute_x, 0x9D, 5, false}));
    EXPECT_EQ(find_opcode(Mnemonic::sta, Mode::immediate), std::nullopt);
    EXPECT_EQ(isa::find_mnemonic("AnD"), Mnemonic::and_);
    EXPECT_EQ(isa::find_mnemonic("ldz"), std::nullopt);
}

TEST(Instructions, UndocumentedOnesUseDasmsBytes) {
    EXPECT_EQ(bytes_of(" nop |  nop 0 |  nop #1 |  nop.w 0 |  sbc #1 |  anc #1"),
              "ea 04 00 80 01 0c 00 00 e9 01 0b 01");
    EXPECT_EQ(bytes_of(" lax (2),y |  dcp 3 |  sbx #4 |  asr #5 |  isb 6,x"), "b3 02 c7 03 cb 04 4b 05 f7 06");
}

TEST(Instructions, UseTheZeroPageWhereThereIsSuchAMode) {
    EXPECT_EQ(bytes_of(" lda $FF |  lda $100 |  lda $80,y |  ldx $80,y |  jmp $80"),
              "a5 ff ad 00 01 b9 80 00 b6 80 4c 80 00");
    EXPECT_EQ(bytes_of(" lda later | next .word next | later = $80"), "a5 80 02 10");
    EXPECT_EQ(bytes_of(" lda -1 |  lda #-255"), "a5 ff a9 01");
}

TEST(Instructions, SuffixesForceAMode) {
    EXPECT_EQ(bytes_of(" sta.w $80 |  sta.w $80,x |  lda.wy $80 |  lda.zx 1 |  jmp.ind 2"),
              "8d 80 00 9d 80 00 b9 80 00 b5 01 6c 02 00");
    EXPECT_EQ(bytes_of(" lda.w #5"), "ad 05 00");
}

TEST(Instructions, TheLastMarkOfAModeWins) {
    EXPECT_EQ(bytes_of(" lda #$1234,y |  lda #(1+2)*3 |  lda ##4 |  lda <#5"), "b9 34 12 a9 09 a9 04 a9 05");
}

TEST(Instructions, BranchesReachBothLimits) { EXPECT_EQ(bytes_of(" bne *+129 |  bne *-126"), "d0 7f d0 80"); }

TEST(Expressions, ReadNumbersInEveryBase) {
    EXPECT_EQ(bytes_of(" .byte 26, $1a, 0x1A, %11010, 032, 'A, ';, ' , \"B\"+1"), "1a 1a 1a 1a 1a 41 3b 20 43");
}

TEST(Expressions, HaveDasmsPrecedence) {
    EXPECT_EQ(evaluate("1+2*3"), 7);
    EXPECT_EQ(evaluate("[1+2]*(3-1)"), 6);
    EXPECT_EQ(evaluate("1<<2+1"), 8);
    EXPECT_EQ(evaluate("6&2==2"), 0);
    EXPECT_EQ(evaluate("1|6^3&2"), 5);
    EXPECT_EQ(evaluate("10-3-2"), 5);
    EXPECT_EQ(evaluate(">$12FF+1"), 0x13);
    EXPECT_EQ(evaluate("-7/2"), -3);
    EXPECT_EQ(evaluate("7%%100"), 3);
    EXPECT_EQ(evaluate("***"), 0x1000 * 0x1000);
    EXPECT_EQ(evaluate("2>1 ? 9"), 9);
    EXPECT_EQ(evaluate("!5 || ~0 = -1"), 1);
}

TEST(Expressions, WrapAtSixtyFourBits) {
    EXPECT_EQ(evaluate("$7FFFFFFFFFFFFFFF+1 < 0"), 1);
    EXPECT_EQ(evaluate("$8000000000000000/-1 < 0"), 1);
    EXPECT_EQ(evaluate("1<<64"), 1);
}

TEST(Expressions, OneKnownSideCanSettleALogicalOperator) {
    EXPECT_EQ(bytes_of(" .byte 0 && nothing, nothing || 1, 0 ? nothing"), "00 01 00");
}

TEST(Data, ComesInEverySize) {
    EXPECT_EQ(bytes_of(" dc 1 |  dc.w 2 |  .long 3 |  dc.s $405 |  word \"a\""), "01 02 00 03 00 00 00 04 05 61 00");
    EXPECT_EQ(bytes_of(" ds 2 |  ds.w 2,$102 |  hex 0a 0B0c"), "00 00 02 01 02 01 0a 0b 0c");
    EXPECT_EQ(bytes_of(" .byte \"a;  b\", [6*7]d"), "61 3b 20 20 62 34 32");
}

TEST(Data, AMissingLastItemIsZero) { EXPECT_EQ(bytes_of(" .byte 1, |  .byte"), "01 00 00"); }

TEST(Data, DvPassesEachItemThroughAFormula) { EXPECT_EQ(bytes_of("up eqm ..+1 |  dv up 1,\"ab\""), "02 62 63"); }

TEST(Data, ThreeDotsAreTheSumOfTheBytes) { EXPECT_EQ(bytes_of(" .byte 1,2 |  .byte ..."), "01 02 03"); }

TEST(Data, WordsAreHighFirstOnlyIfNothingSelectsThe6502) {
    const Result bare = assemble_text(" org 0 |  .word $102");
    EXPECT_EQ(hex_of(bare), "01 02");
    EXPECT_THAT(describe(bare.warnings), HasSubstr("no `processor`"));
    EXPECT_EQ(hex_of(assemble_text(" org 0 |  .word $102 |  nop")), "02 01 ea");
}

TEST(Origins, GapsAreFilledAndAlignmentIsZeroed) {
    EXPECT_EQ(bytes_of(" nop |  org $1002 |  nop |  org $1004,7 |  nop | here align 8 |  .byte <here"),
              "ea ff ea 07 ea 00 00 00 08");
    EXPECT_EQ(bytes_of(" nop | * = $1002 |  nop"), "ea ff ea");
}

TEST(Origins, RorgMovesLabelsButNotBytes) {
    EXPECT_EQ(bytes_of(" rorg $F000 |  .word * |  rend |  .word * |  rorg |  .word *"), "00 f0 02 10 02 f0");
}

TEST(Origins, AnUninitialisedSegmentOnlyGivesOutAddresses) {
    EXPECT_EQ(
        hex_of(assemble_text(" seg.u ram |  org $80 | one ds 2 |  seg code |  org 0 |  lda two |  seg ram | two ds 1"
                             " |  seg code |  rts")),
        "a5 82 60");
}

TEST(Origins, APassStartsInTheSegmentThatTheLastEndedIn) {
    EXPECT_EQ(bytes_of(" nop |  seg.u ram |  org $80 | one ds 1 |  seg code |  lda one"), "ea a5 80");
    EXPECT_EQ(bytes_of(" lda one |  seg.u ram |  org $80 | one ds 1"), "a5 80");
}

TEST(Formats, PrefixTheOriginOrMakeHunks) {
    EXPECT_EQ(bytes_of(" nop", {.format = OutputFormat::origin_first}), "00 10 ea");
    EXPECT_EQ(bytes_of(" nop |  nop |  org $20 |  rts", {.format = OutputFormat::hunks}),
              "00 10 02 00 ea ea 20 00 01 00 60");
}

TEST(Labels, MayHaveAColonOrFollowACaret) {
    EXPECT_EQ(bytes_of("one:nop |   ^two nop | three=3 | . | #if 1 |  .byte <one,<two,three | #endif"),
              "ea ea 00 01 03");
}

TEST(Labels, DottedOnesBelongToTheirSubroutineOrMacroCall) {
    EXPECT_EQ(bytes_of(".a bne .a |  subroutine |  beq .a | .a"), "d0 fe f0 00");
    const Result result = assemble_code(" mac wait | .a bne .a |  endm | .a |  wait |  wait |  jmp .a");
    EXPECT_EQ(hex_of(result), "d0 fe d0 fe 4c 00 10");
    EXPECT_EQ(value_of(result, "2.a"), 0x1002);
}

TEST(Labels, DollarOnesBelongToTheLastOrdinaryLabel) {
    EXPECT_EQ(bytes_of("one | 1$ bne 1$ | two beq 1$ | 1$"), "d0 fe f0 00");
}

TEST(Labels, CanBeJoinedFromParts) {
    EXPECT_EQ(bytes_of("n set 2 | row,\"_\",n nop | copy set row,\"_\",n |  .word row_2, copy"), "ea 00 10 00 10");
}

TEST(Symbols, AFormulaIsEvaluatedAtEachUse) {
    EXPECT_EQ(bytes_of("twice eqm n*2 | n set 1 |  .byte twice | n set n+2 |  .byte twice"), "02 06");
}

TEST(Symbols, SetstrAndSetsymTurnNamesIntoStringsAndBack) {
    EXPECT_EQ(bytes_of("ab = 7 |  mac both | .s setstr {1} | .v setsym .s |  .byte .s, .v |  endm |  both ab"),
              "61 62 07");
}

TEST(Symbols, MayBeDefinedTwiceAlikeOrLeftUnresolvedIfUnused) {
    EXPECT_EQ(bytes_of("a = 1 | a = 1 | unused = nothing |  .byte a"), "01");
}

TEST(Symbols, ComeFromTheCommandLine) {
    EXPECT_EQ(bytes_of("n set 3 |  .byte A, B, C", {.definitions = {"A", "B=$10+1"}, .formulas = {"C=n*2"}}),
              "00 11 06");
}

TEST(Conditions, Nest) {
    EXPECT_EQ(
        bytes_of(
            " if 0 |  if 1 |  .byte 1 |  else |  .byte 2 |  endif |  not even assembly ( |  else |  .byte 3 |  eif"),
        "03");
}

TEST(Conditions, IfconstSeesALaterLabelButALaterConstantOnlyIfThereIsAnotherPass) {
    EXPECT_EQ(bytes_of(" ifconst later |  nop |  endif | later rts"), "ea 60");
    EXPECT_EQ(bytes_of(" ifconst later |  nop |  endif | later = 1 |  rts"), "60");
    EXPECT_EQ(bytes_of(" ifconst later |  nop |  endif | later = 1 |  .byte later2 | later2 = 2"), "ea 02");
}

TEST(Conditions, ADefaultKeepsItsValueInLaterPasses) {
    EXPECT_EQ(bytes_of(" ifnconst size | size = 4 |  nop |  endif |  .byte size, <last | last"), "04 02");
}

TEST(Conditions, AStringIsNoConstant) { EXPECT_EQ(bytes_of("s = \"x\" |  ifnconst s |  nop |  endif"), "ea"); }

TEST(Loops, NestAndCount) {
    EXPECT_EQ(bytes_of("n set 0 |  repeat 2 |  repeat n+1 |  .byte n |  repend | n set n+1 |  repend |  repeat 0 |  "
                       "nop |  repend"),
              "00 01 01");
    EXPECT_EQ(bytes_of(" repeat later |  nop |  repend |  .byte later | later = 2"), "ea ea 02");
}

TEST(Macros, SubstituteTextOutsideStrings) {
    EXPECT_EQ(bytes_of(" MAC Do |  {1} #{2}*2 |  .byte \"{1}\" |  ENDM |  dO lda, 1+2"), "a9 05 7b 31 7d");
    EXPECT_EQ(bytes_of(" mac all |  .byte {0} |  endm |  all 1,2 |  .all 3"), "01 02 03");
}

TEST(Macros, RecurseAndExitEarly) {
    EXPECT_EQ(bytes_of(" mac down |  if {1} = 0 |  mexit |  endif |  .byte {1} |  down {1}-1 |  endm |  down 3 |  rts"),
              "03 02 01 60");
}

TEST(Macros, TheFirstDefinitionStandsAndMayFollowItsUse) {
    EXPECT_EQ(bytes_of(" one |  mac one |  nop |  endm |  mac one |  rts |  endm"), "ea");
    EXPECT_EQ(bytes_of(" mac jam |  .byte 2 |  endm |  jam"), "02");
}

TEST(Comments, BlockCommentsSpanLinesButNotStrings) {
    EXPECT_EQ(bytes_of(" lda /* a ; b */ #1 /* c |  rts | */here .byte \"/*\", <here ; /* |  nop"),
              "a9 01 2f 2a 02 ea");
}

TEST(Echo, ShowsTheLastPass) {
    EXPECT_THAT(assemble_code(" echo \"end:\", last, [last-*]d |  jmp last | last").echoes,
                ElementsAre("end: $1003 3"));
}

TEST(Passes, StopAsSoonAsNothingMoves) {
    EXPECT_EQ(assemble_code("back jmp back").passes, 1);
    EXPECT_EQ(assemble_code(" jmp ahead | ahead").passes, 2);
    EXPECT_EQ(assemble_code(" jmp nowhere").passes, 2);
}

TEST(Passes, AnAssertionCountsOnlyInTheLast) {
    EXPECT_EQ(bytes_of(" lda later |  if * != $1002 |  err |  endif | later = 1"), "a5 01");
}

}  // namespace
}  // namespace woodgrain::assembler
