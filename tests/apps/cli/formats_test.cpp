// tests/formats holds files as version 0.1 wrote and read them. Users keep theirs for years, so these are never
// changed or updated: a new kind of line gets a new file.
#include "support/disk.h"
#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

class StoredFormats : public Workshop {
protected:
    void SetUp() override {
        Workshop::SetUp();
        const std::filesystem::path stored = WOODGRAIN_SOURCE_DIR "/tests/formats";
        for (const auto& entry : std::filesystem::recursive_directory_iterator(stored)) {
            if (!entry.is_directory()) save(entry.path().lexically_relative(stored), read_file(entry.path()));
        }
    }
};

TEST_F(StoredFormats, TestsAndTheirSnapshotsStillPass) {
    const Outcome outcome = woodgrain("test");
    EXPECT_EQ(outcome.out,
              "ok   every-line.wgtest (40 frames)\nok   recorded.wgtest (24 frames)\n2 passed, 0 failed\n");
    EXPECT_EQ(outcome.err, "");
}

TEST_F(StoredFormats, AnInputScriptStillHoldsTheSameControls) {
    EXPECT_EQ(succeed("run game.bas -I parts --frames 20 --input controls.input "
                      "--trace 'SWCHA,SWCHB,INPT4{7},INPT5{7}'"),
              load("controls.csv"));
}

}  // namespace
}  // namespace woodgrain::cli
