// The sizes of kernel sections and of the program's own assembly come from assembling a draft. That has all the text
// that we did not write, in segments that make no bytes, so it assembles even when a bank is too full.
#include "compiler/link/linker.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/link/assembly_errors.h"
#include "compiler/link/board_marks.h"
#include "compiler/link/code_stream.h"
#include "compiler/link/driver_file.h"
#include "compiler/link/far_calls.h"
#include "compiler/link/library.h"
#include "compiler/link/overflow.h"
#include "compiler/link/placement.h"
#include "compiler/link/restore_pc.h"
#include "compiler/link/stray_reads.h"
#include "compiler/sema/assembly_segments.h"
#include "support/text.h"

namespace woodgrain::compiler::link {
namespace {

// Assembly that aligns itself can change size as the code before it does.
constexpr int most_drafts = 16;
constexpr int most_moves_of_marks = 8;
constexpr int most_padding = 2 * page_size;

bool mentions_bank_switching(const CheckedProgram& checked) {
    return std::any_of(checked.assembly_words.begin(), checked.assembly_words.end(), [](const std::string& word) {
        return word == "BS_jsr" || word == "BS_return" || equals_ignoring_case(word, "return");
    });
}

class Linker {
public:
    Linker(ir::Program program, const CheckedProgram& checked, const LinkOptions& options, Messages& messages)
        : program_(std::move(program)),
          checked_(checked),
          cartridge_(checked.target.cartridge),
          options_(options),
          messages_(messages),
          padding_(cartridge_.banks.size()) {
        cartridge_.has_plus_rom_ports = checked.runtime.footer.has_value();
    }

    Linked link() {
        gather();
        for (int round = 1;; ++round) {
            std::optional<Image> image = build_image();
            if (image && (pad_against_stray_reads(*image, round) || move_false_mark(*image))) continue;
            return {std::move(image), messages_.has_errors() ? std::vector<BankUse>() : std::move(uses_)};
        }
    }

private:
    std::optional<Image> build_image() {
        if (!measure()) return std::nullopt;
        Image image{.first_origin = cartridge_.first_origin()};
        uses_.clear();
        for (const BankLayout& bank : cartridge_.banks)
            messages_.attempt([&] { image.free_bytes.push_back(uses_.emplace_back(place(bank)).free); });
        if (messages_.has_errors() || std::ranges::min(image.free_bytes) < 0) return std::nullopt;
        write_definitions(image.assembly);
        image.assembly.line(fmt::format("    seg {}", rom_segment));
        const auto driver =
            cartridge_.driver ? std::optional(choose_driver(*cartridge_.driver, options_)) : std::nullopt;
        if (driver) write_driver(image.assembly, driver->bytes);
        for (const BankLayout& bank : cartridge_.banks) write_bank(image.assembly, bank);
        write_trailer(image.assembly);
        assembler::Options options = options_.assembler;
        options.wants_instructions = true;
        image.assembled = assemble(image.assembly, options);
        if (image.assembled.succeeded) check_rom_size(image.assembled);
        report_problems(image.assembled.problems, image.assembly, options_.path, messages_);
        if (!image.assembled.problems.empty()) return std::nullopt;
        if (driver) image.assembled.echoes.push_back(driver->remark);
        return image;
    }

    // Moves up the code of each bank that has one, and tells whether any had. The steps grow with the rounds, since
    // assembly that aligns itself does not move with every byte.
    bool pad_against_stray_reads(const Image& image, int round) {
        bool has_moved = false;
        for (const BankLayout& bank : cartridge_.banks) {
            const auto stray = find_stray_read(image.assembled, cartridge_, bank, code_start(bank));
            if (!stray) continue;
            has_moved = true;
            if ((padding_[index_of(bank.bank)] += std::max(stray->shift, round)) <= most_padding) continue;
            throw InputError(image.assembly.origin_of(stray->line).source,
                             "this crosses a page, and on its way would read one of the cartridge's ports",
                             "move it, or what it leads to, so that both are in one page");
        }
        return has_moved;
    }

