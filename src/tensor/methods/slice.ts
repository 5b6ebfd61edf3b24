export interface SliceMethods {}
