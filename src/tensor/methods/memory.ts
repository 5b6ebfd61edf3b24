export interface MemoryMethods {}
