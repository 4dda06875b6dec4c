// The docs' examples are built, and the tutorial is followed, so that neither can go stale.
//
// A block fenced as `basic` is a whole program, which may use the files beside its page and the art of `woodgrain new`.
// A fragment gets what it lacks from a comment just above its fence: `<!-- basic`, lines that go first, `-->`.
#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "support/disk.h"
#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

using testing::FieldsAre;

struct FencedBlock {
    int line = 0;
    std::string language;
    std::string text;
};

std::vector<FencedBlock> fenced_blocks(const std::string& markdown) {
    enum class Within { prose, preamble, block };
    constexpr std::string_view fence = "```";
    Within within = Within::prose;
    std::vector<FencedBlock> blocks;
    std::string preamble;
    std::istringstream lines(markdown);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        if (within == Within::block) {
            if (line == fence) within = Within::prose;
            if (within == Within::block) blocks.back().text += line + '\n';
        } else if (within == Within::preamble) {
            if (line == "-->") within = Within::prose;
            if (within == Within::preamble) preamble += line + '\n';
        } else if (line == "<!-- basic") {
            within = Within::preamble;
        } else if (line.starts_with(fence)) {
            blocks.push_back({number, line.substr(fence.size()), std::exchange(preamble, {})});
            within = Within::block;
        }
    }
    return blocks;
}

std::filesystem::path checkout() { return WOODGRAIN_SOURCE_DIR; }

std::vector<std::filesystem::path> documentation_pages() {
    std::vector<std::filesystem::path> pages;
    for (const auto& entry : std::filesystem::directory_iterator(checkout())) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(checkout() / "docs")) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    return pages;
}

class Docs : public Workshop {
protected:
    void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to) const {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(from)) {
            if (entry.is_regular_file()) save(to / entry.path().lexically_relative(from), read_file(entry.path()));
        }
    }

    Outcome build_example(const std::filesystem::path& page, const FencedBlock& example) const {
        const std::filesystem::path folder = page.lexically_relative(checkout()).parent_path();
        save(folder / "hero.png", read_file(checkout() / "samples/starter/hero.png"));
        save(folder / "example.bas", example.text);
        return woodgrain(fmt::format("build '{}'", (folder / "example.bas").string()));
    }

    // The tutorial's diffs only add lines, around context that is whole lines of the file.
    void apply_diff(const std::string& name, const std::string& diff) const {
        std::string before = "\n";
        std::string after = "\n";
        std::istringstream lines(diff);
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with('+')) before += line.substr(1) + '\n';
            after += line.substr(1) + '\n';
        }
        ASSERT_THAT(load(name), HasSubstr(before));
        edit(name, before, after);
    }
};

TEST(FencedBlocks, JoinAPreambleToTheNextBlockOnly) {
    EXPECT_THAT(fenced_blocks("text\n<!-- basic\n dim n = a\n-->\n```basic\n n = 1\n```\n```\nls\n```\n"),
                ElementsAre(FieldsAre(5, "basic", " dim n = a\n n = 1\n"), FieldsAre(8, "", "ls\n")));
}

TEST_F(Docs, EveryBasicExampleBuilds) {
    copy_folder(checkout() / "docs", "docs");
    copy_folder(checkout() / "samples", "samples");
    int examples = 0;
    for (const std::filesystem::path& page : documentation_pages()) {
        for (const FencedBlock& block : fenced_blocks(read_file(page))) {
            if (block.language != "basic") continue;
            ++examples;
            const Outcome built = build_example(page, block);
            EXPECT_EQ(built.status, 0) << page.string() << ':' << block.line << '\n' << built.err;
        }
    }
    EXPECT_GT(examples, 0);
}

TEST_F(Docs, TheTutorialFindsItsBugAndMendsIt) {
    succeed("new coins");
    for (const FencedBlock& block : fenced_blocks(read_file(checkout() / "docs/tutorial.md"))) {
        if (block.language == "diff") apply_diff("coins/coins.bas", block.text);
        if (block.language != "wgtest") continue;
        save("coins/dash.wgtest", block.text);
        EXPECT_THAT(fail_with(1, "test --update"), HasSubstr("expected hero.x <= 131"));
    }
    EXPECT_THAT(succeed("test"), HasSubstr("2 passed"));
}

}  // namespace
}  // namespace woodgrain::cli
