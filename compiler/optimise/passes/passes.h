// The passes. optimise.cpp has their table and their order, and places the blocks that a pass has added.
#pragma once

#include "compiler/optimise/analysis/analysis.h"

namespace woodgrain::compiler::opt {

// Sends jumps to jumps straight on, joins a block to the only one that leads to it, and drops what is not reached.
void simplify_flow(Graph& graph);

// Jumps to a routine that is called from one place, and back.
void inline_calls(Graph& graph);

// Turns a call before a return into a jump. Like inlining, it leaves one address less on the stack, so neither is
// done where `pop` or assembly could tell.
void make_tail_calls(Graph& graph);

// Chooses among a few labels by comparing, which is shorter and quicker than a table of their addresses.
void expand_tables(Graph& graph, const Analysis& analysis);

// Drops instructions whose results nothing reads. The analysis stays true.
void remove_dead_code(Graph& graph, const Analysis& analysis);

// Among assignments of numbers, brings those of the same number together. Stores to hardware keep their order.
void group_stores(Graph& graph, const Analysis& analysis);

// Keeps a variable or a number that is loaded again and again in X or Y, where one of them is idle.
void cache_loads(Graph& graph, const Analysis& analysis);

// Does before a branch what both of its ways start with.
void hoist_heads(Graph& graph);

// Where two ways differ only in the number that they load, arranges for one to run into the other, with no jump.
void choose_numbers(Graph& graph, const Analysis& analysis);

// Where a variable is stored and then perhaps stored again, both ways share the second store.
void sink_stores(Graph& graph);

// Where blocks end by assigning different numbers to the same variables, each loads all its numbers first, so that
// they can share the stores.
void gather_stores(Graph& graph, const Analysis& analysis);

// Orders the blocks so that few jumps are needed. Assembly, and whatever it can name, keeps its order.
void lay_out(Graph& graph);

// Where two blocks end alike and go to the same place, one jumps into the other's tail. If that adds a jump, its
// cycles must have been saved on the way there.
void merge_tails(Graph& graph);

// Makes a subroutine of stretches of code that are alike, where the stack has room and the cycles have been saved.
void outline_repeats(Graph& graph, const Analysis& analysis);

// In code that may be slowed, stores one value in neighbouring variables with a loop.
void loop_stores(Graph& graph, const Analysis& analysis);

// Moves code so that more branches reach their targets. Assembly, and whatever it can name, keeps its order.
void shorten_branches(Graph& graph);

// Drops a jump over a short test that would lead to the same place.
void drop_jumps(Graph& graph, const Analysis& analysis);

// Lets a branch use a return or a jump that is within its reach, instead of one of its own.
void share_exits(Graph& graph);

// Turns each jump at which a flag is known into a branch with both ways alike, which the linker takes to be
// always taken. That is a byte shorter.
void mark_sure_branches(Graph& graph);

}  // namespace woodgrain::compiler::opt
