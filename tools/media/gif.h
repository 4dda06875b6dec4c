// A looping GIF at TV proportions, made in memory.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/media/image.h"

struct st_gif;

namespace woodgrain::tools {

class GifWriter {
public:
    GifWriter();
    GifWriter(const GifWriter&) = delete;  // cgif holds a pointer to `bytes_`
    GifWriter& operator=(const GifWriter&) = delete;

    // Viewers cannot show 60 pictures a second, so about every other frame is dropped; the clip keeps true time.
    void add(const Image& frame, double seconds_shown);
    // The file. There must have been a frame.
    std::string finish();

private:
    Image in_shared_palette(const Image& frame);
    std::uint8_t shared_index(Rgb colour);
    void open(int width, int height);
    void write_held_frame();

    std::string bytes_;
    std::unique_ptr<st_gif, int (*)(st_gif*)> gif_;
    std::vector<Rgb> palette_;  // one for all frames lets cgif store only what changes
    Image held_;                // written once its duration is known
    long held_since_ = 0;       // in hundredths of a second, GIF's unit
    double seconds_ = 0;
};

}  // namespace woodgrain::tools
