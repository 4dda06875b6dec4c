// Keeps an item on a stack for as long as a scope lasts, however the scope is left.
#pragma once

#include <utility>
#include <vector>

namespace woodgrain {

template <typename Item>
class ScopedPush {
public:
    ScopedPush(std::vector<Item>& stack, Item item) : stack_(stack) { stack_.push_back(std::move(item)); }
    ~ScopedPush() { stack_.pop_back(); }
    ScopedPush(const ScopedPush&) = delete;
    ScopedPush& operator=(const ScopedPush&) = delete;

private:
    std::vector<Item>& stack_;
};

}  // namespace woodgrain
