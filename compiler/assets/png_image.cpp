#include "compiler/assets/png_image.h"

#include <fmt/core.h>
#include <png.h>

#include <bit>
#include <csetjmp>
#include <cstring>
#include <new>

namespace woodgrain::compiler::assets {
namespace {

// libpng reports errors by longjmp, so the functions that call it hold nothing with a destructor.
class PngReader {
public:
    explicit PngReader(const Asset& asset)
        : asset_(asset),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, on_read);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image read() {
        if (!read_header()) fail();
        const std::uint64_t width = png_get_image_width(png_, info_);
        const std::uint64_t height = png_get_image_height(png_, info_);
        if (width * height > Image::most_pixels) {
            asset_.fail(fmt::format("is too large: it is {} by {}, and an image may have {} pixels", width, height,
                                    Image::most_pixels));
        }
        Image image = Image::blank(static_cast<int>(width), static_cast<int>(height));
        std::vector<png_bytep> rows(height);
        for (std::size_t y = 0; y < height; ++y) rows[y] = reinterpret_cast<png_bytep>(&image.pixels[y * width]);
        if (!read_rows(rows.data())) fail();
        return image;
    }

private:
    bool read_header() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Text and colour profiles are skipped unread: they can unpack to any size.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        return true;
    }

    bool read_rows(png_bytepp rows) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_expand_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
        if (std::endian::native == std::endian::little) png_set_swap(png_);
        png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        png_read_image(png_, rows);
        return true;
    }

    [[noreturn]] void fail() const { asset_.fail(fmt::format("is damaged at byte {}: {}", offset_, problem_)); }

    static void on_read(png_structp png, png_bytep into, std::size_t size) {
        auto& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
        const std::string& bytes = reader.asset_.bytes;
        if (size > bytes.size() - reader.offset_) {
            reader.offset_ = bytes.size();
            png_error(png, "the file ends too soon");
        }
        std::memcpy(into, bytes.data() + reader.offset_, size);
        reader.offset_ += size;
    }

    static void on_error(png_structp png, png_const_charp problem) {
        static_cast<PngReader*>(png_get_error_ptr(png))->problem_ = problem;
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp /*png*/, png_const_charp /*problem*/) {}

    const Asset& asset_;
    std::size_t offset_ = 0;
    std::string problem_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

bool is_png(const Asset& asset) { return asset.bytes.starts_with("\x89PNG"); }

Image decode_png(const Asset& asset) {
    if (!is_png(asset)) asset.fail("is not a PNG image");
    return PngReader(asset).read();
}

}  // namespace woodgrain::compiler::assets
