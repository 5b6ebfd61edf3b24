export interface ReshapeMethods {}
