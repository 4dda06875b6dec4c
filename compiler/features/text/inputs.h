// The statements that work out a screen's or a caption's inputs, and leave them where its code looks.
#pragma once

#include "compiler/features/text/text_ram.h"
#include "compiler/sema/bound.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler::text {

// `values` are the inputs' expressions as they stand in the statement, which may since have been given held values.
bound::Statements store_inputs(const std::vector<Input>& inputs, std::span<const Expr* const> values,
                               const InputPlaces& places, Resolver& resolver);

}  // namespace woodgrain::compiler::text
