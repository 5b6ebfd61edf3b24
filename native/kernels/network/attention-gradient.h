// The weights are computed again, a block of queries at a time. A unit of work is a whole head, since every
// block adds to the gradients of its keys and values. The gradient of the result takes the place of the
// result.
#pragma once
#include "attention.h"

/** Turns the gradient of the weights into that of the products. */
static void pull_through_softmax(const Queries *queries, const Room *room) {
  Index step = queries->attention->lanes, span = queries->seen * step;
  for (Index lane = 0; lane < queries->count; lane += LANES) {
    const Element *weights = room->scores + lane;
    Element *grads = room->score_grads + lane;
    Vector expected = splat(0), other_expected = splat(0);
    for (Index at = 0; at < span; at += step) {
      Vector next = fused(load(weights + at), load(grads + at), other_expected);
      other_expected = expected, expected = next;
    }
    expected += other_expected;
    for (Index at = 0; at < span; at += step) {
      store(grads + at, load(weights + at) * (load(grads + at) - expected) * queries->attention->scale);
    }
  }
}

/** Adds to a row of `out` for each key the rows of `by_query`, as `weights` mix them. */
static void add_to_keys(const Queries *queries, Matrix out, Element *weights, Matrix by_query, Index width,
                        Element *spare) {
  Block block = {queries->seen,      width,
                 queries->count,     .left = {weights, queries->attention->lanes, 1},
                 .out = out.data,    .out_step = out.row_step,
                 .accumulates = true};
  pack_panels(spare, queries->count, by_query, queries->count, width);
  use_panels(&block, spare, queries->count, width);
  multiply_block(&block);
}

static void pull_back_heads(const void *job, Index first, Index end, Scratch *scratch) {
  const Attention *attention = job;
  Index width = attention->width, value_width = attention->value_width;
  Room room;
  lay_out_room(attention, scratch->memory, &room);
  for (Index head = first; head < end; head++) {
    for (Index block = 0; block < attention->blocks; block++) {
      Queries queries = queries_at(attention, head, block);
      const Matrix *matrices = queries.matrices;
      if (block == 0) {
        fill_run(matrices[KEY_GRAD].data, 0, attention->keys * width);
        fill_run(matrices[VALUE_GRAD].data, 0, attention->keys * value_width);
      }
      weigh_keys(&queries, &room);
      add_to_keys(&queries, matrices[VALUE_GRAD], room.scores, matrices[RESULT], value_width, room.spare);
      score_keys(&queries, room.score_grads, matrices[VALUE], matrices[RESULT], value_width, room.spare);
      pull_through_softmax(&queries, &room);
      add_to_keys(&queries, matrices[KEY_GRAD], room.score_grads, matrices[QUERY], width, room.spare);
      mix_rows(&queries, matrices[QUERY_GRAD], room.score_grads, matrices[KEY], width, room.by_key,
               block > 0);
    }
  }
}

static Outcome run_attention_gradient(const Call *call) {
  Attention attention;
  TRY(read_attention(call, &attention, true));
  return share_attention(call, (Work){pull_back_heads, &attention, steps_from(&attention.loops, 0)}, 2.5);
}

#define ATTENTION_GRADIENT_KERNELS {"attentionGradient", run_attention_gradient},
