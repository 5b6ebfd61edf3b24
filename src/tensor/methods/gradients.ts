export interface GradientMethods {}
