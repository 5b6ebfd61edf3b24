export interface OrderMethods {}
