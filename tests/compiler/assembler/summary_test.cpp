#include "compiler/assembler/summary.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace woodgrain::assembler {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

class Summaries : public testing::Test {
protected:
    Summary of(const std::string& text) {
        const SourceFile& file = files_.emplace_back("block.asm", text);
        std::vector<TextLine> lines;
        for (int line = 1; line <= file.line_count(); ++line)
            lines.push_back({std::string(file.line_text(line)), Span::of(file, file.line_text(line))});
        return summarise(lines);
    }

    std::vector<std::pair<std::string, Use>> uses_in(const std::string& text) {
        std::vector<std::pair<std::string, Use>> uses;
        for (const Reference& reference : of(text).references) {
            EXPECT_EQ(reference.span.text(), reference.name);
            uses.emplace_back(reference.name, reference.use);
        }
        return uses;
    }

    static std::vector<int> lines_of(const std::vector<Span>& spans) {
        std::vector<int> lines;
        lines.reserve(spans.size());
        for (const Span& span : spans) lines.push_back(span.line());
        return lines;
    }

private:
    std::deque<SourceFile> files_;
};

TEST_F(Summaries, ListDefinitionsWithTheirSpans) {
    using enum Definition::Kind;
    const Summary summary = of("top: nop\n  ^inner\nsize=4\nn SET 1\n .MACRO Twice\n.again nop\n endm\n* = $F000");
    std::vector<std::pair<std::string, Definition::Kind>> found;
    for (const Definition& definition : summary.definitions) {
        EXPECT_EQ(definition.span.text(), definition.name);
        EXPECT_EQ(definition.is_in_macro, definition.name == ".again");
        found.emplace_back(definition.name, definition.kind);
    }
    EXPECT_THAT(found, ElementsAre(Pair("top", label), Pair("inner", label), Pair("size", equate), Pair("n", variable),
                                   Pair("Twice", macro), Pair(".again", label)));
    ASSERT_EQ(summary.definitions_on(2).size(), 1U);
    EXPECT_EQ(summary.definitions_on(2)[0].name, "size");
}

TEST_F(Summaries, SayHowEachSymbolIsUsed) {
    using enum Use;
    EXPECT_THAT(
        uses_in(" lda a\n STA.w b\n inc c\n jsr d\n bne .e\n jmp 1$\n lda #<f\n .word g\n ifndef h"),
        ElementsAre(Pair("a", read), Pair("b", written), Pair("c", modified), Pair("d", called), Pair(".e", jumped_to),
                    Pair("1$", jumped_to), Pair("f", address_taken), Pair("g", address_taken), Pair("h", tested)));
    EXPECT_THAT(uses_in(" sta (p),y\n jmp (q)"), ElementsAre(Pair("p", read), Pair("q", read)));
    EXPECT_THAT(uses_in(" COPY a,x"), ElementsAre(Pair("COPY", expanded), Pair("a", unknown), Pair("x", unknown)));
    EXPECT_THAT(uses_in(" sta base+{1},x"), ElementsAre(Pair("base", written)));
}

TEST_F(Summaries, FindNoSymbolInCommentsStringsNumbersOrIndexes) {
    EXPECT_THAT(uses_in(" lda $ab,x ; c\n .byte \"d;\", 'e, 0x1f, .\n hex ab cd\n/* lda f\ng */\n seg h"), IsEmpty());
    EXPECT_THAT(uses_in(" cmp #';+a\n /* bb */ lda b"),
                ElementsAre(Pair("a", Use::address_taken), Pair("b", Use::read)));
}

