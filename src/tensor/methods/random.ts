export interface RandomMethods {}
