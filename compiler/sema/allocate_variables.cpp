#include "compiler/sema/allocate_variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "compiler/sema/call_graph.h"

namespace woodgrain::compiler {
namespace {

constexpr int bits_in_byte = 8;
constexpr unsigned whole_byte = 0xFF;

// Bytes in a row: one variable, or a bit array and the lone bits that fill its last byte.
struct Run {
    std::vector<Symbol*> variables;
    int size = 0;
    unsigned spare_bits = 0;  // of its last byte, as a mask
    std::size_t request = 0;
    int offset = 0;  // within the request
};

int element_count(const Symbol& variable) { return std::max(variable.length, 1); }

bool has_two_bytes(const Symbol& variable) {
    return variable.type == ast::Type::word || variable.type == ast::Type::fixed_8_8;
}

// The 6502 tests bits 7 and 6 without a mask, and bit 0 with a shift, so those go first.
int take_bit(Run& run) {
    constexpr std::array best_first{7, 6, 0, 1, 2, 3, 4, 5};
    const int bit = *std::ranges::find_if(best_first, [&](int number) { return (run.spare_bits >> number) % 2 != 0; });
    run.spare_bits &= ~(1U << bit);
    return bit;
}

// The longest first.
std::vector<Run> pack(Symbols& symbols, const std::vector<DeclaredVar>& variables) {
    std::vector<Run> runs;
    std::vector<Symbol*> lone_bits;
    for (const DeclaredVar& var : variables) {
        Symbol& symbol = symbols[var.symbol];
        const int count = element_count(symbol);
        if (symbol.type != ast::Type::bit) {
            runs.push_back({{&symbol}, has_two_bytes(symbol) ? 2 * count : count});
        } else if (symbol.length == 0) {
            lone_bits.push_back(&symbol);
        } else {
            const int size = (count + bits_in_byte - 1) / bits_in_byte;
            runs.push_back({{&symbol}, size, whole_byte & ~(whole_byte >> (size * bits_in_byte - count))});
        }
    }
    std::size_t next = 0;
    for (Symbol* bit : lone_bits) {
        while (next < runs.size() && runs[next].spare_bits == 0) ++next;
        if (next == runs.size()) runs.push_back({.size = 1, .spare_bits = whole_byte});
        bit->first_bit = take_bit(runs[next]);
        runs[next].variables.push_back(bit);
    }
    std::ranges::stable_sort(runs, std::greater(), &Run::size);
    return runs;
}

class VariableAllocator {
public:
    explicit VariableAllocator(Analysis& analysis) : analysis_(analysis), graph_(make_call_graph(analysis)) {}

    void allocate() {
        for (Run& run : pack(analysis_.symbols, analysis_.scopes.globals)) add_request(std::move(run));
        first_shared_ = requests_.size();
        for (std::size_t frame = 0; frame < graph_.frames.size(); ++frame) {
            for (Run& run : pack(analysis_.symbols, graph_.frames[frame]->variables)) share(std::move(run), frame);
        }
        if (requests_.empty() || analysis_.messages.has_errors()) return;
        const std::vector<MemoryModel::Addresses> addresses = take_bytes();
        for (const Run& run : runs_) place(run, addresses[run.request][static_cast<std::size_t>(run.offset)]);
        place_aliases();
        for (const auto& [address, purpose] : purposes_) analysis_.memory.set_purpose(address, purpose);
    }

private:
    using Users = std::vector<std::size_t>;  // the frames that have a byte

    // The cartridge's RAM is slower, so if some must go there, the console's goes to those that are named most often.
    std::vector<MemoryModel::Addresses> take_bytes() {
        MemoryModel& memory = analysis_.memory;
        memory.prefer_cartridge(false);
        std::size_t room = memory.free_in_console();
        std::size_t wanted = 0;
        for (const MemoryModel::Request& request : requests_) wanted += request.count;
        if (wanted <= room || memory.cartridge_ram().count == 0) return memory.allocate_all(requests_);

        std::vector<std::size_t> near;
        std::vector<std::size_t> far;
        for (const std::size_t request : busiest_first()) {
            const std::size_t count = requests_[request].count;
            const bool is_near = requests_[request].needs_zero_page || count <= room;
            (is_near ? near : far).push_back(request);
            if (is_near) room -= std::min(room, count);
        }
        std::vector<MemoryModel::Addresses> addresses(requests_.size());
        for (const std::vector<std::size_t>& group : {near, far}) {
            std::vector<MemoryModel::Request> requests;
            requests.reserve(group.size());
            for (const std::size_t request : group) requests.push_back(requests_[request]);
            const std::vector<MemoryModel::Addresses> given = memory.allocate_all(requests);
            for (std::size_t i = 0; i < group.size(); ++i) addresses[group[i]] = given[i];
        }
        return addresses;
    }

