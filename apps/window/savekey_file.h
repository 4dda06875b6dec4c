// Keeps the window's SaveKey in a file of the chip's 32,768 bytes, as Stella does.
//
// Other windows may be using the file too, so it is read again before each write, and only this game's pages change.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace woodgrain::cli {

class SaveKeyFile {
public:
    // With no path, the one in the user's folder for programs' data. Throws InputError if the file is something else.
    explicit SaveKeyFile(const std::string& path);

    // The chip's, when it was last seen; at first, the file's.
    const std::vector<std::uint8_t>& contents() const { return seen_; }
    // Call this after each frame that is played. It writes the file if the game has written to the chip.
    void keep(std::span<const std::uint8_t> chip);
    // Call this after a rewind, which takes nothing out of the file.
    void pass_over(std::span<const std::uint8_t> chip) { seen_.assign(chip.begin(), chip.end()); }
    // Tries again if a write has failed, as keep() does not. Both throw InputError.
    void flush();

private:
    std::vector<std::uint8_t> read() const;

    std::string path_;
    std::vector<std::uint8_t> seen_;
    std::vector<std::uint8_t> unwritten_;
    std::set<std::size_t> own_pages_;  // by first address
};

}  // namespace woodgrain::cli
