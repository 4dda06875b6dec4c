// Songs of our own in TIATracker's format. What they must write follows from the rules of its player.
#include <nlohmann/json.hpp>

#include "support/disk.h"
#include "tests/compiler/sound/listening.h"

namespace woodgrain {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

// Instrument 0 has an attack, two frames of sustain and a release; 1 has both pure tones. Drum 1 is an overlay.
json small_song() { return json::parse(read_file(WOODGRAIN_SOURCE_DIR "/tests/fuzz/seeds/music/song.ttt")); }

json song_row(int type, int number = 0, int value = 0) {
    return {{"type", type}, {"number", number}, {"value", value}};
}
json hold_row() { return song_row(0); }
json note_row(int instrument, int pitch) { return song_row(1, instrument, pitch); }
json release_row() { return song_row(2); }
json drum_row(int drum) { return song_row(3, drum); }
json slide_row(int by) { return song_row(4, 0, by); }

// On channel 0, at three frames a row.
json song_of(const std::vector<json>& rows) {
    json song = small_song();
    song["patterns"][0]["notes"] = rows;
    return song;
}

Heard listen_to_song(const std::string& saved, int frames, const std::string& options = "") {
    return listen(" music tune \"song.ttt\"" + options + looping(" if z = 1 then play tune"), frames,
                  {{"song.ttt", saved}})[0];
}

TEST(TrackerSongs, ANoteIsSustainedUntilItsRelease) {
    const Heard heard = listen_to_song(song_of({note_row(0, 10), hold_row(), release_row(), hold_row()}).dump(), 13);
    EXPECT_EQ(volumes_of(heard), "F98989420000F");
    EXPECT_EQ(Heard(heard.begin(), heard.begin() + 3), (Heard{{6, 12, 15}, {6, 10, 9}, {6, 9, 8}}));
}

TEST(TrackerSongs, SlidesAndBothPureTones) {
    const Heard heard = listen_to_song(song_of({note_row(1, 30), slide_row(-3), note_row(1, 40)}).dump(), 9);
    EXPECT_THAT((Heard{heard[0], heard[3], heard[6]}), ElementsAre(Voice{4, 30, 7}, Voice{4, 27, 7}, Voice{12, 8, 7}));
}

TEST(TrackerSongs, TheNoteAfterAnOverlayDrumStartsEarlyAndHasNoAttack) {
    EXPECT_EQ(volumes_of(listen_to_song(song_of({drum_row(0), note_row(0, 10)}).dump(), 6)), "DB0F98");
    EXPECT_EQ(volumes_of(listen_to_song(song_of({drum_row(1), note_row(0, 10)}).dump(), 6)), "A98989");
}

TEST(TrackerSongs, RowsTakeTurnsAtTwoSpeeds) {
    json song = song_of({note_row(0, 10), note_row(0, 10)});
    song["oddspeed"] = 2;
    EXPECT_EQ(volumes_of(listen_to_song(song.dump(), 6)), "F9F98F");
    song["globalspeed"] = false;
    for (json& pattern : song["patterns"]) pattern.update({{"evenspeed", 1}, {"oddspeed", 4}});
    EXPECT_EQ(volumes_of(listen_to_song(song.dump(), 6)), "F989FF");
}

TEST(TrackerSongs, OneWithNoGotoEndsUnlessItIsToldToLoop) {
    json song = song_of({note_row(0, 10)});
    song["channels"][0]["sequence"][0]["gototarget"] = -1;
    EXPECT_EQ(volumes_of(listen_to_song(song.dump(), 5)), "F9800");
    EXPECT_EQ(volumes_of(listen_to_song(song.dump(), 5, " loop")), "F98F9");
}

TEST(TrackerSongs, AByteOrderMarkAndWindowsLineEndsChangeNothing) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : small_song().dump(4)) saved += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_EQ(listen_to_song(saved, 12), listen_to_song(small_song().dump(), 12));
}

TEST(TrackerSongs, AreAmongTheFilesToWatchEvenWhenDamaged) {
    EXPECT_THAT(compile_text(" music tune \"song.ttt\"" + looping(""), {{"song.ttt", "{"}}).files_read,
                testing::Contains("song.ttt"));
}

TEST(TrackerSongs, DamagedAndNewerFilesAreErrorsAtTheDeclaration) {
    const auto changed = [](const std::string& pointer, const json& value) {
        json song = small_song();
        song[json::json_pointer(pointer)] = value;
        return song.dump(1);
    };
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {small_song().dump().substr(0, 200), "song.ttt"},
        {"", "song.ttt"},
        {"[1]", "is not a TIATracker song"},
        {changed("/version", 2), "version 2"},
        {changed("/patterns/0/notes/0", note_row(5, 1)), "`number`"},
        {changed("/channels/0/sequence/0/gototarget", 4), "`gototarget`"},
        {changed("/channels/1/sequence", json::array()), "`sequence`"},
        {changed("/instruments/0/envelopeLength", 9), "`envelopeLength` is 9"},
        {changed("/evenspeed", 0), "`evenspeed`"},
    };
    for (const auto& [saved, words] : mistakes) {
        EXPECT_THAT(messages_of(" music tune \"song.ttt\"" + looping(" play tune"), {{"song.ttt", saved}}),
                    ElementsAre(testing::AllOf(testing::StartsWith("1:13:"), HasSubstr(words))));
    }
}

}  // namespace
}  // namespace woodgrain
