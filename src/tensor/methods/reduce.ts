export interface ReduceMethods {}
