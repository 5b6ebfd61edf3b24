export interface ArithmeticMethods {}
