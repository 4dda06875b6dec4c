#include "compiler/link/code_stream.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/link/far_calls.h"

namespace woodgrain::compiler::link {
namespace {

constexpr int branch_size = 2;
constexpr int jump_size = 3;

}  // namespace

CodeStream::CodeStream(const ir::Program& program, const Cartridge& cartridge, Bank bank, bool avoids_local_labels)
    : program_(program), cartridge_(cartridge), bank_(bank), avoids_local_labels_(avoids_local_labels) {}

std::string CodeStream::label(ir::BlockId id) const { return label_of(program_, id, avoids_local_labels_); }

std::string CodeStream::refer_to(ir::BlockId id) { return *used_labels_.insert(label(id)).first; }

void CodeStream::add_file(const AssemblyFile& file) {
    items_.push_back({.kind = Item::Kind::assembly,
                      .text = file.name,
                      .source = file.wanted_at,
                      .is_measured = true,
                      .starts_share = true,
                      .assembly = &file.lines});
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
    for (const std::string& name : block.names) {
        items_.push_back({.kind = Item::Kind::label, .text = name, .source = block.source, .starts_share = true});
    }
    const std::string own = block.is_entry ? refer_to(id) : label(id);
    if (std::find(block.names.begin(), block.names.end(), own) == block.names.end())
        items_.push_back({.kind = Item::Kind::label, .text = own});
}

void CodeStream::add_text(std::string text, int size, int cycles, Span source) {
    items_.push_back({.text = std::move(text), .size = size, .cycles = cycles, .source = source});
}

void CodeStream::add_instruction(const ir::Instruction& instruction) {
    if (instruction.kind == ir::Instruction::Kind::assembly) {
        return items_.push_back({.kind = Item::Kind::assembly,
                                 .source = instruction.source,
                                 .is_measured = true,
                                 .assembly = &program_.assembly[instruction.assembly].lines});
    }
    if (instruction.kind == ir::Instruction::Kind::call) {
        const bool jumps = instruction.mnemonic == isa::Mnemonic::jmp;
        return add_text((jumps ? "    jmp " : "    jsr ") + refer_to(instruction.callee), jump_size, jumps ? 3 : 6,
                        instruction.source);
    }
    const auto opcode = isa::find_opcode(instruction.mnemonic, instruction.argument.mode);
    add_text("    " + spell(instruction.mnemonic, instruction.argument), instruction.size(),
             opcode ? opcode->cycles : 0, instruction.source);
    items_.back().is_measured = instruction.argument.operand.is_external && instruction.size() == jump_size;
}

void CodeStream::add_exit(ir::BlockId id, std::optional<ir::BlockId> following) {
    const ir::Exit& exit = program_[id].exit;
    switch (exit.kind) {
        case ir::Exit::Kind::none: return;
        case ir::Exit::Kind::leave: return add_text("    rts", 1, 6, exit.source);
        case ir::Exit::Kind::restart: return add_text("    jmp ($FFFC)", jump_size, 5, exit.source);
        case ir::Exit::Kind::table: return add_jump_table(id);
        case ir::Exit::Kind::jump:
            if (exit.next != following) add_text("    jmp " + refer_to(exit.next), jump_size, 3, exit.source);
            return;
        case ir::Exit::Kind::branch: break;
    }
    Item branch{.kind = Item::Kind::branch,
                .cycles = 2,
                .source = exit.source,
                .condition = exit.condition,
                .taken = exit.taken,
                .otherwise = exit.next};
    branch.is_sure = exit.taken == exit.next;
    if (branch.is_sure && exit.taken == following) return;
    if (branch.is_sure) branch.otherwise.reset();
    if (exit.taken == following) {
        std::swap(branch.taken, *branch.otherwise);
        branch.condition = ir::opposite(branch.condition);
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
    const std::string name = fmt::format("wg_choices{}", static_cast<std::uint32_t>(id));
    for (const char* half : {"high", "low"}) {
        add_text(fmt::format("    lda {}_{},x", name, half), 3, 4, exit.source);
        add_text("    pha", 1, 3, exit.source);
    }
    add_text("    rts", 1, 6, exit.source);
    for (const auto& [half, sign] : {std::pair("high", '>'), std::pair("low", '<')}) {
        items_.push_back(
            {.kind = Item::Kind::label, .text = *used_labels_.insert(fmt::format("{}_{}", name, half)).first});
        for (const ir::BlockId choice : exit.choices)
            add_text(fmt::format("    .byte {}[{}-1]", sign, refer_to(choice)), 1, 0, exit.source);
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
    // On its way to another page a branch reads the target's low byte in its own, which could be a hotspot.
    const int stray_read = (from & 0xF00) | (to & 0xFF);
    const bool switches_bank =
        cartridge_.has_banks() && stray_read != to && stray_read >= (cartridge_.first_hotspot & 0xFFF);
    return to - from >= -128 && to - from <= 127 && !switches_bank;
}

int CodeStream::lay_out(int offset) {
    while (true) {
        int end = offset;
        for (Item& item : items_) {
            if (item.kind == Item::Kind::branch)
                item.size = item.is_long && item.is_sure
                                ? jump_size
                                : branch_size + (item.is_long ? jump_size : 0) + (item.otherwise ? jump_size : 0);
            item.offset = end;
            end += item.size;
        }
        bool is_settled = true;
        for (Item& item : items_) {
            if (item.kind != Item::Kind::branch || item.is_long || reaches(item, item.taken)) continue;
            if (item.otherwise && reaches(item, *item.otherwise)) {
                std::swap(item.taken, *item.otherwise);
                item.condition = ir::opposite(item.condition);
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
        const bool is_named = item.kind == Item::Kind::label && item.starts_share;
        if (!item.is_measured && !is_named) {
            space += item.size;
            continue;
        }
        flush();
        if (item.is_measured) out.line(mark(item, 'a'));
        item.assembly != nullptr ? out.paste(*item.assembly) : out.line(item.text, item.source);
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

void CodeStream::write_branch(AssemblyWriter& out, const Item& branch) const {
    if (branch.is_long && branch.is_sure) {
        out.line("    jmp " + label(branch.taken), branch.source);
    } else if (branch.is_long) {
        out.line(fmt::format("    {} *+5", isa::name_of(ir::opposite(branch.condition))), branch.source);
        out.line("    jmp " + label(final_destination(branch.taken)), branch.source);
    } else {
        out.line(fmt::format("    {} {}", isa::name_of(branch.condition), label(branch.taken)), branch.source);
    }
    if (branch.otherwise) out.line("    jmp " + label(final_destination(*branch.otherwise)), branch.source);
}

// Every instruction of the line once, without taken branches, page crossings or the routines that it calls.
std::string CodeStream::cycles_of_line(std::size_t first) const {
    const int line = items_[first].source.line();
    int cycles = 0;
    for (std::size_t i = first;
         i < items_.size() && (items_[i].kind == Item::Kind::label || items_[i].source.line() == line); ++i)
        cycles += items_[i].cycles;
    return cycles > 0 ? fmt::format("{} cycles", cycles) : "";
}

void CodeStream::write(AssemblyWriter& out) const {
    int quoted = 0;
    out.enter(Content::code, bank_, "game");
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const Item& item = items_[i];
        if (item.starts_share) {
            const bool is_ours = item.text.starts_with("wg_");
            out.enter(is_ours ? Content::kernel : Content::code, bank_,
                      item.text.substr(item.text.starts_with('.') ? 1 : 0));
            if (i > 0 && !items_[i - 1].starts_share) out.line("");
        }
        const int line = item.starts_share && item.assembly != nullptr ? 0 : item.source.line();
        if (line != 0 && line != quoted) out.quote(item.source, cycles_of_line(i));
        if (line != 0) quoted = line;
        if (item.kind == Item::Kind::branch) {
            write_branch(out, item);
        } else if (item.kind == Item::Kind::assembly) {
            out.paste(*item.assembly);
        } else if (item.kind != Item::Kind::label || item.starts_share || used_labels_.contains(item.text)) {
            out.line(item.text, item.source);
        }
    }
}

std::vector<CodeStream::Share> CodeStream::shares() const {
    std::vector<Share> shares{{"game"}};
    for (const Item& item : items_) {
        if (item.starts_share) shares.push_back({item.text.substr(item.text.starts_with('.') ? 1 : 0), 0, item.source});
        shares.back().size += item.size;
        if (shares.back().source.file == nullptr) shares.back().source = item.source;
    }
    std::erase_if(shares, [](const Share& share) { return share.size == 0; });
    return shares;
}

}  // namespace woodgrain::compiler::link