TEST_F(Summaries, KeepTheAddressesThatInstructionsReach) {
    const Summary summary =
        of("slot = base+[2*3]\n sta $D4\n lda slot-1,x\n sta ($80),y\n lda.wy 200\n lda *+2\n inc {1},x");
    const auto value_of = [](const std::string& name) -> std::optional<std::int64_t> {
        if (name == "base") return 0x90;
        return name == "slot" ? std::optional(0x96) : std::nullopt;
    };
    EXPECT_EQ(summary.definitions.at(0).value.evaluate(value_of), 0x96);
    std::vector<std::pair<std::int64_t, Syntax>> reached;
    reached.reserve(summary.accesses.size());
    for (const Access& access : summary.accesses)
        reached.emplace_back(access.address.evaluate(value_of).value_or(-1), access.syntax);
    EXPECT_THAT(reached,
                ElementsAre(Pair(0xD4, Syntax::address), Pair(0x95, Syntax::indexed_x), Pair(0x80, Syntax::indirect_y),
                            Pair(200, Syntax::indexed_y), Pair(-1, Syntax::address), Pair(-1, Syntax::indexed_x)));
    EXPECT_TRUE(summary.references_on(2)[0].is_indexed);
}

TEST_F(Summaries, ListIncludedFiles) {
    std::vector<std::string> names;
    for (const Include& include : of(" include \"a b.asm\"\n#INCLUDE c.h\n incbin \"d.bin\",2\n incdir e").includes)
        names.emplace_back(include.span.text());
    EXPECT_THAT(names, ElementsAre("a b.asm", "c.h", "d.bin", "e"));
}

TEST_F(Summaries, PairEverySpellingOfEveryBlock) {
    for (const char* text : {" ifndef a\n endif", "#IF 1\n#ELSE\n#EIF", " .ifconst a\n .endif", " ifnconst a\n eif",
                             " repeat 2\n repend", " macro m\n if 1\n endm", " mac m\n endm", "/* if\n*/"}) {
        const Summary summary = of(text);
        EXPECT_THAT(summary.unclosed, IsEmpty()) << text;
        EXPECT_THAT(summary.stray, IsEmpty()) << text;
    }
    const Summary summary = of(" else\n endif\n endm\n ifndef a\n repeat 2\n repend\n mac m\n /* more");
    EXPECT_THAT(lines_of(summary.stray), ElementsAre(1, 2, 3));
    EXPECT_THAT(lines_of(summary.unclosed), ElementsAre(4, 7, 8));
}

TEST_F(Summaries, NoteWhatOutlastsTheCode) {
    const Summary tidy = of(" pha\n php\n sed\nloop bne loop\n cld\n plp\n pla\n tsx\n txs");
    EXPECT_EQ(tidy.most_pushed, 2);
    EXPECT_FALSE(tidy.unbalances_stack || tidy.leaves_decimal || tidy.branches_out);
    EXPECT_TRUE(of(" pla").unbalances_stack);
    EXPECT_TRUE(of(" txs").unbalances_stack);
    EXPECT_TRUE(of(" sed").leaves_decimal);
    EXPECT_TRUE(of(" bcc .main").branches_out);
}

TEST_F(Summaries, PlaceEveryNameOnItsOwnLineWhateverTheText) {
    constexpr auto pieces = std::to_array<const char*>(
        {"\n", "\n ", " ",  "\n lda ", "\n mac ", "\n incbin ", " = ", " setsym ", "a",   ".b", "1$",
         "$f", "2",   ",x", ",",       "(",       ")",          "[",   "]d",       "{1}", "{",  "\"",
         "'",  ";",   "/*", "*/",      "#",       "+",          "<",   "^",        ":",   "."});
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (int count = 0; count < 24; ++count) text += pieces[random() % pieces.size()];
        const Summary summary = of(text);
        for (const Reference& reference : summary.references)
            ASSERT_EQ(reference.span.line(), static_cast<int>(reference.line) + 1) << text;
        for (const Access& access : summary.accesses)
            ASSERT_EQ(access.address.evaluate([](const std::string&) { return 1; }).has_value(),
                      !access.address.terms.empty())
                << text;
    }
}

}  // namespace
}  // namespace woodgrain::assembler
