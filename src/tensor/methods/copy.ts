export interface CopyMethods {}