    // The requests' numbers, by uses for each byte. Those that have no choice come before all.
    std::vector<std::size_t> busiest_first() const {
        std::map<SymbolId, int> uses;
        for (const Reference& reference : analysis_.references) ++uses[reference.symbol];
        std::vector<double> uses_of_a_byte(requests_.size());
        for (const Run& run : runs_) {
            const auto count = static_cast<double>(requests_[run.request].count);
            for (const Symbol* variable : run.variables) uses_of_a_byte[run.request] += uses[variable->id] / count;
        }
        std::vector<std::size_t> order(requests_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](std::size_t request) {
            return std::pair(requests_[request].needs_zero_page, uses_of_a_byte[request]);
        });
        return order;
    }

    // Assembly, a pointer or a `dim` can't go through a cartridge's ports.
    bool needs_zero_page(const Run& run) const {
        return std::ranges::any_of(run.variables, [&](const Symbol* variable) {
            return variable->is_address_taken || addressed_.contains(variable->id);
        });
    }

    std::set<SymbolId> find_addressed() const {
        std::set<SymbolId> addressed;
        for (const Reference& reference : analysis_.references) {
            if (reference.use == Reference::Use::address) addressed.insert(reference.symbol);
        }
        return addressed;
    }

    void add_request(Run run) {
        const Symbol& first = *run.variables.front();
        run.request = requests_.size();
        requests_.push_back({.owner = fmt::format("`{}`", first.source.text()),
                             .where = first.source,
                             .count = static_cast<std::size_t>(run.size),
                             .needs_zero_page = needs_zero_page(run),
                             .is_in_a_row = true});
        runs_.push_back(std::move(run));
    }

    // In the first bytes that no overlapping frame has. Callers come first, so this is a stack laid out beforehand.
    void share(Run run, std::size_t frame) {
        const auto is_free = [&](const Users& users) {
            return std::ranges::none_of(users, [&](std::size_t user) { return graph_.overlap(user, frame); });
        };
        for (std::size_t shared = 0; shared < users_.size(); ++shared) {
            std::vector<Users>& bytes = users_[shared];
            const auto room = std::search_n(bytes.begin(), bytes.end(), run.size, true,
                                            [&](const Users& users, bool /*wanted*/) { return is_free(users); });
            if (room == bytes.end()) continue;
            std::for_each(room, room + run.size, [&](Users& users) { users.push_back(frame); });
            run.request = first_shared_ + shared;
            run.offset = static_cast<int>(room - bytes.begin());
            requests_[run.request].needs_zero_page |= needs_zero_page(run);
            return runs_.push_back(std::move(run));
        }
        users_.emplace_back(static_cast<std::size_t>(run.size), Users{frame});
        add_request(std::move(run));
    }

    // An array of words has all its low bytes, and then all its high ones, so that one index serves for both.
    void place(const Run& run, int first_address) {
        for (Symbol* variable : run.variables) {
            const bool is_lone_bit = variable->type == ast::Type::bit && variable->length == 0;
            const int address = first_address + (is_lone_bit ? run.size - 1 : 0);
            variable->definition = Operand::hex(address);
            variable->operand = variable->definition.named(variable->name);
            Operand second = variable->operand.plus(has_two_bytes(*variable) ? element_count(*variable) : 0);
            // A test checks an index against the name that it is on, so each half has its own.
            if (has_two_bytes(*variable) && variable->length > 0)
                second = Operand::hex(address + variable->length).named("wg_second_" + variable->name);
            if (variable->type == ast::Type::word) variable->high = second;
            if (variable->kind != SymbolKind::variable) variable->fraction = second;
            analysis_.declared.insert(analysis_.declared.begin(), variable->id);
            const std::string name = variable->name.starts_with("wg_") ? "a waiting value" : public_name(*variable);
            for (int byte = address; byte < first_address + run.size; ++byte)
                purposes_[byte] += (purposes_[byte].empty() ? "" : ", ") + name;
        }
    }

    // A `dim` or an `sdata` may stand on a `var`, which had no address until now.
    void place_aliases() {
        for (const SymbolId id : analysis_.declared) {
            Symbol& alias = analysis_.symbols[id];
            if (alias.kind != SymbolKind::variable || alias.operand.value || alias.is_var) continue;
            const int offset = alias.definition.offset();
            const Symbol* base = analysis_.symbols.find(std::string(alias.definition.plus(-offset).name()));
            if (base != nullptr && base->is_var && base->operand.value)
                alias.operand = Operand::hex(*base->operand.value + offset).named(std::string(alias.operand.name()));
        }
    }

    Analysis& analysis_;
    const CallGraph graph_;
    const std::set<SymbolId> addressed_ = find_addressed();
    std::vector<MemoryModel::Request> requests_;
    std::vector<Run> runs_;
    std::size_t first_shared_ = 0;
    std::vector<std::vector<Users>> users_;  // by shared request, and by byte
    std::map<int, std::string> purposes_;
};

}  // namespace

void allocate_variables(Analysis& analysis) {
    analysis.messages.attempt([&] { VariableAllocator(analysis).allocate(); });
}

}  // namespace woodgrain::compiler
