// Each segment has its own place in the output (`org`), and may run at another address (`rorg`).
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "compiler/assembler/statement.h"
#include "compiler/assembler/value.h"

namespace woodgrain::assembler {

struct Segment {
    Value origin{.missing = SymbolId::origin};
    Value relocated{.missing = SymbolId::origin};
    Place origin_place;  // of the last `org`
    bool is_relocated = false;
    bool is_uninitialised = false;  // `seg.u` gives out addresses and writes nothing

    // What a label here is worth.
    Value address() const { return is_relocated ? relocated : origin; }

    void advance(std::int64_t size) {
        origin.number += size;
        if (is_relocated) relocated = apply(Operator::add, relocated, {size});
    }
};

class Segments {
public:
    Segments() = default;
    Segments(const Segments&) = delete;
    Segments& operator=(const Segments&) = delete;

    // A pass starts in the segment in which the last one ended. Sources rely on this accident of DASM when they begin
    // with no `seg` and come back to their code with one. From an uninitialised segment it would lose that code.
    void start_pass() {
        if (current_->is_uninitialised) current_ = &initial_;
        initial_ = {};
        for (auto& [name, segment] : named_) segment = {.is_uninitialised = segment.is_uninitialised};
    }

    // A segment's first mention decides whether it is uninitialised.
    void select(std::string_view name, bool is_uninitialised) {
        current_ = &named_.try_emplace(std::string(name), Segment{.is_uninitialised = is_uninitialised}).first->second;
    }

    Segment& current() { return *current_; }

private:
    Segment initial_;
    std::map<std::string, Segment> named_;
    Segment* current_ = &initial_;
};

}  // namespace woodgrain::assembler
