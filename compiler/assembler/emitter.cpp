#include "compiler/assembler/emitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "support/text.h"

namespace woodgrain::assembler {
namespace {

int bytes_per_item(Suffix size) {
    return size == Suffix::long_word ? 4 : size == Suffix::word || size == Suffix::swapped_word ? 2 : 1;
}

}  // namespace

// With no `processor`, DASM assembles only data, and puts the high byte of a word first.
void Emitter::choose_6502() {
    if (byte_order_ == ByteOrder::assumed_high_first) work_.needs_another_pass = true;
    byte_order_ = ByteOrder::low_first;
}

void Emitter::instruction(Statement& statement) {
    choose_6502();
    const std::span<const Value> values = evaluator_.evaluate(statement);
    if (values.empty()) return;
    for (const Value& value : values) work_.need(value);
    const Value operand = values[0];
    const Addressing addressing =
        choose_addressing(statement.mnemonic, statement.compiled.syntax, statement.suffix, operand);
    if (addressing.fault != Addressing::Fault::none) {
        explain(statement, addressing, operand);
        if (addressing.fault != Addressing::Fault::operand_too_large) {
            work_.needs_another_pass = true;  // which may skip this line
            return;
        }
    }
    const auto size = static_cast<std::size_t>(size_of(addressing.opcode.mode));
    if (size == 3 && operand.is_known()) check_range(statement, operand.number, Suffix::word);
    std::array bytes = {addressing.opcode.code, static_cast<std::uint8_t>(operand.number),
                        static_cast<std::uint8_t>(operand.number >> 8)};
    if (addressing.opcode.mode == isa::Mode::relative) bytes[1] = branch_offset(statement, operand);
    if (const Segment& segment = work_.segments.current();
        work_.options.wants_instructions && !segment.is_uninitialised)
        work_.instructions.push_back(extent_at(segment, size));
    emit(std::span(bytes).first(size));
}

void Emitter::explain(Statement& statement, const Addressing& addressing, Value operand) {
    const std::string_view name = statement.text(statement.name);
    const std::string_view written = statement.text(statement.operand);
    if (addressing.fault == Addressing::Fault::operand_too_large) {
        const bool is_immediate = addressing.opcode.mode == isa::Mode::immediate;
        work_.fail(statement.operand,
                   fmt::format("`{} {}` needs {}, not {}", name, written,
                               is_immediate ? "a byte" : "a zero-page address", describe_number(operand.number)),
                   is_immediate ? "`#<` takes the low byte and `#>` the high one" : "");
    } else if (addressing.fault == Addressing::Fault::cannot_be_forced) {
        work_.fail(statement.name, fmt::format("`{}` forces an addressing mode that this instruction lacks", name));
    } else if (written.empty()) {
        work_.fail(statement.name, fmt::format("`{}` needs an operand", name), describe_operands(statement.mnemonic));
    } else {
        const Remark* remark = evaluator_.compile(statement);
        work_.fail(statement.operand, fmt::format("`{}` has no addressing mode for `{}`", name, written),
                   remark != nullptr && !remark->hint.empty() ? remark->hint : describe_operands(statement.mnemonic));
    }
}

std::uint8_t Emitter::branch_offset(const Statement& statement, Value target) {
    const Value next = apply(Operator::add, work_.segments.current().address(), {2});
    const Value distance = apply(Operator::subtract, target, next);
    if (!work_.need(distance)) return 0;
    const std::int64_t excess = distance.number < 0 ? -128 - distance.number : distance.number - 127;
    if (excess > 0) {
        work_.needs_another_pass = true;
        work_.fail(statement.operand,
                   fmt::format("the branch to `{}` is {} byte{} out of range", statement.text(statement.operand),
                               excess, excess == 1 ? "" : "s"),
                   "a branch reaches 128 bytes back and 127 ahead; branch over a `jmp` instead", FaultKind::layout);
    }
    return static_cast<std::uint8_t>(distance.number);
}

void Emitter::data(Statement& statement) { add_items(statement, evaluator_.evaluate(statement), SymbolId::none); }

void Emitter::mapped_data(const Statement& statement, Statement& items, SymbolId formula) {
    const std::span<const Value> values = evaluator_.evaluate(items);
    // Copied, because the formula runs on the stack that holds them.
    add_items(statement, std::vector(values.begin(), values.end()), formula);
}

void Emitter::add_items(const Statement& statement, std::span<const Value> items, SymbolId formula) {
    const auto mapped = [&](Value item) {
        const Value value = formula == SymbolId::none ? item : evaluator_.apply_formula(formula, item);
        work_.need(value);
        return value;
    };
    check_byte_order(statement);
    bytes_.clear();
    for (const Value& item : items) {
        if (item.is_string()) {
            const std::string_view text = work_.names.text(item.text);
            work_.budget.spend(text.size());
            for (const char c : text) add_number(mapped({static_cast<unsigned char>(c)}).number, statement.suffix);
            check_room(std::ssize(bytes_));
        } else {
            work_.need(item);
            const Value value = mapped(item);
            if (value.is_known()) check_range(statement, value.number, statement.suffix);
            add_number(value.number, statement.suffix);
        }
    }
    emit(bytes_);
}

void Emitter::check_range(const Statement& statement, std::int64_t number, Suffix size) {
    const Strictness strictness = work_.options.strictness;
    const int bytes = bytes_per_item(size);
    const std::int64_t largest = bytes == 1 ? 0xFF : 0xFFFF;
    if ((number >= -largest && number <= largest) || bytes == 4) return;
    if (bytes == 2 && strictness != Strictness::strict) return;
    std::string message = fmt::format("{} does not fit in a {}", describe_number(number), bytes == 1 ? "byte" : "word");
    if (strictness == Strictness::lenient) {
        work_.warn("asm-byte-range", statement.operand, std::move(message), "only its low byte is kept");
    } else {
        work_.fail(statement.operand, std::move(message),
                   bytes == 1 ? "`<` takes the low byte and `>` the high one" : "");
    }
}

void Emitter::check_byte_order(const Statement& statement) {
    if (byte_order_ == ByteOrder::low_first || bytes_per_item(statement.suffix) == 1) return;
    if (work_.segments.current().is_uninitialised) return;
    byte_order_ = ByteOrder::assumed_high_first;
    work_.warn("asm-no-processor", statement.name, "with no `processor` line, words have their high byte first",
               "start the source with `processor 6502`");
}

void Emitter::add_number(std::int64_t number, Suffix size) {
    const int count = bytes_per_item(size);
    const bool is_high_first = (byte_order_ != ByteOrder::low_first) != (size == Suffix::swapped_word);
    for (int i = 0; i < count; ++i) {
        bytes_.push_back(static_cast<std::uint8_t>(number >> (8 * (is_high_first ? count - 1 - i : i))));
    }
}

void Emitter::space(Statement& statement) {
    const std::span<const Value> values = evaluator_.evaluate(statement);
    if (values.empty() || !work_.need(values[0])) return;
    const Value filler = values.size() > 1 ? values[1] : Value{};
    work_.need(filler);
    if (values[0].number < 0) {
        return work_.fail(statement.operand, fmt::format("`ds` cannot reserve {} bytes", values[0].number), {},
                          FaultKind::layout);
    }
    if (filler.number != 0) check_byte_order(statement);
    fill(values[0].number, filler.number, statement.suffix == Suffix::swapped_word ? Suffix::byte : statement.suffix);
}

void Emitter::fill(std::int64_t count, std::int64_t number, Suffix size) {
    if (count == 0) return;
    check_room(count);
    check_room(count * bytes_per_item(size));
    work_.budget.spend(static_cast<std::size_t>(count) / 2);
    bytes_.clear();
    for (std::int64_t i = 0; i < count; ++i) add_number(number, size);
    emit(bytes_);
}

void Emitter::hex(const Statement& statement) {
    bytes_.clear();
    work_.budget.spend(statement.text(statement.operand).size());
    for (std::string_view rest = statement.text(statement.operand); !rest.empty(); rest = trim(rest.substr(2))) {
        const std::string_view pair = rest.substr(0, 2);
        std::uint8_t byte = 0;
        if (std::from_chars(pair.data(), pair.data() + pair.size(), byte, 16).ptr - pair.data() != 2) {
            return work_.fail(statement.field_of(trim(pair)), "`hex` takes pairs of hexadecimal digits",
                              "such as `hex 1A 2B3C`");
        }
        bytes_.push_back(byte);
    }
    emit(bytes_);
}

void Emitter::align(Statement& statement) {
    const std::span<const Value> values = evaluator_.evaluate(statement);
    if (values.empty()) return;
    const Value filler = values.size() > 1 ? values[1] : Value{};
    work_.need(filler);
    const Value address = work_.segments.current().address();
    if (!work_.need(values[0]) || !work_.need(address)) return;
    const std::int64_t boundary = values[0].number;
    if (boundary <= 0) return work_.fail(statement.operand, "`align` needs a boundary of 1 or more");
    const auto past = static_cast<std::uint64_t>(address.number) % static_cast<std::uint64_t>(boundary);
    if (past != 0) fill(boundary - static_cast<std::int64_t>(past), filler.number, Suffix::byte);
}

void Emitter::origin(Statement& statement) {
    const std::span<const Value> values = evaluator_.evaluate(statement);
    Segment& segment = work_.segments.current();
    // After a fault any address will do: what matters is that the labels that follow have one.
    const Value origin = values.empty() ? Value{} : values[0];
    const bool is_negative = origin.is_known() && origin.number < 0;
    if (is_negative) work_.fail(statement.operand, fmt::format("the origin {} is negative", origin.number));
    segment.origin = {.number = origin.is_known() && !is_negative ? origin.number : 0, .missing = origin.missing};
    segment.origin_place = work_.cursor.place(statement.operand);
    if (values.size() > 1 && work_.need(values[1]))
        work_.image.set_gap_fill(static_cast<std::uint8_t>(values[1].number));
}

void Emitter::relocated_origin(Statement& statement) {
    const std::span<const Value> values = evaluator_.evaluate(statement);
    Segment& segment = work_.segments.current();
    segment.is_relocated = true;
    if (statement.operand.empty()) return;  // carries on from the last `rend`
    segment.relocated = values.empty() ? Value{} : Value{.number = values[0].number, .missing = values[0].missing};
}

void Emitter::check_room(std::int64_t size) const {
    const std::int64_t limit = work_.options.limits.output_size;
    if (size > limit - work_.segments.current().origin.number) {
        throw LimitExceeded(fmt::format("this runs past the limit of {}K for origins and output", limit >> 10));
    }
}

void Emitter::emit(std::span<const std::uint8_t> bytes) {
    if (bytes.empty()) return;
    check_room(std::ssize(bytes));
    Segment& segment = work_.segments.current();
    if (work_.options.wants_listing) work_.listing.show_bytes(bytes);
    if (!segment.is_uninitialised && work_.need(segment.origin)) {
        note_extent(segment, bytes.size());
        if (const std::int64_t overlap = work_.image.write(segment.origin.number, bytes); overlap > 0) {
            work_.budget.spend(steps_per_fault);
            work_.log.add(FaultKind::layout, segment.origin_place,
                          fmt::format("earlier output runs {} byte{} past the origin ${:04X}", overlap,
                                      overlap == 1 ? "" : "s", segment.origin.number),
                          "origins may only rise; variables belong in a `seg.u`");
        }
    }
    segment.advance(std::ssize(bytes));
}

LineExtent Emitter::extent_at(const Segment& segment, std::size_t size) const {
    return {work_.cursor.main_line, static_cast<std::uint32_t>(segment.origin.number),
            static_cast<std::uint32_t>(segment.address().number), static_cast<std::uint32_t>(size)};
}

void Emitter::note_extent(const Segment& segment, std::size_t size) {
    const LineExtent extent = extent_at(segment, size);
    if (!work_.extents.empty()) {
        LineExtent& last = work_.extents.back();
        if (last.main_line == extent.main_line && last.origin + last.size == extent.origin &&
            last.address + last.size == extent.address) {
            last.size += extent.size;
            return;
        }
    }
    work_.budget.spend(2);
    work_.extents.push_back(extent);
}

}  // namespace woodgrain::assembler
