export interface CompareMethods {}
