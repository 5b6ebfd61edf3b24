// Attention for a block of queries at a time, so the whole matrix of scores is never held. The block's scores
// have a row for each key and a lane for each query. That way the keys are read where they lie, the softmax
// never works across lanes, and the weights are already laid out as the next product wants them.
#pragma once
#include "../../common/loops.h"
#include "../../common/workers.h"
#include "../math/exponential.h"
#include "../products/block.h"
#include <math.h>

enum { QUERY_BLOCK = 64, BIASED_AT_A_TIME = 64, WEIGHED_AT_A_TIME = 128 };

/** The order of the operands. Going forward, the last three are absent. */
enum { RESULT, QUERY, KEY, VALUE, SCORE_BIAS, QUERY_GRAD, KEY_GRAD, VALUE_GRAD, ATTENTION_OPERANDS };

typedef struct {
  const Tensor *tensors;
  /** Over the heads. */
  Loops loops;
  Index queries, keys, width, value_width, blocks;
  /** The length of a row of scores. */
  Index lanes;
  Element scale;
  bool is_causal;
} Attention;

/** Some queries of one head. */
typedef struct {
  const Attention *attention;
  Matrix matrices[ATTENTION_OPERANDS];
  Index first, count;
  /** How many keys the last of them sees. */
  Index seen;
} Queries;

static Queries queries_at(const Attention *attention, Index head, Index block) {
  Queries queries = {attention, .first = block * QUERY_BLOCK};
  queries.count = least(QUERY_BLOCK, attention->queries - queries.first);
  queries.seen =
      attention->is_causal ? least(queries.first + queries.count, attention->keys) : attention->keys;
  Index offsets[MOST_OPERANDS];
  find_offsets(&attention->loops, 0, head, offsets);
  for (int operand = 0; operand < ATTENTION_OPERANDS; operand++) {
    if (!attention->tensors[operand].data) continue;
    bool is_by_query =
        operand == RESULT || operand == QUERY || operand == SCORE_BIAS || operand == QUERY_GRAD;
    Matrix whole = matrix_of(&attention->tensors[operand], offsets[operand]);
    queries.matrices[operand] = matrix_from(whole, is_by_query ? queries.first : 0, 0);
  }
  return queries;
}

/** Where each thread keeps a block. The second set of scores is for their gradient. */
typedef struct {
  Element *scores, *score_grads;
  /** The packed values or, going backward, keys. */
  Element *by_key;
  /** Whatever is packed for one product, or a part of the bias. */
  Element *spare;
} Room;

static Index lay_out_room(const Attention *attention, Element *memory, Room *room) {
  bool goes_back = attention->tensors[QUERY_GRAD].data != NULL;
  Index widest = most(attention->width, attention->value_width), scores = attention->keys * attention->lanes;
  Index all_scores = goes_back ? 2 * scores : scores, by_key = packed_size(attention->keys, widest);
  if (room) *room = (Room){memory, memory + scores, memory + all_scores, memory + all_scores + by_key};
  return all_scores + by_key + QUERY_BLOCK * most(BIASED_AT_A_TIME, round_up(widest, PANEL));
}

/** Sets `scores` to the products of the keys that are seen with the queries, both of which have `width`
 * columns. */
static void score_keys(const Queries *queries, Element *scores, Matrix by_key, Matrix by_query, Index width,
                       Element *spare) {
  Block block = {queries->seen, round_up(queries->count, LANES),      width, .left = by_key,
                 .out = scores, .out_step = queries->attention->lanes};
  pack_panels(spare, width, turned(by_query), width, queries->count);
  use_panels(&block, spare, width, queries->count);
  multiply_block(&block);
}

