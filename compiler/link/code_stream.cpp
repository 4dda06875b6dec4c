#include "compiler/link/code_stream.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/link/far_calls.h"
#include "compiler/link/stray_reads.h"
#include "compiler/sema/assembly_segments.h"

namespace woodgrain::compiler::link {

using enum isa::Mnemonic;

namespace {

constexpr int branch_size = 2;
constexpr int jump_size = 3;

// Up to the next page, if the table would cross into it.
int padding_for_table(int offset, int alignment, int size) {
    constexpr int page = 0x100;
    const int start = (offset + alignment - 1) / alignment * alignment;
    return size <= page && start % page + size > page ? page - offset % page : 0;
}

std::string without_dot(std::string_view label) { return std::string(label.substr(label.starts_with('.') ? 1 : 0)); }

}  // namespace

CodeStream::CodeStream(const ir::Program& program, const Cartridge& cartridge, Bank bank, bool avoids_local_labels)
    : program_(program), cartridge_(cartridge), bank_(bank), avoids_local_labels_(avoids_local_labels) {}

std::string CodeStream::label(ir::BlockId id) const { return label_of(program_, id, avoids_local_labels_); }

Operand CodeStream::refer_to(ir::BlockId id) { return Operand::label(*used_labels_.insert(label(id)).first); }

void CodeStream::add_file(const AssemblyFile& file) {
    add_assembly({.argument = {.operand = Operand::label(file.name)}, .source = file.wanted_at, .is_heading = true},
                 file);
}

// It is cut at each `org`, so that the gap can be measured and filled, and round each aligned table, so that it can be
// kept within a page: where an `align 128` lands depends on the size of the code before it.
void CodeStream::add_assembly(Item item, const assembler::Summary& assembly) {
    const auto add_lines = [&](Item::Kind kind, AssemblyText lines) {
        item.kind = kind;
        item.is_measured = kind != Item::Kind::padding;
        item.assembly = &cut_assembly_.emplace_back(std::move(lines));
        items_.push_back(item);
        item.is_heading = false;
    };
    const auto line_at = [&](std::size_t index) { return assembly.lines.begin() + static_cast<std::ptrdiff_t>(index); };
    const auto tables = program_.assembly_encloses_code ? std::vector<AlignedTable>() : find_aligned_tables(assembly);
    auto table = tables.begin();
    auto first = assembly.lines.begin();
    const auto add_lines_before = [&](std::size_t end) {
        for (; table != tables.end() && table->first_line < end; ++table) {
            const auto align = line_at(table->first_line - 1);
            add_lines(Item::Kind::assembly, {std::exchange(first, line_at(table->end_line)), align});
            add_lines(Item::Kind::padding, {});
            items_.back().alignment = table->alignment;
            add_lines(Item::Kind::assembly, {align, align + 1});
            add_lines(Item::Kind::assembly, {align + 1, first});
        }
        add_lines(Item::Kind::assembly, {first, line_at(end)});
    };
    for (const RomOrigin& origin : find_rom_origins(assembly)) {
        const auto line = line_at(origin.line);
        add_lines_before(origin.line);
        first = line + 1;
        const bool has_label = assembly.outlines[origin.line].has_label;
        const TextLine label{has_label ? line->text.substr(0, line->text.find_first_of(" \t")) : "", line->span};
        AssemblyText moves{{"    org " + origin.address, line->span}};
        if (cartridge_.has_banks()) {
            // A bank has one address in the file and another when it runs. Either will do.
            const BankLayout& bank = cartridge_[bank_];
            moves = {{fmt::format("    org ${:04X}+[[{}]&$FFF]", bank.origin, origin.address), line->span},
                     {fmt::format("    rorg ${:04X}+[[{}]&$FFF]", bank.address, origin.address), line->span}};
        }
        add_lines(Item::Kind::origin, std::move(moves));
        add_lines(Item::Kind::assembly, {label});
    }
    add_lines_before(assembly.lines.size());
}

void CodeStream::add_blocks(const std::vector<bool>& reachable) {
    std::vector<ir::BlockId> blocks;
    std::copy_if(program_.order.begin(), program_.order.end(), std::back_inserter(blocks),
                 [&](ir::BlockId id) { return program_[id].bank == bank_; });
    const auto is_reached = [&](ir::BlockId id) { return reachable[static_cast<std::size_t>(id)]; };
    for (auto at = blocks.begin(); at != blocks.end(); ++at) {
        add_labels(*at);
        if (!is_reached(*at)) continue;
        for (const ir::Instruction& instruction : program_[*at].code) add_instruction(instruction);
        const auto following = std::find_if(at + 1, blocks.end(), is_reached);
        add_exit(*at, following != blocks.end() ? std::optional(*following) : std::nullopt);
    }
    // Debuggers and tables may still name a label whose code has gone.
    for (std::size_t i = 0; i < program_.blocks.size(); ++i) {
        const ir::Block& block = program_.blocks[i];
        const auto id = static_cast<ir::BlockId>(i);
        if (block.home == ir::Block::Home::program && block.bank == bank_ && !block.names.empty() &&
            !first_item_.contains(id))
            add_labels(id);
    }
}

void CodeStream::add_labels(ir::BlockId id) {
    const ir::Block& block = program_[id];
    first_item_[id] = items_.size();
    for (const std::string& name : block.names) add_label(name, block.source, true);
    if (block.is_entry) refer_to(id);
    if (std::ranges::count(block.names, label(id)) == 0) add_label(label(id));
}

void CodeStream::add_label(std::string name, Span source, bool is_heading) {
    items_.push_back({.kind = Item::Kind::label,
                      .argument = {.operand = Operand::label(std::move(name))},
                      .source = source,
                      .is_heading = is_heading});
}

void CodeStream::add(isa::Mnemonic mnemonic, Argument argument, ir::Origin source) {
    const int size = isa::size_of(argument.mode);
    // The assembler shortens an address that turns out to be in the zero page.
    const bool is_measured = argument.operand.is_external && size == jump_size;
    items_.push_back({.mnemonic = mnemonic,
                      .argument = std::move(argument),
                      .size = size,
                      .source = source,
                      .is_measured = is_measured});
}

void CodeStream::add_instruction(const ir::Instruction& instruction) {
    if (instruction.kind == ir::Instruction::Kind::assembly)
        return add_assembly({.source = instruction.source, .assembly_index = instruction.assembly},
                            program_.assembly[instruction.assembly]);
    if (instruction.kind == ir::Instruction::Kind::machine)
        return add(instruction.mnemonic, instruction.argument, instruction.source);
    add(instruction.mnemonic == jmp ? jmp : jsr, at(refer_to(instruction.callee)), instruction.source);
}

void CodeStream::add_exit(ir::BlockId id, std::optional<ir::BlockId> following) {
    constexpr int reset_vector = 0xFFFC;
    const ir::Exit& exit = program_[id].exit;
    switch (exit.kind) {
        case ir::Exit::Kind::none: return;
        case ir::Exit::Kind::leave: return add(rts, {}, exit.source);
        case ir::Exit::Kind::restart: return add(jmp, {isa::Mode::indirect, Operand::hex(reset_vector)}, exit.source);
        case ir::Exit::Kind::table: return add_jump_table(id);
        case ir::Exit::Kind::jump:
            if (exit.next != following) add(jmp, at(refer_to(exit.next)), exit.source);
            return;
        case ir::Exit::Kind::branch: break;
    }
    Item branch{.kind = Item::Kind::branch,
                .mnemonic = exit.condition,
                .argument = {.mode = isa::Mode::relative},
                .source = exit.source,
                .taken = exit.taken,
                .otherwise = exit.next};
    branch.is_sure = exit.taken == exit.next;
    if (branch.is_sure && exit.taken == following) return;
    if (branch.is_sure) branch.otherwise.reset();
    if (exit.taken == following) {
        std::swap(branch.taken, *branch.otherwise);
        branch.mnemonic = ir::opposite(branch.mnemonic);
    }
    if (branch.otherwise == following) branch.otherwise.reset();
    for (const auto target : {std::optional(branch.taken), branch.otherwise}) {
        if (!target) continue;
        refer_to(*target);
        refer_to(final_destination(*target));
    }
    items_.push_back(std::move(branch));
}

void CodeStream::add_jump_table(ir::BlockId id) {
    const ir::Exit& exit = program_[id].exit;
    const auto half = [&](bool is_high) {
        return fmt::format("wg_choices{}_{}", static_cast<std::uint32_t>(id), is_high ? "high" : "low");
    };
    // rts goes to one past the address on the stack.
    for (const bool is_high : {true, false}) {
        add(lda, at_x(Operand::label(half(is_high))), exit.source);
        add(pha, {}, exit.source);
    }
    add(rts, {}, exit.source);
    for (const bool is_high : {true, false}) {
        add_label(*used_labels_.insert(half(is_high)).first);
        for (const ir::BlockId choice : exit.choices) {
            const Operand address = refer_to(choice).plus(-1);
            items_.push_back({.kind = Item::Kind::byte,
                              .argument = {.operand = is_high ? address.high_byte() : address.low_byte()},
                              .size = 1,
                              .source = exit.source});
        }
    }
}

// A jump can skip a block that only jumps.
ir::BlockId CodeStream::final_destination(ir::BlockId id) const {
    const ir::Block& block = program_[id];
    return block.code.empty() && block.exit.kind == ir::Exit::Kind::jump ? block.exit.next : id;
}

bool CodeStream::reaches(const Item& branch, ir::BlockId target) const {
    const auto found = first_item_.find(target);
    if (found == first_item_.end()) return false;
    const int from = branch.offset + branch_size;
    const int to = items_[found->second].offset;
    return to - from >= -128 && to - from <= 127 && !strays(cartridge_, from, to);
}

int CodeStream::lay_out(int offset) {
    while (true) {
        int end = offset;
        for (Item& item : items_) {
            if (item.kind == Item::Kind::branch)
                item.size = item.is_long && item.is_sure
                                ? jump_size
                                : branch_size + (item.is_long ? jump_size : 0) + (item.otherwise ? jump_size : 0);
            if (item.kind == Item::Kind::padding)
                item.size = padding_for_table(end, item.alignment, std::next(&item, 2)->size);
            item.offset = end;
            end += item.size;
        }
        bool is_settled = true;
        for (Item& item : items_) {
            if (item.kind != Item::Kind::branch || item.is_long || reaches(item, item.taken)) continue;
            if (item.otherwise && reaches(item, *item.otherwise)) {
                std::swap(item.taken, *item.otherwise);
                item.mnemonic = ir::opposite(item.mnemonic);
            } else {
                item.is_long = true;
                is_settled = false;
            }
        }
        if (is_settled) return end;
    }
}

std::string CodeStream::mark(const Item& item, char side) const {
    return fmt::format("wg_mark{}_{}{}", number_of(bank_), &item - items_.data(), side);
}

void CodeStream::write_draft(AssemblyWriter& out) const {
    int space = 0;
    const auto flush = [&] {
        if (space > 0) out.line(fmt::format("    ds {}", std::exchange(space, 0)));
    };
    for (const Item& item : items_) {
        const bool is_named = item.kind == Item::Kind::label && item.is_heading;
        if (!item.is_measured && !is_named) {
            space += item.size;
            continue;
        }
        flush();
        if (item.is_measured) out.line(mark(item, 'a'));
        write_item(out, item);
        if (item.is_measured) out.line(mark(item, 'z'));
    }
    flush();
}

bool CodeStream::read_sizes(const std::function<std::optional<int>(const std::string&)>& address_of) {
    bool is_changed = false;
    for (Item& item : items_) {
        if (!item.is_measured) continue;
        const auto start = address_of(mark(item, 'a'));
        const auto end = address_of(mark(item, 'z'));
        // A condition in the assembly may have skipped either mark.
        const int size = start && end ? std::max(*end - *start, 0) : 0;
        is_changed = std::exchange(item.size, size) != size || is_changed;
    }
    return is_changed;
}

void CodeStream::write_item(AssemblyWriter& out, const Item& item) const {
    switch (item.kind) {
        case Item::Kind::instruction: return out.line("    " + spell(item.mnemonic, item.argument), item.source);
        case Item::Kind::byte: return out.line("    .byte " + item.argument.operand.text(), item.source);
        case Item::Kind::branch: return write_branch(out, item);
        case Item::Kind::padding:
        case Item::Kind::origin:
        case Item::Kind::assembly: return out.paste(*item.assembly);
        case Item::Kind::label:
            if (item.is_heading || used_labels_.contains(std::string(item.name()))) out.line(item.name(), item.source);
    }
}

void CodeStream::write_branch(AssemblyWriter& out, const Item& branch) const {
    if (branch.is_long && branch.is_sure) {
        out.line("    jmp " + label(branch.taken), branch.source);
    } else if (branch.is_long) {
        out.line(fmt::format("    {} *+5", isa::name_of(ir::opposite(branch.mnemonic))), branch.source);
        out.line("    jmp " + label(final_destination(branch.taken)), branch.source);
    } else {
        out.line(fmt::format("    {} {}", isa::name_of(branch.mnemonic), label(branch.taken)), branch.source);
    }
    if (branch.otherwise) out.line("    jmp " + label(final_destination(*branch.otherwise)), branch.source);
}

// Every instruction of the line once, without taken branches, page crossings or the routines that it calls.
std::string CodeStream::cycles_of_line(std::size_t first) const {
    const int line = items_[first].source.line();
    int cycles = 0;
    for (std::size_t i = first;
         i < items_.size() && (items_[i].kind == Item::Kind::label || items_[i].source.line() == line); ++i) {
        if (items_[i].kind != Item::Kind::instruction && items_[i].kind != Item::Kind::branch) continue;
        cycles += isa::find_opcode(items_[i].mnemonic, items_[i].argument.mode).value_or(isa::Opcode{}).cycles;
    }
    return cycles > 0 ? fmt::format("{} cycles", cycles) : "";
}

std::vector<Gap> CodeStream::gaps() const {
    std::vector<Gap> gaps;
    for (const Item& item : items_) {
        if (item.kind == Item::Kind::origin && item.size > jump_size)
            gaps.push_back({item.offset + jump_size, item.offset + item.size});
        if (item.kind == Item::Kind::padding && item.size > 0) gaps.push_back({item.offset, item.offset + item.size});
    }
    return gaps;
}

void CodeStream::write(AssemblyWriter& out, const std::function<void(int)>& fill) const {
    std::string owner = "game";
    Span quoted;
    out.enter(Content::code, bank_, "game");
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const Item& item = items_[i];
        if (item.is_heading) {
            out.enter(item.name().starts_with("wg_") ? Content::kernel : Content::code, bank_,
                      owner = without_dot(item.name()));
            if (i > 0 && !items_[i - 1].is_heading) out.line("");
        }
        const int line = item.is_heading && item.assembly != nullptr ? 0 : item.source.line();
        if (line != 0 && (line != quoted.line() || item.source.file != quoted.file))
            out.quote(item.source, cycles_of_line(i));
        if (line != 0) quoted = item.source;
        if (!item.is_gap() || item.size == 0) {
            write_item(out, item);
            continue;
        }
        // Code that runs into an `org` goes on after it.
        if (item.kind == Item::Kind::origin) {
            out.line(item.size < jump_size ? fmt::format("    ds {}, $EA ; nop", item.size)
                                           : fmt::format("    jmp *+{}", item.size),
                     item.source);
        }
        fill(item.offset + item.size);
        out.enter(Content::code, bank_, owner);
        out.origin(cartridge_[bank_], item.offset + item.size, cartridge_.has_banks());
    }
}

std::vector<CodeStream::Usage> CodeStream::usage() const {
    std::vector<Usage> parts{{"game"}};
    for (const Item& item : items_) {
        if (item.is_heading) parts.push_back({without_dot(item.name()), 0, item.source});
        if (!item.is_gap()) parts.back().size += item.size;
        if (parts.back().source.file == nullptr) parts.back().source = item.source;
    }
    std::erase_if(parts, [](const Usage& part) { return part.size == 0; });
    return parts;
}

int CodeStream::compiled_bytes() const {
    int bytes = 0;
    for (const Item& item : items_) bytes += item.assembly == nullptr ? item.size : 0;
    return bytes;
}

std::map<std::uint32_t, int> CodeStream::assembly_bytes() const {
    std::map<std::uint32_t, int> bytes;
    for (const Item& item : items_) {
        if (item.assembly_index) bytes[*item.assembly_index] += item.size;
    }
    return bytes;
}

}  // namespace woodgrain::compiler::link
