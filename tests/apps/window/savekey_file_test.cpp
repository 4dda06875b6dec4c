#include "apps/window/savekey_file.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "support/diagnostics.h"
#include "support/disk.h"

namespace woodgrain::cli {
namespace {

class KeptSaveKey : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove_all(folder); }

    static void save(SaveKeyFile& file, std::size_t address, std::uint8_t value) {
        std::vector<std::uint8_t> chip = file.contents();
        chip[address] = value;
        file.keep(chip);
    }

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("woodgrain-savekey-" + std::to_string(std::random_device()()));
    const std::string path = (folder / "key.dat").generic_string();
};

TEST_F(KeptSaveKey, IsWrittenAtOnceAndOnlyAfterASave) {
    SaveKeyFile file(path);
    save(file, 0, 0xFF);
    EXPECT_FALSE(std::filesystem::exists(path));
    save(file, 0x3000, 7);
    std::string expected(0x8000, '\xFF');
    expected[0x3000] = 7;
    EXPECT_EQ(read_file(path), expected);
}

TEST_F(KeptSaveKey, TwoWindowsKeepEachOthersSaves) {
    SaveKeyFile first(path);
    SaveKeyFile second(path);
    save(first, 0x3000, 1);
    save(second, 0x3040, 2);
    EXPECT_EQ(SaveKeyFile(path).contents()[0x3000], 1);
    EXPECT_EQ(SaveKeyFile(path).contents()[0x3040], 2);
}

TEST_F(KeptSaveKey, ARewindLosesNothing) {
    SaveKeyFile file(path);
    const std::vector<std::uint8_t> empty = file.contents();
    save(file, 0, 1);
    file.pass_over(empty);
    file.keep(empty);
    file.flush();
    EXPECT_EQ(SaveKeyFile(path).contents()[0], 1);
}

TEST_F(KeptSaveKey, AnotherKindOfFileIsRefusedAndKept) {
    std::filesystem::create_directories(folder);
    write_file(path, "notes");
    EXPECT_THROW(SaveKeyFile{path}, InputError);
    EXPECT_EQ(read_file(path), "notes");
}

}  // namespace
}  // namespace woodgrain::cli
