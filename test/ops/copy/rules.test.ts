import { test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";

test("the rules of joins and copies agree with their twins", () =>
  expectAgreement({
    "cat([zeros([3, 3]), zeros([3, 3])])": 'Tensor<[6, 3], "float32">',
    "cat([zeros([3, 3]), zeros([3, 0]), zeros([3, 50257])], -1)": 'Tensor<[3, 50260], "float32">',
    "cat([zeros([1], { dtype: 'uint8' }), zeros([1], { dtype: 'int8' })])": 'Tensor<[2], "int16">',
    "cat([zeros([2, 3]), zeros([5, 3]), zeros([2, 4])])":
      "cat: sizes differ (3 and 4): [2, 3] with [2, 4]. Only the joined axis may differ",
    "cat([zeros([2, 3]), zeros([3])], 1)": "cat: ranks differ: [2, 3] with [3]",
    "cat([zeros([2, 3])], 2)": "cat: axis 2 is out of range (-2 to 1) for [2, 3]",
    "cat([zeros([]), zeros([])])": "cat: needs at least 1 axis; got []",
    "cat([])": "cat: needs at least 1 tensor",
    "stack([zeros([]), zeros([])])": 'Tensor<[2], "float32">',
    "stack([zeros([4, 5]), zeros([4, 5]), zeros([4, 5])], -2)": 'Tensor<[4, 3, 5], "float32">',
    "stack([zeros([2]), zeros([3])])":
      "stack: sizes differ (2 and 3): [2] with [3]. Use cat to join along an existing axis",
    "stack([zeros([2])], 2)": "stack: axis 2 is out of range (-2 to 1) for [2]",
    "stack([zeros([2]), zeros([3])], 2)":
      "stack: sizes differ (2 and 3): [2] with [3]. Use cat to join along an existing axis",
    "stack([])": "stack: needs at least 1 tensor",
    "zeros([2, 3]).T.contiguous().clone().to('int8')": 'Tensor<[3, 2], "int8">',
    "zeros([2, 3]).repeat([4, 0, 2])": 'Tensor<[4, 0, 6], "float32">',
    "zeros([2, 3]).repeat([2])": "repeat: needs a count for every axis: [2, 3] by [2]",
    "zeros([2]).repeat([-1])": "repeat: a size must be a whole number, 0 or more; got -1",
    "zeros([2, 3]).roll([1, 2], [1, -1])": 'Tensor<[2, 3], "float32">',
    "zeros([2, 3]).roll([1, 2])": "roll: needs one shift for each axis: [1, 2] along []",
    "zeros([2, 3]).roll(1, [0, 1])": "roll: needs one shift for each axis: [1] along [0, 1]",
    "zeros([2, 3]).roll(1, 2)": "roll: axis 2 is out of range (-2 to 1) for [2, 3]",
    "zeros([7, 2, 3]).pad([1, -3, 0, 4])": 'Tensor<[7, 6, 1], "float32">',
    "zeros([3]).pad([1])": "pad: amounts come in pairs, starting with the last axis: [3] by [1]",
    "zeros([3]).pad([1, 1, 1, 1])": "pad: there are more pairs than axes: [3] by [1, 1, 1, 1]",
    "zeros([3]).pad([-4, 2])": "pad: cannot crop more than an axis holds: [3] by [-4, 2]",
    "zeros([3]).pad([1, 0.5])": "pad: an amount must be a whole number; got 0.5",
    "zeros([3], { dtype: 'uint8' }).pad([1, 1], { value: -1 })": "pad: uint8 cannot hold -1 (0 to 255)",
    "zeros([4, 2, 3]).tril(1)": 'Tensor<[4, 2, 3], "float32">',
    "zeros([3]).triu_()": "triu_: needs at least 2 axes; got [3]",
  }));
