export interface MathMethods {}