    // Tells whether the ROM has one. A spacer parts two tables, and padding changes the addresses in the code.
    bool move_false_mark(const Image& image) {
        if (messages_.is_silenced(Warning::cartridge_detection)) return false;
        const auto mark = find_false_mark(image, cartridge_);
        if (!mark) return false;
        if (++moves_of_marks_ > most_moves_of_marks) refuse_false_mark(*mark, cartridge_, options_.path);
        for (const MarkPlace& place : mark->places) {
            const auto ends_within = [&](const Piece& piece) {
                const int before_end = piece.offset + piece.size - place.offset;
                const bool is_run_out_of = piece.placement == ir::Table::Placement::in_order && !piece.may_leave_order;
                return piece.bank == place.bank && piece.table != nullptr && !piece.has_spacer && !is_run_out_of &&
                       before_end > 0 && before_end < std::ssize(mark->bytes) &&
                       piece.size + piece.least_low_byte != page_size;
            };
            if (const auto piece = std::ranges::find_if(selection_.pieces, ends_within);
                piece != selection_.pieces.end()) {
                piece->has_spacer = true;
                ++piece->size;
            } else if (uses_[index_of(place.bank)].free > 0) {
                ++padding_[index_of(place.bank)];
            }
        }
        return true;
    }

    CodeStream& stream(Bank bank) { return streams_[index_of(bank)]; }
    static assembler::Result assemble(const AssemblyWriter& text, const assembler::Options& options) {
        return assembler::assemble(SourceFile(std::string(generated_file_name), text.text()), options);
    }

    void gather() {
        selection_ = select_pieces(checked_, program_, ir::find_reachable(program_));
        ends_.emplace(cartridge_, lower_far_calls(program_, checked_), program_.trampolines,
                      SwitchingNeeds{selection_.assembly_calls_library || mentions_bank_switching(checked_),
                                     checked_.runtime.footer.has_value()});
        restore_pc_before_calls(program_, cartridge_);
        for (const BankLayout& bank : cartridge_.banks)
            streams_.emplace_back(program_, cartridge_, bank.bank, assembly_splits_local_labels(checked_));
        for (const AssemblyFile& file : checked_.runtime.libraries) {
            if (!file.is_stock && file.name != "score_graphics.asm") stream(cartridge_.kernel_bank).add_file(file);
        }
        for (const AssemblyFile& file : checked_.runtime.modules) stream(Bank{1}).add_file(file);
        const std::vector<bool> reachable = ir::find_reachable(program_);
        for (CodeStream& code : streams_) code.add_blocks(reachable);
    }

    Piece* pinned_at(std::uint32_t origin) {
        const auto found = std::find_if(selection_.pieces.begin(), selection_.pieces.end(),
                                        [&](const Piece& piece) { return piece.pinned_origin == origin; });
        return found != selection_.pieces.end() ? &*found : nullptr;
    }

    int code_start(const BankLayout& bank) {
        const Piece* opening = pinned_at(bank.origin);
        return std::max(bank.first_free, opening != nullptr ? opening->size : 0) + padding_[index_of(bank.bank)];
    }

    // Lays out the code until the draft agrees with the sizes that were assumed.
    bool measure() {
        assembler::Options options = options_.assembler;
        options.wants_listing = false;
        std::string previous;
        for (int round = 0; round < most_drafts; ++round) {
            code_ends_.clear();
            for (const BankLayout& bank : cartridge_.banks)
                code_ends_.push_back(stream(bank.bank).lay_out(code_start(bank)));
            const AssemblyWriter draft = write_draft();
            if (draft.text() == previous) return true;
            previous = draft.text();
            const assembler::Result result = assemble(draft, options);
            report_problems(result.problems, draft, options_.path, messages_);
            if (!result.succeeded) return false;
            read_sizes(result);
            const bool has_assembly = !program_.assembly.empty() || checked_.has_assembly;
            if (has_assembly) continue;
            for (const BankLayout& bank : cartridge_.banks)
                code_ends_[index_of(bank.bank)] = stream(bank.bank).lay_out(code_start(bank));
            return true;
        }
        return true;
    }

    static std::string mark(std::size_t piece, char side) { return fmt::format("wg_mark{}{}", piece, side); }

    AssemblyWriter write_draft() {
        AssemblyWriter out;
        write_definitions(out);
        out.line(fmt::format("    seg.u {}", rom_segment));
        for (const BankLayout& bank : cartridge_.banks) {
            out.origin(bank, code_start(bank), cartridge_.has_banks());
            stream(bank.bank).write_draft(out);
            out.line(fmt::format("wg_mark_bank{}", number_of(bank.bank)));
            for (const Piece& piece : selection_.pieces) {
                if (piece.table == nullptr || piece.bank != bank.bank) continue;
                out.table_names(*piece.table);
                out.line(fmt::format("    ds {}", piece.size));
            }
        }
        out.line("    rend");
        const BankLayout& home = cartridge_[cartridge_.kernel_bank];
        for (std::size_t i = 0; i < selection_.pieces.size(); ++i) {
            if (selection_.pieces[i].table != nullptr) continue;
            out.origin(home, 0, cartridge_.has_banks());
            out.line(mark(i, 'a'));
            out.paste(selection_.pieces[i].text);
            out.line(mark(i, 'z'));
        }
        return out;
    }

