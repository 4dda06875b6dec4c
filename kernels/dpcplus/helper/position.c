// An object is placed by a strobe, at one of eleven moments 15 pixels apart, and then nudged by HMOVE.
#include "helper.h"

enum { screen_width = 160, pixels_a_strobe = 15, first_stray_x = 165 };

// From x = 165 on, batari Basic shows player0, the missiles and the ball at these pixels near the left edge.
// The table keeps the look of games that let an object leave the screen.
static const uint8_t stray_pixels[256 - first_stray_x] = {
    2,  3,  4,  5, 9,  3, 8,  11, 9,  8,  10, 7,  9,  10, 3,  7,  6,  8,  3,  5,  0,  157, 10,
    10, 10, 11, 3, 9,  3, 11, 11, 8,  11, 0,  5,  3,  8,  4,  5,  5,  10, 2,  11, 3,  7,   2,
    4,  9,  11, 8, 10, 2, 11, 1,  9,  11, 8,  10, 2,  11, 1,  9,  11, 8,  10, 2,  11, 1,   9,
    11, 8,  10, 2, 11, 1, 24, 26, 23, 25, 17, 26, 16, 26, 18, 26, 16, 12, 26, 22, 26, 37};

// The ARM7 has no division. This is exact up to 200.
static unsigned strobe_for(unsigned pixels) { return pixels * 137 >> 11U; }

// The high nibble is for HMxx, before an HMOVE at the start of a line. The low nibble counts the strobe from 1.
uint8_t frame_start_placement(unsigned x) {
    if (x >= first_stray_x) x = stray_pixels[x - first_stray_x];
    const unsigned strobe = strobe_for(x);
    const unsigned leftwards = 6 + strobe * pixels_a_strobe - x;
    return (uint8_t)(leftwards << 4U | (strobe + 1));
}

// Within the picture HMOVE comes at the end of a line, where it leaves no black bar but moves 8 further left.
MidFramePosition mid_frame_position(unsigned x) {
    const unsigned pixels = x < screen_width - 3 ? x + 8 : x + 8 - screen_width;
    const unsigned strobe = strobe_for(pixels);
    const unsigned leftwards = 14 + strobe * pixels_a_strobe - pixels;
    return (MidFramePosition){.coarse = (uint8_t)strobe, .fine = (uint8_t)((leftwards - 8) << 4U)};
}
