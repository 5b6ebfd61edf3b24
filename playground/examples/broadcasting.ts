// Broadcasting
import { linspace, stack } from "shapewise";

// A row and a column broadcast to a grid, and neither is copied.
const x = linspace(-6, 6, 192).unsqueeze(0);
const y = linspace(-3, 3, 96).unsqueeze(1);

function ripple(center: number) {
  const distance = x.sub(center).square().add(y.square()).sqrt();
  return distance.mul(7).cos().div(distance.add(2));
}

const sources = stack([ripple(-1.5), ripple(1.5)]);
const interference = sources.sum(0);

console.log("Two sources", sources);
console.log("Their sum", interference);
