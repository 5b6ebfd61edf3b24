export interface BoundaryMethods {}
