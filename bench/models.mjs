// Whole models, for shapewise and PyTorch. Both build them from their own layers after the same seed, so they start
// from the same weights, and each one's result checks the other's.

/** A training step reports the loss after this many, so that the loss also checks the updates. */
const UNTIMED_STEPS = 2;

export const MODELS = [
  {
    label: "GPT-2 small forward, 128 tokens",
    operation: "gptInference",
    settings: { vocabulary: 50257, maxLength: 1024, blocks: 12, heads: 12, headWidth: 64, ids: [1, 128] },
    length: 128 * 50257,
  },
  {
    label: "ResNet-18 forward, 1 image of 224²",
    operation: "resnetInference",
    settings: { images: [1, 3, 224, 224] },
    length: 1000,
  },
  {
    label: "ResNet-18 forward, 8 images",
    operation: "resnetInference",
    settings: { images: [8, 3, 224, 224] },
    length: 8000,
  },
  {
    label: "transformer step, 4 blocks of 256, 8 × 128 tokens, AdamW",
    operation: "gptTraining",
    settings: { vocabulary: 1024, maxLength: 128, blocks: 4, heads: 4, headWidth: 64, ids: [8, 128] },
    length: 1,
  },
  {
    label: "CNN step, 3 stages with batch norm, 64 images of 32², SGD",
    operation: "cnnTraining",
    settings: { images: [64, 3, 32, 32], channels: [32, 64, 128], classes: 10 },
    length: 1,
  },
].map((model) => ({
  ...model,
  isModel: true,
  shapes: [],
  settings: { ...model.settings, untimedSteps: UNTIMED_STEPS },
}));