    void read_sizes(const assembler::Result& draft) {
        std::unordered_map<std::string_view, int> addresses;
        for (const assembler::Symbol& symbol : draft.symbols) {
            if (symbol.name.starts_with("wg_mark") || symbol.name == "scoretable")
                addresses[symbol.name] = static_cast<int>(symbol.value);
        }
        const auto address_of = [&](const std::string& name) {
            const auto found = addresses.find(name);
            return found != addresses.end() ? std::optional(found->second) : std::nullopt;
        };
        for (CodeStream& code : streams_) code.read_sizes(address_of);
        for (const BankLayout& bank : cartridge_.banks) {
            drafted_ends_[bank.bank] =
                address_of(fmt::format("wg_mark_bank{}", number_of(bank.bank))).value_or(bank.address) - bank.address;
        }
        for (std::size_t i = 0; i < selection_.pieces.size(); ++i) {
            Piece& piece = selection_.pieces[i];
            if (piece.table != nullptr) continue;
            const int start = address_of(mark(i, 'a')).value_or(0);
            piece.size = address_of(mark(i, 'z')).value_or(start) - start;
            if (!piece.has_own_origin) continue;
            piece.offset = address_of("scoretable").value_or(start) & 0xFFF;
            piece.has_own_origin = piece.offset != 0;
        }
    }

    int code_end(Bank bank) const {
        return program_.assembly_encloses_code ? drafted_ends_.at(bank) : code_ends_[index_of(bank)];
    }

    std::vector<Piece*> pieces_in(Bank bank) {
        std::vector<Piece*> pieces;
        for (Piece& piece : selection_.pieces) {
            if (piece.bank == bank && !piece.pinned_origin) pieces.push_back(&piece);
        }
        return pieces;
    }

    BankUse place(const BankLayout& bank) {
        std::vector<Piece*> pieces = pieces_in(bank.bank);
        int top = ends_->start(bank.bank);
        for (const Piece* piece : pieces) top = piece->has_own_origin ? piece->offset : top;
        std::erase_if(pieces, [](const Piece* piece) { return piece->has_own_origin; });
        const CodeStream& code = stream(bank.bank);
        const Room room{.code_end = code_end(bank.bank),
                        .top = top,
                        .has_hotspots = cartridge_.has_banks() && bank.holds_code,
                        .read_ports_end = bank.holds_code ? cartridge_.read_ports_end : 0};
        BankUse use{.bank = bank.bank,
                    .free = place_pieces(pieces, room, code.gaps()),
                    .padding = padding_[index_of(bank.bank)],
                    .compiled_bytes = code.compiled_bytes(),
                    .assembly_bytes = code.assembly_bytes(),
                    .parts = code.usage()};
        for (const Piece* piece : pieces) use.add(*piece);
        return use;
    }

    void write_definitions(AssemblyWriter& out) const {
        out.heading(options_.path.substr(options_.path.rfind('/') + 1) +
                    ", compiled by woodgrain; `dasm -f3` makes the same ROM from this file");
        out.line("    processor 6502");
        out.line("BATARI_HEADERS = 1");
        // The RAM map may depend on the plain numbers, and the other definitions on it.
        const auto write_equates = [&](const std::vector<ir::Equate>& equates, bool numbers) {
            for (const ir::Equate& equate : equates) {
                if (equate.value.is_number() == numbers)
                    out.line(equate.name + " = " + equate.value.text(), equate.source);
            }
        };
        write_equates(program_.equates, true);
        write_equates(ends_->equates(), true);
        out.heading("Registers, macros and the kernel's RAM");
        const std::vector<AssemblyFile>& headers = checked_.runtime.headers;
        for (const AssemblyFile& header : headers) out.paste(header.lines);
        write_equates(program_.equates, false);
        const auto defines_return = [](const AssemblyFile& header) {
            return std::ranges::count(header.definitions, "RETURN", &assembler::Definition::name) > 0;
        };
        if (std::ranges::none_of(headers, defines_return)) {
            for (const char* line :
                 {"    mac RETURN", cartridge_.has_banks() ? "    jmp BS_return" : "    rts", "    endm"})
                out.line(line);
        }
        out.paste(selection_.preamble);
    }

