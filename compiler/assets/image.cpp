#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

Pixel Pixel::from_bytes(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha) {
    const auto widen = [](std::uint8_t byte) { return static_cast<std::uint16_t>(byte * level); };
    return {widen(red), widen(green), widen(blue), widen(alpha)};
}

Image Image::blank(int width, int height) {
    return {width, height, std::vector<Pixel>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height))};
}

Image Image::cropped(Rectangle area) const {
    Image part = blank(area.width, area.height);
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) part.at(x, y) = at(area.x + x, area.y + y);
    }
    return part;
}

Image Image::transposed() const {
    Image turned = blank(height, width);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) turned.at(y, x) = at(x, y);
    }
    return turned;
}

}  // namespace woodgrain::compiler::assets
