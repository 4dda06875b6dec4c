// Included files, the built-in headers, and the listing and symbol files.
#include <filesystem>

#include "support/disk.h"
#include "support/text.h"
#include "tests/compiler/assembler/assembling.h"

namespace woodgrain::assembler {
namespace {

const std::string headers = " include \"vcs.h\" |  include \"macro.h\" | ";
const Options batari{.definitions = {"BATARI_HEADERS"}};

TEST(Includes, AreNamedInQuotesBareOrByASymbol) {
    EXPECT_EQ(bytes_of(" include \"1-a b.h\" |  include 2.h | name = \"2.h\" |  include name",
                       with_files({{"1-a b.h", " nop"}, {"2.h", " rts"}})),
              "ea 60 60");
}

TEST(Includes, AreSoughtInFoldersThenIncdirsThenBesideTheIncluder) {
    Options options = with_files({{"one/a", " .byte 1\n include sub\\c"},
                                  {"two/a", " .byte 2"},
                                  {"two/b", " .byte 3"},
                                  {"one/sub/c", " include d"},
                                  {"one/sub/d", " .byte 4"},
                                  {"one/vcs.h", " .byte 5"}});
    options.include_folders = {"one"};
    EXPECT_EQ(bytes_of(" incdir \"two\" |  include a |  include b |  include vcs.h", options), "01 04 03 05");
}

TEST(Includes, EndStopsOnlyItsOwnFile) {
    EXPECT_EQ(bytes_of(" include a |  rts", with_files({{"a", " nop\n end\n nonsense"}})), "ea 60");
}

TEST(Includes, AnErrorIsPlacedInItsFileAndTracedToTheMainOne) {
    const Result result = assemble_code(" nop |  include a", with_files({{"a", "\n lda nothing"}}));
    ASSERT_EQ(result.problems.size(), 1U);
    EXPECT_EQ(result.problems[0].diagnostic.file, "a");
    EXPECT_EQ(result.problems[0].diagnostic.line, 2);
    EXPECT_EQ(result.problems[0].main_line, 4);
}

TEST(Includes, AreReadHoweverTheyWereSaved) {
    using namespace std::string_literals;
    for (const std::string& saved : {" nop\r\n\trts\r\n\x1a"s, " nop\r rts"s, "\xEF\xBB\xBF nop\n\xC2\xA0rts"s,
                                     "\xFF\xFE \0n\0o\0p\0\n\0 \0r\0t\0s\0"s, " nop ; caf\xE9\n\xA0rts"s}) {
        EXPECT_EQ(bytes_of(" include a", with_files({{"a", saved}})), "ea 60");
    }
}

TEST(Includes, StringsKeepTheBytesThatWereSaved) {
    EXPECT_EQ(bytes_of(" include a", with_files({{"a", " .byte \"\xE9\x81!\", '\xE8"}})), "e9 81 21 e8");
    EXPECT_EQ(bytes_of(" include a", with_files({{"a", " .byte \"\xC3\xA9\""}})), "c3 a9");
    const std::string saved = " org 0\n .byte \"\xE9\"";
    EXPECT_EQ(hex_of(assemble(SourceFile("test.asm", decode_text(saved)), {.source_bytes = saved})), "e9");
}

TEST(Includes, IncbinCopiesBytesAndCanSkipSome) {
    const Options options = with_files({{"a", "\r\n\x1a"}});
    EXPECT_EQ(bytes_of(" incbin \"a\" |  incbin \"a\", 2 |  incbin a, 9", options), "0d 0a 1a 1a");
    EXPECT_THAT(errors_of(" incbin \"a\", -1", options), HasSubstr("negative"));
    EXPECT_THAT(errors_of(" include a", with_files({{"a", std::string(50, '\1')}})), HasSubstr("not text"));
}

TEST(Includes, TheDiskCanBeSearchedInAnyCase) {
    const std::string folder = testing::TempDir() + "woodgrain-any-case";
    std::filesystem::create_directories(folder + "/Art");
    write_file(folder + "/Art/Logo.ASM", "found");
    EXPECT_EQ(read_file_in_any_case(folder + "/art/logo.asm"), "found");
    EXPECT_EQ(read_file_in_any_case(folder + "/art/other.asm"), std::nullopt);
    std::filesystem::remove_all(folder);
}

TEST(Headers, NameTheRegistersAndMayBeIncludedTwice) {
    EXPECT_EQ(bytes_of(headers + " .byte WSYNC, CXCLR, INPT4 |  include VCS.H |  include macro.h |  .word TIM64T",
                       {.strictness = Strictness::strict}),
              "02 2c 0c 96 02");
    EXPECT_EQ(bytes_of("TIA_BASE_ADDRESS = $40 | " + headers + " .byte WSYNC, INPT4"), "42 4c");
}

TEST(Headers, SleepTakesItsCycles) {
    EXPECT_EQ(bytes_of(headers + " SLEEP 2 |  SLEEP 3 |  sleep 3+4"), "ea 04 00 04 00 ea ea");
    EXPECT_EQ(bytes_of("NO_ILLEGAL_OPCODES = 1 | " + headers + " SLEEP 5"), "24 00 ea");
    EXPECT_THAT(errors_of(headers + " SLEEP 1"), HasSubstr("the least is 2"));
}

TEST(Headers, HaveTheCustomaryBytes) {
    EXPECT_EQ(bytes_of(headers + " CLEAN_START"), "78 d8 ab 00 a8 ca 9a 48 d0 fb");
    EXPECT_EQ(bytes_of(headers + " VERTICAL_SYNC"), "a9 0e 85 02 85 00 4a d0 f9");
    EXPECT_EQ(bytes_of(headers + " SET_POINTER $80, $1233+1"), "a9 34 85 80 a9 12 85 81");
    EXPECT_EQ(bytes_of(headers + " TIMER_SETUP 37 |  TIMER_WAIT"), "a9 2b 85 02 8d 96 02 ad 84 02 d0 fb 85 02");
    EXPECT_EQ(bytes_of(headers + " nop |  BOUNDARY 4 |  BOUNDARY 4 |  nop"), "ea 00 00 00 ea");
}

TEST(Headers, CheckAndReportPages) {
    EXPECT_EQ(errors_of(headers + "top ds 256 |  CHECK_PAGE top, \"art\""), "");
    EXPECT_THAT(errors_of(headers + "top ds 257 |  CHECK_PAGE top, \"art\""), HasSubstr("art does not fit"));
    EXPECT_THAT(assemble_code(headers + "top ds 6 |  ALIGN_PAGE \"art\" |  BYTE_COUNT top, \"all\"").echoes,
                ElementsAre("250 bytes of padding come before art", "all takes 256 bytes"));
}

TEST(Headers, HaveBatariBasicsVariants) {
    EXPECT_EQ(bytes_of(headers + " CLEAN_START", batari), "78 d8 a2 00 8a a8 ca 9a 48 d0 fb");
    EXPECT_EQ(bytes_of(headers + " VERTICAL_SYNC", batari), "a9 02 85 02 85 00 85 02 85 02 4a 85 02 85 00");
    EXPECT_EQ(bytes_of(headers + " mac TIMER_WAIT |  nop |  endm |  TIMER_WAIT", batari), "ea");
}

TEST(Listing, HasDasmsColumns) {
    const Result result = assemble_text(
        " processor 6502 | speed = $80 |  org $F000 | start lda speed ; go |  if 0 |  nop |  endif |  list off |  nop"
        " |  list on |  .byte 1,2,3,4,5 |  seg.u ram |  org $80",
        {.wants_listing = true});
    EXPECT_THAT(split_lines(result.listing),
                testing::IsSupersetOf<std::string_view>({
                    "------- FILE test.asm LEVEL 1 PASS 1",
                    "      2  0000 ????             00 80       speed      =\t$80",
                    "      4  f000                  a5 80       start      lda\tspeed\t; go",
                    "      6  f002                             -           nop",
                    "     11  f003                  01 02 03 04*           .byte\t1,2,3,4,5",
                    "     13 U0080                                         org\t$80",
                }));
    EXPECT_THAT(result.listing, testing::Not(HasSubstr("      9 ")));
    EXPECT_EQ(assemble_code(" nop").listing, "");
}

TEST(SymbolFile, HasDasmsColumnsAndOrders) {
    const Result result = assemble_code("Zed = 1 | start jmp start | .loop | text = \"hi\" | lost = nothing");
    EXPECT_EQ(format_symbols(result.symbols),
              "--- Symbol List (sorted by symbol)\n"
              "0.loop                   1003                  \n"
              "start                    1000              (R )\n"
              "text                     6869      str          \"hi\"\n"
              "Zed                      0001                  \n"
              "--- End of Symbol List.\n");
    EXPECT_TRUE(split_lines(format_symbols(result.symbols, SymbolOrder::by_value))[2].starts_with("start"));
    EXPECT_TRUE(split_lines(format_symbols(result.symbols, SymbolOrder::by_definition))[3].starts_with("0.loop"));
}

TEST(Extents, GiveEachMainLineItsBytes) {
    const Result result = assemble_code(" mac two |  nop |  nop |  endm |  rorg $F000 |  two | label |  jmp label");
    std::vector<std::string> extents;
    extents.reserve(result.extents.size());
    for (const LineExtent& extent : result.extents) {
        extents.push_back(fmt::format("{} {:x} {:x} {}", extent.main_line, extent.origin, extent.address, extent.size));
    }
    EXPECT_THAT(extents, ElementsAre("8 1000 f000 2", "10 1002 f002 3"));
}

}  // namespace
}  // namespace woodgrain::assembler