static void add_score_bias(const Queries *queries, const Room *room) {
  const Attention *attention = queries->attention;
  Matrix bias = turned(queries->matrices[SCORE_BIAS]);
  for (Index first = 0; first < queries->seen; first += BIASED_AT_A_TIME) {
    Index keys = least(BIASED_AT_A_TIME, queries->seen - first);
    copy_matrix((Matrix){room->spare, QUERY_BLOCK, 1}, matrix_from(bias, first, 0), keys, queries->count);
    for (Index key = 0; key < keys; key++) {
      Element *scores = room->scores + (first + key) * attention->lanes;
      FOR_VECTORS(queries->count, {
        store(scores + at, fused(load(scores + at), splat(attention->scale),
                                 load_some(room->spare + key * QUERY_BLOCK + at, left)));
      });
    }
  }
}

/** The softmax of one vector of queries, the first of which sees `visible` keys and each later lane one more.
 */
static void weigh_lanes(Element *scores, Index step, Index seen, Index visible, Element scale) {
  Index by_all = least(visible, seen), by_any = least(visible + LANES - 1, seen);
#define IS_HIDDEN(key) (lane_numbers() <= (Bits)((key)-visible))
  Vector largest = splat(-INFINITY), other_largest = largest;
  for (Index key = 0; key < by_any; key++) {
    Vector score = load(scores + key * step) * scale;
    if (key >= by_all) score = choose(IS_HIDDEN(key), splat(-INFINITY), score);
    store(scores + key * step, score);
    Vector next = at_least(other_largest, score);
    other_largest = largest, largest = next;
  }
  // A query that sees nothing but -Infinity gets no weights.
  largest = at_least(largest, other_largest);
  largest = choose((Mask)(largest == -INFINITY), splat(0), largest);
  Vector total = splat(0);
  for (Index first = 0; first < by_any; first += WEIGHED_AT_A_TIME) {
    Vector part = splat(0);
    for (Index key = first; key < least(first + WEIGHED_AT_A_TIME, by_any); key++) {
      Vector weight = exp_of_negative(load(scores + key * step) - largest);
      store(scores + key * step, weight);
      part += weight;
    }
    total += part;
  }
  Vector factor = choose((Mask)(total == 0), splat(0), 1 / total);
  for (Index key = 0; key < by_all; key++) store(scores + key * step, load(scores + key * step) * factor);
  for (Index key = by_all; key < by_any; key++) {
    store(scores + key * step, choose(IS_HIDDEN(key), splat(0), load(scores + key * step) * factor));
  }
  for (Index key = by_any; key < seen; key++) store(scores + key * step, splat(0));
#undef IS_HIDDEN
}

static void weigh_keys(const Queries *queries, const Room *room) {
  const Attention *attention = queries->attention;
  bool has_bias = attention->tensors[SCORE_BIAS].data != NULL;
  score_keys(queries, room->scores, queries->matrices[KEY], queries->matrices[QUERY], attention->width,
             room->spare);
  if (has_bias) add_score_bias(queries, room);
  for (Index lane = 0; lane < queries->count; lane += LANES) {
    Index visible = attention->is_causal ? queries->first + lane + 1 : queries->seen;
    weigh_lanes(room->scores + lane, attention->lanes, queries->seen, visible,
                has_bias ? 1 : attention->scale);
  }
}

/** Sets a row of `out` for each query to the rows of `by_key` as `weights` mix them. They are packed once for
 * a head. */
static void mix_rows(const Queries *queries, Matrix out, Element *weights, Matrix by_key, Index width,
                     Element *panels, bool is_packed) {
  const Attention *attention = queries->attention;
  Block block = {queries->count,          width,
                 queries->seen,           .left = {weights, 1, attention->lanes},
                 .right = by_key.data,    .right_step = by_key.row_step,
                 .panel_step = PANEL,     .out = out.data,
                 .out_step = out.row_step};
  if (queries->count > TILE_ROWS || attention->blocks > 1 || by_key.column_step != 1 || width % LANES != 0) {
    if (!is_packed) pack_panels(panels, attention->keys, by_key, attention->keys, width);
    use_panels(&block, panels, attention->keys, width);
  }
  multiply_block(&block);
}

