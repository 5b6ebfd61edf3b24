export interface AxisMethods {}
