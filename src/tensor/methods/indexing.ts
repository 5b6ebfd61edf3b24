export interface IndexMethods {}
