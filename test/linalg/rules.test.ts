import { it } from "vitest";
import { expectAgreement } from "../support/agreement.js";

it("the rules agree with their twins where PyTorch has no answer", () =>
  expectAgreement({
    "linalg.solve(eye(3).expand([2, 3, 3]), ones([2, 3]))": 'Tensor<[2, 3], "float32">',
    "linalg.solve(eye(3).expand([3, 3, 3]), ones([3, 3]))": 'Tensor<[3, 3], "float32">',
    "linalg.solve(eye(3).expand([2, 3, 3]), ones([3, 3]))": 'Tensor<[2, 3, 3], "float32">',
    "linalg.solve(eye(3), ones([]))": "solve: the right-hand side has too few axes: [3, 3] and []",
    "linalg.solve(eye(3).expand([2, 3, 3]), ones([4, 3, 1]))":
      "solve: batch sizes differ (2 and 4): [2, 3, 3] and [4, 3, 1]",
    'linalg.solve(eye(3), ones([3], { dtype: "float64" }))':
      "solve: the right-hand side is float64, but the input is float32. Convert with to(dtype)",
    'linalg.inv(eye(3, { dtype: "int32" }))': "inv: needs a float dtype; got int32. Convert with to(dtype)",
    "linalg.lstsq(ones([2, 5, 3]), ones([2, 5])).solution": 'Tensor<[2, 3], "float32">',
    "linalg.lstsq(ones([2, 5, 3]), ones([2, 5])).residuals": 'Tensor<[2], "float32">',
    "linalg.lstsq(ones([5, 3]), ones([2, 5, 4])).residuals": 'Tensor<[2, 4], "float32">',
    "linalg.lstsq(ones([5, 3]), ones([2, 5, 4])).rank": 'Tensor<[2], "int64">',
    "linalg.lstsq(ones([5, 3]), ones([2, 5, 4])).singularValues": 'Tensor<[2, 3], "float32">',
    "linalg.lstsq(ones([0, 3]), ones([0])).solution": 'Tensor<[3], "float32">',
    "linalg.matrixPower(eye(2), 0.5)": "matrixPower: the power must be a whole number; got 0.5",
    "linalg.matrixNorm(ones([2, 0]), { ord: -1 })":
      "matrixNorm: an empty matrix has no norm of order -1: [2, 0]",
    "linalg.matrixNorm(ones([0, 2]), { ord: -2 })":
      "matrixNorm: an empty matrix has no norm of order -2: [0, 2]",
    "linalg.matrixNorm(ones([0, 2]), { ord: -1 })": 'Tensor<[], "float32">',
    "fft.fft(ones([])).real": "fft: needs at least 1 axis; got []",
    "fft.fft(ones([2, 0])).real": "fft: needs at least 1 point; got 0 for [2, 0]",
    "fft.fft(ones([0, 2])).real": 'Tensor<[0, 2], "float32">',
    "fft.fft(ones([2, 0]), { n: 4 }).real": 'Tensor<[2, 4], "float32">',
    "fft.irfft(ones([0]))": "irfft: needs at least 1 point; got 0 for [0]",
    "fft.rfft(ones([4]), { n: -1 }).real": "rfft: a size must be a whole number, 0 or more; got -1",
    "fft.fft2(ones([4, 4]), { s: [2, 1.5] }).real": "fft2: a size must be a whole number, 0 or more; got 1.5",
    "fft.fft({ real: ones([2]), imag: ones([3]) }).real":
      "fft: real and imag must have one shape: [2] and [3]",
    'fft.ifft({ real: ones([2]), imag: ones([2], { dtype: "float64" }) }).real':
      "ifft: the imaginary part is float64, but the input is float32. Convert with to(dtype)",
    "fft.fftshift(ones([]))": 'Tensor<[], "float32">',
    "fft.fftshift(ones([2, 3]), [1, -1])": "fftshift: axis 1 appears twice in [1, -1]",
    'fft.rfftfreq(7, { dtype: "float64" })': 'Tensor<[4], "float64">',
    "fft.hannWindow(0)": 'Tensor<[0], "float32">',
    "fft.hannWindow(-1)": "hannWindow: a size must be a whole number, 0 or more; got -1",
    "fft.stft(ones([2, 3, 20]), 8).real": 'Tensor<[2, 3, 5, 11], "float32">',
    "fft.stft(ones([20]), 2).real": "stft: hopLength must be a whole number, 1 or more; got 0",
    "fft.stft(ones([20]), 0).real": "stft: nFft must be a whole number, 1 or more; got 0",
  }));
