import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { kernels } from "../backends/index.js";
import { Layout } from "../core/layout.js";
import { elementCount } from "../core/rules/sizes.js";
import { addAlike, addToRegion, fitGradient, sumOfRegions } from "./basic-ops.js";
import { holdWithHistory } from "./history.js";
import { isRecording } from "./mode.js";
import type { RawTensor } from "./raw-tensor.js";
import { Increment, type Locate, Region } from "./terms.js";
import { copyAs, filledWith, isExclusive } from "./unrecorded.js";

/** The terms that have reached one value so far. It holds them until `dispose`, and leaves temporaries to a scope. */
export class GradientSum {
  private whole: RawTensor | undefined;
  /** Those not yet added to `whole`. Those of a view wait, so that they can pass on to its base at no cost. */
  private regions: Region[] = [];
  private regionElements = 0;

  constructor(
    private readonly shape: Shape,
    private readonly dtype: DType,
    private readonly isOfView: boolean,
  ) {}

  add(term: RawTensor | Region | Increment): void {
    if (term instanceof Increment) return term.addTo(this.writable());
    if (!(term instanceof Region)) return this.addWhole(fitGradient(term, this.shape, this.dtype));
    if (!isRecording() && !this.isOfView) return addToRegion(this.writable(), term);
    this.regions.push(new Region(holdWithHistory(term.values), term.locate));
    this.regionElements += term.values.numel;
    // A pass that is being recorded adds them in one operation, and its graph holds them in any case.
    if (!isRecording() && this.regionElements > elementCount(this.shape)) this.addRegions();
  }

  /** The same gradient as regions of `base`, of which this value is the view `locate`, if it has that form. */
  asRegionsOf(base: Shape, locate: Locate): Region[] | undefined {
    if (this.whole !== undefined) return undefined;
    const moved = this.regions.map(
      (region) =>
        new Region(region.values, (layout) => {
          const view = locate(layout);
          return view && region.locate(view);
        }),
    );
    const rowMajor = Layout.rowMajor(base);
    return moved.every((region) => region.locate(rowMajor) !== undefined) ? moved : undefined;
  }

  /** The sum, which this still owns. */
  total(): RawTensor {
    this.addRegions();
    return this.whole ?? this.writable();
  }

  dispose(): void {
    this.whole?.dispose();
    this.dropRegions();
  }

  private addWhole(term: RawTensor): void {
    const { whole } = this;
    if (whole === undefined) this.replace(term);
    else if (!isRecording() && isExclusive(whole)) kernels.binary("add", whole, whole, term);
    else this.replace(addAlike([whole, term]));
  }

  private addRegions(): void {
    const { regions, shape } = this;
    if (regions.length === 0) return;
    if (isRecording()) {
      const places = regions.map(({ locate }) => locate);
      this.addWhole(
        sumOfRegions(
          regions.map(({ values }) => values),
          { shape, places },
        ),
      );
    } else {
      const total = this.writable();
      for (const region of regions) addToRegion(total, region);
    }
    this.dropRegions();
  }

  private dropRegions(): void {
    for (const { values } of this.regions) values.dispose();
    this.regions.length = 0;
    this.regionElements = 0;
  }

  private writable(): RawTensor {
    const { whole, shape, dtype } = this;
    if (whole !== undefined && isExclusive(whole)) return whole;
    const fresh = whole === undefined ? filledWith(shape, dtype, 0) : copyAs(whole, dtype);
    const held = this.replace(fresh);
    fresh.dispose();
    return held;
  }

  private replace(whole: RawTensor): RawTensor {
    const held = holdWithHistory(whole);
    this.whole?.dispose();
    return (this.whole = held);
  }
}