    void write_driver(AssemblyWriter& out, std::string_view bytes) const {
        out.enter(Content::kernel, Bank{0}, std::string(cartridge_.driver->name));
        out.heading("The cartridge's driver, or filler in its place");
        out.line(fmt::format("    org ${:04X}", cartridge_.first_origin()));
        out.bytes(bytes);
    }

    void write_piece(AssemblyWriter& out, const Piece& piece, Bank bank) const {
        out.enter(piece.content, bank, piece.name);
        out.line("");
        piece.table != nullptr ? out.table(*piece.table) : out.paste(piece.text);
        if (piece.has_spacer) out.line("    .byte $77 ; so that no emulator sees another board's mark here");
    }

    void write_bank(AssemblyWriter& out, const BankLayout& bank) {
        const bool has_banks = cartridge_.has_banks();
        out.enter(Content::kernel, bank.bank, "");
        out.heading(!has_banks        ? "The program"
                    : bank.holds_code ? fmt::format("Bank {}", number_of(bank.bank))
                                      : "The graphics bank");
        out.origin(bank, 0, has_banks);
        if (const Piece* opening = pinned_at(bank.origin)) {
            write_piece(out, *opening, bank.bank);
        } else if (bank.first_free > 0) {
            out.line(
                fmt::format("    ds {}, $FF ; the cartridge's RAM or registers hide these bytes", bank.first_free));
        }
        if (const int padding = padding_[index_of(bank.bank)]; padding > 0)
            out.line(
                fmt::format("    ds {}, $FF ; so that no page crossing reads one of the cartridge's ports", padding));

        std::vector<Piece*> pieces = pieces_in(bank.bank);
        std::stable_sort(pieces.begin(), pieces.end(), [](const Piece* a, const Piece* b) {
            return std::pair(a->offset, a->size > 0) < std::pair(b->offset, b->size > 0);
        });
        auto next = pieces.begin();
        const auto write_pieces_below = [&](int end) {
            // An `org` after the code also catches it if it has grown past what was measured.
            for (int offset = -1; next != pieces.end() && (*next)->offset < end; ++next) {
                const Piece& piece = **next;
                if (piece.offset != offset && !piece.has_own_origin) out.origin(bank, piece.offset, has_banks);
                write_piece(out, piece, bank.bank);
                offset = piece.offset + piece.size;
            }
        };
        stream(bank.bank).write(out, write_pieces_below);
        write_pieces_below(bank.size + 1);
        ends_->write(out, bank);
        if (bank.bank == cartridge_.kernel_bank && checked_.runtime.footer) out.paste(checked_.runtime.footer->lines);
    }

    void write_trailer(AssemblyWriter& out) {
        const BankLayout& last = cartridge_.banks.back();
        const Piece* trailer = pinned_at(cartridge_.trailer_origin());
        if (trailer == nullptr) return;
        out.origin(last, last.size, true);
        write_piece(out, *trailer, last.bank);
        out.line(fmt::format("    ds {}, 0", cartridge_.trailer_size - trailer->size));
    }

    void check_rom_size(assembler::Result& assembled) const {
        const std::size_t size = cartridge_.rom_size();
        if (assembled.output.size() == size) return;
        assembled.problems.push_back(
            {{.message = fmt::format("the ROM is {} bytes long instead of {}", assembled.output.size(), size)}});
    }

    ir::Program program_;
    const CheckedProgram& checked_;
    Cartridge cartridge_;
    const LinkOptions& options_;
    Messages& messages_;
    std::vector<int> padding_;  // before each bank's code
    int moves_of_marks_ = 0;
    std::vector<BankUse> uses_;
    Selection selection_;
    std::optional<BankEnds> ends_;
    std::vector<CodeStream> streams_;
    std::vector<int> code_ends_;
    std::map<Bank, int> drafted_ends_;
};

}  // namespace

Linked link_program(ir::Program program, const CheckedProgram& checked, const LinkOptions& options,
                    Messages& messages) {
    return Linker(std::move(program), checked, options, messages).link();
}

}  // namespace woodgrain::compiler::link
