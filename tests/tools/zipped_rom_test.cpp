#include "tools/media/zipped_rom.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zip.h>

#include <random>
#include <utility>
#include <vector>

#include "support/diagnostics.h"

namespace woodgrain::tools {
namespace {

using testing::HasSubstr;

std::string zip_of(const std::vector<std::pair<std::string, std::string>>& files) {
    zip_source_t* const buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(buffer);
    zip_t* const zip = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, content] : files) {
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, content.data(), content.size(), 0), 0);
    }
    zip_close(zip);
    std::string bytes(1 << 16, '\0');
    zip_source_open(buffer);
    bytes.resize(static_cast<std::size_t>(zip_source_read(buffer, bytes.data(), bytes.size())));
    zip_source_close(buffer);
    zip_source_free(buffer);
    return bytes;
}

std::string unzipped(const std::string& archive) {
    try {
        return unzip_rom(archive, "game.zip");
    } catch (const InputError& error) {
        return "error: " + error.diagnostic().message;
    }
}

TEST(ZippedRom, IsFoundAmongOtherFiles) {
    const std::string archive = zip_of({{"Game/manual.txt", "read me"},
                                        {"__MACOSX/Game/._Game.BIN", "resource fork"},
                                        {"Game/._Game.BIN", "attributes"},
                                        {"Game/Game.BIN", "the ROM"},
                                        {"Game/Game.a26", "the ROM"}});
    EXPECT_TRUE(is_zip(archive));
    EXPECT_FALSE(is_zip("the ROM"));
    EXPECT_EQ(unzipped(archive), "the ROM");
}

TEST(ZippedRom, NamesTheChoicesOrSaysThatThereIsNone) {
    EXPECT_EQ(unzipped(zip_of({{"ntsc.bin", "60"}, {"pal.bin", "50"}})),
              "error: this zip file holds 2 ROMs: `ntsc.bin`, `pal.bin`");
    EXPECT_THAT(unzipped(zip_of({{"game.bas", "end"}})), HasSubstr("holds no ROM"));
}

TEST(ZippedRom, IsRefusedIfFarLargerThanAnyCartridge) {
    EXPECT_THAT(unzipped(zip_of({{"huge.bin", std::string(5 << 20, '\0')}})), HasSubstr("has 5242880 bytes"));
}

TEST(ZippedRom, IsRightOrRefusedWhateverTheDamage) {
    const std::string rom = "the bytes of a ROM, and the bytes of a ROM again";
    const std::string archive = zip_of({{"game.bin", rom}});
    EXPECT_THAT(unzipped(archive.substr(0, archive.size() / 2)), HasSubstr("damaged or incomplete"));
    std::mt19937 dice(1);
    for (std::size_t place = 0; place < archive.size(); ++place) {
        std::string damaged = archive;
        damaged[place] = static_cast<char>(dice());
        EXPECT_THAT(unzipped(damaged), testing::AnyOf(rom, testing::StartsWith("error: "))) << place;
    }
}

}  // namespace
}  // namespace woodgrain::tools
