export interface ProductMethods {}
