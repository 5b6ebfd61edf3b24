/** The options that each loss takes, as a function and as a layer. */
export const LOSS_OPTIONS = {
  mseLoss: ["reduction"],
  l1Loss: ["reduction"],
  smoothL1Loss: ["beta", "reduction"],
  huberLoss: ["delta", "reduction"],
  klDiv: ["logTarget", "reduction"],
  binaryCrossEntropy: ["weight", "reduction"],
  binaryCrossEntropyWithLogits: ["weight", "posWeight", "reduction"],
  nllLoss: ["weight", "ignoreIndex", "reduction"],
  crossEntropy: ["weight", "ignoreIndex", "reduction", "labelSmoothing"],
};