static void attend_blocks(const void *job, Index first, Index end, Scratch *scratch) {
  const Attention *attention = job;
  Room room;
  lay_out_room(attention, scratch->memory, &room);
  for (Index unit = first; unit < end; unit++) {
    Index head = unit / attention->blocks;
    Queries queries = queries_at(attention, head, unit % attention->blocks);
    weigh_keys(&queries, &room);
    mix_rows(&queries, queries.matrices[RESULT], room.scores, queries.matrices[VALUE], attention->value_width,
             room.by_key, scratch->holding[0] == head);
    scratch->holding[0] = head;
  }
}

/** The numbers are the scale, and whether it is causal. */
static Outcome read_attention(const Call *call, Attention *attention, bool goes_back) {
  const Tensor *tensors = call->tensors, *operands[ATTENTION_OPERANDS];
  Index queries = size_from_end(&tensors[QUERY], 2), width = size_from_end(&tensors[QUERY], 1);
  Index keys = size_from_end(&tensors[VALUE], 2), value_width = size_from_end(&tensors[VALUE], 1);
  const Index sizes[ATTENTION_OPERANDS][2] = {
      [RESULT] = {queries, value_width}, [QUERY] = {queries, width},         [KEY] = {keys, width},
      [VALUE] = {keys, value_width},     [SCORE_BIAS] = {queries, keys},     [QUERY_GRAD] = {queries, width},
      [KEY_GRAD] = {keys, width},        [VALUE_GRAD] = {keys, value_width},
  };
  Index heads = tensors[QUERY].count / queries / width;
  for (int operand = 0; operand < ATTENTION_OPERANDS; operand++) {
    const Tensor *tensor = operands[operand] = &tensors[operand];
    bool is_wanted = operand == SCORE_BIAS ? tensor->data != NULL : operand < SCORE_BIAS || goes_back;
    REQUIRE(tensor->dtype == (is_wanted ? DTYPE : ABSENT));
    if (!is_wanted) continue;
    REQUIRE(size_from_end(tensor, 2) == sizes[operand][0] && size_from_end(tensor, 1) == sizes[operand][1]);
    bool is_written = goes_back ? operand > SCORE_BIAS : operand == RESULT;
    REQUIRE(!is_written || is_run(tensor, DTYPE, heads * sizes[operand][0] * sizes[operand][1]));
  }
  REQUIRE(plan_loops(&attention->loops, &tensors[QUERY], 2, operands, ATTENTION_OPERANDS));
  attention->tensors = tensors;
  attention->queries = queries, attention->keys = keys;
  attention->width = width, attention->value_width = value_width;
  attention->blocks = ceil_divide(queries, QUERY_BLOCK);
  attention->lanes = round_up(least(queries, QUERY_BLOCK), LANES);
  attention->scale = (Element)call->numbers[0];
  attention->is_causal = call->numbers[1] != 0;
  return DONE;
}

/** `passes` is the work, as a multiple of going forward. */
static Outcome share_attention(const Call *call, Work work, double passes) {
  const Attention *attention = work.job;
  double scores = (double)(steps_from(&attention->loops, 0) * round_up(attention->queries, LANES)) *
                  (double)attention->keys;
  work.cost =
      passes * scores * ((double)(attention->width + attention->value_width) * MULTIPLICATION_COST + 0.5);
  work.scratch_bytes = lay_out_room(attention, NULL, NULL) * ELEMENT_BYTES;
  return share(call, work);
}

static Outcome run_attention(const Call *call) {
  Attention attention;
  TRY(read_attention(call, &attention, false));
  return share_attention(
      call, (Work){attend_blocks, &attention, steps_from(&attention.loops, 0) * attention.blocks}, 1);
}

#define ATTENTION_KERNELS {"attention", run_attention},
