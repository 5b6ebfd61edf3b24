import { ones } from "shapewise";
import { parameter } from "shapewise/nn";
import { SGD } from "shapewise/optim";
import { afterEach, expect, it, vi } from "vitest";

const withRates = (...rates) => new SGD(rates.map((lr) => ({ params: [parameter(ones([1]))], lr })));
const ratesOf = (optimizer) => optimizer.paramGroups.map(({ lr }) => lr);

afterEach(() => vi.restoreAllMocks());

it("scaleLr keeps the groups apart, and refuses a bad factor", () => {
  const optimizer = withRates(1e-4, 1e-2);
  optimizer.scaleLr(0.5);
  expect(() => optimizer.scaleLr(NaN)).toThrow("scaleLr: the factor");
  expect(ratesOf(optimizer)).toEqual([5e-5, 5e-3]);
});

it("an assignment warns once if it flattens different rates, and otherwise never", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  withRates(0.1, 0.1).lr = 0.2;
  expect(warn).not.toHaveBeenCalled();
  const optimizer = withRates(1e-4, 1e-2);
  optimizer.lr *= 0.5;
  optimizer.paramGroups[1].lr = 1;
  optimizer.lr = 0.25;
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/0.0001, 0.01.*scaleLr/)]]);
  expect(ratesOf(optimizer)).toEqual([0.25, 0.25]);
});
