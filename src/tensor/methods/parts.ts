export interface PartMethods {}
