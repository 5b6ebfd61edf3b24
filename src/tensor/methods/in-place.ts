export interface InPlaceMethods {}
